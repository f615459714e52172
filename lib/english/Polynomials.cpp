// Unbounded integers are written as in mathematics: "n(n + 1)/2, wrapped to int".
#include "english/Wording.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace bytespec::english {
namespace {

constexpr int64_t MostFactors = 4;
constexpr unsigned DeepestLift = 4;

bool isRingOperation(Term term) {
  return term->is(Op::Add) || term->is(Op::Sub) || term->is(Op::Mul) || term->is(Op::Neg);
}

bool isWrapping(Term term) {
  return (term->is(Op::ToInt) || term->is(Op::ToLong)) && term->operand(0)->sort == Sort::Integer;
}

bool hasWrapping(Term term, unsigned depth) {
  return isWrapping(term) ||
         (depth > 0 && isRingOperation(term) && llvm::any_of(term->operands(), [&](Term operand) {
            return hasWrapping(operand, depth - 1);
          }));
}

/// Wrapping commutes with sums and products, so it can be done once, at the end.
Term unwrapped(TermPool &terms, Term term, unsigned depth) {
  if (isWrapping(term))
    return term->operand(0);
  if (term->is(Op::Const))
    return terms.constant(Sort::Integer, term->number);
  if (depth == 0 || !isRingOperation(term))
    return terms.make(Op::ToInteger, {term});
  return terms.make(term->op, llvm::map_to_vector<2>(term->operands(), [&](Term operand) {
                      return unwrapped(terms, operand, depth - 1);
                    }));
}

bool isChoose(Term term, int64_t k) {
  return term->is(Op::Choose) && term->operand(1)->isConstant(k);
}

/// The n of choose(n, 2) + 2 choose(n, 3), which is the sum of the squares below n; or null.
Term squaresBelow(Term term) {
  if (!term->is(Op::Add) || !isChoose(term->operand(0), 2))
    return nullptr;
  const Term n = term->operand(0)->operand(0), rest = term->operand(1);
  const bool fits = rest->is(Op::Mul) && isChoose(rest->operand(0), 3) &&
                    rest->operand(0)->operand(0) == n && rest->operand(1)->isConstant(2);
  return fits ? n : nullptr;
}

/// Whether a factor can follow it with no sign between: not so a name that would read as a call.
bool endsInFactor(const Fragment &left, Term term) {
  return term->is(Op::Const) || left.length == 1 || left.precedence == Additive ||
         (term->is(Op::Mul) && left.pieces.back().text == ")");
}

} // namespace

/// Null unless the int or long is built on a wrapped polynomial.
Fragment *Wording::wrapped(Term term) {
  if (!isBits(term->sort) || !hasWrapping(term, DeepestLift) || makesCall(term))
    return nullptr;
  return fragments.prose(Loose,
                         term->sort == Sort::Int ? "$0, wrapped to int" : "$0, wrapped to long",
                         {value(unwrapped(terms, term, DeepestLift))});
}

/// The plainest factor goes first.
Fragment *Wording::fraction(llvm::SmallVector<Term, 4> factors, int64_t divisor) {
  std::ranges::stable_partition(factors, [](Term factor) { return !isRingOperation(factor); });
  Term product = factors.front();
  for (Term factor : llvm::drop_begin(factors))
    product = terms.make(Op::Mul, {product, factor});
  return fragments.code(Multiplicative, "$0/$1",
                        {value(product), value(terms.constant(Sort::Integer, divisor))});
}

Fragment *Wording::exactProduct(Term a, Term b) {
  const auto isFraction = [](Term term) {
    return term->is(Op::Choose) || term->is(Op::Div) || squaresBelow(term);
  };
  if (b->is(Op::Const) && !isFraction(a))
    std::swap(a, b);
  Fragment *left = value(a), *right = value(b);
  if (isFraction(a) || b->is(Op::Const) || !endsInFactor(*left, a))
    return fragments.code(Multiplicative, "$0 * $1", {left, right});
  const bool isCoefficient = a->is(Op::Const) && right->length == 1;
  return fragments.code(Multiplicative,
                        right->precedence == Additive ? "$0($1)"
                        : isCoefficient               ? "$0$1"
                                                      : "$0 * $1",
                        {left, right});
}

Fragment *Wording::polynomial(Term term) {
  const Term a = term->arity > 0 ? term->operand(0) : nullptr,
             b = term->arity > 1 ? term->operand(1) : nullptr;
  if (const Term n = squaresBelow(term)) {
    const Term m = offset(n, -1), plain = isRingOperation(n) ? m : n;
    const Term twice = terms.make(Op::Mul, {plain, terms.constant(Sort::Integer, 2)});
    return fraction({n, m, offset(twice, plain == n ? -1 : 1)}, 6);
  }
  if (term->is(Op::Choose) && b->is(Op::Const) && b->number >= 2 && b->number <= MostFactors) {
    llvm::SmallVector<Term, 4> factors = {a};
    int64_t divisor = 1;
    for (int64_t i = 2; i <= b->number; divisor *= i++)
      factors.push_back(offset(factors.back(), -1));
    return fraction(std::move(factors), divisor);
  }
  if (term->is(Op::ToInteger))
    return isRingOperation(a)
               ? fragments.code(Cast, a->sort == Sort::Int ? "(int) $0" : "(long) $0", {value(a)})
               : narrowed(a, Style::Plain);
  if (term->is(Op::Add) && isNegative(b))
    return fragments.code(Additive, "$0 - $1",
                          {value(a), value(terms.constant(b->sort, -b->number))});
  if (term->is(Op::Div))
    return fragments.code(Multiplicative, "$0/$1", {value(a), value(b)});
  return term->is(Op::Mul) ? exactProduct(a, b) : operation(term);
}

} // namespace bytespec::english
