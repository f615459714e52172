// The Code attribute around the instructions: jump targets, handlers, lines and names.
#include "classfile/ConstantPool.h"
#include "classfile/Decoder.h"

#include <map>
#include <set>

namespace bytespec {
namespace {

constexpr uint32_t MaxLength = 65535;
/// Over all the stretches of code between the ends of handlers' ranges.
constexpr size_t MaxHandlerEntries = 1 << 20;

class CodeReader {
public:
  CodeReader(const ClassFile &owner, const Method &method)
      : owner(owner), pool(*owner.pool), method(method), cursor(method.code) {}

  Code read() {
    code.maxStack = cursor.u2();
    code.maxLocals = cursor.u2();
    code.length = cursor.u4();
    if (code.length == 0 || code.length > MaxLength)
      throw GiveUp("its code has the impossible length " + llvm::Twine(code.length));
    decodeInstructions(owner, cursor.raw(code.length), code);
    resolveJumps();
    readHandlers();
    readDebugInformation();
    if (llvm::any_of(code.instructions, [](const Instruction &instruction) {
          return instruction.action == Action::Jsr || instruction.action == Action::Ret;
        }))
      inlineSubroutines(code);
    return std::move(code);
  }

private:
  static constexpr uint32_t Nowhere = ~0U;

  void resolveJumps() {
    indexes.assign(code.length + 1, Nowhere);
    for (uint32_t index = 0; index < code.instructions.size(); ++index)
      indexes[code.instructions[index].offset] = index;
    for (Instruction &instruction : code.instructions)
      for (uint32_t &successor : instruction.successors) {
        if (!startsInstruction(successor))
          refuseCode(instruction.offset, "a jump leads to no instruction");
        successor = indexes[successor];
      }
  }

  bool startsInstruction(uint32_t offset) const {
    return offset < indexes.size() && indexes[offset] != Nowhere;
  }

  uint32_t readHandlerOffset() {
    const uint32_t offset = cursor.u2();
    if (!startsInstruction(offset))
      refuseCode(offset, "the exception table points to no instruction");
    return indexes[offset];
  }

  void readHandlers() {
    std::vector<Handler> table;
    std::multimap<uint32_t, uint32_t> ends; // where an entry of the table starts or stops to apply
    cursor.list([&] {
      const uint32_t begin = readHandlerOffset(), end = readHandlerOffset();
      const uint32_t target = readHandlerOffset(), typeIndex = cursor.u2();
      if (begin >= end)
        refuseCode(code.instructions[begin].offset, "a handler's range is empty");
      const Symbol type = typeIndex != 0 ? pool.className(typeIndex) : Symbol();
      ends.emplace(begin, table.size());
      ends.emplace(end, table.size());
      table.push_back({type == "java.lang.Throwable" ? Symbol() : type, target});
    });
    code.handlerLists.emplace_back();
    assignHandlers(table, ends);
  }

  void assignHandlers(llvm::ArrayRef<Handler> table,
                      const std::multimap<uint32_t, uint32_t> &ends) {
    std::set<uint32_t> active;
    auto end = ends.begin();
    for (uint32_t index = 0, list = 0; end != ends.end(); ++index) {
      const bool changes = end->first == index;
      for (; end != ends.end() && end->first == index; ++end)
        if (!active.insert(end->second).second)
          active.erase(end->second);
      list = changes ? internHandlers(table, active) : list;
      code.instructions[index].handlers = list;
    }
  }

  uint32_t internHandlers(llvm::ArrayRef<Handler> table, const std::set<uint32_t> &active) {
    std::vector<Handler> list;
    std::vector<std::pair<Symbol, uint32_t>> key;
    for (const uint32_t entry : active) {
      list.push_back(table[entry]);
      key.emplace_back(table[entry].type, table[entry].target);
      if (!table[entry].type)
        break;
    }
    handlerEntries += list.size();
    if (handlerEntries > MaxHandlerEntries)
      throw GiveUp("too many of its exception handlers overlap");
    if (list.empty())
      return 0;
    const auto [found, isNew] = knownLists.try_emplace(std::move(key), code.handlerLists.size());
    if (isNew)
      code.handlerLists.push_back(std::move(list));
    return found->second;
  }

  void readDebugInformation() {
    pool.forEachAttribute(cursor, [&](llvm::StringRef name, llvm::StringRef bytes) {
      Cursor attribute(bytes);
      if (name == "LineNumberTable")
        attribute.list([&] { readLine(attribute); });
      else if (name == "LocalVariableTable")
        attribute.list([&] { readVariable(attribute); });
    });
    uint32_t line = 0;
    for (Instruction &instruction : code.instructions)
      line = instruction.line = instruction.line != 0 ? instruction.line : line;
    if (code.variables.empty() && !method.parameters.empty())
      readParameterNames(Cursor(method.parameters));
  }

  void readLine(Cursor &attribute) {
    const uint32_t offset = attribute.u2(), line = attribute.u2();
    if (startsInstruction(offset))
      code.instructions[indexes[offset]].line = line;
  }

  /// Tools that rewrite code often leave this table wrong, so a bad entry is only dropped.
  void readVariable(Cursor &attribute) {
    const uint32_t begin = attribute.u2(), end = begin + attribute.u2();
    const Symbol name(pool.utf8(attribute.u2()));
    const Symbol type = parseTypeDescriptor(pool.utf8(attribute.u2()));
    const uint32_t slot = attribute.u2();
    if (name && type && slot < code.maxLocals && end <= code.length)
      code.variables.push_back({slot, begin, end, name, type});
  }

  void readParameterNames(Cursor attribute) {
    const Signature signature = checkedSignature(method.descriptor.str());
    if (attribute.u1() != signature.parameters.size())
      return;
    uint32_t slot = method.has(AccStatic) ? 0 : 1;
    for (const Symbol type : signature.parameters) {
      if (const unsigned name = attribute.u4() >> 16)
        code.variables.push_back({slot, 0, code.length, Symbol(pool.utf8(name)), type});
      slot += slotsOf(type.str()).size();
    }
  }

  const ClassFile &owner;
  const ConstantPool &pool;
  const Method &method;
  Cursor cursor;
  Code code;
  std::vector<uint32_t> indexes; ///< of instructions, by offset
  std::map<std::vector<std::pair<Symbol, uint32_t>>, uint32_t> knownLists;
  size_t handlerEntries = 0;
};

} // namespace

Code readCode(const ClassFile &owner, const Method &method) {
  return CodeReader(owner, method).read();
}

std::vector<uint32_t> countEntries(const Code &code) {
  std::vector<uint32_t> entries(code.instructions.size());
  ++entries.front();
  for (const Instruction &instruction : code.instructions)
    for (const uint32_t successor : instruction.successors)
      ++entries[successor];
  for (const std::vector<Handler> &list : code.handlerLists)
    for (const Handler &handler : list)
      ++entries[handler.target];
  return entries;
}

void refuseCode(uint32_t offset, const llvm::Twine &cause) {
  throw GiveUp("bad bytecode at offset " + llvm::Twine(offset) + ": " + cause);
}

} // namespace bytespec
