#include "ir/Sort.h"

#include "support/Error.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>
#include <deque>
#include <mutex>

namespace bytespec {
namespace {

constexpr auto First = static_cast<size_t>(Sort::FirstCompound);
constexpr size_t MaxCompounds = 10000;

std::mutex lock;
std::deque<CompoundSort> &compounds() {
  static std::deque<CompoundSort> all;
  return all;
}

} // namespace

Sort internSort(const CompoundSort &compound) {
  const std::lock_guard guard(lock);
  const size_t index = llvm::find(compounds(), compound) - compounds().begin();
  if (index == MaxCompounds)
    throw InputError("more than " + llvm::Twine(MaxCompounds) + " distinct sorts");
  if (index == compounds().size())
    compounds().push_back(compound);
  return static_cast<Sort>(First + index);
}

const CompoundSort *compoundOf(Sort sort) {
  if (sort < Sort::FirstCompound)
    return nullptr;
  const std::lock_guard guard(lock);
  return &compounds()[static_cast<size_t>(sort) - First];
}

llvm::StringRef nameOf(Sort sort) {
  static constexpr std::array<llvm::StringLiteral, First> Names = {
      "bool", "int", "long", "float", "double", "ref", "text", "heap", "integer", "void"};
  return Names.at(static_cast<size_t>(sort));
}

Sort sortOfType(llvm::StringRef type) {
  return llvm::StringSwitch<Sort>(type)
      .Cases("int", "boolean", "byte", "char", "short", Sort::Int)
      .Case("long", Sort::Long)
      .Case("float", Sort::Float)
      .Case("double", Sort::Double)
      .Case("void", Sort::Void)
      .Case("text", Sort::Text)
      .Default(Sort::Ref);
}

} // namespace bytespec
