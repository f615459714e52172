// The composition of a run of updates: each variable's value, over the state where the run began.
#pragma once

#include "ir/Graph.h"

#include <llvm/ADT/DenseMap.h>

namespace bytespec {

/// Terms come with the `origin` vertex that they are from. An allocation is shared within a vertex,
/// so those of each origin get sites of their own, and stay apart when vertices merge.
class Transformer {
public:
  explicit Transformer(TermPool &terms) : terms(terms), facts(terms.size()) {}

  /// Starts again, from updates that have been composed already.
  void reset(llvm::ArrayRef<Assignment> composed = {});
  /// Appends updates that happen at once.
  void then(llvm::ArrayRef<Assignment> updates, uint32_t origin);
  /// The term that has, before the run, the value that `term` has after it. Null stays null.
  Term before(Term term, uint32_t origin);
  /// Slots first, by number.
  llvm::SmallVector<Assignment, 2> updates(llvm::function_ref<bool(Term variable)> keep) const;

private:
  struct Facts {
    Term value = nullptr; ///< of a variable that the run assigns
    Term image = nullptr; ///< what `before` gave, when `clock` was `imageAt`
    uint32_t imageAt = 0;
    uint32_t depth = 0; ///< of an image
  };
  Term substitute(Term term, uint32_t origin);
  Term rebuild(Term term, uint32_t origin);
  void assign(llvm::ArrayRef<Assignment> composed);

  TermPool &terms;
  std::vector<Facts> facts; ///< by id
  std::vector<Term> assigned;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> sites; ///< by origin and old site
  uint32_t clock = 0, lastOrigin = 0;
};

} // namespace bytespec
