// The order of a unit's fields in the binary IR, said once for the encoder and the decoder. A Coder
// writes, or fills in, each field that it is given. Any change here needs a new FormatVersion, and
// a change to formats/ir.md.
#pragma once

#include "ir/Limits.h"
#include "ir/Typing.h"

namespace bytespec {

constexpr llvm::StringLiteral Magic = "\211BSIR\r\n";
constexpr char FormatVersion = 1;

/// Which payloads the terms of an operator carry.
enum Part : uint8_t { NumberPart = 1, NamePart = 2, SortPart = 4 };

inline unsigned partsOf(Op op) {
  const OpInfo &info = infoOf(op);
  return (hasNumber(info) ? NumberPart : 0) | (info.has(OpInfo::Named) ? NamePart : 0) |
         (info.statesSort() ? SortPart : 0);
}

template <typename Coder> class Layout {
public:
  Layout(Coder &coder, Unit &unit, Stage stage) : coder(coder), unit(unit), stage(stage) {}

  /// What the unit's hash covers.
  void core() {
    code(unit.method);
    coder.number(unit.access, UINT16_MAX);
    coder.string(unit.gaveUp);
    if (unit.gaveUp.empty())
      stage < Stage::Defined ? code(unit.graph) : code(unit.definition);
  }

  /// What travels beside it.
  void side() {
    code(unit.isTarget, unit.source.file, unit.source.line);
    code(unit.source.locals);
    code(unit.source.variables);
    if (!unit.gaveUp.empty())
      return;
    uint32_t offset = 0, line = unit.source.line;
    if (stage >= Stage::Defined) {
      for (Conjecture &conjecture : unit.definition.conjectures)
        code(conjecture.line);
      return lines(unit.definition.steps, line);
    }
    for (Vertex &vertex : unit.graph.vertices) {
      coder.difference(vertex.offset, offset);
      coder.difference(vertex.line, line);
      offset = vertex.offset;
      line = vertex.line;
    }
  }

private:
  void code(bool &flag) { coder.number(flag, 1); }
  void code(uint32_t &number) { coder.number(number, UINT32_MAX); }
  void code(Symbol &symbol) { coder.symbol(symbol); }
  void code(Term &term) { coder.term(term); }
  template <typename... Fields>
    requires(sizeof...(Fields) > 1)
  void code(Fields &...fields) {
    (code(fields), ...);
  }
  template <typename List, typename = typename List::iterator> void code(List &items) {
    coder.list(items, [&](auto &item) { code(item); });
  }

  void code(Assignment &update) { code(update.variable, update.value); }
  void code(LocalName &name) { code(name.slot, name.begin, name.end, name.name, name.type); }

  void code(Variable &variable) {
    code(variable.name, variable.type, variable.formula);
    code(variable.dependsOn);
  }

  void code(Graph &graph) {
    code(graph.locals, graph.slots);
    code(graph.vertices);
    code(graph.loops);
  }

  void code(Vertex &vertex) {
    coder.number(vertex.kind, Vertex::Omega);
    code(vertex.head);
    code(vertex.edges);
    ++vertexNumber;
  }

  void code(Edge &edge) {
    code(edge.guard);
    code(edge.updates);
    coder.difference(edge.target, vertexNumber);
  }

  void code(Loop &loop) {
    code(loop.alpha, loop.omega);
    code(loop.variables);
  }

  // Structured bindings stop the build when a field is added and not laid out here.
  void code(Definition &definition) {
    auto &[origin, steps, effects, closedForm, conjectures, openCalls, cycle, assumptions,
           initialised, steady, readsUserStatics, orderMatters, constants] = definition;
    coder.number(origin, Definition::UserStub);
    code(closedForm, readsUserStatics, orderMatters);
    code(steps, effects, openCalls, cycle, assumptions, initialised, steady, constants,
         conjectures);
  }

  void code(Conjecture &conjecture) {
    coder.number(conjecture.kind, Conjecture::ResultAtMost);
    code(conjecture.site, conjecture.when, conjecture.claim, conjecture.heap);
  }

  void code(Step &step) {
    auto &[kind, guard, value, heap, site, propagates, variables, values, body, effects, line] =
        step;
    coder.number(kind, Step::Diverge);
    code(guard, value, heap, site, propagates, variables, values, effects);
    coder.checkNesting(++nesting);
    code(body);
    --nesting;
  }

  void code(Effects &effects) {
    auto &[writes, open, mayThrow] = effects;
    code(open, mayThrow, writes);
  }

  void code(Write &write) {
    coder.number(write.scope, Write::All);
    code(write.key, write.object);
  }

  void lines(std::vector<Step> &steps, uint32_t &line) {
    for (Step &step : steps) {
      coder.difference(step.line, line);
      line = step.line;
      lines(step.body, line);
    }
  }

  Coder &coder;
  Unit &unit;
  Stage stage;
  uint32_t vertexNumber = 0, nesting = 0;
};

} // namespace bytespec
