// The sorts of terms. A sort is two bytes; compound sorts are interned for the whole process.
#pragma once

#include "support/Symbol.h"

#include <llvm/ADT/ArrayRef.h>

#include <vector>

namespace bytespec {

enum class Sort : uint16_t {
  Bool,
  Int,  ///< 32 bits, signed; also Java's boolean, byte, char and short
  Long, ///< 64 bits, signed
  Float,
  Double,
  Ref,
  Text, ///< a sequence of UTF-16 units
  Heap,
  Integer, ///< unbounded
  Void,    ///< of a call that returns nothing
  FirstCompound,
};

struct CompoundSort {
  enum Kind : uint8_t {
    List,          ///< parts: the element
    Map,           ///< parts: the index and the element
    Record,        ///< name; a label and a part for each field
    Enum,          ///< name; labels
    Uninterpreted, ///< name
  };
  Kind kind;
  Symbol name;
  std::vector<Symbol> labels;
  std::vector<Sort> parts;
  bool operator==(const CompoundSort &) const = default;
};

/// Throws InputError when the process has met too many distinct sorts.
Sort internSort(const CompoundSort &compound);
/// Null for the built-in sorts.
const CompoundSort *compoundOf(Sort sort);

/// The name of a built-in sort: bool, int, long and so on.
llvm::StringRef nameOf(Sort sort);
/// The sort that holds values of a Java type. The ghost type "text" has the sort Text.
Sort sortOfType(llvm::StringRef type);

inline bool isBits(Sort sort) { return sort == Sort::Int || sort == Sort::Long; }
inline bool isIntegral(Sort sort) { return isBits(sort) || sort == Sort::Integer; }
inline bool isFloating(Sort sort) { return sort == Sort::Float || sort == Sort::Double; }

} // namespace bytespec
