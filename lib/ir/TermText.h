// Terms as text:  (OPERATOR [NUMBER] [NAME] [:SORT] OPERAND...), with the parts that Ops.def gives
// the operator. One with no parts is a bare word; constants are as in Literal.h.
//
//   (add x 1)   (get java.util.ArrayList.size:int heap this)   (new 3 (class int[]) n)   "text"
//   (param 0 int)   (bound 0 :int)   (call java.lang.Math.abs(I)I x)   (list :(list integer))
//
// A sort is written only where the operator states one and nothing implies it. Compound sorts are
// (list E), (map K V), (record NAME (LABEL SORT)...), (enum NAME LABEL...) and (sort NAME).
#pragma once

#include "ir/Sexp.h"
#include "ir/Term.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace bytespec {

/// The term that a name stands for, or null. It is asked before `heap`, `null` and their kin.
using Scope = llvm::function_ref<Term(llvm::StringRef name)>;

/// A bare integer takes the sort of a sibling operand, or else `expected`, or else int. It is an
/// error if the term is not of the `expected` sort; Void expects nothing.
Term parseTerm(TermPool &terms, const Sexp &sexp, Scope scope = {}, Sort expected = Sort::Void);
Term parseTerm(TermPool &terms, llvm::StringRef text, Scope scope = {}, Sort expected = Sort::Void,
               Position start = {Symbol("<text>")});
Sort parseSort(const Sexp &sexp);
/// The built-in sort with this name.
std::optional<Sort> sortNamed(llvm::StringRef name);

/// How to spell a subterm instead of writing it out, or empty.
using Namer = llvm::function_ref<std::string(Term)>;

/// On one line. Shared subterms are written each time, unless `namer` names them; it is not asked
/// about the term itself.
std::string spellTerm(Term term, Namer namer = {});
std::string spellSort(Sort sort);

} // namespace bytespec
