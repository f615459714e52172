#include "ir/Limits.h"
#include "ir/Text.h"
#include "support/Tool.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/thread.h>

#include <random>

namespace bytespec {
namespace {

Unit unitOf(llvm::StringRef text, Stage stage) {
  return parseUnit(readSexp(text, {Symbol("f")}), stage);
}

std::string textOf(const Unit &unit, Stage stage) {
  std::string text;
  llvm::raw_string_ostream out(text);
  printUnit(out, unit, stage);
  return text;
}

template <typename Work> std::string errorOf(const Work &work) {
  try {
    work();
    return "accepted";
  } catch (const InputError &error) {
    return error.what();
  }
}

/// A stream, in a file of its own.
struct StreamFile {
  llvm::SmallString<128> path;
  llvm::FileRemover remover;

  explicit StreamFile(llvm::StringRef bytes) {
    int file = 0;
    EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("stream", "ir", file, path));
    remover.setFile(path);
    llvm::raw_fd_ostream(file, /*shouldClose=*/true) << bytes;
  }

  std::vector<std::pair<Unit, Stage>> units() const {
    std::vector<std::pair<Unit, Stage>> all;
    StreamReader reader(path);
    while (std::optional<Unit> unit = reader.next())
      all.emplace_back(std::move(*unit), reader.header().stage);
    return all;
  }
};

std::string assembled(llvm::StringRef path) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  assemble(readFile(path)->getBuffer(), path, out);
  return bytes;
}

TEST(Stream, RefusesEveryCutAndEveryAlteredByte) {
  const std::string good = assembled("lit/ir/choice.ir");
  ASSERT_EQ(StreamFile(good).units().size(), 1U);
  for (size_t at = 0; at < good.size(); ++at) {
    std::string altered = good;
    altered[at] = static_cast<char>(altered[at] ^ 1 << at % 8);
    for (const std::string &bad : {altered, good.substr(0, at)}) {
      const StreamFile file(bad);
      EXPECT_TRUE(errorOf([&] { file.units(); }).starts_with(std::string(file.path))) << at;
    }
  }
}

TEST(Stream, HoldsManyBlocks) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  StreamWriter writer(out, {});
  Unit unit = unitOf("(method A.f()V (gave-up \"why\"))", Stage::State);
  for (size_t size = 1; size <= 2000; ++size) {
    unit.gaveUp.assign(size, 'x');
    writer.write(unit);
  }
  writer.finish();
  const auto units = StreamFile(bytes).units();
  ASSERT_EQ(units.size(), 2000U);
  EXPECT_EQ(units.back().first.gaveUp, unit.gaveUp);
}

/// Past the checksums, a changed unit is refused, or else is as good as any other.
TEST(Stream, WhatDecodesAlsoPrintsAndReadsBack) {
  std::mt19937 random(1);
  unsigned accepted = 0;
  for (const char *path : {"lit/ir/choice.ir", "lit/ir/definition.ir", "lit/stages/compose.ir"})
    for (const auto &[good, stage] : StreamFile(assembled(path)).units())
      for (int trial = 0; trial < 1500; ++trial) {
        std::string bytes = encodeUnit(good, stage);
        bytes[random() % bytes.size()] = static_cast<char>(random() % (trial % 2 != 0 ? 256 : 12));
        std::optional<Unit> unit;
        if (errorOf([&, at = stage] { unit = decodeUnit(bytes, at, "f"); }) != "accepted" || !unit)
          continue;
        ++accepted;
        const std::string text = textOf(*unit, stage);
        ASSERT_EQ(encodeUnit(unitOf(text, stage), stage), encodeUnit(*unit, stage)) << text;
      }
  EXPECT_GT(accepted, 1000U);
}

TEST(Stream, TheHashFollowsFromTheMeaningAlone) {
  const auto encoded = [](const char *text) {
    return encodeUnit(unitOf(text, Stage::Defined), Stage::Defined);
  };
  const std::string plain = encoded("(method A.f(I)I static (return (add (param 0 int) 1)))");
  EXPECT_EQ(encoded("(method A.f(I)I static (let unused \"x\") (let one 1)"
                    "  (return (add (param 0 int) one)))"),
            plain);
  const std::string named = encoded("(method A.f(I)I static callee (source \"A.java\" 1)"
                                    "  (variable K int 7) (variable n int (param 0 int))"
                                    "  (return (line 2) (add n 1)))");
  EXPECT_NE(named, plain);
  EXPECT_EQ(hashOfEncoded(named), hashOfEncoded(plain));
  EXPECT_NE(hashOfEncoded(encoded("(method A.f(I)I static (return (add (param 0 int) 2)))")),
            hashOfEncoded(plain));
}

TEST(Stream, DeepAndSharedTermsStayLinearUpToTheLimit) {
  llvm::thread(std::optional<unsigned>(StackBytes), [] {
    Unit unit = unitOf("(method A.f(I)I static (return (param 0 int)))", Stage::Defined);
    Term &value = unit.definition.steps[0].value;
    for (uint32_t depth = 1; depth < MaxTermDepth; ++depth)
      value = depth < 100 ? unit.terms->make(Op::Mul, {value, value})
                          : unit.terms->make(Op::Neg, {value});
    const std::string text = textOf(unit, Stage::Defined);
    EXPECT_LT(text.size(), 10 * MaxTermDepth);
    EXPECT_EQ(encodeUnit(unitOf(text, Stage::Defined), Stage::Defined),
              encodeUnit(unit, Stage::Defined));
    value = unit.terms->make(Op::Neg, {value});
    EXPECT_EQ(errorOf([&] { decodeUnit(encodeUnit(unit, Stage::Defined), Stage::Defined, "f"); }),
              "f: A.f(I)I: step 0: a term is nested more than 131072 deep");
  }).join();
}

void expectFaults(Stage stage, const std::string &heading,
                  llvm::ArrayRef<std::pair<const char *, const char *>> cases) {
  for (const auto &fault : cases) {
    const std::string error = errorOf([&] { unitOf(heading + fault.first + ")", stage); });
    EXPECT_TRUE(error.starts_with("f:2:") && llvm::StringRef(error).contains(fault.second))
        << fault.first << " gave " << error;
  }
}

TEST(Verify, RefusesFaultyGraphs) {
  expectFaults(
      Stage::Acyclic, "(method A.f(I)V static (frame (locals 1) (stack 1))\n",
      {{"(branch a (goto a))", "must lead to a later vertex"},
       {"(branch a (goto b))", "expected the label of a vertex"},
       {"(branch a (if false b)) (return b)", "must end with an unguarded edge"},
       {"(return a 1)", "returns no value"},
       {"(throw a 1)", "must be of the sort ref"},
       {"(throw a stack1:ref)", "is not in this graph's state"},
       {"(throw a (thrown 0))", "is not what a call gives here"},
       {"(throw a (catch null))", "must be a vertex or a step of its own"},
       {"(throw a (get nonsense heap null))", "has a malformed name"},
       {"(throw a (new 1 null 1L))", "has the wrong operands"},
       {"(branch a (goto b (set 1 2))) (return b)", "can be assigned"},
       {"(branch a (goto b (set heap heap) (set heap heap))) (return b)", "twice"},
       {"(call a (invoke-static A.g(J)V local0:int) (goto b) (goto b)) (return b)",
        "its descriptor"},
       {"(call a (invoke-virtual A.g()V) (goto b) (goto b)) (return b)", "its descriptor"},
       {"(call a (initialise A) (goto b)) (return b)", "needs two unguarded edges"},
       {"(call a (catch null) (goto b (set local0:int (result 0 int)))) (return b)",
        "not what a call gives"},
       {"(branch a (goto b)) (alpha b (loop c) (goto c)) (omega c)", "no edge may enter an alpha"},
       {"(branch a (goto c)) (omega c)", "must close the innermost loop"},
       {"(branch a (goto d)) (alpha b (loop d) (goto d)) (alpha c (loop e) (goto e)) (omega d) "
        "(omega e)",
        "must close the innermost loop"}});
  EXPECT_EQ(errorOf([] {
              unitOf("(method A.f(I)J static (frame (locals 1)) (return a local0:long))",
                     Stage::Composed);
            }),
            "f:1:1: slot 0 may be read where it holds no value of that sort");
}

TEST(Verify, RefusesFaultyDefinitions) {
  expectFaults(
      Stage::Defined, "(method A.f(I)I static\n",
      {{"(again) (return 0)", "only a loop can go round again"},
       {"(return)", "the value returned is missing"},
       {"(return (param 1 int))", "not one of the method's parameters"},
       {"(return (slot 0 :int))", "has no meaning in a definition"},
       {"(return (bound 0 :int))", "used outside it"},
       {"(return (sum (bound 0 :int) 0 (bound 0 :int) 1))", "used outside it"},
       {"(return (result 1 int))", "not given by an earlier step"},
       {"(call 1 (call A.g()J)) (return (result 1 int))", "not given by an earlier step"},
       {"(call 2 (call A.g()V)) (call 2 (call A.g()V)) (return 0)", "sites must rise"},
       {"(call 1 (invoke-static A.g()V)) (return 0)", "not a call that this stage can make"},
       {"(loop 1 (set (loop-var 2 int) (loop-var 2 int)) (return 0))",
        "not given by an earlier step"},
       {"(loop 1 (set (loop-var 2 int) 0) (again))", "must set the loop's variables"},
       {"(return (list-length (tail 1)))", "of the sort int"},
       {"(return (to-int (list-length 1)))", "has the wrong operands"}});
  EXPECT_EQ(errorOf([] { unitOf("(method A.f()V (return (if false)))", Stage::Defined); }),
            "f:1:1: the last step must be an unguarded exit or loop");
}

} // namespace
} // namespace bytespec
