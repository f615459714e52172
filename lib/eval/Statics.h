// Static fields, and the initialisers that give them their first values.
//
// An initialiser whose order does not matter runs once, on a heap of its own, when one of its
// class's statics is first read. That heap is the home of the objects that it made, and every call
// sees it under its own. Definitions run the other initialisers themselves, on the call's heap.
#pragma once

#include "classfile/ClassFile.h"
#include "eval/Borrowed.h"
#include "eval/Program.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <map>

namespace bytespec::eval {

class Machine;
struct Outcome;

struct ClassState {
  /// Unusable: it throws, hangs, or changes what belongs to another class.
  enum Progress : uint8_t { Pending, Running, Finished, Unusable };
  Symbol name;
  const ClassFile *file = nullptr; ///< null if the class is missing
  std::optional<bool> orderMatters = {};
  Progress progress = Pending;
  Value heap = {}; ///< after its initialiser; unknown if that failed
  Borrowed borrowed = {};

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
  Value write(const Value &heap, const Static &variable, const Value &value);
  /// What the class's initialiser left in a final field.
  Value constant(const Static &variable);

  /// Notes that a field of the object, or else its elements, are read or written.
  void touch(const Value &object, Symbol field = {}) {
    if (!running.empty())
      borrow(object, field);
  }

  void startCall();
  /// Throws GiveUp if the call has changed what an initialiser that it relied on had read.
  void finishCall(const Value &heap);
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
  void borrow(const Value &reference, Symbol field);
  void borrow(const Static &variable);
  /// Runs the initialiser if it has not run, and notes that what runs now relies on it.
  void relyOn(ClassState &state);
  void runLazily(ClassState &state, Symbol initialiser);
  void settle(ClassState &state, const Outcome &outcome);
  void requireFinished(ClassState &state);
  /// Gives up on the initialisers from that of `state`, which is running, to the innermost.
  Value abandon(const ClassState &state);

  Machine &machine;
  std::map<Symbol, ClassState> classes;
  std::map<Symbol, Static> variables;
  std::vector<ClassState *> running;
  llvm::SmallPtrSet<const Value *, 8> usersHomes;
  /// The initialisers that this call relies on, and that borrowed something.
  llvm::SetVector<const ClassState *> borrowers;
  /// Unknown once an initialiser that may write any of the user's statics has failed in this call.
  Value clouded;
};

} // namespace bytespec::eval
