#include "rewrite/Substitution.h"

#include "rewrite/Context.h"

namespace bytespec {

Term Substitution::operator()(Term term) {
  if (!term)
    return nullptr;
  Term known = values.lookup(term);
  return known ? known : remember(term, compute(term));
}

llvm::SmallVector<Term, 4> Substitution::operator()(llvm::ArrayRef<Term> terms) {
  llvm::SmallVector<Term, 4> results;
  for (Term term : terms)
    results.push_back((*this)(term));
  return results;
}

Term Substitution::remember(Term term, Term value) {
  trail.push_back(term);
  return values[term] = value;
}

void Substitution::undo(size_t mark) {
  for (; trail.size() > mark; trail.pop_back())
    values[trail.back()] = nullptr;
}

Term Substitution::rebuild(Term term, llvm::ArrayRef<Term> operands) {
  Payload payload = term->payload();
  if (infoOf(term->op).has(OpInfo::Sited) && term->site() != 0)
    payload.number = siteFor(term->site());
  return operands.empty() ? context.terms.make(term->op, {}, payload)
                          : context.simplify(term->op, operands, payload);
}

Term Substitution::compute(Term term) {
  switch (term->op) {
  case Op::Heap:
  case Op::Slot:
  case Op::Param:
  case Op::Result:
  case Op::Threw:
  case Op::Thrown:
  case Op::HeapAfter:
  case Op::LoopVar:
  case Op::LoopHeap: return context.simplify.settle(variable(term));
  case Op::Ite:
  case Op::And:
  case Op::Or: {
    const std::optional<bool> test = context.facts.lookUp((*this)(term->operand(0)));
    if (test && term->is(Op::Ite))
      return (*this)(term->operand(*test ? 1 : 2));
    if (test)
      return *test == term->is(Op::And) ? (*this)(term->operand(1)) : context.terms.boolean(*test);
    break;
  }
  default:
    if (infoOf(term->op).has(OpInfo::Binder))
      return binder(term);
  }
  return rebuild(term, (*this)(term->operands()));
}

Term Substitution::binder(Term term) {
  const size_t body = term->is(Op::Every) ? 1 : 3;
  llvm::SmallVector<Term, 6> operands{context.simplify.freshBound(term->operand(0)->sort)};
  for (size_t i = 1; i < term->arity; ++i)
    operands.push_back(i == body ? nullptr : (*this)(term->operand(i)));
  {
    const Facts::Scope scope(context.facts);
    const size_t before = mark();
    remember(term->operand(0), operands[0]);
    if (body == 3)
      context.facts.assume(context.simplify.between(operands[1], operands[0], operands[2]));
    operands[body] = (*this)(term->operand(body));
    undo(before);
  }
  return rebuild(term, operands);
}

} // namespace bytespec
