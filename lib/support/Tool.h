// What every executable shares: options, diagnostics, exit status and all-or-nothing output.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class MemoryBuffer;
class Twine;
class raw_ostream;
namespace cl {
class OptionCategory;
} // namespace cl
} // namespace llvm

namespace bytespec {

/// Terms are walked by recursion, so all work runs on stacks of this size. Pages that are never
/// touched cost nothing.
constexpr size_t StackBytes = size_t{256} << 20;

/// The category of every option that --help shows.
llvm::cl::OptionCategory &toolOptions();

/// Parses the options and runs `work`, whose result is the exit status. Bad use and InputError
/// print a message and give 2. `overview` opens --help, examples included.
int runTool(int argc, char **argv, llvm::StringRef overview, llvm::function_ref<int()> work);

/// The whole of a file, or of standard input for "-".
std::unique_ptr<llvm::MemoryBuffer> readFile(llvm::StringRef path);

enum class Content : uint8_t { Text, Binary };

/// Runs `write` on `path`, or on standard output for "-". A file appears only if `write` returns,
/// and binary content is refused to a terminal.
void writeOutput(llvm::StringRef path, Content content,
                 llvm::function_ref<void(llvm::raw_ostream &)> write);

/// A line on standard error that is not a failure.
void note(const llvm::Twine &message);

} // namespace bytespec
