// Symbolic execution: paths fork at tests, join again, and leave steps behind them.
#pragma once

#include "facts/Facts.h"
#include "ir/Definition.h"
#include "rewrite/Decisions.h"

namespace bytespec {

struct Context;

/// A path being executed. Each state is used up by one fork, join or exit.
struct State {
  Decisions::Leaf leaf;
  const Path *path;
  Term heap;
};

/// A side is missing if it cannot be taken.
struct Fork {
  std::optional<State> yes, no;
};

struct Arrival {
  State state;
  Term value; ///< null for void
};

/// Where the paths through a call end up.
struct Outcomes {
  /// Otherwise an exception leaves the method being defined, at once.
  bool catches = false;
  llvm::SmallVector<Arrival, 2> returned = {}, thrown = {};
};

struct Join {
  State state;
  Choice choice;
};

class Paths {
public:
  explicit Paths(Context &context);

  State start();
  Fork fork(State state, Term condition);
  State assume(State state, Term condition);
  /// Leaves the facts at the joined path.
  Join join(llvm::ArrayRef<State> states);
  Arrival join(llvm::ArrayRef<Arrival> arrivals);
  Term select(const Choice &choice, llvm::function_ref<Term(size_t)> valueOf);
  /// What tells the state from the others that are live in the current region.
  Term guardOf(State state);
  /// Forgets a path that cannot be taken, or that a step has taken over.
  void close(State state) { decisions.close(state.leaf); }

  /// Adds a step that is taken on this path only.
  void emit(State state, Step step);
  /// Leaves the method being defined.
  void exit(Step::Kind kind, State state, Term value);
  void raise(State state, Term exception, Outcomes &outcomes);
  /// An exception that the JVM itself throws.
  Term raised(llvm::StringRef className);
  /// Gives an exception in flight an identity and fields.
  Arrival materialise(Arrival thrown);

  std::vector<Step> steps;
  /// The source line of the steps to come.
  uint32_t line = 0;

private:
  friend class Region;
  const Path *joinFacts(llvm::ArrayRef<State> states, const Choice &choice);
  Term caseSplit(Step::Kind kind, Term value, Term heap);
  Term inFlight(Term exception, Term heap);

  Context &context;
  Decisions decisions;
  Decisions::Leaf root = 0;
};

/// An exit that does what the one before it does becomes part of it.
void appendStep(Context &context, std::vector<Step> &steps, Step step);

/// A stretch of execution that can be undone: a loop's body, or a trial. Its steps are gathered
/// apart, with guards that assume that it was entered. It is undone unless it is kept.
class Region {
public:
  Region(Context &context, State entry);
  Region(const Region &) = delete;
  ~Region();

  /// Adds its steps to the enclosing region's.
  void keep();
  /// Adds `loop`, with its steps as the body.
  void keepAsBody(Step loop);

  State start;
  /// If it is undone, what escaped in it stays escaped.
  bool keepEscapes = false;

private:
  std::vector<Step> leave();

  Context &context;
  State entry;
  const size_t escapes, conjectures;
  Decisions::Leaf outerRoot;
  std::vector<Step> outerSteps;
  bool isKept = false;
};

} // namespace bytespec
