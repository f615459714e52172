#include "ir/Definition.h"

namespace bytespec {
namespace {

template <typename StepType, typename Visit> void visitTerms(StepType &step, Visit visit) {
  const auto visitIfSet = [&](auto &term) {
    if (term)
      visit(term);
  };
  visitIfSet(step.guard);
  visitIfSet(step.value);
  visitIfSet(step.heap);
  for (auto &variable : step.variables)
    visit(variable);
  for (auto &value : step.values)
    visit(value);
  for (auto &write : step.effects.writes)
    visitIfSet(write.object);
}

} // namespace

Symbol initialisationField(Symbol className) { return Symbol(className.string() + ".<state>:int"); }

void forEachStep(llvm::ArrayRef<Step> steps, llvm::function_ref<void(const Step &)> visit) {
  for (const Step &step : steps) {
    visit(step);
    forEachStep(step.body, visit);
  }
}

void forEachTerm(Step &step, llvm::function_ref<void(Term &)> visit) { visitTerms(step, visit); }

void forEachTerm(const Step &step, llvm::function_ref<void(Term)> visit) {
  visitTerms(step, visit);
}

std::vector<const Step *> casesOf(const Definition &definition) {
  std::vector<const Step *> cases;
  forEachStep(definition.steps, [&](const Step &step) {
    if (step.kind == Step::Return || step.kind == Step::Throw || step.kind == Step::Diverge ||
        step.propagates)
      cases.push_back(&step);
  });
  return cases;
}

Symbol exactClassOf(Term object) {
  static const Symbol string("java.lang.String"), klass("java.lang.Class"), bytes("byte[]");
  switch (object->op) {
  case Op::New:
  case Op::Constant: return object->operand(0)->is(Op::Class) ? object->operand(0)->name : Symbol();
  case Op::Box:
  case Op::Raised: return object->name;
  case Op::String: return string;
  case Op::Class: return klass;
  case Op::TextBytes: return bytes;
  default: return {};
  }
}

} // namespace bytespec
