// Simple recursion as a loop, so that it can have a closed form too: a method that calls itself in
// one place, and returns that result, perhaps with something added.
#pragma once

#include "ir/Unit.h"
#include "rewrite/Paths.h"

namespace bytespec {

/// Whether its one call to itself is its only call, and it has no loop.
bool isSimplyRecursive(const Unit &defined);

/// Executes such a definition as a loop. Throws GiveUp if it does more after the call.
void runAsLoop(Context &context, const Unit &defined, State start, llvm::ArrayRef<Term> parameters);

} // namespace bytespec
