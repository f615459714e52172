// The places outside its own class that a user's initialiser touched. Running it lazily, and once
// for all calls, is right only while they keep the values that their own initialisers gave them.
// The rewriter sees most such initialisers, but not what their open calls go on to do.
#pragma once

#include "eval/Object.h"

namespace bytespec::eval {

class Borrowed {
public:
  /// In place of a field's slot: every element of an array, or a static field.
  static constexpr uint32_t Whole = UINT32_MAX - 2;

  void add(const Value &object, uint32_t slot) {
    places.try_emplace({object.as<Object>(), slot}, object);
  }
  void add(const Borrowed &more) { places.insert(more.places.begin(), more.places.end()); }
  bool empty() const { return places.empty(); }

  bool isChangedIn(const Value &heap) const {
    return llvm::any_of(places, [&](const auto &place) {
      const auto [object, slot] = place.first;
      const Value &now = contentsOf(heap, *object), &before = contentsOf({}, *object);
      return slot == Whole ? now.cell != before.cell : lookup(now, slot) != lookup(before, slot);
    });
  }

private:
  llvm::DenseMap<std::pair<const Object *, uint32_t>, Value> places;
};

} // namespace bytespec::eval
