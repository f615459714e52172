#include "ir/Unit.h"

#include "support/JavaNames.h"

namespace bytespec {
namespace {

Signature signatureOf(Symbol method) {
  return parseSignature(splitMethod(method).type).value_or(Signature{});
}

void copySteps(std::vector<Step> &steps, TermCopier &copy) {
  for (Step &step : steps) {
    forEachTerm(step, [&](Term &term) { term = copy(term); });
    copySteps(step.body, copy);
  }
}

void copyAssignments(llvm::MutableArrayRef<Assignment> assignments, TermCopier &copy) {
  for (Assignment &assignment : assignments)
    assignment = {copy(assignment.variable), copy(assignment.value)};
}

} // namespace

llvm::SmallVector<Symbol, 4> parameterTypes(const Unit &unit) {
  llvm::SmallVector<Symbol, 4> types = signatureOf(unit.method).parameters;
  if (!unit.isStatic())
    types.insert(types.begin(), Symbol(splitMethod(unit.method).owner));
  return types;
}

Symbol resultType(Symbol method) { return signatureOf(method).result; }

Unit compacted(const Unit &unit) {
  Unit result = unit;
  result.terms = std::make_shared<TermPool>();
  TermCopier copy(*result.terms);
  for (Vertex &vertex : result.graph.vertices) {
    vertex.head = copy(vertex.head);
    for (Edge &edge : vertex.edges) {
      edge.guard = copy(edge.guard);
      copyAssignments(edge.updates, copy);
    }
  }
  for (Loop &loop : result.graph.loops)
    for (Term &variable : loop.variables)
      variable = copy(variable);
  copySteps(result.definition.steps, copy);
  for (Write &write : result.definition.effects.writes)
    write.object = copy(write.object);
  copyAssignments(result.definition.constants, copy);
  for (Conjecture &conjecture : result.definition.conjectures)
    for (Term *term : {&conjecture.when, &conjecture.claim, &conjecture.heap})
      *term = copy(*term);
  for (Variable &variable : result.source.variables)
    variable.formula = copy(variable.formula);
  return result;
}

} // namespace bytespec
