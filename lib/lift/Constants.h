// The compiler replaces a constant's name by its value. This finds the name again.
#pragma once

#include "classfile/Code.h"
#include "ir/Unit.h"

namespace bytespec {

/// The class's numeric constants whose values the code uses, where a match is unlikely to be by
/// chance: the value is not a small one, and no other constant of the class has it.
std::vector<Variable> namedConstants(const ClassFile &owner, const Code &code, TermPool &terms);

} // namespace bytespec
