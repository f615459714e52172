// How many rounds a loop's comparisons of linear variables let it go on for, exactly through
// overflow. Counts are linear forms over the mathematical integers.
#pragma once

#include "rewrite/loops/Inductions.h"

namespace bytespec {

struct TripCount {
  /// What must hold on entry for the rest to apply. Where it does not, the first round is the last.
  llvm::SmallVector<Term, 4> needs;
  /// If not null, nothing else is settled until this is decided on entry.
  Term undecided = nullptr;
  /// The loop goes round at most the least of these, none of which is negative.
  llvm::SmallVector<Linear, 2> limits;
  /// The conditions that are not about linear variables, and can stop it sooner.
  llvm::SmallVector<Literal, 2> others;
};

/// Leaves the needs assumed.
TripCount countTrips(Inductions &inductions);

} // namespace bytespec
