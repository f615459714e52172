// Matches a rule's pattern against a term of another pool.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec {

class Match {
public:
  /// `constants` are the variables that match only a `const` or a `text`.
  explicit Match(llvm::ArrayRef<Symbol> constants, bool ordered = false)
      : constants(constants), ordered(ordered) {}

  /// Calls `accept` for each way in which the pattern matches, trying both orders of a commutative
  /// operator unless `ordered`, until it returns true. The term need not have been built yet.
  bool each(Term pattern, Op op, llvm::ArrayRef<Term> operands, const Payload &payload,
            llvm::function_ref<bool()> accept);
  bool each(Term pattern, Term term, llvm::function_ref<bool()> accept);

  /// What a variable stands for, inside `accept` or after it returned true.
  Term operator[](Symbol variable) const;

private:
  bool all(llvm::ArrayRef<Term> patterns, llvm::ArrayRef<Term> terms,
           llvm::function_ref<bool()> accept);

  llvm::ArrayRef<Symbol> constants;
  bool ordered;
  llvm::SmallVector<std::pair<Symbol, Term>, 6> bindings;
};

} // namespace bytespec
