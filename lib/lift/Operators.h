// The terms for the JVM's arithmetic, comparisons and narrowing.
#pragma once

#include "classfile/Opcode.h"
#include "ir/Term.h"

namespace bytespec {

/// Of a slot's letter; see classfile/Code.h.
Sort sortOfSlot(char letter);

/// Of an instruction whose action is Compute.
Op operatorOf(Opcode opcode);
/// When an instruction whose action is If does not jump.
Term fallThroughCondition(TermPool &terms, Opcode opcode, llvm::ArrayRef<Term> operands);
/// Whether the value is one of the keys, which ascend.
Term isAmong(TermPool &terms, Term value, llvm::ArrayRef<int32_t> keys);

/// What is kept of a value that is stored or returned as this type.
Term narrow(TermPool &terms, Term value, llvm::StringRef type);
/// The type of the arrays that an instruction loads from or stores to, as an element key.
Symbol elementKeyOf(Opcode opcode);

} // namespace bytespec
