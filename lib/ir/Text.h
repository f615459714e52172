// The text twin of the binary IR, which formats/ir.md specifies, and its pictures.
#pragma once

#include "ir/Sexp.h"
#include "ir/Stream.h"

namespace bytespec {

void printHeader(llvm::raw_ostream &out, const StreamHeader &header);
void printUnit(llvm::raw_ostream &out, const Unit &unit, Stage stage);
/// One Graphviz digraph, with a cluster for each loop.
void printDot(llvm::raw_ostream &out, const Unit &unit, Stage stage);

/// Both check what the binary reader does, and throw InputError with file, line and column.
void assemble(llvm::StringRef text, llvm::StringRef file, llvm::raw_ostream &binary);
Unit parseUnit(const Sexp &sexp, Stage stage);

} // namespace bytespec
