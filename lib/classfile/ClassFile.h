// A parsed class file. Names are spelled as support/JavaNames.h says.
#pragma once

#include "support/Digest.h"
#include "support/Symbol.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Twine.h>

#include <memory>
#include <optional>
#include <vector>

namespace bytespec {

class ConstantPool;

enum Access : uint16_t {
  AccPublic = 0x0001,
  AccPrivate = 0x0002,
  AccProtected = 0x0004,
  AccStatic = 0x0008,
  AccFinal = 0x0010,
  AccBridge = 0x0040,
  AccVarargs = 0x0080,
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
  std::optional<FieldConstant> constant; ///< only of a static field

  bool has(Access flag) const { return (access & flag) != 0; }
};

struct Method {
  Symbol id, owner, name, descriptor;
  uint16_t access = 0;
  /// The Code and MethodParameters attributes, unread; see Code.h.
  llvm::StringRef code, parameters;

  bool has(Access flag) const { return (access & flag) != 0; }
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

  /// Of a generated class: the class whose site it stands for.
  Symbol host;

  uint16_t version = 0; ///< the major one
  Symbol sourceFile;
  /// Only of a nested class that has a name.
  Symbol simpleName;
  Symbol nestHost;
  std::vector<Symbol> nestMembers;
  /// Only of a sealed class.
  std::optional<std::vector<Symbol>> permittedSubclasses;

  std::shared_ptr<const ConstantPool> pool;
  /// Positions in `fields` by name and type, and in `methods` by name and descriptor.
  llvm::DenseMap<std::pair<Symbol, Symbol>, uint32_t> fieldIndex, methodIndex;

  bool has(Access flag) const { return (access & flag) != 0; }
  llvm::StringRef package() const;
  const Field *field(Symbol name, Symbol type) const;
  const Method *method(Symbol name, Symbol descriptor) const;
  const Method *initialiser() const;
};

/// Reads all but the methods' code. The result points into `bytes`. Throws InputError, naming
/// `origin`, the place and the cause.
ClassFile parseClassFile(llvm::StringRef bytes, const llvm::Twine &origin);
/// The name of the class in a class file, read as cheaply as it can be. Empty if it is damaged.
Symbol peekClassName(llvm::StringRef bytes);

/// Empty for the unnamed package.
llvm::StringRef packageOf(llvm::StringRef className);

} // namespace bytespec
