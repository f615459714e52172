// Java's int and long arithmetic on plain words, an int being sign-extended. It is inline because
// the evaluator spends its time here; everything else goes through Fold.h.
#pragma once

#include "ir/Op.h"

#include <algorithm>

namespace bytespec {

inline int64_t wrapTo(Sort sort, uint64_t value) {
  return sort == Sort::Int ? static_cast<int32_t>(value) : static_cast<int64_t>(value);
}

/// `op` on one or two words, the first of which has the sort bool, int or long. Empty for an
/// operator whose result is not such a word.
[[gnu::always_inline]] inline std::optional<int64_t> foldWords(Op op, Sort sort, int64_t a,
                                                               int64_t b) {
  const auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
  const auto distance = [&] { return y & (sort == Sort::Int ? 31 : 63); };
  switch (op) {
  case Op::Not: return a ^ 1;
  case Op::Eq: return a == b;
  case Op::Lt: return a < b;
  case Op::Add: return wrapTo(sort, x + y);
  case Op::Sub: return wrapTo(sort, x - y);
  case Op::Mul: return wrapTo(sort, x * y);
  case Op::Div: return b == 0 ? 0 : b == -1 ? wrapTo(sort, -x) : a / b;
  case Op::Rem: return b == 0 ? a : b == -1 ? 0 : a % b;
  case Op::Neg: return wrapTo(sort, -x);
  case Op::Min: return std::min(a, b);
  case Op::Max: return std::max(a, b);
  case Op::Abs: return a < 0 ? wrapTo(sort, -x) : a;
  case Op::Compare: return a < b ? -1 : a == b ? 0 : 1;
  case Op::And:
  case Op::BitAnd: return a & b;
  case Op::Or:
  case Op::BitOr: return a | b;
  case Op::BitXor: return a ^ b;
  case Op::Shl: return wrapTo(sort, x << distance());
  case Op::Shr: return a >> distance();
  case Op::Ushr: return wrapTo(sort, (sort == Sort::Int ? x & UINT32_MAX : x) >> distance());
  case Op::ToByte: return static_cast<int8_t>(a);
  case Op::ToShort: return static_cast<int16_t>(a);
  case Op::ToChar: return static_cast<uint16_t>(a);
  case Op::ToInt: return static_cast<int32_t>(a);
  case Op::ToLong: return a;
  default: return std::nullopt;
  }
}

} // namespace bytespec
