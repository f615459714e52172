#include "ir/Text.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace bytespec;
namespace cl = llvm::cl;

static cl::opt<std::string> input(cl::Positional, cl::desc("[text file]"), cl::init("-"),
                                  cl::cat(toolOptions()));
static cl::opt<std::string> output("o", cl::desc("Write to this file, not to standard output"),
                                   cl::value_desc("file"), cl::init("-"), cl::cat(toolOptions()));

constexpr const char *Overview = R"(turns the text that ir-dump prints into binary IR

  ir-as edited.txt | cfg-blowup | wp-compose | ir-dump
)";

int main(int argc, char **argv) {
  return runTool(argc, argv, Overview, [] {
    const auto file = readFile(input);
    writeOutput(output, Content::Binary, [&](llvm::raw_ostream &out) {
      assemble(file->getBuffer(), file->getBufferIdentifier(), out);
    });
    return 0;
  });
}
