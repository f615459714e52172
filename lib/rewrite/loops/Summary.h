// Loop summaries: what the variables and the heap are when a loop starts its last round.
//
// The loop is indexed by a counter. Each variable's recurrence is solved for its value at any
// count, and the array writes become ranges; both hold by induction for as long as the loop goes
// on. The conditions for going on then give the count at which it stops. The last round itself is
// executed as ordinary code, which is how early exits and exceptions get their cases and partial
// effects.
#pragma once

#include "facts/Logic.h"

#include <memory>

namespace bytespec {

struct Context;

/// One round of a loop that makes no calls, over variables that stand for any round.
struct Round {
  uint32_t site;
  llvm::SmallVector<Term, 4> variables, initial, next;
  /// The heap before the loop, at the start of the round, and at the start of the next.
  Term entryHeap, heap, nextHeap;
  /// All hold exactly when there is a next round.
  llvm::SmallVector<Literal, 4> continues;
};

struct Summary {
  enum Kind : uint8_t {
    /// `yes` if `test` holds on entry, and otherwise `no`.
    Split,
    /// The first round is the last.
    Stays,
    Ends,
    Diverges,
  };
  Kind kind;
  Term test = nullptr;
  std::unique_ptr<Summary> yes = nullptr, no = nullptr;

  /// The state at the start of a round is `values` and `heap`, over the bound variable `count`.
  /// That goes from `first` to `last`, by `direction` in each round.
  Term count = nullptr, first = nullptr, last = nullptr;
  int direction = 1;
  llvm::SmallVector<Term, 4> values = {};
  Term heap = nullptr;
  /// What a search has found to hold in the last round, or null.
  Term found = nullptr;
};

/// Under the current facts, which are those on entry. Null if any case has no closed form.
std::unique_ptr<Summary> summarise(Context &context, const Round &round);

} // namespace bytespec
