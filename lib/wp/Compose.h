// Composes the predicate transformers of an acyclic graph. A vertex is left, as the symbol that
// encapsulates the flow after it, only at a branch, call, join, alpha, omega or exit.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

/// From Stage::Acyclic to Stage::Composed. Also drops dead assignments and fills Loop::variables.
/// Sets `gaveUp` past a limit of work, and leaves such a unit alone.
void compose(Unit &unit);

} // namespace bytespec
