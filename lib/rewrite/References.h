// What is known of references without looking at the heap: nullness, identity and class.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec {

struct Context;

class References {
public:
  explicit References(Context &context) : context(context) {}

  /// For an operator whose first operand is a reference. Null if there is nothing simpler.
  Term simplify(Op op, llvm::ArrayRef<Term> operands);

  Term isNull(Term reference);
  /// The class that the reference has on this path unless it is null, or the empty symbol.
  Symbol exactClass(Term reference);
  /// The types that it has on this path, those that were tested for first.
  llvm::SmallVector<Symbol, 2> typesOf(Term reference);
  /// Whether it is a small tree of choices, some of which say what object they are.
  bool isKnownChoice(Term reference);

private:
  Term equal(Term a, Term b);
  Term equalIdentified(Term a, Term b);
  bool mayDenote(Term reference, Term fresh);
  Term instanceOf(Term object, Term type);
  Term canStore(Term array, Term value);
  Term classOf(Term object);
  Term reflect(Op op, llvm::ArrayRef<Term> classes);
  Term contents(Op op, Term object);
  Term classNamed(llvm::StringRef type);

  Context &context;
};

/// Whether the term says which object it is, and so is not null.
bool isIdentified(Term reference);

} // namespace bytespec
