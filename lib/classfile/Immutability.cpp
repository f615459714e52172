// Fields and tables that no code can change once they are set. Reflection, Unsafe and native code
// are taken to respect `final` and `private`.
#include "classfile/Code.h"
#include "classfile/ConstantPool.h"
#include "classfile/HierarchyCache.h"

namespace bytespec {
namespace {

/// From this version on, the JVM refuses a write to a final field outside its initialisers.
constexpr uint16_t FirstWithStrictFinals = 53;

/// The constants through which a class may name a field of this name.
std::vector<unsigned> referencesTo(const ClassFile &user, Symbol name) {
  std::vector<unsigned> indexes;
  for (unsigned index = 1; index < user.pool->size(); ++index)
    if (name == user.pool->fieldName(index))
      indexes.push_back(index);
  return indexes;
}

/// A cheap test that spares most methods from being decoded.
bool mayUse(const Method &method, Opcode opcode, llvm::ArrayRef<unsigned> indexes) {
  return llvm::any_of(indexes, [&](unsigned index) {
    const std::array bytes = {static_cast<char>(opcode), static_cast<char>(index >> 8),
                              static_cast<char>(index)};
    return method.code.contains(llvm::StringRef(bytes.data(), bytes.size()));
  });
}

/// Whether `holds` is true of each instruction with this opcode that may name the field, outside
/// the methods called `exempt` of the field's class. False if some of that code is bad.
bool allUses(const ClassFile &user, const Field &field, Opcode opcode, llvm::StringRef exempt,
             llvm::function_ref<bool(const Code &, const Instruction &)> holds) try {
  const std::vector<unsigned> indexes = referencesTo(user, field.name);
  for (const Method &method : user.methods) {
    if ((user.name == field.owner && method.name == exempt) || !mayUse(method, opcode, indexes))
      continue;
    const Code code = readCode(user, method);
    for (const Instruction &instruction : code.instructions)
      if (instruction.opcode == opcode && field.name == splitField(instruction.name).name &&
          !holds(code, instruction))
        return false;
  }
  return true;
} catch (const GiveUp &) {
  return false;
}

/// Whether the instruction only reads from an array that is its operand at this position.
bool onlyReads(const Instruction &instruction, size_t position) {
  switch (instruction.action) {
  case Action::LoadElement:
  case Action::Length:
  case Action::If: return true;
  case Action::Invoke: {
    const MemberName callee = splitMethod(instruction.name);
    const bool clones = instruction.opcode == Opcode::Invokevirtual && callee.name == "clone";
    const bool copies = callee.owner == "java.lang.System" && callee.name == "arraycopy";
    return position == 0 && (clones || copies);
  }
  default: return false;
  }
}

/// Follows every copy of one array through the stack and the locals. Copies do not affect each
/// other, so a state is just one place before one instruction.
class EscapeSearch {
public:
  explicit EscapeSearch(const Code &code) : code(code) {}

  bool escapesAfter(const Instruction &source) {
    reach(source, {OnStack, 0});
    while (!pending.empty()) {
      const auto [index, kind, position] = pending.pop_back_val();
      const Instruction &instruction = code.instructions[index];
      if (seen.size() > MaxStates || (kind == OnStack && !followStack(instruction, position)))
        return true;
      if (kind == InLocal)
        followLocal(instruction, position);
    }
    return false;
  }

private:
  static constexpr size_t MaxStates = 1 << 20;
  enum Kind : uint8_t { OnStack, InLocal };
  struct Place {
    Kind kind;
    size_t position; ///< on the stack, counted from the top
  };
  using State = std::tuple<uint32_t, uint8_t, size_t>;

  void reach(uint32_t index, Place place) {
    if (const State state{index, place.kind, place.position}; seen.insert(state).second)
      pending.push_back(state);
  }

  void reach(const Instruction &from, Place place) {
    for (const uint32_t successor : from.successors)
      reach(successor, place);
  }

  void followLocal(const Instruction &instruction, size_t local) {
    for (const Handler &handler : code.handlersOf(instruction))
      reach(handler.target, {InLocal, local});
    if (instruction.action == Action::Load && instruction.local == local)
      reach(instruction, {OnStack, 0});
    if (instruction.action != Action::Store || instruction.local != local)
      reach(instruction, {InLocal, local});
  }

  /// False if the array may be written or leaked here.
  bool followStack(const Instruction &instruction, size_t depth) {
    const size_t pops = instruction.pops.size(), pushes = instruction.pushes.size();
    if (depth >= pops) {
      reach(instruction, {OnStack, depth - pops + pushes});
    } else if (instruction.action == Action::Store) {
      reach(instruction, {InLocal, instruction.local});
    } else if (instruction.action == Action::Shuffle) {
      for (size_t i = 0; i < pushes; ++i)
        if (instruction.pushes[i] == instruction.pops[pops - 1 - depth])
          reach(instruction, {OnStack, pushes - 1 - i});
    } else {
      return onlyReads(instruction, pops - 1 - depth);
    }
    return true;
  }

  const Code &code;
  llvm::DenseSet<State> seen;
  llvm::SmallVector<State> pending;
};

} // namespace

bool Hierarchy::isFinal(const Field &field) {
  // System.setOut and its kin change final fields.
  if (!field.has(AccFinal) || (field.owner == "java.lang.System" && field.has(AccPublic)))
    return false;
  return shared(classes.hierarchyCache().finals, field.id, [&](Hierarchy &fresh) {
    const ClassFile *owner = fresh.find(field.owner);
    if (!owner || owner->version >= FirstWithStrictFinals)
      return owner != nullptr;
    const bool isStatic = field.has(AccStatic);
    return allUses(*fresh.findWithCode(field.owner), field,
                   isStatic ? Opcode::Putstatic : Opcode::Putfield,
                   isStatic ? "<clinit>" : "<init>", [&](const Code &, const Instruction &write) {
                     return fresh.resolveField(write.name) != &field;
                   });
  });
}

bool Hierarchy::isReadOnlyTable(const Field &field) {
  if (!field.has(AccStatic) || !isArray(field.type.str()) ||
      !(field.has(AccPrivate) || field.has(AccSynthetic)))
    return false;
  return shared(classes.hierarchyCache().readOnlyTables, field.id, [&](Hierarchy &fresh) {
    const ClassFile *owner = fresh.find(field.owner);
    if (!owner || !fresh.isFinal(field))
      return false;
    const auto isHarmless = [&](const Code &code, const Instruction &read) {
      const Field *named = fresh.resolveField(read.name);
      return (named && named != &field) || !EscapeSearch(code).escapesAfter(read);
    };
    const auto users = field.has(AccPrivate) ? fresh.nestOf(*owner) : fresh.familyOf(*owner);
    return users && llvm::all_of(*users, [&](const ClassFile *user) {
             return allUses(*fresh.findWithCode(user->name), field, Opcode::Getstatic, "<clinit>",
                            isHarmless);
           });
  });
}

} // namespace bytespec
