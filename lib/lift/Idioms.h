// Undoes what compilers add to simple source, where that would show as state or as a loop.
#pragma once

#include "classfile/Code.h"

namespace bytespec {

/// The code does the same afterwards. New instructions go at the end.
void simplifyIdioms(const Method &method, Code &code);

} // namespace bytespec
