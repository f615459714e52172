#include "RandomGraph.h"
#include "blowup/Blowup.h"
#include "ir/GraphWalk.h"
#include "ir/Limits.h"
#include "wp/Compose.h"

#include <gtest/gtest.h>

#include <set>

namespace bytespec {
namespace {

constexpr uint32_t Trials = 1500;

void expectLayout(const Graph &graph) {
  for (const auto &[number, vertex] : llvm::enumerate(graph.vertices))
    for (const Edge &edge : vertex.edges) {
      ASSERT_GT(edge.target, number);
      ASSERT_NE(graph.vertices.at(edge.target).kind, Vertex::Alpha);
    }
  for (const auto &[index, loop] : llvm::enumerate(graph.loops)) {
    ASSERT_GT(loop.alpha, 0U);
    ASSERT_EQ(graph.vertices[loop.alpha].kind, Vertex::Alpha);
    ASSERT_EQ(graph.vertices[loop.omega].kind, Vertex::Omega);
    for (const Loop &later : llvm::drop_begin(graph.loops, index + 1))
      ASSERT_TRUE(later.alpha > loop.omega ||
                  (later.alpha > loop.alpha && later.omega < loop.omega));
  }
}

bool hasSecondEntry(const Graph &graph) {
  for (const Loop &loop : graph.loops)
    for (uint32_t number = 0; number < loop.alpha; ++number)
      for (const Edge &edge : graph.vertices[number].edges)
        if (edge.target > loop.alpha && edge.target < loop.omega)
          return true;
  return false;
}

TEST(Stages, KeepWhatRandomGraphsDo) {
  unsigned irreducible = 0;
  for (uint32_t seed = 0; seed < Trials; ++seed) {
    SCOPED_TRACE(seed);
    const Unit state = RandomGraph(seed).make();
    Unit acyclic = state;
    blowUp(acyclic);
    Unit composed = acyclic;
    compose(composed);
    ASSERT_EQ(composed.gaveUp, "");
    ASSERT_NO_FATAL_FAILURE(expectLayout(acyclic.graph));
    ASSERT_NO_FATAL_FAILURE(expectLayout(composed.graph));
    irreducible += hasSecondEntry(acyclic.graph) ? 1 : 0;
    for (uint64_t input = 0; input < 3; ++input) {
      const auto expected = Interpreter(state.graph, input).run();
      ASSERT_EQ(Interpreter(acyclic.graph, input).run(), expected);
      ASSERT_EQ(Interpreter(composed.graph, input).run(), expected);
      ASSERT_EQ(Interpreter(composed.graph, input, /*forgetful=*/true).run(), expected);
    }
  }
  EXPECT_GT(irreducible, Trials / 10);
}

TEST(Stages, KeepEachAllocationAndResultInOneVertex) {
  for (uint32_t seed = 0; seed < Trials; ++seed) {
    Unit unit = RandomGraph(seed).make();
    blowUp(unit);
    compose(unit);
    std::set<Term> allocations;
    for (const Vertex &vertex : unit.graph.vertices) {
      TermWalker walker;
      forEachTerm(vertex, [&](Term root) {
        walker.walk(root, [&](Term term) {
          EXPECT_TRUE(!term->is(Op::New) || allocations.insert(term).second) << seed;
          EXPECT_TRUE(!term->is(Op::Result) || vertex.kind == Vertex::Call) << seed;
        });
      });
    }
  }
}

/// Builds the graph of `static int f(int)`.
struct Built : testing::Test {
  Unit unit = {.method = Symbol("T.f(I)I"),
               .access = 0x0008,
               .gaveUp = {},
               .graph = {},
               .definition = {},
               .source = {}};
  TermPool &terms = *unit.terms;
  std::vector<Vertex> &vertices = unit.graph.vertices;
  Term always = terms.boolean(true);

  Term slot(uint32_t number) { return terms.make(Op::Slot, {}, {{}, number, Sort::Int}); }
  uint32_t next() const { return vertices.size() + 1; }
  void assign(uint32_t to, Term value) {
    vertices.push_back({Vertex::Branch, nullptr, {{always, {{slot(to), value}}, next()}}});
  }
  void branch(uint32_t target) {
    Term guard = terms.make(Op::Lt, {slot(0), terms.integer(static_cast<int32_t>(target))});
    vertices.push_back({Vertex::Branch, nullptr, {{guard, {}, target}, {always, {}, next()}}});
  }
  void finish(uint32_t result, uint32_t locals) {
    vertices.push_back({Vertex::Return, slot(result), {}});
    unit.graph.locals = locals;
    blowUp(unit);
    compose(unit);
  }
  size_t assignmentCount() const {
    size_t count = 0;
    for (const Vertex &vertex : vertices)
      for (const Edge &edge : vertex.edges)
        count += edge.updates.size();
    return count;
  }
};

TEST_F(Built, IfsInARowStayLinear) {
  for (int i = 0; i < 5000; ++i) {
    branch(next() + 1);
    assign(0, terms.make(Op::Mul, {slot(0), slot(0)}));
  }
  finish(0, 1);
  EXPECT_EQ(vertices.size(), 5001U);
  EXPECT_EQ(assignmentCount(), 5000U);
}

TEST_F(Built, ADeepStackIsNotCopiedOntoEveryEdgeOfASwitch) {
  constexpr uint32_t Count = 300;
  for (uint32_t i = 1; i <= Count; ++i)
    assign(i, terms.integer(static_cast<int32_t>(i)));
  Vertex wide;
  wide.edges.assign(Count, {always, {}, next()});
  vertices.push_back(wide);
  for (uint32_t i = 1; i <= Count; ++i)
    assign(0, terms.make(Op::Add, {slot(0), slot(i)}));
  finish(0, 1);
  EXPECT_EQ(assignmentCount(), Count);
}

TEST_F(Built, ALongChainAroundALoopKeepsEveryVariable) {
  constexpr uint32_t Count = 3000;
  for (uint32_t i = 1; i <= Count; ++i)
    assign(i, slot(0));
  for (uint32_t i = 0; i < Count; ++i)
    assign(i, slot(i + 1));
  branch(Count);
  finish(0, Count + 1);
  ASSERT_EQ(unit.graph.loops.size(), 1U);
  EXPECT_EQ(unit.graph.loops[0].variables.size(), Count - 1);
}

TEST_F(Built, EqualAllocationsOfTwoVerticesStayTwo) {
  Term fresh = terms.make(Op::New, {terms.named(Op::Class, Symbol("T"))}, {.number = 1});
  assign(1, terms.make(Op::Length, {fresh}));
  assign(1, terms.make(Op::Sub, {slot(1), terms.make(Op::Length, {fresh})}));
  finish(1, 1);
  ASSERT_EQ(vertices.size(), 1U);
  EXPECT_NE(vertices[0].head->operand(0), vertices[0].head->operand(1));
}

TEST_F(Built, GivesUpOnASlotThatHoldsNothing) {
  branch(2);
  assign(1, slot(0));
  finish(1, 2);
  EXPECT_EQ(unit.gaveUp, "slot 1 may be read where it holds no value of that sort");
  EXPECT_TRUE(vertices.empty());
}

TEST_F(Built, GivesUpOnLoopsNestedTooDeep) {
  for (uint32_t i = 0; i <= MaxLoopNesting; ++i)
    assign(0, slot(0));
  for (uint32_t i = MaxLoopNesting + 1; i-- > 0;)
    branch(i);
  finish(0, 1);
  EXPECT_EQ(unit.gaveUp, "its loops are nested more than 255 deep");
}

} // namespace
} // namespace bytespec
