#include "eval/Trie.h"

#include <array>

namespace bytespec::eval {
namespace {

constexpr unsigned DigitBits = 3, Width = 1U << DigitBits;

struct Branch final : Cell {
  static constexpr Kind CellKind = Kind::Branch;
  explicit Branch(unsigned shift) : Cell(CellKind, sizeof(*this)), shift(shift) {}
  Branch(const Branch &other)
      : Cell(CellKind, sizeof(*this)), shift(other.shift), children(other.children) {}

  bool covers(uint32_t index) const { return index >> shift < Width; }
  Value &child(uint32_t index) { return children[(index >> shift) % Width]; }

  unsigned shift; ///< of the digit that chooses a child; 0 where the children are elements
  std::array<Value, Width> children;
};

const Value zero;

/// The branch of `node`, which nothing else refers to afterwards.
Branch &own(Value &node, unsigned shift) {
  const auto *branch = node.as<Branch>();
  if (!branch || branch->isShared())
    node.cell = branch ? new Branch(*branch) : new Branch(shift);
  return static_cast<Branch &>(*node.cell);
}

Branch &rootCovering(Value &trie, uint32_t index) {
  Branch *root = &own(trie, 0);
  while (!root->covers(index)) {
    root = new Branch(root->shift + DigitBits);
    root->children[0].cell = std::exchange(trie.cell, root);
  }
  return *root;
}

} // namespace

const Value &lookup(const Value &trie, uint32_t index) {
  auto *branch = trie.as<Branch>();
  if (!branch || !branch->covers(index))
    return trie.isUnknown() ? trie : zero;
  while (branch && branch->shift != 0)
    branch = static_cast<Branch *>(branch->child(index).cell.get());
  return branch ? branch->child(index) : zero;
}

void store(Value &trie, uint32_t index, Value element) {
  if (trie.isUnknown())
    return;
  Branch *branch = &rootCovering(trie, index);
  while (branch->shift != 0)
    branch = &own(branch->child(index), branch->shift - DigitBits);
  branch->child(index) = std::move(element);
}

} // namespace bytespec::eval
