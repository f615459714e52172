// The Java models of rules/jdk/models, which stand for methods of the JDK. See docs/jdk.md.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace bytespec {

/// The bytes of a jar. The model of p.C.m is the static method m, or `init` for a constructor, of
/// bytespec.model.p.C. It takes the receiver, if there is one, and then the same parameters.
llvm::StringRef builtInModels();

} // namespace bytespec
