#include "english/Fragment.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

/// Java lets `a + b >> 1` and `a & 1 | b` go without parentheses, but people do not.
bool isBitwise(unsigned precedence) {
  return precedence == Shift || (precedence >= BitwiseOr && precedence <= BitwiseAnd);
}

unsigned neededInCode(unsigned precedence, llvm::StringRef before, llvm::StringRef after) {
  const bool opens = before.ends_with("(") || before.ends_with("[") || before.ends_with(", ");
  if (opens && (after.starts_with(")") || after.starts_with("]")))
    return Loose;
  if (opens && after.starts_with(","))
    return Trailing;
  if (after.starts_with(".") || after.starts_with("["))
    return Primary;
  if (precedence == Unary)
    return Leading;
  if (precedence >= Cast || isBitwise(precedence))
    return Cast;
  if (precedence == Equality || precedence == Relation)
    return Additive;
  if (precedence == Ternary)
    return after.empty() ? Ternary : Disjunction;
  return before.empty() ? precedence : precedence + 1;
}

bool areAlike(const Fragment *a, const Fragment *b, unsigned &effort) {
  if (a == b || !a || !b || effort == 0)
    return a == b;
  --effort;
  return !a->isObject && !b->isObject && a->kind != Fragment::StepNumber &&
         std::ranges::equal(a->pieces, b->pieces, [&](const Piece &x, const Piece &y) {
           return x.text == y.text && areAlike(x.part, y.part, effort);
         });
}

} // namespace

bool areAlike(const Fragment &a, const Fragment &b) {
  unsigned effort = 64;
  return areAlike(&a, &b, effort);
}

Form formOf(Op op) {
  Form form{.pattern = infoOf(op).english};
  if (!form.pattern.consumeInteger(10, form.precedence))
    form.pattern = form.pattern.drop_front();
  return form;
}

uint8_t neededBetween(Fragment::Kind kind, unsigned precedence, llvm::StringRef before,
                      llvm::StringRef after) {
  if (kind == Fragment::Code)
    return neededInCode(precedence, before, after);
  if (after.starts_with(".") || after.starts_with("["))
    return Primary;
  if (precedence > Conjunction)
    return Shift;
  return after.empty() && precedence == Loose ? Loose : Disjunction;
}

uint32_t lengthOf(llvm::ArrayRef<Piece> pieces) {
  size_t length = 0;
  for (const Piece &piece : pieces)
    length += !piece.part                ? piece.text.size()
              : piece.part->name.empty() ? piece.part->length
                                         : piece.part->name.size();
  return std::min<size_t>(length, UINT16_MAX);
}

bool havePiecesAlike(llvm::ArrayRef<Piece> a, llvm::ArrayRef<Piece> b) {
  return std::ranges::equal(
      a, b, [](const Piece &x, const Piece &y) { return x.part == y.part && x.text == y.text; });
}

Fragment *Fragments::make(Fragment::Kind kind, unsigned precedence, llvm::ArrayRef<Piece> pieces) {
  auto *fragment = new (arena) Fragment{.kind = kind,
                                        .precedence = static_cast<uint8_t>(precedence),
                                        .pieces = save(pieces),
                                        .index = static_cast<uint32_t>(made.size()),
                                        .birth = position,
                                        .length = lengthOf(pieces)};
  for (const Piece &piece : pieces)
    if (const Fragment *part = piece.part) {
      fragment->hasTense |= part->hasTense;
      fragment->isHeld |= part->isHeld;
      fragment->followsCall |= part->followsCall;
      fragment->moment = std::max(fragment->moment, part->moment);
      fragment->latestRead = std::max(fragment->latestRead, part->latestRead);
      fragment->freeVariables |= part->freeVariables;
    }
  return made.emplace_back(fragment);
}

Fragment *Fragments::word(const llvm::Twine &text, unsigned precedence) {
  return make(Fragment::Code, precedence, {{save(text)}});
}

Fragment *Fragments::fill(Fragment::Kind kind, unsigned precedence, llvm::StringRef pattern,
                          llvm::ArrayRef<Fragment *> parts) {
  llvm::SmallVector<Piece, 8> pieces;
  for (size_t hole = 0; (hole = pattern.find('$')) != llvm::StringRef::npos;) {
    const llvm::StringRef before = pattern.take_front(hole);
    Fragment *part = parts[pattern[hole + 1] - '0'];
    pattern = pattern.drop_front(hole + 2);
    if (!before.empty())
      pieces.push_back({before});
    pieces.push_back({{}, part, neededBetween(kind, precedence, before, pattern)});
  }
  if (!pattern.empty())
    pieces.push_back({pattern});
  return make(kind, precedence, pieces);
}

Fragment *Fragments::code(unsigned precedence, llvm::StringRef pattern,
                          llvm::ArrayRef<Fragment *> parts) {
  return fill(Fragment::Code, precedence, pattern, parts);
}

Fragment *Fragments::prose(unsigned precedence, llvm::StringRef pattern,
                           llvm::ArrayRef<Fragment *> parts) {
  return fill(Fragment::Prose, precedence, pattern, parts);
}

Fragment *Fragments::list(Fragment::Kind kind, unsigned precedence,
                          llvm::ArrayRef<Fragment *> items, unsigned needs,
                          llvm::StringRef separator, llvm::StringRef last) {
  llvm::SmallVector<Piece, 8> pieces;
  for (const auto [index, item] : llvm::enumerate(items)) {
    const bool isLast = index + 1 == items.size();
    if (index > 0)
      pieces.push_back({isLast ? last : separator});
    pieces.push_back({{}, item, static_cast<uint8_t>(isLast && precedence == Loose ? 0 : needs)});
  }
  Fragment *listed = make(kind, precedence, pieces);
  listed->isList = true;
  return listed;
}

Fragment *Fragments::application(Fragment *function, llvm::ArrayRef<Fragment *> arguments) {
  Fragment *listed = list(Fragment::Code, Loose, arguments, Trailing, ", ", ", ");
  llvm::SmallVector<Piece, 8> pieces(function->pieces);
  pieces.push_back({"("});
  llvm::append_range(pieces, listed->pieces);
  pieces.push_back({")"});
  return make(Fragment::Code, Primary, pieces);
}

Fragment *Fragments::equation(Fragment *name, Fragment *value, Precedence precedence) {
  return make(Fragment::Code, precedence, {{{}, name}, {"\x01=\x01"}, {{}, value, precedence}});
}

Fragment *Fragments::stepNumber(uint32_t moment) {
  Fragment *&number = numbers[moment];
  if (!number) {
    number = make(Fragment::StepNumber, Primary, {});
    number->moment = moment;
  }
  return number;
}

} // namespace bytespec::english
