// The names that one method's English uses.
#pragma once

#include "english/Outline.h"
#include "english/Spelling.h"
#include "vars/Names.h"

#include <llvm/ADT/StringMap.h>

namespace bytespec::english {

/// Parameters and constants keep their names. The others are numbered afresh as they are mentioned,
/// so that there is no `size3` without a `size2`, and loops that follow each other can all use `i`.
class Glossary {
public:
  Glossary(const Unit &unit, const Outline &outline);

  /// The same for each mention of a variable, a call's result or an exception.
  llvm::StringRef nameOf(Term variable, Symbol type);
  /// One that nothing has yet.
  llvm::StringRef newName(Term term, Symbol type);
  /// Names a binder's variable, until it is released.
  void bind(Term variable);
  /// Lets another loop or binder have the name, if the variable is not mentioned again.
  void release(Term variable);
  bool isTaken(llvm::StringRef name) const { return supply.isTaken(Symbol(name)); }

  /// The class's constant that has this value, unless there are several.
  const Variable *constantWith(Term value) const { return constants.lookup(value); }
  bool hasSeveralCalls(Symbol method) const;
  /// Whether the method, or one that it calls, has this one's name and other parameters.
  bool isOverloaded(Symbol method) const;

private:
  void noteMethod(Symbol method, unsigned calls);
  Symbol nameLoopVariable(Term variable, Symbol type);

  const Outline &outline;
  NameSupply supply;
  llvm::DenseMap<Term, Symbol> names;
  llvm::DenseSet<Symbol> idle; ///< kept for loop variables
  /// For binders, outermost first, and how many are in use.
  std::vector<Symbol> indices;
  size_t binders = 0;
  llvm::DenseMap<Term, const Variable *> constants;
  struct Callees {
    unsigned calls = 0;
    llvm::StringRef parameters;
    bool isOverloaded = false;
  };
  llvm::StringMap<Callees> callees; ///< by name
};

} // namespace bytespec::english
