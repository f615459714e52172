#include "eval/Eval.h"

#include "eval/Call.h"
#include "eval/Json.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SaveAndRestore.h>

namespace bytespec {

struct Evaluator::State {
  eval::Machine machine;

  void read(llvm::StringRef line, const llvm::Twine &place, eval::Call &call) {
    const llvm::SaveAndRestore<const eval::Value *> home(machine.world.home, &call.heap);
    try {
      readCall(machine, line, call);
    } catch (const InputError &error) {
      throw InputError(place + ": " + error.what());
    }
  }

  std::string answer(llvm::StringRef line, const llvm::Twine &place) {
    try {
      eval::Call call;
      machine.startCall();
      read(line, place, call);
      eval::Value heap;
      for (const Symbol name : call.classes)
        heap = machine.statics.initialise(name, heap);
      const eval::Outcome outcome = machine.call(call.method, call.arguments, heap);
      machine.statics.finishCall(outcome.heap);
      return writeAnswer(machine.world, call, outcome);
    } catch (const GiveUp &failure) {
      return "{\"unknown\":" + eval::quotedName(failure.what()) + "}";
    }
  }
};

Evaluator::Evaluator(ClassPath &classes, DefinitionSource definitions)
    : state(new State{{classes, std::move(definitions)}}) {}

Evaluator::~Evaluator() = default;

void Evaluator::answer(const llvm::MemoryBuffer &calls, llvm::raw_ostream &out) {
  llvm::StringRef rest = calls.getBuffer(), line;
  rest.consume_front("\xef\xbb\xbf");
  for (size_t number = 1; !rest.empty(); ++number) {
    std::tie(line, rest) = rest.split('\n');
    if (!line.trim().empty())
      out << state->answer(line, calls.getBufferIdentifier() + ":" + llvm::Twine(number)) << '\n';
  }
}

} // namespace bytespec
