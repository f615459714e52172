// Checks all that the stages take for granted of a unit, beyond the sorts that a pool enforces, so
// that IR from a file cannot crash them. It takes linear time.
#pragma once

#include "ir/Unit.h"

namespace bytespec {

struct Fault {
  std::string cause;
  /// The number of the vertex, or of the step in the order of forEachStep, if one is at fault.
  std::optional<uint32_t> place = std::nullopt;
};

std::optional<Fault> verify(const Unit &unit, Stage stage);

inline bool needsHeap(Step::Kind kind) { return kind != Step::Assume && kind != Step::Diverge; }

} // namespace bytespec
