// A byte for the stage, then an encoded unit. The stream around units is left out, since almost
// nothing that a fuzzer makes would pass its checksums.
#include "Stages.h"

#include "ir/Stream.h"
#include "support/Error.h"

using namespace bytespec;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) try {
  if (size == 0 || static_cast<uint8_t>(data[0]) > static_cast<uint8_t>(Stage::Named))
    return -1;
  const auto stage = static_cast<Stage>(data[0]);
  exercise(decodeUnit({data + 1, size - 1}, stage, "input"), stage);
  return 0;
} catch (const InputError &) {
  return 0;
}
