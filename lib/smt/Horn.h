// Z3's solver for constrained Horn clauses, over linear integer arithmetic. Whatever else a clause
// holds is an unknown of that clause.
#pragma once

#include "ir/Term.h"

#include <optional>

namespace bytespec {

struct HornAtom {
  uint32_t relation;
  std::vector<Term> arguments; ///< bools and integers
};

struct HornClause {
  std::vector<HornAtom> body;
  Term constraint;
  /// Empty for a clause that must never apply.
  std::optional<HornAtom> head;
};

/// The conjuncts of a solution for each relation, in terms of its `formals`; none if there is no
/// solution within the work limit. It is a guess: the caller must check it.
std::vector<std::vector<Term>> solveHorn(TermPool &terms, llvm::ArrayRef<std::vector<Term>> formals,
                                         llvm::ArrayRef<HornClause> clauses, unsigned work);

} // namespace bytespec
