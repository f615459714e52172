#include "session/Records.h"

#include "support/Bytes.h"
#include "support/JavaNames.h"

#include <llvm/Support/ThreadPool.h>

namespace bytespec {
namespace {

std::string encode(const Record &record) {
  ByteWriter writer;
  for (const Digest &digest :
       {record.classFile, record.code, record.factsDigest, record.linksDigest, record.digest})
    writer.digest(digest);
  writer.natural(record.facts.size());
  for (const Hierarchy::Fact &fact : record.facts) {
    writer.string(fact.className.str());
    writer.natural(fact.kind);
  }
  writer.natural(record.links.size());
  for (const auto &[method, start] : record.links) {
    writer.string(method.str());
    writer.natural(start);
  }
  writer.string(record.unit);
  return std::move(writer.bytes);
}

Record decode(llvm::StringRef bytes) {
  ByteReader reader(bytes, "the store");
  Record record;
  for (Digest *digest :
       {&record.classFile, &record.code, &record.factsDigest, &record.linksDigest, &record.digest})
    *digest = reader.digest();
  record.facts.resize(reader.count());
  for (Hierarchy::Fact &fact : record.facts)
    fact = {Symbol(reader.string()), static_cast<Hierarchy::Fact::Kind>(reader.natural())};
  record.links.resize(reader.count());
  for (auto &[method, start] : record.links) {
    method = Symbol(reader.string());
    start = reader.natural();
  }
  record.unit = reader.string();
  return record;
}

} // namespace

Records::Entry &Records::entryOf(Symbol method) {
  const Symbol className(splitMethod(method).owner);
  std::unique_lock guard(lock);
  std::unique_ptr<Entry> &slot = entries[className];
  if (!slot)
    slot = std::make_unique<Entry>();
  Entry &entry = *slot;
  guard.unlock();
  std::call_once(entry.loaded, [&] {
    const std::string bytes = store.get(keyOf(className)).value_or("");
    for (ByteReader reader(bytes, "the store"); reader.remaining() != 0;) {
      const Symbol id(reader.string());
      entry.records[id] = reader.string();
    }
  });
  return entry;
}

std::optional<Record> Records::find(Symbol method) {
  const Entry &entry = entryOf(method);
  std::unique_lock guard(lock);
  const auto found = entry.records.find(method);
  if (found == entry.records.end())
    return std::nullopt;
  guard.unlock(); // only the method's own task changes its record
  return decode(found->second);
}

void Records::add(Symbol method, const Record &record) {
  Entry &entry = entryOf(method);
  std::string bytes = encode(record);
  const std::lock_guard guard(lock);
  entry.records[method] = std::move(bytes);
  entry.isChanged = true;
}

void Records::save(unsigned threads) {
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  for (auto &slot : entries) {
    if (!std::exchange(slot.second->isChanged, false))
      continue;
    pool.async([this, &slot] {
      ByteWriter writer;
      for (const auto &[method, bytes] : slot.second->records) {
        writer.string(method.str());
        writer.string(bytes);
      }
      store.put(keyOf(slot.first), writer.bytes);
    });
  }
}

} // namespace bytespec
