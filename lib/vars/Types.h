// The Java types of terms, as far as the terms and the unit's variables show them.
#pragma once

#include "ir/Unit.h"

#include <llvm/ADT/DenseMap.h>

namespace bytespec {

class Types {
public:
  explicit Types(llvm::ArrayRef<Variable> variables);

  /// Never empty: at worst int for a boolean, or java.lang.Object for a String.
  Symbol of(Term term);
  void declare(Term term, Symbol type) { known[term] = type; }

  bool isBoolean(Term term) { return of(term) == "boolean"; }
  bool isChar(Term term) { return of(term) == "char"; }

private:
  Symbol infer(Term term);
  Symbol elementType(Term element);
  Symbol either(Term a, Term b);

  llvm::DenseMap<Term, Symbol> known;
};

/// The type that any term of the sort has.
Symbol widestType(Sort sort);
/// Whether the term is the int 0 or 1, which may stand for a boolean.
bool isZeroOrOne(Term term);

} // namespace bytespec
