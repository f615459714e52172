#include "support/Bytes.h"

#include "support/Error.h"

#include <llvm/Support/LEB128.h>

#include <cstring>

namespace bytespec {

void ByteWriter::natural(uint64_t value) {
  if (value < 0x80) // most are, and this is far cheaper than appending
    return bytes.push_back(static_cast<char>(value));
  std::array<uint8_t, 10> buffer{};
  bytes.append(reinterpret_cast<char *>(buffer.data()), llvm::encodeULEB128(value, buffer.data()));
}

void ByteWriter::integer(int64_t value) {
  natural(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63));
}

void ByteWriter::string(llvm::StringRef text) {
  natural(text.size());
  raw(text);
}

uint64_t ByteReader::natural() {
  if (remaining() != 0 && bytes.bytes_begin()[position] < 0x80)
    return bytes.bytes_begin()[position++];
  // LLVM shifts past the width on a number that is padded with more bytes than this.
  const llvm::StringRef longest = bytes.substr(position, 10);
  unsigned size = 0;
  const char *error = nullptr;
  const uint64_t value =
      llvm::decodeULEB128(longest.bytes_begin(), &size, longest.bytes_end(), &error);
  if (error)
    fail("a number is cut short or too large");
  position += size;
  return value;
}

int64_t ByteReader::integer() {
  const uint64_t value = natural();
  return static_cast<int64_t>(value >> 1 ^ (0 - (value & 1)));
}

size_t ByteReader::count() {
  const uint64_t value = natural();
  if (value > remaining())
    fail("the data is cut short");
  return value;
}

llvm::StringRef ByteReader::raw(size_t size) {
  if (size > remaining())
    fail("the data is cut short");
  position += size;
  return bytes.substr(position - size, size);
}

Digest ByteReader::digest() {
  Digest value;
  std::memcpy(value.data(), raw(value.size()).data(), value.size());
  return value;
}

void ByteReader::fail(const llvm::Twine &cause) const {
  throw InputError(source + ": at byte " + llvm::Twine(position) + ": " + cause);
}

} // namespace bytespec
