#include "rewrite/Linker.h"

#include "facts/Logic.h"
#include "ir/TermMap.h"
#include "rewrite/References.h"

namespace bytespec {
namespace {

constexpr uint32_t ExitWeight = 2, CallWeight = 10, LoopWeight = 20;

class Scales {
public:
  explicit Scales(uint32_t firstId) : firstId(firstId) {}

  void add(Term term) {
    // An exception's message is never shown.
    if (!term || term->id < firstId || term->arity == 0 || term->is(Op::Raised) ||
        std::exchange(seen[term], 1))
      return;
    weight += term->is(Op::Not) ? 0 : 1;
    for (Term operand : term->operands())
      add(operand);
  }
  uint32_t weight = 0;

private:
  uint32_t firstId;
  TermMap<uint8_t> seen;
};

/// Whether it is a constant whose class tells a caller more than the method's result type does.
bool isOfSubclass(Term result, Symbol method) {
  return result->is(Op::Constant) && exactClassOf(result) != resultType(method);
}

} // namespace

uint32_t weightOf(llvm::ArrayRef<Step> steps, llvm::ArrayRef<Term> more, uint32_t firstId) {
  Scales scales(firstId);
  forEachStep(steps, [&](const Step &step) {
    scales.weight += step.kind == Step::Call   ? CallWeight
                     : step.kind == Step::Loop ? LoopWeight
                                               : ExitWeight;
    forEachTerm(step, [&](Term term) { scales.add(term); });
  });
  for (Term term : more)
    scales.add(term);
  return scales.weight;
}

Callee::Callee(Unit defined) : unit(std::move(defined)), parameters(parameterTypes(unit)) {
  const Definition &definition = unit.definition;
  weight = weightOf(definition.steps, {}, 0);
  isFunction = !definition.effects.changesHeap();
  const auto note = [](uint64_t &set, Term term) {
    if (term->is(Op::Param))
      set |= uint64_t{1} << std::min<int64_t>(term->number, 63);
  };
  TermWalker deciding;
  bool isUnavoidable = true, hasUnavoidableCall = false;
  forEachStep(definition.steps, [&](const Step &step) {
    hasLoop |= step.kind == Step::Loop;
    hasCall |= step.kind == Step::Call;
    isRecursive |= step.kind == Step::Call && step.value->name == unit.method;
    isFunction &= step.kind == Step::Return;
    returnsNew |= step.kind == Step::Return && step.value && step.value->is(Op::New) &&
                  step.value->arity == 1;
    returnsNew |= step.kind == Step::Return && step.value && isOfSubclass(step.value, unit.method);
    if (step.kind == Step::Return && step.value) {
      const bool isPlain = step.value->is(Op::Param) || step.value->is(Op::Const);
      soleResult = isPlain && (isUnavoidable || soleResult == step.value) ? step.value : nullptr;
      llvm::SmallVector<Term> leaves;
      neverReturnsNull &= leavesOf(step.value, 8, leaves) && llvm::all_of(leaves, isIdentified);
    }
    isUnavoidable &= step.kind != Step::Return;
    hasUnavoidableCall |= isUnavoidable && step.kind == Step::Call && step.guard->isTrue() &&
                          !step.value->is(Op::Call);
    if (step.kind == Step::Call && !step.value->is(Op::Foreign))
      for (Term argument :
           step.value->operands().take_front(step.value->is(Op::Call) ? SIZE_MAX : 1))
        note(passed, argument);
    for (Term root : {step.guard, step.kind == Step::Return ? step.value : nullptr})
      deciding.walk(root, [&](Term term) {
        note(tested, term);
        readsHeap |= term->sort == Sort::Heap;
        isFunction &= term->age == 0;
      });
  });
  if (hasUnavoidableCall)
    tested = 0;
}

} // namespace bytespec
