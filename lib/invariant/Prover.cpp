#include "invariant/Prover.h"

#include "facts/Linear.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::invariant {
namespace {

/// The lemmas that tie each `every` of a formula, which is opaque to Z3, to its instances.
class Instantiation {
public:
  Instantiation(Algebra &algebra, Term formula) : algebra(algebra) {
    add(formula);
    for (unsigned round = 0; round < Rounds; ++round) {
      const std::vector<Term> known(points.begin(), points.end());
      for (size_t i = 0; i < asserted.size() && formulas.size() < MaxLemmas; ++i)
        instantiate(asserted[i], known, round == 0);
    }
  }

  std::vector<Term> formulas;
  size_t size() const { return seen.size(); }

private:
  static constexpr size_t Rounds = 2, MaxPoints = 48, MaxLemmas = 4000;
  enum Polarity : uint8_t { Asserted = 1, Denied = 2, Both = 3 };

  void add(Term formula) {
    formulas.push_back(formula);
    scan(formula, Asserted);
  }

  void scan(Term term, unsigned polarity) {
    polarity &= ~seen[term];
    if (polarity == 0)
      return;
    seen[term] |= polarity;
    if (term->is(Op::Every))
      return open(term, polarity);
    if (Term index = term->is(Op::Select) ? term->operand(1) : indexOf(term))
      if (points.size() < MaxPoints)
        points.insert(index);
    const unsigned flipped = polarity == Both ? polarity : polarity ^ Both;
    const bool isMonotone = term->is(Op::And) || term->is(Op::Or);
    for (Term operand : term->operands())
      scan(operand, term->is(Op::Not) ? flipped : isMonotone ? polarity : unsigned{Both});
  }

  void open(Term every, unsigned polarity) {
    if ((polarity & Asserted) != 0)
      asserted.push_back(every);
    if ((polarity & Denied) == 0)
      return;
    Term skolem = algebra.fresh(every->operand(0)->sort);
    points.insert(skolem);
    Term denial = algebra.negate(algebra.instance(every, skolem));
    formulas.push_back(algebra.either(every, denial));
    scan(denial, Asserted);
  }

  /// The indices in the body that move with the variable, one for one.
  llvm::SmallVector<std::pair<Term, int64_t>> patternsOf(Term every) {
    Term variable = every->operand(0);
    llvm::SmallVector<std::pair<Term, int64_t>> patterns;
    forEachPart(every->operand(1), [&](Term part) {
      Term index = indexOf(part);
      if (!index || index == variable || index->sort != variable->sort)
        return;
      const int64_t sign = wrappingForm(index).coefficientOf(variable);
      Term offset = algebra.substitute(index, variable, algebra.terms.zero(variable->sort));
      if ((sign == 1 || sign == -1) && !llvm::is_contained(patterns, std::pair(offset, sign)))
        patterns.emplace_back(offset, sign);
    });
    return patterns;
  }

  void instantiate(Term every, llvm::ArrayRef<Term> known, bool withOffsets) {
    const Sort sort = every->operand(0)->sort;
    const auto patterns = withOffsets ? patternsOf(every) : decltype(patternsOf(every))();
    for (Term point : known) {
      if (point->sort != sort && !(isIntegral(sort) && isIntegral(point->sort)))
        continue;
      point = algebra.convert(point, sort);
      instantiateAt(every, point);
      for (const auto &[offset, sign] : patterns)
        instantiateAt(every,
                      sign > 0 ? algebra.minus(point, offset) : algebra.minus(offset, point));
    }
  }

  void instantiateAt(Term every, Term point) {
    if (!done.insert({every, point}).second)
      return;
    Term instance = algebra.instance(every, point);
    formulas.push_back(algebra.implies(every, instance));
    scan(instance, Asserted);
  }

  Algebra &algebra;
  llvm::DenseMap<Term, unsigned> seen;
  llvm::DenseSet<std::pair<Term, Term>> done;
  std::vector<Term> asserted;
  TermSet points;
};

} // namespace

Term Prover::at(const Visit &visit, llvm::ArrayRef<Term> claims) {
  Bindings bindings = bindingsOf(system.locations[visit.location].variables, visit.values);
  return algebra.substitute(algebra.all(claims), bindings);
}

Term Prover::premisesOf(const Transition &transition, llvm::ArrayRef<std::vector<Term>> guesses) {
  Term premises = transition.guard;
  for (const Source &source : transition.sources) {
    Term known = at(source, system.locations[source.location].invariants);
    if (!guesses.empty())
      known = algebra.both(known, at(source, guesses[source.location]));
    premises = algebra.both(premises, algebra.implies(source.when, known));
  }
  return premises;
}

Condition::Condition(Prover &prover, Term formula, unsigned work) : prover(prover) {
  // Even a question that Z3 finds trivial has to be built, so none is free.
  constexpr uint64_t LeastWork = 1000, WorkPerTerm = 8;
  if (prover.isSpent())
    return;
  if (!prover.solver)
    prover.solver = std::make_unique<Solver>(prover.mode);
  Solver &solver = *prover.solver;
  solver.push();
  isPushed = true;
  const Instantiation ground(prover.algebra, formula);
  for (Term part : ground.formulas)
    solver.assume(part);
  answer = solver.check(std::min<uint64_t>(work, prover.allowance));
  const uint64_t before = std::exchange(prover.workDone, solver.workDone());
  const uint64_t cost = prover.workDone - before + LeastWork + WorkPerTerm * ground.size();
  prover.allowance -= std::min(prover.allowance, cost);
  prover.reserve -= std::min(prover.reserve, cost);
  if (answer == Solver::TimedOut) {
    prover.timedOut = true;
    prover.allowance = 0;
  }
}

Condition::~Condition() {
  if (isPushed)
    prover.solver->pop();
}

int64_t Condition::valueOf(Term term) {
  return prover.solver->valueOf(term).value_or(Scalar{}).bits;
}

} // namespace bytespec::invariant
