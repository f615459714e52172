#include "support/Digest.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>

namespace bytespec {

Digest digestOf(llvm::StringRef bytes) {
  return llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(bytes));
}

llvm::StringRef bytesOf(const Digest &digest) { return llvm::toStringRef(digest); }

std::string hexOf(const Digest &digest) { return llvm::toHex(digest, /*LowerCase=*/true); }

} // namespace bytespec
