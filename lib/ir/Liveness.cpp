// Sweeps backwards over rows of bits, one for each slot that the graph mentions. What is live at an
// alpha is live at its omega, so a graph without loops takes one sweep.
#include "ir/Liveness.h"

#include "ir/GraphWalk.h"
#include "support/Error.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

constexpr size_t MaxWords = size_t{1} << 24;
/// A chain of n assignments around a loop takes n sweeps to be found needed. After this many, every
/// assignment is taken to be, and the sweeps left are bounded by the nesting of the loops.
constexpr unsigned ExactSweeps = 8;

uint64_t maskOf(uint32_t index) { return uint64_t{1} << index % 64; }

bool unite(llvm::MutableArrayRef<uint64_t> set, llvm::ArrayRef<uint64_t> other) {
  uint64_t added = 0;
  for (size_t i = 0; i < set.size(); ++i) {
    added |= other[i] & ~set[i];
    set[i] |= other[i];
  }
  return added != 0;
}

} // namespace

Liveness::Liveness(const Unit &unit, Reads reads)
    : graph(unit.graph), indexOf(unit.terms->size()), readAt(unit.terms->size()) {
  numberSlots();
  words = slots.size() / 64 + 1;
  if (words * graph.vertices.size() > MaxWords)
    throw GiveUp("it has too many variables for its size");
  sets.resize(words * (graph.vertices.size() + 1));
  for (const Loop &loop : graph.loops)
    for (Term variable : loop.variables)
      setOf(loop.alpha)[indexOf[variable->id] / 64] |= maskOf(indexOf[variable->id]);
  for (unsigned count = 1; sweep(reads); ++count)
    reads = count < ExactSweeps ? reads : Reads::All;
  checkEntry(unit);
}

void Liveness::numberSlots() {
  llvm::SmallDenseMap<int64_t, uint32_t, 32> firstWithNumber;
  TermWalker walker;
  forEachTerm(graph, [&](Term root) {
    walker.walk(root, [&](Term term) {
      if (!term->is(Op::Slot))
        return;
      const uint32_t index = indexOf[term->id] = slots.size();
      slots.push_back({term, index});
      const uint32_t first = firstWithNumber.try_emplace(term->number, index).first->second;
      std::swap(slots[index].alias, slots[first].alias);
    });
  });
}

bool Liveness::isLive(Term variable, uint32_t vertex) const {
  if (!variable->is(Op::Slot))
    return true;
  const uint32_t index = indexOf[variable->id];
  return (sets[vertex * words + index / 64] & maskOf(index)) != 0;
}

/// Whether another sweep is needed.
bool Liveness::sweep(Reads reads) {
  for (uint32_t number = graph.vertices.size(); number-- > 0;) {
    const Vertex &vertex = graph.vertices[number];
    ++clock;
    if (vertex.head)
      addReads(vertex.head, setOf(number));
    for (const Edge &edge : vertex.edges)
      addEdge(edge, reads, setOf(number));
  }
  bool changed = false;
  for (const Loop &loop : graph.loops)
    changed |= unite(setOf(loop.omega), setOf(loop.alpha));
  return changed;
}

void Liveness::addEdge(const Edge &edge, Reads reads, Set live) {
  const Set kept = setOf(graph.vertices.size());
  llvm::copy(setOf(edge.target), kept.begin());
  addReads(edge.guard, live);
  for (const auto &[variable, value] : edge.updates) {
    if (reads == Reads::All || isLive(variable, edge.target))
      addReads(value, live);
    if (!variable->is(Op::Slot))
      continue;
    const uint32_t index = indexOf[variable->id];
    kept[index / 64] &= ~maskOf(index);
    for (uint32_t other = slots[index].alias; other != index; other = slots[other].alias)
      if (isLive(slots[other].term, edge.target))
        refuse(slots[other].term);
  }
  unite(live, kept);
}

void Liveness::addReads(Term term, Set live) {
  if (std::exchange(readAt[term->id], clock) == clock)
    return;
  if (term->is(Op::Slot))
    live[indexOf[term->id] / 64] |= maskOf(indexOf[term->id]);
  for (Term operand : term->operands())
    addReads(operand, live);
}

void Liveness::checkEntry(const Unit &unit) const {
  llvm::SmallVector<Sort, 8> arguments;
  for (const Symbol type : parameterTypes(unit)) {
    arguments.push_back(sortOfType(type.str()));
    if (arguments.back() == Sort::Long || arguments.back() == Sort::Double)
      arguments.push_back(Sort::Void);
  }
  for (const Slot &slot : slots) {
    const auto number = static_cast<size_t>(slot.term->number);
    if (isLive(slot.term, 0) &&
        (number >= arguments.size() || arguments[number] != slot.term->sort))
      refuse(slot.term);
  }
}

void Liveness::refuse(Term slot) {
  throw GiveUp("slot " + llvm::Twine(slot->number) +
               " may be read where it holds no value of that sort");
}

} // namespace bytespec
