// JSON whose strings are Java's: any sequence of UTF-16 units, lone surrogates included.
#pragma once

#include "support/Symbol.h"

#include <llvm/Support/JSON.h>

namespace bytespec::eval {

/// Deeper values are refused in a call, and make an answer unknown.
constexpr unsigned MaxNesting = 2000;

/// Throws InputError unless the text is JSON and its numbers are longs. The strings of the result,
/// keys included, must be read through `unitsOf` or `symbolOf`.
llvm::json::Value parseJson(llvm::StringRef text);
std::u16string unitsOf(llvm::StringRef parsed);
Symbol symbolOf(llvm::StringRef parsed);

std::string hexDigits(uint64_t value, unsigned width);
/// A JSON string, in printable ASCII.
std::string quoted(std::u16string_view units);
std::string quotedName(llvm::StringRef modifiedUtf8);

} // namespace bytespec::eval
