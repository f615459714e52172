// The whole of a stage that maps each unit by itself.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

/// Runs a tool that reads a stream of the stage before `output` from its argument or standard
/// input, and writes to -o or standard output.
int runFilter(int argc, char **argv, llvm::StringRef overview, Stage output,
              llvm::function_ref<void(Unit &)> transform);

} // namespace bytespec
