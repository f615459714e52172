#include "rewrite/Tidy.h"

#include "rewrite/Context.h"

namespace bytespec {
namespace {

/// The last cases of a boolean method become one condition if they weigh no more than this.
constexpr uint32_t MaxPredicate = 24;

bool leaves(const Step &step) {
  return step.kind != Step::Call && step.kind != Step::Loop && step.kind != Step::Assume;
}

/// A handler that only throws the exception again is no handler.
bool rethrows(const Step &call, const Step &next, Context &context) {
  if (call.kind != Step::Call || next.kind != Step::Throw || !next.value->is(Op::Thrown) ||
      next.value->site() != call.site)
    return false;
  Term threw = context.terms.make(Op::Threw, {}, {.number = call.site});
  return next.heap->is(Op::HeapAfter) && next.heap->site() == call.site &&
         next.guard == context.logic.both(call.guard, threw);
}

void prune(std::vector<Step> &steps, bool inLoop, Context &context) {
  std::vector<Step> kept;
  for (Step &step : steps) {
    const bool isCompound = !step.guard->is(Op::Const) && !context.work.isTight();
    Term guard = isCompound ? context.simplify.prune(step.guard, /*bothWays=*/true) : step.guard;
    if (leaves(step) && guard->isFalse() && step.kind != Step::Again)
      continue;
    if (!kept.empty() && rethrows(kept.back(), step, context)) {
      kept.back().propagates = true;
    } else if (step.kind == Step::Loop) {
      const Facts::Scope scope(context.facts);
      context.facts.assume(step.guard = guard);
      prune(step.body, true, context);
      kept.push_back(std::move(step));
      continue;
    } else {
      step.guard = guard;

      appendStep(context, kept, step);
    }
    // Steps after a loop may speak of the sites in it, even of those that are never reached.
    if (leaves(step) && guard->isTrue() && !inLoop)
      break;
    if (leaves(step) && !guard->isTrue())
      context.facts.assume(context.logic.negate(guard));
  }
  steps = std::move(kept);
}

/// "If c, returns true; otherwise false" is "returns whether c".
void gatherPredicate(std::vector<Step> &steps, Context &context) {
  TermPool &terms = context.terms;
  const auto truth = [&](const Step &step) {
    return context.logic.negate(context.simplify.equal(step.value, terms.integer(0)));
  };
  while (steps.size() >= 2) {
    Step &earlier = steps.end()[-2];
    const Step &last = steps.back();
    if (earlier.kind != Step::Return || last.kind != Step::Return || earlier.heap != last.heap)
      return;
    Term holds = context.logic.ite(earlier.guard, truth(earlier), truth(last));
    if (weightOf({}, holds, 0) > MaxPredicate)
      return;
    earlier.value = context.logic.ite(holds, terms.integer(1), terms.integer(0));
    earlier.guard = last.guard;
    steps.pop_back();
  }
}

} // namespace

void tidySteps(Context &context) {
  std::vector<Step> &steps = context.paths.steps;
  context.facts.moveTo(nullptr);
  if (steps.size() > 1)
    prune(steps, false, context);
  if (steps.empty() || steps.back().kind == Step::Call || steps.back().kind == Step::Assume)
    throw GiveUp("no path through it reaches an end");
  steps.back().guard = context.terms.boolean(true);
  context.facts.moveTo(nullptr);
  if (resultType(context.subject.method) == "boolean")
    gatherPredicate(steps, context);
}

} // namespace bytespec
