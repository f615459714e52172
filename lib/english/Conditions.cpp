// Wording of conditions, with negation pushed inward. A sentence says "x is null or i < 0"; inside
// an expression, the same is Java.
#include "english/Wording.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

/// A condition this long is worth a name, even if one use is its negation.
constexpr uint32_t Long = 60;

/// low < high, or low <= high.
struct Ordering {
  Term low, high;
  bool isStrict;
};

std::optional<Ordering> orderingOf(Term term, bool holds = true) {
  if (term->is(Op::Not))
    return orderingOf(term->operand(0), !holds);
  if (!term->is(Op::Lt) && !(holds && (term->is(Op::FLt) || term->is(Op::FLe))))
    return std::nullopt;
  return Ordering{term->operand(holds ? 0 : 1), term->operand(holds ? 1 : 0),
                  holds && !term->is(Op::FLe)};
}

/// How natural a term is as the subject of a comparison.
uint64_t prominence(Term term) {
  if (term->is(Op::Const) || term->is(Op::Null) || term->is(Op::String) || term->is(Op::Text) ||
      term->is(Op::Class) || term->is(Op::Constant))
    return 0;
  if (term->is(Op::ToInteger) || term->is(Op::ToLong))
    return prominence(term->operand(0));
  if (term->is(Op::Length) || term->is(Op::TextLength))
    return 1;
  return term->mentionsBound ? 4 : term->is(Op::LoopVar) ? 3 : 2;
}

/// How round a bound is, to choose between `x < 1` and `x <= 0`.
int roundness(int64_t number, bool isChar) {
  if (number == 0)
    return 3;
  if (isChar)
    return number < 128 && llvm::StringRef("09azAZ ").contains(static_cast<char>(number)) ? 2 : 0;
  return number == INT32_MAX || number == INT32_MIN || number == INT64_MAX || number == INT64_MIN
             ? 2
             : 0;
}

/// The subject and the constant of `x == 1`, or of `x != 1`.
std::optional<std::pair<Term, Term>> equationOf(Term term, bool holds) {
  if (term->is(Op::Not))
    return equationOf(term->operand(0), !holds);
  if (!holds || !term->is(Op::Eq) || !isBits(term->operand(0)->sort) ||
      !term->operand(1)->is(Op::Const))
    return std::nullopt;
  return std::pair(term->operand(0), term->operand(1));
}

/// What follows the subject of "x is null", or nothing.
llvm::ArrayRef<Piece> predicateOf(const Fragment *fragment) {
  const llvm::ArrayRef<Piece> pieces = fragment->pieces;
  const bool fits = fragment->precedence >= Equality && pieces.size() > 1 && pieces[0].part &&
                    pieces[1].text.starts_with(" is ");
  return fits ? pieces.drop_front() : llvm::ArrayRef<Piece>();
}

} // namespace

Style Wording::styleBeside(Term other, Style otherwise) {
  return other->sort == Sort::Int && otherwise != Style::Mask && otherwise != Style::Distance &&
                 types.isChar(other)
             ? Style::Char
             : otherwise;
}

Fragment *Wording::negation(Fragment *positive, Style style) {
  return style == Style::Sentence
             ? fragments.make(Fragment::Prose, Equality, {{"not "}, {{}, positive, Primary}})
             : fragments.code(Unary, "!$0", {positive});
}

Fragment *Wording::testNamedAlready(Term term, Style style) {
  if (term->arity == 0)
    return nullptr;
  for (const Term variant : {term, logic.negate(term)})
    for (const Style other : {Style::Plain, Style::Sentence}) {
      const auto found = memos.find({variant, static_cast<uint8_t>(other)});
      if (found == memos.end() || found->second.fragment->length <= Long)
        continue;
      Fragment *known = recall(variant, other);
      return variant == term ? known : negation(known, style);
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
  case Op::Threw:
    if (const Step *step = outline.sites.lookup(core->site()); step && step->kind == Step::Call)
      return fragments.prose(Equality, holds ? "$0 threw" : "$0 did not throw",
                             {callReference(*step)});
    break;
  default: break;
  }
  if (infoOf(core->op).has(OpInfo::Binder))
    return binder(core, holds);
  if (!holds)
    return negation(value(core, style), style);
  return core->is(Op::Ite)   ? choice(core, style)
         : core->is(Op::Var) ? fragments.word(printable(core->name.str()))
                             : operation(core);
}

Fragment *Wording::junction(Term term, Style style) {
  const bool isConjunction = term->is(Op::Not) ? term->operand(0)->is(Op::Or) : term->is(Op::And);
  const auto asIs = [&](Term literal) { return isConjunction ? literal : logic.negate(literal); };
  Literals literals = logic.conjuncts(
      asIs(term), [&](Term part) { return testNamedAlready(asIs(part), style) != nullptr; });
  for (Term &literal : literals)
    literal = asIs(literal);
  if (literals.empty())
    return fragments.word(isConjunction ? "true" : "false");

  llvm::SmallVector<Fragment *, 8> items;
  for (llvm::ArrayRef<Term> rest = literals; !rest.empty();) {
    Fragment *item = style == Style::Sentence ? oneOf(rest, isConjunction) : nullptr;
    if (!item && style == Style::Sentence && rest.size() > 1 &&
        (item = joinedPair(rest[0], rest[1], isConjunction)))
      rest = rest.drop_front(2);
    if (!item) {
      item = value(rest.front(), style);
      rest = rest.drop_front();
    }
    items.push_back(item);
  }
  const unsigned precedence = isConjunction ? Conjunction : Disjunction;
  if (style != Style::Sentence)
    return fragments.list(Fragment::Code, precedence, items, precedence,
                          isConjunction ? " && " : " || ", isConjunction ? " && " : " || ");
  mergeSubjects(items, isConjunction);
  if (items.size() == 1)
    return items.front();
  // Commas keep "a and b, or c" apart from "a and (b or c)".
  const bool hasCommas = llvm::any_of(items, [](const Fragment *item) {
    return item->precedence == Conjunction || item->precedence == BitwiseOr;
  });
  const llvm::StringRef word =
      isConjunction ? (hasCommas ? ", and " : " and ") : (hasCommas ? ", or " : " or ");
  return fragments.list(Fragment::Prose, precedence, items, precedence, word, word);
}

/// Two neighbours that one phrase or one range says.
Fragment *Wording::joinedPair(Term a, Term b, bool isConjunction) {
  if (makesCall(a) || makesCall(b))
    return nullptr;
  const Term either = isConjunction ? terms.make(Op::Or, {logic.negate(a), logic.negate(b)})
                                    : terms.make(Op::Or, {a, b});
  if (Fragment *phrased = phrase(either, !isConjunction, Style::Sentence))
    return phrased;
  return isConjunction ? chainedRange(a, b) : nullptr;
}

Fragment *Wording::chainedRange(Term a, Term b) {
  std::optional<Ordering> lower = orderingOf(a), upper = orderingOf(b);
  if (!lower || !upper)
    return nullptr;
  if (lower->high != upper->low || lower->high->is(Op::Const))
    std::swap(lower, upper);
  const Term middle = lower->high;
  if (middle != upper->low || middle->is(Op::Const) || middle->sort == Sort::Integer)
    return nullptr;
  const Style style = styleBeside(middle, Style::Plain);
  const auto loosen = [&](Term &bound, bool &isStrict, int direction) {
    if (!bound->is(Op::Const) || !isBits(bound->sort) || !isStrict || !wellKnownName(bound).empty())
      return;
    const bool isChar = style == Style::Char;
    if (direction > 0 ||
        roundness(bound->number + direction, isChar) > roundness(bound->number, isChar)) {
      bound = offset(bound, direction);
      isStrict = false;
    }
  };
  loosen(lower->low, lower->isStrict, 1);
  loosen(upper->high, upper->isStrict, -1);
  static constexpr std::array<llvm::StringLiteral, 4> Patterns = {"$0 <= $1 <= $2", "$0 <= $1 < $2",
                                                                  "$0 < $1 <= $2", "$0 < $1 < $2"};
  return fragments.code(
      Equality, Patterns[(lower->isStrict ? 2 : 0) + (upper->isStrict ? 1 : 0)],
      {narrowed(lower->low, style), number(middle), narrowed(upper->high, style)});
}

/// "k is 1, 2 or 3", from the front of the items.
Fragment *Wording::oneOf(llvm::ArrayRef<Term> &items, bool isConjunction) {
  const auto first = equationOf(items.front(), !isConjunction);
  const auto run = items.take_while([&](Term item) {
    const auto equation = equationOf(item, !isConjunction);
    return first && equation && equation->first == first->first;
  });
  if (run.size() < 2)
    return nullptr;
  Fragment *subject = number(first->first);
  llvm::SmallVector<Fragment *, 8> values;
  for (Term item : run)
    values.push_back(
        narrowed(equationOf(item, !isConjunction)->second, styleBeside(first->first, Style::Tag)));
  items = items.drop_front(run.size());
  const bool isNeither = isConjunction && run.size() == 2;
  Fragment *listed =
      fragments.list(Fragment::Prose, Primary, values, Shift, ", ", isNeither ? " nor " : " or ");
  return fragments.prose(BitwiseOr,
                         isNeither       ? "$0 is neither $1"
                         : isConjunction ? "$0 is not $1"
                                         : "$0 is $1",
                         {subject, listed});
}

/// "a or b is null", "a and b are null", "neither a nor b is null".
void Wording::mergeSubjects(llvm::SmallVectorImpl<Fragment *> &items, bool isConjunction) {
  llvm::SmallVector<Fragment *, 8> merged;
  for (llvm::ArrayRef<Fragment *> rest = items; !rest.empty();) {
    const llvm::ArrayRef<Piece> predicate = predicateOf(rest.front());
    const auto run = rest.take_while([&](const Fragment *item) {
      return !predicate.empty() && havePiecesAlike(predicateOf(item), predicate) &&
             !(item->term && makesCall(item->term));
    });
    const bool isNegative = !predicate.empty() && predicate.front().text.starts_with(" is not ");
    if (run.size() < 2 || (isNegative && !isConjunction)) {
      merged.push_back(rest.front());
      rest = rest.drop_front();
      continue;
    }
    llvm::SmallVector<Fragment *, 8> subjects;
    for (const Fragment *item : run)
      subjects.push_back(item->pieces.front().part);
    const bool isNeither = isNegative && run.size() == 2;
    llvm::SmallVector<Piece, 6> pieces = {
        {isNeither    ? "neither "
         : isNegative ? "none of "
                      : ""},
        {{},
         fragments.list(Fragment::Prose, Primary, subjects, Shift, ", ",
                        isNeither       ? " nor "
                        : isConjunction ? " and "
                                        : " or ")},
        {isNegative || !isConjunction ? " is " : " are "},
        {predicate.front().text.drop_front(isNegative ? strlen(" is not ") : strlen(" is "))}};
    llvm::append_range(pieces, predicate.drop_front());
    merged.push_back(fragments.make(Fragment::Prose, BitwiseOr, pieces));
    rest = rest.drop_front(run.size());
  }
  items = std::move(merged);
}

Fragment *Wording::equality(Term term, bool holds, Style style) {
  Term a = term->operand(0), b = term->operand(1);
  if (prominence(a) < prominence(b) && (!makesCall(term) || prominence(a) == 0))
    std::swap(a, b);
  if (a->sort == Sort::Int && isZeroOrOne(b) && types.isBoolean(a)) {
    const bool isSet = holds == (b->number == 1);
    if (a->is(Op::Ite) && (a->operand(1)->is(Op::Const) || a->operand(2)->is(Op::Const)))
      return value(isSet ? logic.truthOf(a) : logic.negate(logic.truthOf(a)), style);
    Fragment *flag = a->is(Op::Ite)
                         ? fragments.code(Ternary, "$0 ? $1 : $2",
                                          {value(a->operand(0)), valueAs(a->operand(1), "boolean"),
                                           valueAs(a->operand(2), "boolean")})
                         : value(a);
    return isSet ? flag : negation(flag, style);
  }
  if (a->sort == Sort::Text)
    return fragments.code(holds ? Primary : Unary, holds ? "$0.equals($1)" : "!$0.equals($1)",
                          {value(a), value(b)});
  if (term->is(Op::Eq) && isFloating(a->sort))
    return fragments.prose(Equality,
                           holds ? "$0 has the same bits as $1" : "$0 differs in its bits from $1",
                           {value(a), value(b)});
  const llvm::StringRef pattern = holds ? "$0 == $1" : "$0 != $1";
  if (a->sort == Sort::Int && types.isBoolean(a) && types.isBoolean(b))
    return fragments.code(Equality, pattern, {valueAs(a, "boolean"), valueAs(b, "boolean")});
  if (a->is(Op::Get) && splitField(a->name).name == "<state>" && b->is(Op::Const))
    return initialisationTest(a, b->number, holds);
  const auto [left, right] = operandPair(a, b,
                                         a->is(Op::BitAnd)                            ? Style::Mask
                                         : a->is(Op::Length) || a->is(Op::TextLength) ? Style::Plain
                                                                                      : Style::Tag);
  return exactly(fragments.code(Equality, pattern, {left, right}), a, b);
}

/// Marks a comparison of unbounded sums or products, since Java's own would wrap.
Fragment *Wording::exactly(Fragment *comparison, Term a, Term b) {
  const auto computes = [](Term term) { return term->sort == Sort::Integer && term->arity == 2; };
  return computes(a) || computes(b) ? fragments.make(Fragment::Prose, Equality,
                                                     {{{}, comparison}, {" (without\x01overflow)"}})
                                    : comparison;
}

Fragment *Wording::ordering(Term term, bool holds, Style style) {
  if (!holds && !term->is(Op::Lt))
    return negation(value(term), style);
  auto [low, high, isStrict] = *orderingOf(term, holds);
  const bool subjectIsHigh =
      makesCall(term) && prominence(low) != 0 && prominence(high) != 0 ? !holds
      : prominence(low) == prominence(high)                            ? !holds
                                            : prominence(high) > prominence(low);
  const Term subject = subjectIsHigh ? high : low;
  Term bound = subjectIsHigh ? low : high;
  if (bound->is(Op::Const) && isBits(bound->sort) && wellKnownName(bound).empty()) {
    const int step = subjectIsHigh == isStrict ? 1 : -1;
    const bool isChar = styleBeside(subject, Style::Plain) == Style::Char;
    const Term other = offset(bound, step);
    const auto worth = [&](Term constant) {
      return roundness(constant->number, isChar) +
             (constantName(constant, Style::Plain).empty() ? 0 : 1);
    };
    if (worth(other) > worth(bound)) {
      bound = other;
      isStrict = !isStrict;
    }
  }
  const auto [left, right] = operandPair(subject, bound, Style::Plain);
  return exactly(fragments.code(Relation,
                                subjectIsHigh ? (isStrict ? "$0 > $1" : "$0 >= $1")
                                              : (isStrict ? "$0 < $1" : "$0 <= $1"),
                                {left, right}),
                 subject, bound);
}

Fragment *Wording::instanceTest(Term term, bool holds, Style style) {
  const Term klass = term->operand(1);
  if (!klass->is(Op::Class))
    return holds ? operation(term) : negation(value(term), style);
  Fragment *subject = value(term->operand(0));
  if (style == Style::Sentence)
    return fragments.prose(Equality, holds ? "$0 is $1" : "$0 is not $1",
                           {subject, indefinite(klass->name.str())});
  return fragments.code(holds ? Relation : Unary,
                        holds ? "$0 instanceof $1" : "!($0 instanceof $1)",
                        {subject, type(klass->name.str())});
}

} // namespace bytespec::english
