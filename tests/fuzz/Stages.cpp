#include "Stages.h"

#include "blowup/Blowup.h"
#include "ir/Text.h"
#include "ir/Verify.h"
#include "support/Error.h"
#include "wp/Compose.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

namespace bytespec {
namespace {

std::string printed(const Unit &unit, Stage stage) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printUnit(out, unit, stage);
  return text;
}

} // namespace

void checkWellFormed(const Unit &unit, Stage stage) {
  if (const std::optional<Fault> fault = verify(unit, stage))
    llvm::report_fatal_error(llvm::Twine("a stage made a bad unit: ") + fault->cause);
}

void checkRoundTrips(const Unit &unit, Stage stage) try {
  const std::string bytes = encodeUnit(unit, stage), text = printed(unit, stage);
  if (encodeUnit(decodeUnit(bytes, stage, "binary"), stage) != bytes)
    llvm::report_fatal_error("a unit changed on its way through the binary form");
  if (printed(parseUnit(readSexp(text, {Symbol("text")}), stage), stage) != text)
    llvm::report_fatal_error("a unit changed on its way through the text form");
  printDot(llvm::nulls(), unit, stage);
} catch (const InputError &error) {
  llvm::report_fatal_error(llvm::Twine("a reader refused what was written: ") + error.what());
}

void exercise(Unit unit, Stage stage, Check *first) {
  first(unit, stage);
  if (stage == Stage::State) {
    blowUp(unit);
    exercise(std::move(unit), Stage::Acyclic, checkWellFormed);
  } else if (stage == Stage::Acyclic) {
    compose(unit);
    exercise(std::move(unit), Stage::Composed, checkWellFormed);
  }
}

} // namespace bytespec
