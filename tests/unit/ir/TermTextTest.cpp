#include "ir/TermText.h"
#include "support/Error.h"

#include <gtest/gtest.h>

#include <random>

namespace bytespec {
namespace {

struct TermText : testing::Test {
  TermPool terms;

  Term parse(llvm::StringRef text, Sort expected = Sort::Void) {
    const auto scope = [&](llvm::StringRef name) -> Term {
      const Sort sort = name == "i" ? Sort::Int : name == "l" ? Sort::Long : Sort::Void;
      return sort == Sort::Void ? nullptr : terms.make(Op::Var, {}, {Symbol(name), 0, sort});
    };
    return parseTerm(terms, text, scope, expected, {Symbol("f"), 10, 5});
  }
  std::string respelled(llvm::StringRef text, Sort expected = Sort::Void) {
    return spellTerm(parse(text, expected),
                     [](Term term) { return term->is(Op::Var) ? term->name.string() : ""; });
  }
  std::string errorOf(llvm::StringRef text) {
    try {
      return "accepted " + respelled(text);
    } catch (const InputError &error) {
      return error.what();
    }
  }
};

TEST_F(TermText, PrintsWhatItRead) {
  for (const char *text : {
           "-2147483648",
           "-9223372036854775808L",
           "-123456789012345678901234567890Z",
           "(fadd 1.5f -0.0f)",
           "(fma NaNd NaNd:fff0000000000001 -Infinityd)",
           "(ite true null statics)",
           R"((concat "é\"\n\u0000\ud800\u202e" "\xff"))",
           "(get java.util.ArrayList.size:int heap (param 0 java.util.ArrayList))",
           "(new 3 (class int[]) i)",
           "(call a.B.c(Ljava/lang/String;J)V null 1L)",
           "(call java.lang.String.<init>()V :ref)",
           "(class |odd (name\\||)",
           "(for-all (bound 0 :int) 0 i (lt (bound 0 :int) 5))",
           "(head (list :(list integer) 1Z))",
           ("(member a (record :(record R (a int) (b (map int int))) 1 (const-map :(map int int) "
            "0)))"),
           "(list :(list (sort S)))",
           "(label red :(enum Colour red green))",
       }) {
    EXPECT_EQ(respelled(text), text);
  }
}

TEST_F(TermText, BareIntegersTakeTheSortOfTheirContext) {
  EXPECT_EQ(respelled("(add 1 i)"), "(add 1 i)");
  EXPECT_EQ(respelled("(add (neg 1) l)"), "(add (neg 1L) l)");
  EXPECT_EQ(respelled("(eq (shl 1 2) l)"), "(eq (shl 1L 2) l)");
  EXPECT_EQ(respelled("(ite true 1 0)", Sort::Long), "(ite true 1L 0L)");
  EXPECT_EQ(respelled("(put A.x:double heap null 0)"), "(put A.x:double heap null 0.0d)");
  EXPECT_EQ(respelled("(call A.f(JI)V null 1 2)"), "(call A.f(JI)V null 1L 2)");
  EXPECT_EQ(respelled("(bit-and i 0xffffffff)"), "(bit-and i -1)");
}

TEST_F(TermText, ErrorsSayWhere) {
  EXPECT_EQ(errorOf("(add i l)"), "f:10:5: add does not apply to (int long)");
  EXPECT_EQ(errorOf("(add i ; why\r\n  y)"), "f:11:3: unknown name y");
  EXPECT_EQ(errorOf("(plus i i)"), "f:10:6: unknown operator plus");
  EXPECT_EQ(errorOf("(add i 2147483648)"), "f:10:12: 2147483648 is not a value of the sort int");
  EXPECT_EQ(errorOf("(add i"), "f:10:5: this ( is never closed");
  EXPECT_EQ(errorOf("i i"), "f:10:7: expected only one expression");
  EXPECT_EQ(errorOf(std::string(5000, '(')), "f:10:2005: nested more than 2000 deep");
}

TEST_F(TermText, AnyBytesAndBitsReadBack) {
  std::mt19937_64 random(1);
  constexpr llvm::StringLiteral Alphabet = "a.( );:|\"\\\n\x7f\xc0\x80\xc3\xa9\xed\xa0\xf0\x9f";
  for (int trial = 0; trial < 3000; ++trial) {
    std::string name(random() % 6, 0);
    for (char &c : name)
      c = Alphabet[random() % Alphabet.size()];
    const auto bits = static_cast<int64_t>(random()) >> (trial % 2 * 12);
    for (Term term : {terms.named(Op::Class, Symbol(name)), terms.named(Op::Text, Symbol(name)),
                      terms.constant(Sort::Float, bits), terms.constant(Sort::Double, bits)})
      ASSERT_EQ(parse(spellTerm(term)), term) << spellTerm(term);
  }
}

} // namespace
} // namespace bytespec
