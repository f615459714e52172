// Linking and dispatch, as chapter 5 of the JVM specification has them. One instance serves one
// piece of work, and notes what it consulted, so that the store can tell when the work is stale.
// Where a missing class could change an answer, there is none: null, or an empty optional.
#pragma once

#include "classfile/ClassPath.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace bytespec {

struct Lineage;

class Hierarchy {
public:
  explicit Hierarchy(ClassPath &classes) : classes(classes) {}

  const ClassFile *find(Symbol name);

  /// For any two types, arrays and primitives included.
  std::optional<bool> isSubtype(Symbol type, Symbol super);
  /// Whether every object of this type has it as its class: a final class, or an array of such.
  bool isLeaf(Symbol type);
  /// Whether no object can be of both types, whatever classes are added.
  bool areDisjoint(Symbol a, Symbol b);

  /// From an instruction's reference to the declaration.
  const Field *resolveField(Symbol reference);
  const Method *resolveMethod(Symbol reference);
  /// The target of an invokespecial in a method of `caller`.
  const Method *selectSpecial(Symbol caller, Symbol reference);
  /// The target of a virtual call on an object of exactly this class, or array type. Null also
  /// where the JVM would throw a linkage error.
  const Method *select(Symbol receiverClass, const Method &resolved);
  /// The target for every receiver of this type, if no class that could be added has another.
  const Method *soleTarget(Symbol receiverType, const Method &resolved);

  /// The classes with initialisers that the first use of a class runs, in order, itself last.
  std::vector<const ClassFile *> initialisationOrder(Symbol name);
  /// Whether only its class's constructors, or its initialiser, can write the field.
  bool isFinal(const Field &field);
  /// Whether the field is a private or synthetic static final array that, the initialiser aside,
  /// code only indexes, measures, clones or copies from. Whether the initialiser shares the array
  /// is for the caller to see, from its definition.
  bool isReadOnlyTable(const Field &field);

  /// Something that an answer rested on.
  struct Fact {
    enum Kind : uint8_t {
      Declarations, ///< of the class and all its supertypes, or their absence
      Code,         ///< all of the class file
      Package,      ///< which subclasses the class has in its own package of the JDK
    };
    Symbol className;
    Kind kind;
  };
  /// In the order first consulted.
  const std::vector<Fact> &consulted() const { return facts; }
  /// Changes if the fact does. Cached in the class path.
  static Digest digestOf(ClassPath &classes, Fact fact);

private:
  using Classes = std::vector<const ClassFile *>;

  void consult(Fact fact);
  const Lineage &lineage(Symbol name);
  const ClassFile *findWithCode(Symbol name);
  /// Works an answer out once for all instances, and notes its facts in each.
  template <typename Table, typename Key, typename Work>
  auto shared(Table &table, const Key &key, const Work &work);

  std::optional<Classes> nestOf(const ClassFile &member);
  std::optional<Classes> familyOf(const ClassFile &member);
  Classes packageMates(const ClassFile &member);
  std::optional<Classes> possibleSubclasses(const ClassFile &type);
  std::optional<Classes> closedSubtypes(const ClassFile &type,
                                        llvm::function_ref<bool(const ClassFile &)> isSettled);
  const Method *findSoleTarget(const ClassFile &type, const Method &resolved);
  const Method *soleTargetInPackage(const ClassFile &type, const Method &resolved);
  bool excludes(const ClassFile &type, Symbol other);

  ClassPath &classes;
  std::vector<Fact> facts;
  llvm::DenseSet<std::pair<Symbol, uint8_t>> noted;
};

} // namespace bytespec
