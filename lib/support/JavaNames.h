// How the whole project spells Java's types, fields, methods and strings.
//
//   type     as in source, with binary class names: int, java.util.Map$Entry, long[][], void
//   field    owner.name:type                        java.util.ArrayList.size:int
//   method   owner.name(descriptor)                 java.util.Arrays.fill([II)V
//   string   the class file's modified UTF-8, which can hold any sequence of UTF-16 units
#pragma once

#include "support/Symbol.h"

#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <string>

namespace bytespec {

/// The parts of a field's or method's id; `type` is a field's type or a method's descriptor.
struct MemberName {
  llvm::StringRef owner, name, type;
};
MemberName splitField(Symbol field);
MemberName splitMethod(Symbol method);

struct Signature {
  llvm::SmallVector<Symbol, 4> parameters; ///< without the receiver
  Symbol result;
};
/// Empty if the descriptor is malformed.
std::optional<Signature> parseSignature(llvm::StringRef descriptor);
/// The type that a field descriptor names, or the empty symbol if it is malformed.
Symbol parseTypeDescriptor(llvm::StringRef descriptor);
std::string descriptorOf(llvm::StringRef type);

/// True of void too.
bool isPrimitive(llvm::StringRef type);
inline bool isArray(llvm::StringRef type) { return type.ends_with("[]"); }
inline llvm::StringRef componentOf(llvm::StringRef arrayType) { return arrayType.drop_back(2); }
/// The heap key of an array type's elements. Boolean arrays share byte[], as they share
/// instructions, and all reference arrays share java.lang.Object[], since they may alias.
Symbol elementKey(llvm::StringRef arrayType);

std::u16string decodeJavaString(llvm::StringRef modifiedUtf8);
std::string encodeJavaString(std::u16string_view units);

} // namespace bytespec
