// Static fields and class initialisation.
//
// Most initialisers touch nothing but their own class. For those, that the class is initialised is
// a routine hypothesis, and what the initialiser's definition says of final fields is known. The
// others, whose order matters, are called at first use as the JVM calls them.
#pragma once

#include "rewrite/HeapLaws.h"
#include "rewrite/Paths.h"

namespace bytespec {

struct Callee;
struct ClassFile;
struct Field;

class Statics {
public:
  explicit Statics(Context &context) : context(context) {}

  /// The declaration's id, for a field as an instruction names it.
  Symbol resolve(Symbol reference);
  /// The value of a static field if it is a constant, or null.
  Term constant(Symbol field);
  /// The same for a final field of a `constant` object, or an element of a table.
  Term partOfConstant(const Place &place);
  /// If the term is the ordinal of a value of an enum whose constants are known: those, in order.
  llvm::ArrayRef<Term> enumerationOf(Term ordinal);
  /// Whether unknown code leaves the field of an existing object as it is.
  bool isFinal(Symbol field);

  /// Whether the method being defined is the initialiser of the field's class.
  bool isBeingInitialised(Symbol field);
  bool isOwnTable(Symbol field);

  /// The first use of a class, or of the class that declares a member.
  void initialise(State state, Symbol name, Outcomes &outcomes);

  /// For an initialiser: notes the constants that hold in a heap with which it returns.
  void noteConstants(Term heap);
  bool orderMatters(const Effects &effects);

private:
  const Field *declaration(Symbol field);
  /// Null unless its constants can be relied on.
  const Callee *settledInitialiser(const ClassFile &owner);
  bool runsAtFirstUse(const ClassFile &owner);
  bool isRunning(const ClassFile &owner);
  std::optional<State> ensure(State state, const ClassFile &owner, Outcomes &outcomes);
  std::optional<State> ensureSupertypes(State state, const ClassFile &owner, Outcomes &outcomes);
  void runInitialiser(State state, const ClassFile &owner, Outcomes &outcomes);
  Term element(Term list, const Place &place);

  Context &context;
  llvm::DenseMap<Symbol, const Field *> declarations;
  llvm::DenseMap<Symbol, Symbol> unresolved;
  llvm::DenseMap<Symbol, std::vector<Term>> enumerations;
  bool hasReturned = false;
};

} // namespace bytespec
