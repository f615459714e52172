#include "facts/Facts.h"

#include "ir/Fold.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

constexpr unsigned MaxDepth = 4;
constexpr size_t ClauseWindow = 12;

uint32_t lengthOf(const Path *path) { return path ? path->length : 0; }

} // namespace

const Path *commonPrefix(const Path *a, const Path *b) {
  while (a != b) {
    const Path *&longer = lengthOf(a) > lengthOf(b) ? a : b;
    longer = longer->parent;
  }
  return a;
}

const Path *Facts::extend(const Path *path, Term condition) {
  return condition->isTrue() ? path : new (arena) Path{path, condition, lengthOf(path) + 1};
}

void Facts::moveTo(const Path *path) {
  const Path *common = commonPrefix(path, current());
  while (current() != common)
    pop();
  llvm::SmallVector<const Path *> ahead;
  for (; path != common; path = path->parent)
    ahead.push_back(path);
  for (const Path *next : llvm::reverse(ahead))
    push(next);
}

void Facts::push(const Path *path) {
  levels.push_back({path, known.size(), clauses.size(), types.size(), inequalities.mark()});
  learn(path->condition);
  propagate();
}

void Facts::pop() {
  const Level &level = levels.back();
  for (; known.size() > level.known; known.pop_back())
    truth[known.back()].reset();
  clauses.erase(clauses.begin() + static_cast<ptrdiff_t>(level.clauses), clauses.end());
  types.resize(level.types);
  inequalities.undo(level.arithmetic);
  levels.pop_back();
}

std::optional<bool> Facts::lookUp(Literal literal) const {
  const std::optional<bool> value =
      literal.term->is(Op::Const) ? literal.term->isTrue() : truth.lookup(literal.term);
  return value ? std::optional(*value == literal.holds) : std::nullopt;
}

void Facts::learn(Literal literal) {
  if (lookUp(literal))
    return;
  Term term = literal.term;
  truth[term] = literal.holds;
  known.push_back(term);
  if (literal.isConjunction()) {
    learn(literal.part(0));
    learn(literal.part(1));
  } else if (literal.isDisjunction() || term->is(Op::Ite)) {
    clauses.push_back(literal);
  } else if (term->is(Op::Lt)) {
    Term a = term->operand(0), b = term->operand(1);
    if (literal.holds)
      inequalities.assume(a, b, 1);
    else
      inequalities.assume(b, a, lookUp(terms.make(Op::Eq, {a, b})) == false ? 1 : 0);
  } else if (term->is(Op::Eq)) {
    learnEquality(term->operand(0), term->operand(1), literal.holds);
  } else if (term->is(Op::InstanceOf)) {
    learnType(term->operand(0), term->operand(1),
              literal.holds ? TypeFact::Instance : TypeFact::NotInstance);
  }
}

void Facts::learnType(Term object, Term type, TypeFact::Kind kind) {
  if (type->is(Op::Class))
    types.push_back({object, type->name, kind});
  if (kind == TypeFact::Instance)
    learn({terms.make(Op::Eq, {object, terms.make(Op::Null)}), false});
}

void Facts::learnEquality(Term a, Term b, bool holds) {
  if (Term mirrored = terms.make(Op::Eq, {b, a}); !lookUp(mirrored)) {
    truth[mirrored] = holds;
    known.push_back(mirrored);
  }
  if (holds && a->is(Op::ClassOf))
    learnType(a->operand(0), b, TypeFact::Exactly);
  if (holds && b->is(Op::Text))
    for (const Op op : {Op::TextHash, Op::TextLength})
      if (const std::optional<Scalar> value = fold(op, scalarOf(b).value_or(Scalar{})))
        learn(terms.make(Op::Eq, {terms.make(op, a), termOf(terms, *value)}));
  if (!isIntegral(a->sort))
    return;
  if (holds) {
    inequalities.assume(a, b, 0);
    inequalities.assume(b, a, 0);
  } else if (decideLess(b, a) == false) {
    inequalities.assume(a, b, 1);
  } else if (decideLess(a, b) == false) {
    inequalities.assume(b, a, 1);
  }
}

void Facts::propagate() {
  for (size_t i = clauses.size() - std::min(clauses.size(), ClauseWindow); i < clauses.size();
       ++i) {
    const Literal clause = clauses[i];
    if (clause.term->is(Op::Ite)) {
      if (const std::optional<bool> test = lookUp(clause.term->operand(0)))
        learn(clause.part(*test ? 1 : 2));
    } else if (lookUp(clause.part(0)) == false) {
      learn(clause.part(1));
    } else if (lookUp(clause.part(1)) == false) {
      learn(clause.part(0));
    }
  }
}

std::optional<bool> Facts::decideWithin(Literal literal, unsigned depth) {
  if (const std::optional<bool> value = lookUp(literal))
    return value;
  Term term = literal.term;
  if (!term->is(Op::And) && !term->is(Op::Or) && !term->is(Op::Ite)) {
    Verdict verdict = verdicts.lookup(term);
    if (verdict.path != current() || verdict.effort < inequalities.effort) {
      verdict = {current(), inequalities.effort, decideAtom(term)};
      verdicts[term] = verdict;
    }
    const std::optional<bool> value = verdict.value;
    return value ? std::optional(*value == literal.holds) : std::nullopt;
  }
  if (depth == MaxDepth)
    return std::nullopt;
  const auto part = [&](size_t index) { return decideWithin(literal.part(index), depth + 1); };
  if (term->is(Op::Ite)) {
    const std::optional<bool> test = decideWithin(term->operand(0), depth + 1);
    return test ? part(*test ? 1 : 2) : std::nullopt;
  }
  const bool decisive = literal.isDisjunction();
  const std::optional<bool> first = part(0);
  if (first == decisive)
    return decisive;
  const std::optional<bool> second = part(1);
  return second == decisive || first ? second : std::nullopt;
}

std::optional<bool> Facts::decideAtom(Term atom) {
  switch (atom->op) {
  case Op::Lt: return decideLess(atom->operand(0), atom->operand(1));
  case Op::Eq: return decideEqual(atom->operand(0), atom->operand(1));
  case Op::FEq:
  case Op::FLt:
  case Op::FLe: return decideFloat(atom);
  default: return std::nullopt;
  }
}

std::optional<bool> Facts::decideLess(Term a, Term b) {
  const Interval x = ranges.of(a), y = ranges.of(b);
  if (x.hi < y.lo)
    return true;
  if (x.lo >= y.hi)
    return false;
  const Linear gap = inequalities.formOf(b) - inequalities.formOf(a);
  if (inequalities.prove(gap - 1))
    return true;
  return inequalities.prove(-gap) ? std::optional(false) : std::nullopt;
}

std::optional<bool> Facts::decideEqual(Term a, Term b) {
  if (a == b)
    return true;
  if (!isIntegral(a->sort))
    return decideOneOf(a, b);
  if (!ranges.of(a).meets(ranges.of(b)))
    return false;
  if (isBits(a->sort)) {
    if (const Linear gap = wrappingForm(a) - wrappingForm(b); gap.isConstant())
      return gap.constant % (Wide{1} << widthOf(a->sort)) == 0;
    if (a->arity != 0 && ranges.differInBits(a, b))
      return false;
  }
  const Linear gap = inequalities.formOf(b) - inequalities.formOf(a);
  const bool atMost = inequalities.prove(gap), atLeast = inequalities.prove(-gap);
  if (atMost && atLeast)
    return true;
  if ((atMost && inequalities.prove(gap - 1)) || (atLeast && inequalities.prove(-gap - 1)))
    return false;
  return std::nullopt;
}

std::optional<bool> Facts::decideOneOf(Term reference, Term object) {
  const auto found = alternatives.find(reference);
  if (found == alternatives.end() || !llvm::is_contained(found->second, object))
    return std::nullopt;
  bool isLast = lookUp(terms.make(Op::Eq, {reference, terms.make(Op::Null)})) == false;
  for (Term other : found->second) {
    const std::optional<bool> is =
        other == object ? false : lookUp(terms.make(Op::Eq, {reference, other}));
    if (is == true)
      return false;
    isLast &= is.has_value();
  }
  return isLast ? std::optional(true) : std::nullopt;
}

/// Two floats are less, equal, greater or unordered; each known comparison rules some of these out.
std::optional<bool> Facts::decideFloat(Term comparison) {
  enum Order : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
  const auto ordersOf = [](Op op, bool mirrored) -> unsigned {
    return (op == Op::FLt ? 0 : Equal) | (op == Op::FEq ? 0 : mirrored ? Greater : Less);
  };
  Term a = comparison->operand(0), b = comparison->operand(1);
  unsigned possible = a == b ? Equal | Unordered : Less | Equal | Greater | Unordered;
  for (const Op op : {Op::FEq, Op::FLt, Op::FLe})
    for (const bool mirrored : {false, true})
      if (const auto holds = lookUp(terms.make(op, {mirrored ? b : a, mirrored ? a : b})))
        possible &= *holds ? ordersOf(op, mirrored) : ~ordersOf(op, mirrored);
  const unsigned wanted = ordersOf(comparison->op, false);
  if ((possible & wanted) == 0)
    return false;
  return (possible & ~wanted) == 0 ? std::optional(true) : std::nullopt;
}

} // namespace bytespec
