// The parts of the operators that change a heap.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec::english {

inline bool isWrite(Term heap) {
  return heap->is(Op::Put) || heap->is(Op::SetElem) || heap->is(Op::Copy) || heap->is(Op::Clone) ||
         heap->is(Op::SetRange);
}

/// Which operand is the heap before the write. The object that it changes comes next.
inline size_t baseIndex(Term write) { return write->is(Op::SetRange) ? 4 : 0; }
inline Term baseOf(Term write) { return write->operand(baseIndex(write)); }
inline Term targetOf(Term write) { return write->operand(baseIndex(write) + 1); }

/// The other operands.
inline llvm::ArrayRef<Term> sourcesOf(Term write) {
  return write->is(Op::SetRange) ? write->operands().take_front(4)
                                 : write->operands().drop_front(2);
}

} // namespace bytespec::english
