// rewrite-session: composed graphs in, definitions out.
#include "driver/Stages.h"

using namespace bytespec;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  cl::opt<std::string> input(cl::Positional, cl::desc("[FILE]"), cl::init("-"), In{});
  CommonOptions common;
  RuleOptions rules;
  return runTool(argc, argv, R"(defines each method, linking its callees on demand

  classfile-to-state-ir Paper.class | cfg-blowup | wp-compose | rewrite-session | ir-dump
)",
                 [&] {
                   rewriteStream(input, rules, common);
                   return 0;
                 });
}
