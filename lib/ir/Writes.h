// The parts of the operators that change a heap.
#pragma once

#include "ir/Term.h"

namespace bytespec {

inline bool isWrite(Term heap) {
  return heap->is(Op::Put) || heap->is(Op::SetElem) || heap->is(Op::Copy) || heap->is(Op::Clone) ||
         heap->is(Op::SetRange);
}

/// Which operand of a write is the heap before it. The object that it changes comes next.
inline size_t heapOperandOf(Op write) { return write == Op::SetRange ? 4 : 0; }
inline Term heapUnder(Term write) { return write->operand(heapOperandOf(write->op)); }
inline Term objectWritten(Term write) { return write->operand(heapOperandOf(write->op) + 1); }

/// The operands besides those two.
inline llvm::ArrayRef<Term> sourcesOf(Term write) {
  return write->is(Op::SetRange) ? write->operands().take_front(4)
                                 : write->operands().drop_front(2);
}

} // namespace bytespec
