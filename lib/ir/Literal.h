// The spelling of constants: true, 5, 0xff, 5L, 5Z (unbounded), 1.5f, 1.5d, -Infinityd, NaNf, and
// NaNf:7fc00001 for a NaN with other bits than Float.NaN's.
#pragma once

#include "ir/Sexp.h"
#include "ir/Term.h"

namespace bytespec {

/// Whether the atom is a whole number with no suffix, which takes its sort from its context.
bool isBareInteger(const Sexp &sexp);
/// The payload of a `const`, or nothing if the expression is not spelled like one. A bare integer
/// has the sort `wanted` if that is a number's, and is otherwise an int.
std::optional<Payload> parseLiteral(const Sexp &sexp, Sort wanted);
std::string spellLiteral(const Payload &constant);

} // namespace bytespec
