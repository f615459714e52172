// A temporary folder, with the JDK's tools to fill it.
#pragma once

#include "classfile/Targets.h"
#include "support/Error.h"
#include "support/Tool.h"

#include <gtest/gtest.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

namespace bytespec {

class Workspace {
public:
  Workspace() { EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("bytespec test é", root)); }
  ~Workspace() { EXPECT_FALSE(llvm::sys::fs::remove_directories(root)); }

  std::string path(const llvm::Twine &name) const { return (root + "/" + name).str(); }
  std::string read(const llvm::Twine &name) const {
    return readFile(path(name))->getBuffer().str();
  }

  std::string write(const llvm::Twine &name, llvm::StringRef bytes) const {
    EXPECT_FALSE(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path(name))));
    writeOutput(path(name), Content::Binary, [&](llvm::raw_ostream &out) { out << bytes; });
    return path(name);
  }

  /// Runs a tool of the JDK, and gives what it printed.
  std::string run(llvm::StringRef tool, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), ClassPath({}, "", "").jdk() + "/bin/" + tool.str());
    const std::vector<llvm::StringRef> words(arguments.begin(), arguments.end());
    const std::array<llvm::StringRef, 1> environment = {"LC_ALL=C.UTF-8"};
    const std::string log = write("log", "");
    EXPECT_EQ(llvm::sys::ExecuteAndWait(words[0], words, environment, {{""}, {log}, {log}}), 0)
        << llvm::StringRef(read("log")).take_back(2000).str();
    return read("log");
  }

  TargetRequest request(std::vector<std::string> targets) const {
    return {.targets = std::move(targets), .scratch = path("scratch")};
  }

private:
  llvm::SmallString<64> root;
};

/// The message of the InputError that `work` throws, or nothing.
template <typename Work> std::string errorOf(const Work &work) {
  try {
    work();
    return "";
  } catch (const InputError &error) {
    return error.what();
  }
}

#define EXPECT_CONTAINS(text, part)                                                                \
  EXPECT_PRED2([](const std::string &a, const std::string &b) { return a.find(b) != a.npos; },     \
               text, part)

} // namespace bytespec
