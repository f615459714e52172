#include "ir/Typing.h"

#include "ir/Limits.h"
#include "support/JavaNames.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

Sort partOf(Sort sort, CompoundSort::Kind kind, size_t index) {
  const CompoundSort *compound = compoundOf(sort);
  return compound && compound->kind == kind && index < compound->parts.size()
             ? compound->parts[index]
             : Sort::Void;
}

Sort memberSort(Sort record, Symbol label) {
  const CompoundSort *compound = compoundOf(record);
  return compound ? partOf(record, CompoundSort::Record,
                           llvm::find(compound->labels, label) - compound->labels.begin())
                  : Sort::Void;
}

std::optional<Signature> signatureNamed(Op op, Symbol name) {
  return infoOf(op).sorts.ends_with("*>!") ? parseSignature(splitMethod(name).type) : std::nullopt;
}

/// Arguments are the last operands, after any heap and receiver.
Sort argumentSort(Op op, Symbol method, size_t fromLast) {
  const std::optional<Signature> signature = signatureNamed(op, method);
  if (!signature || fromLast >= signature->parameters.size())
    return Sort::Void;
  return sortOfType(signature->parameters.rbegin()[static_cast<ptrdiff_t>(fromLast)].str());
}

/// For the operands that Ops.def leaves open, with "?" or "*".
Sort openSort(Op op, size_t index, llvm::ArrayRef<Sort> operands, const Payload &payload) {
  using enum CompoundSort::Kind;
  const auto read = [&](Op reader, llvm::ArrayRef<Sort> from) {
    return resultSort(reader, from, payload.name, Sort::Void).value_or(Sort::Void);
  };
  switch (op) {
  case Op::Put: return read(Op::Get, {Sort::Heap, Sort::Ref});
  case Op::SetElem:
  case Op::SetRange: return read(Op::Elem, {Sort::Heap, Sort::Ref, Sort::Int});
  case Op::List: return partOf(payload.sort, List, 0);
  case Op::Cons: return partOf(operands.back(), List, 0);
  case Op::Record: return partOf(payload.sort, Record, index);
  case Op::ConstMap: return partOf(payload.sort, Map, 1);
  case Op::Select:
  case Op::Update: return index == 0 ? Sort::Void : partOf(operands[0], Map, index - 1);
  default: return argumentSort(op, payload.name, operands.size() - 1 - index);
  }
}

size_t sizeOf(const CompoundSort &sort, size_t size = 0) {
  size += 1 + std::max(sort.parts.size(), sort.labels.size());
  for (const Sort part : sort.parts)
    if (const CompoundSort *inner = compoundOf(part); inner && size <= MaxSortSize)
      size = sizeOf(*inner, size);
  return size;
}

} // namespace

const char *faultOf(const CompoundSort &sort) {
  using enum CompoundSort::Kind;
  const size_t labels = sort.kind == Record || sort.kind == Enum ? sort.labels.size() : 0;
  const size_t parts = sort.kind == List     ? 1
                       : sort.kind == Map    ? 2
                       : sort.kind == Record ? labels
                                             : 0;
  if (sort.labels.size() != labels || sort.parts.size() != parts ||
      (sort.name && (sort.kind == List || sort.kind == Map)) ||
      llvm::is_contained(sort.parts, Sort::Void))
    return "a compound sort is malformed";
  return sizeOf(sort) > MaxSortSize ? "a compound sort is too large" : nullptr;
}

char operandLetter(Op op, size_t index) {
  const llvm::StringRef letters = infoOf(op).sorts.drop_back(2);
  return index < letters.size() ? letters[index] : '*';
}

std::optional<Sort> impliedSort(Op op, llvm::ArrayRef<Sort> operands, Symbol name) {
  if (op == Op::Initialise)
    return Sort::Void;
  if (const std::optional<Signature> signature = signatureNamed(op, name))
    return sortOfType(signature->result.str());
  if (operands.empty())
    return std::nullopt;
  Sort sort = Sort::Void;
  if (op == Op::List)
    sort = internSort({CompoundSort::List, {}, {}, {operands[0]}});
  else if (op == Op::Head)
    sort = partOf(operands[0], CompoundSort::List, 0);
  else if (op == Op::Select)
    sort = partOf(operands[0], CompoundSort::Map, 1);
  else if (op == Op::Member)
    sort = memberSort(operands[0], name);
  return sort == Sort::Void ? std::nullopt : std::optional(sort);
}

Sort neededSort(Op op, size_t index, llvm::ArrayRef<Sort> operands, const Payload &payload) {
  const char letter = operandLetter(op, index);
  if (letter == '?' || letter == '*')
    return openSort(op, index, operands, payload);
  if (const size_t fixed = llvm::StringRef("bilfdrthz").find(letter); fixed != std::string::npos)
    return static_cast<Sort>(fixed);
  for (size_t sibling = 0; sibling < operands.size(); ++sibling)
    if (operandLetter(op, sibling) == letter && operands[sibling] != Sort::Void)
      return operands[sibling];
  return infoOf(op).sorts.back() == letter ? payload.sort : Sort::Void;
}

} // namespace bytespec
