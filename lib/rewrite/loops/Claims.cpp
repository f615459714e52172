#include "rewrite/loops/Claims.h"

#include "rewrite/Context.h"
#include "rewrite/loops/Algebra.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

void claimEnding(Context &context, const Step &loop, const Summary &summary, Conjecture about) {
  Simplifier &simplify = context.simplify;
  Algebra algebra(context);
  const size_t own = llvm::find(summary.values, summary.count) - summary.values.begin();
  Term counter = own < summary.values.size() ? loop.variables[own] : loop.variables.back();
  // The round counter is a long, so the claim is made only if the count fits one.
  if (own == summary.values.size() && !algebra.fits(Linear::of(summary.last), Sort::Long))
    return;
  Term count = algebra.convert(counter, summary.count->sort);
  const auto atMost = [&](Term a, Term b) {
    const Sort sort = wider(a->sort, b->sort);
    return context.logic.negate(
        context.terms.make(Op::Lt, {algebra.convert(b, sort), algebra.convert(a, sort)}));
  };
  const bool rises = summary.direction > 0;
  llvm::SmallVector<Term> parts{atMost(rises ? summary.first : summary.last, counter),
                                atMost(counter, rises ? summary.last : summary.first)};
  for (const auto &[variable, value] : llvm::zip(loop.variables, summary.values))
    if (variable != counter)
      parts.push_back(context.terms.make(
          Op::Eq, {variable, simplify.instantiate(value, summary.count, count)}));
  about.claim = context.logic.all(parts);
  about.heap = loop.effects.changesHeap() ? simplify.instantiate(summary.heap, summary.count, count)
                                          : nullptr;
  context.definition.conjectures.push_back(about);

  Term last = algebra.convert(summary.last, Sort::Integer),
       now = algebra.convert(counter, Sort::Integer);
  about.kind = Conjecture::RoundsLeft;
  about.claim = simplify(Op::Sub, {rises ? last : now, rises ? now : last});
  about.heap = nullptr;
  context.definition.conjectures.push_back(about);
}

void claimStaying(Context &context, const Step &loop, Conjecture about) {
  llvm::SmallVector<Term> parts;
  for (const auto &[variable, initial] : llvm::zip(loop.variables, loop.values))
    parts.push_back(context.terms.make(Op::Eq, {variable, initial}));
  about.claim = context.logic.all(parts);
  about.heap = loop.effects.changesHeap() ? loop.heap : nullptr;
  context.definition.conjectures.push_back(about);
  context.definition.conjectures.push_back({Conjecture::RoundsLeft, about.site, about.when,
                                            context.terms.zero(Sort::Integer), nullptr,
                                            about.line});
}

} // namespace

bool needsRoundCounter(const Summary &summary) {
  if (summary.kind == Summary::Split)
    return needsRoundCounter(*summary.yes) || needsRoundCounter(*summary.no);
  return summary.kind == Summary::Ends && !llvm::is_contained(summary.values, summary.count);
}

Term pathCondition(Context &context) {
  Term condition = context.terms.boolean(true);
  for (const Path *path = context.facts.current(); path; path = path->parent)
    condition = context.logic.both(path->condition, condition);
  return condition;
}

void claimSummary(Context &context, const Step &loop, const Summary &summary) {
  Conjecture about{Conjecture::Invariant, loop.site, pathCondition(context), nullptr, nullptr,
                   context.paths.line};
  switch (summary.kind) {
  case Summary::Split:
    for (const bool yes : {true, false}) {
      const Facts::Scope scope(context.facts);
      context.facts.assume(yes ? summary.test : context.logic.negate(summary.test));
      claimSummary(context, loop, yes ? *summary.yes : *summary.no);
    }
    return;
  case Summary::Stays: return claimStaying(context, loop, about);
  case Summary::Ends: return claimEnding(context, loop, summary, about);
  case Summary::Diverges:
    about.kind = Conjecture::Endless;
    return context.definition.conjectures.push_back(about);
  }
}

void ResultBounds::propose(llvm::ArrayRef<Term> parameters) {
  TermPool &terms = context.terms;
  lower = {terms.integer(1), terms.integer(0), terms.integer(-1)};
  for (Term parameter : parameters) {
    Term size = isArray(parameter->name.str()) ? terms.make(Op::Length, parameter)
                : parameter->name == "java.lang.String"
                    ? terms.make(Op::TextLength, terms.make(Op::TextOf, parameter))
                    : nullptr;
    if (size)
      upper.append({terms.make(Op::Add, {size, terms.integer(-1)}), size});
    else if (parameter->name == "int")
      upper.push_back(parameter);
  }
}

void ResultBounds::weed(Term result) {
  Simplifier &simplify = context.simplify;
  llvm::erase_if(lower,
                 [&](Term bound) { return !context.facts.proves(simplify.atMost(bound, result)); });
  llvm::erase_if(upper,
                 [&](Term bound) { return !context.facts.proves(simplify.atMost(result, bound)); });
}

void ResultBounds::claim() {
  if (!lower.empty())
    context.definition.conjectures.push_back(
        {.kind = Conjecture::ResultAtLeast, .claim = lower.front()});
  if (!upper.empty())
    context.definition.conjectures.push_back(
        {.kind = Conjecture::ResultAtMost, .claim = upper.front()});
}

} // namespace bytespec
