#include "rewrite/loops/Summary.h"

#include "rewrite/Context.h"
#include "rewrite/loops/Recurrences.h"
#include "rewrite/loops/TripCount.h"

#include <llvm/Support/SaveAndRestore.h>

namespace bytespec {
namespace {

/// Each split may double the number of cases.
constexpr unsigned MaxSplits = 3;
constexpr int Effort = 200;

using Result = std::unique_ptr<Summary>;

Result leaf(Summary::Kind kind) { return std::make_unique<Summary>(Summary{kind}); }

Result split(Term test, Result yes, Result no) {
  if (!yes || !no)
    return nullptr;
  return test->isTrue() ? std::move(yes)
                        : std::make_unique<Summary>(
                              Summary{Summary::Split, test, std::move(yes), std::move(no)});
}

class Summariser {
public:
  Summariser(Context &context, const Round &round) : context(context), inductions(context, round) {}

  Result under(Term condition, unsigned splits) {
    const Facts::Scope scope(context.facts);
    context.facts.assume(condition);
    const TripCount trips = countTrips(inductions);
    Term needed = context.logic.all(trips.needs);
    return needed->isFalse() ? leaf(Summary::Stays)
                             : split(needed, goingOn(trips, splits), leaf(Summary::Stays));
  }

private:
  Result goingOn(const TripCount &trips, unsigned splits) {
    Term test = trips.undecided;
    // Without a search, each limit reads best as a case of its own.
    if (!test && trips.limits.size() > 1 && trips.others.empty() && splits < MaxSplits)
      test = inductions.algebra.isNonNegative(trips.limits[1] - trips.limits[0]);
    if (test) {
      Result yes = splits < MaxSplits && !test->is(Op::Const) ? under(test, splits + 1) : nullptr;
      return yes ? split(test, std::move(yes), under(context.logic.negate(test), splits + 1))
                 : nullptr;
    }
    if (trips.limits.empty())
      return trips.others.empty() ? leaf(Summary::Diverges) : nullptr;
    return ending(trips);
  }

  Result ending(const TripCount &trips) {
    Counting counting(inductions, trips.limits);
    Recurrences recurrences(inductions, counting);
    if (!recurrences.solve())
      return nullptr;
    Term stops = context.terms.boolean(false);
    for (const Literal literal : trips.others) {
      Term condition = recurrences.atEach(literal.term);
      if (!condition)
        return nullptr;
      stops =
          context.logic.either(stops, literal.holds ? context.logic.negate(condition) : condition);
    }
    Term last = stops->isFalse() ? counting.limit : counting.earliest(counting.limit, stops);
    Term found = nullptr;
    if (!stops->isFalse()) {
      Term isEarly = counting.direction > 0 ? context.simplify.less(last, counting.limit)
                                            : context.simplify.less(counting.limit, last);
      found = context.logic.either(context.logic.negate(isEarly),
                                   context.simplify.instantiate(stops, counting.each, last));
    }
    return std::make_unique<Summary>(Summary{Summary::Ends, nullptr, nullptr, nullptr, counting.now,
                                             counting.first, last, counting.direction,
                                             recurrences.values, recurrences.heap, found});
  }

  Context &context;
  Inductions inductions;
};

} // namespace

std::unique_ptr<Summary> summarise(Context &context, const Round &round) {
  if (round.variables.size() > Inductions::MaxVariables || context.work.isTight())
    return nullptr;
  const llvm::SaveAndRestore effort(context.facts.inequalities.effort, Effort);
  return Summariser(context, round).under(context.terms.boolean(true), 0);
}

} // namespace bytespec
