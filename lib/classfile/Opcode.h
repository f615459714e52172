// The JVM's instructions, and the few kinds of thing that they do.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace bytespec {

enum class Opcode : uint8_t {
#define OPCODE(id, ...) id,
#include "classfile/Opcodes.def"
};

/// The descriptors of primitive types, each at the position that is its operand of newarray.
constexpr llvm::StringLiteral ArrayTypeCodes = "????ZCFDBSIJ";

enum class Action : uint8_t {
  Skip,
  Null,
  Number,
  String,
  Class,
  Load,
  Store,
  Increment,
  Shuffle,
  Compute,
  LoadElement,
  StoreElement,
  Length,
  GetField, ///< static or not
  PutField,
  New,
  NewArray,
  Cast,
  InstanceOf,
  Monitor,
  Invoke,
  If,
  Goto,
  Switch,
  Return,
  Throw,
  /// Gone once subroutines are inlined.
  Jsr,
  Ret,
  /// Stands after the last instruction, where control must not come.
  End,
};

} // namespace bytespec
