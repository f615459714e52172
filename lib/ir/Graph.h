// A method as guarded commands: what the first three stages pass on.
//
// The state is the heap and the frame's slots: the locals from 0, then the operand stack. A long or
// a double is one term in the first of its two slots. Allocation needs no counter, since each
// `new` names its site and every execution of a site gives an unused address.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec {

struct Assignment {
  Term variable; ///< a slot, the heap, or a transition system's var
  Term value;
};

/// Guard and values are read in the state before the edge; the updates happen at once.
struct Edge {
  Term guard;
  llvm::SmallVector<Assignment, 2> updates;
  uint32_t target;
};

struct Vertex {
  enum Kind : uint8_t {
    /// Takes the first edge whose guard holds. The last guard is true.
    Branch,
    /// Takes any edge whose guard holds, if there is one.
    Choice,
    /// Makes the call in `head`, which may change the heap. Edge 0 is taken if it returns, and may
    /// use (result 0); edge 1 if it throws, and may use (thrown 0). Both guards are true. A `catch`
    /// has only edge 0.
    Call,
    /// Leaves the method with `head`, which is null for a void return.
    Return,
    Throw,
    /// Where each round of a loop starts. One unguarded edge leaves it, and none enters it.
    Alpha,
    /// Where a loop is entered, and where its rounds end. No edge leaves it.
    Omega,
  };
  Kind kind = Branch;
  Term head = nullptr;
  llvm::SmallVector<Edge, 1> edges;
  /// Beside the unit's hash: the bytecode offset, and the source line or 0.
  uint32_t offset = 0, line = 0;
};

/// A cluster that has been blown up. Its vertices are those numbered from alpha to omega, so inner
/// loops nest as intervals. An edge from outside to a vertex between the two is a second entry of
/// an irreducible loop: that part of a round runs before the loop starts.
struct Loop {
  uint32_t alpha, omega;
  /// From wp-compose: the slots that the loop assigns and that are live at alpha.
  std::vector<Term> variables;
};

/// Starts at vertex 0, with the arguments in the first slots. After blow-up, every edge leads to a
/// greater number, and otherwise vertices keep the order of the code as far as they can.
struct Graph {
  uint32_t locals = 0; ///< the number of the first stack slot
  uint32_t slots = 0;
  std::vector<Vertex> vertices;
  std::vector<Loop> loops; ///< by alpha, so outer before inner
};

} // namespace bytespec
