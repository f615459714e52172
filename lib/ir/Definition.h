// What a method does, on every input: a list of guarded steps over the state on entry.
//
// Steps are tried in order, and one whose guard is false is skipped. Each guard may assume that no
// earlier step left the method. Paths that join share their terms through `ite`, so the size
// follows the code and not its number of paths. The method's cases are its exits; see casesOf.
//
// Calls, loops, loop variables and allocations are *sites*, numbered from 1 in the order in which
// they can happen. A term that mentions no site from k on cannot be the object that k allocates,
// which is how a reference's age serves as its temporal tag. What a skipped site yields is
// arbitrary, and nothing depends on it.
#pragma once

#include "ir/Graph.h"

namespace bytespec {

/// Some of what a call or a loop may change.
struct Write {
  enum Scope : uint8_t {
    One,   ///< only `object`, a term that is fixed before the call or loop starts
    Fresh, ///< only objects that it allocates
    All,   ///< any object
  };
  Symbol key; ///< a field or an element key; empty for every key
  Scope scope = All;
  Term object = nullptr;
  bool operator==(const Write &) const = default;
};

/// A frame fact: what is not listed stays as it was.
struct Effects {
  std::vector<Write> writes;
  /// Unknown code runs, which may also change any field but a final one, and any element.
  bool open = false;
  bool mayThrow = false;

  bool changesHeap() const { return open || !writes.empty(); }
};

struct Step {
  enum Kind : uint8_t {
    /// Leaves the method with `value` (null for void) and `heap`.
    Return,
    Throw,
    /// Makes the call in `value` on `heap`, giving the result, threw, thrown and heap-after of
    /// `site`. If it `propagates`, an exception leaves the method with the heap after the call.
    Call,
    /// Runs `body` with `variables` set to `values` and the loop-heap of `site` set to `heap`. The
    /// loop ends when a round reaches the end of the body. Later steps see the sites of the body,
    /// the variables and the loop-heap as they were in that last round. Guards in the body may
    /// assume the loop's own.
    Loop,
    /// Starts the next round of the innermost loop, with new `values` and `heap`.
    Again,
    /// The guard is taken to hold: the definition is silent on inputs where it does not.
    Assume,
    /// The method never returns.
    Diverge,
  };
  Kind kind = Return;
  Term guard = nullptr;
  Term value = nullptr;
  Term heap = nullptr;
  uint32_t site = 0;
  bool propagates = false;
  std::vector<Term> variables = {}, values = {};
  std::vector<Step> body = {};
  Effects effects = {}; ///< of a call, or of the rounds of a loop before its last
  uint32_t line = 0;    ///< beside the unit's hash
};

/// A claim about a loop, which the rewriter has proved by induction on its rounds.
struct Conjecture {
  enum Kind : uint8_t {
    /// A loop has the closed form that stands in its place. It has no site and no terms.
    Summary,
    /// At the start of each round `claim` holds, and the loop's heap is `heap` if there is one.
    Invariant,
    /// The integer `claim` is not negative in a round that goes on, and is less in the next.
    Rank,
    /// The integer `claim` is the number of rounds that follow this one.
    RoundsLeft,
    /// Every round is followed by another. It has no claim.
    Endless,
    /// Whenever the method returns, the result is at least, or at most, `claim`. It has no site.
    ResultAtLeast,
    ResultAtMost,
  };
  Kind kind = Summary;
  uint32_t site = 0;
  /// It applies if the loop is reached with this true. Null for always.
  Term when = nullptr;
  Term claim = nullptr, heap = nullptr;
  uint32_t line = 0; ///< beside the unit's hash
};

struct Definition {
  enum Origin : uint8_t { Bytecode, BuiltInStub, UserStub };
  Origin origin = Bytecode;
  /// The last step is unguarded, and is an exit or a loop that no round falls out of.
  std::vector<Step> steps;
  Effects effects;
  /// No loop or recursion is left in it, nor in the definitions that it names.
  bool closedForm = false;
  std::vector<Conjecture> conjectures;
  /// The methods, here or in callees, whose code is not known. Exact if there are none.
  std::vector<Symbol> openCalls;
  /// Callees on a cycle with this method, whose open calls are its own too. A stream has them
  /// counted in `openCalls` already.
  std::vector<Symbol> cycle;
  /// The user's stubs and contracts that it leans on.
  std::vector<Symbol> assumptions;
  /// The classes whose initialisers are taken to have finished, as a routine hypothesis.
  std::vector<Symbol> initialised;
  /// What unknown code cannot change, among what it reads: final fields, and methods that it
  /// applies which do not look at the heap.
  std::vector<Symbol> steady;
  /// It, or a callee, reads state that a static field of a user's class holds and code can change.
  bool readsUserStatics = false;

  /// Of an initialiser: its outcome depends on when it runs, so other definitions call it at first
  /// use, and keep the class's state in the static field that initialisationField names.
  bool orderMatters = false;
  /// Of an initialiser: what holds ever after. A variable is a `get` of a final field, or the
  /// `constant` of a table that nothing writes, whose value is the `list` of its elements.
  std::vector<Assignment> constants;
};

/// The ghost static that holds a class's InitialisationState.
Symbol initialisationField(Symbol className);
enum InitialisationState : uint8_t { Uninitialised, Initialising, Erroneous };

/// Calls `visit` on each step, a loop before its body.
void forEachStep(llvm::ArrayRef<Step> steps, llvm::function_ref<void(const Step &)> visit);
/// Calls `visit` on each place in the step, its body aside, that holds a term.
void forEachTerm(Step &step, llvm::function_ref<void(Term &)> visit);
void forEachTerm(const Step &step, llvm::function_ref<void(Term)> visit);

/// The ways out of a method, in order: its returns, throws and divergences, and its calls that
/// propagate.
std::vector<const Step *> casesOf(const Definition &definition);
/// The exact class of an object, where its term shows it.
Symbol exactClassOf(Term object);

} // namespace bytespec
