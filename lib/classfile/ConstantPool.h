// A class file's constant pool, with its bootstrap methods. Entries are decoded when asked for; an
// index that does not lead to a well-formed entry of the right kind throws GiveUp.
#pragma once

#include "classfile/Cursor.h"
#include "support/JavaNames.h"

#include <llvm/ADT/ArrayRef.h>

#include <vector>

namespace bytespec {

enum class Tag : uint8_t {
  None = 0,
  Utf8 = 1,
  Integer = 3,
  Float,
  Long,
  Double,
  Class,
  String,
  Field,
  Method,
  InterfaceMethod,
  NameAndType,
  MethodHandle = 15,
  MethodType,
  Dynamic,
  InvokeDynamic,
  Module,
  Package,
};

/// A field or a method, as code refers to it.
struct Reference {
  Symbol owner;
  llvm::StringRef name, descriptor;

  bool isMethod() const { return descriptor.starts_with("("); }
  /// As JavaNames.h spells it.
  Symbol id() const;
};

struct Handle {
  enum Kind : uint8_t {
    GetField = 1,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
  };
  Kind kind;
  Reference member;
};

/// An invokedynamic site, or a dynamic constant.
struct DynamicSite {
  llvm::StringRef name, descriptor;
  Reference bootstrap;
  llvm::ArrayRef<uint16_t> arguments;
};

class ConstantPool {
public:
  /// Finds the entries of `file`, whose count `cursor` is at, and leaves it after the last.
  ConstantPool(llvm::StringRef file, Cursor &cursor);
  void readBootstraps(Cursor &attribute);
  /// Checks that text is well encoded, and that entries refer to others of the right kinds.
  void check() const;

  /// One more than the last index.
  unsigned size() const { return offsets.size(); }
  /// None if there is no such entry.
  Tag tag(unsigned index) const;

  llvm::StringRef utf8(unsigned index) const;
  /// A class or an array type.
  Symbol type(unsigned index) const;
  Symbol className(unsigned index) const;
  Symbol string(unsigned index) const;
  /// Of a number, as a `const` term has them.
  int64_t bits(unsigned index) const;
  Reference field(unsigned index) const;
  /// The name alone, which is much cheaper. Empty if the entry is not a field.
  llvm::StringRef fieldName(unsigned index) const;
  Reference method(unsigned index) const;
  Handle handle(unsigned index) const;
  llvm::StringRef methodType(unsigned index) const;
  DynamicSite site(unsigned index) const;
  /// The Java type of what ldc gives for the entry.
  Symbol typeOfConstant(unsigned index) const;

  /// Every class that an entry names, by itself or in a descriptor; perhaps some more.
  std::vector<Symbol> mentionedClasses() const;

  /// Reads a list of attributes, calling `visit` with each one's name and bytes.
  void forEachAttribute(Cursor &cursor,
                        llvm::function_ref<void(llvm::StringRef, llvm::StringRef)> visit) const;

private:
  struct Bootstrap {
    uint16_t handle;
    std::vector<uint16_t> arguments;
  };

  Cursor entry(unsigned index, std::initializer_list<Tag> tags, const char *expected) const;
  Reference reference(Cursor cursor) const;
  std::pair<llvm::StringRef, llvm::StringRef> nameAndType(unsigned index) const;
  void checkEntry(unsigned index) const;

  llvm::StringRef file;
  std::vector<uint32_t> offsets; ///< of each entry's tag; 0 where there is none
  std::vector<Bootstrap> bootstraps;
};

// These throw GiveUp for what the JVM refuses, and for a name that JavaNames.h cannot spell.
Symbol checkedType(llvm::StringRef descriptor);
Signature checkedSignature(llvm::StringRef descriptor);
void checkMemberName(llvm::StringRef name, bool isMethod);

/// Text from a class file, made fit to quote in a message.
std::string quoted(llvm::StringRef text);

} // namespace bytespec
