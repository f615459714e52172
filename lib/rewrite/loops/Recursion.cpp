#include "rewrite/loops/Recursion.h"

#include "rewrite/Context.h"
#include "rewrite/Expansion.h"
#include "rewrite/loops/Algebra.h"

namespace bytespec {
namespace {

bool isCall(const Step &step) { return step.kind == Step::Call || step.kind == Step::Loop; }

/// One activation, as a round. `sum` is what its callers will add to its result, or null.
class Activation : public Expansion {
public:
  Activation(Context &context, const Unit &unit, llvm::ArrayRef<Term> values, Term sum, Term heap,
             llvm::ArrayRef<size_t> changed)
      : Expansion(context, unit, values, heap), steps(unit.definition.steps), changed(changed),
        sum(sum) {}

  void execute(State start, Outcomes &outcomes) {
    const size_t at = llvm::find_if(steps, isCall) - steps.begin();
    Outcomes ends;
    if (const std::optional<State> reached = run(steps.take_front(at), start, ends)) {
      context.facts.moveTo(reached->path);
      const Fork sides = context.paths.fork(*reached, (*this)(steps[at].guard));
      const size_t before = mark();
      if (sides.yes)
        recur(steps[at], steps.drop_front(at + 1), *sides.yes);
      undo(before);
      if (sides.no)
        run(steps.drop_front(at + 1), *sides.no, ends);
    }
    for (Arrival &end : ends.returned) {
      context.facts.moveTo(end.state.path);
      outcomes.returned.push_back(
          {end.state, sum ? context.simplify(Op::Add, {sum, end.value}) : end.value});
    }
  }

private:
  void recur(const Step &call, llvm::ArrayRef<Step> rest, State state) {
    context.facts.moveTo(state.path);
    const llvm::SmallVector<Term, 4> arguments = (*this)(call.value->operands());
    Term result =
        call.value->sort == Sort::Void ? nullptr : context.simplify.freshBound(call.value->sort);
    Term heap = (*this)(call.heap);
    yieldOf(call.site) = {.value = result, .heap = heap};
    Outcomes ends{.catches = true};
    run(rest, state, ends);
    if (!ends.thrown.empty() || ends.returned.size() != 1 || ends.returned[0].state.heap != heap ||
        (call.effects.mayThrow && !call.propagates))
      throw GiveUp("it does more after it calls itself");
    Arrival end = ends.returned[0];
    context.facts.moveTo(end.state.path);
    auto next = llvm::map_to_vector<4>(changed, [&](size_t index) { return arguments[index]; });
    const Linear added = sum ? wrappingForm(end.value) - Linear::of(result) : Linear();
    const auto isLate = [](const Linear::Monomial &part) { return part.atom->mentionsBound; };
    if (sum ? !added.valid || llvm::any_of(added.monomials, isLate) : end.value != result)
      throw GiveUp("it does more with the result than add to it");
    if (sum)
      next.push_back(Algebra(context).termOf(added + wrappingForm(sum), sum->sort));
    end.state.heap = heap;
    context.loops.again(end.state, next);
  }

  llvm::ArrayRef<Step> steps;
  llvm::ArrayRef<size_t> changed;
  Term sum;
};

} // namespace

bool isSimplyRecursive(const Unit &defined) {
  const std::vector<Step> &steps = defined.definition.steps;
  if (llvm::count_if(steps, isCall) != 1)
    return false;
  const Step &call = *llvm::find_if(steps, isCall);
  if (call.kind != Step::Call || !call.value->is(Op::Call) || call.value->name != defined.method)
    return false;
  // The heap after the call may only be passed on.
  const auto isLater = [&](Term part) {
    return part->sort == Sort::Heap && part->age >= call.site;
  };
  bool readsLater = false;
  TermWalker walker;
  forEachStep(steps, [&](const Step &step) {
    forEachTerm(step, [&](Term root) {
      walker.walk(root, [&](Term term) {
        readsLater |= !term->is(Op::Ite) && llvm::any_of(term->operands(), isLater);
      });
    });
  });
  return !readsLater;
}

void runAsLoop(Context &context, const Unit &defined, State start,
               llvm::ArrayRef<Term> parameters) {
  // Only the parameters that the call changes are the loop's variables.
  const Step &call = *llvm::find_if(defined.definition.steps, isCall);
  llvm::SmallVector<LoopVariable, 4> variables;
  llvm::SmallVector<size_t, 4> changed;
  for (const auto &[index, argument] : llvm::enumerate(call.value->operands())) {
    if (!argument->is(Op::Param) || argument->number != static_cast<int64_t>(index)) {
      variables.push_back({parameters[index]});
      changed.push_back(index);
    }
  }
  const bool adds = isBits(call.value->sort);
  if (adds)
    variables.push_back({context.terms.zero(call.value->sort)});
  Outcomes outcomes;
  const auto round = [&](State state, llvm::ArrayRef<Term> values) {
    llvm::SmallVector<Term, 4> arguments(parameters);
    for (const auto &[index, value] : llvm::zip(changed, values))
      arguments[index] = value;
    Activation(context, defined, arguments, adds ? values[changed.size()] : nullptr, state.heap,
               changed)
        .execute(state, outcomes);
  };
  context.paths.line = call.line;
  context.loops.run(start, {&defined, variables, round, [&] { outcomes.returned.clear(); }});
  context.leanOn(defined);
  context.definition.initialised = defined.definition.initialised;
  for (const Arrival &returned : outcomes.returned)
    context.paths.exit(Step::Return, returned.state, returned.value);
}

} // namespace bytespec
