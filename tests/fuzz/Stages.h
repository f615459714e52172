// What every fuzzer does with a unit that a reader accepted.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

/// Runs the graph stages that remain. Aborts unless the unit, before and after each, is one that
/// the binary and text readers accept and give back unchanged.
void exercise(Unit unit, Stage stage);

} // namespace bytespec
