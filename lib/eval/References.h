// The operators that make, inspect and update objects. On null, or on an object of the wrong kind,
// a read gives zero and a write does nothing.
#pragma once

#include "eval/Machine.h"

namespace bytespec::eval {

Value computeOnReferences(Machine &machine, Instruction &instruction,
                          llvm::ArrayRef<Value> operands);

/// The array, if its elements have this key.
const Object *arrayWithKey(const Value &reference, Symbol key);

} // namespace bytespec::eval
