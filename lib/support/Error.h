// The two ways in which work stops early. Anything else is a broken invariant, and an assert.
#pragma once

#include <llvm/ADT/Twine.h>

#include <stdexcept>

namespace bytespec {

/// Bad use or bad input. The message names the file, the place and the cause; tools exit with 2.
struct InputError : std::runtime_error {
  explicit InputError(const llvm::Twine &message) : std::runtime_error(message.str()) {}
};

/// One method or one call is beyond the tool. It becomes `partial` or `unknown`; the run goes on.
struct GiveUp : std::runtime_error {
  explicit GiveUp(const llvm::Twine &reason) : std::runtime_error(reason.str()) {}
};

} // namespace bytespec
