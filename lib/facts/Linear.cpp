#include "facts/Linear.h"

#include <numeric>

namespace bytespec {
namespace {

constexpr Wide MaxCoefficient = Wide{1} << 34, MaxConstant = Wide{1} << 90;

bool exceeds(Wide value, Wide limit) { return value > limit || value < -limit; }

Linear wrappingFormWithin(Term term, int &steps) {
  const auto formOf = [&](Term operand) { return wrappingFormWithin(operand, steps); };
  const std::optional<Linear> sum =
      --steps > 0 || term->is(Op::Const) ? sumOf(term, formOf) : std::nullopt;
  return sum && sum->valid ? *sum : Linear::of(term);
}

} // namespace

Linear Linear::plus(const Linear &other, Wide factor) const {
  Linear invalid{{}, 0, false};
  if (!valid || !other.valid || exceeds(factor, MaxCoefficient))
    return invalid;
  Linear sum{{}, constant + factor * other.constant};
  const auto *mine = monomials.begin();
  for (const auto &[atom, coefficient] : other.monomials) {
    for (; mine != monomials.end() && mine->atom->id < atom->id; ++mine)
      sum.monomials.push_back(*mine);
    Wide total = factor * coefficient;
    if (mine != monomials.end() && mine->atom == atom)
      total += (mine++)->coefficient;
    if (exceeds(total, MaxCoefficient))
      return invalid;
    if (total != 0)
      sum.monomials.push_back({atom, static_cast<int64_t>(total)});
  }
  sum.monomials.append(mine, monomials.end());
  return exceeds(sum.constant, MaxConstant) ? invalid : sum;
}

int64_t Linear::coefficientOf(Term atom) const {
  for (const Monomial &monomial : monomials)
    if (monomial.atom == atom)
      return monomial.coefficient;
  return 0;
}

void Linear::tighten() {
  int64_t divisor = 0;
  for (const Monomial &monomial : monomials)
    divisor = std::gcd(divisor, monomial.coefficient);
  if (divisor <= 1)
    return;
  for (Monomial &monomial : monomials)
    monomial.coefficient /= divisor;
  constant = floorDivide(constant, divisor);
}

std::optional<Linear> sumOf(Term term, llvm::function_ref<Linear(Term)> formOf) {
  const auto of = [&](size_t index) { return formOf(term->operand(index)); };
  const bool byConstant =
      term->arity == 2 && term->operand(1)->is(Op::Const) && !term->operand(1)->name;
  switch (term->op) {
  case Op::Const: return term->name ? std::nullopt : std::optional(Linear::of(Wide{term->number}));
  case Op::Add: return of(0) + of(1);
  case Op::Sub: return of(0) - of(1);
  case Op::Neg: return -of(0);
  case Op::Mul:
    return byConstant ? std::optional(of(0).times(term->operand(1)->number)) : std::nullopt;
  case Op::Shl:
    if (!byConstant)
      return std::nullopt;
    return of(0).times(Wide{1} << (term->operand(1)->number & (widthOf(term->sort) - 1)));
  default: return std::nullopt;
  }
}

Linear wrappingForm(Term term) {
  int steps = 32;
  return wrappingFormWithin(term, steps);
}

} // namespace bytespec
