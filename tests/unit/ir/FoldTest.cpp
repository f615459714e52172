// The corners of folding. The differential tests compare the rest with the JVM.
#include "ir/Fold.h"

#include <gtest/gtest.h>

#include <bit>

using namespace bytespec;

namespace {

Scalar i(int32_t value) { return {.sort = Sort::Int, .bits = value}; }
Scalar l(int64_t value) { return {.sort = Sort::Long, .bits = value}; }
Scalar z(int64_t value) { return {.sort = Sort::Integer, .bits = value}; }
Scalar d(double value) { return {.sort = Sort::Double, .bits = std::bit_cast<int64_t>(value)}; }
Scalar t(const char16_t *units) {
  return {.sort = Sort::Text, .text = std::make_shared<const std::u16string>(units)};
}
Scalar value(Op op, llvm::ArrayRef<Scalar> operands) { return fold(op, operands).value(); }

TEST(Fold, WordsWrap) {
  EXPECT_EQ(value(Op::Div, {i(INT32_MIN), i(-1)}).bits, INT32_MIN);
  EXPECT_EQ(value(Op::Div, {l(INT64_MIN), l(-1)}).bits, INT64_MIN);
  EXPECT_EQ(value(Op::Rem, {l(INT64_MIN), l(-1)}).bits, 0);
  EXPECT_EQ(value(Op::Rem, {i(7), i(0)}).bits, 7);
  EXPECT_EQ(value(Op::Ushr, {i(-1), i(32)}).bits, -1);
  EXPECT_EQ(value(Op::Ushr, {i(-1), i(33)}).bits, INT32_MAX);
  EXPECT_EQ(value(Op::Compare, {l(1), l(2)}).sort, Sort::Int);
}

TEST(Fold, CastsSaturate) {
  EXPECT_EQ(value(Op::ToInt, {d(3e9)}).bits, INT32_MAX);
  EXPECT_EQ(value(Op::ToLong, {d(-1e19)}).bits, INT64_MIN);
  EXPECT_EQ(value(Op::ToLong, {value(Op::FDiv, {d(0), d(0)})}).bits, 0);
}

TEST(Fold, AComputedNaNHasNoBits) {
  const Scalar nan = value(Op::FRem, {d(1), d(0)});
  TermPool terms;
  EXPECT_FALSE(fold(Op::DoubleBits, {nan}));
  EXPECT_FALSE(fold(Op::Eq, {nan, nan}));
  EXPECT_EQ(value(Op::Eq, {nan, d(1)}).bits, 0);
  EXPECT_EQ(termOf(terms, nan), nullptr);
}

TEST(Fold, IntegersAreUnbounded) {
  const Scalar square = value(Op::Mul, {z(INT64_MIN + 1), z(INT64_MAX)});
  TermPool terms;
  const Term term = termOf(terms, square);
  EXPECT_EQ(term->name.string(), "-85070591730234615847396907784232501249");
  EXPECT_EQ(value(Op::Eq, {scalarOf(term).value(), square}).bits, 1);
  EXPECT_EQ(value(Op::ToLong, {square}).bits, -1);
  EXPECT_EQ(value(Op::Div, {square, z(INT64_MAX)}).bits, INT64_MIN + 1);
  EXPECT_EQ(value(Op::EDiv, {z(-7), z(-2)}).bits, 4);
  EXPECT_EQ(value(Op::EMod, {z(-7), z(-2)}).bits, 1);
  EXPECT_EQ(value(Op::Rem, {z(INT64_MIN), z(-1)}).bits, 0);
}

TEST(Fold, TextsAreCutToFit) {
  EXPECT_EQ(*value(Op::Substring, {t(u"abc"), i(-4), i(2)}).text, u"ab");
  EXPECT_EQ(*value(Op::Substring, {t(u"abc"), i(2), i(1)}).text, u"");
  EXPECT_EQ(value(Op::CharAt, {t(u"abc"), i(3)}).bits, 0);
  EXPECT_EQ(value(Op::TextFind, {t(u"abc"), t(u""), i(9)}).bits, 3);
  EXPECT_EQ(value(Op::TextByte, {t(u"a\u4e96"), i(2)}).bits, static_cast<int8_t>(0x96));
  EXPECT_EQ(value(Op::TextHash, {t(u"Aa")}).bits, value(Op::TextHash, {t(u"BB")}).bits);
}

TEST(Fold, KnowsWhichOperatorsItFolds) {
  for (const Op op : {Op::Add, Op::Ite, Op::Fma, Op::TextByte})
    EXPECT_TRUE(isFoldable(op));
  for (const Op op : {Op::Const, Op::Text, Op::Null, Op::Length, Op::Sum, Op::Tail, Op::Append})
    EXPECT_FALSE(isFoldable(op));
}

} // namespace
