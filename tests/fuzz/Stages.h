// What every fuzzer does with a unit that a reader accepted.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

// Each aborts on a fault.
using Check = void(const Unit &, Stage);
/// The unit is one that the readers would accept.
Check checkWellFormed;
/// The binary and text readers accept the unit, and give it back unchanged.
Check checkRoundTrips;

/// Runs the graph stages that remain. The unit gets `first`, and what each stage makes of it must
/// be well formed.
void exercise(Unit unit, Stage stage, Check *first = checkRoundTrips);

} // namespace bytespec
