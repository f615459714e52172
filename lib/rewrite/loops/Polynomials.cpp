#include "rewrite/loops/Polynomials.h"

#include "rewrite/Context.h"

namespace bytespec {
namespace {

constexpr unsigned MaxDegree = 5;

class Recogniser {
public:
  Recogniser(Context &context, Term variable)
      : context(context), algebra(context), variable(variable) {}

  std::optional<Polynomial> operator()(Term term) {
    if (term == variable || !mentions(term, variable))
      return Polynomial{term, term == variable ? 1U : 0U};
    if (--steps < 0)
      return std::nullopt;
    switch (term->op) {
    case Op::ToInt:
    case Op::ToLong:
    case Op::ToInteger:
      if (!isIntegral(term->operand(0)->sort))
        return std::nullopt;
      return term->operand(0)->sort < term->sort ? widened(term) : combined(term, term->operands());
    case Op::Add:
    case Op::Sub:
    case Op::Neg:
    case Op::Mul: return combined(term, term->operands());
    case Op::Shl:
    case Op::Choose:
      return term->operand(1)->is(Op::Const) ? combined(term, term->operands()) : std::nullopt;
    case Op::Ite:
      return mentions(term->operand(0), variable) ? std::nullopt : combined(term, term->operands());
    default: return std::nullopt;
    }
  }

private:
  /// A narrower value is a polynomial in the wider sort only where it does not wrap.
  std::optional<Polynomial> widened(Term term) {
    const Linear form = context.facts.inequalities.formOf(term->operand(0));
    if (!form.valid || llvm::any_of(form.monomials, [&](auto part) {
          return part.atom != variable && mentions(part.atom, variable);
        }))
      return std::nullopt;
    const int64_t factor = form.coefficientOf(variable);
    TermPool &terms = context.terms;
    Term wide = variable->sort == term->sort ? variable : terms.make(term->op, variable);
    Term scaled = terms.make(Op::Mul, {wide, terms.constant(term->sort, factor)});
    return Polynomial{
        terms.make(Op::Add,
                   {scaled, algebra.termOf(form.plus(Linear::of(variable), -factor), term->sort)}),
        1};
  }

  std::optional<Polynomial> combined(Term term, llvm::ArrayRef<Term> operands) {
    llvm::SmallVector<Term, 3> parts;
    unsigned degree = 0;
    for (Term operand : operands) {
      const std::optional<Polynomial> part = (*this)(operand);
      if (!part)
        return std::nullopt;
      parts.push_back(part->term);
      degree = term->is(Op::Mul) ? degree + part->degree : std::max(degree, part->degree);
    }
    if (term->is(Op::Choose))
      degree *= static_cast<unsigned>(std::clamp<int64_t>(operands[1]->number, 0, MaxDegree + 1));
    return degree <= MaxDegree
               ? std::optional(Polynomial{context.terms.make(term->op, parts), degree})
               : std::nullopt;
  }

  Context &context;
  Algebra algebra;
  Term variable;
  int steps = 100;
};

} // namespace

std::optional<Polynomial> polynomialOf(Context &context, Term term, Term variable) {
  return Recogniser(context, variable)(term);
}

Term sumOfPolynomial(Context &context, Polynomial polynomial, Term variable, Term from, Term to) {
  Simplifier &simplify = context.simplify;
  Algebra algebra(context);
  const Sort sort = polynomial.term->sort;
  llvm::SmallVector<Term> differences;
  for (unsigned at = 0; at <= polynomial.degree; ++at)
    differences.push_back(simplify.instantiate(polynomial.term, variable,
                                               context.terms.constant(variable->sort, at)));
  for (unsigned order = 1; order <= polynomial.degree; ++order)
    for (unsigned at = polynomial.degree; at >= order; --at)
      differences[at] = algebra.gather(simplify(Op::Sub, {differences[at], differences[at - 1]}));

  const auto span = [&](Sort in, llvm::function_ref<Term(Term)> function) {
    return algebra.gather(simplify(
        Op::Sub, {function(algebra.convert(to, in)), function(algebra.convert(from, in))}));
  };
  Term sum = simplify(Op::Mul, {differences[0], span(sort, [](Term bound) { return bound; })});
  Term exact = context.terms.zero(Sort::Integer);
  for (unsigned order = 1; order <= polynomial.degree; ++order) {
    Term lower = context.terms.integer(static_cast<int32_t>(order + 1));
    Term binomial =
        span(Sort::Integer, [&](Term bound) { return simplify(Op::Choose, {bound, lower}); });
    if (differences[order]->is(Op::Const))
      exact =
          simplify(Op::Add, {exact, simplify(Op::Mul, {binomial, algebra.convert(differences[order],
                                                                                 Sort::Integer)})});
    else
      sum = simplify(
          Op::Add, {sum, simplify(Op::Mul, {differences[order], algebra.convert(binomial, sort)})});
  }
  return simplify(Op::Add, {sum, algebra.convert(exact, sort)});
}

} // namespace bytespec
