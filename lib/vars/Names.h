// The names that a programmer might have chosen, for values that the class file does not name.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/DenseMap.h>

namespace bytespec {

/// Hands out distinct names.
class NameSupply {
public:
  bool isTaken(Symbol name) const { return nextSuffix.contains(name); }
  /// `wanted` if it is free, or else `wanted` and a number.
  Symbol take(Symbol wanted);
  /// The first that is free of i, j and k, or else i and a number.
  Symbol takeCounter();

private:
  llvm::DenseMap<Symbol, unsigned> nextSuffix;
};

/// What `take` may have been asked for, if it gave this.
llvm::StringRef withoutNumber(llvm::StringRef name);

/// Without its package and its outer classes: Entry for java.util.Map$Entry.
llvm::StringRef innermostName(llvm::StringRef className);

/// text for a String, array for an int[], list for an ArrayList.
Symbol nameForType(Symbol type);
/// size for size(), name for getName(), or else after the type of the result.
Symbol nameForResult(Symbol method);
/// After the field that it reads or what it computes, or else after its type.
Symbol nameForValue(Term term, Symbol type);

} // namespace bytespec
