// Calls: from a method's name to its program, and from a program to its outcome.
#pragma once

#include "eval/Budget.h"
#include "eval/Eval.h"
#include "eval/Statics.h"
#include "eval/World.h"

namespace bytespec::eval {

struct Outcome {
  enum Kind : uint8_t { Returns, Throws, Diverges };
  Kind kind = Diverges;
  Value value = {}, heap = {};
  std::optional<size_t> caseIndex = {};
};

class Machine {
public:
  Machine(ClassPath &classes, DefinitionSource definitions)
      : world(classes), definitions(std::move(definitions)) {}

  /// Forgets what the last call spent and assumed.
  void startCall();
  /// Throws GiveUp where the outcome is unknown.
  Outcome call(Symbol method, llvm::ArrayRef<Value> arguments, const Value &heap);
  /// The method that a virtual call runs.
  Symbol select(Symbol method, const Value &receiver);

  World world;
  DefinitionSource definitions;
  Budget budget;
  Statics statics{*this};

private:
  Program &programOf(Symbol method);

  llvm::DenseMap<Symbol, std::unique_ptr<Program>> programs;
  llvm::DenseMap<std::pair<Symbol, const Type *>, Symbol> targets;
  uintptr_t stackAtStart = 0;
};

} // namespace bytespec::eval
