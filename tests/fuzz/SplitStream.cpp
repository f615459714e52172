// Makes seeds: each unit of a stream becomes an input for the binary fuzzer and one for the text's.
#include "ir/Text.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>

using namespace bytespec;

int main(int argc, char **argv) {
  llvm::cl::opt<std::string> folder(llvm::cl::Positional, llvm::cl::Required,
                                    llvm::cl::desc("FOLDER"));
  return runTool(argc, argv, "splits standard input into FOLDER/BinaryIr and FOLDER/TextIr", [&] {
    StreamReader reader("-");
    const Stage stage = reader.header().stage;
    while (const std::optional<Unit> unit = reader.next()) {
      const std::string bytes = static_cast<char>(stage) + encodeUnit(*unit, stage);
      const std::string name = hexOf(digestOf(bytes));
      writeOutput(folder + "/BinaryIr/" + name, Content::Binary,
                  [&](llvm::raw_ostream &out) { out << bytes; });
      writeOutput(folder + "/TextIr/" + name, Content::Text, [&](llvm::raw_ostream &out) {
        printHeader(out, {.stage = stage, .classPath = {}, .jdk = {}});
        printUnit(out, *unit, stage);
      });
    }
    return 0;
  });
}
