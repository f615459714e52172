// The JDK's classes, read in place from lib/modules. That is the file the JVM itself runs from, and
// every JDK since 9 has it, with or without jmods. Finding a class takes two hash look-ups.
#pragma once

#include "classfile/Source.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class MemoryBuffer;
}

namespace bytespec {

class RuntimeImage : public Source {
public:
  /// Throws InputError if `jdk` has no image that can be read.
  explicit RuntimeImage(const std::string &jdk);
  ~RuntimeImage() override;

  std::optional<ClassBytes> read(Symbol name) override;
  std::vector<Symbol> names() override;
  /// Of the file's path, size and time, not of its content.
  Digest digest() override;

  std::vector<Symbol> namesInModule(llvm::StringRef module) const;
  std::vector<Symbol> namesInPackage(llvm::StringRef package) const;
  /// 17 for Java 17.
  unsigned release();

private:
  struct Resource;

  llvm::StringRef slice(llvm::StringRef table, uint64_t offset, uint64_t size) const;
  uint32_t word(llvm::StringRef table, uint64_t index) const;
  llvm::StringRef string(uint64_t offset) const;
  Resource resourceAt(uint32_t index) const;
  std::optional<llvm::StringRef> contentOf(const std::string &name) const;
  std::vector<Symbol> namesWhere(llvm::function_ref<bool(const Resource &)> wanted) const;

  std::string path;
  std::unique_ptr<llvm::MemoryBuffer> file;
  uint32_t count = 0;
  llvm::StringRef redirects, offsets, locations, strings, contents;
};

} // namespace bytespec
