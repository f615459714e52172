#include "rewrite/loops/Ranking.h"

#include "rewrite/Context.h"
#include "rewrite/loops/Inductions.h"

namespace bytespec {
namespace {

class Ranker {
public:
  Ranker(Context &context, const Round &round, llvm::ArrayRef<Repeat> repeats)
      : context(context), inductions(context, round), repeats(repeats) {}

  Term rank(Literal test) {
    Term term = test.term;
    if (!(term->is(Op::Lt) || term->is(Op::Eq)) || !isBits(term->operand(0)->sort) ||
        inductions.dependence(term) == 0)
      return nullptr;
    Term a = term->operand(0), b = term->operand(1);
    if (term->is(Op::Lt))
      return test.holds ? gap(a, b) : gap(b, a);
    if (test.holds)
      return nullptr;
    for (Term measure : {gap(a, b), gap(b, a)})
      if (measure)
        return measure;
    return b->isConstant(0) ? magnitude(a) : nullptr;
  }

private:
  Term after(const Repeat &repeat, Term term) {
    context.facts.moveTo(repeat.state.path);
    return inductions.replace(term, [&](Term part) {
      const std::optional<size_t> index = inductions.indexOf(part);
      return index ? repeat.values[*index] : nullptr;
    });
  }

  Term gap(Term low, Term high) {
    Inequalities &inequalities = context.facts.inequalities;
    const auto narrows = [&](const Repeat &repeat) {
      Term nextLow = after(repeat, low), nextHigh = after(repeat, high);
      if (!nextLow || !nextHigh)
        return false;
      const Linear now = inequalities.formOf(high) - inequalities.formOf(low);
      return inequalities.prove(now) && inequalities.prove(now - inequalities.formOf(nextHigh) +
                                                           inequalities.formOf(nextLow) - 1);
    };
    return llvm::all_of(repeats, narrows) ? measure(Op::Sub, {widened(high), widened(low)})
                                          : nullptr;
  }

  /// A value that is not 0 is brought closer to 0 by a division, and by being the divisor of a
  /// remainder.
  Term magnitude(Term value) {
    const auto each = [&](auto shrinks) {
      return llvm::all_of(repeats, [&](const Repeat &repeat) {
        Term next = after(repeat, value);
        return next && next->arity == 2 && shrinks(next);
      });
    };
    const auto isBy = [&](Term next, Op op) {
      return next->is(op) && next->operand(0) == value && next->operand(1)->is(Op::Const);
    };
    if (each([&](Term next) {
          return (next->is(Op::Rem) && next->operand(1) == value) ||
                 (isBy(next, Op::Div) && next->operand(1)->number > 1);
        }))
      return measure(Op::Abs, widened(value));
    const unsigned width = widthOf(value->sort);
    if (each([&](Term next) {
          return isBy(next, Op::Ushr) && (next->operand(1)->number & (width - 1)) != 0;
        }))
      return measure(Op::EMod, {widened(value), inductions.algebra.termOf(
                                                    Linear::of(Wide{1} << width), Sort::Integer)});
    return nullptr;
  }

  Term widened(Term value) { return inductions.algebra.convert(value, Sort::Integer); }

  /// Built under no path's facts, since it is about them all.
  Term measure(Op op, llvm::ArrayRef<Term> operands) {
    return op == Op::Sub && operands[1]->isConstant(0) ? operands[0]
                                                       : context.terms.make(op, operands);
  }

  Context &context;
  Inductions inductions;
  llvm::ArrayRef<Repeat> repeats;
};

} // namespace

Term rankOf(Context &context, const Round &round, llvm::ArrayRef<Repeat> repeats) {
  if (round.variables.size() > Inductions::MaxVariables || context.work.isTight())
    return nullptr;
  const Facts::Scope scope(context.facts);
  Ranker ranker(context, round, repeats);
  for (const Literal test : round.continues)
    if (Term rank = ranker.rank(test))
      return rank;
  return nullptr;
}

} // namespace bytespec
