#include "lift/GraphBuilder.h"

namespace bytespec {

GraphBuilder::GraphBuilder(const Code &code, TermPool &terms)
    : code(code), terms(terms), always(terms.boolean(true)),
      inFlight(terms.make(Op::Slot, {}, {.number = code.maxLocals, .sort = Sort::Ref})),
      slots(code.maxLocals + 1) {
  const size_t expected = code.instructions.size() * 5 / 4 + 2;
  vertices.reserve(expected);
  places.reserve(expected);
  for (uint32_t index = 0; index < code.instructions.size(); ++index)
    add(index, Start);
  const uint32_t uncaught = dispatchers[0] = add(code.instructions.size() - 1, Rest);
  vertices[uncaught] = {.kind = Vertex::Throw, .head = inFlight, .edges = {}};
  places[uncaught].first = code.instructions.size();
}

Term GraphBuilder::slot(uint32_t number, Sort sort) {
  slots = std::max(slots, number + (sort == Sort::Long || sort == Sort::Double ? 2 : 1));
  return terms.make(Op::Slot, {}, {.number = number, .sort = sort});
}

uint32_t GraphBuilder::add(uint32_t instruction, Phase phase) {
  Vertex &vertex = vertices.emplace_back();
  vertex.offset = code.instructions[instruction].offset;
  vertex.line = code.instructions[instruction].line;
  places.emplace_back(instruction, phase);
  return vertices.size() - 1;
}

void GraphBuilder::addEdge(uint32_t from, Term guard, uint32_t to,
                           llvm::ArrayRef<Assignment> updates) {
  Edge &added = vertices[from].edges.emplace_back(Edge{guard, {}, to});
  llvm::copy_if(updates, std::back_inserter(added.updates),
                [](const Assignment &update) { return update.variable != update.value; });
}

void GraphBuilder::begin(uint32_t index) { instruction = current = index; }

void GraphBuilder::edge(Term guard, uint32_t target, llvm::ArrayRef<Assignment> updates) {
  addEdge(current, guard, target, updates);
}

void GraphBuilder::proceed(llvm::ArrayRef<Assignment> updates) {
  edge(always, code.instructions[instruction].successors.front(), updates);
}

void GraphBuilder::throwIf(Term guard, Term exception) {
  edge(guard, dispatcher(code.instructions[instruction].handlers), {{inFlight, exception}});
}

void GraphBuilder::leave(Term result) {
  vertices[current].kind = Vertex::Return;
  vertices[current].head = result;
}

/// Ends a vertex that holds checks, since a call needs one to itself.
void GraphBuilder::startAnother() {
  if (vertices[current].edges.empty())
    return;
  const uint32_t next = add(instruction, Rest);
  edge(always, next);
  current = next;
}

void GraphBuilder::makeCall(Term head, uint32_t next, llvm::ArrayRef<Assignment> updates) {
  vertices[current].kind = Vertex::Call;
  vertices[current].head = head;
  edge(always, next, updates);
  throwIf(always, terms.make(Op::Thrown));
}

void GraphBuilder::call(Term head, llvm::ArrayRef<Assignment> updates) {
  startAnother();
  makeCall(head, code.instructions[instruction].successors.front(), updates);
}

void GraphBuilder::callFirst(Term head) {
  startAnother();
  const uint32_t next = add(instruction, Rest);
  makeCall(head, next, {});
  current = next;
}

uint32_t GraphBuilder::dispatcher(uint32_t list) {
  if (const auto found = dispatchers.find(list); found != dispatchers.end())
    return found->second;
  const llvm::ArrayRef<Handler> handlers = code.handlerLists[list];
  const uint32_t vertex = dispatchers[list] = add(handlers.front().target, Dispatch);
  for (const Handler &handler : handlers) {
    const Term guard =
        handler.type ? terms.make(Op::InstanceOf, {inFlight, classObject(handler.type)}) : always;
    addEdge(vertex, guard, catcher(handler.target));
  }
  if (handlers.back().type)
    addEdge(vertex, always, dispatcher(0));
  return vertex;
}

uint32_t GraphBuilder::catcher(uint32_t handler) {
  if (const auto found = catchers.find(handler); found != catchers.end())
    return found->second;
  const uint32_t vertex = catchers[handler] = add(handler, Catch);
  vertices[vertex].kind = Vertex::Call;
  vertices[vertex].head = terms.make(Op::Catch, {inFlight});
  addEdge(vertex, always, handler,
          {{inFlight, terms.named(Op::Result, Symbol("java.lang.Throwable"))}});
  return vertex;
}

std::vector<uint32_t> GraphBuilder::reachableInOrder(uint32_t entry) const {
  std::vector<uint32_t> reached = {entry};
  std::vector<bool> seen(vertices.size());
  seen[entry] = true;
  for (size_t next = 0; next < reached.size(); ++next)
    for (const Edge &out : vertices[reached[next]].edges)
      if (!seen[out.target]) {
        seen[out.target] = true;
        reached.push_back(out.target);
      }
  llvm::sort(reached, [&](uint32_t a, uint32_t b) {
    return std::tie(places[a], a) < std::tie(places[b], b);
  });
  return reached;
}

Graph GraphBuilder::finish() {
  // No edge may enter the first vertex, so that a loop always has a way in.
  uint32_t entry = 0;
  if (llvm::any_of(vertices, [](const Vertex &vertex) {
        return llvm::any_of(vertex.edges, [](const Edge &out) { return out.target == 0; });
      })) {
    entry = add(0, Entry);
    addEdge(entry, always, 0);
  }

  const std::vector<uint32_t> order = reachableInOrder(entry);
  std::vector<uint32_t> numbers(vertices.size());
  for (const auto &[number, vertex] : llvm::enumerate(order))
    numbers[vertex] = number;
  Graph graph;
  graph.locals = code.maxLocals;
  graph.slots = slots;
  graph.vertices.reserve(order.size());
  for (const uint32_t vertex : order)
    for (Edge &out : graph.vertices.emplace_back(std::move(vertices[vertex])).edges)
      out.target = numbers[out.target];
  return graph;
}

} // namespace bytespec
