// The patterns of --method.
#pragma once

#include "support/Symbol.h"

namespace bytespec {

/// Whether the method's id matches, with or without its descriptor. Only * and ? are special, since
/// descriptors are full of brackets.
bool matchesMethod(llvm::StringRef glob, Symbol method);

} // namespace bytespec
