#include "rewrite/loops/Inductions.h"

#include "rewrite/Context.h"

namespace bytespec {

Inductions::Inductions(Context &context, const Round &round)
    : context(context), round(round), algebra(context) {
  for (const auto &[index, next] : llvm::enumerate(round.next)) {
    Term step = isIntegral(next->sort) ? increment(next, index) : nullptr;
    steps.push_back(step && dependence(step) == 0 ? step : nullptr);
  }
}

std::optional<size_t> Inductions::indexOf(Term variable) const {
  const auto *found = llvm::find(round.variables, variable);
  return found == round.variables.end() ? std::nullopt
                                        : std::optional<size_t>(found - round.variables.begin());
}

Inductions::Mask Inductions::dependence(Term term) {
  if (term->age < round.site)
    return 0;
  if (const auto known = masks.find(term); known != masks.end())
    return known->second;
  Mask mask = 0;
  if (const std::optional<size_t> index = indexOf(term))
    mask = Mask{1} << *index;
  else if (infoOf(term->op).has(OpInfo::Sited) && term->site() >= round.site)
    mask = term == round.heap ? TheHeap : Novel;
  for (Term operand : term->operands())
    mask |= dependence(operand);
  return masks[term] = mask;
}

Linear Inductions::sumIn(Term term) {
  if (term->is(Op::BitOr) && context.facts.ranges.shareNoBits(term->operand(0), term->operand(1)))
    return sumIn(term->operand(0)) + sumIn(term->operand(1));
  return wrappingForm(term);
}

Term Inductions::increment(Term term, size_t variable, int64_t factor) {
  context.work.spend();
  const Mask self = Mask{1} << variable;
  if (term == round.variables[variable])
    return factor == 1 ? context.terms.zero(term->sort) : nullptr;
  if (term->is(Op::Ite)) {
    llvm::SmallVector<Term> leaves;
    if ((dependence(term->operand(0)) & self) != 0 || !leavesOf(term, 16, leaves))
      return nullptr;
    Term yes = increment(term->operand(1), variable, factor),
         no = increment(term->operand(2), variable, factor);
    return yes && no ? context.simplify.ite(term->operand(0), yes, no) : nullptr;
  }
  if (term->is(Op::Concat)) {
    Term earlier = (dependence(term->operand(1)) & self) == 0
                       ? increment(term->operand(0), variable)
                       : nullptr;
    return earlier ? context.simplify(Op::Concat, {earlier, term->operand(1)}) : nullptr;
  }
  if (!isIntegral(term->sort))
    return nullptr;
  Linear form = sumIn(term);
  const auto involves = [&](const Linear::Monomial &part) {
    return (dependence(part.atom) & self) != 0;
  };
  if (llvm::count_if(form.monomials, involves) != 1)
    return nullptr;
  const auto [atom, coefficient] = *llvm::find_if(form.monomials, involves);
  Term inner = atom != term && factor % coefficient == 0
                   ? increment(atom, variable, factor / coefficient)
                   : nullptr;
  form = inner ? form.plus(wrappingForm(inner) - Linear::of(atom), coefficient) : form;
  return inner && form.valid ? algebra.termOf(form, term->sort) : nullptr;
}

unsigned Inductions::roundsToVanish(size_t variable) const {
  Term next = round.next[variable];
  if (!isBits(next->sort) || next->arity != 2 || next->operand(0) != round.variables[variable] ||
      !next->operand(1)->is(Op::Const))
    return 0;
  const unsigned width = widthOf(next->sort);
  const int64_t by = next->operand(1)->number;
  if (next->is(Op::Shr) || next->is(Op::Ushr))
    return by > 0 && by < width ? (width + by - 1) / by : 0;
  // With a power of two, the least value would outlast the powers that fit.
  if (!next->is(Op::Div) || by < 3 || llvm::isPowerOf2_64(by))
    return 0;
  unsigned rounds = 0;
  for (Wide power = 1; power <= Interval::of(next->sort).hi; power *= by)
    ++rounds;
  return rounds;
}

std::optional<Linear> Inductions::strideOf(Term term) {
  Linear stride;
  for (const auto &[atom, coefficient] : wrappingForm(term).monomials) {
    if (dependence(atom) == 0)
      continue;
    const std::optional<size_t> index = indexOf(atom);
    if (!index || !steps[*index])
      return std::nullopt;
    stride = stride.plus(wrappingForm(steps[*index]), coefficient);
  }
  return stride.valid ? std::optional(stride) : std::nullopt;
}

Term Inductions::initially(Term term) {
  return replace(term, [&](Term part) {
    const std::optional<size_t> index = indexOf(part);
    return index ? round.initial[*index] : nullptr;
  });
}

Term Inductions::replace(Term root, llvm::function_ref<Term(Term)> leaf) {
  llvm::SmallDenseMap<Term, Term, 16> done;
  const auto rebuild = [&](Term term, const auto &recur) -> Term {
    if (dependence(term) == 0)
      return term;
    if (const auto known = done.find(term); known != done.end())
      return known->second;
    Term result = leaf(term);
    if (!result && !infoOf(term->op).has(OpInfo::Sited)) {
      const auto operands =
          llvm::map_to_vector<4>(term->operands(), [&](Term part) { return recur(part, recur); });
      if (!llvm::is_contained(operands, nullptr))
        result = context.simplify(term->op, operands, term->payload());
      if (result && (result->is(Op::Add) || result->is(Op::Sub)))
        result = algebra.gather(result);
    }
    return done[term] = result;
  };
  return rebuild(root, rebuild);
}

} // namespace bytespec
