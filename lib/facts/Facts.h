// What is known on a path: the conditions that were taken to reach it, and what they imply.
// Paths form a tree; the facts in force are those of one path at a time.
#pragma once

#include "facts/Inequalities.h"
#include "facts/Logic.h"

#include <llvm/ADT/DenseMap.h>

namespace bytespec {

/// Null is the empty path.
struct Path {
  const Path *parent;
  Term condition;
  uint32_t length;
};

const Path *commonPrefix(const Path *a, const Path *b);

class Facts {
public:
  Facts(TermPool &terms, DeclaredTypes &types) : ranges(types), terms(terms) {}

  const Path *extend(const Path *path, Term condition);
  const Path *current() const { return levels.empty() ? nullptr : levels.back().path; }
  void moveTo(const Path *path);
  void assume(Term condition) { moveTo(extend(current(), condition)); }

  /// Returns to the path that was in force.
  class Scope {
  public:
    explicit Scope(Facts &facts) : facts(facts), path(facts.current()) {}
    Scope(const Scope &) = delete;
    ~Scope() { facts.moveTo(path); }

  private:
    Facts &facts;
    const Path *path;
  };

  std::optional<bool> decide(Term condition) { return decideWithin(condition, 0); }
  bool proves(Term condition) { return decide(condition) == true; }
  /// Without any reasoning.
  std::optional<bool> lookUp(Literal literal) const;

  /// On every path, the reference is null or one of these distinct objects.
  void declareOneOf(Term reference, llvm::ArrayRef<Term> objects) {
    alternatives.try_emplace(reference, objects.vec());
  }

  /// An object that was tested for a class.
  struct TypeFact {
    enum Kind : uint8_t { Instance, NotInstance, Exactly };
    Term object;
    Symbol type;
    Kind kind;
  };
  llvm::ArrayRef<TypeFact> typeFacts() const { return llvm::ArrayRef(types).take_back(32); }

  Ranges ranges;
  Inequalities inequalities{ranges};

private:
  void push(const Path *path);
  void pop();
  void learn(Literal literal);
  void learnEquality(Term a, Term b, bool holds);
  void learnType(Term object, Term type, TypeFact::Kind kind);
  void propagate();
  std::optional<bool> decideWithin(Literal literal, unsigned depth);
  std::optional<bool> decideAtom(Term atom);
  std::optional<bool> decideLess(Term a, Term b);
  std::optional<bool> decideEqual(Term a, Term b);
  std::optional<bool> decideOneOf(Term reference, Term object);
  std::optional<bool> decideFloat(Term comparison);

  struct Level {
    const Path *path;
    size_t known, clauses, types;
    Inequalities::Mark arithmetic;
  };
  /// A test is decided as it is built and again as it is taken, on the same path.
  struct Verdict {
    const Path *path = nullptr;
    int effort = 0;
    std::optional<bool> value;
  };
  TermMap<Verdict> verdicts;
  TermPool &terms;
  llvm::BumpPtrAllocator arena;
  std::vector<Level> levels;
  TermMap<std::optional<bool>> truth;
  std::vector<Term> known;
  /// Disjunctions and choices, which may yield more once one part is decided.
  std::vector<Literal> clauses;
  std::vector<TypeFact> types;
  llvm::DenseMap<Term, std::vector<Term>> alternatives;
};

} // namespace bytespec
