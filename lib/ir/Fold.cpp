// Floats are computed by the host, whose IEEE 754 arithmetic is Java's so long as every operation
// rounds to its own type.
#include "ir/Fold.h"

#include "ir/Arithmetic.h"
#include "support/JavaNames.h"

#include <llvm/Support/raw_ostream.h>

#include <bit>
#include <cfloat>
#include <cmath>

namespace bytespec {
namespace {

static_assert(FLT_EVAL_METHOD == 0 && std::numeric_limits<double>::is_iec559);

using llvm::DynamicAPInt;
using Operands = llvm::ArrayRef<Scalar>;
using Units = std::u16string_view;

Scalar makeBool(bool value) { return {.sort = Sort::Bool, .bits = value ? 1 : 0}; }
Scalar makeInt(int64_t value) { return {.sort = Sort::Int, .bits = wrapTo(Sort::Int, value)}; }

Scalar makeText(std::u16string units) {
  return {.sort = Sort::Text, .text = std::make_shared<const std::u16string>(std::move(units))};
}

Scalar makeInteger(const DynamicAPInt &value) {
  if (value >= INT64_MIN && value <= INT64_MAX)
    return {.sort = Sort::Integer, .bits = static_cast<int64_t>(value)};
  return {.sort = Sort::Integer, .integer = std::make_shared<const DynamicAPInt>(value)};
}

Scalar computed(float value) {
  const bool nan = std::isnan(value);
  return {Sort::Float, nan, nan ? 0x7fc00000 : std::bit_cast<uint32_t>(value)};
}

Scalar computed(double value) {
  const bool nan = std::isnan(value);
  return {Sort::Double, nan, nan ? 0x7ff8000000000000 : std::bit_cast<int64_t>(value)};
}

template <typename Real> Real realOf(const Scalar &scalar) {
  using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
  return std::bit_cast<Real>(static_cast<Bits>(scalar.bits));
}

bool isNaN(const Scalar &scalar) {
  return scalar.sort == Sort::Float ? std::isnan(realOf<float>(scalar))
                                    : std::isnan(realOf<double>(scalar));
}

Units unitsOf(const Scalar &scalar) { return scalar.text ? Units(*scalar.text) : Units(); }

DynamicAPInt integerOf(const Scalar &scalar) {
  return scalar.integer ? *scalar.integer : DynamicAPInt(scalar.bits);
}

std::string decimalOf(const DynamicAPInt &value) {
  std::string digits;
  llvm::raw_string_ostream out(digits);
  value.print(out);
  return digits;
}

DynamicAPInt parseDecimal(llvm::StringRef digits) {
  const bool negative = digits.consume_front("-");
  DynamicAPInt value(0);
  for (const char digit : digits)
    value = value * 10 + (digit - '0');
  return negative ? -value : value;
}

uint64_t lowWord(const Scalar &integer) {
  if (!integer.integer)
    return integer.bits;
  const DynamicAPInt &value = *integer.integer;
  const DynamicAPInt half(int64_t{1} << 32);
  const auto low = [&](const DynamicAPInt &x) -> uint64_t { return int64_t(mod(x, half)); };
  return low(floorDiv(value, half)) << 32 | low(value);
}

std::optional<Scalar> foldBits(Op op, Operands operands) {
  const Scalar &first = operands.front();
  const int64_t a = first.bits;
  switch (op) {
  case Op::ToFloat: return computed(static_cast<float>(a));
  case Op::ToDouble: return computed(static_cast<double>(a));
  case Op::ToInteger: return Scalar{.sort = Sort::Integer, .bits = a};
  case Op::BitsFloat: return Scalar{.sort = Sort::Float, .bits = static_cast<uint32_t>(a)};
  case Op::BitsDouble: return Scalar{.sort = Sort::Double, .bits = a};
  case Op::Decimal: return makeText(decodeJavaString(std::to_string(a)));
  case Op::CharText: return makeText({static_cast<char16_t>(a)});
  default: break;
  }
  const std::optional<int64_t> word = foldWords(op, first.sort, a, operands.back().bits);
  if (!word)
    return std::nullopt;
  switch (infoOf(op).sorts.back()) {
  case 'b': return makeBool(*word != 0);
  case 'i': return makeInt(*word);
  case 'l': return Scalar{.sort = Sort::Long, .bits = *word};
  default: return Scalar{.sort = first.sort, .bits = *word};
  }
}

DynamicAPInt choose(const DynamicAPInt &n, int64_t k) {
  DynamicAPInt result(k >= 0 && k <= 64 ? 1 : 0);
  for (int64_t i = 0; i < k && result != 0; ++i)
    result = result * (n - i) / (i + 1);
  return result;
}

Scalar power(const Scalar &base, DynamicAPInt exponent) {
  uint64_t result = 1;
  for (auto square = static_cast<uint64_t>(base.bits); exponent > 0; exponent /= 2) {
    result *= exponent % 2 == 1 ? square : 1;
    square *= square;
  }
  return {.sort = base.sort, .bits = wrapTo(base.sort, result)};
}

std::optional<Scalar> foldIntegers(Op op, Operands operands) {
  const DynamicAPInt a = integerOf(operands.front()), b = integerOf(operands.back());
  switch (op) {
  case Op::Eq: return makeBool(a == b);
  case Op::Lt: return makeBool(a < b);
  case Op::Add: return makeInteger(a + b);
  case Op::Sub: return makeInteger(a - b);
  case Op::Mul: return makeInteger(a * b);
  case Op::Div: return makeInteger(b == 0 ? b : a / b);
  case Op::Rem: return makeInteger(b == 0 ? a : a - a / b * b);
  case Op::EDiv: return makeInteger(b == 0 ? b : b > 0 ? floorDiv(a, b) : -floorDiv(a, -b));
  case Op::EMod: return makeInteger(b == 0 ? a : mod(a, abs(b)));
  case Op::Choose: return makeInteger(choose(a, operands[1].bits));
  case Op::Neg: return makeInteger(-a);
  case Op::Min: return makeInteger(a < b ? a : b);
  case Op::Max: return makeInteger(a < b ? b : a);
  case Op::Abs: return makeInteger(abs(a));
  case Op::ToInt: return makeInt(wrapTo(Sort::Int, lowWord(operands[0])));
  case Op::ToLong:
    return Scalar{.sort = Sort::Long, .bits = wrapTo(Sort::Long, lowWord(operands[0]))};
  // Reading the digits rounds once, where going through a double would round twice.
  case Op::ToFloat: return computed(std::strtof(decimalOf(a).c_str(), nullptr));
  case Op::ToDouble: return computed(std::strtod(decimalOf(a).c_str(), nullptr));
  default: return std::nullopt;
  }
}

template <typename Word> Word saturate(double value) {
  using Limits = std::numeric_limits<Word>;
  constexpr auto least = static_cast<double>(Limits::min());
  if (std::isnan(value))
    return 0;
  return value <= least ? Limits::min() : value >= -least ? Limits::max() : Word(value);
}

std::optional<Scalar> sameReal(const Scalar &a, const Scalar &b) {
  if ((a.openNaN || b.openNaN) && isNaN(a) && isNaN(b))
    return std::nullopt;
  return makeBool(a.bits == b.bits);
}

template <typename Real> std::optional<Scalar> foldReals(Op op, Operands operands) {
  const Scalar &first = operands.front();
  const Real a = realOf<Real>(first), b = realOf<Real>(operands.back());
  const auto ifFixed = [&](Scalar bits) { return first.openNaN ? std::optional<Scalar>() : bits; };
  switch (op) {
  case Op::Eq: return sameReal(first, operands.back());
  case Op::FAdd: return computed(a + b);
  case Op::FSub: return computed(a - b);
  case Op::FMul: return computed(a * b);
  case Op::FDiv: return computed(a / b);
  case Op::FRem: return computed(std::fmod(a, b));
  case Op::FNeg: return computed(-a);
  case Op::FSqrt: return computed(std::sqrt(a));
  case Op::FFloor: return computed(std::floor(a));
  case Op::FCeil: return computed(std::ceil(a));
  case Op::FRint: return computed(std::nearbyint(a));
  case Op::Fma: return computed(std::fma(a, realOf<Real>(operands[1]), b));
  case Op::FEq: return makeBool(a == b);
  case Op::FLt: return makeBool(a < b);
  case Op::FLe: return makeBool(a <= b);
  case Op::FCmpL: return makeInt(a > b ? 1 : a == b ? 0 : -1);
  case Op::FCmpG: return makeInt(a < b ? -1 : a == b ? 0 : 1);
  case Op::ToInt: return makeInt(saturate<int32_t>(a));
  case Op::ToLong: return Scalar{.sort = Sort::Long, .bits = saturate<int64_t>(a)};
  case Op::ToFloat: return first.sort == Sort::Float ? first : computed(static_cast<float>(a));
  case Op::ToDouble: return first.sort == Sort::Double ? first : computed(static_cast<double>(a));
  case Op::FloatBits: return ifFixed(makeInt(first.bits));
  case Op::DoubleBits: return ifFixed({.sort = Sort::Long, .bits = first.bits});
  default: return std::nullopt;
  }
}

/// The nearest position in the text, its end included.
size_t positionIn(Units text, int64_t index) {
  return std::clamp<int64_t>(index, 0, std::ssize(text));
}

char16_t charAt(Units text, int64_t index) {
  return index >= 0 && index < std::ssize(text) ? text[index] : 0;
}

Units substring(Units text, int64_t begin, int64_t end) {
  return text.substr(0, positionIn(text, end)).substr(positionIn(text, std::min(begin, end)));
}

uint32_t hashCode(Units text) {
  uint32_t hash = 0;
  for (const char16_t unit : text)
    hash = 31 * hash + unit;
  return hash;
}

int64_t compareTexts(Units a, Units b) {
  const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  return x != a.end() && y != b.end() ? *x - *y : std::ssize(a) - std::ssize(b);
}

int64_t indexOf(Units text, Units part, int64_t from) {
  const size_t index = text.find(part, positionIn(text, from));
  return index == Units::npos ? -1 : static_cast<int64_t>(index);
}

bool isLatin1(Units text) {
  return std::ranges::all_of(text, [](char16_t unit) { return unit < 0x100; });
}

int8_t byteAt(Units text, int64_t index) {
  return static_cast<int8_t>(isLatin1(text) ? charAt(text, index)
                                            : charAt(text, index >> 1) >> 8 * (index & 1));
}

std::optional<Scalar> foldTexts(Op op, Operands operands) {
  const Units a = unitsOf(operands.front()), b = operands.size() > 1 ? unitsOf(operands[1]) : u"";
  const int64_t last = operands.back().bits;
  switch (op) {
  case Op::Eq: return makeBool(a == b);
  case Op::TextLength: return makeInt(std::ssize(a));
  case Op::CharAt: return makeInt(charAt(a, last));
  case Op::Concat:
    if (a.size() + b.size() > MaxTextLength)
      return std::nullopt;
    return makeText(std::u16string(a).append(b));
  case Op::Substring: return makeText(std::u16string(substring(a, operands[1].bits, last)));
  case Op::TextHash: return makeInt(hashCode(a));
  case Op::TextCompare: return makeInt(compareTexts(a, b));
  case Op::TextFind: return makeInt(indexOf(a, b, last));
  case Op::TextCoder: return makeInt(isLatin1(a) ? 0 : 1);
  case Op::TextByte: return makeInt(byteAt(a, last));
  default: return std::nullopt;
  }
}

} // namespace

bool isFoldable(Op op) {
  const OpInfo &info = infoOf(op);
  return (info.traits & ~OpInfo::Commutative) == 0 && op != Op::Tail && op != Op::Append &&
         info.sorts.find_first_of("rh?*!") == llvm::StringRef::npos;
}

std::optional<Scalar> fold(Op op, Operands operands) {
  if (op == Op::Ite)
    return operands[operands[0].bits != 0 ? 1 : 2];
  if (op == Op::Power)
    return power(operands[0], integerOf(operands[1]));
  switch (operands.front().sort) {
  case Sort::Bool:
  case Sort::Int:
  case Sort::Long: return foldBits(op, operands);
  case Sort::Integer: return foldIntegers(op, operands);
  case Sort::Float: return foldReals<float>(op, operands);
  case Sort::Double: return foldReals<double>(op, operands);
  case Sort::Text: return foldTexts(op, operands);
  default: return std::nullopt;
  }
}

std::optional<Scalar> scalarOf(Term term) {
  if (term->is(Op::Text))
    return makeText(decodeJavaString(term->name.str()));
  if (!term->is(Op::Const))
    return std::nullopt;
  if (term->sort == Sort::Integer && term->name)
    return makeInteger(parseDecimal(term->name.str()));
  return Scalar{.sort = term->sort, .bits = term->number};
}

Term termOf(TermPool &terms, const Scalar &scalar) {
  if (scalar.openNaN)
    return nullptr;
  if (scalar.sort == Sort::Text)
    return terms.named(Op::Text, Symbol(encodeJavaString(unitsOf(scalar))));
  if (!scalar.integer)
    return terms.constant(scalar.sort, scalar.bits);
  const Symbol digits(decimalOf(*scalar.integer));
  return terms.make(Op::Const, {}, {.name = digits, .sort = Sort::Integer});
}

} // namespace bytespec
