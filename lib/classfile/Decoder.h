// The two passes over instructions that readCode makes. Private to this folder.
#pragma once

#include "classfile/Code.h"

namespace bytespec {

/// Fills in `instructions`, ending with an End, and `keys`. Successors are still offsets.
void decodeInstructions(const ClassFile &owner, llvm::StringRef bytes, Code &code);

/// Replaces jsr and ret by jumps, with a copy of each subroutine for each of its callers.
void inlineSubroutines(Code &code);

} // namespace bytespec
