// What the facts decide is judged by running the terms on values that satisfy the path.
#include "facts/Facts.h"
#include "ir/Fold.h"

#include <gtest/gtest.h>

#include <random>

namespace bytespec {
namespace {

using Values = std::array<int32_t, 3>;

class FactsTest : public testing::Test {
protected:
  Term parameter(int64_t index) { return terms.make(Op::Param, {}, {Symbol("int"), index}); }
  Term less(Term a, Term b) { return terms.make(Op::Lt, {a, b}); }
  Term atMost(Term a, Term b) { return logic.negate(less(b, a)); }
  Term sum(Term a, Term b) { return terms.make(Op::Add, {a, b}); }

  int32_t number() {
    constexpr std::array Bases = {0, 0, 0, INT32_MAX - 2, INT32_MIN + 2, 1 << 30};
    return Bases[random() % Bases.size()] + static_cast<int32_t>(random() % 5) - 2;
  }

  Term expression(int depth) {
    constexpr std::array Ops = {Op::Add,  Op::Add, Op::Sub,   Op::Sub,   Op::Mul,
                                Op::Div,  Op::Rem, Op::Min,   Op::Max,   Op::Shr,
                                Op::Ushr, Op::Shl, Op::BitOr, Op::BitAnd};
    if (depth == 0 || random() % 3 == 0)
      return random() % 4 == 0 ? terms.integer(number())
                               : parameter(static_cast<int64_t>(random() % 3));
    Term left = expression(depth - 1), right = expression(depth - 1);
    return random() % 10 == 0 ? logic.ite(condition(0), left, right)
                              : terms.make(Ops[random() % Ops.size()], {left, right});
  }

  Term condition(int depth) {
    Term left = expression(depth), right = expression(depth);
    Term atom = terms.make(random() % 4 == 0 ? Op::Eq : Op::Lt, {left, right});
    return random() % 2 == 0 ? atom : logic.negate(atom);
  }

  static Scalar run(Term term, const Values &values) {
    if (term->arity == 0)
      return {.sort = term->sort,
              .bits = term->is(Op::Param) ? values.at(term->number) : term->number};
    llvm::SmallVector<Scalar> operands;
    for (Term operand : term->operands())
      operands.push_back(run(operand, values));
    return fold(term->op, operands).value_or(Scalar{});
  }

  std::mt19937 random{1}; // NOLINT(cert-msc51-cpp)
  TermPool terms;
  Logic logic{terms};
  DeclaredTypes types;
  Facts facts{terms, types};
};

TEST_F(FactsTest, NeverDecidesAgainstValuesOnThePath) {
  int decided = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Values values = {number(), number(), number()};
    facts.moveTo(nullptr);
    for (int step = 0; step < 10; ++step) {
      Term test = condition(step % 3);
      const bool truth = run(test, values).bits != 0;
      const std::optional<bool> verdict = facts.decide(test);
      ASSERT_EQ(verdict.value_or(truth), truth) << "trial " << trial << ", step " << step;
      decided += verdict ? 1 : 0;
      facts.assume(truth ? test : logic.negate(test));
    }
  }
  EXPECT_GT(decided, 5000);
}

TEST_F(FactsTest, LogicKeepsTheMeaning) {
  for (int trial = 0; trial < 3000; ++trial) {
    const Values values = {number(), number(), number()};
    std::vector<Term> built = {condition(0), condition(0), condition(0)};
    const auto pick = [&] { return built[random() % built.size()]; };
    const auto holds = [&](Term term) { return run(term, values).bits != 0; };
    for (int step = 0; step < 3; ++step) {
      Term a = pick(), b = pick(), c = logic.negate(pick());
      built.insert(built.end(), {logic.both(a, c), logic.either(a, b), logic.ite(a, b, c)});
      ASSERT_EQ(holds(built.end()[-3]), holds(a) && holds(c));
      ASSERT_EQ(holds(built.end()[-2]), holds(a) || holds(b));
      ASSERT_EQ(holds(built.end()[-1]), holds(a) ? holds(b) : holds(c));
    }
  }
}

TEST_F(FactsTest, ASumIsLinearOnlyOnceItCannotOverflow) {
  Term offset = parameter(0), length = parameter(1), size = parameter(2), zero = terms.integer(0);
  facts.assume(
      logic.all({atMost(zero, offset), atMost(zero, length), atMost(sum(offset, length), size)}));
  EXPECT_EQ(facts.decide(atMost(offset, size)), std::nullopt);
  {
    const Facts::Scope scope(facts);
    facts.assume(atMost(zero, sum(offset, length)));
    EXPECT_EQ(facts.decide(atMost(offset, size)), true);
  }
  EXPECT_EQ(facts.decide(atMost(offset, size)), std::nullopt);
}

TEST_F(FactsTest, TheUnsignedMidpointLiesBetween) {
  Term low = parameter(0), high = parameter(1);
  facts.assume(logic.both(atMost(terms.integer(0), low), atMost(low, high)));
  const auto isBetween = [&](Op halve) {
    Term middle = terms.make(halve, {sum(low, high), terms.integer(1)});
    return facts.decide(logic.both(atMost(low, middle), atMost(middle, high)));
  };
  EXPECT_EQ(isBetween(Op::Ushr), true);
  EXPECT_EQ(isBetween(Op::Shr), std::nullopt);
}

} // namespace
} // namespace bytespec
