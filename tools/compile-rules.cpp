// compile-rules: the build's own tool. YAML in, the form that lib/rules embeds out.
#include "rules/reader/Entries.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>

using namespace bytespec;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  cl::list<std::string> paths(cl::Positional, cl::OneOrMore, cl::desc("PATH..."),
                              cl::cat(toolOptions()));
  cl::opt<std::string> output("o", cl::Required, cl::value_desc("FILE"), cl::cat(toolOptions()));
  return runTool(argc, argv, "compile the built-in rules", [&] {
    const std::string bytes = encodeEntries(readEntries(paths, Definition::BuiltInStub));
    writeOutput(output, Content::Binary, [&](llvm::raw_ostream &out) { out << bytes; });
    return 0;
  });
}
