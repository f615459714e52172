// How large a unit may be, so that every stage can recurse over it and stay linear.
#pragma once

#include "ir/Unit.h"
#include "support/Error.h"

namespace bytespec {

/// Leaves 2 kB of StackBytes for each level. One method's bytecode cannot compose deeper.
constexpr uint32_t MaxTermDepth = 1 << 17;
/// Of the loops in a graph.
constexpr uint32_t MaxLoopNesting = 255;
/// Of the loops in a definition, which may include those of its callees.
constexpr uint32_t MaxStepNesting = 1000;
/// Of a compound sort, written out.
constexpr uint32_t MaxSortSize = 1000;

/// Runs a stage on a unit that has a graph. If the stage throws GiveUp, the unit loses its graph.
template <typename Transform> void transformGraph(Unit &unit, const Transform &transform) {
  if (!unit.gaveUp.empty())
    return;
  try {
    transform();
  } catch (const GiveUp &reason) {
    unit.gaveUp = reason.what();
    unit.graph = {};
  }
}

} // namespace bytespec
