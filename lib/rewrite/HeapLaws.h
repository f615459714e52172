// Reads over writes, frames, and the two kinds of garbage.
//
// A heap is a chain of writes over the heap on entry, after a call, or at the start of a round.
// A read skips each write that cannot affect it, which collects the paper's heap access garbage;
// `collect` drops the writes to objects that nobody can reach, its output state garbage.
#pragma once

#include "ir/Definition.h"
#include "ir/TermMap.h"
#include "ir/Writes.h"

namespace bytespec {

struct Context;

/// A field of an object, or an element of an array.
struct Place {
  Symbol key;
  Term object;
  Term index = nullptr;

  /// From the operands of a `get` or an `elem`.
  static Place of(llvm::ArrayRef<Term> operands, Symbol key) {
    return {key, operands[1], operands.size() > 2 ? operands[2] : nullptr};
  }
  Sort sort() const;
  bool operator==(const Place &) const = default;
};

/// Returns whether that added anything.
bool addWrite(Effects &effects, Write write);
bool addEffects(Effects &effects, const Effects &more);

class HeapLaws {
public:
  explicit HeapLaws(Context &context) : context(context) {}

  Term read(Term heap, Place place);
  Term write(Term heap, Place place, Term value);
  /// Builds a copy, clone or set-range.
  Term writeMany(Op op, llvm::ArrayRef<Term> operands, const Payload &payload);

  /// Drops the writes to new objects that are neither shared nor reachable from `root`, which may
  /// be null. Objects older than `firstSite` stay, and so does everything under `base`.
  Term collect(Term heap, Term root, uint32_t firstSite = 1, Term base = nullptr);
  Term without(Term heap, Term base, llvm::function_ref<bool(Term write)> drops);

  /// Adds what lies between `base` (null for the heap on entry) and each of the heaps, as seen from
  /// before `firstSite`.
  void addWritesOf(llvm::ArrayRef<Term> heaps, Term base, uint32_t firstSite, Effects &effects);
  void addWriteTo(Term object, Symbol key, uint32_t firstSite, Effects &effects);

  /// The heap on which the current round of a loop is built. It must stay recognisable, so no write
  /// under it is overwritten in place.
  Term barrier = nullptr;

private:
  class Reader;
  /// The heap under the writes to one key that end with this one.
  Term belowRun(Term write);
  Term withoutOverwritten(Term heap, const Place &place, unsigned depth);
  Term over(Term write, Term heap);

  Context &context;
  TermMap<Term> runs;
};

} // namespace bytespec
