// Reading a place from a chain of writes.
#include "rewrite/Context.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

/// A read makes this many possible aliases explicit, and then keeps the rest of the chain.
constexpr int MaxAliases = 6;

} // namespace

Sort Place::sort() const {
  return sortOfType(index ? componentOf(key.str()) : splitField(key).type);
}

class HeapLaws::Reader {
public:
  Reader(Context &context, Place place)
      : context(context), simplify(context.simplify), place(place) {}

  Term at(Term heap) {
    for (;; context.work.spend()) {
      if (heap->is(Op::Ite))
        return atChoice(heap);
      if (!isWrite(heap)) {
        if (!survives(heap))
          return atBase(heap);
        heap = context.sites[heap->site()].heapBefore;
        continue;
      }
      if (heap->name && heap->name != place.key) {
        heap = context.heap.belowRun(heap);
        continue;
      }
      if (Term hits = overlap(heap); hits && !hits->isFalse())
        return atWrite(heap, hits);
      heap = heapUnder(heap);
    }
  }

private:
  Term atChoice(Term heap) {
    if (Term settled = simplify.settle(heap); settled != heap)
      return at(settled);
    if (Term known = choices.lookup(heap))
      return known;
    Term yes = at(heap->operand(1));
    Term value = simplify.ite(heap->operand(0), yes, at(heap->operand(2)));
    return choices[heap] = value;
  }

  Term atWrite(Term write, Term hits) {
    if (hits->isTrue())
      return written(write);
    if (--aliases < 0)
      return unresolved(write);
    Term value = written(write);
    return simplify.ite(hits, value, at(heapUnder(write)));
  }

  /// The condition under which the write changes the place; null if it plainly does not.
  Term overlap(Term write) {
    const bool concerns = write->is(Op::Copy) ? place.index != nullptr
                          : write->is(Op::Clone)
                              ? place.index == nullptr && !place.object->is(Op::Statics)
                              : write->name == place.key;
    if (!concerns || (write->is(Op::SetElem) && write->operand(2)->is(Op::Const) &&
                      place.index->is(Op::Const) && write->operand(2) != place.index))
      return nullptr;
    Term same = simplify.equal(place.object, objectWritten(write));
    if (same->isFalse() || !place.index)
      return same;
    return simplify.prune(context.logic.both(same, covers(write)));
  }

  Term covers(Term write) {
    if (write->is(Op::SetElem))
      return simplify.equal(place.index, write->operand(2));
    if (write->is(Op::SetRange))
      return simplify.between(write->operand(1), place.index, write->operand(2));
    Term from = write->operand(2);
    return simplify.between(from, place.index, simplify(Op::Add, {from, write->operand(5)}));
  }

  Term written(Term write) {
    switch (write->op) {
    case Op::SetRange:
      return simplify.instantiate(write->operand(3), write->operand(0), place.index);
    case Op::Clone: return context.heap.read(heapUnder(write), {place.key, write->operand(2)});
    case Op::Copy: {
      Term offset = simplify(Op::Sub, {place.index, write->operand(2)});
      return context.heap.read(heapUnder(write), {place.key, write->operand(3),
                                                  simplify(Op::Add, {write->operand(4), offset})});
    }
    default: return simplify.settle(write->operands().back());
    }
  }

  /// Whether the place is as it was before the call or loop that gave this heap.
  bool survives(Term heap) {
    if (heap->is(Op::Heap))
      return false;
    const uint32_t site = heap->site();
    Term object = place.object;
    if (object->is(Op::New) && object->site() > site)
      return false;
    const bool isHidden = object->is(Op::New) && !context.sites.escapedBy(object, site);
    const bool mayBeNewer = object->age >= site && !object->is(Op::New);
    const Effects &effects = context.sites[site].effects;
    if (effects.open && !isHidden &&
        (mayBeNewer || place.index || !context.statics.isFinal(place.key)))
      return false;
    return llvm::none_of(effects.writes, [&](const Write &write) {
      if (write.key && write.key != place.key)
        return false;
      if (write.scope == Write::One)
        return !simplify.equal(object, write.object)->isFalse();
      return write.scope == Write::All ? !isHidden : mayBeNewer;
    });
  }

  Term atBase(Term heap) {
    const bool isUnwritten = place.object->is(Op::New)
                                 ? place.object->site() > heap->age
                                 : heap->is(Op::Heap) && place.object->is(Op::Statics) &&
                                       context.statics.isBeingInitialised(place.key);
    return isUnwritten ? context.terms.zero(place.sort()) : unresolved(heap);
  }

  Term unresolved(Term heap) {
    const Payload key{.name = place.key};
    Term value = place.index ? context.terms.make(Op::Elem, {heap, place.object, place.index}, key)
                             : context.terms.make(Op::Get, {heap, place.object}, key);
    if (value->sort == Sort::Ref)
      context.sites.leakContents(place.object);
    if (place.object->is(Op::Statics) && context.statics.isOwnTable(place.key))
      context.sites.escapePublished();
    if (value->sort == Sort::Int && !place.index)
      if (const size_t count = context.statics.enumerationOf(value).size())
        context.facts.ranges.declare(value, {0, Wide(count) - 1});
    return value;
  }

  Context &context;
  Simplifier &simplify;
  Place place;
  int aliases = MaxAliases;
  llvm::SmallDenseMap<Term, Term> choices;
};

Term HeapLaws::belowRun(Term write) {
  Term below = runs.lookup(write);
  if (!below) {
    below = heapUnder(write);
    runs[write] = below = isWrite(below) && below->name == write->name ? belowRun(below) : below;
  }
  return below;
}

Term HeapLaws::read(Term heap, Place place) {
  Simplifier &simplify = context.simplify;
  Term object = place.object = simplify.settle(place.object);
  if (context.references.isKnownChoice(object))
    return simplify.distribute(
        object, [&](Term leaf) { return read(heap, {place.key, leaf, place.index}); });
  if (object->is(Op::Null))
    return context.terms.zero(place.sort());
  if (object->is(Op::Box) && !place.index && splitField(place.key).name == "value" &&
      splitField(place.key).owner == object->name.str())
    return object->operand(0);
  if (object->is(Op::TextBytes) && place.index && place.key == "byte[]")
    return simplify(Op::TextByte, {object->operand(0), place.index});
  Term known = object->is(Op::Constant)  ? context.statics.partOfConstant(place)
               : object->is(Op::Statics) ? context.statics.constant(place.key)
                                         : nullptr;
  if (known)
    return known;
  return Reader(context, place).at(heap);
}

} // namespace bytespec
