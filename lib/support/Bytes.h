// Varints and sized strings, for the binary IR and the store's entries.
#pragma once

#include "support/Digest.h"

#include <llvm/ADT/Twine.h>

#include <string>

namespace bytespec {

class ByteWriter {
public:
  void natural(uint64_t value);
  void integer(int64_t value);
  void raw(llvm::StringRef data) { bytes.append(data.data(), data.size()); }
  void string(llvm::StringRef text);
  void digest(const Digest &value) { raw(bytesOf(value)); }

  std::string bytes;
};

/// A cursor that throws InputError, naming `source` and the offset, rather than leave its bytes.
class ByteReader {
public:
  ByteReader(llvm::StringRef bytes, llvm::StringRef source) : bytes(bytes), source(source) {}

  uint64_t natural();
  int64_t integer();
  /// The length of a list whose items take at least a byte each.
  size_t count();
  llvm::StringRef raw(size_t size);
  llvm::StringRef string() { return raw(count()); }
  Digest digest();

  size_t offset() const { return position; }
  size_t remaining() const { return bytes.size() - position; }
  [[noreturn]] void fail(const llvm::Twine &cause) const;

private:
  llvm::StringRef bytes, source;
  size_t position = 0;
};

} // namespace bytespec
