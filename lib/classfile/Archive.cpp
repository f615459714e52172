// Jars and jmods, through libzip. The directory is read at the first use, so a digest costs none.
#include "classfile/Source.h"
#include "support/Error.h"
#include "support/Tool.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <deque>
#include <mutex>

#include <zip.h>

namespace bytespec {
namespace {

/// What a jmod has before its zip data.
constexpr llvm::StringLiteral JmodHeader = llvm::StringLiteral::withInnerNUL("JM\x01\x00");

class Archive : public Source {
public:
  Archive(std::unique_ptr<llvm::MemoryBuffer> content, std::string label, unsigned release)
      : content(std::move(content)), label(std::move(label)), release(release) {}

  std::optional<ClassBytes> read(Symbol name) override {
    const std::lock_guard guard(lock);
    open();
    const auto found = classes.find(name);
    if (found == classes.end())
      return std::nullopt;
    const uint64_t index = found->second.index;
    return ClassBytes{inflated.emplace_back(inflate(index)), originOf(index)};
  }

  std::vector<Symbol> names() override {
    const std::lock_guard guard(lock);
    open();
    const auto keys = llvm::make_first_range(classes);
    return {keys.begin(), keys.end()};
  }

  Digest digest() override { return digestOf(content->getBuffer()); }

private:
  struct Entry {
    uint64_t index;
    unsigned release; ///< 0 unless it is under META-INF/versions
  };

  void open() {
    if (zip)
      return;
    llvm::StringRef bytes = content->getBuffer();
    const bool isJmod = bytes.consume_front(JmodHeader);
    zip = openZip(bytes);
    const bool versioned = isMultiRelease();
    for (int64_t index = 0, count = zip_get_num_entries(zip.get(), 0); index < count; ++index) {
      llvm::StringRef path = pathOf(index);
      if (!isJmod || path.consume_front("classes/"))
        enter(path, index, versioned);
    }
  }

  using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
  Zip openZip(llvm::StringRef bytes) const {
    zip_error_t error;
    zip_error_init(&error);
    const auto cleanUp = llvm::make_scope_exit([&] { zip_error_fini(&error); });
    zip_source_t *source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    // libzip takes no bytes at all for an empty archive.
    zip_t *opened =
        source && !bytes.empty() ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (!opened) {
      zip_source_free(source);
      throw InputError(label + ": not a class file, jar or jmod, or a damaged one: " +
                       (bytes.empty() ? "it is empty" : zip_error_strerror(&error)));
    }
    return {opened, zip_discard};
  }

  bool isMultiRelease() {
    const int64_t index = zip_name_locate(zip.get(), "META-INF/MANIFEST.MF", ZIP_FL_NOCASE);
    if (index < 0)
      return false;
    const std::string manifest = inflate(index);
    return llvm::any_of(llvm::split(manifest, '\n'), [](llvm::StringRef line) {
      return line.rtrim().equals_insensitive("Multi-Release: true");
    });
  }

  void enter(llvm::StringRef path, uint64_t index, bool versioned) {
    unsigned since = 0;
    if (path.consume_front("META-INF/") &&
        (!versioned || !path.consume_front("versions/") || path.consumeInteger(10, since) ||
         !path.consume_front("/") || since > release))
      return;
    // Where web archives and executable jars keep their own classes.
    if (!path.consume_front("WEB-INF/classes/"))
      path.consume_front("BOOT-INF/classes/");
    if (const Symbol name = classOfPath(path)) {
      Entry &entry = classes.try_emplace(name, Entry{index, since}).first->second;
      if (since >= entry.release)
        entry = {index, since};
    }
  }

  llvm::StringRef pathOf(uint64_t index) const {
    return zip_get_name(zip.get(), index, ZIP_FL_ENC_RAW);
  }
  std::string originOf(uint64_t index) const { return (label + "!/" + pathOf(index)).str(); }

  std::string inflate(uint64_t index) const {
    const auto fail = [&](const char *cause) {
      return InputError(originOf(index) + ": cannot read: " + cause);
    };
    zip_stat_t stat;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip.get(), index, 0), zip_fclose);
    if (!file || zip_stat_index(zip.get(), index, 0, &stat) != 0)
      throw fail(zip_strerror(zip.get()));
    if (stat.size > MaxClassFileBytes)
      throw fail("it is too large");
    std::string bytes(stat.size, '\0');
    char beyond = 0;
    // The checksum is compared only by a read that meets the end.
    const int64_t size = zip_fread(file.get(), bytes.data(), bytes.size());
    const int64_t extra = zip_fread(file.get(), &beyond, 1);
    if (size < 0 || extra < 0)
      throw fail(zip_file_strerror(file.get()));
    if (static_cast<uint64_t>(size) != stat.size || extra != 0)
      throw fail("it is not of the size stated");
    return bytes;
  }

  std::unique_ptr<llvm::MemoryBuffer> content;
  std::string label;
  unsigned release;

  std::mutex lock;
  Zip zip = {nullptr, zip_discard};
  llvm::DenseMap<Symbol, Entry> classes;
  std::deque<std::string> inflated;
};

} // namespace

std::unique_ptr<Source> openArchive(const std::string &path, unsigned release) {
  return std::make_unique<Archive>(readFile(path), path, release);
}

std::unique_ptr<Source> openArchiveInMemory(llvm::StringRef bytes, const std::string &label) {
  return std::make_unique<Archive>(
      llvm::MemoryBuffer::getMemBuffer(bytes, label, /*RequiresNullTerminator=*/false), label, 0);
}

} // namespace bytespec
