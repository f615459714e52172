#pragma once

#include "acl2/Book.h"
#include "support/Tool.h"

#include <gtest/gtest.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace bytespec::acl2 {

/// A temporary folder of books.
class Folder {
public:
  Folder() { EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("bytespec-acl2", path)); }
  Folder(const Folder &) = delete;
  ~Folder() { EXPECT_FALSE(llvm::sys::fs::remove_directories(path)); }

  /// Writes a book, and asks the real ACL2.
  bool certifies(llvm::StringRef name, llvm::ArrayRef<std::string> includes,
                 llvm::function_ref<void(llvm::raw_ostream &)> writeEvents) const {
    const std::string book = (path + "/" + name + ".lisp").str();
    writeOutput(book, Content::Text, [&](llvm::raw_ostream &out) {
      writeOpening(out, includes);
      writeEvents(out);
    });
    const llvm::StringRef script = "lit/acl2/Inputs/certify.sh";
    return llvm::sys::ExecuteAndWait(script, {script, book}) == 0;
  }

private:
  llvm::SmallString<64> path;
};

} // namespace bytespec::acl2
