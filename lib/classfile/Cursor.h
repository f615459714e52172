// The one way in which a class file's bytes are read: big-endian and bounds-checked.
#pragma once

#include "support/Error.h"

namespace bytespec {

/// Throws GiveUp rather than leave its bytes. The parser turns that into an InputError, since
/// there a whole file is at fault; in a method's code, only the method is.
class Cursor {
public:
  explicit Cursor(llvm::StringRef bytes, size_t position = 0) : bytes(bytes), position(position) {}

  llvm::StringRef raw(size_t size) {
    if (size > bytes.size() - position)
      throw GiveUp("the data is cut short");
    position += size;
    return bytes.substr(position - size, size);
  }
  uint8_t u1() { return number<uint8_t>(); }
  uint16_t u2() { return number<uint16_t>(); }
  uint32_t u4() { return number<uint32_t>(); }
  uint64_t u8() { return number<uint64_t>(); }
  int32_t s4() { return static_cast<int32_t>(u4()); }

  /// Reads a count, then calls `item` that many times.
  template <typename Item> void list(const Item &item) {
    for (unsigned count = u2(); count != 0; --count)
      item();
  }

  size_t offset() const { return position; }
  bool atEnd() const { return position == bytes.size(); }

private:
  template <typename Number> Number number() {
    uint64_t value = 0;
    for (const unsigned char byte : raw(sizeof(Number)))
      value = value << 8 | byte;
    return static_cast<Number>(value);
  }

  llvm::StringRef bytes;
  size_t position;
};

} // namespace bytespec
