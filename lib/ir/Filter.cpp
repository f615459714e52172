#include "ir/Filter.h"

#include "ir/Stream.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>

namespace bytespec {

int runFilter(int argc, char **argv, llvm::StringRef overview, Stage output,
              llvm::function_ref<void(Unit &)> transform) {
  namespace cl = llvm::cl;
  cl::opt<std::string> from(cl::Positional, cl::desc("[IR file]"), cl::init("-"),
                            cl::cat(toolOptions()));
  cl::opt<std::string> to("o", cl::desc("Write to this file, not to standard output"),
                          cl::value_desc("file"), cl::init("-"), cl::cat(toolOptions()));
  return runTool(argc, argv, overview, [&] {
    StreamReader reader(from);
    const auto input = static_cast<Stage>(static_cast<int>(output) - 1);
    reader.expect(input, input);
    writeOutput(to, Content::Binary, [&](llvm::raw_ostream &out) {
      StreamWriter writer(out, {output, reader.header().classPath, reader.header().jdk});
      while (std::optional<Unit> unit = reader.next()) {
        transform(*unit);
        writer.write(*unit);
      }
      writer.finish();
    });
    return 0;
  });
}

} // namespace bytespec
