#include "ir/Filter.h"

#include "ir/Stream.h"
#include "support/FileOptions.h"

namespace bytespec {

int runFilter(int argc, char **argv, llvm::StringRef overview, Stage output,
              llvm::function_ref<void(Unit &)> transform) {
  FileOptions files;
  return runTool(argc, argv, overview, [&] {
    StreamReader reader(files.input);
    const auto input = static_cast<Stage>(static_cast<int>(output) - 1);
    reader.expect(input, input);
    writeOutput(files.output, Content::Binary, [&](llvm::raw_ostream &out) {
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
