// BLAKE3 digests, which name units and the store's entries.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <array>
#include <cstdint>
#include <string>

namespace bytespec {

using Digest = std::array<uint8_t, 32>;

Digest digestOf(llvm::StringRef bytes);
llvm::StringRef bytesOf(const Digest &digest);
std::string hexOf(const Digest &digest);

} // namespace bytespec
