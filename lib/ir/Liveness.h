// Which slots of an acyclic graph may be read before they are next assigned.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

class Liveness {
public:
  /// Whether the value of an assignment counts as read even when its variable is dead.
  enum class Reads : uint8_t { Needed, All };

  /// Throws GiveUp if some path reads a slot that it has not given a value of that sort.
  Liveness(const Unit &unit, Reads reads);

  /// On entry to the vertex. The heap and a transition system's vars are always live.
  bool isLive(Term variable, uint32_t vertex) const;

private:
  struct Slot {
    Term term;
    uint32_t alias; ///< the next in the ring of those with the same number but another sort
  };
  using Set = llvm::MutableArrayRef<uint64_t>;

  void numberSlots();
  bool sweep(Reads reads);
  void addEdge(const Edge &edge, Reads reads, Set live);
  void addReads(Term term, Set live);
  void checkEntry(const Unit &unit) const;
  Set setOf(uint32_t vertex) { return Set(sets).slice(vertex * words, words); }
  [[noreturn]] static void refuse(Term slot);

  const Graph &graph;
  std::vector<Slot> slots;
  std::vector<uint32_t> indexOf; ///< by a slot's id
  std::vector<uint32_t> readAt;  ///< by id: the latest `clock` at which the term's reads were added
  uint32_t clock = 0;
  size_t words = 0;
  std::vector<uint64_t> sets; ///< a row of bits for each vertex, and one to work in
};

} // namespace bytespec
