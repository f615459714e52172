#include "store/Store.h"

#include "support/Bytes.h"
#include "support/Embedded.h"
#include "support/Error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

BYTESPEC_EMBEDDED(sourceDigests, bytespec_source_digests)

namespace bytespec {

namespace zstd = llvm::compression::zstd;

Store::Store(std::string given) : folder(std::move(given)) {
  if (folder.empty())
    folder = llvm::sys::Process::GetEnv("BYTESPEC_CACHE").value_or("");
  llvm::SmallString<128> path(folder);
  if (path.empty()) {
    if (!llvm::sys::path::cache_directory(path))
      throw InputError("there is no home folder to keep the cache in; name one with --cache");
    llvm::sys::path::append(path, "bytespec");
  }
  llvm::sys::fs::make_absolute(path);
  folder = path.str();
}

Digest Store::key(std::initializer_list<llvm::StringRef> parts) {
  static const Digest version = digestOf(sourceDigests());
  ByteWriter writer;
  writer.digest(version);
  for (const llvm::StringRef part : parts)
    writer.string(part);
  return digestOf(writer.bytes);
}

std::string Store::pathOf(const Digest &key) const {
  const std::string name = hexOf(key);
  return folder + "/entries/" + name.substr(0, 2) + "/" + name.substr(2);
}

// An entry is the digest of the rest, its key, its size, and its bytes under zstd.
std::optional<std::string> Store::get(const Digest &key) const {
  const auto file = llvm::MemoryBuffer::getFile(pathOf(key), false, false, /*IsVolatile=*/true);
  const llvm::StringRef entry = file ? (*file)->getBuffer() : "", rest = entry.substr(key.size());
  if (!rest.starts_with(bytesOf(key)) || !entry.starts_with(bytesOf(digestOf(rest))))
    return std::nullopt;
  ByteReader reader(rest.substr(key.size()), folder);
  size_t size = reader.natural();
  std::string bytes(size, 0);
  if (llvm::errorToBool(
          zstd::decompress(llvm::arrayRefFromStringRef(reader.raw(reader.remaining())),
                           reinterpret_cast<uint8_t *>(bytes.data()), size)))
    return std::nullopt;
  return bytes;
}

void Store::put(const Digest &key, llvm::StringRef bytes) const {
  llvm::SmallVector<uint8_t, 0> compressed;
  zstd::compress(llvm::arrayRefFromStringRef(bytes), compressed, zstd::BestSpeedCompression);
  ByteWriter rest;
  rest.digest(key);
  rest.natural(bytes.size());
  rest.raw(llvm::toStringRef(compressed));
  const std::string path = pathOf(key);
  if (llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)))
    return;
  int descriptor = -1;
  llvm::SmallString<128> temporary;
  if (llvm::sys::fs::createUniqueFile(path + ".%%%%%%%%.tmp", descriptor, temporary))
    return;
  llvm::raw_fd_ostream file(descriptor, /*shouldClose=*/true);
  file << bytesOf(digestOf(rest.bytes)) << rest.bytes;
  file.close();
  if (file.has_error() || llvm::sys::fs::rename(temporary, path))
    std::ignore = llvm::sys::fs::remove(temporary);
  file.clear_error();
}

} // namespace bytespec
