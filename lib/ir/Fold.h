// The concrete value of every operator that needs no heap, for the rewriter and for ir-eval.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/DynamicAPInt.h>

#include <string>

namespace bytespec {

/// A bool, number or text.
struct Scalar {
  Sort sort = Sort::Void;
  /// A NaN that an operation computed, whose bits Java leaves open.
  bool openNaN = false;
  int64_t bits = 0; ///< as a constant's number
  std::shared_ptr<const std::u16string> text = nullptr;
  /// Set only for an integer that `bits` cannot hold.
  std::shared_ptr<const llvm::DynamicAPInt> integer = nullptr;
};

/// A text that doubles in every step would soon fill the memory.
constexpr size_t MaxTextLength = size_t{1} << 22;

/// Whether `fold` knows the operator: its operands and result are scalars, and it has no payload.
bool isFoldable(Op op);
/// Empty where Java leaves the value open, and for a text beyond MaxTextLength.
std::optional<Scalar> fold(Op op, llvm::ArrayRef<Scalar> operands);

/// Empty unless the term is a `const` or a `text`.
std::optional<Scalar> scalarOf(Term term);
/// Null for an open NaN, which no constant stands for.
Term termOf(TermPool &terms, const Scalar &scalar);

} // namespace bytespec
