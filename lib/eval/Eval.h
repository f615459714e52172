// Runs definitions on concrete arguments. It never sees bytecode, so comparing its answers with
// the JVM's tests every stage before it. docs/eval.md describes calls and answers.
#pragma once

#include "support/Symbol.h"

#include <functional>
#include <memory>

namespace llvm {
class MemoryBuffer;
class raw_ostream;
} // namespace llvm

namespace bytespec {

class ClassPath;
struct Unit;

/// The definition of a method, which must outlive the evaluator; null if there is none.
using DefinitionSource = std::function<const Unit *(Symbol method)>;

/// Needs a stack of StackBytes, and must stay on one thread.
class Evaluator {
public:
  Evaluator(ClassPath &classes, DefinitionSource definitions);
  ~Evaluator();

  /// Reads a JSON call from each line that is not blank, and writes a line of JSON for each. No
  /// call affects another. Throws InputError, naming the buffer and the line, at a faulty call.
  void answer(const llvm::MemoryBuffer &calls, llvm::raw_ostream &out);

  struct Trial {
    std::string answer;
    int64_t rounds; ///< that it took
  };
  /// Answers one call, as `unknown` if it would take more than about `rounds` rounds and calls.
  Trial attempt(llvm::StringRef call, int64_t rounds);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace bytespec
