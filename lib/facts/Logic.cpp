#include "facts/Logic.h"

#include "facts/Interval.h"

namespace bytespec {
namespace {

/// A comparison with a constant: the subject is inside the interval, or outside it.
struct Membership {
  Term subject = nullptr;
  Interval set = {};
  bool inside = true;
};

Membership membershipOf(Literal literal) {
  Term term = literal.term;
  if (!(term->is(Op::Eq) || term->is(Op::Lt)) || !isBits(term->operand(0)->sort))
    return {};
  Term a = term->operand(0), b = term->operand(1);
  const Interval all = Interval::of(a->sort);
  if (term->is(Op::Eq))
    return b->is(Op::Const) ? Membership{a, {b->number, b->number}, literal.holds} : Membership{};
  if (b->is(Op::Const))
    return {a, literal.holds ? Interval{all.lo, Wide{b->number} - 1} : Interval{b->number, all.hi}};
  if (a->is(Op::Const))
    return {b, literal.holds ? Interval{Wide{a->number} + 1, all.hi} : Interval{all.lo, a->number}};
  return {};
}

bool atomImplies(Literal a, Literal b) {
  const Membership x = membershipOf(a);
  if (!x.subject || !x.inside)
    return false;
  const Membership y = membershipOf(b);
  return x.subject == y.subject && (y.inside ? y.set.contains(x.set) : !y.set.meets(x.set));
}

bool impliesWithin(Literal a, Literal b, int &steps) {
  if (a == b)
    return true;
  if (--steps < 0)
    return false;
  if (b.isConjunction())
    return impliesWithin(a, b.part(0), steps) && impliesWithin(a, b.part(1), steps);
  if (a.isDisjunction())
    return impliesWithin(a.part(0), b, steps) && impliesWithin(a.part(1), b, steps);
  if (a.isConjunction() &&
      (impliesWithin(a.part(0), b, steps) || impliesWithin(a.part(1), b, steps)))
    return true;
  if (b.isDisjunction())
    return impliesWithin(a, b.part(0), steps) || impliesWithin(a, b.part(1), steps);
  return atomImplies(a, b);
}

} // namespace

bool implies(Literal a, Literal b) {
  int steps = 16;
  return impliesWithin(a, b, steps);
}

void conjunctsOf(Literal condition, llvm::SmallVectorImpl<Literal> &conjuncts) {
  constexpr size_t Limit = 64; // a graph can be exponentially larger as a tree
  if (condition.isConjunction() && conjuncts.size() < Limit) {
    conjunctsOf(condition.part(0), conjuncts);
    conjunctsOf(condition.part(1), conjuncts);
  } else if (!condition.term->is(Op::Const) || condition.term->isTrue() != condition.holds) {
    conjuncts.push_back(condition);
  }
}

bool leavesOf(Term term, size_t limit, llvm::SmallVectorImpl<Term> &leaves) {
  if (term->is(Op::Ite))
    return limit >= 2 && leavesOf(term->operand(1), limit - 1, leaves) &&
           leavesOf(term->operand(2), limit, leaves);
  leaves.push_back(term);
  return leaves.size() <= limit;
}

Term Logic::negate(Term a) {
  if (a->is(Op::Const))
    return terms.boolean(a->isFalse());
  return a->is(Op::Not) ? a->operand(0) : terms.make(Op::Not, a);
}

Term Logic::termOf(Literal literal) { return literal.holds ? literal.term : negate(literal.term); }

Term Logic::both(Term a, Term b) { return connect(Op::And, a, b); }

Term Logic::either(Term a, Term b) { return connect(Op::Or, a, b); }

Term Logic::all(llvm::ArrayRef<Term> conditions) {
  Term result = terms.boolean(true);
  for (Term condition : llvm::reverse(conditions))
    result = both(condition, result);
  return result;
}

Term Logic::connect(Op op, Term a, Term b) {
  // An `or` is the `and` of the opposites, negated.
  const bool unit = op == Op::And;
  if (a->is(Op::Const))
    return a->isTrue() == unit ? b : a;
  if (b->is(Op::Const))
    return b->isTrue() == unit ? a : b;
  const Literal x(a, unit), y(b, unit);
  if (implies(x, y))
    return a;
  if (implies(y, x))
    return b;
  if (implies(x, !y) || implies(y, !x))
    return terms.boolean(!unit);
  Term absorbed = absorb(op, a, b);
  return absorbed ? absorbed : terms.make(op, {a, b});
}

/// (c || a) && (c || b) is c || (a && b), and a && (!a || c) is a && c.
Term Logic::absorb(Op op, Term a, Term b) {
  const bool unit = op == Op::And;
  const Literal x(a, unit), y(b, unit);
  if (!y.isDisjunction())
    return nullptr;
  const auto operandOf = [&](Literal literal) { return termOf(unit ? literal : !literal); };
  if (x.isDisjunction() && x.part(0) == y.part(0))
    return connect(unit ? Op::Or : Op::And, operandOf(x.part(0)),
                   connect(op, operandOf(x.part(1)), operandOf(y.part(1))));
  for (const size_t index : {0, 1})
    if (implies(x, !y.part(index)))
      return connect(op, a, operandOf(y.part(1 - index)));
  return nullptr;
}

Term Logic::booleanIte(Term condition, Term yes, Term no) {
  if (yes->is(Op::Const))
    return yes->isTrue() ? either(condition, no) : both(negate(condition), no);
  if (no->is(Op::Const))
    return no->isTrue() ? either(negate(condition), yes) : both(condition, yes);
  // These undo the sharing of a short-circuit condition's exits.
  if (yes->is(Op::Or) && yes->operand(1) == no)
    return either(both(condition, yes->operand(0)), no);
  if (yes->is(Op::And) && yes->operand(1) == no)
    return both(either(negate(condition), yes->operand(0)), no);
  if (no->is(Op::Or) && no->operand(1) == yes)
    return either(both(negate(condition), no->operand(0)), yes);
  if (no->is(Op::And) && no->operand(1) == yes)
    return both(either(condition, no->operand(0)), yes);
  return nullptr;
}

Term Logic::ite(Term condition, Term yes, Term no) {
  if (condition->is(Op::Const))
    return condition->isTrue() ? yes : no;
  const auto under = [](Literal known, Term term) {
    if (term->is(Op::Ite) && implies(known, term->operand(0)))
      return term->operand(1);
    if (term->is(Op::Ite) && implies(known, {term->operand(0), false}))
      return term->operand(2);
    return term;
  };
  yes = under(condition, yes);
  no = under({condition, false}, no);
  if (yes == no)
    return yes;
  if (yes->sort == Sort::Bool)
    if (Term simpler = booleanIte(condition, yes, no))
      return simpler;
  if (yes->is(Op::Ite) && yes->operand(2) == no)
    return ite(both(condition, yes->operand(0)), yes->operand(1), no);
  if (yes->is(Op::Ite) && yes->operand(1) == no)
    return ite(both(condition, negate(yes->operand(0))), yes->operand(2), no);
  if (no->is(Op::Ite) && no->operand(1) == yes)
    return ite(either(condition, no->operand(0)), yes, no->operand(2));
  if (no->is(Op::Ite) && no->operand(2) == yes)
    return ite(either(condition, negate(no->operand(0))), yes, no->operand(1));
  // A boolean is always (ite c 1 0); other choices have no `not` at the top of their condition.
  const bool isFlag = yes->sort == Sort::Int && yes->isConstant(1) && no->isConstant(0);
  const bool isFlipped = yes->sort == Sort::Int && yes->isConstant(0) && no->isConstant(1);
  if (isFlipped || (condition->is(Op::Not) && !isFlag))
    return terms.make(Op::Ite, {negate(condition), no, yes});
  return terms.make(Op::Ite, {condition, yes, no});
}

} // namespace bytespec
