// The sorts that a term's name and compound sorts imply, beyond its operator's row in Ops.def.
#pragma once

#include "ir/Term.h"

namespace bytespec {

inline bool hasNumber(const OpInfo &info) {
  return info.has(OpInfo::Numbered) || info.has(OpInfo::Sited);
}
/// Whether the operator has no operands and no payload, as `heap` has none.
inline bool isWord(const OpInfo &info) { return info.sorts.front() == '>' && info.traits == 0; }

/// Null if the sort is well formed, given that its parts are.
const char *faultOf(const CompoundSort &sort);

/// For an operator that states its sort: the one that its name or operands imply, if any.
std::optional<Sort> impliedSort(Op op, llvm::ArrayRef<Sort> operands, Symbol name);

/// The sort that an operand must have, or Void where nothing says. `operands` are Void where they
/// are not known yet, and so is the payload's sort, which is the result's.
Sort neededSort(Op op, size_t index, llvm::ArrayRef<Sort> operands, const Payload &payload);

/// The letter of Ops.def that describes an operand: '*' for any further one.
char operandLetter(Op op, size_t index);

} // namespace bytespec
