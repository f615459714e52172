// Wording of `and` and `or`, with neighbours run together: "src or dest is null", "0 <= i < n",
// "k is 1, 2 or 3", "x is neither null nor a String".
#include "english/Wording.h"

namespace bytespec::english {
namespace {

constexpr llvm::StringLiteral Is = " is ", IsNot = " is not ";
/// Of a list with a bare "or" in it, which needs commas around it to show where it ends.
constexpr Precedence OpenList = BitwiseOr;
/// A longer middle would hide that a comparison is a chain.
constexpr uint32_t LongestMiddle = 40;

using Items = llvm::SmallVector<Fragment *, 8>;

/// The subject and the constant of `x == 1`, or of `x != 1`.
std::optional<std::pair<Term, Term>> equationOf(Term term, bool holds) {
  if (term->is(Op::Not))
    return equationOf(term->operand(0), !holds);
  if (!holds || !term->is(Op::Eq))
    return std::nullopt;
  const bool isReversed = term->operand(0)->is(Op::Constant);
  const Term constant = term->operand(isReversed ? 0 : 1);
  if (!constant->is(Op::Constant) && !(constant->is(Op::Const) && isBits(constant->sort)))
    return std::nullopt;
  return std::pair(term->operand(isReversed ? 1 : 0), constant);
}

/// The parts of "x is not null".
struct Predication {
  Fragment *subject = nullptr;
  bool isNegative = false;
  llvm::SmallVector<Piece, 3> complement = {};
};

Predication analyse(const Fragment *item) {
  const llvm::ArrayRef<Piece> pieces = item->pieces;
  if (item->precedence < Equality || pieces.size() < 2 || !pieces[0].part ||
      !pieces[1].text.starts_with(Is))
    return {};
  Predication result{pieces[0].part, pieces[1].text.starts_with(IsNot)};
  result.complement.push_back(
      {pieces[1].text.drop_front(result.isNegative ? IsNot.size() : Is.size())});
  llvm::append_range(result.complement, pieces.drop_front(2));
  return result;
}

/// "a or b", "neither a nor b", "none of a, b or c".
Fragment *alternatives(Fragments &fragments, llvm::ArrayRef<Fragment *> parts, bool isNegative) {
  const bool isNeither = isNegative && parts.size() == 2;
  Fragment *listed =
      fragments.list(Fragment::Prose, Primary, parts, Shift, ", ", isNeither ? " nor " : " or ");
  return isNegative ? fragments.prose(Primary, isNeither ? "neither $0" : "none of $0", {listed})
                    : listed;
}

Fragment *predicate(Fragments &fragments, Fragment *subject, llvm::StringRef verb,
                    Fragment *complement, Precedence precedence) {
  // The empty start keeps it from being merged again.
  return fragments.make(Fragment::Prose, precedence,
                        {{""}, {{}, subject, Shift}, {verb}, {{}, complement}});
}

/// Null unless the first two items, at least, share a subject or else a complement.
Fragment *mergeRun(Fragments &fragments, llvm::ArrayRef<Fragment *> &items, bool isConjunction) {
  const Predication first = analyse(items.front()),
                    second = items.size() > 1 ? analyse(items[1]) : Predication();
  const bool sharesSubject = first.subject == second.subject;
  const bool isDistributive = first.isNegative == isConjunction;
  if (!first.subject || (!isDistributive && (sharesSubject || !isConjunction)))
    return nullptr;
  Items parts;
  for (const Fragment *item : items) {
    const Predication next = analyse(item);
    const bool fits = sharesSubject ? next.subject == first.subject
                                    : havePiecesAlike(next.complement, first.complement);
    if (!next.subject || next.isNegative != first.isNegative || !fits)
      break;
    parts.push_back(sharesSubject ? fragments.make(Fragment::Prose, Primary, next.complement)
                                  : next.subject);
  }
  if (parts.size() < 2)
    return nullptr;
  items = items.drop_front(parts.size());
  Fragment *complement = fragments.make(Fragment::Prose, Primary, first.complement);
  if (!isDistributive)
    return predicate(fragments,
                     fragments.list(Fragment::Prose, Primary, parts, Shift, ", ", " and "), " are ",
                     complement, Conjunction);
  Fragment *listed = alternatives(fragments, parts, first.isNegative);
  return predicate(fragments, sharesSubject ? first.subject : listed, Is,
                   sharesSubject ? listed : complement,
                   !first.isNegative || parts.size() > 2 ? OpenList : Equality);
}

Items mergeRuns(Fragments &fragments, llvm::ArrayRef<Fragment *> items, bool isConjunction) {
  Items merged;
  while (!items.empty()) {
    Fragment *run = mergeRun(fragments, items, isConjunction);
    merged.push_back(run ? run : items.front());
    items = items.drop_front(run ? 0 : 1);
  }
  return merged;
}

/// Commas keep "a and b, or c" apart from "a and (b or c)". Once "and" has used them, "or" needs
/// parentheses.
Fragment *sentenceOf(Fragments &fragments, llvm::ArrayRef<Fragment *> items, bool isConjunction) {
  if (items.size() == 1)
    return items.front();
  const bool hasCommas = llvm::any_of(items, [&](const Fragment *item) {
    return item->precedence == OpenList || (!isConjunction && item->precedence == Conjunction);
  });
  const llvm::StringRef word =
      isConjunction ? (hasCommas ? ", and " : " and ") : (hasCommas ? ", or " : " or ");
  const Precedence level = isConjunction ? Conjunction : Disjunction;
  return fragments.list(Fragment::Prose, isConjunction && hasCommas ? Ternary : level, items, level,
                        word, word);
}

} // namespace

Fragment *Wording::junction(Term term, Style style) {
  const bool isConjunction = term->is(Op::Not) ? term->operand(0)->is(Op::Or) : term->is(Op::And);
  const auto asIs = [&](Term literal) { return isConjunction ? literal : logic.negate(literal); };
  Literals literals = logic.conjuncts(
      asIs(term), [&](Term part) { return testNamedAlready(asIs(part), style) != nullptr; });
  llvm::transform(literals, literals.begin(), asIs);
  if (literals.empty())
    return fragments.word(isConjunction ? "true" : "false");
  Items items;
  if (style != Style::Sentence) {
    for (Term literal : literals)
      items.push_back(value(literal));
    const Precedence level = isConjunction ? Conjunction : Disjunction;
    const llvm::StringRef symbol = isConjunction ? " && " : " || ";
    return fragments.list(Fragment::Code, level, items, level, symbol, symbol);
  }
  for (llvm::ArrayRef<Term> rest = literals; !rest.empty();)
    items.push_back(nextItem(rest, isConjunction));
  // Merging would hide that a call is made only if the tests before it leave the answer open.
  return sentenceOf(fragments, makesCall(term) ? items : mergeRuns(fragments, items, isConjunction),
                    isConjunction);
}

/// Takes one literal or more from the front.
Fragment *Wording::nextItem(llvm::ArrayRef<Term> &literals, bool isConjunction) {
  if (Fragment *run = oneOf(literals, isConjunction))
    return run;
  const Term first = literals.front();
  Fragment *pair = literals.size() > 1 ? joinedPair(first, literals[1], isConjunction) : nullptr;
  literals = literals.drop_front(pair ? 2 : 1);
  return pair ? pair : condition(first);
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
  static constexpr std::array<llvm::StringLiteral, 4> Patterns = {"$0 <= $1 <= $2", "$0 <= $1 < $2",
                                                                  "$0 < $1 <= $2", "$0 < $1 < $2"};
  std::optional<Ordering> lower = orderingOf(a), upper = orderingOf(b);
  if (!lower || !upper)
    return nullptr;
  if (lower->high != upper->low || lower->high->is(Op::Const))
    std::swap(lower, upper);
  const Term middle = lower->high;
  const bool isExactSum =
      middle->sort == Sort::Integer && llvm::any_of(std::array{lower->low, middle, upper->high},
                                                    [](Term part) { return part->arity == 2; });
  if (middle != upper->low || middle->is(Op::Const) || isExactSum ||
      number(middle)->length > LongestMiddle)
    return nullptr;
  const Style style = styleBeside(middle, Style::Plain);
  roundBound(lower->low, lower->isStrict, /*isLower=*/true, style);
  roundBound(upper->high, upper->isStrict, /*isLower=*/false, style);
  if (lower->low->isConstant(0) && lower->isStrict && isBits(middle->sort))
    lower = {offset(lower->low, 1), middle, false};
  return fragments.code(
      Equality, Patterns[(lower->isStrict ? 2 : 0) + (upper->isStrict ? 1 : 0)],
      {narrowed(lower->low, style), number(middle), narrowed(upper->high, style)});
}

/// "k is 1, 2 or 3". Null unless the first two literals, at least, are like that.
Fragment *Wording::oneOf(llvm::ArrayRef<Term> &literals, bool isConjunction) {
  const auto first = equationOf(literals.front(), !isConjunction);
  llvm::SmallVector<Term, 8> constants;
  for (Term literal : literals) {
    const auto equation = equationOf(literal, !isConjunction);
    if (!first || !equation || equation->first != first->first)
      break;
    constants.push_back(equation->second);
  }
  if (!first || constants.size() < 2)
    return nullptr;
  literals = literals.drop_front(constants.size());
  Fragment *subject = number(first->first);
  Items values;
  for (Term constant : constants)
    values.push_back(narrowed(constant, styleBeside(first->first, Style::Tag)));
  return predicate(fragments, subject, Is, alternatives(fragments, values, isConjunction),
                   !isConjunction || values.size() > 2 ? OpenList : Equality);
}

} // namespace bytespec::english
