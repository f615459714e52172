// Termination: a measure that a loop's own tests keep from going negative, and that each round
// lowers.
#pragma once

#include "rewrite/loops/Loops.h"
#include "rewrite/loops/Summary.h"

namespace bytespec {

/// An integer term over the round's variables, or null. `repeats` are all the ways to go round
/// again.
Term rankOf(Context &context, const Round &round, llvm::ArrayRef<Repeat> repeats);

} // namespace bytespec
