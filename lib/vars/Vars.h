// The change of variables: a source-level name and type for each part of the state that a
// definition speaks of. The terms themselves stay as they are.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

/// Takes a unit from Stage::Defined to Stage::Named, by completing SourceInfo::variables.
void nameVariables(Unit &unit);

} // namespace bytespec
