// Closes a definition: drops what nothing can observe, numbers its sites from 1, and works out what
// its callers need to know of it.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

struct Context;

/// Fills in the unit's terms, definition and variables from the steps that the context gathered.
/// `variables` are of the context's pool.
void closeDefinition(Context &context, std::vector<Variable> variables, Unit &unit);

} // namespace bytespec
