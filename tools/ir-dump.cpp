#include "ir/Stream.h"
#include "ir/Text.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>

using namespace bytespec;
namespace cl = llvm::cl;

static cl::opt<std::string> input(cl::Positional, cl::desc("[IR file]"), cl::init("-"),
                                  cl::cat(toolOptions()));
static cl::opt<std::string> output("o", cl::desc("Write to this file, not to standard output"),
                                   cl::value_desc("file"), cl::init("-"), cl::cat(toolOptions()));
static cl::opt<bool> dot("dot", cl::desc("Draw each method for Graphviz"), cl::cat(toolOptions()));

constexpr const char *Overview = R"(prints the IR of any stage, as text that ir-as reads back

  classfile-to-state-ir A.class | ir-dump
  ir-dump --dot --method A.sum acyclic.ir | dot -Tsvg > sum.svg
)";

int main(int argc, char **argv) {
  return runTool(argc, argv, Overview, [] {
    StreamReader reader(input);
    writeOutput(output, Content::Text, [&](llvm::raw_ostream &out) {
      if (!dot)
        printHeader(out, reader.header());
      while (const std::optional<Unit> unit = reader.next())
        (dot ? printDot : printUnit)(out, *unit, reader.header().stage);
    });
    return 0;
  });
}
