#include "invariant/Engine.h"
#include "ir/TermText.h"

#include <gtest/gtest.h>
#include <llvm/ADT/STLExtras.h>

#include <random>

namespace bytespec::invariant {
namespace {

using Texts = std::vector<std::string>;

/// One location with the integers x, y and z and the map m. n is a parameter, and any other name
/// is an input.
struct Model {
  struct Command {
    std::string guard;
    Texts next;
  };

  Model(const Texts &initial, const std::vector<Command> &commands, const std::string &bad) {
    Location location{parseAll({"x", "y", "z", "m"}), parseAll({"n"})};
    const Source source{{0, location.variables}, terms.boolean(true)};
    system.locations.push_back(location);
    system.transitions.push_back({{}, terms.boolean(true), Visit{0, parseAll(initial)}});
    for (const Command &command : commands)
      system.transitions.push_back(
          {{source}, parse(command.guard, Sort::Bool), Visit{0, parseAll(command.next)}});
    system.goals.push_back({{source}, parse(bad, Sort::Bool)});
  }

  Term parse(llvm::StringRef text, Sort sort) {
    const auto scope = [&](llvm::StringRef name) -> Term {
      const Sort of = name == "m" ? mapSort(Sort::Integer, Sort::Integer) : Sort::Integer;
      return name.size() == 1 && isalpha(name[0]) ? terms.make(Op::Var, {}, {Symbol(name), 0, of})
                                                  : nullptr;
    };
    return parseTerm(terms, text, scope, sort);
  }

  /// Of three values, the fourth is the map as it was.
  std::vector<Term> parseAll(Texts texts) {
    if (texts.size() == 3)
      texts.emplace_back("m");
    std::vector<Term> parsed;
    for (const std::string &text : texts)
      parsed.push_back(parse(text, parsed.size() == 3 ? Sort::Void : Sort::Integer));
    return parsed;
  }

  Engine::Result::Kind solve(llvm::ArrayRef<Technique> techniques) const {
    System copy = system;
    Engine engine(algebra, copy, Solver::OverIntegers,
                  [](size_t, Condition &, bool isRun) { return isRun; });
    for (const Technique technique : techniques)
      engine.apply(technique);
    return engine.results.front().kind;
  }

  TermPool terms;
  mutable Algebra algebra{terms};
  System system;
};

/// The technique proves the first goal, which is not plain, and nothing proves its near miss.
void expectProves(Technique technique, const Texts &initial,
                  const std::vector<Model::Command> &commands, const std::string &never,
                  const std::string &sometimes) {
  const Model safe(initial, commands, never), unsafe(initial, commands, sometimes);
  EXPECT_EQ(safe.solve(Technique::Direct), Engine::Result::Open);
  EXPECT_EQ(safe.solve(technique), Engine::Result::Proved);
  EXPECT_EQ(unsafe.solve(technique), Engine::Result::Open);
  EXPECT_EQ(unsafe.solve(allTechniques()), Engine::Result::Refuted);
}

const std::vector<Model::Command> Rotation = {{"true", {"y", "z", "x"}}};

TEST(Engine, FindsAffineRelations) {
  expectProves(
      Technique::Generation, {"0", "0", "0"},
      {{"true", {"(add x 1)", "y", "(add z 2)"}}, {"true", {"x", "(add y 1)", "(add z 3)"}}},
      "(and (eq z 7) (eq x 1))", "(and (eq z 7) (eq x 2))");
}

TEST(Engine, FindsCongruences) {
  expectProves(Technique::Generation, {"1", "0", "0"},
               {{"true", {"(add x 6)", "y", "z"}}, {"true", {"(sub x 9)", "y", "z"}}}, "(eq x 5)",
               "(eq x 4)");
}

TEST(Engine, FindsInvariantsOverRanges) {
  expectProves(Technique::Ranges, {"0", "0", "0"},
               {{"true", {"(add x 1)", "y", "z", "(update m x n)"}}},
               "(and (and (lt -1 k) (lt k x)) (not (eq (select m k) n)))",
               "(and (and (lt -2 k) (lt k x)) (not (eq (select m k) n)))");
}

TEST(Engine, FindsPhases) {
  expectProves(Technique::Disjunctions, {"0", "0", "0"},
               {{"(lt x 5)", {"(add x 1)", "y", "z"}}, {"(not (lt x 5))", {"(add x 1)", "k", "z"}}},
               "(and (lt x 5) (not (eq y 0)))", "(and (lt x 7) (not (eq y 0)))");
}

TEST(Engine, Strengthens) {
  expectProves(Technique::Strengthening, {"1", "2", "3"}, Rotation, "(eq x y)", "(lt y x)");
}

TEST(Engine, InductsOverSeveralSteps) {
  expectProves(Technique::KInduction, {"1", "2", "3"}, Rotation, "(eq x y)", "(lt y x)");
}

TEST(Engine, RefinesAnAbstraction) {
  expectProves(Technique::Abstraction, {"1", "2", "3"}, Rotation, "(eq x y)", "(lt y x)");
}

TEST(Engine, SolvesHornClauses) {
  expectProves(Technique::Horn, {"0", "0", "n"},
               {{"(lt x n)", {"(add x 1)", "(add y 1)", "(sub z 1)"}}}, "(and (lt 0 n) (lt z 0))",
               "(and (lt 0 n) (lt z 1))");
}

/// Counters modulo 4, which a search of the states decides.
TEST(Engine, AgreesWithExhaustiveSearch) {
  using State = std::array<unsigned, 3>;
  struct Rule {
    unsigned tested, limit, changed, from, offset;
  };
  const Texts names = {"x", "y", "z"};
  std::mt19937 random(1);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  std::array<unsigned, 2> decided{};
  for (int trial = 0; trial < 16; ++trial) {
    std::vector<Rule> rules;
    std::vector<Model::Command> commands;
    for (int i = 0; i < 3; ++i) {
      const Rule rule =
          rules.emplace_back(Rule{below(3), 1 + below(3), below(3), below(3), below(4)});
      commands.push_back(
          {"(lt " + names[rule.tested] + " " + std::to_string(rule.limit) + ")", names});
      commands.back().next[rule.changed] =
          "(emod (add " + names[rule.from] + " " + std::to_string(rule.offset) + ") 4)";
    }
    const unsigned x = below(4), y = below(4);
    std::vector<State> reached{State{}};
    for (size_t i = 0; i < reached.size(); ++i) {
      for (const Rule &rule : rules) {
        State next = reached[i];
        next[rule.changed] = (next[rule.from] + rule.offset) % 4;
        if (reached[i][rule.tested] < rule.limit && !llvm::is_contained(reached, next))
          reached.push_back(next);
      }
    }
    const bool isMet =
        llvm::any_of(reached, [&](const State &s) { return s[0] == x && s[1] == y; });
    const Model model({"0", "0", "0"}, commands,
                      "(and (eq x " + std::to_string(x) + ") (eq y " + std::to_string(y) + "))");
    for (const Technique technique : allTechniques()) {
      const Engine::Result::Kind kind = model.solve(technique);
      EXPECT_NE(kind, isMet ? Engine::Result::Proved : Engine::Result::Refuted)
          << "trial " << trial << ", " << nameOf(technique).str();
      decided[isMet ? 1 : 0] += kind != Engine::Result::Open ? 1 : 0;
    }
  }
  EXPECT_GT(decided[0], 10U);
  EXPECT_GT(decided[1], 3U);
}

/// The encoding over integers, against the operators' own values, at the edges.
TEST(Solver, WrapsOverIntegersAsFoldDoes) {
  for (const Sort sort : {Sort::Int, Sort::Long}) {
    TermPool terms;
    Solver solver(Solver::OverIntegers);
    const int64_t most = sort == Sort::Int ? INT32_MAX : INT64_MAX;
    const std::array<int64_t, 8> values = {0, 1, -1, 7, -6, 33, most, -most - 1};
    for (const Op op : {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::Min, Op::Max, Op::Compare,
                        Op::BitAnd, Op::BitOr, Op::BitXor, Op::Shl, Op::Shr, Op::Ushr}) {
      const Sort second = op >= Op::Shl ? Sort::Int : sort;
      Term x = terms.make(Op::Var, {}, {Symbol("x"), 0, sort}),
           y = terms.make(Op::Var, {}, {Symbol("y"), 0, second});
      for (size_t pair = 0; pair < values.size() * values.size(); ++pair) {
        Term a = terms.constant(sort, values[pair / values.size()]),
             b = terms.constant(second, values[pair % values.size()]);
        Term wanted = termOf(terms, fold(op, {scalarOf(a).value(), scalarOf(b).value()}).value());
        Term exact = terms.make(op, {x, b});
        const auto answer = [&](Term term, bool isWanted) {
          solver.push();
          solver.assume(
              terms.make(Op::And, {terms.make(Op::Eq, {x, a}), terms.make(Op::Eq, {y, b})}));
          solver.assume(terms.make(Op::Eq, {term, wanted}), isWanted);
          const Solver::Answer result = solver.check(1000000);
          solver.pop();
          return result;
        };
        for (Term term : {exact, terms.make(op, {x, y})})
          EXPECT_NE(answer(term, true), Solver::Unsatisfiable)
              << spellTerm(term) << spellTerm(a) << spellTerm(b);
        EXPECT_TRUE(!isLinear(exact) || answer(exact, false) == Solver::Unsatisfiable)
            << spellTerm(exact) << spellTerm(a);
      }
    }
  }
}

} // namespace
} // namespace bytespec::invariant
