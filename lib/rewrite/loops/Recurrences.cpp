#include "rewrite/loops/Recurrences.h"

#include "rewrite/Context.h"
#include "rewrite/loops/Polynomials.h"

namespace bytespec {

namespace {

/// What an inner loop adds only if it runs reads best with that condition outermost.
Term timesRounds(Context &context, Term step, Term rounds) {
  if (!step->is(Op::Ite) || !step->operand(2)->isConstant(0))
    return context.simplify(Op::Mul, {step, rounds});
  return context.simplify.ite(step->operand(0), timesRounds(context, step->operand(1), rounds),
                              step->operand(2));
}

} // namespace

Recurrences::Recurrences(Inductions &inductions, Counting &counting)
    : values(inductions.steps.size()), inductions(inductions), counting(counting),
      context(inductions.context), round(inductions.round) {}

bool Recurrences::solve() {
  int steps = 64;
  if (!gatherStores(round.nextHeap, stores, steps))
    return false;
  Inductions::Mask solved = Inductions::TheHeap;
  for (const auto &[index, step] : llvm::enumerate(inductions.steps)) {
    if (!step)
      continue;
    const bool loses = step->is(Op::Neg);
    Term change = timesRounds(context, loses ? step->operand(0) : step,
                              counting.elapsed(counting.first, counting.now, step->sort));
    values[index] = inductions.algebra.gather(
        context.simplify(loses ? Op::Sub : Op::Add, {round.initial[index], change}));
    solved |= Inductions::Mask{1} << index;
  }
  for (Inductions::Mask before = 0; std::exchange(before, solved) != solved;) {
    for (size_t index = 0; index < values.size(); ++index) {
      const Inductions::Mask self = Inductions::Mask{1} << index;
      if (values[index] || (inductions.dependence(round.next[index]) & ~solved & ~self) != 0)
        continue;
      values[index] = solveVariable(index);
      if (!values[index])
        return false;
      solved |= self;
    }
  }
  return !llvm::is_contained(values, nullptr) && solveHeap();
}

/// The variable `unknown`, if there is one, stays as it is.
Term Recurrences::at(Term term, Term count, size_t unknown) {
  const Facts::Scope scope(context.facts);
  counting.assumeGoesOn(count);
  return inductions.replace(term, [&](Term part) -> Term {
    if (part->is(Op::Elem) && part->operand(0) == round.heap)
      return readUnwritten(part, count, unknown);
    const std::optional<size_t> index = inductions.indexOf(part);
    if (!index || *index == unknown)
      return index ? part : nullptr;
    return values[*index] ? context.simplify.instantiate(values[*index], counting.now, count)
                          : nullptr;
  });
}

Term Recurrences::isStarted() {
  return context.logic.negate(context.simplify.equal(counting.now, counting.first));
}

Term Recurrences::solveVariable(size_t index) {
  if (round.next[index] == round.variables[index])
    return round.initial[index];
  if (Term increment = inductions.increment(round.next[index], index))
    return solveSum(index, increment);
  for (const auto solver :
       {&Recurrences::solveScaling, &Recurrences::solveShrinking, &Recurrences::solveExtremum,
        &Recurrences::solveFlag, &Recurrences::solveAssignment})
    if (Term value = (this->*solver)(index))
      return value;
  return nullptr;
}

/// v = v + g
Term Recurrences::solveSum(size_t index, Term increment) {
  Term addend = atEach(increment), initial = round.initial[index];
  if (!addend)
    return nullptr;
  if (initial->sort == Sort::Text)
    return context.simplify(Op::Concat, {initial, counting.over(Op::Sum, counting.now, addend)});
  std::optional<Polynomial> polynomial;
  {
    const Facts::Scope scope(context.facts);
    counting.assumeGoesOn(counting.each);
    polynomial = polynomialOf(context, addend, counting.each);
  }
  const auto [from, to] = counting.before(counting.now);
  return context.simplify(
      Op::Add, {initial, polynomial ? sumOfPolynomial(context, *polynomial, counting.each, from, to)
                                    : counting.over(Op::Sum, counting.now, addend)});
}

/// v = m * v + g, as in a hash code
Term Recurrences::solveScaling(size_t index) {
  Simplifier &simplify = context.simplify;
  Term variable = round.variables[index], next = round.next[index], initial = round.initial[index];
  if (!isBits(variable->sort))
    return nullptr;
  Term sample = next;
  while (sample->is(Op::Ite))
    sample = sample->operand(1);
  const int64_t constant = inductions.sumIn(sample).coefficientOf(variable);
  Term factor = context.terms.constant(variable->sort, constant);
  Term rest = constant != 0 ? inductions.increment(next, index, constant) : nullptr;
  if (!rest && next->is(Op::Mul) && llvm::is_contained(next->operands(), variable)) {
    factor = next->operand(next->operand(0) == variable ? 1 : 0);
    rest = context.terms.zero(variable->sort);
  }
  Term addend = rest && inductions.dependence(factor) == 0 ? atEach(rest) : nullptr;
  if (!addend)
    return nullptr;
  const auto scaled = [&](Term value, Term rounds) {
    return simplify(Op::Mul, {value, simplify(Op::Power, {factor, rounds})});
  };
  Term value = scaled(initial, counting.elapsed(counting.first, counting.now, Sort::Integer));
  if (addend->isConstant(0))
    return value;
  Term later =
      inductions.algebra.plus(counting.elapsed(counting.each, counting.now, Sort::Integer), -1);
  return simplify(Op::Add, {value, counting.over(Op::Sum, counting.now, scaled(addend, later))});
}

/// v = v >> c, or v / c
Term Recurrences::solveShrinking(size_t index) {
  Simplifier &simplify = context.simplify;
  const unsigned rounds = inductions.roundsToVanish(index);
  if (rounds == 0)
    return nullptr;
  Term next = round.next[index], initial = round.initial[index];
  const bool startsAtZero = counting.first->isConstant(0) && counting.direction > 0;
  Term elapsed = counting.elapsed(counting.first, counting.now,
                                  startsAtZero ? counting.first->sort : Sort::Integer);
  Term isEarly = simplify.less(elapsed, context.terms.constant(elapsed->sort, rounds));
  if (next->is(Op::Div)) {
    Algebra &algebra = inductions.algebra;
    Term divisor = simplify(Op::Power, {next->operand(1), algebra.convert(elapsed, Sort::Integer)});
    return simplify.ite(isEarly, simplify(Op::Div, {initial, divisor}),
                        context.terms.zero(initial->sort));
  }
  Term distance =
      simplify(Op::Mul, {inductions.algebra.convert(elapsed, Sort::Int), next->operand(1)});
  Term sign = next->is(Op::Shr)
                  ? simplify(Op::Shr, {initial, context.terms.integer(static_cast<int32_t>(
                                                    widthOf(initial->sort) - 1))})
                  : context.terms.zero(initial->sort);
  return simplify.ite(isEarly, simplify(next->op, {initial, distance}), sign);
}

/// v = max(v, g), or min
Term Recurrences::solveExtremum(size_t index) {
  Term variable = round.variables[index], next = round.next[index], initial = round.initial[index];
  if (!(next->is(Op::Max) || next->is(Op::Min)) || !llvm::is_contained(next->operands(), variable))
    return nullptr;
  Term candidate = atEach(next->operand(next->operand(0) == variable ? 1 : 0));
  if (!candidate)
    return nullptr;
  Term best = counting.over(next->is(Op::Max) ? Op::Greatest : Op::Least, counting.now, candidate);
  if (context.simplify.instantiate(candidate, counting.each, counting.first) != initial)
    best = context.simplify(next->op, {initial, best});
  return context.simplify.ite(isStarted(), best, initial);
}

/// A boolean that, once it has one of its values, keeps it.
Term Recurrences::solveFlag(size_t index) {
  Term variable = round.variables[index], initial = round.initial[index];
  Ranges &ranges = context.facts.ranges;
  const Interval boolean = Interval::ofType("boolean");
  if (variable->sort != Sort::Int || !boolean.contains(ranges.of(initial)))
    return nullptr;
  llvm::SmallVector<Term, 2> after;
  for (const int32_t value : {0, 1}) {
    Term given = inductions.replace(round.next[index], [&](Term part) {
      return part == variable                                  ? context.terms.integer(value)
             : (inductions.dependence(part) >> index & 1) == 0 ? part
                                                               : nullptr;
    });
    after.push_back(given ? atEach(given) : nullptr);
    if (!after.back() || !boolean.contains(ranges.of(after.back())))
      return nullptr;
  }
  for (const int32_t kept : {1, 0}) {
    if (!after[kept]->isConstant(kept))
      continue;
    Term value = context.terms.integer(kept);
    Term isSet =
        counting.over(Op::Exists, counting.now, context.simplify.equal(after[1 - kept], value));
    return context.simplify.ite(isSet, value, initial);
  }
  return nullptr;
}

/// v = g, or if (c) v = g: the last assignment counts.
Term Recurrences::solveAssignment(size_t index) {
  Logic &logic = context.logic;
  Term variable = round.variables[index], value = round.next[index];
  Term condition = context.terms.boolean(true);
  while (value->is(Op::Ite) && llvm::is_contained(value->operands(), variable)) {
    const bool keepsIfSo = value->operand(1) == variable;
    condition =
        logic.both(condition, keepsIfSo ? logic.negate(value->operand(0)) : value->operand(0));
    value = value->operand(keepsIfSo ? 2 : 1);
  }
  condition = atEach(condition);
  value = atEach(value);
  if (!condition || !value)
    return nullptr;
  const bool always = condition->isTrue();
  Term when = always ? inductions.algebra.plus(counting.now, -counting.direction)
                     : counting.latest(counting.now, condition);
  return context.simplify.ite(
      always ? isStarted() : counting.over(Op::Exists, counting.now, condition),
      context.simplify.instantiate(value, counting.each, when), round.initial[index]);
}

} // namespace bytespec
