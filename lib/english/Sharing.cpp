// Gives a name to each fragment that would be long to repeat, or wrong to, and places its
// definition: before the first use, and outside any branch that a later use is not in.
#include "english/Clause.h"

namespace bytespec::english {
namespace {

/// A name must save about as much as "Let x = ." costs, on top of a line of its own.
constexpr uint32_t LeastNamed = 14, LeastSaving = 30, TypicalName = 5;

class Sharer {
public:
  explicit Sharer(Wording &wording)
      : wording(wording), fragments(wording.fragments), records(fragments.all().size()) {}

  void run(Story &story) {
    count(story);
    propagate();
    for (Fragment *fragment : fragments.all().take_front(records.size()))
      decide(*fragment);
    if (!anyNamed)
      return;
    position = 0;
    place(story);
  }

private:
  struct Record {
    uint32_t uses = 0;
    uint32_t lastUse = 0; ///< the position of a clause
    /// Whether printing it prints a new object, or a plain `x`.
    bool showsObject = false, showsRead = false;
    bool isPlaced = false;
  };
  /// A clause that the place is inside, or at.
  struct Scope {
    const Clause *clause;
    Story *before;
    uint32_t end; ///< the last position in its block
  };

  void count(const Story &story);
  void propagate();
  void decide(Fragment &fragment);
  void collect(Fragment *fragment, std::vector<Fragment *> &found);
  void define(Fragment *fragment, size_t depth);
  size_t depthFor(const Fragment &fragment) const;
  void placeHead(Clause &clause);
  void place(Story &story);

  Wording &wording;
  Fragments &fragments;
  std::vector<Record> records;
  llvm::DenseMap<const Story *, uint32_t> ends;
  std::vector<Scope> scopes;
  uint32_t position = 0;
  bool anyNamed = false;
};

void Sharer::count(const Story &story) {
  for (const Clause &clause : story) {
    ++position;
    for (const Fragment *fragment : {clause.text, clause.test})
      if (fragment) {
        Record &record = records[fragment->index];
        ++record.uses;
        record.lastUse = position;
      }
    count(clause.body);
    count(clause.otherwise);
  }
  if (!story.empty())
    ends[&story] = position;
}

void Sharer::propagate() {
  for (const Fragment *fragment : llvm::reverse(fragments.all())) {
    const Record &whole = records[fragment->index];
    for (const Piece &piece : fragment->pieces)
      if (piece.part && whole.uses != 0) {
        Record &part = records[piece.part->index];
        ++part.uses;
        part.lastUse = std::max(part.lastUse, whole.lastUse);
      }
  }
}

/// After its parts, whose names make it shorter.
void Sharer::decide(Fragment &fragment) {
  Record &record = records[fragment.index];
  if (record.uses == 0)
    return;
  fragment.length = lengthOf(fragment.pieces);
  record.showsObject = fragment.isObject;
  record.showsRead = fragment.readsPresent && fragment.term && !fragment.term->operands().empty() &&
                     fragment.term->operand(0)->sort == Sort::Heap;
  for (const Piece &piece : fragment.pieces)
    if (piece.part && piece.part->name.empty()) {
      record.showsObject |= records[piece.part->index].showsObject;
      record.showsRead |= records[piece.part->index].showsRead;
    }
  const bool isLong = fragment.length >= LeastNamed &&
                      (record.uses - 1) * (fragment.length - TypicalName) >= LeastSaving;
  const bool mustBeSame = record.showsObject || (record.showsRead && fragment.isUsedAfterChange);
  if (fragment.term && (fragment.outlivesLoop || (record.uses > 1 && (isLong || mustBeSame)))) {
    fragment.name = wording.nameFor(fragment.term);
    anyNamed = true;
  }
}

/// The named fragments in it that have no definition yet, parts first.
void Sharer::collect(Fragment *fragment, std::vector<Fragment *> &found) {
  if (!fragment || std::exchange(records[fragment->index].isPlaced, true))
    return;
  const size_t start = found.size();
  for (const Piece &piece : fragment->pieces)
    collect(piece.part, found);
  if (fragment->binds != 0) {
    const auto local = std::stable_partition(
        found.begin() + static_cast<ptrdiff_t>(start), found.end(),
        [&](const Fragment *part) { return (part->freeVariables & fragment->binds) == 0; });
    fragment->definitions = fragments.save(llvm::ArrayRef(found).drop_front(local - found.begin()));
    found.erase(local, found.end());
  }
  if (!fragment->name.empty())
    found.push_back(fragment);
}

/// The scope that the definition must precede.
size_t Sharer::depthFor(const Fragment &fragment) const {
  size_t depth = scopes.size() - 1;
  for (size_t outer = depth; outer-- > 0;) {
    const Clause &clause = *scopes[outer].clause;
    if (fragment.moment > clause.first)
      break;
    const bool isOlderObject = clause.kind == Clause::Loop && fragment.outlivesLoop;
    if (records[fragment.index].lastUse > scopes[outer + 1].end || isOlderObject)
      depth = outer;
  }
  return depth;
}

void Sharer::define(Fragment *fragment, size_t depth) {
  scopes[depth].before->push_back({.kind = Clause::Let, .verb = "let", .where = {fragment}});
}

void Sharer::placeHead(Clause &clause) {
  std::vector<Fragment *> found;
  collect(clause.text, found);
  const size_t ofText = found.size();
  collect(clause.test, found);
  const bool isLocal =
      clause.kind == Clause::Exit && llvm::all_of(found, [&](const Fragment *fragment) {
        return records[fragment->index].lastUse == position && !fragment->outlivesLoop;
      });
  for (const auto [index, fragment] : llvm::enumerate(found)) {
    if (isLocal || (index >= ofText && fragment->moment > clause.first))
      clause.where.push_back(fragment);
    else
      define(fragment, depthFor(*fragment));
  }
}

void Sharer::place(Story &story) {
  Story result;
  for (Clause &clause : story) {
    ++position;
    scopes.push_back({&clause, &result, ends.lookup(&story)});
    placeHead(clause);
    place(clause.body);
    place(clause.otherwise);
    scopes.pop_back();
    result.push_back(std::move(clause));
  }
  story = std::move(result);
}

} // namespace

void nameSharedFragments(Story &story, Wording &wording) { Sharer(wording).run(story); }

} // namespace bytespec::english
