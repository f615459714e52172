#include "rewrite/loops/TripCount.h"

#include "rewrite/Context.h"

namespace bytespec {
namespace {

/// One side of a comparison: its value in the first round, and what it gains in each.
struct Motion {
  Term term;
  Linear start, stride;

  bool isStill() const { return stride.isConstant() && stride.constant == 0; }
};

/// The condition `low + gap <= high`.
struct Comparison {
  Literal literal;
  Motion low, high;
  Wide gap;

  /// In the first round; negative if the condition fails.
  Linear slack() const { return high.start - low.start - gap; }
};

bool isUnit(const Linear &stride) {
  return stride.isConstant() && (stride.constant == 1 || stride.constant == -1);
}

class Counter {
public:
  explicit Counter(Inductions &inductions)
      : inductions(inductions), context(inductions.context),
        inequalities(context.facts.inequalities) {}

  TripCount count() {
    for (const Literal literal : inductions.round.continues)
      if (!isDead && context.facts.decide(context.logic.termOf(literal)) != true &&
          !classify(literal))
        trips.others.push_back(literal);
    if (isDead)
      return std::move(trips);
    for (const Comparison &comparison : closing)
      addClosing(comparison);
    for (const Comparison &comparison : opening)
      addOpening(comparison);
    if (trips.limits.empty())
      addVanishing();
    for (const auto &[limit, test] : unlessEndless)
      if (llvm::none_of(trips.limits,
                        [&, &limit = limit](const Linear &other) { return prove(limit - other); }))
        trips.undecided = test;
    return std::move(trips);
  }

private:
  bool prove(const Linear &form) { return inequalities.prove(form); }

  void need(Literal literal) {
    Term condition = context.simplify.prune(inductions.initially(context.logic.termOf(literal)));
    trips.needs.push_back(condition);
    isDead |= condition->isFalse();
    if (!isDead)
      context.facts.assume(condition);
  }

  std::optional<Motion> motionOf(Term term) {
    const std::optional<Linear> stride = inductions.strideOf(term);
    Term start = stride ? inductions.initially(term) : nullptr;
    if (!stride || !start)
      return std::nullopt;
    return Motion{term, inequalities.formOf(inductions.algebra.gather(start)), *stride};
  }

  bool classify(Literal literal) {
    Term term = literal.term;
    if (inductions.dependence(term) == 0)
      return need(literal), true;
    if (!(term->is(Op::Lt) || (term->is(Op::Eq) && !literal.holds)) ||
        !isBits(term->operand(0)->sort))
      return false;
    const std::optional<Motion> a = motionOf(term->operand(0)), b = motionOf(term->operand(1));
    if (!a || !b)
      return false;
    if (a->isStill() && b->isStill())
      return need(literal), true;
    if (term->is(Op::Eq))
      return addMeeting(*a, *b);
    const Comparison comparison =
        literal.holds ? Comparison{literal, *a, *b, 1} : Comparison{literal, *b, *a, 0};
    const Linear &rise = comparison.low.stride, fall = -comparison.high.stride;
    if (prove(rise) && prove(fall) && prove(rise + fall - 1)) {
      if (!prove(comparison.slack() + 1))
        need(literal);
      closing.push_back(comparison);
    } else if (prove(-rise) && prove(-fall) && (a->isStill() || b->isStill())) {
      need(literal);
      opening.push_back(comparison);
    } else {
      return false;
    }
    return true;
  }

  /// `a != b`, where the two move towards each other by one, around the whole range if need be.
  bool addMeeting(const Motion &a, const Motion &b) {
    const Linear approach = a.stride - b.stride;
    if (!isUnit(approach))
      return false;
    Linear distance = (b.start - a.start).times(approach.constant);
    const Wide period = Wide{1} << widthOf(a.term->sort);
    if (!prove(distance)) {
      Algebra &algebra = inductions.algebra;
      distance = Linear::of(
          context.simplify(Op::EMod, {algebra.termOf(distance, Sort::Integer),
                                      algebra.termOf(Linear::of(period), Sort::Integer)}));
    }
    addLimit(distance);
    return true;
  }

  /// Whether another condition fails as soon as the term has wrapped, from the top or the bottom.
  bool stopsOnWrapping(const Motion &motion, bool rises) {
    const Interval range = Interval::of(motion.term->sort);
    return llvm::any_of(opening, [&](const Comparison &other) {
      if ((rises ? other.high : other.low).term != motion.term)
        return false;
      return rises ? prove(other.low.start + other.gap - motion.stride - range.lo)
                   : prove(-other.high.start + other.gap + motion.stride + range.hi);
    });
  }

  void addClosing(const Comparison &comparison) {
    const auto &[literal, low, high, gap] = comparison;
    const Interval range = Interval::of(low.term->sort);
    const Linear speed = low.stride - high.stride;
    const Linear headroom = -(high.start - gap + low.stride) + range.hi,
                 footroom = low.start + gap + high.stride - range.lo;
    const bool isSafeAbove = low.isStill() || prove(headroom) || stopsOnWrapping(low, true);
    const bool isSafeBelow = high.isStill() || prove(footroom) || stopsOnWrapping(high, false);
    Linear rounds = comparison.slack() + speed;
    if (!rounds.valid || !speed.valid)
      return trips.others.push_back(literal);
    if (!isUnit(speed)) {
      Algebra &algebra = inductions.algebra;
      const Sort sort = wider(algebra.sortFor(rounds), algebra.sortFor(speed));
      rounds = inequalities.formOf(
          context.simplify(Op::Div, {algebra.termOf(rounds, sort), algebra.termOf(speed, sort)}));
    }
    if (isSafeAbove && isSafeBelow)
      addLimit(rounds);
    else if (isUnit(speed)) // as in i <= n, which always holds if n is the greatest int
      unlessEndless.emplace_back(
          rounds, inductions.algebra.isNonNegative(isSafeAbove ? footroom : headroom));
    else
      trips.others.push_back(literal);
  }

  /// The sides move apart, so the condition holds until the one that moves wraps.
  void addOpening(const Comparison &comparison) {
    const bool rises = comparison.low.isStill();
    const Motion &motion = rises ? comparison.high : comparison.low;
    const Interval range = Interval::of(motion.term->sort);
    const Linear room = rises ? -motion.start + range.hi : motion.start - range.lo;
    const auto stopsFirst = [&](const Comparison &other) {
      return (rises ? other.low : other.high).term == motion.term &&
             !llvm::is_contained(trips.others, other.literal) &&
             (!isUnit(motion.stride) || stopsOnWrapping(motion, rises) || other.gap == 1);
    };
    const auto endsFirst = [&](const Linear &limit) {
      return motion.stride.isConstant() &&
             prove(room.plus(limit - 1, rises ? -motion.stride.constant : motion.stride.constant));
    };
    if (llvm::any_of(closing, stopsFirst) || llvm::any_of(trips.limits, endsFirst))
      return;
    if (isUnit(motion.stride) && stopsOnWrapping(motion, rises))
      addLimit(room + 1);
    else
      trips.others.push_back(comparison.literal);
  }

  /// A variable that is shifted or divided ends up as 0 or -1, on which a condition may fail.
  void addVanishing() {
    const Round &round = inductions.round;
    for (const auto &[index, variable] : llvm::enumerate(round.variables)) {
      const unsigned rounds = inductions.roundsToVanish(index);
      const auto stopsAt = [&, variable = variable](int value) {
        return llvm::any_of(trips.others, [&](Literal literal) {
          Term given = inductions.replace(context.logic.termOf(literal), [&](Term part) {
            return part == variable ? context.terms.constant(variable->sort, value) : nullptr;
          });
          return given && given->isFalse();
        });
      };
      if (rounds != 0 && stopsAt(0) &&
          (!round.next[index]->is(Op::Shr) || prove(inequalities.formOf(round.initial[index])) ||
           stopsAt(-1)))
        addLimit(Linear::of(Wide{rounds}));
    }
  }

  void addLimit(const Linear &limit) {
    if (llvm::any_of(trips.limits, [&](const Linear &other) { return prove(limit - other); }))
      return;
    llvm::erase_if(trips.limits, [&](const Linear &other) { return prove(other - limit); });
    trips.limits.push_back(limit);
  }

  Inductions &inductions;
  Context &context;
  Inequalities &inequalities;
  TripCount trips;
  bool isDead = false;
  llvm::SmallVector<Comparison, 2> closing, opening;
  /// Limits that hold only where a test does; elsewhere their conditions never fail.
  llvm::SmallVector<std::pair<Linear, Term>, 1> unlessEndless;
};

} // namespace

TripCount countTrips(Inductions &inductions) { return Counter(inductions).count(); }

} // namespace bytespec
