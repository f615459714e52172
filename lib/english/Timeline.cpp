#include "english/Timeline.h"

#include "english/Writes.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::english {
namespace {

/// How far back to look. Beyond it, a change is taken to matter.
constexpr size_t Horizon = 48;

bool areDistinct(Term a, Term b) {
  if (!a || !b || a == b)
    return false;
  const auto isNewTo = [](Term object, Term other) {
    return object->is(Op::New) && (other->is(Op::New) || other->age < object->site());
  };
  if (a->sort == Sort::Ref)
    return isNewTo(a, b) || isNewTo(b, a);
  const auto isOffsetOf = [](Term index, Term base) {
    return index->is(Op::Add) && index->operand(0) == base && index->operand(1)->is(Op::Const) &&
           index->operand(1)->number != 0;
  };
  return (a->is(Op::Const) && b->is(Op::Const)) || isOffsetOf(a, b) || isOffsetOf(b, a);
}

bool mayAffect(const Write &write, uint32_t site, const Location &location) {
  if (write.key && location.key && write.key != location.key)
    return false;
  if (write.scope == Write::Fresh)
    return location.object && location.object->age >= site;
  return write.scope == Write::All || !areDistinct(write.object, location.object);
}

} // namespace

Location locationOf(Term read) {
  static const Symbol chars("char[]"), bytes("byte[]");
  switch (read->op) {
  case Op::Get: return {read->name, read->operand(1)};
  case Op::Elem: return {read->name, read->operand(1), read->operand(2)};
  case Op::CharsText: return {chars, read->operand(1)};
  case Op::BytesText: return {bytes, read->operand(1)};
  default: return {.method = read->name};
  }
}

Timeline::Timeline(const Outline &outline, llvm::ArrayRef<Symbol> steady)
    : outline(outline), steady(steady.begin(), steady.end()) {
  for (const auto &entry : outline.contents)
    for (Term write : entry.second)
      folded.insert(bare(write));
}

Term Timeline::bare(Term write) const {
  TermPool &terms = outline.logic.terms;
  llvm::SmallVector<Term, 6> operands(write->operands());
  operands[baseIndex(write)] = terms.make(Op::Heap);
  return terms.make(write->op, operands, write->payload());
}

void Timeline::recordWrite(Term write) { add({.write = bare(write)}); }

void Timeline::recordStep(const Step &step) {
  add({.step = &step});
  siteMoments[step.site] = now();
}

void Timeline::add(Event event) {
  events.push_back(event);
  replay(now());
}

void Timeline::forEachKey(const Event &event, llvm::function_ref<void(Symbol)> visit) const {
  if (event.write)
    return visit(event.write->name);
  if (event.step->effects.open)
    visit({});
  for (const Write &write : event.step->effects.writes)
    visit(write.key);
}

void Timeline::replay(llvm::ArrayRef<Moment> moments) {
  for (const Moment moment : moments) {
    ++edits;
    way.push_back(moment);
    forEachKey(events[moment], [&](Symbol key) { byKey[key].push_back(moment); });
    if (events[moment].write)
      byWrite[events[moment].write].push_back(moment);
  }
}

std::vector<Moment> Timeline::rewind(size_t mark) {
  std::vector<Moment> removed = since(mark);
  way.resize(mark);
  for (const Moment moment : removed) {
    ++edits;
    forEachKey(events[moment], [&](Symbol key) { byKey[key].pop_back(); });
    if (events[moment].write)
      byWrite[events[moment].write].pop_back();
  }
  return removed;
}

bool Timeline::mayAffect(Term write, const Location &location) const {
  const bool isField = location.key.str().contains(':');
  const bool keysDiffer =
      write->name ? write->name != location.key : write->is(Op::Clone) != isField;
  return !(location.key && keysDiffer) && !areDistinct(targetOf(write), location.object) &&
         !(write->is(Op::SetElem) && areDistinct(write->operand(2), location.index));
}

bool Timeline::mayAffect(const Event &event, const Location &location) const {
  if (event.write)
    return mayAffect(event.write, location);
  const Effects &effects = event.step->effects;
  return (effects.open && !steady.contains(location.key)) ||
         llvm::any_of(effects.writes, [&](const Write &write) {
           return english::mayAffect(write, event.step->site, location);
         });
}

bool Timeline::changedAfter(Moment moment, llvm::ArrayRef<Moment> changes,
                            const Location &location) const {
  for (const auto [count, change] : llvm::enumerate(llvm::reverse(changes))) {
    if (change <= moment)
      return false;
    if (count == Horizon)
      return !steady.contains(location.key);
    if (mayAffect(events[change], location))
      return true;
  }
  return false;
}

bool Timeline::isTold(Term write) const {
  const Term key = bare(write);
  const auto found = byWrite.find(key);
  return (found != byWrite.end() && !found->second.empty()) || folded.contains(key);
}

Tense Timeline::tenseOf(Term heap, const Location &location) const {
  if (steady.contains(location.method))
    return {Tense::Present, 0};
  Moment since = 0;
  llvm::SmallVector<Term, 8> heaps = {heap};
  const auto include = [&](Term next) {
    if (!llvm::is_contained(heaps, next))
      heaps.push_back(next);
  };
  for (size_t i = 0; i < heaps.size(); ++i) {
    const Term next = heaps[i];
    if (i == Horizon && since == 0)
      return {Tense::Untold, 0};
    if (i == Horizon)
      break;
    if (next->is(Op::Ite)) {
      llvm::for_each(next->operands().drop_front(), include);
    } else if (isWrite(next)) {
      include(baseOf(next));
      if (!mayAffect(next, location))
        continue;
      if (!isTold(next))
        return {Tense::Untold, 0};
      if (const auto moments = byWrite.lookup(bare(next)); !moments.empty())
        since = std::max(since, moments.back());
    } else if (!next->is(Op::Heap)) {
      since = std::max(since, momentOf(next->site()));
    }
  }
  const auto changedUnder = [&](Symbol key) {
    const auto found = byKey.find(key);
    return found != byKey.end() && changedAfter(since, found->second, location);
  };
  const bool changed = location.key ? changedUnder(location.key) || changedUnder({})
                                    : changedAfter(since, way, location);
  return {changed ? Tense::Past : Tense::Present, since};
}

} // namespace bytespec::english
