// Terms as Z3's expressions. A float has two: its IEEE value, for arithmetic, and its bits, which
// tell one NaN from another, for `eq`, the heap and all else that only passes it on.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <z3.h>

namespace bytespec {

class Encoder {
public:
  /// The context keeps every expression until it is deleted.
  explicit Encoder(Z3_context context) : context(context) {}

  /// A float's bits; the one expression of any other term.
  Z3_ast stored(Term term);
  bool isExact() const { return exact; }

private:
  Z3_ast value(Term term);
  Z3_ast encodeStored(Term term);
  Z3_ast constant(Term term);
  Z3_ast literal(Term term);
  Z3_ast computedBits(Term term);
  Z3_ast applyForm(Term term, llvm::StringRef form);
  Z3_ast uninterpreted(Term term, unsigned width = 0);
  Z3_ast withinType(Term term);

  Z3_ast asFloat(Z3_ast bits, Sort sort);
  Z3_sort storedSort(Sort sort);
  Z3_sort valueSort(Sort sort);
  Z3_symbol symbol(const std::string &name);

  Z3_context context;
  llvm::DenseMap<Term, Z3_ast> storedAs, values;
  /// Parsed forms, over the constants $0, $1... and $u.
  llvm::StringMap<Z3_ast> forms;
  llvm::DenseMap<Symbol, unsigned> literals;
  bool exact = true;
};

/// The name of the uninterpreted function that stands for the term's operator on such operands.
std::string functionNameOf(Term term);

} // namespace bytespec
