// Near names, for a class or method that was not found.
#pragma once

#include "classfile/ClassPath.h"

#include <llvm/ADT/ArrayRef.h>

namespace bytespec {

// Each gives the end of a message, "; did you mean ...?", or nothing.
/// For a name that may be a class's or a method's, with or without its package.
std::string suggestTargets(ClassPath &classes, llvm::StringRef name);
/// Among these methods.
std::string suggestMethods(llvm::ArrayRef<const Method *> methods, llvm::StringRef name);

} // namespace bytespec
