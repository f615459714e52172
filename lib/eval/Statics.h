// Static fields, and the initialisers that give them their first values.
//
// An initialiser whose order does not matter runs once, on a heap of its own, when one of its
// class's statics is first read. That heap is the home of the objects that it made, and every call
// sees it under its own. Definitions run the other initialisers themselves, on the call's heap.
#pragma once

#include "classfile/ClassFile.h"
#include "eval/Program.h"

#include <map>

namespace bytespec::eval {

class Machine;

struct ClassState {
  enum Progress : uint8_t { Pending, Running, Finished, Threw };
  Symbol name;
  const ClassFile *file = nullptr; ///< null if the class is missing
  std::optional<bool> orderMatters = {};
  Progress progress = Pending;
  Value heap = {}; ///< after its initialiser; unknown if that failed

  bool isUsers() const { return file && !file->isSystem; }
};

struct Static {
  Symbol name = {};
  ClassState *owner = nullptr;
  const Field *declaration = nullptr; ///< null for a ghost field
  /// An object whose one slot stands for the field.
  Value holder = {};
};

class Statics {
public:
  explicit Statics(Machine &machine) : machine(machine) {}

  ClassState &classNamed(Symbol name);
  Static &variable(Symbol field);

  Value read(const Value &heap, const Static &variable);
  static Value write(const Value &heap, const Static &variable, const Value &value);
  /// What the class's initialiser left in a final field.
  Value constant(const Static &variable);

  void startCall() { clouded = {}; }
  /// The heap after the first use of a class, before the call. Throws GiveUp if that use throws.
  Value initialise(Symbol className, Value heap);
  /// Throws GiveUp if the program takes a class to be initialised that is not.
  void checkInitialised(const Program &program, const Value &heap);

private:
  bool orderMatters(ClassState &state);
  Value firstValue(const Static &variable);
  Value defaultValue(const Static &variable);
  int64_t progressIn(const Value &heap, const ClassState &state);
  Value markStarted(const Value &heap, const ClassState &state);
  Value runInOrder(ClassState &state, const Value &heap);
  void runOnce(ClassState &state);
  void requireFinished(ClassState &state);
  /// Gives up on the initialisers from that of `state`, which is running, to the innermost.
  Value abandon(const ClassState &state);

  Machine &machine;
  std::map<Symbol, ClassState> classes;
  std::map<Symbol, Static> variables;
  std::vector<ClassState *> running;
  /// Unknown once an initialiser that may write any of the user's statics has failed in this call.
  Value clouded;
};

} // namespace bytespec::eval
