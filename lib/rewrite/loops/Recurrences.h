// Solves the recurrence of each variable, and of the heap, for its value at any count.
#pragma once

#include "rewrite/HeapLaws.h"
#include "rewrite/loops/Counting.h"

namespace bytespec {

class Recurrences {
public:
  Recurrences(Inductions &inductions, Counting &counting);

  /// Fills in `values` and `heap`. False if one of them has no closed form.
  bool solve();
  /// A term of the round, over the count `each` of a round that goes on. Null if it has no closed
  /// form.
  Term atEach(Term term) { return at(term, counting.each, Inductions::MaxVariables); }

  /// Over the count `now`.
  llvm::SmallVector<Term, 4> values;
  Term heap = nullptr;

private:
  /// A write that a round makes if the condition holds.
  struct Store {
    Place place;
    Term value, condition;
    bool operator==(const Store &) const = default;
  };

  // Recurrences.cpp
  Term at(Term term, Term count, size_t unknown);
  Term solveVariable(size_t index);
  Term solveSum(size_t index, Term increment);
  Term solveScaling(size_t index);
  Term solveShrinking(size_t index);
  Term solveExtremum(size_t index);
  Term solveFlag(size_t index);
  Term solveAssignment(size_t index);
  Term isStarted();

  // ArrayWrites.cpp
  bool gatherStores(Term written, llvm::SmallVectorImpl<Store> &found, int &steps);
  bool mayHaveWritten(const Store &store, const Place &place);
  Term readUnwritten(Term read, Term count, size_t unknown);
  Term applyStore(const Store &store, Term under);
  bool solveHeap();

  Inductions &inductions;
  Counting &counting;
  Context &context;
  const Round &round;
  llvm::SmallVector<Store, 2> stores;
};

} // namespace bytespec
