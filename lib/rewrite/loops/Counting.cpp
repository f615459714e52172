#include "rewrite/loops/Counting.h"

#include "rewrite/Context.h"

namespace bytespec {

Counting::Counting(Inductions &inductions, llvm::ArrayRef<Linear> limits)
    : inductions(inductions), context(inductions.context) {
  // A variable that the loop tests makes a better counter than one that merely keeps step.
  Inductions::Mask tested = 0;
  for (const Literal literal : inductions.round.continues)
    tested |= inductions.dependence(literal.term);
  for (const bool isTested : {true, false})
    for (size_t index = 0; index < inductions.steps.size() && !first; ++index)
      if (((tested >> index & 1) != 0) == isTested)
        choose(index, limits);
  if (!first) {
    Sort sort = Sort::Int;
    for (const Linear &rounds : limits)
      sort = wider(sort, inductions.algebra.sortFor(rounds));
    first = context.terms.zero(sort);
    stopAt({}, limits);
  }
  each = context.simplify.freshBound(first->sort);
  now = context.simplify.freshBound(first->sort);
}

bool Counting::choose(size_t variable, llvm::ArrayRef<Linear> limits) {
  Term step = inductions.steps[variable], initial = inductions.round.initial[variable];
  if (!step || !(step->isConstant(1) || step->isConstant(-1)))
    return false;
  // A sum of texts joins them from the least count up.
  if (step->number < 0 &&
      llvm::any_of(inductions.round.variables, [](Term term) { return term->sort == Sort::Text; }))
    return false;
  Algebra &algebra = inductions.algebra;
  const Linear start = context.facts.inequalities.formOf(initial);
  const auto holds = [&](const Linear &rounds) {
    return algebra.sortFor(start.plus(rounds, step->number)) <= initial->sort;
  };
  // Counting down, the range of a binder ends one above the start.
  if (!llvm::all_of(limits, holds) || (step->number < 0 && !algebra.fits(start + 1, initial->sort)))
    return false;
  first = initial;
  direction = static_cast<int>(step->number);
  stopAt(start, limits);
  return true;
}

void Counting::stopAt(const Linear &start, llvm::ArrayRef<Linear> limits) {
  for (const Linear &rounds : limits) {
    Term end = inductions.algebra.termOf(start.plus(rounds, direction), first->sort);
    limit = limit ? context.simplify(direction > 0 ? Op::Min : Op::Max, {limit, end}) : end;
  }
}

void Counting::assumeEarlier(Term a, Term b) {
  context.facts.assume(context.terms.make(Op::Lt, {direction > 0 ? a : b, direction > 0 ? b : a}));
}

void Counting::assumeGoesOn(Term count) {
  Term early =
      context.terms.make(Op::Lt, {direction > 0 ? count : first, direction > 0 ? first : count});
  context.facts.assume(context.logic.negate(early));
  assumeEarlier(count, limit);
}

Term Counting::elapsed(Term from, Term to, Sort sort) {
  Algebra &algebra = inductions.algebra;
  const Linear rounds =
      wrappingForm(algebra.convert(to, sort)) - wrappingForm(algebra.convert(from, sort));
  return algebra.termOf(rounds.times(direction), sort);
}

std::pair<Term, Term> Counting::before(Term count) {
  if (direction > 0)
    return {first, count};
  return {inductions.algebra.plus(count, 1), inductions.algebra.plus(first, 1)};
}

Term Counting::over(Op binder, Term count, Term body) {
  Term variable = context.simplify.freshBound(first->sort);
  const auto [from, to] = before(count);
  return context.simplify(binder,
                          {variable, from, to, context.simplify.instantiate(body, each, variable)});
}

} // namespace bytespec
