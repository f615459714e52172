#include "rules/Match.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {

Term Match::operator[](Symbol variable) const {
  for (const auto &[name, term] : bindings)
    if (name == variable)
      return term;
  return nullptr;
}

bool Match::each(Term pattern, Op op, llvm::ArrayRef<Term> operands, const Payload &payload,
                 llvm::function_ref<bool()> accept) {
  if (pattern->op != op || pattern->arity != operands.size() || pattern->name != payload.name ||
      pattern->number != payload.number)
    return false;
  return all(pattern->operands(), operands, accept) ||
         (!ordered && infoOf(op).has(OpInfo::Commutative) &&
          all(pattern->operands(), {operands[1], operands[0]}, accept));
}

bool Match::each(Term pattern, Term term, llvm::function_ref<bool()> accept) {
  if (pattern->sort != term->sort)
    return false;
  if (!pattern->is(Op::Var))
    return each(pattern, term->op, term->operands(), term->payload(), accept);
  if (Term bound = (*this)[pattern->name])
    return bound == term && accept();
  if (!term->is(Op::Const) && !term->is(Op::Text) && llvm::is_contained(constants, pattern->name))
    return false;
  bindings.emplace_back(pattern->name, term);
  if (accept())
    return true;
  bindings.pop_back();
  return false;
}

bool Match::all(llvm::ArrayRef<Term> patterns, llvm::ArrayRef<Term> terms,
                llvm::function_ref<bool()> accept) {
  if (patterns.empty())
    return accept();
  return each(patterns.front(), terms.front(),
              [&] { return all(patterns.drop_front(), terms.drop_front(), accept); });
}

} // namespace bytespec
