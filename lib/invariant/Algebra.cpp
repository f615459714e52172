#include "invariant/Algebra.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::invariant {
namespace {

bool isNumeral(Term term) { return term->is(Op::Const) && !term->name; }

void visitParts(Term term, llvm::DenseSet<Term> &seen, llvm::function_ref<void(Term)> visit) {
  if (!seen.insert(term).second)
    return;
  if (!term->is(Op::Every))
    for (Term operand : term->operands())
      visitParts(operand, seen, visit);
  visit(term);
}

} // namespace

Term Algebra::negate(Term a) {
  if (a->is(Op::Const))
    return truth(a->isFalse());
  return a->is(Op::Not) ? a->operand(0) : make(Op::Not, a);
}

Term Algebra::connect(Op op, Term a, Term b) {
  Term neutral = truth(op == Op::And), absorbing = truth(op != Op::And);
  if (a == absorbing || b == absorbing || Literal(a) == !Literal(b))
    return absorbing;
  return a == neutral || a == b ? b : b == neutral ? a : make(op, {a, b});
}

Term Algebra::all(llvm::ArrayRef<Term> conditions) {
  Term result = truth(true);
  for (Term condition : conditions)
    result = both(result, condition);
  return result;
}

Term Algebra::any(llvm::ArrayRef<Term> conditions) {
  Term result = truth(false);
  for (Term condition : conditions)
    result = either(result, condition);
  return result;
}

Term Algebra::ite(Term condition, Term yes, Term no) {
  if (condition->is(Op::Const) || yes == no)
    return condition->isFalse() ? no : yes;
  return make(Op::Ite, {condition, yes, no});
}

Term Algebra::plus(Term a, int64_t offset) {
  if (isNumeral(a) && a->sort == Sort::Int)
    return terms.constant(a->sort, a->number + offset);
  return offset == 0 ? a : make(Op::Add, {a, terms.constant(a->sort, offset)});
}

Term Algebra::times(Term a, int64_t factor) {
  return factor == 1 ? a : make(Op::Mul, {a, terms.constant(a->sort, factor)});
}

Term Algebra::convert(Term number, Sort sort) {
  if (number->sort == sort)
    return number;
  if (isNumeral(number))
    return terms.constant(sort, number->number);
  return make(sort == Sort::Int    ? Op::ToInt
              : sort == Sort::Long ? Op::ToLong
                                   : Op::ToInteger,
              number);
}

Term Algebra::select(Term map, Term index) {
  if (map->is(Op::ConstMap))
    return map->operand(0);
  if (map->is(Op::Update) && map->operand(1) == index)
    return map->operand(2);
  return terms.make(Op::Select, {map, index}, {.sort = compoundOf(map->sort)->parts[1]});
}

Term Algebra::every(Term variable, Term body) {
  return mentions(body, variable) ? make(Op::Every, {variable, body}) : body;
}

Term Algebra::fresh(Sort sort) {
  return terms.make(Op::Var, {},
                    {.name = Symbol("#" + std::to_string(++freshCount)), .sort = sort});
}

Term Algebra::rebuild(Term term, llvm::ArrayRef<Term> operands) {
  switch (term->op) {
  case Op::Not: return negate(operands[0]);
  case Op::And:
  case Op::Or: return connect(term->op, operands[0], operands[1]);
  case Op::Ite: return ite(operands[0], operands[1], operands[2]);
  case Op::Eq: return equal(operands[0], operands[1]);
  case Op::Lt: return less(operands[0], operands[1]);
  case Op::Select: return select(operands[0], operands[1]);
  default: return terms.make(term->op, operands, term->payload());
  }
}

Term Algebra::substitute(Term term, Bindings &bindings) {
  if (Term known = bindings.lookup(term))
    return known;
  // An `every` hides its variable. Nothing else is ever replaced together with one.
  if (term->arity == 0 || (term->is(Op::Every) && bindings.contains(term->operand(0))))
    return term;
  llvm::SmallVector<Term, 3> operands;
  for (Term operand : term->operands())
    operands.push_back(substitute(operand, bindings));
  return bindings[term] = llvm::equal(operands, term->operands()) ? term : rebuild(term, operands);
}

Term Algebra::substitute(Term term, Term old, Term replacement) {
  Bindings bindings{{old, replacement}};
  return substitute(term, bindings);
}

Sort mapSort(Sort index, Sort element) {
  return internSort({CompoundSort::Map, {}, {}, {index, element}});
}

Bindings bindingsOf(llvm::ArrayRef<Term> from, llvm::ArrayRef<Term> to) {
  Bindings bindings;
  for (const auto &[old, replacement] : llvm::zip_equal(from, to))
    bindings.try_emplace(old, replacement);
  return bindings;
}

void forEachPart(llvm::ArrayRef<Term> roots, llvm::function_ref<void(Term)> visit) {
  llvm::DenseSet<Term> seen;
  for (Term root : roots)
    visitParts(root, seen, visit);
}

void addAtoms(llvm::ArrayRef<Term> roots, TermSet &atoms) {
  static constexpr std::array Connectives = {Op::Not, Op::And,   Op::Or,
                                             Op::Ite, Op::Const, Op::Every};
  forEachPart(roots, [&](Term term) {
    if (term->sort == Sort::Bool && !llvm::is_contained(Connectives, term->op))
      atoms.insert(term);
  });
}

void addConjuncts(Algebra &algebra, Term condition, TermSet &conjuncts) {
  const Literal literal(condition);
  if (!literal.isConjunction()) {
    conjuncts.insert(condition);
    return;
  }
  for (Term part : literal.term->operands())
    addConjuncts(algebra, literal.holds ? part : algebra.negate(part), conjuncts);
}

std::vector<Term> termsOf(const Transition &transition) {
  std::vector<Term> terms{transition.guard};
  for (const Source &source : transition.sources) {
    terms.push_back(source.when);
    llvm::append_range(terms, source.values);
  }
  if (transition.target)
    llvm::append_range(terms, transition.target->values);
  return terms;
}

Term indexOf(Term term) {
  const bool reads = term->is(Op::Select) || term->is(Op::Update) || term->is(Op::CharAt);
  return reads && isIntegral(term->operand(1)->sort) ? term->operand(1) : nullptr;
}

Vocabulary::Vocabulary(const Location &location) {
  for (Term parameter : location.parameters)
    levels[parameter] = Rigid;
  for (Term variable : location.variables)
    levels[variable] = Varying;
}

Vocabulary::Level Vocabulary::levelOf(Term term) {
  if (const auto known = levels.find(term); known != levels.end())
    return known->second;
  Level level = term->is(Op::Var) ? Foreign : Rigid;
  for (Term operand : term->operands())
    level = std::max(level, levelOf(operand));
  return levels[term] = level;
}

} // namespace bytespec::invariant
