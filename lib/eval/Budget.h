// What one call, or one lazily run initialiser, may spend. Limits are counts, so that an answer
// does not depend on the machine or its load.
#pragma once

#include "eval/Value.h"
#include "support/Error.h"

namespace bytespec::eval {

struct Budget {
  /// The least cost of a round or a call. A larger one costs a unit for each of its terms.
  static constexpr int64_t RoundCost = 64;
  /// Of an element that is copied, a value of a binder's variable, or an unbounded operand.
  static constexpr int64_t ElementCost = 16;
  static constexpr int64_t MaxBytes = int64_t{768} << 20;
  static constexpr int64_t MaxDepth = 100000;

  int64_t work = RoundCost << 25;
  int64_t depth = 0;
  int64_t bytesAtStart = Cell::liveBytes;

  void spend(int64_t units) {
    work -= units;
    if (work < 0)
      throw GiveUp("the call takes too many steps");
    if (Cell::liveBytes - bytesAtStart > MaxBytes)
      throw GiveUp("the call needs too much memory");
  }
  void spendRound(int64_t terms) { spend(std::max(RoundCost, terms)); }
};

} // namespace bytespec::eval
