// Executes a method's composed graph symbolically: each vertex once, after the paths into it join.
#pragma once

#include "ir/Unit.h"
#include "rewrite/Paths.h"

namespace bytespec {

void runGraph(Context &context, const Unit &composed, State start, llvm::ArrayRef<Term> parameters);

} // namespace bytespec
