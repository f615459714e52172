// Writes class files: those that Desugar.h generates, and the tests' bytecode that no compiler
// emits. They are of version 49, which needs no stack maps. What does not fit throws GiveUp.
#pragma once

#include "classfile/ClassFile.h"
#include "classfile/ConstantPool.h"
#include "classfile/Opcode.h"

#include <llvm/ADT/StringMap.h>

namespace bytespec {

class CodeWriter;

class ClassWriter {
public:
  ClassWriter(Symbol name, unsigned access, Symbol super = Symbol("java.lang.Object"),
              llvm::ArrayRef<Symbol> interfaces = {});

  void field(unsigned access, llvm::StringRef name, Symbol type);
  /// Without a body, the method is native or abstract.
  void method(unsigned access, llvm::StringRef name, llvm::StringRef descriptor,
              llvm::function_ref<void(CodeWriter &)> body = nullptr);
  std::string finish() const;

  // The indexes of constants.
  unsigned utf8(llvm::StringRef text);
  unsigned type(Symbol name);
  unsigned string(llvm::StringRef text);
  unsigned number(Tag tag, int64_t bits);
  unsigned reference(Tag tag, const Reference &member);

  const Symbol name;

private:
  unsigned constant(Tag tag, llvm::StringRef content);
  std::string memberHeader(unsigned access, llvm::StringRef name, llvm::StringRef descriptor);

  llvm::StringMap<unsigned> constants;
  std::string pool, header;
  unsigned poolSize = 1;
  std::vector<std::string> fields, methods;
};

struct Label {
  unsigned id;
};

/// Locals are always named in the wide form, and jumps in the short one.
class CodeWriter {
public:
  CodeWriter(ClassWriter &owner, unsigned parameterSlots) : owner(owner), locals(parameterSlots) {}

  void op(Opcode opcode);
  void raw(llvm::ArrayRef<uint8_t> bytes);
  void local(Opcode opcode, unsigned slot);
  void type(Opcode opcode, Symbol type);
  void member(Opcode opcode, const Reference &member);
  /// A field or method, with its owner and name as in an id.
  void member(Opcode opcode, llvm::StringRef ownerAndName, const llvm::Twine &descriptor);

  /// A slot that nothing has used yet.
  unsigned newLocal() { return locals++; }
  void load(llvm::StringRef type, unsigned slot);
  void store(llvm::StringRef type, unsigned slot);
  void returnValue(llvm::StringRef type);
  void newArray(llvm::StringRef component);
  void integer(int32_t value) { number(Tag::Integer, value); }
  void number(Tag tag, int64_t bits);
  void string(llvm::StringRef text);

  Label label();
  void bind(Label label);
  void jump(Opcode opcode, Label target);
  /// An empty type catches everything.
  void handler(Label begin, Label end, Label target, Symbol type);

  /// The content of the Code attribute.
  std::string finish();

private:
  struct Range {
    Label begin, end, target;
    unsigned type;
  };

  void indexed(Opcode opcode, unsigned index);

  ClassWriter &owner;
  unsigned locals;
  std::string code;
  std::vector<size_t> positions; ///< of the labels
  std::vector<std::pair<size_t, Label>> jumps;
  std::vector<Range> ranges;
};

} // namespace bytespec
