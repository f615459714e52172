#include "eval/Value.h"

#include "support/Error.h"

namespace bytespec::eval {
namespace {

/// A text, a large integer or an open NaN.
struct ScalarCell final : Cell {
  static constexpr Kind CellKind = Kind::Scalar;
  explicit ScalarCell(const Scalar &scalar)
      : Cell(CellKind, 2 * sizeof(*this) + (scalar.text ? 2 * scalar.text->size() : 0)),
        scalar(scalar) {}
  Scalar scalar;
};

} // namespace

Value unknown(const llvm::Twine &reason) { return {0, new Unknown(reason.str())}; }

Value known(Value value) {
  if (const auto *open = value.as<Unknown>())
    throw GiveUp(open->reason);
  return value;
}

Value fromScalar(const Scalar &scalar) {
  const bool isWord = !scalar.openNaN && !scalar.text && !scalar.integer;
  return {scalar.bits, isWord ? nullptr : new ScalarCell(scalar)};
}

Scalar toScalar(const Value &value, Sort sort) {
  const auto *cell = value.as<ScalarCell>();
  return cell ? cell->scalar : Scalar{.sort = sort, .bits = value.bits};
}

Value fromText(std::u16string units) {
  return fromScalar(
      {.sort = Sort::Text, .text = std::make_shared<const std::u16string>(std::move(units))});
}

std::u16string_view textOf(const Value &value) {
  const auto *cell = value.as<ScalarCell>();
  return cell && cell->scalar.text ? std::u16string_view(*cell->scalar.text) : u"";
}

} // namespace bytespec::eval
