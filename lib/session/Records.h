// Definitions in the store, each with all that it read. The methods of a class share an entry.
#pragma once

#include "classfile/Hierarchy.h"
#include "store/Store.h"

#include <map>
#include <mutex>

namespace bytespec {

struct Record {
  /// While the class file is the same, so is the code, and it need not be lifted to find that out.
  Digest classFile = {}, code = {};
  std::vector<Hierarchy::Fact> facts = {};
  Digest factsDigest = {};
  /// The callees that were asked for, in order, each with the start of its answer's digest.
  /// Checking stops at the first that differs, so it asks for just what defining the method afresh
  /// would.
  std::vector<std::pair<Symbol, uint32_t>> links = {};
  Digest linksDigest = {};
  /// Of what callers can see of the definition.
  Digest digest = {};
  std::string unit = {};
};

/// Safe to use from any thread.
class Records {
public:
  /// `context` is whatever else all the definitions depend on.
  Records(const Store &store, std::string context) : store(store), context(std::move(context)) {}

  std::optional<Record> find(Symbol method);
  void add(Symbol method, const Record &record);
  /// Writes the entries of the classes that have new records.
  void save(unsigned threads);

private:
  struct Entry {
    std::once_flag loaded;
    std::map<Symbol, std::string> records;
    bool isChanged = false;
  };
  Entry &entryOf(Symbol method);
  Digest keyOf(Symbol className) const { return Store::key({"class", context, className.str()}); }

  const Store &store;
  std::string context;
  std::mutex lock;
  llvm::DenseMap<Symbol, std::unique_ptr<Entry>> entries;
};

} // namespace bytespec
