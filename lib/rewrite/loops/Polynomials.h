// Sums of polynomials, exact modulo the width, by Newton's forward differences: the sum of g below
// x is g(0) C(x, 1) + (g(1) - g(0)) C(x, 2) + ..., and the binomials are integers, so they can
// wrap.
#pragma once

#include "rewrite/loops/Algebra.h"

namespace bytespec {

struct Polynomial {
  /// A polynomial in the variable at every integer, not just within the variable's range.
  Term term;
  unsigned degree;
};

/// A polynomial that equals the term under the current facts, if there is one.
std::optional<Polynomial> polynomialOf(Context &context, Term term, Term variable);

/// Its sum for from <= variable < to, where from <= to.
Term sumOfPolynomial(Context &context, Polynomial polynomial, Term variable, Term from, Term to);

} // namespace bytespec
