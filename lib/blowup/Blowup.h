// Makes a graph acyclic by splitting the entry of each loop cluster into alpha and omega.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

/// From Stage::State to Stage::Acyclic, in the layout that Graph.h describes. Vertices that cannot
/// be reached are dropped. Sets `gaveUp` past a limit of work, and leaves such a unit alone.
void blowUp(Unit &unit);

} // namespace bytespec
