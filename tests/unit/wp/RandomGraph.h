// Random graphs, with any flow between their vertices, and an interpreter to compare them by.
#pragma once

#include "ir/Unit.h"

#include <llvm/ADT/STLExtras.h>

#include <map>
#include <random>

namespace bytespec {

/// Makes static methods whose slots are all int parameters, so that any read is of a value.
class RandomGraph {
public:
  explicit RandomGraph(uint32_t seed) : random(seed) {}

  Unit make() {
    unit.method = Symbol("T.f(IIIIII)I");
    unit.access = 0x0008;
    unit.graph = {3, 6, {}, {}};
    size = 2 + below(40);
    for (uint32_t number = 0; number < size; ++number) {
      Vertex &made = unit.graph.vertices.emplace_back(vertex(number));
      made.offset = made.line = number + 1;
    }
    return unit;
  }

private:
  uint32_t below(uint32_t bound) { return random() % bound; }
  Term slot() { return terms.make(Op::Slot, {}, {.number = below(6), .sort = Sort::Int}); }
  Term heap() { return terms.make(Op::Heap); }

  Term object() {
    if (below(2) == 0)
      return terms.make(Op::Statics);
    return terms.make(Op::New, {terms.named(Op::Class, Symbol("T"))}, {.number = 1 + below(2)});
  }

  Term value(unsigned depth = 2) {
    switch (depth == 0 ? 0 : below(8)) {
    case 1: return terms.integer(static_cast<int32_t>(below(9)));
    case 2: return terms.make(Op::Sub, {value(depth - 1), value(depth - 1)});
    case 3: return terms.make(Op::Get, {heap(), object()}, {field});
    case 4: return terms.make(Op::Length, {object()});
    default: return slot();
    }
  }

  Edge edge(uint32_t from, Term guard, Term first = nullptr) {
    Edge made{guard, {}, below(4) == 0 ? below(size) : std::min(from + 1, size - 1)};
    if (first || below(6) != 0)
      made.updates.push_back({slot(), first ? first : value()});
    if (Term other = slot();
        below(4) == 0 && !made.updates.empty() && made.updates[0].variable != other)
      made.updates.push_back({other, value()});
    if (below(7) == 0)
      made.updates.push_back({heap(), terms.make(Op::Put, {heap(), object(), value()}, {field})});
    return made;
  }

  Vertex vertex(uint32_t number) {
    Term always = terms.boolean(true);
    switch (number + 1 == size ? 0 : 1 + below(12)) {
    case 0: return {Vertex::Return, value(), {}};
    case 1:
    case 2:
    case 3: {
      Edge taken = edge(number, terms.make(Op::Lt, {value(), value()}));
      taken.target = below(size);
      return {Vertex::Branch, nullptr, {taken, edge(number, always)}};
    }
    case 4: {
      Term result = terms.named(Op::Result, Symbol("int"));
      Term thrown = terms.make(Op::Length, {terms.make(Op::Thrown)});
      Term call = terms.make(Op::InvokeStatic, {value()}, {Symbol("T.g(I)I"), 0, Sort::Int});
      return {Vertex::Call, call, {edge(number, always, result), edge(number, always, thrown)}};
    }
    default: return {Vertex::Branch, nullptr, {edge(number, always)}};
    }
  }

  std::mt19937 random;
  Unit unit;
  TermPool &terms = *unit.terms;
  Symbol field{"T.x:int"};
  uint32_t size = 0;
};

/// Runs a graph of any stage. Operators are uninterpreted: a value is a hash of how it was made, so
/// any change in the flow of data shows. The trace is the branches, the calls and the exit.
class Interpreter {
public:
  /// What happened, at which offset, to what value and heap.
  using Event = std::tuple<Vertex::Kind, uint32_t, uint64_t, uint64_t>;

  /// With `forgetful`, a round sees only the loop's variables change, as the rewriter has it.
  Interpreter(const Graph &graph, uint64_t seed, bool forgetful = false)
      : graph(graph), forgetful(forgetful) {
    for (uint32_t slot = 0; slot < graph.slots; ++slot)
      slots.push_back(mix(seed, slot));
  }

  std::vector<Event> run() {
    std::vector<Event> trace;
    for (uint32_t at = 0, idle = 0; trace.size() < 60 && idle++ < 200;) {
      const Vertex &vertex = graph.vertices[at];
      if (vertex.kind == Vertex::Omega) {
        at = startRound(at);
        continue;
      }
      const uint64_t head = vertex.head ? valueOf(vertex.head) : 0;
      const bool exits = vertex.edges.empty();
      if (exits || vertex.edges.size() > 1) {
        trace.emplace_back(vertex.kind, vertex.offset, head, heap);
        idle = 0;
      }
      if (exits)
        break;
      at = take(choose(vertex, head));
      for (const Loop &loop : graph.loops)
        if (at < loop.alpha || at > loop.omega)
          onEntry.erase(loop.omega);
    }
    return trace;
  }

private:
  static uint64_t mix(uint64_t a, uint64_t b) {
    const uint64_t word = (a * 31 + b + 1) * 0x9e3779b97f4a7c15;
    return word ^ word >> 29;
  }

  uint64_t valueOf(Term term) {
    switch (term->op) {
    case Op::Slot: return slots[term->number];
    case Op::Heap: return heap;
    case Op::Result:
    case Op::Thrown: return outcome;
    case Op::New: return 1; // Allocations have a test of their own.
    default: break;
    }
    uint64_t value = mix(static_cast<uint64_t>(term->op), term->number);
    for (Term operand : term->operands())
      value = mix(value, valueOf(operand));
    return value;
  }

  const Edge &choose(const Vertex &vertex, uint64_t head) {
    outcome = 0;
    if (vertex.kind != Vertex::Call)
      return *llvm::find_if(vertex.edges, [&](const Edge &edge) {
        return edge.guard->isTrue() || valueOf(edge.guard) % 2 == 0;
      });
    outcome = mix(head, heap);
    heap = mix(outcome, 1);
    return vertex.edges[outcome % 2];
  }

  uint32_t take(const Edge &edge) {
    std::vector<uint64_t> values;
    for (const Assignment &update : edge.updates)
      values.push_back(valueOf(update.value));
    for (const auto &[update, value] : llvm::zip(edge.updates, values))
      (update.variable->is(Op::Heap) ? heap : slots[update.variable->number]) = value;
    return edge.target;
  }

  uint32_t startRound(uint32_t omega) {
    const Loop &loop = *llvm::find_if(graph.loops, [&](const Loop &l) { return l.omega == omega; });
    std::vector<uint64_t> seen = onEntry.try_emplace(omega, slots).first->second;
    for (Term variable : loop.variables)
      seen[variable->number] = slots[variable->number];
    if (forgetful)
      slots = seen;
    return loop.alpha;
  }

  const Graph &graph;
  bool forgetful;
  std::vector<uint64_t> slots;
  std::map<uint32_t, std::vector<uint64_t>> onEntry; ///< of the loops that are running, by omega
  uint64_t heap = 0, outcome = 0;
};

} // namespace bytespec
