// Names and literals from a class file, as valid UTF-8 that is safe to show.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/DenseMap.h>

namespace bytespec::english {

/// Stands for a space at which a line must not be broken.
constexpr char HardSpace = '\x01';

/// Controls, invisible characters and stray bytes become escapes.
std::string printable(llvm::StringRef text);
/// Modified UTF-8 as UTF-8; what cannot be becomes U+FFFD.
std::string toUnicode(llvm::StringRef text);

/// Java's literals. Spaces in them are hard.
std::string spellString(llvm::StringRef modifiedUtf8);
std::string spellChar(char16_t unit);
/// Of a float or a double: the shortest that reads back the same.
std::string spellFloating(Term constant);
/// Integer.MAX_VALUE and its kin, or empty.
llvm::StringRef wellKnownName(Term constant);

/// Whether it is an integer below zero that has an opposite, and no name.
bool isNegative(Term term);

/// "a, b and c", or "a, b, c and 5 more".
std::string listOf(llvm::ArrayRef<std::string> names, size_t total, llvm::StringRef conjunction);

bool isLambdaClass(llvm::StringRef className);

/// A field's name, without the marks of one that the compiler made up.
llvm::StringRef sourceName(llvm::StringRef field);
/// The body of a lambda is named after the method that holds it: sort#lambda1.
std::string methodName(llvm::StringRef name);

/// size(), or new Point().
std::string calleeName(Symbol method);

/// A class goes by its simple name, unless another has taken that. Within an outermost class, so
/// do the classes that are nested in it.
class TypeNames {
public:
  explicit TypeNames(llvm::StringRef viewpoint = "") : home(viewpoint.split('$').first) {}
  std::string operator()(llvm::StringRef type);

private:
  llvm::StringRef home;
  llvm::SmallDenseMap<llvm::StringRef, llvm::StringRef, 8> owners;
};

} // namespace bytespec::english
