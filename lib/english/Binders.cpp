// Wording of what ranges over an index: "for every k", "the sum of", "the first k for which".
#include "english/Wording.h"

namespace bytespec::english {
namespace {

bool isCount(Term body) {
  return body->is(Op::Ite) && body->operand(1)->isConstant(1) && body->operand(2)->isConstant(0);
}

llvm::StringRef patternOf(Term binder, bool holds) {
  switch (binder->op) {
  case Op::First: return "the first $0 $1 for which $2, or $3 if there is none";
  case Op::Last: return "the last $0 $1 for which $2, or $3 if there is none";
  case Op::Least: return "the least $2 for $0 $1";
  case Op::Greatest: return "the greatest $2 for $0 $1";
  case Op::Sum:
    return binder->sort == Sort::Text    ? "$2 for each $0 $1, joined"
           : isCount(binder->operand(3)) ? "the number of $0 $1 for which $2"
                                         : "the sum of $2 for $0 $1";
  default: return binder->is(Op::Exists) == holds ? "$2 for some $0 $1" : "$2 for every $0 $1";
  }
}

} // namespace

/// "from 0 to n - 1", for `from` <= k < `to`.
Fragment *Wording::range(Term from, Term to) {
  return fragments.prose(Primary, "from $0 to $1",
                         {narrowed(from, Style::Plain), narrowed(offset(to, -1), Style::Plain)});
}

/// The variable has its name only meanwhile, so what mentions it is forgotten afterwards.
Fragment *Wording::binding(Term variable, llvm::function_ref<Fragment *(Fragment *)> scope) {
  const size_t start = worded.size();
  glossary.bind(variable);
  Fragment *name = value(variable), *result = scope(name);
  for (const Key &key : llvm::drop_begin(worded, start))
    if (const Fragment *inner = memos.lookup(key).fragment;
        inner && (inner->freeVariables & name->freeVariables) != 0)
      memos.erase(key);
  glossary.release(variable);
  result->binds = name->freeVariables;
  result->freeVariables &= ~result->binds;
  return result;
}

Fragment *Wording::binder(Term term, bool holds) {
  Term body = term->operands().back();
  if (term->is(Op::Sum) && isCount(body))
    body = body->operand(0);
  Fragment *span = term->is(Op::Every) ? fragments.prose(Primary, "at all")
                                       : range(term->operand(1), term->operand(2));
  Fragment *missing = term->is(Op::First)  ? value(term->operand(2))
                      : term->is(Op::Last) ? value(offset(term->operand(1), -1))
                                           : nullptr;
  return binding(term->operand(0), [&](Fragment *variable) {
    Fragment *inner =
        body->sort == Sort::Bool ? condition(holds ? body : logic.negate(body)) : number(body);
    return fragments.prose(Loose, patternOf(term, holds), {variable, span, inner, missing});
  });
}

Search Wording::searchTestedBy(Term condition) const {
  const bool holds = !condition->is(Op::Not);
  const Term test = holds ? condition : condition->operand(0);
  if (!test->is(Op::Lt) && !test->is(Op::Eq))
    return {};
  for (const size_t side : {0, 1}) {
    const Term search = test->operand(side), bound = test->operand(1 - side);
    if (search->is(Op::First) && bound == search->operand(2) && (side == 0 || test->is(Op::Eq)))
      return {search, holds == test->is(Op::Lt)};
    if (search->is(Op::Last) && side == 0 && test->is(Op::Lt) && bound == search->operand(1))
      return {search, !holds};
    if (search->is(Op::Last) && (side == 1 || test->is(Op::Eq)) &&
        bound == offset(search->operand(1), -1))
      return {search, holds == test->is(Op::Lt)};
  }
  return {};
}

/// Null unless the condition is all that a search is for.
Fragment *Wording::searchTest(Term condition) {
  const auto [search, succeeds] = searchTestedBy(condition);
  if (!search || (mentions[search] > 1 && search != suchSearch))
    return nullptr;
  return binder(terms.make(Op::Exists, search->operands()), succeeds);
}

} // namespace bytespec::english
