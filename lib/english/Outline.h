// The order in which a definition is told: its guarded steps as nested statements.
//
// A definition says what the heap is at each call and exit, and repeats a guard on every step under
// it. People want each write said once, where it happens, and each condition said once, over all
// that depends on it. The passes declared here get from one to the other. Terms keep their meaning
// throughout: a read still names the heap that it reads.
#pragma once

#include "english/Logic.h"
#include "ir/Unit.h"

namespace bytespec::english {

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum Kind : uint8_t {
    If,
    Loop, ///< goes on while `term` holds, if it is set
    Call,
    Write,  ///< the topmost write of the heap `term`
    Assign, ///< all of `assignments` at once, to loop variables
    Assume,
    Exit,  ///< a return, a throw or a divergence
    Again, ///< starts the next round
    Leave, ///< ends the loop
  };
  Kind kind;
  const Step *step = nullptr;
  Term term = nullptr;
  Block body = {}, otherwise = {};
  std::vector<Assignment> assignments = {};
  /// Of a loop: a variable that steps by one up to a fixed bound, and is not used afterwards.
  Term counter = nullptr;
  /// Terms that are older than this make no call as they are evaluated.
  uint32_t firstCall = UINT32_MAX;
};

struct Outline {
  explicit Outline(TermPool &terms) : logic(terms) {}

  /// The variable that a loop variable is told as.
  Term original(Term variable) const {
    const Term namesake = namesakes.lookup(variable);
    return namesake ? namesake : variable;
  }

  Logic logic;
  Block statements;
  llvm::DenseMap<uint32_t, const Step *> sites;
  /// By the site of a call: its result, or the object that it constructs.
  llvm::DenseMap<uint32_t, Term> products;
  /// The call that gives each of those.
  llvm::DenseMap<Term, const Step *> producers;
  /// Products whose call has no statement: it is made where the product is mentioned.
  llvm::DenseSet<Term> inlined;
  /// Writes that are told as part of a new object: "a new Point with x = 1".
  llvm::DenseMap<Term, llvm::SmallVector<Term, 2>> contents;
  /// All those writes, bare, and the ones that go without saying.
  llvm::DenseSet<Term> folded;
  /// The variables' names, without the numbers that keep them distinct.
  llvm::DenseMap<Term, Symbol> stems;
  llvm::DenseMap<Term, Term> namesakes;
  /// Loop variables that nothing mentions after their loop.
  llvm::DenseSet<Term> transient;
};

/// Changes the heaps of the unit's steps. Throws GiveUp if the writes cannot be told in linear
/// space.
Outline outlineOf(Unit &unit);

// The passes, in order.
void foldObjects(Outline &outline, Definition &definition);
Block scheduleWrites(const Outline &outline, const Block &steps);
void mergeNamesakes(Outline &outline);
void spellOutAssignments(Outline &outline);
void inlineCalls(Outline &outline);
void shapeLoops(Outline &outline);

/// The write on the heap of entry, so that it is the same term whatever it was made on.
Term bare(TermPool &terms, Term write);
/// The heap that any heap but an `ite` is made from; null for the heap of entry.
Term predecessorOf(const Outline &outline, Term heap);

/// Puts the statement under its guard, sharing the `if` that the block ends with where it can.
Statement &append(const Logic &logic, Block &block, Literals guard, Statement statement);
/// Drops empty branches, joins nested tests, and takes out of its `else` what follows an exit.
void flatten(const Logic &logic, Block &block);
/// Whether control never reaches the block's end.
bool leaves(const Block &block);

/// The call's arguments, without an object that it constructs.
llvm::ArrayRef<Term> argumentsOf(const Outline &outline, const Step &call);
/// The terms that a statement mentions, its blocks aside, in the order in which it tells them.
void forEachMention(const Outline &outline, const Statement &statement,
                    llvm::function_ref<void(Term)> visit);
/// What is told when a term is: its operands, but for heaps and an exception's message, and the
/// contents of an object or the arguments of a call that it stands for.
void forEachMention(const Outline &outline, Term term, llvm::function_ref<void(Term)> visit);

/// How many statements and terms mention each term.
class Mentions {
public:
  explicit Mentions(const Outline &outline) : outline(outline) {}

  unsigned operator[](Term term) const { return term->id < counts.size() ? counts[term->id] : 0; }
  void add(Term term);
  void add(const Statement &statement);
  void addAll(const Block &block);
  void remove(Term term);

private:
  const Outline &outline;
  std::vector<unsigned> counts;
};

} // namespace bytespec::english
