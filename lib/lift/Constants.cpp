#include "lift/Constants.h"

#include "lift/Operators.h"

#include <llvm/ADT/bit.h>

#include <cmath>
#include <map>

namespace bytespec {
namespace {

using Value = std::pair<Sort, int64_t>;

double magnitudeOf(Value value) {
  const auto [sort, bits] = value;
  if (sort == Sort::Float)
    return llvm::bit_cast<float>(static_cast<uint32_t>(bits));
  return sort == Sort::Double ? llvm::bit_cast<double>(bits) : static_cast<double>(bits);
}

/// Whole numbers and halves from -1 to 16.
bool isTrivial(Value value) {
  const double number = magnitudeOf(value);
  return number >= -1 && number <= 16 && std::floor(2 * number) == 2 * number;
}

/// Each with room for the number of constants that have it.
std::map<Value, unsigned> valuesIn(const Code &code) {
  std::map<Value, unsigned> values;
  const auto add = [&](Value value) {
    if (!isTrivial(value))
      values.try_emplace(value);
  };
  for (const Instruction &instruction : code.instructions)
    if (instruction.action == Action::Number)
      add({sortOfSlot(instruction.pushes.front()), instruction.number});
    else if (instruction.action == Action::Increment)
      add({Sort::Int, instruction.number});
  for (const int32_t key : code.keys)
    add({Sort::Int, key});
  return values;
}

} // namespace

std::vector<Variable> namedConstants(const ClassFile &owner, const Code &code, TermPool &terms) {
  std::map<Value, unsigned> values = valuesIn(code);
  if (values.empty())
    return {};
  std::vector<std::pair<const Field *, Value>> used;
  for (const Field &field : owner.fields) {
    if (!field.constant || !field.has(AccFinal))
      continue;
    const auto found = values.find({sortOfType(field.type.str()), field.constant->bits});
    if (found != values.end()) {
      ++found->second;
      used.emplace_back(&field, found->first);
    }
  }
  std::vector<Variable> variables;
  for (const auto &[field, value] : used)
    if (values[value] == 1 && (value.first != Sort::Int || field->type == "int"))
      variables.push_back({field->name, field->type, terms.constant(value.first, value.second)});
  return variables;
}

} // namespace bytespec
