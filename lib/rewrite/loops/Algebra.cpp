#include "rewrite/loops/Algebra.h"

#include "rewrite/Context.h"

namespace bytespec {

// Sort lists them in this order.
Sort wider(Sort a, Sort b) { return std::max(a, b); }

Term Algebra::convert(Term value, Sort sort) {
  if (value->sort == sort)
    return value;
  const bool isWidened =
      (value->is(Op::ToLong) || value->is(Op::ToInteger)) && isBits(value->operand(0)->sort);
  if (isWidened)
    return convert(value->operand(0), sort);
  return context.simplify(sort == Sort::Int    ? Op::ToInt
                          : sort == Sort::Long ? Op::ToLong
                                               : Op::ToInteger,
                          value);
}

Term Algebra::constant(Wide value, Sort sort) {
  const auto low = static_cast<int64_t>(value);
  if (sort != Sort::Integer || low == value)
    return context.terms.constant(sort, low);
  return context.simplify(Op::Add, {constant(value / 2, sort), constant(value - value / 2, sort)});
}

Term Algebra::termOf(const Linear &form, Sort sort) {
  if (!form.valid)
    throw GiveUp("a loop's closed form has a number that is too large");
  Simplifier &simplify = context.simplify;
  Term sum = nullptr;
  Wide rest = form.constant;
  for (const bool positive : {true, false}) {
    for (const auto &[atom, coefficient] : form.monomials) {
      if ((coefficient > 0) != positive)
        continue;
      Term part = convert(atom, sort);
      if (std::abs(coefficient) != 1)
        part = simplify(Op::Mul, {part, constant(std::abs(coefficient), sort)});
      if (!sum && !positive)
        sum = constant(std::exchange(rest, 0), sort);
      sum = sum ? simplify(positive ? Op::Add : Op::Sub, {sum, part}) : part;
    }
  }
  if (!sum)
    return constant(rest, sort);
  return rest == 0 ? sum : simplify(Op::Add, {sum, constant(rest, sort)});
}

bool Algebra::fits(const Linear &form, Sort sort) {
  Inequalities &inequalities = context.facts.inequalities;
  const Interval range = Interval::of(sort);
  return !isBits(sort) ||
         (inequalities.prove(form - range.lo) && inequalities.prove(-form + range.hi));
}

Sort Algebra::sortFor(const Linear &form) {
  Sort sort = Sort::Int;
  for (const auto &monomial : form.monomials)
    sort = wider(sort, monomial.atom->sort);
  while (!fits(form, sort))
    sort = sort == Sort::Int ? Sort::Long : Sort::Integer;
  return sort;
}

Term Algebra::isNonNegative(const Linear &form) {
  const bool isStrict = form.constant < 0;
  Linear high, low;
  for (const auto &monomial : form.monomials)
    (monomial.coefficient > 0 ? high : low)
        .monomials.push_back({monomial.atom, std::abs(monomial.coefficient)});
  if (high.monomials.empty() || (!isStrict && !low.monomials.empty()))
    high.constant = form.constant + Wide{isStrict};
  else
    low.constant = -form.constant - Wide{isStrict};
  const Sort sort = wider(sortFor(high), sortFor(low));
  Term a = termOf(low, sort), b = termOf(high, sort);
  return isStrict ? context.simplify.less(a, b) : context.simplify.atMost(a, b);
}

} // namespace bytespec
