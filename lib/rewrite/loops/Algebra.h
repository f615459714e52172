// Terms for exact integer quantities.
#pragma once

#include "facts/Linear.h"

namespace bytespec {

struct Context;

class Algebra {
public:
  explicit Algebra(Context &context) : context(context) {}

  Term convert(Term value, Sort sort);
  /// The form, wrapped to the sort.
  Term termOf(const Linear &form, Sort sort);
  /// The same value, with like terms gathered.
  Term gather(Term value) { return termOf(wrappingForm(value), value->sort); }
  Term plus(Term value, Wide constant) {
    return termOf(wrappingForm(value) + constant, value->sort);
  }

  bool fits(const Linear &form, Sort sort);
  /// The narrowest sort that holds the form and its atoms.
  Sort sortFor(const Linear &form);
  /// The condition `form >= 0`, as a comparison of two sums that do not overflow.
  Term isNonNegative(const Linear &form);

private:
  Term constant(Wide value, Sort sort);

  Context &context;
};

/// Of int, long and integer.
Sort wider(Sort a, Sort b);

} // namespace bytespec
