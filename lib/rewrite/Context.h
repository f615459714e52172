// Everything that the rewriter holds while it defines one method.
#pragma once

#include "classfile/Hierarchy.h"
#include "rewrite/Calls.h"
#include "rewrite/HeapLaws.h"
#include "rewrite/Linker.h"
#include "rewrite/References.h"
#include "rewrite/Simplifier.h"
#include "rewrite/Sites.h"
#include "rewrite/Statics.h"
#include "rewrite/Work.h"
#include "rewrite/loops/Claims.h"
#include "rewrite/loops/Loops.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace bytespec {

class RuleBook;

/// The method being defined.
struct Subject {
  explicit Subject(const Unit &unit);

  Symbol method, owner;
  bool isConstructor, isInitialiser;
  /// What its recursive calls are taken to do.
  Effects assumedEffects;
};

struct Context {
  Context(const Subject &subject, const RuleBook &rules, Hierarchy &hierarchy, Linker &linker,
          Work &work)
      : subject(subject), rules(rules), hierarchy(hierarchy), linker(linker), work(work) {}

  /// Notes the hypotheses and assumptions of a definition that this one uses.
  void leanOn(const Unit &callee);

  const Subject &subject;
  const RuleBook &rules;
  Hierarchy &hierarchy;
  Linker &linker;
  Work &work;

  TermPool terms;
  Logic logic{terms};
  DeclaredTypes types;
  Facts facts{terms, types};
  Sites sites;
  Simplifier simplify{*this};
  References references{*this};
  HeapLaws heap{*this};
  Statics statics{*this};
  Paths paths{*this};
  Calls calls{*this};
  Loops loops{*this};
  ResultBounds resultBounds{*this};

  /// The source's names for the values that were stored in locals.
  std::vector<Variable> locals;
  /// Gathers all of the definition but its steps and effects.
  Definition definition;
};

/// Inserts into a sorted set.
void insertSorted(std::vector<Symbol> &set, Symbol member);

} // namespace bytespec
