#include "ir/Verify.h"

#include "ir/Limits.h"
#include "ir/Liveness.h"
#include "ir/TermCheck.h"
#include "support/JavaNames.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

/// Twice what a class file can state.
constexpr uint32_t MaxSlots = 1 << 18;

class Verifier {
public:
  Verifier(const Unit &unit, Stage stage)
      : unit(unit), graph(unit.graph), stage(stage), terms(unit, stage) {}

  void run() {
    require(isMethodId(unit.method), "a method's id must be like java.lang.Math.abs(I)I");
    result = sortOfType(resultType(unit.method).str());
    if (unit.gaveUp.empty())
      stage < Stage::Defined ? checkGraph() : checkDefinition(unit.definition);
    for (const Variable &variable : unit.source.variables)
      terms.formula(variable.formula);
  }

  std::optional<uint32_t> place;

private:
  void checkReturned(Term value) {
    // A String constructor's stub returns the string.
    if (value && result == Sort::Void && splitMethod(unit.method).name == "<init>")
      terms.value(value, Sort::Ref, "what a constructor returns");
    else if (result != Sort::Void)
      terms.value(value, result, "the value returned");
    else
      require(!value, "a void method returns no value");
  }

  void checkGraph() {
    require(!graph.vertices.empty(), "a graph needs a vertex");
    require(graph.locals <= graph.slots && graph.slots <= MaxSlots, "the frame is too large");
    uint32_t arguments = 0;
    for (const Symbol type : parameterTypes(unit))
      arguments += type == "long" || type == "double" ? 2 : 1;
    require(arguments <= graph.slots, "the frame is too small for the arguments");
    assignedOn.resize(unit.terms->size());
    for (const auto &[number, vertex] : llvm::enumerate(graph.vertices)) {
      place = number;
      checkShape(vertex);
      for (const auto &[index, edge] : llvm::enumerate(vertex.edges)) {
        if (vertex.kind == Vertex::Call)
          index == 0 ? terms.allowOutcome(Op::Result, vertex.head->sort)
                     : terms.allowOutcome(Op::Thrown);
        checkEdge(edge, number);
      }
      terms.allowOutcome(std::nullopt);
    }
    checkLoops();
    place.reset();
    // Earlier stages only rearrange terms, and wp-compose makes this check for itself.
    if (stage == Stage::Composed)
      checkSlotsHoldValues();
  }

  void checkShape(const Vertex &vertex) {
    const auto isUnguarded = [](const Edge &edge) { return edge.guard && edge.guard->isTrue(); };
    const auto hasEdges = [&](size_t count) {
      return vertex.edges.size() == count && llvm::all_of(vertex.edges, isUnguarded);
    };
    switch (vertex.kind) {
    case Vertex::Call:
      terms.call(vertex.head);
      return require(hasEdges(vertex.head->is(Op::Catch) ? 1 : 2),
                     "a call needs two unguarded edges, and a catch one");
    case Vertex::Return:
    case Vertex::Throw:
      vertex.kind == Vertex::Return ? checkReturned(vertex.head)
                                    : terms.value(vertex.head, Sort::Ref, "the exception");
      return require(hasEdges(0), "no edge may leave an exit");
    case Vertex::Branch:
      require(!vertex.edges.empty() && isUnguarded(vertex.edges.back()),
              "a branch must end with an unguarded edge");
      break;
    case Vertex::Alpha: require(hasEdges(1), "an alpha needs one unguarded edge"); break;
    case Vertex::Omega: require(hasEdges(0), "no edge may leave an omega"); break;
    case Vertex::Choice: break;
    }
    require(!vertex.head, "only a call or an exit has a head");
  }

  void checkEdge(const Edge &edge, size_t from) {
    require(edge.target < graph.vertices.size(), "an edge leads to no vertex");
    require(stage == Stage::State || edge.target > from, "an edge must lead to a later vertex");
    require(graph.vertices[edge.target].kind != Vertex::Alpha, "no edge may enter an alpha");
    terms.value(edge.guard, Sort::Bool, "a guard");
    for (const auto &[variable, value] : edge.updates) {
      terms.value(variable, Sort::Void, "the variable of an update");
      require(variable->is(Op::Slot) || variable->is(Op::Heap) || variable->is(Op::Var),
              "only a slot, the heap or a var can be assigned");
      require(std::exchange(assignedOn[variable->id], &edge) != &edge,
              "an edge assigns a variable twice");
      terms.value(value, variable->sort, "the value assigned");
    }
  }

  /// Brackets must match: each alpha opens the next loop, and each omega closes the innermost.
  void checkLoops() {
    llvm::ArrayRef<Loop> rest = graph.loops;
    llvm::SmallVector<uint32_t, 8> omegas;
    for (const auto &[number, vertex] : llvm::enumerate(graph.vertices)) {
      place = number;
      if (vertex.kind == Vertex::Omega)
        require(!omegas.empty() && omegas.pop_back_val() == number,
                "an omega must close the innermost loop");
      if (vertex.kind != Vertex::Alpha)
        continue;
      require(stage != Stage::State, "only cfg-blowup makes an alpha");
      require(number != 0, "a graph cannot start at an alpha");
      require(!rest.empty() && rest[0].alpha == number, "an alpha must start the next loop");
      require(omegas.size() < MaxLoopNesting, "loops are nested too deep");
      checkVariables(rest[0]);
      omegas.push_back(rest[0].omega);
      rest = rest.drop_front();
    }
    place.reset();
    require(rest.empty() && omegas.empty(), "a loop lacks its alpha or its omega");
  }

  void checkVariables(const Loop &loop) {
    require(stage == Stage::Composed || loop.variables.empty(),
            "only wp-compose gives a loop its variables");
    int64_t previous = -1;
    for (Term variable : loop.variables) {
      terms.value(variable, Sort::Void, "a loop's variable");
      require(variable->is(Op::Slot) &&
                  std::exchange(previous, variable->number) < variable->number,
              "a loop's variables must be slots, in order");
    }
  }

  void checkSlotsHoldValues() const {
    try {
      const Liveness liveness(unit, Liveness::Reads::All);
    } catch (const GiveUp &reason) {
      refuse(reason.what());
    }
  }

  void checkDefinition(const Definition &definition) {
    checkSteps(definition.steps, nullptr, 0);
    place.reset();
    require(!definition.steps.empty(), "a definition needs a step");
    const Step &last = definition.steps.back();
    require(last.guard->isTrue() && last.kind != Step::Call && last.kind != Step::Assume,
            "the last step must be an unguarded exit or loop");
    checkEffects(definition.effects);
    for (const std::vector<Symbol> *methods : {&definition.openCalls, &definition.cycle})
      require(llvm::all_of(*methods, isMethodId), "an open call or a cycle has a malformed id");
    for (const Conjecture &conjecture : definition.conjectures)
      checkConjecture(conjecture);
    for (const auto &[variable, value] : definition.constants) {
      terms.value(variable, Sort::Void, "a constant's variable");
      require(variable->is(Op::Get) || variable->is(Op::Constant),
              "a constant's variable must be a get or a constant");
      terms.value(value, variable->is(Op::Get) ? variable->sort : Sort::Void, "a constant's value");
      require(variable->is(Op::Get) || value->is(Op::List), "a table's value must be a list");
    }
  }

  void checkConjecture(const Conjecture &conjecture) {
    const Conjecture::Kind kind = conjecture.kind;
    const bool isOfLoop = kind != Conjecture::Summary && kind < Conjecture::ResultAtLeast;
    require(isOfLoop ? loopSites.contains(conjecture.site) : conjecture.site == 0,
            "a conjecture names the wrong site");
    if (conjecture.when)
      terms.value(conjecture.when, Sort::Bool, "a conjecture's condition");
    if (conjecture.heap)
      terms.value(conjecture.heap, Sort::Heap, "a conjecture's heap");
    if (kind == Conjecture::Summary || kind == Conjecture::Endless)
      return require(!conjecture.claim, "this conjecture has no claim");
    terms.value(conjecture.claim, kind == Conjecture::Invariant ? Sort::Bool : Sort::Void,
                "a conjecture's claim");
    require(kind == Conjecture::Invariant || isIntegral(conjecture.claim->sort),
            "this conjecture's claim must be an integer");
  }

  void checkSteps(llvm::ArrayRef<Step> steps, const Step *loop, uint32_t depth) {
    for (const Step &step : steps) {
      place = stepCount++;
      require(depth <= MaxStepNesting, "loops are nested too deep");
      checkUnusedFields(step);
      terms.value(step.guard, Sort::Bool, "the guard");
      if (step.heap || needsHeap(step.kind))
        terms.value(step.heap, Sort::Heap, "the heap");
      checkOperands(step, loop);
      checkEffects(step.effects);
      if (step.kind == Step::Call || step.kind == Step::Loop) {
        require(std::exchange(lastSite, step.site) < step.site, "sites must rise, from 1");
        terms.declare(step);
      }
      if (step.kind == Step::Loop)
        loopSites.insert(step.site);
      checkSteps(step.body, &step, depth + 1);
    }
  }

  static void checkUnusedFields(const Step &step) {
    const bool calls = step.kind == Step::Call, loops = step.kind == Step::Loop;
    const bool hasValue = calls || step.kind == Step::Return || step.kind == Step::Throw;
    const bool hasEffects = step.effects.changesHeap() || step.effects.mayThrow;
    require((hasValue || !step.value) && (calls || !step.propagates) &&
                (calls || loops || (step.site == 0 && !hasEffects)) &&
                (loops || (step.variables.empty() && step.body.empty())) &&
                (loops || step.kind == Step::Again || step.values.empty()),
            "the step has a part that its kind does not");
  }

  void checkOperands(const Step &step, const Step *loop) {
    switch (step.kind) {
    case Step::Return: return checkReturned(step.value);
    case Step::Throw: return terms.value(step.value, Sort::Ref, "the exception");
    case Step::Call: return terms.call(step.value);
    case Step::Loop: return checkValues(step.values, step.variables);
    case Step::Again:
      require(loop, "only a loop can go round again");
      return checkValues(step.values, loop->variables);
    default: return;
    }
  }

  void checkValues(llvm::ArrayRef<Term> values, llvm::ArrayRef<Term> variables) {
    require(values.size() == variables.size(), "each of the loop's variables needs one value");
    for (const auto &[value, variable] : llvm::zip(values, variables))
      terms.value(value, variable ? variable->sort : Sort::Void, "the value of a loop's variable");
  }

  void checkEffects(const Effects &effects) {
    for (const Write &write : effects.writes) {
      if (write.scope == Write::One)
        terms.value(write.object, Sort::Ref, "the object written");
      else
        require(!write.object, "only a write to one object names it");
    }
  }

  const Unit &unit;
  const Graph &graph;
  Stage stage;
  TermCheck terms;
  Sort result = Sort::Void;
  std::vector<const Edge *> assignedOn; ///< by id
  uint32_t stepCount = 0, lastSite = 0;
  llvm::DenseSet<uint64_t> loopSites;
};

} // namespace

std::optional<Fault> verify(const Unit &unit, Stage stage) {
  Verifier verifier(unit, stage);
  try {
    verifier.run();
    return std::nullopt;
  } catch (Fault &fault) {
    return Fault{std::move(fault.cause), verifier.place};
  }
}

} // namespace bytespec
