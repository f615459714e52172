#include "support/Symbol.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Allocator.h>

#include <array>
#include <mutex>

namespace bytespec {

Symbol::Symbol(llvm::StringRef text) {
  if (text.empty())
    return;
  struct Shard {
    std::mutex lock;
    llvm::StringSet<llvm::BumpPtrAllocator> texts;
  };
  static auto *const shards = new std::array<Shard, 64>;
  const uint32_t hash = llvm::StringMapImpl::hash(text);
  Shard &shard = (*shards)[hash >> 26];
  const std::lock_guard guard(shard.lock);
  entry = &*shard.texts.try_emplace_with_hash(text, hash).first;
}

} // namespace bytespec
