// The interval and the known bits of an integer term: from its form, and from the bounds that the
// path has put on it and its subterms.
#pragma once

#include "facts/DeclaredTypes.h"
#include "facts/Interval.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
struct KnownBits;
} // namespace llvm

namespace bytespec {

class Ranges {
public:
  explicit Ranges(DeclaredTypes &types) : types(types) {}

  Interval of(Term term) { return within(term, 0); }
  /// What the path says of the term itself.
  Interval boundOn(Term term) const { return bounds.lookup(term) & Interval::of(term->sort); }
  /// Whether the bits that are known of two ints or longs tell them apart.
  bool differInBits(Term a, Term b);
  bool shareNoBits(Term a, Term b);

  /// A bound that holds on every path.
  void declare(Term term, Interval bound) { always[term] = {1, bound}; }
  void narrow(Term term, Interval bound);
  size_t mark() const { return trail.size(); }
  void undo(size_t mark);

private:
  Interval within(Term term, unsigned depth);
  Interval intrinsic(Term term);
  Interval derive(Term term, llvm::function_ref<Interval(Term)> rangeOf);
  llvm::KnownBits bitsOf(Term term, unsigned depth);

  struct Remembered {
    uint32_t version = 0;
    Interval range;
  };
  DeclaredTypes &types;
  TermMap<Interval> bounds;
  std::vector<std::pair<Term, Interval>> trail;
  uint32_t version = 1;
  TermMap<Remembered> onPath, always;
};

} // namespace bytespec
