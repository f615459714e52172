// acl2-emit: named definitions in, one ACL2 book out.
#include "acl2/Book.h"
#include "ir/Stream.h"
#include "support/FileOptions.h"

using namespace bytespec;

static FileOptions files;

constexpr const char *Overview = R"(writes methods as one book of executable ACL2 definitions

  change-of-vars defined.ir | acl2-emit -o paper.lisp
  echo '(certify-book "paper" 0 nil)' | acl2
)";

int main(int argc, char **argv) {
  return runTool(argc, argv, Overview, [] {
    StreamReader reader(files.input);
    reader.expect(Stage::Named, Stage::Named);
    std::vector<acl2::Translation> methods;
    while (const std::optional<Unit> unit = reader.next())
      methods.push_back(acl2::translate(*unit));
    writeOutput(files.output, Content::Text,
                [&](llvm::raw_ostream &out) { acl2::writeBook(out, std::move(methods)); });
    return 0;
  });
}
