#include "lift/Idioms.h"

#include "classfile/Desugar.h"

namespace bytespec {
namespace {

/// For a switch on an enum, ecj writes a method that builds a table and keeps it in a field of the
/// same name. Source code cannot name either, and callers only index the table, so building it
/// afresh each time comes to the same, and needs no state.
void forgetSwitchTable(const Method &method, Code &code) {
  if (!method.has(AccSynthetic) || !method.name.str().starts_with("$SWITCH_TABLE$"))
    return;
  const Symbol field((method.owner.str() + "." + method.name.str() + ":int[]").str());
  for (Instruction &instruction : code.instructions)
    if (instruction.name == field && instruction.opcode == Opcode::Getstatic)
      instruction.action = Action::Null;
    else if (instruction.name == field && instruction.opcode == Opcode::Putstatic)
      instruction.action = Action::Skip;
}

/// When a pattern's guard fails, javac sets a local to the next label's index and jumps back to the
/// switch. Each such jump gets its own copy of the switch, without the labels already passed, so
/// that no loop is left.
class RestartUnroller {
public:
  explicit RestartUnroller(Code &code) : code(code), entries(countEntries(code)) {}

  void run() {
    for (uint32_t index = 0; index < entries.size() && code.keys.size() < MaxKeys; ++index)
      if (isRestart(index))
        unroll(index);
  }

private:
  /// Copies take room for each guard times each label.
  static constexpr size_t MaxKeys = 1 << 16;
  enum InRestart : uint8_t { Index, Store, Jump };
  enum InHead : uint8_t { LoadValue, LoadIndex, Match, Branch };

  const Instruction &at(uint32_t index) const { return code.instructions[index]; }

  /// Whether these actions follow one another from `first` on.
  bool isRun(uint32_t first, llvm::ArrayRef<Action> actions) const {
    for (uint32_t index = first; const Action action : actions) {
      if (index >= entries.size() || at(index).action != action ||
          (index != first && (entries[index] != 1 || at(index - 1).successors.front() != index)))
        return false;
      ++index;
    }
    return true;
  }

  bool isRestart(uint32_t index) const {
    if (!isRun(index, {Action::Number, Action::Store, Action::Goto}))
      return false;
    const uint32_t head = at(index + Jump).successors.front();
    return isRun(head, {Action::Load, Action::Load, Action::Invoke, Action::Switch}) &&
           at(head + LoadIndex).local == at(index + Store).local &&
           at(head + Match).opcode == Opcode::Invokedynamic &&
           isPatternSwitch(at(head + Match).name);
  }

  void unroll(uint32_t restart) {
    const uint32_t copy = code.instructions.size();
    const uint32_t head = std::exchange(code.instructions[restart + Jump].successors.front(), copy);
    for (const uint32_t part : {LoadValue, LoadIndex, Match}) {
      code.instructions.push_back(at(part == LoadIndex ? restart + Index : head + part));
      code.instructions.back().successors = {copy + part + 1};
    }
    code.instructions.push_back(withoutLabelsBefore(at(restart + Index).number, at(head + Branch)));
  }

  Instruction withoutLabelsBefore(int64_t first, const Instruction &branch) {
    Instruction result = branch;
    result.number = std::ssize(code.keys);
    result.successors.truncate(1);
    for (const auto &[position, key] : llvm::enumerate(code.keysOf(branch).vec()))
      if (key < 0 || key >= first) {
        code.keys.push_back(key);
        result.successors.push_back(branch.successors[position + 1]);
      }
    return result;
  }

  Code &code;
  const std::vector<uint32_t> entries;
};

} // namespace

void simplifyIdioms(const Method &method, Code &code) {
  forgetSwitchTable(method, code);
  if (!code.keys.empty())
    RestartUnroller(code).run();
}

} // namespace bytespec
