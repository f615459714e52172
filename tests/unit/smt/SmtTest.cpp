#include "../rules/RuleFile.h"

#include "ir/TermText.h"
#include "smt/RuleCheck.h"
#include "smt/Solver.h"
#include "support/Error.h"

#include <gtest/gtest.h>

namespace bytespec {
namespace {

constexpr unsigned Work = 1000000;

bool mentions(Term term, Sort sort) {
  bool found = false;
  TermWalker().walk(term, [&](Term part) { found |= part->sort == sort; });
  return found;
}

/// Text is uninterpreted: Z3's strings have unbounded lengths, and it hangs on converting those to
/// and from bits. So the laws of text are only tested, on every combination of small values.
TEST(BuiltInRules, AreProvedAtEachSortAndCanApply) {
  const auto book = RuleBook::load({});
  unsigned proved = 0;
  for (size_t op = 0; op < OpCount; ++op) {
    for (const Rule &rule : book->rulesFor(static_cast<Op>(op))) {
      SCOPED_TRACE(rule.name.string() + ": " + spellTerm(rule.match));
      if (mentions(rule.match, Sort::Text)) {
        const RuleVerdict verdict = testRule(rule);
        EXPECT_EQ(verdict.kind, RuleVerdict::Tested) << verdict.counterexample;
        continue;
      }
      const RuleVerdict verdict = checkRule(rule);
      EXPECT_EQ(verdict.kind, RuleVerdict::Proved) << verdict.counterexample;
      ++proved;
      if (rule.when) {
        Solver solver;
        solver.assume(rule.when);
        EXPECT_EQ(solver.check(Work), Solver::Satisfiable);
        EXPECT_TRUE(solver.isExact());
      }
    }
  }
  EXPECT_GT(proved, 300U);
}

RuleVerdict verdictOn(const std::string &sort, const std::string &rest) {
  return checkRule(
      bookWith("- {name: r, vars: {x y: " + sort + "}, " + rest + "}")->userRules()[0]);
}

TEST(RuleCheck, CatchesWrongRules) {
  const std::string halve = "match: (div x 2), result: (shr x 1)";
  EXPECT_EQ(verdictOn("int", halve).counterexample, "x = -1");
  EXPECT_EQ(verdictOn("int", halve + ", when: (lt -1 x)").kind, RuleVerdict::Proved);
  EXPECT_EQ(verdictOn("int", halve + ", when: (lt x x)").kind, RuleVerdict::Vacuous);
  EXPECT_EQ(verdictOn("long", "match: (eq x 987654321), result: false").counterexample,
            "x = 987654321L");
  EXPECT_EQ(verdictOn("double", "match: (fadd x 0), result: x").counterexample, "x = -0.0d");
  EXPECT_EQ(verdictOn("float", "match: (fneg (fneg x)), result: x").kind, RuleVerdict::Proved);
  EXPECT_EQ(verdictOn("text", "match: (concat x y), result: (concat y x)").counterexample,
            R"(x = "b", y = "a")");
  EXPECT_EQ(verdictOn("ref", "match: (class-of x), result: null").kind, RuleVerdict::Unknown);
}

TEST(RuleCheck, RefusesAUsersWrongRule) {
  const auto book = bookWith("\n- {name: r, vars: {x: int}, match: (abs x), result: x}");
  try {
    checkUserRules(*book);
    FAIL();
  } catch (const InputError &error) {
    EXPECT_TRUE(llvm::StringRef(error.what()).ends_with(":2:3: the rule r is wrong for x = -1"));
  }
}

class SolverTest : public testing::Test {
protected:
  Term parse(llvm::StringRef text, Sort sort = Sort::Void) {
    return parseTerm(terms, text, {}, sort);
  }

  Solver::Answer ask(llvm::StringRef condition) {
    solver.push();
    solver.assume(parse(condition));
    const Solver::Answer answer = solver.check(Work);
    solver.pop();
    return answer;
  }

  std::vector<Term> edgesOf(Sort sort) {
    static const std::map<Sort, llvm::StringRef> Edges = {
        {Sort::Bool, "false true"},
        {Sort::Int, "0 1 -1 -7 33 65408 16777217 2147483647 -2147483648"},
        {Sort::Long,
         "0 1 -1 -7 65 0x80000000 9007199791611905 0x7fffffffffffffff 0x8000000000000000"},
        {Sort::Integer, "0 1 -1 2 -7 2147483648 -18446744073709551619"},
        {Sort::Float, "0 -0.0f 0.5f -2.5f 3 1e-45f 2147483648f -1e19f 3e38f -Infinityf NaNf"},
        {Sort::Double, "0 -0.0d 0.1d -2.5d 3 5e-324d 2147483647.5d -1e19d 1e308d Infinityd NaNd"}};
    std::vector<Term> edges;
    SexpReader reader(Edges.at(sort), {});
    while (const std::optional<Sexp> edge = reader.next())
      edges.push_back(parseTerm(terms, *edge, {}, sort));
    return edges;
  }

  /// Calls `visit` on the operator applied to every well-sorted list of edge values.
  void forEachUse(Op op, std::vector<Term> operands, llvm::function_ref<void(Term)> visit) {
    const llvm::StringRef letters = infoOf(op).sorts.drop_back(2);
    if (operands.size() == letters.size()) {
      const std::vector sorts = [&] {
        std::vector<Sort> all;
        for (Term operand : operands)
          all.push_back(operand->sort);
        return all;
      }();
      if (resultSort(op, sorts, {}, Sort::Void))
        visit(terms.make(op, operands));
      return;
    }
    operands.emplace_back();
    for (Term edge : allEdges) {
      operands.back() = edge;
      forEachUse(op, operands, visit);
    }
  }

  void SetUp() override {
    for (Sort sort : {Sort::Bool, Sort::Int, Sort::Long, Sort::Integer, Sort::Float, Sort::Double})
      llvm::append_range(allEdges, edgesOf(sort));
  }

  TermPool terms;
  Solver solver;
  std::vector<Term> allEdges;
};

TEST_F(SolverTest, AgreesWithFoldOnEdgeValues) {
  ASSERT_EQ(solver.check(Work), Solver::Satisfiable);
  unsigned compared = 0;
  for (size_t index = 0; index < OpCount; ++index) {
    const auto op = static_cast<Op>(index);
    const bool isEncoded = !infoOf(op).smt.empty() || infoOf(op).name.contains("bits");
    if (!isFoldable(op) || !isEncoded || op == Op::FRem)
      continue;
    forEachUse(op, {}, [&](Term term) {
      std::vector<Scalar> operands;
      for (Term operand : term->operands())
        operands.push_back(scalarOf(operand).value());
      const Scalar expected = fold(op, operands).value();
      if (isFloating(term->sort) && mentions(term, Sort::Integer))
        return;
      const Term question = expected.openNaN ? terms.make(Op::FEq, {term, term}) : term;
      const Term answer = expected.openNaN ? terms.boolean(false) : termOf(terms, expected);
      EXPECT_EQ(spellTerm(termOf(terms, solver.valueOf(question).value())), spellTerm(answer))
          << spellTerm(term);
      ++compared;
    });
  }
  EXPECT_GT(compared, 9000U);
}

/// Z3's own remainder takes seconds that no work limit counts, so only its bounds are encoded.
TEST_F(SolverTest, AdmitsTheTrueRemainderOfFloats) {
  forEachUse(Op::FRem, {}, [&](Term term) {
    const Scalar expected =
        fold(Op::FRem, {*scalarOf(term->operand(0)), *scalarOf(term->operand(1))}).value();
    if (expected.openNaN)
      solver.assume(terms.make(Op::FEq, {term, term}), false);
    else
      solver.assume(terms.make(Op::Eq, {term, termOf(terms, expected)}));
  });
  EXPECT_EQ(solver.check(10 * Work), Solver::Satisfiable);
  EXPECT_FALSE(solver.isExact());
  EXPECT_EQ(ask("(flt 3 (frem (param 0 float) 3))"), Solver::Unsatisfiable);
}

TEST_F(SolverTest, KeepsTheBitsOfNaNsOpen) {
  EXPECT_EQ(ask("(eq (float-bits (fdiv 0f 0f)) 0x7fc00000)"), Solver::Satisfiable);
  EXPECT_EQ(ask("(eq (float-bits (fdiv 0f 0f)) 0xffc00001)"), Solver::Satisfiable);
  EXPECT_EQ(ask("(eq (float-bits (fdiv 0f 0f)) 0x7f800000)"), Solver::Unsatisfiable);
  EXPECT_EQ(ask("(eq NaNf NaNf:7fc00001)"), Solver::Unsatisfiable);
}

TEST_F(SolverTest, KnowsOnlyWhatIsSureOfTheRest) {
  const std::string a = "(param 0 char[])", b = "(param 1 char[])";
  EXPECT_EQ(ask("(lt (length " + a + ") 0)"), Solver::Unsatisfiable);
  EXPECT_EQ(ask("(lt 65535 (elem char[] heap " + a + " 0))"), Solver::Unsatisfiable);
  EXPECT_EQ(ask("(eq 65535 (elem char[] heap " + a + " 0))"), Solver::Satisfiable);
  const std::string differ = "(lt (length " + a + ") (length " + b + "))";
  EXPECT_EQ(ask(differ), Solver::Satisfiable);
  EXPECT_EQ(ask("(and (eq " + a + " " + b + ") " + differ + ")"), Solver::Unsatisfiable);
  EXPECT_EQ(ask(R"((and (eq (decimal 1) "1") (eq (decimal 1) "2")))"), Solver::Unsatisfiable);
  EXPECT_EQ(ask("(lt (sum (bound 0 :int) 0 3 (bound 0 :int)) 4)"), Solver::Satisfiable);
  EXPECT_FALSE(solver.isExact());
}

TEST_F(SolverTest, GivesValuesAndStopsAtItsLimit) {
  solver.assume(parse("(eq (mul (param 0 int) 3) 1)"));
  ASSERT_EQ(solver.check(Work), Solver::Satisfiable);
  EXPECT_EQ(solver.valueOf(parse("(param 0 int)")).value().bits, -1431655765);
  EXPECT_TRUE(solver.isExact());
  solver.assume(parse("(eq (mul (to-long (param 1 int)) (to-long (param 2 int))) "
                      "4611686014132420609)"));
  EXPECT_EQ(solver.check(1000), Solver::Unknown);
  EXPECT_EQ(ask("false"), Solver::Unsatisfiable);
}

} // namespace
} // namespace bytespec
