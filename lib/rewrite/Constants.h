// What a class's initialiser leaves true for ever after.
#pragma once

#include "ir/Graph.h"

namespace bytespec {

struct Context;

/// The facts, in the form of Definition::constants, that hold in a heap with which the initialiser
/// being defined returns.
std::vector<Assignment> constantsIn(Context &context, Term heap);

} // namespace bytespec
