// The table of operators. Ops.def says what each one means.
#pragma once

#include "ir/Sort.h"

#include <optional>

namespace bytespec {

enum class Op : uint8_t {
#define OP(id, ...) id,
#include "ir/Ops.def"
};

constexpr size_t OpCount = 0
#define OP(...) +1 // NOLINT(bugprone-macro-parentheses)
#include "ir/Ops.def"
    ;

struct OpInfo {
  enum Trait : uint8_t { Named = 1, Numbered = 2, Sited = 4, Commutative = 8, Binder = 16 };
  llvm::StringLiteral name, sorts;
  unsigned traits;
  llvm::StringLiteral english, smt, acl2;

  bool has(Trait trait) const { return (traits & trait) != 0; }
  /// Whether a term must state its sort, since nothing else gives it.
  bool statesSort() const { return sorts.back() == '!'; }
};

const OpInfo &infoOf(Op op);
std::optional<Op> opNamed(llvm::StringRef name);

/// The sort of `op` on such operands, or nothing if they do not fit. `stated` is used only where
/// the operator states its sort.
std::optional<Sort> resultSort(Op op, llvm::ArrayRef<Sort> operands, Symbol name, Sort stated);

} // namespace bytespec
