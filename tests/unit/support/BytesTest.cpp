#include "support/Bytes.h"

#include "support/Error.h"

#include <gtest/gtest.h>

namespace bytespec {
namespace {

TEST(Bytes, TheLargestNumberReadsBack) {
  ByteWriter writer;
  writer.natural(UINT64_MAX);
  EXPECT_EQ(ByteReader(writer.bytes, "test").natural(), UINT64_MAX);
}

TEST(Bytes, ANumberPaddedPastTenBytesIsRefused) {
  const std::string padded = std::string(12, '\x80') + '\0';
  EXPECT_THROW(ByteReader(padded, "test").natural(), InputError);
}

} // namespace
} // namespace bytespec
