// Two passes over the steps. The first goes forwards, making the variables and the forms of all
// terms. The second goes backwards, so that each loop knows what later steps need of its last
// round.
#include "acl2/Translation.h"

#include "acl2/Sharing.h"
#include "acl2/Terms.h"
#include "support/Error.h"
#include "support/JavaNames.h"

namespace bytespec::acl2 {
namespace {

std::string comment(const llvm::Twine &text) { return "; " + spellComment(text.str()) + '\n'; }

/// What the two passes learn of a loop.
struct LoopScope {
  const Step *step;
  LoopScope *outer;
  std::string name;
  uint32_t firstAge; ///< of its own variables
  const Form *heap = nullptr, *path = nullptr;
  bool usesPath = false;
  Forms variables = {}; ///< the source's
  /// The other variables of a round: the heap, the path, its calls' and those of inner loops.
  Forms inner = {};
  std::string events = {};
};

class MethodWriter {
public:
  explicit MethodWriter(const Unit &unit)
      : unit(unit), terms(unit, pool, [this](uint32_t site) { return pathAt(site); }) {}

  Translation write() {
    declare(unit.definition.steps);
    const Forms steps = stepsOf(unit.definition.steps, pool.control("silent"));
    const Body body = shareSteps(pool, steps, [](const Form *) { return false; });
    std::string events = heading() + terms.helpers();
    for (const LoopScope *loop : innermostFirst)
      events += loop->events;
    events += defineFunction(pool, "defproc", spellFunction(unit.method.str()),
                             {formalsFor(pool, terms.formals())}, body.steps);
    return {unit.method, terms.formals().size() - 2, std::move(events), terms.callees()};
  }

private:
  std::string heading() const {
    const SourceInfo &source = unit.source;
    const std::string line = source.line != 0 ? ":" + std::to_string(source.line) : "";
    std::string text = comment(unit.method.str());
    if (source.file)
      text += comment("From " + source.file.str() + line + ".");
    for (const Symbol assumption : unit.definition.assumptions)
      text += comment("Leans on the stub or contract " + assumption.str() + ".");
    for (const std::string &unknown : terms.unknowns())
      text += comment("Constrained, and so not executable: " + unknown + ".");
    return text;
  }

  // The first pass.

  void declare(llvm::ArrayRef<Step> steps) {
    for (const Step &step : steps) {
      for (const Term term : {step.guard, step.heap})
        if (term)
          terms.formOf(term);
      terms.formsOf(step.values);
      if (step.kind == Step::Call)
        declareCall(step);
      else if (step.kind == Step::Loop)
        declareLoop(step);
      else if (step.value)
        terms.formOf(step.value);
    }
  }

  void declareCall(const Step &step) {
    const Form *path = pool.list("within", {number(step.site), pathOf(current)});
    const Form *outcome = terms.call(step.value, heapOf(step), path);
    if (!step.propagates)
      outcome = pool.control("catching", {path, outcome});
    const Form *variable = terms.declare(step.site, splitMethod(step.value->name).name);
    const Form *guarded = guardedBy(step, outcome, pool.control("no-call"));
    calls[&step] =
        pool.control(step.propagates ? "call" : "try", {pool.literal(variable->word), guarded});
    if (current)
      current->inner.push_back(variable);
  }

  void declareLoop(const Step &step) {
    const std::string part = "loop " + std::to_string(scopes.size() + 1);
    LoopScope &loop = scopes.emplace_back(
        LoopScope{&step, current, spellFunction(unit.method.str(), part), pool.nextAge()});
    for (const Term variable : step.variables)
      loop.variables.push_back(terms.declare(variable));
    loop.heap = terms.declare(step.site, "heap");
    loop.path = pool.variable("round");
    loop.inner = {loop.heap, loop.path};
    current = loops[&step] = &loop;
    declare(step.body);
    current = loop.outer;
    innermostFirst.push_back(&loop);
    if (current) {
      current->usesPath |= loop.usesPath;
      llvm::append_range(current->inner,
                         llvm::concat<const Form *const>(loop.variables, loop.inner));
    }
  }

  const Form *pathOf(LoopScope *loop) {
    if (!loop)
      return terms.path();
    loop->usesPath = true;
    return loop->path;
  }

  /// A site belongs to the innermost loop that began before it, of those around its first mention.
  const Form *pathAt(uint32_t site) {
    LoopScope *loop = current;
    while (loop && loop->step->site >= site)
      loop = loop->outer;
    return pathOf(owners.try_emplace(site, loop).first->second);
  }

  // The second pass.

  /// `fallThrough` is the outcome if no step leaves.
  Forms stepsOf(llvm::ArrayRef<Step> steps, const Form *fallThrough) {
    const auto *last = llvm::find_if(steps, [](const Step &step) {
      return isUnguarded(step) && step.kind != Step::Call && step.kind != Step::Loop &&
             step.kind != Step::Assume;
    });
    Forms forms = {markLive(last == steps.end() ? fallThrough : exitOf(*last))};
    for (const Step &step : llvm::reverse(llvm::make_range(steps.begin(), last)))
      forms.push_back(markLive(stepOf(step)));
    std::ranges::reverse(forms);
    return forms;
  }

  const Form *stepOf(const Step &step) {
    if (step.kind == Step::Call)
      return calls.lookup(&step);
    if (step.kind == Step::Loop)
      return loopStep(*loops.lookup(&step));
    const Form *guard = step.guard ? terms.formOf(step.guard) : pool.literal("t");
    if (step.kind == Step::Assume)
      return pool.control("when", {pool.list("not", {guard}), pool.control("silent")});
    return pool.control("when", {guard, exitOf(step)});
  }

  const Form *exitOf(const Step &step) {
    if (step.kind == Step::Diverge)
      return pool.control("hangs");
    if (step.kind == Step::Again)
      return again(step);
    const Form *value = step.value ? terms.formOf(step.value) : number(0);
    return pool.control(step.kind == Step::Return ? "returns" : "throws", {value, heapOf(step)});
  }

  const Form *again(const Step &step) {
    if (!current || step.values.size() != current->step->variables.size())
      throw GiveUp("a round does not set the variables of a loop");
    const Form *heap = step.heap ? heapOf(step) : current->heap;
    const Form *path = pool.list("next-round", {current->path});
    return pool.control("again", stateOf(*current, terms.formsOf(step.values), heap, path));
  }

  /// A loop's state has a heap and a path only if something uses them.
  Forms stateOf(const LoopScope &loop, Forms values, const Form *heap, const Form *path) const {
    if (terms.isUsed(loop.step->site))
      values.push_back(heap);
    if (loop.usesPath)
      values.push_back(path);
    return values;
  }

  /// The variables of the last round that go on to later steps: the source's, and any other in use.
  Forms exportsOf(const LoopScope &loop) const {
    Forms exports = loop.variables;
    llvm::copy_if(loop.inner, std::back_inserter(exports),
                  [&](const Form *variable) { return live.contains(variable); });
    return exports;
  }

  const Form *loopStep(LoopScope &loop) {
    const Step &step = *loop.step;
    const Forms exports = exportsOf(loop);
    Forms arguments = defineLoop(loop, exports);
    const Form *outer = loop.outer ? loop.outer->path : terms.path();
    const Form *path = pool.list("first-round", {number(step.site), outer});
    llvm::append_range(arguments, stateOf(loop, terms.formsOf(step.values), heapOf(step), path));
    const Form *outcome = guardedBy(step, pool.control(loop.name, std::move(arguments)),
                                    pool.control("no-loop", {number(exports.size())}));
    return pool.control("loop", {formalsFor(pool, exports), outcome});
  }

  /// Gives the arguments that come before the loop's state.
  Forms defineLoop(LoopScope &loop, const Forms &exports) {
    current = &loop;
    const Forms steps = stepsOf(loop.step->body, pool.control("leave", exports));
    current = loop.outer;
    Body body =
        shareSteps(pool, steps, [&](const Form *form) { return form->age < loop.firstAge; });
    const Forms state = stateOf(loop, loop.variables, loop.heap, loop.path);
    if (loop.step->line != 0)
      loop.events = comment("The loop at line " + llvm::Twine(loop.step->line) + ".");
    loop.events +=
        defineFunction(pool, "defloop", loop.name,
                       {formalsFor(pool, body.parameters), formalsFor(pool, state)}, body.steps);
    return std::move(body.parameters);
  }

  const Form *markLive(const Form *form) {
    if (form->age != 0 && live.insert(form).second)
      for (const Form *operand : form->operands)
        markLive(operand);
    return form;
  }

  static bool isUnguarded(const Step &step) { return !step.guard || step.guard->isTrue(); }

  const Form *guardedBy(const Step &step, const Form *outcome, const Form *skipped) {
    return isUnguarded(step) ? outcome
                             : pool.control("if", {terms.formOf(step.guard), outcome, skipped});
  }

  const Form *heapOf(const Step &step) {
    return step.heap ? terms.formOf(step.heap) : terms.heap();
  }
  const Form *number(size_t value) { return pool.literal(std::to_string(value)); }

  const Unit &unit;
  FormPool pool;
  TermWriter terms;
  std::deque<LoopScope> scopes;
  std::vector<const LoopScope *> innermostFirst;
  LoopScope *current = nullptr;
  llvm::DenseMap<const Step *, LoopScope *> loops;
  llvm::DenseMap<const Step *, const Form *> calls;
  llvm::DenseMap<uint64_t, LoopScope *> owners;
  llvm::DenseSet<const Form *> live; ///< used by a step that the second pass has seen
};

/// Whether the term is spelled out in full, so that ACL2 can evaluate it as it reads the book.
bool isLiteral(Term term) {
  using enum Op;
  return llvm::is_contained({Const, Null, Text, String, Class, Constant, Statics, List},
                            term->op) &&
         llvm::all_of(term->operands(), isLiteral);
}

/// Empty but for an initialiser whose constants can be relied on.
std::string constantsOf(const Unit &unit) {
  FormPool pool;
  TermWriter terms(unit, pool, {});
  Forms facts;
  for (const auto &[variable, value] : unit.definition.constants) {
    const Term object = variable->is(Op::Get) ? variable->operand(1) : variable;
    if (!isLiteral(object) || !isLiteral(value))
      continue;
    const Form *field = pool.literal(spellString(variable->name.str()));
    facts.push_back(variable->is(Op::Get)
                        ? pool.list("holds", {terms.formOf(object), field, terms.formOf(value)})
                        : pool.list("has-elements", {terms.formOf(object), terms.formOf(value)}));
  }
  if (facts.empty() || unit.definition.orderMatters)
    return {};
  return defineFunction(pool, "defconstants", spellString(splitMethod(unit.method).owner), {},
                        facts);
}

} // namespace

Translation translate(const Unit &unit) {
  const size_t arguments = parameterTypes(unit).size();
  if (!unit.gaveUp.empty())
    return constrained(unit.method, arguments, unit.gaveUp);
  try {
    Translation translation = MethodWriter(unit).write();
    translation.events += constantsOf(unit);
    return translation;
  } catch (const GiveUp &failure) {
    return constrained(unit.method, arguments, failure.what());
  }
}

Translation constrained(Symbol method, size_t arguments, llvm::StringRef why) {
  FormPool pool;
  Forms formals;
  for (size_t i = 1; i <= arguments; ++i)
    formals.push_back(pool.variable("arg" + std::to_string(i)));
  formals.insert(formals.end(), {pool.variable("heap"), pool.variable("path")});
  Forms call = {pool.literal(kindOfType(resultType(method).str()).str()),
                pool.literal(spellString(method.str()))};
  llvm::append_range(call, formals);
  return {method, arguments,
          comment(method.str()) + comment("Constrained, and so not executable: " + why + ".") +
              defineFunction(pool, "defproc", spellFunction(method.str()),
                             {formalsFor(pool, formals)}, {pool.list("foreign-call", call)})};
}

} // namespace bytespec::acl2
