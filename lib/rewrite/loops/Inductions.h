// How the terms of a round depend on its variables.
#pragma once

#include "rewrite/loops/Algebra.h"
#include "rewrite/loops/Summary.h"

namespace bytespec {

class Inductions {
public:
  /// A bit for each variable, and these two.
  using Mask = uint64_t;
  static constexpr size_t MaxVariables = 62;
  static constexpr Mask TheHeap = Mask{1} << 62;
  /// An object or value that is new in each round.
  static constexpr Mask Novel = Mask{1} << 63;

  Inductions(Context &context, const Round &round);

  Mask dependence(Term term);
  /// The term d, free of the variable, for which `term` is `factor` times the variable, plus d.
  /// Null if there is none.
  Term increment(Term term, size_t variable, int64_t factor = 1);
  /// As wrappingForm, but an `or` of bits that cannot overlap is a sum too.
  Linear sumIn(Term term);

  /// If each round shifts the variable right, or divides it, by a constant: the number of rounds
  /// after which nothing but its sign is left. Otherwise 0.
  unsigned roundsToVanish(size_t variable) const;

  /// What a sum of linear variables and fixed terms gains in each round, modulo its width.
  std::optional<Linear> strideOf(Term term);
  /// The value in the first round of a term that depends on variables alone.
  Term initially(Term term);

  /// Rebuilds what depends on the round. `leaf` may give a subterm's replacement, and returns null
  /// to have it rebuilt from its operands. Null if a leaf that depends on the round is left.
  Term replace(Term term, llvm::function_ref<Term(Term)> leaf);
  std::optional<size_t> indexOf(Term variable) const;

  Context &context;
  const Round &round;
  Algebra algebra;
  /// For each variable, the fixed amount that it gains in each round, or null.
  llvm::SmallVector<Term, 4> steps;

private:
  llvm::DenseMap<Term, Mask> masks;
};

} // namespace bytespec
