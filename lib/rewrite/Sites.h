// The sites of the definition being built, and which of its objects have escaped.
//
// An object escapes when something other than its own `new` term may come to denote it: it is
// passed to a call, kept in a loop variable, or stored in an object that has escaped. Until then no
// call can change it and no other reference can equal it. Paths are executed in an order in which
// each precedes those that it leads to, so one table serves them all.
#pragma once

#include "ir/Definition.h"

#include <deque>

namespace bytespec {

struct Site {
  /// Of a call or a loop.
  Term heapBefore = nullptr;
  Effects effects;
  /// Of a loop variable: what the source calls it.
  Symbol name, sourceType;
};

class Sites {
public:
  uint32_t add();
  /// The number that the next site will have.
  uint32_t next() const { return sites.size(); }
  Site &operator[](uint32_t site) { return sites[site]; }

  /// Every new object that the term may be escapes, at the given site or else the next one.
  void escape(Term reference, uint32_t at = 0);
  /// What the object holds escapes, now and whenever more is stored in it.
  void leakContents(Term reference);
  /// Other code can read the object, but can neither write it nor pass it on.
  void publish(Term reference);
  void escapePublished();
  void noteStore(Term object, Symbol key, Term value);
  /// The object may hold whatever the source does.
  void noteCopy(Term object, Term source);

  bool hasEscaped(Term fresh) const { return objects[fresh->site()].escapedAt != Never; }
  bool escapedBy(Term fresh, uint32_t site) const {
    return objects[fresh->site()].escapedAt <= site;
  }
  bool isShared(Term fresh) const { return hasEscaped(fresh) || objects[fresh->site()].published; }
  bool holdsOnlyMessage(Term fresh) const { return objects[fresh->site()].onlyMessage; }
  /// Adds the sites of the new objects that can be reached from the reference.
  void reach(Term reference, llvm::DenseSet<uint32_t> &reached) const;

  size_t mark() const { return trail.size(); }
  void undo(size_t mark);
  /// The objects older than `site` that escaped since the mark, and later than `after`.
  std::vector<uint32_t> escapesSince(size_t mark, uint32_t after, uint32_t site) const;
  void escapeSite(uint32_t site, uint32_t at);

  /// The loops being run, outermost first. What one allocates outlives a round only by escaping.
  llvm::SmallVector<uint32_t, 4> loops;

private:
  static constexpr uint32_t Never = UINT32_MAX, Nothing = UINT32_MAX;
  struct Object {
    uint32_t escapedAt = Never;
    uint32_t lastHeld = Nothing;
    bool leaks = false, published = false, onlyMessage = true;
  };
  struct Held {
    uint32_t site, previous;
  };
  Object &change(uint32_t site);
  void leakSite(uint32_t site, uint32_t at);
  void hold(uint32_t container, uint32_t site);

  std::deque<Site> sites{1};
  std::vector<Object> objects{1};
  std::vector<Held> held;
  std::vector<std::pair<uint32_t, Object>> trail;
};

/// The field in which every exception keeps its message.
Symbol messageField();

} // namespace bytespec
