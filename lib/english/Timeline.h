// What the reader has been told to have changed, on the way to the place that is being worded.
//
// A plain `x` means the value at that place. The timeline says whether a read's heap gives that
// value, an earlier one ("the old x"), or one after writes that have not been told.
#pragma once

#include "english/Outline.h"

namespace bytespec::english {

/// Counts the writes, calls and loops told so far. The method is entered at 0.
using Moment = uint32_t;

/// What a read looks at. Null parts stand for any.
struct Location {
  Symbol key = {};
  Term object = nullptr, index = nullptr;
  Symbol method = {}; ///< of an `apply`
};
Location locationOf(Term read);

struct Tense {
  enum Kind : uint8_t { Present, Past, Untold };
  Kind kind;
  Moment since; ///< of the last change that the read sees
};

class Timeline {
public:
  Timeline(const Outline &outline, llvm::ArrayRef<Symbol> steady);

  Moment now() const { return events.size() - 1; }
  /// Differs whenever a tense may.
  uint32_t version() const { return edits; }
  /// The call or loop at that moment; null for a write.
  const Step *stepAt(Moment moment) const { return events[moment].step; }
  /// Zero until the step is told.
  Moment momentOf(uint32_t site) const { return siteMoments.lookup(site); }

  void recordWrite(Term write);
  void recordStep(const Step &step);
  Tense tenseOf(Term heap, const Location &location) const;
  bool isTold(Term write) const;
  bool mayAffect(Term write, const Location &location) const;

  /// A branch is taken off the way when its telling ends, and put back if it rejoins.
  size_t mark() const { return way.size(); }
  llvm::ArrayRef<Moment> since(size_t mark) const { return llvm::ArrayRef(way).drop_front(mark); }
  std::vector<Moment> rewind(size_t mark);
  void replay(llvm::ArrayRef<Moment> moments);

private:
  struct Event {
    const Step *step = nullptr;
    Term write = nullptr; ///< on the heap of entry, so that it is the same on any base
  };

  Term bare(Term write) const;
  void add(Event event);
  void forEachKey(const Event &event, llvm::function_ref<void(Symbol)> visit) const;
  bool mayAffect(const Event &event, const Location &location) const;
  bool changedAfter(Moment moment, llvm::ArrayRef<Moment> changes, const Location &location) const;

  const Outline &outline;
  llvm::DenseSet<Symbol> steady;
  llvm::DenseSet<Term> folded;
  std::vector<Event> events = {{}};
  llvm::DenseMap<uint32_t, Moment> siteMoments;
  uint32_t edits = 0;

  std::vector<Moment> way;
  /// The same, by the key that is written (empty for any), and by the write.
  llvm::DenseMap<Symbol, std::vector<Moment>> byKey;
  llvm::DenseMap<Term, llvm::SmallVector<Moment, 1>> byWrite;
};

} // namespace bytespec::english
