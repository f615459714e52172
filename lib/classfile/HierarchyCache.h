// What instances of Hierarchy share through their class path. Private to this folder.
#pragma once

#include "classfile/Hierarchy.h"
#include "classfile/Memo.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace bytespec {

/// A class and all its supertypes.
struct Lineage {
  /// In the order of field look-up: a class, its interfaces, its superclass. Null if missing.
  llvm::MapVector<Symbol, const ClassFile *> types;
  /// The class, then its superclasses, as far as they can be found.
  std::vector<const ClassFile *> chain;
  bool reachesObject = false;
  /// No supertype is missing, and there is no cycle among the superclasses.
  bool isComplete = true;

  const ClassFile *self() const { return chain.empty() ? nullptr : chain.front(); }
};

template <typename Value> struct Supported {
  Value value;
  std::vector<Hierarchy::Fact> facts;
};

struct HierarchyCache {
  Memo<Symbol, Lineage> lineages;
  Memo<Symbol, std::vector<Symbol>> packages;
  Memo<Symbol, Digest> declarations;
  Memo<std::pair<Symbol, uint8_t>, Digest> digests;

  Memo<Symbol, Supported<const Field *>> fields;
  Memo<Symbol, Supported<const Method *>> methods;
  Memo<std::pair<Symbol, Symbol>, Supported<const Method *>> specials, selections, soleTargets;
  Memo<std::pair<Symbol, Symbol>, Supported<bool>> disjoint;
  Memo<Symbol, Supported<std::vector<const ClassFile *>>> initialisations;
  Memo<Symbol, Supported<bool>> finals, readOnlyTables;
};

template <typename Table, typename Key, typename Work>
auto Hierarchy::shared(Table &table, const Key &key, const Work &work) {
  const auto &answer = table.get(key, [&] {
    Hierarchy fresh(classes);
    auto value = work(fresh);
    return Supported<decltype(value)>{std::move(value), std::move(fresh.facts)};
  });
  for (const Fact fact : answer.facts)
    consult(fact);
  return answer.value;
}

} // namespace bytespec
