#include "facts/DeclaredTypes.h"

#include "ir/Unit.h"
#include "support/JavaNames.h"

namespace bytespec {

Symbol DeclaredTypes::of(Term term) {
  if (const std::optional<Symbol> known = types.lookup(term))
    return *known;
  const Symbol type = derive(term);
  types[term] = type;
  return type;
}

Symbol DeclaredTypes::derive(Term term) {
  if (const Symbol exact = exactClassOf(term))
    return exact;
  switch (term->op) {
  case Op::Param:
  case Op::Result:
  case Op::LoopVar:
  case Op::Any: return term->name;
  case Op::Thrown: return Symbol("java.lang.Throwable");
  case Op::ClassOf:
  case Op::Component:
  case Op::ArrayType: return Symbol("java.lang.Class");
  case Op::Get: return Symbol(splitField(term->name).type);
  case Op::Apply: return resultType(term->name);
  case Op::Elem: {
    const llvm::StringRef array = of(term->operand(1)).str();
    const bool fits = isArray(array) && elementKey(array) == term->name;
    return Symbol(componentOf(fits ? array : term->name.str()));
  }
  case Op::New:
    return term->operand(0)->is(Op::ClassOf) ? of(term->operand(0)->operand(0)) : Symbol();
  case Op::Ite: {
    Term yes = term->operand(1), no = term->operand(2);
    if (yes->is(Op::Null) || no->is(Op::Null))
      return of(yes->is(Op::Null) ? no : yes);
    return of(yes) == of(no) ? of(yes) : Symbol();
  }
  default: return {};
  }
}

} // namespace bytespec
