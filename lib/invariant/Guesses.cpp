// Static generation. A guess costs little, since one model refutes many at once.
#include "facts/Linear.h"
#include "invariant/Techniques.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace bytespec::invariant {
namespace {

bool comparesIntegers(Term atom) {
  return (atom->is(Op::Lt) || atom->is(Op::Eq)) && isIntegral(atom->operand(0)->sort);
}

/// In a sort where the sums that are guessed at do not wrap, if there is one that suits Z3.
Term widened(Algebra &algebra, Term term) {
  return term->sort == Sort::Int ? algebra.convert(term, Sort::Long) : term;
}

/// The covered atoms that change from visit to visit.
std::vector<Term> varying(Survey &survey, const TermSet &atoms, size_t limit) {
  std::vector<Term> chosen;
  for (Term atom : atoms)
    if (survey.vocabulary.covers(atom) && !survey.vocabulary.isRigid(atom) &&
        !atom->mentionsBound && chosen.size() < limit)
      chosen.push_back(atom);
  return chosen;
}

/// The integers that the variables may be compared with: each other, and rigid terms.
TermSet limitsOf(Survey &survey) {
  constexpr size_t MaxLimits = 14;
  TermSet limits;
  for (Term variable : survey.location.variables)
    if (isIntegral(variable->sort))
      limits.insert(variable);
  const size_t most = limits.size() + MaxLimits;
  const auto offer = [&](Term term) {
    if (term && isIntegral(term->sort) && survey.vocabulary.isRigid(term) && !term->mentionsBound &&
        limits.size() < most)
      limits.insert(term);
  };
  llvm::for_each(survey.initial, offer);
  for (Term atom : survey.atoms)
    if (comparesIntegers(atom) && !survey.vocabulary.isRigid(atom))
      llvm::for_each(atom->operands(), offer);
  forEachPart(survey.atoms.getArrayRef(), [&](Term term) {
    if (term->is(Op::Length))
      offer(term);
  });
  return limits;
}

/// A sum of variables, by its coefficients, and by how much each path changes it.
struct Combination {
  Linear variables;
  std::vector<Linear> changes;

  /// The coefficient of an atom in one path's change, or its constant for null.
  Wide at(size_t path, Term atom) const {
    return atom ? changes[path].coefficientOf(atom) : changes[path].constant;
  }
  void eliminate(const Combination &pivot, size_t path, Term atom) {
    constexpr Wide Large = Wide{1} << 31;
    const Wide mine = at(path, atom), theirs = pivot.at(path, atom);
    if (mine == 0)
      return;
    if (!Interval{-Large, Large}.contains(mine) || !Interval{-Large, Large}.contains(theirs)) {
      variables.valid = false;
      return;
    }
    const int64_t common = std::gcd(static_cast<int64_t>(mine), static_cast<int64_t>(theirs));
    variables = variables.times(theirs / common).plus(pivot.variables, -mine / common);
    for (const auto &[change, other] : llvm::zip(changes, pivot.changes))
      change = change.times(theirs / common).plus(other, -mine / common);
  }
};

/// The sums that no path changes, by Gaussian elimination.
std::vector<Linear> conservedSums(const Survey &survey, llvm::ArrayRef<Survey::Path> paths) {
  std::vector<Combination> rows;
  for (const auto &[index, variable] : llvm::enumerate(survey.location.variables)) {
    if (!isIntegral(variable->sort) || !survey.initial[index])
      continue;
    rows.push_back({Linear::of(variable), {}});
    for (const Survey::Path &path : paths)
      rows.back().changes.push_back(wrappingForm(path[index]) - Linear::of(variable));
  }
  std::vector<Linear> sums;
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto changed = llvm::find_if(rows[i].changes, [](const Linear &change) {
      return !change.monomials.empty() || change.constant != 0;
    });
    if (changed == rows[i].changes.end()) {
      sums.push_back(rows[i].variables);
      continue;
    }
    Term atom = changed->monomials.empty() ? nullptr : changed->monomials.front().atom;
    for (Combination &later : llvm::drop_begin(rows, i + 1))
      later.eliminate(rows[i], changed - rows[i].changes.begin(), atom);
  }
  return sums;
}

/// That a sum keeps its first value, both exactly and through overflow.
void guessConserved(Algebra &algebra, const Survey &survey, const Linear &sum, TermSet &guesses) {
  if (!sum.valid || sum.monomials.empty())
    return;
  Sort narrowest = sum.monomials.front().atom->sort, widest = Sort::Long;
  for (const Linear::Monomial &monomial : sum.monomials) {
    narrowest = std::min(narrowest, monomial.atom->sort);
    widest = std::max(widest, monomial.atom->sort);
  }
  for (const Sort sort : {narrowest, widest}) {
    Term total = nullptr;
    for (const auto &[variable, coefficient] : sum.monomials) {
      Term part = algebra.times(algebra.convert(variable, sort), coefficient);
      total = total ? algebra.make(Op::Add, {total, part}) : part;
    }
    Bindings start;
    for (const auto &[variable, value] : llvm::zip(survey.location.variables, survey.initial))
      if (value)
        start[variable] = value;
    guesses.insert(algebra.equal(total, algebra.substitute(total, start)));
  }
}

/// What divides every change to a variable, other than back to its start.
int64_t strideOf(const Survey &survey, size_t index) {
  Term variable = survey.location.variables[index];
  int64_t stride = 0;
  for (const Survey::Path &path : survey.paths) {
    if (!isIntegral(variable->sort) || path[index] == survey.initial[index])
      continue;
    const Linear step = wrappingForm(path[index]) - Linear::of(variable);
    if (!step.valid || !Interval::of(Sort::Int).contains(step.constant))
      return 1;
    stride = std::gcd(stride, static_cast<int64_t>(step.constant));
    for (const Linear::Monomial &monomial : step.monomials)
      stride = std::gcd(stride, monomial.coefficient);
  }
  return stride;
}

/// That a variable grows no faster, and no slower, than its steps allow against a counter's.
void guessRates(Algebra &algebra, const Survey &survey, size_t index, size_t counter,
                TermSet &guesses) {
  std::vector<int64_t> steps = survey.stepsOf(index);
  const std::vector<int64_t> ticks = survey.stepsOf(counter);
  // A long often adds up ints, and then cannot overflow.
  if (steps.empty() && survey.location.variables[index]->sort == Sort::Long)
    steps = {INT32_MIN, INT32_MAX};
  if (steps.empty() || ticks.empty() || llvm::all_equal(steps) || !llvm::all_equal(ticks) ||
      std::abs(ticks.front()) != 1 || !survey.initial[counter])
    return;
  const auto progress = [&](size_t which) {
    return algebra.minus(widened(algebra, survey.location.variables[which]),
                         widened(algebra, survey.initial[which]));
  };
  Term grown = progress(index), rounds = algebra.convert(progress(counter), grown->sort);
  const auto [least, greatest] = std::ranges::minmax(steps);
  guesses.insert(algebra.atMost(algebra.times(rounds, least * ticks.front()), grown));
  guesses.insert(algebra.atMost(grown, algebra.times(rounds, greatest * ticks.front())));
}

/// The values of a counter at which the location's own comparisons change.
TermSet turningPoints(Algebra &algebra, Survey &survey, Term counter) {
  TermSet points;
  for (Term atom : survey.ownAtoms) {
    if (!comparesIntegers(atom) || atom->operand(0)->sort != counter->sort)
      continue;
    Term gap = algebra.make(Op::Sub, atom->operands());
    const int64_t sign = wrappingForm(gap).coefficientOf(counter);
    Term rest = algebra.substitute(gap, counter, algebra.terms.zero(counter->sort));
    if (std::abs(sign) == 1 && survey.vocabulary.isRigid(rest))
      for (const int64_t offset : {0, 1})
        points.insert(algebra.plus(algebra.times(rest, -sign), offset));
  }
  return points;
}

/// That a variable takes one step until a counter reaches some point, and another from then on.
void guessPhases(Algebra &algebra, Survey &survey, size_t index, size_t counter, TermSet &guesses) {
  const std::vector<int64_t> steps = survey.stepsOf(index), ticks = survey.stepsOf(counter);
  Term variable = survey.location.variables[index], count = survey.location.variables[counter];
  Term start = survey.initial[counter];
  if (steps.empty() || ticks.empty() || llvm::all_equal(steps) || !llvm::all_equal(ticks) ||
      ticks.front() != 1 || !start || !survey.initial[index] || variable->sort != count->sort)
    return;
  const auto [least, greatest] = std::ranges::minmax(steps);
  for (Term point : turningPoints(algebra, survey, count)) {
    Term turn = algebra.make(Op::Min, {count, algebra.make(Op::Max, {start, point})});
    for (const auto &[early, late] : {std::pair(least, greatest), std::pair(greatest, least)})
      guesses.insert(
          algebra.equal(algebra.minus(variable, survey.initial[index]),
                        algebra.make(Op::Add, {algebra.times(algebra.minus(turn, start), early),
                                               algebra.times(algebra.minus(count, turn), late)})));
  }
}

/// What may be true of each element, in terms of the bound variable `k`.
class ElementClaims {
public:
  ElementClaims(Algebra &algebra, Survey &survey, Term k) : algebra(algebra), survey(survey), k(k) {
    for (Term atom : survey.goalAtoms)
      generalise(atom);
    for (const auto &[index, variable] : llvm::enumerate(survey.location.variables)) {
      const CompoundSort *map = compoundOf(variable->sort);
      if (!map || map->kind != CompoundSort::Map || map->parts[0] != k->sort)
        continue;
      if (survey.initial[index])
        claims.insert(
            algebra.equal(algebra.select(variable, k), algebra.select(survey.initial[index], k)));
      for (const Survey::Path &path : survey.paths)
        addWrites(index, path[index]);
    }
    for (Term atom : survey.atoms)
      generalise(atom);
  }

  TermSet claims;

private:
  void addWrites(size_t index, Term written) {
    Term variable = survey.location.variables[index];
    for (; written->is(Op::Update); written = written->operand(0)) {
      Term value = written->operand(2);
      if (survey.initial[index])
        value = algebra.substitute(value, variable, survey.initial[index]);
      generalise(algebra.equal(algebra.select(variable, written->operand(1)), value));
    }
  }

  /// Tries `k` for each index of the atom, and for each variable that an index is computed from.
  void generalise(Term atom) {
    constexpr size_t MaxClaims = 24;
    TermSet places;
    forEachPart(atom, [&](Term part) {
      Term index = indexOf(part);
      if (!index || index->sort != k->sort)
        return;
      for (const Linear::Monomial &monomial : wrappingForm(index).monomials)
        if (monomial.atom->arity == 0)
          places.insert(monomial.atom);
      if (index->is(Op::Const) && survey.goalAtoms.contains(atom))
        places.insert(index);
    });
    for (Term place : places) {
      Term claim = algebra.substitute(atom, place, k);
      if (claims.size() < MaxClaims && survey.vocabulary.covers(claim) &&
          !algebra.substitute(claim, k, algebra.terms.zero(k->sort))->mentionsBound)
        add(claim);
    }
  }

  /// Where the claim compares with an element at a fixed place, a counter may be on its way there.
  void add(Term claim) {
    addVariants(algebra, claim, claims);
    forEachPart(claim, [&](Term part) {
      Term index = indexOf(part);
      if (!index || index->mentionsBound || index->arity == 0 || !survey.vocabulary.isRigid(index))
        return;
      for (Term counter : survey.location.variables)
        if (counter->sort == index->sort)
          addVariants(algebra, algebra.substitute(claim, index, counter), claims);
    });
  }

  Algebra &algebra;
  Survey &survey;
  Term k;
};

/// The indices that each counter has passed, and those that it has not.
TermSet rangesOf(Algebra &algebra, Survey &survey, Term k) {
  TermSet ranges;
  Term zero = algebra.terms.zero(k->sort);
  for (const auto &[index, counter] : llvm::enumerate(survey.location.variables)) {
    const std::vector<int64_t> steps = survey.stepsOf(index);
    Term start = survey.initial[index];
    if (counter->sort != k->sort || !start || steps.empty())
      continue;
    if (std::ranges::min(steps) >= 0) {
      ranges.insert(algebra.within(k, start, counter));
      ranges.insert(algebra.within(k, zero, counter));
      ranges.insert(algebra.atMost(counter, k));
    } else {
      ranges.insert(algebra.both(algebra.less(counter, k), algebra.atMost(k, start)));
      ranges.insert(algebra.within(k, counter, start));
      ranges.insert(algebra.atMost(k, counter));
    }
  }
  ranges.insert(algebra.truth(true));
  return ranges;
}

} // namespace

void addVariants(Algebra &algebra, Term atom, TermSet &guesses) {
  guesses.insert(atom);
  guesses.insert(algebra.negate(atom));
  if (comparesIntegers(atom)) {
    guesses.insert(algebra.atMost(atom->operand(0), atom->operand(1)));
    guesses.insert(algebra.atMost(atom->operand(1), atom->operand(0)));
  }
}

void guessBounds(Algebra &algebra, Survey &survey, TermSet &guesses) {
  constexpr size_t MaxAtoms = 40;
  for (Term atom : varying(survey, survey.atoms, MaxAtoms))
    addVariants(algebra, atom, guesses);
  // A loop's test fails by one step at most.
  for (Term atom : varying(survey, survey.ownAtoms, MaxAtoms))
    if (atom->is(Op::Lt))
      guesses.insert(algebra.atMost(widened(algebra, atom->operand(1)),
                                    algebra.plus(widened(algebra, atom->operand(0)), 1)));
  const TermSet limits = limitsOf(survey);
  for (Term variable : survey.location.variables) {
    if (!isIntegral(variable->sort))
      continue;
    for (const int64_t least : {-1, 0, 1})
      guesses.insert(algebra.atMost(algebra.terms.constant(variable->sort, least), variable));
    for (Term limit : limits) {
      if (limit->sort != variable->sort)
        continue;
      guesses.insert(algebra.atMost(variable, limit));
      guesses.insert(algebra.atMost(limit, variable));
      guesses.insert(algebra.less(variable, limit));
    }
  }
}

void guessRelations(Algebra &algebra, Survey &survey, TermSet &guesses) {
  if (survey.paths.empty())
    return;
  // A path that starts some variables afresh changes no sum that it starts afresh whole.
  std::vector<Survey::Path> onward = survey.paths;
  llvm::erase_if(onward, [&](const Survey::Path &path) {
    return llvm::any_of(llvm::zip(path, survey.initial),
                        [](const auto &pair) { return std::get<0>(pair) == std::get<1>(pair); });
  });
  for (const std::vector<Survey::Path> *paths : {&survey.paths, &onward})
    for (const Linear &sum : conservedSums(survey, *paths))
      guessConserved(algebra, survey, sum, guesses);
  for (const auto &[index, variable] : llvm::enumerate(survey.location.variables)) {
    if (!survey.initial[index])
      continue;
    const int64_t modulus = strideOf(survey, index);
    if (modulus > 1 && modulus <= INT32_MAX) {
      Term rest = algebra.make(Op::Rem, {algebra.minus(variable, survey.initial[index]),
                                         algebra.terms.constant(variable->sort, modulus)});
      guesses.insert(algebra.equal(rest, algebra.terms.zero(variable->sort)));
    }
    for (size_t counter = 0; counter < survey.initial.size(); ++counter)
      guessRates(algebra, survey, index, counter, guesses);
  }
}

void guessDisjunctions(Algebra &algebra, Survey &survey, TermSet &guesses) {
  constexpr size_t MaxClaims = 8, MaxCases = 10, MaxGuesses = 240;
  for (size_t index = 0; index < survey.initial.size(); ++index)
    for (size_t counter = 0; counter < survey.initial.size(); ++counter)
      guessPhases(algebra, survey, index, counter, guesses);
  TermSet claims, cases;
  // Bounds on numbers are mostly known by now, so what is said of elements comes first.
  TermSet tested = survey.goalAtoms;
  tested.remove_if([](Term atom) { return llvm::none_of(atom->operands(), indexOf); });
  tested.set_union(survey.goalAtoms);
  for (Term atom : varying(survey, tested, MaxClaims))
    addVariants(algebra, atom, claims);
  for (Term atom : varying(survey, survey.ownAtoms, MaxClaims))
    addVariants(algebra, atom, claims);
  for (Term atom : llvm::concat<const Term>(survey.ownAtoms, survey.goalAtoms)) {
    if (cases.size() < 2 * MaxCases && survey.vocabulary.covers(atom) && !atom->mentionsBound) {
      cases.insert(atom);
      cases.insert(algebra.negate(atom));
    }
  }
  const size_t most = guesses.size() + MaxGuesses;
  for (Term claim : claims)
    for (Term otherwise : cases)
      if (guesses.size() < most && !guesses.contains(algebra.either(claim, otherwise)))
        guesses.insert(algebra.either(otherwise, claim));
}

void guessRanges(Algebra &algebra, Survey &survey, TermSet &guesses) {
  constexpr int64_t UnusedBinder = 1 << 20;
  for (const Sort sort : {Sort::Int, Sort::Integer}) {
    Term k = algebra.terms.make(Op::Bound, {}, {.number = UnusedBinder, .sort = sort});
    const TermSet ranges = rangesOf(algebra, survey, k);
    for (Term claim : ElementClaims(algebra, survey, k).claims)
      for (Term range : ranges)
        if (!(range->isTrue() && survey.vocabulary.isRigid(claim)))
          guesses.insert(algebra.every(k, algebra.implies(range, claim)));
  }
}

} // namespace bytespec::invariant
