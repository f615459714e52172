// Moves a call into the statement after it, if that statement alone uses its result: "returns
// whether this.size() == 0". Reading the statement as Java would, from the left and with short
// circuits, must make the same calls in the same order, and read nothing too early.
#include "english/Outline.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::english {
namespace {

/// One statement takes in no more calls than this, nor one that holds more.
constexpr uint32_t MostCalls = 6;

bool canHost(const Statement &statement) {
  if (statement.kind == Statement::Write)
    return statement.term->is(Op::Put) || statement.term->is(Op::SetElem);
  return statement.kind != Statement::Loop;
}

/// Whether the wording of an operator has each operand once, in order.
bool keepsOrder(const Outline &outline, Term term) {
  switch (term->op) {
  case Op::FCmpL:
  case Op::FCmpG:
  case Op::Subtype: return false;
  case Op::InstanceOf: return term->operand(1)->is(Op::Class);
  case Op::New: {
    const auto found = outline.contents.find(term);
    return term->operand(0)->is(Op::Class) &&
           (found == outline.contents.end() ||
            llvm::none_of(found->second, [](Term write) { return write->is(Op::Copy); }));
  }
  case Op::Get:
  case Op::Elem:
  case Op::Apply:
    return term->operand(0)->is(Op::Heap) || term->operand(0)->is(Op::HeapAfter) ||
           term->operand(0)->is(Op::LoopHeap);
  default: return !infoOf(term->op).has(OpInfo::Binder);
  }
}

/// A place in a statement where a call could stand.
struct Slot {
  Term product;
  Term condition; ///< under which evaluation gets there
};

/// Evaluates a statement in the mind, to find its slots.
class Evaluation {
public:
  Evaluation(const Outline &outline, const Mentions &mentions, const Statement &statement)
      : outline(outline), mentions(mentions) {
    const Term always = outline.logic.terms.boolean(true);
    forEachMention(outline, statement, [&](Term term) { visit(term, always); });
  }

  /// The last slot that is still empty, unless the call would come too late there.
  const Slot *slotFor(const Step &call) const;

private:
  void visit(Term term, Term condition);
  void visitProduct(Term product, const Step &call, Term condition);

  const Outline &outline;
  const Mentions &mentions;
  llvm::SmallVector<Slot, 4> slots;
  /// The youngest term met so far, and the youngest that may be named before the statement starts.
  uint32_t youngest = 0, youngestShared = 0;
};

void Evaluation::visit(Term term, Term condition) {
  if (term->age == 0)
    return;
  const Step *call = outline.producers.lookup(term);
  if (call && mentions[term] == 1)
    return visitProduct(term, *call, condition);
  if (mentions[term] > 1 || !keepsOrder(outline, term)) {
    youngestShared = std::max(youngestShared, term->age);
    return;
  }
  const Logic &logic = outline.logic;
  size_t index = 0;
  forEachMention(outline, term, [&](Term operand) {
    const bool isLazy = index > 0 && (term->is(Op::And) || term->is(Op::Or) || term->is(Op::Ite));
    const Term test = term->operand(0);
    const bool needsTest = !term->is(Op::Or) && index == 1;
    visit(operand,
          isLazy ? logic.both(condition, needsTest ? test : logic.negate(test)) : condition);
    ++index;
  });
  if (term->arity > 0 && term->operand(0)->sort == Sort::Heap)
    youngest = std::max(youngest, term->operand(0)->age);
}

void Evaluation::visitProduct(Term product, const Step &call, Term condition) {
  if (outline.inlined.contains(product))
    for (Term argument : argumentsOf(outline, call))
      visit(argument, condition);
  else if (youngest < call.site)
    slots.push_back({product, condition});
  youngest = std::max(youngest, outline.inlined.contains(product) ? call.site : 0);
}

const Slot *Evaluation::slotFor(const Step &call) const {
  const Term product = outline.products.lookup(call.site);
  const auto *slot = llvm::find_if(slots, [&](const Slot &s) { return s.product == product; });
  return slot == slots.end() || youngestShared >= call.site ? nullptr : slot;
}

class Inliner {
public:
  explicit Inliner(Outline &outline) : outline(outline), mentions(outline) {
    mentions.addAll(outline.statements);
  }
  void run(Block &block);

private:
  bool absorbLastCall(Block &before, Statement &host);
  void removeLastCall(Block &block);
  void forEachLastTest(Block &block, llvm::function_ref<void(Term)> visit);

  Outline &outline;
  Mentions mentions;
};

Block &lastBranch(Statement &branch) {
  return branch.otherwise.empty() ? branch.body : branch.otherwise;
}

/// Visits the tests that would go, if the last call did.
void Inliner::forEachLastTest(Block &block, llvm::function_ref<void(Term)> visit) {
  llvm::SmallVector<Term, 4> emptied;
  for (Block *inner = &block; inner->back().kind == Statement::If;
       inner = &lastBranch(inner->back())) {
    Statement &branch = inner->back();
    emptied.push_back(branch.term);
    if (branch.body.size() + branch.otherwise.size() > 1)
      emptied.clear();
  }
  llvm::for_each(emptied, visit);
}

void Inliner::removeLastCall(Block &block) {
  Statement &last = block.back();
  if (last.kind == Statement::If)
    removeLastCall(lastBranch(last));
  if (last.body.empty() && last.otherwise.empty())
    block.pop_back();
}

bool Inliner::absorbLastCall(Block &before, Statement &host) {
  const Logic &logic = outline.logic;
  Term guard = logic.terms.boolean(true);
  Block *inner = &before;
  for (; !inner->empty() && inner->back().kind == Statement::If;
       inner = &lastBranch(inner->back())) {
    const Statement &branch = inner->back();
    guard = logic.both(guard, branch.otherwise.empty() ? branch.term : logic.negate(branch.term));
  }
  if (inner->empty() || inner->back().kind != Statement::Call)
    return false;
  const Step &call = *inner->back().step;
  const Term product = outline.products.lookup(call.site);
  if (!product || uint64_t{inner->back().firstCall} + MostCalls < call.site ||
      (call.effects.mayThrow && !call.propagates))
    return false;
  const Evaluation evaluation(outline, mentions, host);
  const Slot *slot = evaluation.slotFor(call);
  if (!slot || !areEquivalent(slot->condition, guard))
    return false;
  outline.inlined.insert(product);
  host.firstCall = std::min({host.firstCall, inner->back().firstCall, product->age});
  forEachLastTest(before, [&](Term test) { mentions.remove(test); });
  removeLastCall(before);
  return true;
}

void Inliner::run(Block &block) {
  Block result;
  for (Statement &statement : block) {
    for (size_t calls = 0;
         calls < MostCalls && canHost(statement) && absorbLastCall(result, statement);)
      ++calls;
    run(statement.body);
    run(statement.otherwise);
    result.push_back(std::move(statement));
  }
  block = std::move(result);
}

} // namespace

void inlineCalls(Outline &outline) {
  if (!outline.products.empty())
    Inliner(outline).run(outline.statements);
}

} // namespace bytespec::english
