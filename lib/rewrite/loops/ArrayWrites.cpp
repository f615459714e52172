// The heap at any count. Each store of a round becomes a range, provided that no round reads what
// an earlier one wrote, and that applying the stores one range after another keeps their order.
#include "rewrite/Context.h"
#include "rewrite/loops/Recurrences.h"

namespace bytespec {
namespace {

constexpr size_t MaxStores = 8;

} // namespace

bool Recurrences::gatherStores(Term written, llvm::SmallVectorImpl<Store> &found, int &steps) {
  Logic &logic = context.logic;
  const auto add = [&](Store store) {
    if (!found.empty() && found.back().place == store.place) {
      const Store earlier = found.pop_back_val();
      store.value = context.simplify.ite(store.condition, store.value, earlier.value);
      store.condition = logic.either(earlier.condition, store.condition);
    }
    found.push_back(store);
  };
  if (written == round.heap)
    return true;
  if (--steps < 0)
    return false;
  if (written->is(Op::SetElem)) {
    if (inductions.dependence(written->operand(1)) != 0 ||
        !gatherStores(written->operand(0), found, steps))
      return false;
    add({{written->name, written->operand(1), written->operand(2)},
         written->operand(3),
         context.terms.boolean(true)});
    return found.size() <= MaxStores;
  }
  llvm::SmallVector<Store, 2> yes, no;
  if (!written->is(Op::Ite) || !gatherStores(written->operand(1), yes, steps) ||
      !gatherStores(written->operand(2), no, steps))
    return false;
  const auto [onlyYes, onlyNo] = std::mismatch(yes.begin(), yes.end(), no.begin(), no.end());
  found.append(yes.begin(), onlyYes);
  for (const Store &store : llvm::make_range(onlyYes, yes.end()))
    add({store.place, store.value, logic.both(written->operand(0), store.condition)});
  for (const Store &store : llvm::make_range(onlyNo, no.end()))
    add({store.place, store.value, logic.both(logic.negate(written->operand(0)), store.condition)});
  return found.size() <= MaxStores;
}

/// Whether the store, in a round before `each`, may be to the place, which is over `each`.
bool Recurrences::mayHaveWritten(const Store &store, const Place &place) {
  Term same = store.place.key == place.key
                  ? context.simplify.equal(store.place.object, place.object)
                  : nullptr;
  if (!same || same->isFalse())
    return false;
  if (!inductions.strideOf(store.place.index))
    return true;
  const Facts::Scope scope(context.facts);
  context.facts.assume(same);
  Term earlier = context.simplify.freshBound(counting.first->sort);
  Term index = at(store.place.index, earlier, Inductions::MaxVariables);
  counting.assumeGoesOn(counting.each);
  counting.assumeGoesOn(earlier);
  counting.assumeEarlier(earlier, counting.each);
  // Counts lie within one period of the indexes, so a difference in counts alone cannot wrap to 0.
  const Linear apart = wrappingForm(place.index) - wrappingForm(index);
  Inequalities &inequalities = context.facts.inequalities;
  const Wide period = Wide{1} << widthOf(Sort::Int);
  const auto isWithinPeriod = [&](const Linear &form) {
    return inequalities.prove(form - 1) && inequalities.prove(-form + (period - 1));
  };
  return !isWithinPeriod(apart) && !isWithinPeriod(-apart) &&
         !context.simplify.equal(index, place.index)->isFalse();
}

Term Recurrences::readUnwritten(Term read, Term count, size_t unknown) {
  const Place place{read->name, at(read->operand(1), count, unknown),
                    at(read->operand(2), count, unknown)};
  if (!place.object || !place.index || count != counting.each ||
      llvm::any_of(stores, [&](const Store &store) { return mayHaveWritten(store, place); }))
    return nullptr;
  return context.heap.read(round.entryHeap, place);
}

Term Recurrences::applyStore(const Store &store, Term under) {
  Simplifier &simplify = context.simplify;
  Algebra &algebra = inductions.algebra;
  const std::optional<Linear> stride = inductions.strideOf(store.place.index);
  if (!stride || !stride->isConstant() || stride->constant == 0 || stride->constant > 64 ||
      stride->constant < -64)
    return nullptr;
  const Wide step = stride->constant, width = step < 0 ? -step : step;
  Term index = atEach(store.place.index), value = atEach(store.value),
       condition = atEach(store.condition);
  if (!index || !value || !condition)
    return nullptr;
  // A store that is made is in bounds, so its indexes never wrap. Otherwise that needs a proof.
  if (!condition->isTrue() || width != 1) {
    const Facts::Scope scope(context.facts);
    counting.assumeGoesOn(counting.each);
    if (!context.facts.proves(
            simplify.between(context.terms.integer(0), index, context.terms.integer(INT32_MAX))))
      return nullptr;
  }
  Term start = algebra.gather(inductions.initially(store.place.index));
  Term rounds = counting.elapsed(counting.first, counting.now, Sort::Int);
  // One past the last index written, in the direction of travel.
  const Linear reach = wrappingForm(start).plus(wrappingForm(rounds), step) - (step - step / width);
  Term end = algebra.termOf(reach, Sort::Int);
  if (width != 1)
    end = simplify.ite(isStarted(), end, start);
  Term from = step > 0 ? start : algebra.plus(end, 1), to = step > 0 ? end : algebra.plus(start, 1);

  Term array = store.place.object;
  const bool isCopy = condition->isTrue() && width == 1 && value->is(Op::Elem) &&
                      under == round.entryHeap && !mentions(value->operand(1), counting.each);
  if (isCopy && context.heap.read(under, Place::of(value->operands(), value->name)) == value) {
    const Linear shift = wrappingForm(value->operand(2)) - wrappingForm(index);
    if (llvm::none_of(shift.monomials,
                      [&](auto part) { return mentions(part.atom, counting.each); }))
      return simplify(Op::Copy, {under, array, from, value->operand(1),
                                 algebra.termOf(wrappingForm(from) + shift, Sort::Int), rounds});
  }

  Term element = simplify.freshBound(Sort::Int);
  Term offset =
      algebra.termOf((Linear::of(element) - wrappingForm(start)).times(step / width), Sort::Int);
  Term apart = context.terms.integer(static_cast<int32_t>(width));
  const Sort sort = counting.first->sort;
  Term count = algebra.termOf(
      wrappingForm(counting.first)
          .plus(wrappingForm(algebra.convert(simplify(Op::Div, {offset, apart}), sort)),
                counting.direction),
      sort);
  Term isWritten = context.logic.both(
      simplify.equal(simplify(Op::Rem, {offset, apart}), context.terms.integer(0)),
      simplify.instantiate(condition, counting.each, count));
  Term body = simplify.instantiate(value, counting.each, count);
  if (!isWritten->isTrue())
    body =
        simplify.ite(isWritten, body, context.heap.read(under, {store.place.key, array, element}));
  return simplify(Op::SetRange, {element, from, to, body, under, array}, {store.place.key});
}

bool Recurrences::solveHeap() {
  heap = round.entryHeap;
  for (const auto &[position, store] : llvm::enumerate(stores)) {
    const Place place{store.place.key, store.place.object, atEach(store.place.index)};
    if (!place.index ||
        llvm::any_of(llvm::drop_begin(stores, position + 1),
                     [&](const Store &later) { return mayHaveWritten(later, place); }))
      return false;
    heap = applyStore(store, heap);
    if (!heap)
      return false;
  }
  return true;
}

} // namespace bytespec
