// Wording of constants, arithmetic and concatenation.
#include "english/Wording.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

bool fitsInt(int64_t number) { return number == static_cast<int32_t>(number); }

/// Whether Java would make the conversion by itself.
bool isWidening(Term term) {
  if (!term->is(Op::ToLong) && !term->is(Op::ToFloat) && !term->is(Op::ToDouble))
    return false;
  return term->operand(0)->sort < term->sort;
}

/// Whether the term's sort would be lost, if it were shown without its cast or suffix.
bool needsMark(Term term) {
  return isWidening(term) || (term->is(Op::Const) && term->sort == Sort::Long);
}

bool isNegative(Term term) {
  return term->is(Op::Const) && isIntegral(term->sort) && term->number < 0 &&
         wellKnownName(term).empty();
}

bool isBitwise(Op op) { return op == Op::BitAnd || op == Op::BitOr || op == Op::BitXor; }
bool isShift(Op op) { return op == Op::Shl || op == Op::Shr || op == Op::Ushr; }

/// Runs of ones or zeros show better in hexadecimal, and so do the bits of a large constant.
bool looksLikeBits(Term constant, Style style) {
  const uint64_t bits =
      constant->sort == Sort::Int ? static_cast<uint32_t>(constant->number) : constant->number;
  if (constant->sort == Sort::Integer || (constant->number > -10 && constant->number < 10))
    return false;
  return style == Style::Mask || (bits >= 0xffff && constant->number % 10000 != 0 &&
                                  constant->number > 0 && llvm::isShiftedMask_64(bits));
}

/// What String.valueOf is applied to, where `+` would do that by itself.
Term converted(Term text) {
  if (text->is(Op::Decimal) || text->is(Op::CharText))
    return text->operand(0);
  return nullptr;
}

} // namespace

/// Any constant of the class with that value would be true, but a small one is likely to be chance.
llvm::StringRef Wording::constantName(Term term, Style style) const {
  const Variable *variable = constants.lookup(term);
  if (!variable || style == Style::Distance)
    return {};
  if (term->is(Op::String))
    return term->operand(0)->name.str().size() > variable->name.str().size() ? names.lookup(term)
                                                                             : "";
  if (isFloating(term->sort))
    return spellFloating(term).size() > 4 ? names.lookup(term) : "";
  const bool isPlain = (term->number >= -1 && term->number <= 2) ||
                       (style == Style::Plain && term->number > 0 && term->number <= 64);
  return isPlain || (variable->type == "char") != (style == Style::Char) ? "" : names.lookup(term);
}

Fragment *Wording::constant(Term term, Style style, bool isWidened) {
  const int64_t number = term->number;
  if (style == Style::Boolean && isZeroOrOne(term))
    return fragments.word(number != 0 ? "true" : "false");
  if (const llvm::StringRef name = constantName(term, style); !name.empty())
    return fragments.word(name);
  if (style == Style::Char && term->sort == Sort::Int && number >= 0 && number <= UINT16_MAX)
    return fragments.word(spellChar(static_cast<char16_t>(number)));
  const bool isMarked = term->sort == Sort::Long && !(isWidened && fitsInt(number));
  if (const llvm::StringRef name = wellKnownName(term); !name.empty() && style != Style::Mask)
    return isMarked && fitsInt(number) ? fragments.word("(long) " + name, Cast)
                                       : fragments.word(name);
  std::string text;
  if (isFloating(term->sort))
    text = spellFloating(term);
  else if (term->name)
    text = term->name.string();
  else if (looksLikeBits(term, style))
    text = "0x" +
           llvm::utohexstr(term->sort == Sort::Int ? static_cast<uint32_t>(number) : number) +
           (isMarked || (term->sort == Sort::Long && number < 0) ? "L" : "");
  else
    text = std::to_string(number) + (isMarked ? "L" : "");
  return fragments.word(text, text.front() == '-' ? Unary : Primary);
}

/// An operand of arithmetic, where a boolean is 1 or 0.
Fragment *Wording::number(Term term, Style style) {
  if (term->sort == Sort::Int && !term->is(Op::Ite) && types.isBoolean(term))
    return fragments.code(Ternary, "$0 ? 1 : 0", {value(term)});
  return value(term, style);
}

/// Without a cast or suffix that the place makes needless.
Fragment *Wording::narrowed(Term term, Style style) {
  if (isWidening(term))
    return number(term->operand(0));
  return needsMark(term) ? constant(term, style, /*isWidened=*/true) : value(term, style);
}

/// One operand must show the width.
std::pair<Fragment *, Fragment *> Wording::operandPair(Term a, Term b, Style style) {
  const Style left = styleBeside(b, style), right = styleBeside(a, style);
  Fragment *first = needsMark(a) && !needsMark(b) ? narrowed(a, left) : number(a, left);
  return {first, needsMark(b) ? narrowed(b, right) : number(b, right)};
}

Fragment *Wording::arithmetic(Term term) {
  if (term->sort == Sort::Integer || (term->arity == 1 && term->operand(0)->sort == Sort::Integer))
    return polynomial(term);
  if (term->is(Op::Compare) && term->operand(0)->sort == Sort::Int)
    return fragments.code(Primary, "Integer.compare($0, $1)",
                          {number(term->operand(0)), number(term->operand(1))});
  llvm::StringRef pattern = infoOf(term->op).english;
  unsigned precedence = Primary;
  if (pattern.consumeInteger(10, precedence) || term->arity != 2 || precedence >= Cast ||
      precedence == Ternary)
    return operation(term);
  pattern = pattern.drop_front();
  Term a = term->operand(0), b = term->operand(1);
  if (isShift(term->op))
    return fragments.code(Shift, pattern, {number(a), number(b, Style::Distance)});
  if (isBitwise(term->op) && types.isBoolean(term))
    return b->is(Op::Const) && term->is(Op::BitXor) && b->number == 1
               ? value(logic.negate(logic.truthOf(a)))
               : fragments.code(precedence, pattern,
                                {valueAs(a, "boolean"), valueAs(b, "boolean")});
  if (term->is(Op::Add) && (isNegative(b) || b->is(Op::Neg))) {
    b = b->is(Op::Neg) ? b->operand(0) : terms.constant(b->sort, -b->number);
    pattern = "$0 - $1";
  } else if (term->is(Op::Mul) && b->is(Op::Const) && !a->is(Op::Const) && !a->is(Op::Mul) &&
             !a->is(Op::Div)) {
    std::swap(a, b);
  }
  const bool takesChar = pattern == "$0 - $1" && b->is(Op::Const) &&
                         llvm::isAlnum(static_cast<char>(b->number)) && b->number < 128;
  auto [left, right] = operandPair(a, b,
                                   isBitwise(term->op) ? Style::Mask
                                   : takesChar         ? Style::Plain
                                                       : Style::Distance);
  if (!isBitwise(term->op) && !takesChar && b->is(Op::Const) &&
      !constantName(b, Style::Plain).empty())
    right = narrowed(b, Style::Plain);
  // A run of one associative operator needs no parentheses.
  const auto needs = [&](Term operand, unsigned otherwise) {
    const bool continues = operand->is(term->op) && !needsMark(a) &&
                           (isBitwise(term->op) || pattern == "$0 + $1") && isBits(term->sort);
    return static_cast<uint8_t>(continues ? precedence : otherwise);
  };
  const llvm::StringRef symbol = pattern.drop_front(2).drop_back(2);
  return fragments.make(
      Fragment::Code, precedence,
      {{{}, left, needs(a, neededBetween(Fragment::Code, precedence, "", symbol))},
       {symbol},
       {{}, right, needs(b, neededBetween(Fragment::Code, precedence, symbol, ""))}});
}

/// Unbounded integers are written as in mathematics: n(n + 1)/2.
Fragment *Wording::polynomial(Term term) {
  if (term->sort != Sort::Integer)
    return isBits(term->sort)
               ? fragments.prose(
                     Loose, term->sort == Sort::Int ? "$0, wrapped to int" : "$0, wrapped to long",
                     {value(term->operand(0))})
               : operation(term);
  if (term->is(Op::ToInteger)) {
    const Term inner = term->operand(0);
    Fragment *shown = narrowed(inner, Style::Plain);
    const bool mayWrap =
        inner->is(Op::Add) || inner->is(Op::Sub) || inner->is(Op::Mul) || inner->is(Op::Neg);
    return mayWrap
               ? fragments.code(Cast, inner->sort == Sort::Int ? "(int) $0" : "(long) $0", {shown})
               : shown;
  }
  if (term->arity != 2)
    return operation(term);
  Term a = term->operand(0), b = term->operand(1);
  if (term->is(Op::Add) && isNegative(b))
    return fragments.code(Additive, "$0 - $1",
                          {value(a), value(terms.constant(b->sort, -b->number))});
  if (term->is(Op::Div))
    return fragments.code(Multiplicative, "$0/$1", {value(a), value(b)});
  if (!term->is(Op::Mul))
    return operation(term);
  if (b->is(Op::Const))
    std::swap(a, b);
  Fragment *left = value(a), *right = value(b);
  if (a == b)
    return fragments.make(Fragment::Code, Cast, {{{}, left, Primary}, {"^2"}});
  const bool isJuxtaposed = !a->is(Op::Div) && (right->precedence == Additive ||
                                                (a->is(Op::Const) && right->pieces.size() == 1));
  if (isJuxtaposed && right->precedence == Additive)
    return fragments.code(Multiplicative, "$0($1)", {left, right});
  return fragments.code(Multiplicative, isJuxtaposed && !b->is(Op::Const) ? "$0$1" : "$0 * $1",
                        {left, right});
}

/// As the right operand of a string's `+`.
Fragment *Wording::appended(Term text) {
  const Term inner = converted(text);
  if (inner && text->is(Op::CharText))
    return types.isChar(inner) || inner->is(Op::Const) ? value(inner, Style::Char)
                                                       : value(terms.make(Op::ToChar, {inner}));
  if (inner && !types.isChar(inner))
    return isWidening(inner) ? narrowed(inner, Style::Plain) : number(inner);
  // A phrase may have made String.valueOf of a reference or a boolean.
  Fragment *whole = value(text);
  const bool converts =
      !inner && whole->pieces.size() == 3 && whole->pieces[0].text == "String.valueOf(";
  return converts ? whole->pieces[1].part : whole;
}

Fragment *Wording::concatenation(Term term) {
  const Term a = term->operand(0), b = term->operand(1);
  const bool secondIsString = b->is(Op::Text) || b->is(Op::TextOf);
  Fragment *left = secondIsString ? appended(a) : value(a), *right = appended(b);
  return fragments.make(Fragment::Code, Additive,
                        {{{}, left, a->is(Op::Concat) ? Additive : Multiplicative},
                         {" + "},
                         {{}, right, b->is(Op::Concat) ? Additive : Multiplicative}});
}

} // namespace bytespec::english
