#include "rewrite/Sites.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace bytespec {
namespace {

/// Visits the site of each `new` that the reference may be. Returns whether it can be nothing else.
template <typename Visit> bool forEachFresh(Term reference, Visit visit) {
  llvm::SmallVector<Term> pending{reference};
  llvm::SmallPtrSet<Term, 8> seen;
  bool onlyFresh = true;
  while (!pending.empty()) {
    Term term = pending.pop_back_val();
    if (term->is(Op::New))
      visit(term->site());
    else if (!term->is(Op::Ite) || term->age == 0)
      onlyFresh &= term->is(Op::Null);
    else if (seen.insert(term).second)
      pending.append({term->operand(1), term->operand(2)});
  }
  return onlyFresh;
}

} // namespace

Symbol messageField() {
  static const Symbol field("java.lang.Throwable.detailMessage:java.lang.String");
  return field;
}

uint32_t Sites::add() {
  sites.emplace_back();
  objects.emplace_back();
  return sites.size() - 1;
}

Sites::Object &Sites::change(uint32_t site) {
  trail.emplace_back(site, objects[site]);
  return objects[site];
}

void Sites::escapeSite(uint32_t site, uint32_t at) {
  if (objects[site].escapedAt <= at)
    return;
  change(site).escapedAt = at;
  leakSite(site, at);
}

void Sites::leakSite(uint32_t site, uint32_t at) {
  if (!objects[site].leaks)
    change(site).leaks = true;
  for (uint32_t i = objects[site].lastHeld; i != Nothing; i = held[i].previous)
    escapeSite(held[i].site, at);
}

void Sites::escape(Term reference, uint32_t at) {
  if (reference->sort == Sort::Ref)
    forEachFresh(reference, [&](uint32_t site) { escapeSite(site, at != 0 ? at : next()); });
}

void Sites::leakContents(Term reference) {
  forEachFresh(reference, [&](uint32_t site) {
    if (!objects[site].leaks)
      leakSite(site, next());
  });
}

void Sites::publish(Term reference) {
  forEachFresh(reference, [&](uint32_t site) { change(site).published = true; });
  leakContents(reference);
}

void Sites::escapePublished() {
  for (uint32_t site = 1; site < next(); ++site)
    if (objects[site].published)
      escapeSite(site, next());
}

void Sites::hold(uint32_t container, uint32_t site) {
  if (objects[container].leaks ||
      llvm::any_of(loops, [&](uint32_t loop) { return container < loop && loop < site; }))
    return escapeSite(site, next());
  held.push_back({site, objects[container].lastHeld});
  change(container).lastHeld = held.size() - 1;
}

void Sites::noteStore(Term object, Symbol key, Term value) {
  const bool isReference = value->sort == Sort::Ref;
  const bool onlyFresh = forEachFresh(object, [&](uint32_t container) {
    if (key != messageField() && objects[container].onlyMessage)
      change(container).onlyMessage = false;
    if (isReference)
      forEachFresh(value, [&](uint32_t site) { hold(container, site); });
  });
  if (!onlyFresh)
    escape(value);
}

void Sites::noteCopy(Term object, Term source) {
  forEachFresh(object, [&](uint32_t container) { change(container).onlyMessage = false; });
  leakContents(source);
}

void Sites::reach(Term reference, llvm::DenseSet<uint32_t> &reached) const {
  llvm::SmallVector<uint32_t> pending;
  forEachFresh(reference, [&](uint32_t site) { pending.push_back(site); });
  while (!pending.empty()) {
    const uint32_t site = pending.pop_back_val();
    if (reached.insert(site).second)
      for (uint32_t i = objects[site].lastHeld; i != Nothing; i = held[i].previous)
        pending.push_back(held[i].site);
  }
}

void Sites::undo(size_t mark) {
  for (; trail.size() > mark; trail.pop_back())
    objects[trail.back().first] = trail.back().second;
}

std::vector<uint32_t> Sites::escapesSince(size_t mark, uint32_t after, uint32_t site) const {
  std::vector<uint32_t> escaped;
  for (const auto &[changed, old] : llvm::ArrayRef(trail).drop_front(mark))
    if (const uint32_t at = objects[changed].escapedAt; changed < site && at != Never && at > after)
      escaped.push_back(changed);
  return escaped;
}

} // namespace bytespec
