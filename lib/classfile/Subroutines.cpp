// Inlines jsr/ret subroutines. An instruction gets one copy for each set of return addresses that
// can be waiting in the locals when it runs, so a local may have a different sort for each caller,
// and a ret may leave several subroutines at once. Addresses that no ret can still use are
// forgotten: code that is reached by breaking or throwing out of a subroutine is not copied.
#include "classfile/Decoder.h"
#include "support/Error.h"

#include <llvm/ADT/BitVector.h>

#include <map>

namespace bytespec {
namespace {

/// Nested subroutines multiply, so their inlining is limited.
constexpr size_t MaxSteps = 1 << 22, MaxCopies = 1 << 17, StepsPerAddress = 8;

class Inliner {
public:
  explicit Inliner(Code &code) : code(code), original(std::move(code.instructions)) {}

  void run() {
    findLiveAddresses();
    reach(0, {});
    while (!pending.empty())
      copyOf(pending.pop_back_val());

    // Now that all copies are known, they can be numbered in the order of the code.
    uint32_t next = 0;
    for (uint32_t &number : llvm::make_second_range(copies))
      number = next++;
    code.instructions.clear();
    lists.assign(1, {});
    knownLists.clear();
    for (const Copy &copy : llvm::make_first_range(copies))
      code.instructions.push_back(copyOf(copy));
    code.handlerLists = std::move(lists);
  }

private:
  /// For each local that holds one, the instruction to return to.
  using Addresses = std::map<uint32_t, uint32_t>;
  using Copy = std::pair<uint32_t, Addresses>;

  void spend(size_t amount) {
    steps += amount;
    if (steps > MaxSteps || copies.size() > MaxCopies)
      throw GiveUp("its jsr subroutines are too large to inline");
  }

  /// The instruction with which a jsr's subroutine stores or drops its return address.
  const Instruction &entryOf(const Instruction &jsr) const {
    const Instruction &entry = original[jsr.successors.back()];
    if (entry.opcode != Opcode::Pop && (entry.action != Action::Store || entry.pops != "A"))
      refuseCode(entry.offset, "a subroutine does not start by storing its return address");
    return entry;
  }

  bool overwrites(const Instruction &instruction, uint32_t local) const {
    if (instruction.action == Action::Jsr)
      return overwrites(entryOf(instruction), local);
    return instruction.action == Action::Store &&
           local - instruction.local < instruction.pops.size();
  }

  /// Of each instruction, and then of each local: the place through which its rets are taken to
  /// lead to the return points of all the jsrs that use it.
  std::vector<std::vector<uint32_t>> findPredecessors() {
    std::vector<std::vector<uint32_t>> before(original.size());
    const auto link = [&](size_t from, size_t to) {
      spend(1);
      before.resize(std::max({before.size(), from + 1, to + 1}));
      before[to].push_back(from);
    };
    for (const auto &[index, instruction] : llvm::enumerate(original)) {
      for (const Handler &handler : code.handlersOf(instruction))
        link(index, handler.target);
      if (instruction.action == Action::Ret) {
        link(index, original.size() + instruction.local);
      } else if (instruction.action == Action::Jsr) {
        link(index, entryOf(instruction).successors.front());
        link(original.size() + entryOf(instruction).local, instruction.successors.front());
      } else {
        for (const uint32_t successor : instruction.successors)
          link(index, successor);
      }
    }
    return before;
  }

  void findLiveAddresses() {
    const std::vector<std::vector<uint32_t>> before = findPredecessors();
    for (const auto &[index, instruction] : llvm::enumerate(original))
      if (instruction.action == Action::Ret)
        markLive(instruction.local, index, before);
  }

  void markLive(uint32_t local, uint32_t ret, llvm::ArrayRef<std::vector<uint32_t>> before) {
    llvm::BitVector &marked = live.try_emplace(local, before.size()).first->second;
    for (llvm::SmallVector<uint32_t> work = {ret}; !work.empty();) {
      const uint32_t index = work.pop_back_val();
      if (marked[index] || (index < original.size() && overwrites(original[index], local)))
        continue;
      marked.set(index);
      spend(before[index].size());
      llvm::append_range(work, before[index]);
    }
  }

  uint32_t reach(uint32_t index, Addresses addresses) {
    spend(1 + StepsPerAddress * addresses.size());
    std::erase_if(addresses, [&](const auto &address) {
      const auto found = live.find(address.first);
      return found == live.end() || !found->second[index];
    });
    const auto [found, isNew] = copies.try_emplace({index, std::move(addresses)});
    if (isNew)
      pending.push_back(found->first);
    return found->second;
  }

  uint32_t copyOfHandlers(uint32_t list, const Addresses &addresses) {
    if (list == 0)
      return 0;
    const auto [found, isNew] = knownLists.try_emplace({list, addresses}, lists.size());
    if (isNew)
      for (Handler &handler : lists.emplace_back(code.handlerLists[list]))
        handler.target = reach(handler.target, addresses);
    return found->second;
  }

  Instruction copyOf(const Copy &copy) {
    Instruction result = original[copy.first];
    Addresses addresses = copy.second;
    result.handlers = copyOfHandlers(result.handlers, addresses);
    if (result.action == Action::Jsr) {
      const Instruction &entry = entryOf(result);
      if (entry.action == Action::Store)
        addresses[entry.local] = result.successors.front();
      result.successors = entry.successors;
      result.action = Action::Goto;
    } else if (result.action == Action::Ret) {
      if (!addresses.contains(result.local))
        refuseCode(result.offset, "ret finds no return address in its local");
      result.successors = {addresses[result.local]};
      result.action = Action::Goto;
    }
    for (uint32_t &successor : result.successors)
      successor = reach(successor, addresses);
    return result;
  }

  Code &code;
  const std::vector<Instruction> original;
  std::map<uint32_t, llvm::BitVector> live; ///< by local: the instructions that a ret may follow
  std::map<Copy, uint32_t> copies;
  llvm::SmallVector<Copy, 0> pending;
  std::vector<std::vector<Handler>> lists;
  std::map<std::pair<uint32_t, Addresses>, uint32_t> knownLists;
  size_t steps = 0;
};

} // namespace

void inlineSubroutines(Code &code) { Inliner(code).run(); }

} // namespace bytespec
