#include "vars/Types.h"

#include "support/JavaNames.h"

#include <array>

namespace bytespec {
namespace {

Symbol booleanType() {
  static const Symbol type("boolean");
  return type;
}

} // namespace

Symbol widestType(Sort sort) {
  static const std::array<Symbol, 7> types = {booleanType(),    Symbol("int"),
                                              Symbol("long"),   Symbol("float"),
                                              Symbol("double"), Symbol("java.lang.Object"),
                                              Symbol("text")};
  if (static_cast<size_t>(sort) < types.size())
    return types[static_cast<size_t>(sort)];
  return sort < Sort::FirstCompound ? Symbol(nameOf(sort)) : types[static_cast<size_t>(Sort::Ref)];
}

bool isZeroOrOne(Term term) {
  return term->sort == Sort::Int && (term->isConstant(0) || term->isConstant(1));
}

Types::Types(llvm::ArrayRef<Variable> variables) {
  for (const Variable &variable : variables) {
    const Term formula = variable.formula;
    if (formula->is(Op::LoopVar) && sortOfType(variable.type.str()) == formula->sort)
      known[formula] = variable.type;
  }
}

Symbol Types::of(Term term) {
  if (const Symbol type = known.lookup(term))
    return type;
  const Symbol type = infer(term);
  return known[term] = type ? type : widestType(term->sort);
}

Symbol Types::infer(Term term) {
  static const Symbol character("char"), byte("byte"), half("short"), klass("java.lang.Class"),
      throwable("java.lang.Throwable");
  switch (term->op) {
  case Op::Param:
  case Op::Result:
  case Op::LoopVar:
  case Op::Any: return term->name;
  case Op::Get: return Symbol(splitField(term->name).type);
  case Op::Elem: return elementType(term);
  case Op::Apply:
  case Op::Native: return resultType(term->name);
  case Op::Thrown: return throwable;
  case Op::ToChar:
  case Op::CharAt: return character;
  case Op::ToByte: return byte;
  case Op::ToShort: return half;
  case Op::ClassOf:
  case Op::Component:
  case Op::ArrayType: return klass;
  case Op::Least:
  case Op::Greatest: return of(term->operand(3));
  case Op::Ite: return either(term->operand(1), term->operand(2));
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor: {
    const bool both = isBoolean(term->operand(0)) &&
                      (isBoolean(term->operand(1)) || isZeroOrOne(term->operand(1)));
    return both ? booleanType() : Symbol();
  }
  default: return exactClassOf(term);
  }
}

Symbol Types::elementType(Term element) {
  const llvm::StringRef array = of(element->operand(1)).str();
  if (isArray(array) && sortOfType(componentOf(array)) == element->sort)
    return Symbol(componentOf(array));
  return Symbol(componentOf(element->name.str()));
}

/// A constant goes along with the other term, if that type can hold it.
Symbol Types::either(Term a, Term b) {
  if (isZeroOrOne(a) && isZeroOrOne(b))
    return booleanType();
  if (a->is(Op::Const) || a->is(Op::Null))
    std::swap(a, b);
  const bool fits = b->is(Op::Null) || (isBoolean(a) && isZeroOrOne(b)) ||
                    (isChar(a) && b->is(Op::Const) && b->number >= 0 && b->number <= UINT16_MAX);
  return fits || of(a) == of(b) ? of(a) : Symbol();
}

} // namespace bytespec
