// A parsed class file. Names are spelled as support/JavaNames.h says.
#pragma once

#include "support/Digest.h"
#include "support/Symbol.h"

#include <optional>
#include <vector>

namespace bytespec {

enum Access : uint16_t {
  AccPublic = 0x0001,
  AccPrivate = 0x0002,
  AccProtected = 0x0004,
  AccStatic = 0x0008,
  AccFinal = 0x0010,
  AccBridge = 0x0040,
  AccNative = 0x0100,
  AccInterface = 0x0200,
  AccAbstract = 0x0400,
  AccSynthetic = 0x1000,
  AccEnum = 0x4000,
};

/// A ConstantValue attribute: the bits of a number, as a `const` term has them, or a string.
struct FieldConstant {
  int64_t bits = 0;
  Symbol text;
};

struct Field {
  Symbol id, owner, name, type;
  uint16_t access = 0;
  std::optional<FieldConstant> constant;
};

struct Method {
  Symbol id, owner, name, descriptor;
  uint16_t access = 0;

  bool hasCode() const { return (access & (AccNative | AccAbstract)) == 0; }
};

struct ClassFile {
  Symbol name, super;
  std::vector<Symbol> interfaces;
  uint16_t access = 0;
  std::vector<Field> fields;
  std::vector<Method> methods;
  /// Of the class file's bytes.
  Digest digest = {};
  /// From the JDK or bytespec's models, as opposed to the user's class path.
  bool isSystem = false;
  /// Stands for an invokedynamic site, a dynamic constant or a multianewarray of another class.
  bool isGenerated = false;

  const Method *method(Symbol name, Symbol descriptor) const;
  const Method *initialiser() const;
};

} // namespace bytespec
