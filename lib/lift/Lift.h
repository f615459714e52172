// classfile-to-state-ir: each instruction becomes a guarded command over the heap and the frame.
#pragma once

#include "classfile/ClassPath.h"
#include "ir/Unit.h"

namespace bytespec {

/// The Stage::State unit of a method that `classes` gave. A method without code, or with code that
/// the JVM would refuse, has `gaveUp` set instead of a graph. Safe to call from any thread.
Unit lift(ClassPath &classes, const Method &method);
Unit lift(const ClassFile &owner, const Method &method);

} // namespace bytespec
