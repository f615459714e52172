// Wording of conditions, with negation pushed inward. A sentence says "x is null"; inside an
// expression, the same is Java.
#include "english/Wording.h"

namespace bytespec::english {
namespace {

/// A compound condition this long is worth a name, even if one use is its negation.
constexpr uint32_t Long = 60;

/// How natural a term is as the subject of a comparison.
unsigned prominence(Term term) {
  switch (term->op) {
  case Op::Const:
  case Op::Null:
  case Op::String:
  case Op::Text:
  case Op::Class:
  case Op::Constant: return 0;
  case Op::ToInteger:
  case Op::ToLong: return prominence(term->operand(0));
  case Op::Length:
  case Op::TextLength: return 1;
  case Op::Sub: return term->operand(0)->is(Op::Length) ? 1 : 2;
  case Op::Elem: return term->mentionsBound ? 5 : 3;
  case Op::LoopVar: return 3;
  default: return term->mentionsBound ? 4 : 2;
  }
}

/// How likely a person is to have written the bound, to choose between `x < 1` and `x <= 0`.
int roundness(int64_t number, bool isChar, bool isLower) {
  if (number == 0)
    return 3;
  if (isChar && number > 0xff && (number & 0xff) == (isLower ? 0 : 0xff))
    return 1;
  if (isChar)
    return number > 0 && number < 128 &&
                   llvm::StringRef("09azAZ ").contains(static_cast<char>(number))
               ? 2
               : 0;
  return number > 8 && (number % 10 == 0 || llvm::isPowerOf2_64(number)) ? 1 : 0;
}

bool isInitialisationState(Term term) {
  return term->is(Op::Get) && splitField(term->name).name == "<state>";
}

} // namespace

std::optional<Ordering> orderingOf(Term condition, bool holds) {
  if (condition->is(Op::Not))
    return orderingOf(condition->operand(0), !holds);
  if (!condition->is(Op::Lt) && !(holds && (condition->is(Op::FLt) || condition->is(Op::FLe))))
    return std::nullopt;
  return Ordering{condition->operand(holds ? 0 : 1), condition->operand(holds ? 1 : 0),
                  holds && !condition->is(Op::FLe)};
}

Fragment *Wording::negation(Fragment *positive, Style style) {
  return style == Style::Sentence
             ? fragments.make(Fragment::Prose, Equality, {{"not "}, {{}, positive, Leading}})
             : fragments.code(Unary, "!$0", {positive});
}

/// Null unless the condition, or its opposite, has been worded at length in some style.
Fragment *Wording::testNamedAlready(Term term, Style style) {
  for (const Term variant : {term, logic.negate(term)})
    for (const Style other : {Style::Plain, Style::Sentence}) {
      const Memo memo = memos.lookup(keyOf(variant, other));
      if (!memo.fragment || memo.fragment->length <= Long || memo.fragment->term != variant ||
          memo.fragment->precedence > BitwiseOr || memo.fragment->followsCall)
        continue;
      memo.fragment->isUsedAfterChange |= memo.version != timeline.version();
      memo.fragment->needsName |= variant != term || other != style;
      return variant == term ? memo.fragment : negation(memo.fragment, style);
    }
  return nullptr;
}

Fragment *Wording::test(Term term, Style style) {
  const bool holds = !term->is(Op::Not);
  const Term core = holds ? term : term->operand(0);
  if (core->is(Op::And) || core->is(Op::Or) || core->is(Op::Ite))
    if (Fragment *known = testNamedAlready(term, style))
      return known;
  if (Fragment *phrased = phrase(core, holds, style))
    return phrased;
  if (Fragment *search = searchTest(term))
    return search;
  const Step *call = core->is(Op::Threw) ? outline.sites.lookup(core->site()) : nullptr;
  if (call && call->kind == Step::Call)
    return fragments.prose(Equality, holds ? "$0 threw" : "$0 did not throw",
                           {callReference(*call)});
  switch (core->op) {
  case Op::Const: return fragments.word(core->isTrue() == holds ? "true" : "false");
  case Op::Not: return value(core->operand(0), style);
  case Op::And:
  case Op::Or: return junction(term, style);
  case Op::Eq:
  case Op::FEq: return equality(core, holds, style);
  case Op::Lt:
  case Op::FLt:
  case Op::FLe: return ordering(core, holds, style);
  case Op::InstanceOf: return instanceTest(core, holds, style);
  case Op::ForAll:
  case Op::Exists:
  case Op::Every: return binder(core, holds);
  default: break;
  }
  if (!holds)
    return negation(value(core, style), style);
  if (!core->is(Op::Ite))
    return core->is(Op::Native) ? invocation(core) : operation(core);
  // Its colon could be taken for the sentence's.
  return style == Style::Sentence ? fragments.code(Primary, "($0)", {value(core)})
                                  : choice(core, style);
}

Fragment *Wording::flagTest(Term flag, bool isSet, Style style) {
  if (isTest(flag))
    return value(isSet ? logic.truthOf(flag) : logic.negate(logic.truthOf(flag)), style);
  Fragment *shown = flag->is(Op::Ite) ? heldValue(flag) : value(flag);
  if (!shown)
    shown = value(terms.make(Op::Ite, {flag->operand(0), logic.truthOf(flag->operand(1)),
                                       logic.truthOf(flag->operand(2))}),
                  style);
  return isSet ? shown : negation(shown, style);
}

/// Marks a comparison of unbounded sums or products, since Java's own would wrap.
Fragment *Wording::comparison(llvm::StringRef pattern, Term a, Term b, Style style) {
  const auto [left, right] = operandPair(a, b, style);
  Fragment *plain = fragments.code(Equality, pattern, {left, right});
  const auto computes = [](Term term) { return term->sort == Sort::Integer && term->arity == 2; };
  if (!computes(a) && !computes(b))
    return plain;
  return fragments.make(Fragment::Prose, Equality, {{{}, plain}, {" (without\x01overflow)"}});
}

Fragment *Wording::equality(Term term, bool holds, Style style) {
  Term a = term->operand(0), b = term->operand(1);
  if (prominence(a) < prominence(b) && (!makesCall(term) || prominence(a) == 0))
    std::swap(a, b);
  const llvm::StringRef pattern = holds ? "$0 == $1" : "$0 != $1";
  const bool isFlag = a->sort == Sort::Int && types.isBoolean(a);
  if (isFlag && isZeroOrOne(b) && !(isTest(a) && logic.truthOf(a) == logic.negate(term)))
    return flagTest(a, holds == (b->number == 1), style);
  if (isFlag && types.isBoolean(b))
    return fragments.code(Equality, pattern, {valueAs(a, "boolean"), valueAs(b, "boolean")});
  if (a->sort == Sort::Text)
    return holds ? fragments.code(Primary, "$0.equals($1)", {value(a), value(b)})
                 : negation(value(term), style);
  if (term->is(Op::Eq) && isFloating(a->sort))
    return fragments.prose(Equality,
                           holds ? "$0 has the same bits as $1" : "$0 differs in its bits from $1",
                           {value(a), value(b)});
  if (isInitialisationState(a) && b->is(Op::Const))
    return initialisationTest(a, b->number, holds);
  return comparison(pattern, a, b,
                    a->is(Op::BitAnd)    ? Style::Mask
                    : prominence(a) == 1 ? Style::Plain
                                         : Style::Tag);
}

/// Moves a constant bound by one, where that makes it rounder.
void Wording::roundBound(Term &bound, bool &isStrict, bool isLower, Style style) const {
  if (!bound->is(Op::Const) || !isBits(bound->sort) || !wellKnownName(bound).empty())
    return;
  const auto worth = [&](Term constant) {
    const bool isNamed = !constantName(constant, style).empty() || !wellKnownName(constant).empty();
    return isNamed ? 4 : roundness(constant->number, style == Style::Char, isLower);
  };
  if (const Term other = offset(bound, isLower == isStrict ? 1 : -1); worth(other) > worth(bound)) {
    bound = other;
    isStrict = !isStrict;
  }
}

Fragment *Wording::ordering(Term term, bool holds, Style style) {
  const std::optional<Ordering> order = orderingOf(term, holds);
  if (!order)
    return negation(value(term), style);
  auto [low, high, isStrict] = *order;
  const bool keepsOrder = prominence(low) == prominence(high) ||
                          (makesCall(term) && prominence(low) != 0 && prominence(high) != 0);
  const bool subjectIsHigh = keepsOrder ? !holds : prominence(high) > prominence(low);
  const Term subject = subjectIsHigh ? high : low;
  Term bound = subjectIsHigh ? low : high;
  roundBound(bound, isStrict, subjectIsHigh, styleBeside(subject, Style::Plain));
  const int64_t most = bound->sort == Sort::Int ? INT32_MAX : INT64_MAX;
  if (!isStrict && isBits(bound->sort) && bound->isConstant(subjectIsHigh ? most : -most - 1))
    return comparison("$0 == $1", subject, bound, Style::Plain);
  return comparison(subjectIsHigh ? (isStrict ? "$0 > $1" : "$0 >= $1")
                                  : (isStrict ? "$0 < $1" : "$0 <= $1"),
                    subject, bound, Style::Plain);
}

Fragment *Wording::instanceTest(Term term, bool holds, Style style) {
  const Term klass = term->operand(1);
  if (!klass->is(Op::Class))
    return holds ? operation(term) : negation(value(term), style);
  Fragment *subject = value(term->operand(0));
  if (style == Style::Sentence)
    return fragments.prose(Equality, holds ? "$0 is $1" : "$0 is not $1",
                           {subject, indefinite(klass->name.str())});
  return holds ? fragments.code(Relation, "$0 instanceof $1", {subject, type(klass->name.str())})
               : negation(value(term), style);
}

} // namespace bytespec::english
