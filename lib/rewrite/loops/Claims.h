// The conjectures that the rewriter leaves about the loops that it keeps.
#pragma once

#include "ir/Definition.h"
#include "rewrite/loops/Summary.h"

namespace bytespec {

/// Whether some case of the summary counts rounds by none of the loop's variables.
bool needsRoundCounter(const Summary &summary);

/// States a summary as conjectures about the loop that it would replace, under the facts on entry.
/// If it needs a round counter, that is the loop's last variable, a long that counts from 0.
void claimSummary(Context &context, const Step &loop, const Summary &summary);

/// What the current path has assumed, as one condition.
Term pathCondition(Context &context);

/// Bounds that hold of everything that a method returns.
class ResultBounds {
public:
  explicit ResultBounds(Context &context) : context(context) {}

  /// Until this is called, nothing is looked for.
  void propose(llvm::ArrayRef<Term> parameters);
  void weed(Term result);
  void claim();

private:
  Context &context;
  /// The tightest first.
  llvm::SmallVector<Term, 4> lower, upper;
};

} // namespace bytespec
