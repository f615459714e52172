#include "rewrite/Close.h"

#include "ir/Limits.h"
#include "rewrite/Context.h"
#include "rewrite/Tidy.h"

namespace bytespec {
namespace {

/// With more open calls than this, a callee stands for its own.
constexpr size_t MaxOpenCalls = 12;

/// Marks the sites that matter. The writes to an object, and the values of a loop variable, count
/// only once something else mentions it.
class Liveness {
public:
  Liveness(llvm::ArrayRef<Step> steps, llvm::ArrayRef<Term> roots, uint32_t sites)
      : live(sites), waiting(sites), pending(roots) {
    markSteps(steps, nullptr);
    while (!pending.empty())
      visit(pending.pop_back_val());
  }
  bool isLive(uint32_t site) const { return live[site]; }
  /// Whether all the sites that it mentions are.
  bool isLive(Term term) const {
    bool all = true;
    TermWalker().walk(term, [&](Term part) { all &= part->age == 0 || live[part->age]; });
    return all;
  }

private:
  void markSteps(llvm::ArrayRef<Step> steps, const Step *loop) {
    for (const Step &step : steps) {
      pending.append({step.guard, step.value, step.heap});
      if (step.site != 0)
        live[step.site] = true;
      for (const auto &[index, value] : llvm::enumerate(step.values))
        waiting[(step.kind == Step::Loop ? &step : loop)->variables[index]->site()].push_back(
            value);
      for (const Write &write : step.effects.writes)
        if (write.object && !write.object->is(Op::New))
          pending.push_back(write.object);
      markSteps(step.body, &step);
    }
  }

  void visit(Term term) {
    if (!term || term->age == 0 || std::exchange(seen[term], 1))
      return;
    if (isWrite(term) && objectWritten(term)->is(Op::New) && !live[objectWritten(term)->site()]) {
      pending.push_back(heapUnder(term));
      llvm::append_range(waiting[objectWritten(term)->site()], term->operands());
      return;
    }
    llvm::append_range(pending, term->operands());
    if (infoOf(term->op).has(OpInfo::Sited) && !live[term->site()]) {
      live[term->site()] = true;
      llvm::append_range(pending, waiting[term->site()]);
    }
  }

  std::vector<bool> live;
  std::vector<std::vector<Term>> waiting;
  llvm::SmallVector<Term> pending;
  TermMap<uint8_t> seen;
};

/// Copies what is live into the unit's pool.
class Compaction {
public:
  Compaction(const Liveness &liveness, uint32_t sites, TermPool &terms)
      : liveness(liveness), numbers(sites), terms(terms), logic(terms) {
    for (uint32_t site = 1, next = 1; site < sites; ++site)
      numbers[site] = liveness.isLive(site) ? next++ : 0;
  }

  Term operator()(Term term) {
    if (!term)
      return nullptr;
    if (Term known = copies.lookup(term))
      return known;
    Term copy =
        isWrite(term) && isDead(objectWritten(term)) ? (*this)(heapUnder(term)) : rebuild(term);
    return copies[term] = copy;
  }

  /// Null unless it has been copied.
  Term copyOf(Term term) const { return copies.lookup(term); }

  void operator()(Conjecture &conjecture) {
    conjecture.site = numbers[conjecture.site];
    for (Term *term : {&conjecture.when, &conjecture.claim, &conjecture.heap})
      *term = (*this)(*term);
  }

  void operator()(Effects &effects) {
    llvm::erase_if(effects.writes,
                   [&](const Write &write) { return write.object && isDead(write.object); });
    for (Write &write : effects.writes)
      write.object = (*this)(write.object);
  }

  void operator()(std::vector<Step> &steps, llvm::ArrayRef<Term> loopVariables = {}) {
    for (Step &step : steps) {
      const std::vector<Term> variables = std::exchange(step.variables, {}),
                              values = std::exchange(step.values, {});
      for (Term *term : {&step.guard, &step.value, &step.heap})
        *term = (*this)(*term);
      for (const auto &[variable, value] :
           llvm::zip(step.kind == Step::Loop ? llvm::ArrayRef(variables) : loopVariables, values)) {
        if (!liveness.isLive(variable->site()))
          continue;
        step.values.push_back((*this)(value));
        if (step.kind == Step::Loop)
          step.variables.push_back((*this)(variable));
      }
      step.site = numbers[step.site];
      (*this)(step.effects);
      (*this)(step.body, variables);
    }
  }

private:
  bool isDead(Term object) const { return object->is(Op::New) && !liveness.isLive(object->site()); }

  Term rebuild(Term term) {
    const auto operands =
        llvm::map_to_vector<6>(term->operands(), [&](Term operand) { return (*this)(operand); });
    if (term->is(Op::Ite) && term->sort == Sort::Heap)
      return logic.ite(operands[0], operands[1], operands[2]);
    Payload payload = term->payload();
    if (infoOf(term->op).has(OpInfo::Sited))
      payload.number = numbers[term->site()];
    else if (term->is(Op::Bound))
      payload.number = ++bounds;
    return terms.make(term->op, operands, payload);
  }

  const Liveness &liveness;
  std::vector<uint32_t> numbers;
  TermPool &terms;
  Logic logic;
  TermMap<Term> copies;
  int64_t bounds = 0;
};

Effects effectsOf(Context &context) {
  Effects effects;
  llvm::SmallVector<Term> heaps;
  forEachStep(context.paths.steps, [&](const Step &step) {
    effects.mayThrow |= step.kind == Step::Throw || step.propagates;
    if (step.kind == Step::Return || step.kind == Step::Throw)
      heaps.push_back(step.heap);
    else if (step.propagates)
      heaps.push_back(step.effects.changesHeap()
                          ? context.terms.make(Op::HeapAfter, {}, {.number = step.site})
                          : step.heap);
  });
  context.heap.addWritesOf(heaps, nullptr, 1, effects);
  if (effects.open) // that covers these
    llvm::erase_if(effects.writes, [&](const Write &write) {
      return write.scope == Write::Fresh ||
             (write.key && write.object != context.terms.make(Op::Statics) &&
              !context.statics.isFinal(write.key));
    });
  return effects;
}

void noteCallee(Context &context, Symbol method, Definition &definition) {
  const auto [callee, onCycle] = context.linker.link(method);
  if (!callee) {
    definition.closedForm = false;
    if (method != context.subject.method)
      insertSorted(definition.cycle, method);
    return;
  }
  const Definition &called = callee->unit.definition;
  definition.closedForm &= called.closedForm;
  for (const Symbol member : called.cycle)
    if (member != context.subject.method)
      insertSorted(definition.cycle, member);
  if (!called.openCalls.empty() &&
      called.openCalls.size() + definition.openCalls.size() > MaxOpenCalls)
    return insertSorted(definition.openCalls, method);
  for (const Symbol open : called.openCalls)
    insertSorted(definition.openCalls, open);
}

void noteCalls(Context &context, Definition &definition) {
  definition.closedForm = true;
  forEachStep(definition.steps, [&](const Step &step) {
    definition.closedForm &= step.kind != Step::Loop;
    if (step.kind == Step::Call && step.value->is(Op::Call))
      noteCallee(context, step.value->name, definition);
    else if (step.kind == Step::Call)
      insertSorted(definition.openCalls, step.value->name);
  });
  // It is relative whatever they turn out to be.
  if (!definition.openCalls.empty())
    definition.cycle.clear();
}

void noteSteady(Context &context, Definition &definition) {
  TermWalker walker;
  const auto note = [&](Term term) {
    const Callee *callee = term->is(Op::Apply) ? context.linker.link(term->name).callee : nullptr;
    if (callee ? !callee->readsHeap : term->is(Op::Get) && context.statics.isFinal(term->name))
      insertSorted(definition.steady, term->name);
  };
  forEachStep(definition.steps, [&](const Step &step) {
    forEachTerm(step, [&](Term root) { walker.walk(root, note); });
  });
}

} // namespace

void closeDefinition(Context &context, std::vector<Variable> variables, Unit &unit) {
  std::vector<Step> &steps = context.paths.steps;
  tidySteps(context);
  Effects effects = effectsOf(context);
  const bool orderMatters = context.subject.isInitialiser && context.statics.orderMatters(effects);

  std::vector<Conjecture> &conjectures = context.definition.conjectures;
  if (llvm::any_of(steps, [](const Step &step) { return step.kind == Step::Loop; }))
    context.resultBounds.claim();
  llvm::SmallVector<Term> claimed;
  forEachStep(context.loops.keepsLoops ? llvm::ArrayRef(steps) : std::nullopt,
              [&](const Step &step) {
                for (const Conjecture &conjecture : conjectures)
                  if (step.kind == Step::Loop && conjecture.site == step.site)
                    claimed.append({conjecture.when, conjecture.claim, conjecture.heap});
              });
  const Liveness liveness(steps, claimed, context.sites.next());
  llvm::erase_if(conjectures, [&](const Conjecture &conjecture) {
    return (conjecture.site != 0 && !liveness.isLive(conjecture.site)) ||
           !liveness.isLive(conjecture.claim);
  });
  forEachStep(steps, [&](const Step &step) {
    for (Term variable : step.variables)
      if (const Site &site = context.sites[variable->site()];
          site.name && liveness.isLive(variable->site()))
        variables.push_back({site.name, site.sourceType, variable});
  });
  unit.terms = std::make_shared<TermPool>();
  Compaction compact(liveness, context.sites.next(), *unit.terms);
  compact(steps);
  compact(effects);
  for (Conjecture &conjecture : conjectures)
    compact(conjecture);
  for (Variable &variable : variables)
    variable.formula = compact(variable.formula);
  llvm::DenseSet<Term> named;
  for (const Variable &local : context.locals)
    if (Term formula = compact.copyOf(local.formula); formula && named.insert(formula).second)
      variables.push_back({local.name, local.type, formula});
  unit.source.variables = std::move(variables);
  if (unit.terms->size() > MaxTermDepth)
    throw GiveUp("its definition is larger than the limit allows");

  Definition &definition = unit.definition = std::move(context.definition);
  for (Assignment &constant : definition.constants)
    constant = {compact(constant.variable), compact(constant.value)};
  definition.steps = std::move(steps);
  definition.effects = std::move(effects);
  definition.orderMatters = orderMatters;
  noteCalls(context, definition);
  noteSteady(context, definition);
}

} // namespace bytespec
