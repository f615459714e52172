#include "classfile/Assembler.h"

#include "classfile/Code.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec {
namespace {

constexpr unsigned Version = 49;
/// Enough for a call with all the arguments that the JVM allows.
constexpr unsigned MaxStack = 264;

std::string bigEndian(uint64_t value, unsigned size) {
  std::string bytes;
  while (size-- != 0)
    bytes.push_back(static_cast<char>(value >> 8 * size));
  return bytes;
}

std::string u2(size_t value) {
  if (!llvm::isUInt<16>(value))
    throw GiveUp("a generated class would be too large");
  return bigEndian(value, 2);
}

std::string counted(llvm::ArrayRef<std::string> items) {
  return u2(items.size()) + llvm::join(items, "");
}

unsigned parameterSlots(llvm::StringRef descriptor) {
  unsigned count = 0;
  for (const Symbol type : checkedSignature(descriptor).parameters)
    count += slotsOf(type.str()).size();
  return count;
}

/// The member of a family of opcodes, which go int, long, float, double, reference.
Opcode typed(Opcode forInt, llvm::StringRef type) {
  return static_cast<Opcode>(static_cast<size_t>(forInt) +
                             llvm::StringRef("IJFDA").find(slotsOf(type).front()));
}

} // namespace

ClassWriter::ClassWriter(Symbol name, unsigned access, Symbol super,
                         llvm::ArrayRef<Symbol> interfaces)
    : name(name), header(u2(access)) {
  header += u2(type(name));
  header += u2(type(super)) + u2(interfaces.size());
  for (const Symbol interface : interfaces)
    header += u2(type(interface));
}

unsigned ClassWriter::constant(Tag tag, llvm::StringRef content) {
  const std::string entry = static_cast<char>(tag) + content.str();
  const auto [found, isNew] = constants.try_emplace(entry, poolSize);
  if (isNew) {
    pool += entry;
    poolSize += tag == Tag::Long || tag == Tag::Double ? 2 : 1;
  }
  return found->second;
}

unsigned ClassWriter::utf8(llvm::StringRef text) {
  return constant(Tag::Utf8, u2(text.size()) + text.str());
}

unsigned ClassWriter::type(Symbol name) {
  if (isPrimitive(name.str()))
    throw GiveUp(name.str() + " is not a class");
  const std::string descriptor = descriptorOf(name.str());
  const llvm::StringRef spelling = descriptor;
  return constant(Tag::Class,
                  u2(utf8(isArray(name.str()) ? spelling : spelling.drop_front().drop_back())));
}

unsigned ClassWriter::string(llvm::StringRef text) { return constant(Tag::String, u2(utf8(text))); }

unsigned ClassWriter::number(Tag tag, int64_t bits) {
  return constant(tag, bigEndian(bits, tag == Tag::Long || tag == Tag::Double ? 8 : 4));
}

unsigned ClassWriter::reference(Tag tag, const Reference &member) {
  const unsigned owner = type(member.owner), simpleName = utf8(member.name);
  const unsigned descriptor = utf8(member.descriptor);
  return constant(tag, u2(owner) + u2(constant(Tag::NameAndType, u2(simpleName) + u2(descriptor))));
}

std::string ClassWriter::memberHeader(unsigned access, llvm::StringRef name,
                                      llvm::StringRef descriptor) {
  const unsigned nameIndex = utf8(name);
  return u2(access) + u2(nameIndex) + u2(utf8(descriptor));
}

void ClassWriter::field(unsigned access, llvm::StringRef name, Symbol type) {
  fields.push_back(memberHeader(access, name, descriptorOf(type.str())) + u2(0));
}

void ClassWriter::method(unsigned access, llvm::StringRef name, llvm::StringRef descriptor,
                         llvm::function_ref<void(CodeWriter &)> body) {
  checkMemberName(name, /*isMethod=*/true);
  std::vector<std::string> attributes;
  if (body) {
    CodeWriter writer(*this, parameterSlots(descriptor) + ((access & AccStatic) != 0 ? 0 : 1));
    body(writer);
    const std::string code = writer.finish();
    attributes.push_back(u2(utf8("Code")) + bigEndian(code.size(), 4) + code);
  }
  methods.push_back(memberHeader(access, name, descriptor) + counted(attributes));
}

std::string ClassWriter::finish() const {
  return bigEndian(0xCAFEBABE, 4) + bigEndian(Version, 4) + u2(poolSize) + pool + header +
         counted(fields) + counted(methods) + u2(0);
}

void CodeWriter::op(Opcode opcode) { code.push_back(static_cast<char>(opcode)); }

void CodeWriter::raw(llvm::ArrayRef<uint8_t> bytes) { code += llvm::toStringRef(bytes); }

void CodeWriter::indexed(Opcode opcode, unsigned index) {
  op(opcode);
  code += u2(index);
}

void CodeWriter::local(Opcode opcode, unsigned slot) {
  const bool isTwo = llvm::is_contained({Opcode::Lstore, Opcode::Dstore}, opcode);
  locals = std::max(locals, slot + (isTwo ? 2 : 1));
  op(Opcode::Wide);
  indexed(opcode, slot);
}

void CodeWriter::type(Opcode opcode, Symbol type) { indexed(opcode, owner.type(type)); }

void CodeWriter::member(Opcode opcode, const Reference &member) {
  if (opcode != Opcode::Invokeinterface)
    return indexed(opcode, owner.reference(member.isMethod() ? Tag::Method : Tag::Field, member));
  indexed(opcode, owner.reference(Tag::InterfaceMethod, member));
  raw({static_cast<uint8_t>(parameterSlots(member.descriptor) + 1), 0});
}

void CodeWriter::member(Opcode opcode, llvm::StringRef ownerAndName,
                        const llvm::Twine &descriptor) {
  const auto [type, name] = ownerAndName.rsplit('.');
  member(opcode, {Symbol(type), name, descriptor.str()});
}

void CodeWriter::load(llvm::StringRef type, unsigned slot) {
  local(typed(Opcode::Iload, type), slot);
}

void CodeWriter::store(llvm::StringRef type, unsigned slot) {
  local(typed(Opcode::Istore, type), slot);
}

void CodeWriter::returnValue(llvm::StringRef type) {
  op(type == "void" ? Opcode::Return : typed(Opcode::Ireturn, type));
}

void CodeWriter::newArray(llvm::StringRef component) {
  if (!isPrimitive(component))
    return type(Opcode::Anewarray, Symbol(component));
  op(Opcode::Newarray);
  raw({static_cast<uint8_t>(ArrayTypeCodes.find(descriptorOf(component)))});
}

void CodeWriter::number(Tag tag, int64_t bits) {
  indexed(tag == Tag::Long || tag == Tag::Double ? Opcode::Ldc2W : Opcode::LdcW,
          owner.number(tag, bits));
}

void CodeWriter::string(llvm::StringRef text) { indexed(Opcode::LdcW, owner.string(text)); }

Label CodeWriter::label() {
  positions.push_back(0);
  return {static_cast<unsigned>(positions.size() - 1)};
}

void CodeWriter::bind(Label label) { positions[label.id] = code.size(); }

void CodeWriter::jump(Opcode opcode, Label target) {
  jumps.emplace_back(code.size(), target);
  indexed(opcode, 0);
}

void CodeWriter::handler(Label begin, Label end, Label target, Symbol type) {
  ranges.push_back({begin, end, target, type ? owner.type(type) : 0});
}

std::string CodeWriter::finish() {
  for (const auto &[from, target] : jumps) {
    const auto distance = static_cast<int64_t>(positions[target.id] - from);
    if (!llvm::isInt<16>(distance))
      throw GiveUp("a generated method would be too large");
    code.replace(from + 1, 2, bigEndian(distance, 2));
  }
  std::vector<std::string> table;
  table.reserve(ranges.size());
  for (const Range &range : ranges)
    table.push_back(u2(positions[range.begin.id]) + u2(positions[range.end.id]) +
                    u2(positions[range.target.id]) + u2(range.type));
  return u2(MaxStack) + u2(locals) + u2(0) + u2(code.size()) + code + counted(table) + u2(0);
}

} // namespace bytespec
