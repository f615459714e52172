#include "wp/Transformer.h"

#include "ir/Limits.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

/// Whether each execution of its vertex gives it a new value. (any 0) is the JVM's own wording.
bool isFresh(Term term) {
  return term->is(Op::New) || term->is(Op::Box) || (term->is(Op::Any) && term->site() != 0);
}

} // namespace

void Transformer::reset(llvm::ArrayRef<Assignment> composed) {
  for (Term variable : assigned)
    facts[variable->id].value = nullptr;
  assigned.clear();
  assign(composed);
}

void Transformer::assign(llvm::ArrayRef<Assignment> composed) {
  for (const auto &[variable, value] : composed)
    if (!std::exchange(facts[variable->id].value, value))
      assigned.push_back(variable);
  ++clock;
}

void Transformer::then(llvm::ArrayRef<Assignment> updates, uint32_t origin) {
  llvm::SmallVector<Assignment, 4> composed;
  for (const auto &[variable, value] : updates)
    composed.push_back({variable, before(value, origin)});
  assign(composed);
}

Term Transformer::before(Term term, uint32_t origin) {
  if (std::exchange(lastOrigin, origin) != origin)
    ++clock;
  return term ? substitute(term, origin) : nullptr;
}

Term Transformer::substitute(Term term, uint32_t origin) {
  if (Term value = facts[term->id].value)
    return value;
  if (facts[term->id].imageAt != clock) {
    Term image = rebuild(term, origin);
    facts[term->id].image = image;
    facts[term->id].imageAt = clock;
  }
  return facts[term->id].image;
}

Term Transformer::rebuild(Term term, uint32_t origin) {
  llvm::SmallVector<Term, 6> operands;
  uint32_t depth = 1;
  for (Term operand : term->operands()) {
    Term image = operands.emplace_back(substitute(operand, origin));
    depth = std::max(depth, facts[image->id].depth + 1);
  }
  if (depth > MaxTermDepth)
    throw GiveUp("an expression is nested more than " + llvm::Twine(MaxTermDepth) + " deep");
  Payload payload = term->payload();
  if (isFresh(term))
    payload.number = sites.try_emplace({origin, term->site()}, sites.size() + 1).first->second;
  if (payload.number != term->number || term->operands() != llvm::ArrayRef(operands))
    term = terms.make(term->op, operands, payload);
  facts.resize(terms.size());
  facts[term->id].depth = depth;
  return term;
}

llvm::SmallVector<Assignment, 2>
Transformer::updates(llvm::function_ref<bool(Term variable)> keep) const {
  llvm::SmallVector<Assignment, 2> result;
  for (Term variable : assigned)
    if (facts[variable->id].value != variable && keep(variable))
      result.push_back({variable, facts[variable->id].value});
  const auto rank = [](Term variable) {
    return std::tuple(!variable->is(Op::Slot), variable->number, variable->name, variable->sort);
  };
  llvm::sort(result, [&](const Assignment &a, const Assignment &b) {
    return rank(a.variable) < rank(b.variable);
  });
  return result;
}

} // namespace bytespec
