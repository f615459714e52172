// Wording of constants, arithmetic and concatenation.
#include "english/Wording.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

bool fitsInt(int64_t number) { return number == static_cast<int32_t>(number); }

/// Whether Java would make the conversion by itself.
bool isWidening(Term term) {
  const bool isCast = term->is(Op::ToLong) || term->is(Op::ToFloat) || term->is(Op::ToDouble);
  return isCast && term->operand(0)->sort < term->sort;
}

/// Whether the term's sort would be lost, if it were shown without its cast or suffix.
bool needsMark(Term term) {
  return isWidening(term) || (term->is(Op::Const) && term->sort == Sort::Long);
}

bool isBitwise(Op op) { return op == Op::BitAnd || op == Op::BitOr || op == Op::BitXor; }
bool isShift(Op op) { return op == Op::Shl || op == Op::Shr || op == Op::Ushr; }

/// A mask shows better in hexadecimal, and so does a large run of ones.
bool looksLikeBits(Term constant, Style style) {
  const int64_t number = constant->number;
  if (constant->sort == Sort::Integer || (number >= -1 && number < 10))
    return false;
  return style == Style::Mask || (number >= 0xffff && llvm::isShiftedMask_64(number));
}

/// A mask that clears a few low bits is written as their complement.
std::string spellBits(Term constant, bool isMarked) {
  const int64_t number = constant->number;
  if (number < 0 && number >= -0x10000)
    return "~" + (number >= -10 ? std::to_string(~number) : "0x" + llvm::utohexstr(~number)) +
           (isMarked ? "L" : "");
  if (constant->sort == Sort::Int)
    return "0x" + llvm::utohexstr(static_cast<uint32_t>(number));
  return "0x" + llvm::utohexstr(number) + (isMarked || number < 0 ? "L" : "");
}

std::string spellNumber(Term constant, Style style, bool isMarked) {
  if (isFloating(constant->sort))
    return spellFloating(constant);
  if (constant->name)
    return printable(constant->name.str());
  return looksLikeBits(constant, style) ? spellBits(constant, isMarked)
                                        : std::to_string(constant->number) + (isMarked ? "L" : "");
}

/// Whether `ch - 48` is likely to have been `ch - '0'`.
bool startsAlphabet(Term term) {
  return term->isConstant('0') || term->isConstant('a') || term->isConstant('A');
}

} // namespace

/// Any constant of the class with that value would be true, but a small one is likely to be chance.
llvm::StringRef Wording::constantName(Term term, Style style) const {
  const Variable *variable = glossary.constantWith(term);
  if (!variable)
    return {};
  const llvm::StringRef name = variable->name.str();
  if (term->is(Op::String))
    return term->operand(0)->name.str().size() > name.size() ? name : "";
  if (isFloating(term->sort))
    return spellFloating(term).size() > 4 ? name : "";
  const int64_t plainUpTo = style == Style::Plain || style == Style::Distance ? 64 : 2;
  const bool isPlain = term->number >= -1 && term->number <= plainUpTo;
  return isPlain || (variable->type == "char") != (style == Style::Char) ? "" : name;
}

Fragment *Wording::constant(Term term, Style style, bool isWidened) {
  const int64_t number = term->number;
  if (const llvm::StringRef name = constantName(term, style); !name.empty())
    return fragments.word(printable(name));
  if (style == Style::Char && term->sort == Sort::Int && number >= 0 && number <= UINT16_MAX)
    return fragments.word(spellChar(static_cast<char16_t>(number)));
  const bool isMarked = term->sort == Sort::Long && !(isWidened && fitsInt(number));
  if (const llvm::StringRef name = wellKnownName(term); !name.empty() && style != Style::Mask)
    return isMarked && fitsInt(number) ? fragments.word("(long) " + name, Cast)
                                       : fragments.word(name);
  const std::string text = spellNumber(term, style, isMarked);
  return fragments.word(text, text.front() == '-' || text.front() == '~' ? Unary : Primary);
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
  return needsMark(term) ? constant(term, style, /*isWidened=*/true) : number(term, style);
}

Style Wording::styleBeside(Term other, Style otherwise) {
  const bool takesChar = otherwise == Style::Plain || otherwise == Style::Tag;
  return takesChar && other->sort == Sort::Int && types.isChar(other) ? Style::Char : otherwise;
}

/// One operand must show the width.
std::pair<Fragment *, Fragment *> Wording::operandPair(Term a, Term b, Style style) {
  const Style left = styleBeside(b, style), right = styleBeside(a, style);
  const bool dropsLeft = needsMark(a) && (!needsMark(b) || a->is(Op::Const));
  Fragment *first = dropsLeft ? narrowed(a, left) : number(a, left);
  return {first, needsMark(b) && !dropsLeft ? narrowed(b, right) : number(b, right)};
}

Fragment *Wording::infix(Op op, Term a, Term b) {
  const Style style = isBitwise(op)                        ? Style::Mask
                      : op == Op::Sub && startsAlphabet(b) ? Style::Plain
                                                           : Style::Distance;
  const auto [left, right] = operandPair(a, b, style);
  const Form form = formOf(op);
  // A run of one associative operator needs no parentheses.
  const auto needs = [&](Term operand, llvm::StringRef before, llvm::StringRef after) {
    const bool continues = operand->is(op) && !needsMark(a) && (isBitwise(op) || op == Op::Add);
    return continues ? form.precedence
                     : neededBetween(Fragment::Code, form.precedence, before, after);
  };
  const llvm::StringRef symbol = form.pattern.drop_front(2).drop_back(2);
  return fragments.make(
      Fragment::Code, form.precedence,
      {{{}, left, needs(a, "", symbol)}, {symbol}, {{}, right, needs(b, symbol, "")}});
}

Fragment *Wording::arithmetic(Term term) {
  if (term->sort == Sort::Integer)
    return polynomial(term);
  if (Fragment *whole = wrapped(term))
    return whole;
  if (term->is(Op::Power))
    return fragments.prose(Trailing,
                           term->sort == Sort::Int ? "$0 to the power $1, wrapped to int"
                                                   : "$0 to the power $1, wrapped to long",
                           {narrowed(term->operand(0), Style::Plain), value(term->operand(1))});
  const Form form = formOf(term->op);
  if (term->arity != 2 || form.precedence >= Cast || form.precedence == Ternary)
    return operation(term);
  const Term a = term->operand(0), b = term->operand(1);
  if (isShift(term->op))
    return fragments.code(Shift, form.pattern, {number(a), number(b, Style::Distance)});
  if (isBitwise(term->op) && types.isBoolean(term))
    return term->is(Op::BitXor) && b->isConstant(1)
               ? value(logic.negate(logic.truthOf(a)))
               : fragments.code(form.precedence, form.pattern,
                                {valueAs(a, "boolean"), valueAs(b, "boolean")});
  if (term->is(Op::Add) && (isNegative(b) || b->is(Op::Neg)))
    return infix(Op::Sub, a, b->is(Op::Neg) ? b->operand(0) : terms.constant(b->sort, -b->number));
  const bool isScaled =
      term->is(Op::Mul) && b->is(Op::Const) && formOf(a->op).precedence != Multiplicative;
  return isScaled ? infix(Op::Mul, b, a) : infix(term->op, a, b);
}

/// The operand of `decimal` or `char-text`, with the type that makes Java convert it so.
Fragment *Wording::conversion(Term text) {
  const Term inner = text->operand(0);
  if (text->is(Op::Decimal))
    return types.isChar(inner) ? fragments.code(Cast, "(int) $0", {value(inner)})
                               : number(inner, Style::Distance);
  const bool isChar = types.isChar(inner) || inner->is(Op::Const);
  return value(isChar ? inner : terms.make(Op::ToChar, {inner}), Style::Char);
}

/// As an operand of a string's `+`, which does what String.valueOf does.
Fragment *Wording::appended(Term text) {
  Fragment *whole = value(text);
  const bool converts = whole->pieces.size() == 3 && whole->pieces[0].text == "String.valueOf(";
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
