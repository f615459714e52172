// Gives a name to each fragment that would be long to repeat, or wrong to, and places its
// definition: before the first use, and outside any branch that a later use is not in. A named
// value from the past is defined just before it changes, where it needs no tense.
#include "english/Clause.h"

namespace bytespec::english {
namespace {

constexpr uint32_t TypicalName = 5;
/// How many characters a name must save: for a computation, and for what reads well as it is.
constexpr uint32_t LeastSaving = 12, LeastSavingOnPath = 64, LeastSavingOnTest = 40;
constexpr uint32_t ShortestNamed = 14, ShortestPathNamed = 20;
/// In an expression longer than this, parts that are long themselves are named even if used once.
constexpr uint32_t Unwieldy = 120, LongPart = 48;
/// With more definitions than this, they go before a sentence and not after it.
constexpr size_t MostTrailing = 2;

bool isPath(const Fragment &fragment) {
  return (fragment.isRead && fragment.precedence >= Leading && !fragment.term->is(Op::Apply)) ||
         fragment.term->is(Op::Length) || fragment.term->is(Op::TextLength);
}

/// A simple test reads better repeated than named.
bool canBeNamed(const Fragment &fragment) {
  return fragment.term && (fragment.term->sort != Sort::Bool || fragment.precedence <= Conjunction);
}

bool savesEnough(const Fragment &fragment, uint32_t uses) {
  if (!canBeNamed(fragment) ||
      fragment.length < (isPath(fragment) ? ShortestPathNamed : ShortestNamed))
    return false;
  const uint64_t saving = uint64_t{uses - 1} * (fragment.length - TypicalName);
  return saving >= (fragment.term->sort == Sort::Bool ? LeastSavingOnTest
                    : isPath(fragment)                ? LeastSavingOnPath
                                                      : LeastSaving);
}

/// The first place after the moment, and after the definitions that are there already.
Story::iterator earliestIn(Story &story, Moment moment) {
  auto place = story.end();
  for (auto at = story.end(); at != story.begin();) {
    const bool isDefinition = (--at)->kind == Clause::Let && !at->text;
    if (!isDefinition && at->first < moment)
      break;
    place = isDefinition ? place : at;
  }
  return place;
}

class Sharer {
public:
  explicit Sharer(Wording &wording)
      : wording(wording), fragments(wording.fragments), records(fragments.all().size()),
        starts(wording.timeline.now() + 1) {}
  void run(Story &story);
  std::vector<Fragment *> run(Fragment &sentence);

private:
  struct Record {
    uint32_t uses = 0;
    uint32_t lastUse = 0; ///< the position of a clause
    /// Whether printing it prints a new object or a call, or something with a tense.
    bool showsObject = false, showsRead = false;
    bool isInObject = false, isPlaced = false;
  };
  /// A clause that the place is inside, or at.
  struct Scope {
    const Clause *clause;
    Story *before;
    uint32_t end; ///< the last position in its block
  };

  void count(const Story &story);
  void propagate();
  void name(Fragment &fragment);
  void nameLongParts(const Fragment &fragment);
  bool canBeDefinedEarlier(const Fragment &fragment) const;
  bool hasWordyTense(const Fragment &fragment) const;
  void decide(Fragment &fragment);
  void decideAll();
  void collect(Fragment *fragment, std::vector<Fragment *> &found);
  size_t depthFor(const Fragment &fragment) const;
  bool escapesLoop(const Fragment &fragment, size_t depth) const;
  void define(Fragment *fragment);
  void placeSnapshots(const Clause &clause);
  void placeHead(Clause &clause);
  void place(Story &story);

  Wording &wording;
  Fragments &fragments;
  std::vector<Record> records;
  /// By moment: the moment before the clause that tells it, and the named values that it ends.
  std::vector<Moment> starts;
  llvm::DenseMap<Moment, llvm::SmallVector<Fragment *, 1>> ended;
  /// By position: what must be defined there at the latest, since its wording is right only there.
  llvm::DenseMap<uint32_t, llvm::SmallVector<Fragment *, 1>> born;
  llvm::DenseMap<const Story *, uint32_t> ends;
  std::vector<Scope> scopes;
  uint32_t position = 0;
  bool anyNamed = false;
};

void Sharer::count(const Story &story) {
  for (const Clause &clause : story) {
    ++position;
    std::fill(starts.begin() + clause.first + 1, starts.begin() + clause.last + 1, clause.first);
    for (const Fragment *fragment : {clause.text, clause.test})
      if (fragment) {
        ++records[fragment->index].uses;
        records[fragment->index].lastUse = position;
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
        part.uses = llvm::SaturatingAdd(part.uses, canBeNamed(*fragment) ? 1 : whole.uses);
        part.lastUse = std::max(part.lastUse, whole.lastUse);
        part.isInObject |= whole.isInObject || (fragment->isObject && !fragment->followsCall);
      }
  }
}

bool Sharer::canBeDefinedEarlier(const Fragment &fragment) const {
  const Snapshot snapshot = wording.snapshots.lookup(&fragment);
  return snapshot.isOnTheWay && fragment.freeVariables == 0 &&
         fragment.moment <= starts[snapshot.until];
}

/// "The old" and "after the call to m" are short and clear; the other tenses are not.
bool Sharer::hasWordyTense(const Fragment &fragment) const {
  const Moment since = wording.snapshots.lookup(&fragment).since;
  const Step *step = wording.timeline.stepAt(since);
  const bool isOnlyCall =
      step && step->kind == Step::Call && !wording.glossary.hasSeveralCalls(step->value->name);
  return since != 0 && !isOnlyCall && canBeDefinedEarlier(fragment);
}

void Sharer::name(Fragment &fragment) {
  fragment.name = wording.glossary.newName(fragment.term, wording.types.of(fragment.term));
  anyNamed = true;
  if (canBeDefinedEarlier(fragment))
    ended[wording.snapshots.lookup(&fragment).until].push_back(&fragment);
}

/// A part that makes a call must stay where it is.
void Sharer::nameLongParts(const Fragment &fragment) {
  for (const Piece &piece : fragment.pieces)
    if (Fragment *part = piece.part; part && part->name.empty() && canBeNamed(*part) &&
                                     part->length >= LongPart && part->precedence <= Ternary &&
                                     part->term->sort != Sort::Bool && !part->followsCall)
      name(*part);
}

/// After its parts, whose names make it shorter.
void Sharer::decide(Fragment &fragment) {
  Record &record = records[fragment.index];
  if (fragment.pieces.size() > 2 && lengthOf(fragment.pieces) > Unwieldy &&
      (fragment.term || fragment.kind == Fragment::Code || fragment.isList))
    nameLongParts(fragment);
  fragment.length = lengthOf(fragment.pieces);
  record.showsObject = fragment.isObject;
  record.showsRead = fragment.isRead;
  for (const Piece &piece : fragment.pieces)
    if (piece.part && piece.part->name.empty()) {
      record.showsObject |= records[piece.part->index].showsObject;
      record.showsRead |= records[piece.part->index].showsRead;
    }
  const bool isStale = record.showsRead && fragment.isUsedAfterChange;
  const bool isShared =
      record.uses > 1 && (record.showsObject || savesEnough(fragment, record.uses));
  if (fragment.term && (fragment.needsName || isStale || isShared ||
                        (hasWordyTense(fragment) && !record.showsObject)))
    name(fragment);
  if (fragment.term && isStale && fragment.freeVariables == 0)
    born[fragment.birth].push_back(&fragment);
}

/// The named fragments in it that have no definition yet, parts first.
void Sharer::collect(Fragment *fragment, std::vector<Fragment *> &found) {
  if (!fragment || std::exchange(records[fragment->index].isPlaced, true))
    return;
  const auto start = static_cast<ptrdiff_t>(found.size());
  for (const Piece &piece : fragment->pieces)
    collect(piece.part, found);
  if (fragment->binds != 0) {
    const auto local =
        std::stable_partition(found.begin() + start, found.end(), [&](const Fragment *part) {
          return (part->freeVariables & fragment->binds) == 0;
        });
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

/// An object that is mentioned after its loop must be made before any step that can leave the loop.
bool Sharer::escapesLoop(const Fragment &fragment, size_t depth) const {
  const Record &record = records[fragment.index];
  for (size_t outer = depth; outer-- > 0;)
    if (scopes[outer].clause->kind == Clause::Loop)
      return (fragment.isObject || record.isInObject) && record.lastUse > scopes[outer + 1].end;
  return false;
}

void Sharer::define(Fragment *fragment) {
  const size_t depth = depthFor(*fragment);
  const Scope &scope = scopes[depth];
  const Snapshot snapshot = wording.snapshots.lookup(fragment);
  if (snapshot.plain && scope.clause->first < snapshot.until) {
    fragment->kind = snapshot.plain->kind;
    fragment->pieces = snapshot.plain->pieces;
    fragment->length = snapshot.plain->length;
  }
  Story &before = *scope.before;
  const auto at =
      escapesLoop(*fragment, depth) ? earliestIn(before, fragment->moment) : before.end();
  before.insert(at, {.kind = Clause::Let, .verb = "let", .where = {fragment}});
}

void Sharer::placeSnapshots(const Clause &clause) {
  std::vector<Fragment *> found;
  for (Moment moment = clause.first + 1; moment <= clause.last; ++moment)
    for (Fragment *fragment : ended.lookup(moment))
      collect(fragment, found);
  llvm::for_each(found, [&](Fragment *fragment) { define(fragment); });
}

void Sharer::placeHead(Clause &clause) {
  std::vector<Fragment *> found;
  collect(clause.text, found);
  collect(clause.test, found);
  for (Fragment *fragment : born.lookup(position))
    collect(fragment, found);
  const bool isLocal =
      clause.kind == Clause::Exit && found.size() <= MostTrailing &&
      llvm::all_of(found, [&](const Fragment *fragment) {
        return records[fragment->index].lastUse == position && !fragment->outlivesLoop;
      });
  for (Fragment *fragment : found) {
    if (isLocal || (clause.kind == Clause::Loop && fragment->moment > clause.first))
      clause.where.push_back(fragment);
    else
      define(fragment);
  }
}

void Sharer::place(Story &story) {
  Story result;
  for (Clause &clause : story) {
    ++position;
    scopes.push_back({&clause, &result, ends.lookup(&story)});
    placeSnapshots(clause);
    placeHead(clause);
    place(clause.body);
    place(clause.otherwise);
    scopes.pop_back();
    result.push_back(std::move(clause));
  }
  story = std::move(result);
}

std::vector<Fragment *> Sharer::run(Fragment &sentence) {
  records[sentence.index].uses = 1;
  decideAll();
  std::vector<Fragment *> found;
  collect(&sentence, found);
  return found;
}

void Sharer::decideAll() {
  propagate();
  for (Fragment *fragment : fragments.all())
    if (records[fragment->index].uses != 0 && fragment->name.empty())
      decide(*fragment);
}

void Sharer::run(Story &story) {
  count(story);
  decideAll();
  position = 0;
  if (anyNamed)
    place(story);
}

} // namespace

void nameSharedFragments(Story &story, Wording &wording) { Sharer(wording).run(story); }

std::vector<Fragment *> nameSharedFragments(Fragment &sentence, Wording &wording) {
  return Sharer(wording).run(sentence);
}

} // namespace bytespec::english
