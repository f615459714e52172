#include "ir/Literal.h"

#include <llvm/ADT/StringExtras.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace bytespec {
namespace {

template <typename Real> using BitsOf = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;

template <typename Real>
constexpr auto CanonicalNaN = std::bit_cast<BitsOf<Real>>(std::numeric_limits<Real>::quiet_NaN());

bool isWhole(llvm::StringRef text) {
  if (text.consume_front("0x"))
    return !text.empty() && llvm::all_of(text, llvm::isHexDigit);
  text.consume_front("-");
  return !text.empty() && llvm::all_of(text, llvm::isDigit);
}

[[noreturn]] void failAs(const Sexp &sexp, Sort sort) {
  sexp.fail(spellName(sexp.text) + " is not a value of the sort " + nameOf(sort));
}

/// As in Java, hexadecimal gives the bits, sign and all.
Payload parseWhole(const Sexp &sexp, llvm::StringRef text, Sort sort) {
  int64_t value = 0;
  if (uint64_t bits = 0; text.consume_front("0x")) {
    if (text.getAsInteger(16, bits) || (sort == Sort::Int && bits > UINT32_MAX) ||
        (sort == Sort::Integer && bits > INT64_MAX))
      failAs(sexp, sort);
    value = sort == Sort::Int ? static_cast<int32_t>(bits) : static_cast<int64_t>(bits);
  } else if (text.getAsInteger(10, value)) {
    if (sort != Sort::Integer)
      failAs(sexp, sort);
    const std::string sign = text.consume_front("-") ? "-" : "";
    return {.name = Symbol(sign + text.ltrim('0').str()), .sort = sort};
  }
  if (sort == Sort::Int && value != static_cast<int32_t>(value))
    failAs(sexp, sort);
  return {.number = value, .sort = sort};
}

template <typename Real> std::optional<int64_t> parseReal(llvm::StringRef text) {
  BitsOf<Real> bits = CanonicalNaN<Real>;
  if (text.consume_front("NaN")) {
    if (text.size() > 1 && text.drop_front(2).getAsInteger(16, bits))
      return std::nullopt;
    return std::isnan(std::bit_cast<Real>(bits)) ? std::optional<int64_t>(bits) : std::nullopt;
  }
  Real value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || std::isnan(value))
    return std::nullopt;
  return std::bit_cast<BitsOf<Real>>(value);
}

Payload parseFloating(const Sexp &sexp, llvm::StringRef text, Sort sort) {
  const auto bits = sort == Sort::Float ? parseReal<float>(text) : parseReal<double>(text);
  if (!bits)
    failAs(sexp, sort);
  return {.number = *bits, .sort = sort};
}

template <typename Real> std::string spellReal(int64_t number, const std::string &suffix) {
  const auto bits = static_cast<BitsOf<Real>>(number);
  const auto value = std::bit_cast<Real>(bits);
  if (std::isnan(value))
    return "NaN" + suffix + (bits == CanonicalNaN<Real> ? "" : ":" + llvm::utohexstr(bits, true));
  if (std::isinf(value))
    return (value < 0 ? "-Infinity" : "Infinity") + suffix;
  std::array<char, 32> buffer{};
  const std::string digits(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  return digits + (isWhole(digits) ? ".0" : "") + suffix;
}

} // namespace

bool isBareInteger(const Sexp &sexp) { return sexp.kind == Sexp::Atom && isWhole(sexp.text); }

std::optional<Payload> parseLiteral(const Sexp &sexp, Sort wanted) {
  if (sexp.kind != Sexp::Atom)
    return std::nullopt;
  const llvm::StringRef text = sexp.text, stem = text.drop_back();
  if (text == "true" || text == "false")
    return Payload{.number = text == "true" ? 1 : 0, .sort = Sort::Bool};
  if (isWhole(text))
    return isFloating(wanted) ? parseFloating(sexp, text, wanted)
                              : parseWhole(sexp, text, isIntegral(wanted) ? wanted : Sort::Int);
  if ((text.back() == 'L' || text.back() == 'Z') && isWhole(stem))
    return parseWhole(sexp, stem, text.back() == 'L' ? Sort::Long : Sort::Integer);
  if (const llvm::StringRef kind = text.split(':').first; kind == "NaNf" || kind == "NaNd")
    return parseFloating(sexp, text, kind == "NaNf" ? Sort::Float : Sort::Double);

  const llvm::StringRef magnitude = text.drop_front(text.front() == '-' ? 1 : 0);
  const bool numeric = !magnitude.empty() && llvm::isDigit(magnitude.front());
  if (!numeric && magnitude != "Infinityf" && magnitude != "Infinityd")
    return std::nullopt;
  if (text.back() != 'f' && text.back() != 'd')
    sexp.fail(spellName(text) + " is not a number; write one like 5, 5L, 1.5f or 1.5d");
  return parseFloating(sexp, stem, text.back() == 'f' ? Sort::Float : Sort::Double);
}

std::string spellLiteral(const Payload &constant) {
  std::string digits = constant.name ? constant.name.string() : std::to_string(constant.number);
  switch (constant.sort) {
  case Sort::Bool: return constant.number != 0 ? "true" : "false";
  case Sort::Long: return digits + "L";
  case Sort::Integer: return digits + "Z";
  case Sort::Float: return spellReal<float>(constant.number, "f");
  case Sort::Double: return spellReal<double>(constant.number, "d");
  default: return digits;
  }
}

} // namespace bytespec
