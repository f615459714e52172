// A user's rule file, for the length of a test.
#pragma once

#include "rules/RuleBook.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/raw_ostream.h>

namespace bytespec {

inline std::unique_ptr<RuleBook> bookWith(llvm::StringRef yaml) {
  llvm::SmallString<64> path;
  int descriptor = -1;
  if (llvm::sys::fs::createTemporaryFile("r\u00e8gles de test", "yaml", descriptor, path))
    throw std::runtime_error("cannot make a temporary file");
  const llvm::FileRemover remover(path);
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << yaml;
  return RuleBook::load({path.str().str()});
}

} // namespace bytespec
