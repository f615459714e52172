// Optimistic guesses about a loop's variables: that each only grows, stays a char, is not null, and
// so on. Weeding drops those that a round may break, until the rest are inductive.
#pragma once

#include "facts/Linear.h"
#include "rewrite/loops/Loops.h"

namespace bytespec {

class Guesses {
public:
  struct Variable {
    LoopVariable source;
    /// If it stands for a field that the loop updates.
    std::optional<Place> place = std::nullopt;
    unsigned failed = 0; ///< a bit for each guess
    Symbol type = {};
  };

  explicit Guesses(Context &context) : context(context) {}

  /// Under the facts on entry.
  void add(Variable variable);
  /// Guesses that the loop's tests bound its variables, and that they bound each other. Returns
  /// whether any of that holds on entry, under whose facts it is called.
  bool relate(llvm::ArrayRef<Term> terms, llvm::ArrayRef<Literal> tests, uint32_t site);

  /// A term for each variable, on a new site.
  std::vector<Term> declare();
  /// What is still guessed of them.
  llvm::SmallVector<Term> claims(llvm::ArrayRef<Term> terms);
  /// Drops what the values may break on the current path, and returns whether there was any.
  bool weed(llvm::ArrayRef<Term> values, bool afterFirstRound = false);

  std::vector<Variable> variables;

private:
  /// A variable, or else a fixed term.
  struct Side {
    size_t variable;
    Term fixed = nullptr;
  };
  /// low <= high + slack
  struct Relation {
    Side low, high;
    int slack;
  };
  Term guess(unsigned kind, Term value, Term initial);
  bool weed(Variable &variable, Term value, bool afterFirstRound);
  Linear marginOf(const Relation &relation, llvm::ArrayRef<Term> values);

  Context &context;
  std::vector<Relation> relations;
};

} // namespace bytespec
