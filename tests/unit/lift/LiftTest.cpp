// The shape of lifted graphs. What they compute is judged by the JVM, in tests/differential.
#include "../classfile/Workspace.h"

#include "blowup/Blowup.h"
#include "classfile/Assembler.h"
#include "classfile/Desugar.h"
#include "ir/TermText.h"
#include "ir/Verify.h"
#include "lift/Lift.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Process.h>

#include <random>

namespace bytespec {
namespace {

using Lines = std::vector<std::string>;

/// Empty if the method lifted, to a graph that the IR's reader would accept.
std::string faultOf(const Unit &unit) {
  return unit.gaveUp + verify(unit, Stage::State).value_or(Fault{}).cause;
}

/// The guards of the first vertex that has a choice.
Lines firstGuards(const Unit &unit) {
  Lines guards;
  const auto hasChoice = [](const Vertex &vertex) { return vertex.edges.size() > 1; };
  for (const Edge &edge : llvm::find_if(unit.graph.vertices, hasChoice)->edges)
    guards.push_back(spellTerm(edge.guard));
  return guards;
}

/// Every term of the graph, as text.
std::string spelled(const Unit &unit) {
  std::string text;
  for (const Vertex &vertex : unit.graph.vertices) {
    text += vertex.head ? spellTerm(vertex.head) + "\n" : "";
    for (const Edge &edge : vertex.edges) {
      text += spellTerm(edge.guard) + "\n";
      for (const Assignment &update : edge.updates)
        text += spellTerm(update.variable) + " := " + spellTerm(update.value) + "\n";
    }
  }
  return text;
}

bool onlyGoesForward(const Graph &graph) {
  for (const auto &[number, vertex] : llvm::enumerate(graph.vertices))
    for (const Edge &edge : vertex.edges)
      if (edge.target <= number)
        return false;
  return true;
}

/// Lifts the targets and the generated classes that they call, and gives the number of the latter.
size_t liftAll(const TargetRequest &request) {
  Targets targets(request);
  std::vector<const Method *> methods = targets.methods();
  EXPECT_FALSE(methods.empty());
  llvm::DenseSet<Symbol> generated;
  while (!methods.empty()) {
    const Unit unit = lift(targets.classes(), *methods.back());
    methods.pop_back();
    EXPECT_EQ(faultOf(unit), "") << unit.method.string();
    for (const Vertex &vertex : unit.graph.vertices) {
      if (!vertex.head || !vertex.head->is(Op::InvokeStatic))
        continue;
      const Symbol owner(splitMethod(vertex.head->name).owner);
      if (hostOfGenerated(owner) && generated.insert(owner).second)
        llvm::append_range(methods,
                           llvm::make_pointer_range(targets.classes().find(owner)->methods));
    }
  }
  return generated.size();
}

TEST(Lift, AllOfJavaBase) { EXPECT_GT(liftAll({.targets = {"java.base"}}), 500U); }

TEST(Lift, AllOfCommonsLang) { EXPECT_GT(liftAll({.targets = {COMMONS_LANG_JAR}}), 100U); }

TEST(Lift, AllOfANewerJdk) {
  const std::optional<std::string> jdk = llvm::sys::Process::GetEnv("BYTESPEC_TEST_JDK");
  if (!jdk)
    GTEST_SKIP() << "set BYTESPEC_TEST_JDK to a JDK of version 21 or later";
  const Workspace work;
  TargetRequest request = work.request({"java.base", "differential/modern"});
  request.jdk = *jdk;
  EXPECT_GT(liftAll(request), 1000U);

  request.methodGlobs = {"Patterns.*"};
  Targets targets(request);
  for (const Method *method : targets.methods()) {
    Unit unit = lift(targets.classes(), *method);
    blowUp(unit);
    EXPECT_TRUE(unit.graph.loops.empty()) << method->id.string();
  }
}

class SamplesTest : public testing::Test {
protected:
  static const Workspace &work() {
    static const Workspace shared;
    return shared;
  }

  Unit lifted(llvm::StringRef name) {
    return lift(samples, *llvm::find_if(samples.methods,
                                        [&](const Method &method) { return method.name == name; }));
  }

  const TargetRequest request = work().request({"unit/lift/java/Samples.java"});
  Targets targets{request};
  const ClassFile &samples = *targets.classes().find(Symbol("Samples"));
};

TEST_F(SamplesTest, ChecksComeInTheJvmsOrderAndLeaveAtOnce) {
  const Unit unit = lifted("store");
  EXPECT_EQ(firstGuards(unit),
            (Lines{"(eq (slot 3 :ref) null)",
                   "(or (lt (slot 4 :int) 0) (not (lt (slot 4 :int) (length (slot 3 :ref)))))",
                   "(not (can-store (slot 3 :ref) (slot 5 :ref)))", "true"}));
  const Vertex &store = unit.graph.vertices[3];
  EXPECT_EQ(unit.graph.vertices[store.edges[2].target].kind, Vertex::Throw);
  EXPECT_EQ(store.edges[2].updates[0].value->name.string(), "java.lang.ArrayStoreException");
  EXPECT_EQ(store.line, unit.source.line);
  EXPECT_EQ(unit.source.file.string(), "Samples.java");
  EXPECT_EQ(unit.source.locals[1].name.string(), "index");
}

TEST_F(SamplesTest, ASwitchHasAnEdgeForEachTarget) {
  EXPECT_EQ(firstGuards(lifted("classify")),
            (Lines{"(or (eq (slot 1 :int) 1) (eq (slot 1 :int) 9))",
                   "(and (not (lt (slot 1 :int) 2)) (not (lt 5 (slot 1 :int))))", "true"}));
}

TEST_F(SamplesTest, HandlersAreTriedInOrderAndOnlyIfSomethingThrows) {
  EXPECT_CONTAINS(spelled(lifted("handlers")),
                  "(instance-of (slot 2 :ref) (class java.lang.IllegalStateException))\n"
                  "(instance-of (slot 2 :ref) (class java.lang.RuntimeException))\ntrue\n"
                  "(catch (slot 2 :ref))");
  EXPECT_EQ(spelled(lifted("neverThrows")).find("12345"), std::string::npos);
  EXPECT_TRUE(onlyGoesForward(lifted("locked").graph));
}

TEST_F(SamplesTest, OnlyOtherClassesOfTheUsersAreInitialised) {
  const Unit unit = lifted("uses");
  Lines names;
  for (const Vertex &vertex : unit.graph.vertices)
    if (vertex.head && vertex.head->is(Op::Initialise))
      names.push_back(vertex.head->name.string());
  EXPECT_EQ(names, (Lines{"Other.count:int", "Other", "Other.get()I", "Samples.ROWS:int[]"}));
}

TEST_F(SamplesTest, ConstantsAreNamedWhereTheMatchIsNoAccident) {
  const Unit unit = lifted("constants");
  Lines constants;
  for (const Variable &variable : unit.source.variables)
    constants.push_back(variable.name.string());
  EXPECT_EQ(constants, (Lines{"LIMIT", "RATE"}));
}

TEST_F(SamplesTest, GeneratedClassesComeFromTheirNamesAlone) {
  EXPECT_EQ(liftAll(request), 6U);
  const Unit unit = lifted("sites");
  const Symbol name(splitMethod(llvm::find_if(unit.graph.vertices,
                                              [](const Vertex &vertex) { return vertex.head; })
                                    ->head->name)
                        .owner);
  ClassPath later(targets.classes().entries(), "", "");
  const ClassFile *lambda = later.find(name);
  ASSERT_TRUE(lambda && lambda->isGenerated && lambda->has(AccFinal));
  EXPECT_EQ(lambda->interfaces.size(), 3U);
  EXPECT_EQ(lambda->fields.size(), 3U);
  for (const char *wrong : {"Samples$$Lambda$1", "Samples$$Lambda$70000", "Gone$$Lambda$5"})
    EXPECT_FALSE(later.find(Symbol(wrong))) << wrong;
}

TEST_F(SamplesTest, AlteredClassFilesAreRefusedOrLiftWell) {
  const std::string good =
      readFile(targets.classes().entries()[0] + "/Samples.class")->getBuffer().str();
  std::mt19937 dice(1);
  size_t refused = 0, gaveUp = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes = good;
    bytes[dice() % bytes.size()] ^= static_cast<char>(1 << dice() % 8);
    refused += !errorOf([&] {
                  const ClassFile altered = parseClassFile(bytes, "altered");
                  for (const Method &method : altered.methods) {
                    const Unit unit = lift(altered, method);
                    EXPECT_EQ(faultOf(unit), unit.gaveUp) << trial;
                    gaveUp += !unit.gaveUp.empty();
                  }
                }).empty();
  }
  EXPECT_GT(refused, 100U);
  EXPECT_GT(gaveUp, 100U);
}

using enum Opcode;

Unit assembled(llvm::StringRef descriptor, llvm::function_ref<void(CodeWriter &)> body) {
  ClassWriter writer(Symbol("A"), AccPublic);
  writer.method(AccStatic, "f", descriptor, body);
  const std::string bytes = writer.finish();
  const ClassFile file = parseClassFile(bytes, "A");
  return lift(file, file.methods.front());
}

/// Bytes that are not opcodes are given as numbers.
struct Byte {
  Byte(Opcode opcode) : value(static_cast<uint8_t>(opcode)) {}
  Byte(int number) : value(number) {}
  uint8_t value;
};

Unit assembled(llvm::StringRef descriptor, std::initializer_list<Byte> bytes) {
  return assembled(descriptor, [&](CodeWriter &code) {
    for (const Byte byte : bytes)
      code.raw(byte.value);
  });
}

TEST(Lift, NarrowsWhatIsStoredOrReturned) {
  EXPECT_CONTAINS(spelled(assembled("(I)Z", {Iload0, Ireturn})), "(bit-and (slot 1 :int) 1)");
  EXPECT_CONTAINS(spelled(assembled("(I)C", {Iload0, Ireturn})), "(to-char (slot 1 :int))");
  EXPECT_CONTAINS(spelled(assembled("([BI)V", {Aload0, Iconst0, Iload1, Bastore, Return})),
                  "(bit-and (slot 4 :int) 1) (to-byte (slot 4 :int))");
  EXPECT_CONTAINS(spelled(assembled("(I)V",
                                    [](CodeWriter &code) {
                                      code.op(Iload0);
                                      code.member(Putstatic, "A.x", "S");
                                      code.op(Return);
                                    })),
                  "(put A.x:short heap statics (to-short (slot 1 :int)))");
}

TEST(Lift, RefusesWhatTheJvmWould) {
  const auto refusal = [](std::initializer_list<Byte> bytes) {
    return assembled("(IJ)I", bytes).gaveUp;
  };
  EXPECT_EQ(refusal({Iload0, Ireturn}), "");
  EXPECT_EQ(refusal({Nop, Iadd}), "bad bytecode at offset 1: the stack is too shallow");
  EXPECT_CONTAINS(refusal({Iload0}), "runs off the end");
  EXPECT_CONTAINS(refusal({Fconst0, Ireturn}), "operand is of the wrong sort");
  EXPECT_CONTAINS(refusal({Lload1, Lreturn}), "result is of the wrong sort");
  EXPECT_CONTAINS(refusal({Iload3}), "no such local");
  EXPECT_CONTAINS(refusal({Iload0, Istore2, Lload1}), "may not hold");
  EXPECT_CONTAINS(refusal({Iload0, Ifeq, 0, 5, Fconst0, Fstore0, Iload0, Ireturn}), "may not hold");
  EXPECT_CONTAINS(refusal({Lload1, Swap}), "cut in two");
  EXPECT_CONTAINS(refusal({Lload1, Iload0, DupX1}), "cut in two");
  EXPECT_CONTAINS(refusal({Iload0, Goto, 255, 255}), "different depths");
  EXPECT_CONTAINS(refusal({Iload0, Dup, Ifeq, 0, 4, I2f, Pop, Iload0, Ireturn}), "different sorts");
  EXPECT_CONTAINS(refusal({Goto, 0, 1}), "leads to no instruction");
  EXPECT_CONTAINS(refusal({Goto, 255, 0}), "leads to no instruction");
  EXPECT_CONTAINS(refusal({Sipush, 0}), "cut short");
  EXPECT_CONTAINS(refusal({202}), "unknown opcode");
  EXPECT_CONTAINS(refusal({Wide, Nop}), "wide");
  EXPECT_CONTAINS(refusal({Iload0, Newarray, 3}), "bad type");
  EXPECT_CONTAINS(refusal({Ldc, 0}), "cannot be loaded");
  EXPECT_CONTAINS(refusal({Ret, 0}), "no return address");
  EXPECT_CONTAINS(refusal({Jsr, 0, 3, Astore0, Iconst0, Istore0, Ret, 0}), "no return address");
}

TEST(Lift, ALocalMayHaveADifferentSortForEachCallerOfASubroutine) {
  const Unit unit = assembled("(III)I", {Jsr, 0, 13, Iload0, I2f, Fstore0, Jsr, 0, 7, Fload0, F2i,
                                         Ireturn, Nop, Astore1, Iinc, 2, 1, Ret, 1});
  EXPECT_EQ(faultOf(unit), "");
  EXPECT_EQ(llvm::StringRef(spelled(unit)).count("(add (slot 2 :int) 1)"), 2U);
}

TEST(Lift, ARetMayLeaveTwoSubroutines) {
  const Unit unit = assembled("(II)I", {Jsr, 0, 5, Iconst1, Ireturn, Astore0, Jsr, 0, 5, Iconst2,
                                        Ireturn, Astore1, Ret, 0});
  EXPECT_EQ(faultOf(unit), "");
  EXPECT_CONTAINS(spelled(unit), ":= 1\n");
  EXPECT_EQ(spelled(unit).find(":= 2\n"), std::string::npos);
}

/// Two calls of a subroutine that may break out, or else holds `inner`.
void writeSubroutine(CodeWriter &code, unsigned local, llvm::function_ref<void()> inner) {
  const Label subroutine = code.label(), after = code.label();
  code.jump(Jsr, subroutine);
  code.jump(Jsr, subroutine);
  code.jump(Goto, after);
  code.bind(subroutine);
  code.local(Astore, local);
  code.op(Iload0);
  code.jump(Ifeq, after);
  inner();
  code.local(Ret, local);
  code.bind(after);
}

TEST(Lift, SubroutinesInARowAddUpAndDeepNestsAreRefused) {
  const Unit row = assembled("(I)V", [](CodeWriter &code) {
    for (unsigned i = 0; i < 500; ++i)
      writeSubroutine(code, 1 + i % 7, [] {});
    code.op(Return);
  });
  EXPECT_EQ(faultOf(row), "");
  EXPECT_LT(row.graph.vertices.size(), 500U * 12);
  const Unit nest = assembled("(I)V", [](CodeWriter &code) {
    const std::function<void(unsigned)> write = [&](unsigned depth) {
      if (depth != 0)
        writeSubroutine(code, depth, [&] { write(depth - 1); });
    };
    write(40);
    code.op(Return);
  });
  EXPECT_CONTAINS(nest.gaveUp, "too large to inline");
}

TEST(Lift, TheLargestMethodsLift) {
  const Unit unit = assembled("(I)V", [](CodeWriter &code) {
    for (unsigned local = 1; local <= 3500; ++local) {
      const Label begin = code.label(), next = code.label(), handler = code.label();
      code.bind(begin);
      code.op(Iload0);
      code.op(Iload0);
      code.op(Idiv);
      code.local(Istore, local);
      code.jump(Goto, next);
      code.bind(handler);
      code.op(Pop);
      code.bind(next);
      code.handler(begin, handler, handler, Symbol("java.lang.ArithmeticException"));
    }
    code.op(Return);
  });
  EXPECT_EQ(faultOf(unit), "");
  EXPECT_LT(unit.graph.vertices.size(), 3500U * 9);
}

TEST(Lift, NoEdgeEntersTheFirstVertex) {
  const Unit unit = assembled("()V", {Goto, 0, 0});
  ASSERT_EQ(unit.graph.vertices.size(), 2U);
  EXPECT_EQ(unit.graph.vertices[1].edges[0].target, 1U);
}

} // namespace
} // namespace bytespec
