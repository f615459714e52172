// Intervals of mathematical integers, wide enough for the product of two longs to be seen to
// overflow.
#pragma once

#include "ir/Sort.h"

#include <algorithm>
#include <cstdint>

namespace bytespec {

__extension__ using Wide = __int128;

/// A bound that reaches half of this stands for no bound.
constexpr Wide Infinite = Wide{1} << 100;

inline unsigned widthOf(Sort sort) { return sort == Sort::Int ? 32 : 64; }

struct Interval {
  Wide lo = -Infinite, hi = Infinite;

  static Interval of(Sort sort) {
    if (!isBits(sort))
      return {};
    const Wide half = Wide{1} << (widthOf(sort) - 1);
    return {-half, half - 1};
  }
  /// Of boolean, byte, char and short; any other type has no bounds but its sort's.
  static Interval ofType(llvm::StringRef type);

  bool contains(Interval other) const { return lo <= other.lo && other.hi <= hi; }
  bool contains(Wide value) const { return lo <= value && value <= hi; }
  bool meets(Interval other) const { return lo <= other.hi && other.lo <= hi; }
  bool isFinite() const { return -Infinite < lo && hi < Infinite; }
  bool operator==(const Interval &) const = default;

  Interval operator&(Interval other) const {
    return {std::max(lo, other.lo), std::min(hi, other.hi)};
  }
  Interval operator|(Interval other) const {
    return {std::min(lo, other.lo), std::max(hi, other.hi)};
  }
  Interval operator-() const { return {-hi, -lo}; }
  Interval operator+(Interval other) const;
  Interval operator*(Interval other) const;
};

inline Wide floorDivide(Wide a, Wide positive) {
  return a >= 0 ? a / positive : -((positive - 1 - a) / positive);
}

} // namespace bytespec
