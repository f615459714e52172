// Loops. A round is executed on variables that stand for any round, under optimistic guesses: that
// the loop writes nothing, that each variable only grows, and so on. A guess that the round breaks
// is dropped and the round is executed again, so those that remain are inductive.
#pragma once

#include "rewrite/HeapLaws.h"
#include "rewrite/Paths.h"

namespace bytespec {

struct LoopVariable {
  Term initial;
  Symbol name = {}, sourceType = {};
};

/// A loop of a graph or of a callee's definition.
struct LoopCode {
  /// The same for each execution of the same loop.
  const void *identity;
  llvm::ArrayRef<LoopVariable> variables;
  /// Executes a round; a last round may be executed once for each of several cases. It passes the
  /// paths that go round again to Loops::again, and keeps the rest.
  llvm::function_ref<void(State, llvm::ArrayRef<Term>)> round;
  /// Drops the paths that the rounds so far have kept.
  llvm::function_ref<void()> forget;
};

/// A path that goes round again.
struct Repeat {
  State state;
  llvm::SmallVector<Term, 4> values;
};

class Loops {
public:
  explicit Loops(Context &context) : context(context) {}

  void run(State entry, const LoopCode &code);
  void again(State state, llvm::ArrayRef<Term> values) {
    repeats->push_back({state, llvm::to_vector<4>(values)});
  }

  /// Executes a round on a heap built on `base`, and returns the paths that go round again.
  std::vector<Repeat> round(const LoopCode &code, State start, llvm::ArrayRef<Term> values,
                            Term base);
  Repeat join(llvm::ArrayRef<Repeat> paths);

  /// For each loop, the guesses about each variable that have failed before. An inner loop is run
  /// again for each try at the outer one, and need not make them again.
  llvm::DenseMap<const void *, llvm::SmallVector<unsigned, 4>> failedGuesses;

  /// Loops stay loops, and their summaries become conjectures about them.
  bool keepsLoops = false;

private:
  Context &context;
  std::vector<Repeat> *repeats = nullptr;
};

} // namespace bytespec
