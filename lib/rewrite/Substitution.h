// Rebuilds the terms of another unit in the one being defined, simplifying as it goes.
#pragma once

#include "ir/TermMap.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec {

struct Context;

/// What it remembers was simplified under the facts of the time. So undo to a mark on leaving a
/// path for one that does not extend it.
class Substitution {
public:
  explicit Substitution(Context &context) : context(context) {}
  virtual ~Substitution() = default;

  /// Null stays null.
  Term operator()(Term term);
  llvm::SmallVector<Term, 4> operator()(llvm::ArrayRef<Term> terms);

  size_t mark() const { return trail.size(); }
  void undo(size_t mark);

protected:
  /// The value of a term without operands that speaks of the state: a parameter, slot or heap, or
  /// what a call or loop yields.
  virtual Term variable(Term term) = 0;
  /// The site here for one that allocates there.
  virtual uint32_t siteFor(uint32_t site) = 0;
  virtual Term rebuild(Term term, llvm::ArrayRef<Term> operands);

  Context &context;

private:
  Term compute(Term term);
  Term binder(Term term);
  Term remember(Term term, Term value);

  TermMap<Term> values;
  std::vector<Term> trail;
};

} // namespace bytespec
