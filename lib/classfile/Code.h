// A method's bytecode, decoded into a graph of instructions with their operands looked up.
//
// Subroutines are inlined. What the JVM would have to link by running code (invokedynamic, dynamic
// constants) and multianewarray become calls to generated classes; see Desugar.h.
#pragma once

#include "classfile/ClassFile.h"
#include "classfile/Opcode.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

namespace bytespec {

/// A run of slots is spelled with a letter for each: I, F, A for a reference, and J or D followed
/// by SecondHalf. Empty for void.
llvm::StringRef slotsOf(llvm::StringRef type);
constexpr char SecondHalf = '-';

struct Instruction {
  Opcode opcode = Opcode::Nop;
  Action action = Action::Skip;
  uint32_t offset = 0, line = 0;
  uint32_t local = 0;
  uint32_t handlers = 0; ///< an index into Code::handlerLists
  /// A constant's bits, an increment, or where a switch's keys start in Code::keys.
  int64_t number = 0;
  /// A string, a type (for a new array, the array's), or the id of a field or method.
  Symbol name;
  Symbol result; ///< the type that a call gives
  /// The slots, deepest first. A shuffle numbers those that it pops, and pushes them by number.
  llvm::StringRef pops, pushes;
  /// Indexes of instructions. The next one, or a switch's default, comes first.
  llvm::SmallVector<uint32_t, 2> successors;
};

struct Handler {
  Symbol type; ///< empty if it catches everything
  uint32_t target;
};

struct LocalVariable {
  uint32_t slot, begin, end;
  Symbol name, type;
};

struct Code {
  uint32_t maxStack = 0, maxLocals = 0, length = 0;
  /// In the order of the code.
  std::vector<Instruction> instructions;
  /// The distinct lists of handlers that cover an instruction, in table order. The first is empty.
  std::vector<std::vector<Handler>> handlerLists;
  std::vector<int32_t> keys;
  /// From the LocalVariableTable, or else the parameters from MethodParameters.
  std::vector<LocalVariable> variables;

  llvm::ArrayRef<Handler> handlersOf(const Instruction &instruction) const {
    return handlerLists[instruction.handlers];
  }
  /// Ascending; one for each successor after the first.
  llvm::ArrayRef<int32_t> keysOf(const Instruction &aSwitch) const {
    return llvm::ArrayRef(keys).slice(aSwitch.number, aSwitch.successors.size() - 1);
  }
};

/// Throws GiveUp if the code is malformed. Stack depths and sorts are not checked here.
Code readCode(const ClassFile &owner, const Method &method);

/// The number of ways into each instruction.
std::vector<uint32_t> countEntries(const Code &code);

/// Throws GiveUp, naming the offset.
[[noreturn]] void refuseCode(uint32_t offset, const llvm::Twine &cause);

} // namespace bytespec
