// The invariant engine: proves that a system's goals cannot be met, or finds runs that meet them.
// Its techniques are applied one at a time, each under a work limit, and each builds on the
// invariants that the earlier ones proved.
#pragma once

#include "invariant/Prover.h"

#include <functional>

namespace bytespec::invariant {

/// Cheapest first.
enum class Technique : uint8_t {
  Direct,     ///< one verification condition for each goal, from the invariants so far
  Unrolling,  ///< short runs to a goal
  Generation, ///< bounds, affine relations, congruences and hints
  Ranges,     ///< invariants about every element in a range
  Disjunctions,
  Strengthening, ///< by weakest preconditions
  KInduction,
  Abstraction, ///< predicate abstraction, refined by weakest preconditions
  Horn,
  DeepUnrolling,
};
llvm::ArrayRef<Technique> allTechniques();
llvm::StringRef nameOf(Technique technique);

class Engine {
public:
  /// Says whether a model that meets a goal is a real counterexample. `isRun` is false where it
  /// satisfies only the invariants. It may make narrower conditions, to find a better model.
  using Judge = std::function<bool(size_t goal, Condition &model, bool isRun)>;

  struct Result {
    enum Kind : uint8_t { Open, Proved, Refuted };
    Kind kind = Open;
    Technique by = Technique::Direct;
  };

  /// Adds the invariants that it proves to the system. `work` is for all techniques together, in
  /// Z3's units, of which there are a few million in a second.
  Engine(Algebra &algebra, System &system, Solver::Mode mode, Judge judge,
         uint64_t work = 16000000);

  void apply(Technique technique);
  bool hasOpenGoals() const;
  bool timedOut() const { return prover.timedOut; }

  /// For each goal. The caller may close one that it has settled otherwise.
  std::vector<Result> results;
  /// The limit on strengthening, on refinement, and on the k of k-induction.
  unsigned steps = 3;

private:
  using Guesses = std::vector<std::vector<Term>>;

  Guesses generate(Technique technique);
  void learn(Guesses guesses, Technique by);
  void discharge(Technique by);
  void search(std::initializer_list<unsigned> depths, Technique by);
  void inductOverSteps();
  void abstract();
  std::vector<Transition> openGoals() const;

  Algebra &algebra;
  System &system;
  Prover prover;
  Judge judge;
};

} // namespace bytespec::invariant
