// The counter by which a loop's rounds are indexed: one of its own variables if that goes by one
// and cannot wrap, and otherwise the number of rounds so far.
#pragma once

#include "rewrite/loops/Inductions.h"

namespace bytespec {

class Counting {
public:
  Counting(Inductions &inductions, llvm::ArrayRef<Linear> limits);

  /// Assumes that the loop goes on at the count, as far as the limits go.
  void assumeGoesOn(Term count);
  /// Assumes that the loop reaches `a` before `b`.
  void assumeEarlier(Term a, Term b);
  /// The number of rounds from one count to another, wrapped to the sort.
  Term elapsed(Term from, Term to, Sort sort);
  /// The counts that come before this one, as a binder's range.
  std::pair<Term, Term> before(Term count);
  /// A binder over the counts before `count`. The body is over `each`.
  Term over(Op binder, Term count, Term body);
  /// The earliest or the latest count before `count` at which the condition holds. If there is
  /// none, the count that lies just beyond the search.
  Term earliest(Term count, Term condition) {
    return over(direction > 0 ? Op::First : Op::Last, count, condition);
  }
  Term latest(Term count, Term condition) {
    return over(direction > 0 ? Op::Last : Op::First, count, condition);
  }

  Term first = nullptr, limit = nullptr;
  int direction = 1;
  /// `each` stands for any round that is followed by another, and `now` for any round at all.
  Term each, now;

private:
  bool choose(size_t variable, llvm::ArrayRef<Linear> limits);
  void stopAt(const Linear &start, llvm::ArrayRef<Linear> limits);

  Inductions &inductions;
  Context &context;
};

} // namespace bytespec
