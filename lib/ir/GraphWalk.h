// Walks over graphs, as Definition.h has for steps.
#pragma once

#include "ir/Graph.h"

namespace bytespec {

/// Calls `visit` on the head, and on each edge's guard, variables and values.
template <typename Visit> void forEachTerm(const Vertex &vertex, const Visit &visit) {
  if (vertex.head)
    visit(vertex.head);
  for (const Edge &edge : vertex.edges) {
    visit(edge.guard);
    for (const Assignment &update : edge.updates) {
      visit(update.variable);
      visit(update.value);
    }
  }
}

template <typename Visit> void forEachTerm(const Graph &graph, const Visit &visit) {
  for (const Vertex &vertex : graph.vertices)
    forEachTerm(vertex, visit);
  for (const Loop &loop : graph.loops)
    for (Term variable : loop.variables)
      visit(variable);
}

} // namespace bytespec
