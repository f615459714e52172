// Text as ir-as reads it: a header, then units.
#include "Stages.h"

#include "ir/Text.h"
#include "support/Error.h"

#include <llvm/Support/raw_ostream.h>

using namespace bytespec;

namespace {

/// A form is tried as a unit of every stage, whatever the header says.
void tryUnit(const Sexp &form, Stage stage) try {
  exercise(parseUnit(form, stage), stage);
} catch (const InputError &) { // NOLINT(bugprone-empty-catch): refusing is right
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) try {
  SexpReader reader({data, size}, {Symbol("input")});
  while (const std::optional<Sexp> form = reader.next())
    for (const Stage stage : {Stage::State, Stage::Acyclic, Stage::Composed, Stage::Named})
      tryUnit(*form, stage);
  assemble({data, size}, "input", llvm::nulls());
  return 0;
} catch (const InputError &) {
  return 0;
}
