#include "facts/Interval.h"

#include <llvm/ADT/StringSwitch.h>

namespace bytespec {
namespace {

constexpr Wide Large = Infinite / 2;

Interval saturated(Wide lo, Wide hi) {
  return {lo <= -Large ? -Infinite : std::min(lo, Large - 1),
          hi >= Large ? Infinite : std::max(hi, 1 - Large)};
}

Wide product(Wide a, Wide b) {
  Wide result = 0;
  if (__builtin_mul_overflow(a, b, &result))
    return (a < 0) == (b < 0) ? Infinite : -Infinite;
  return result;
}

} // namespace

Interval Interval::ofType(llvm::StringRef type) {
  return llvm::StringSwitch<Interval>(type)
      .Case("boolean", {0, 1})
      .Case("byte", {INT8_MIN, INT8_MAX})
      .Case("char", {0, UINT16_MAX})
      .Case("short", {INT16_MIN, INT16_MAX})
      .Default({});
}

Interval Interval::operator+(Interval other) const {
  return saturated(lo + other.lo, hi + other.hi);
}

Interval Interval::operator*(Interval other) const {
  const auto [least, greatest] = std::minmax(
      {product(lo, other.lo), product(lo, other.hi), product(hi, other.lo), product(hi, other.hi)});
  return saturated(least, greatest);
}

} // namespace bytespec
