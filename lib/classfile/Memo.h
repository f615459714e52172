// A table of answers that threads share.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <memory>
#include <mutex>
#include <shared_mutex>

namespace bytespec {

template <typename Key, typename Value> class Memo {
public:
  /// `work` runs without the lock, so it may ask other questions. If two threads race, both get the
  /// first one's answer. Answers never move.
  template <typename Work> const Value &get(const Key &key, const Work &work) {
    {
      const std::shared_lock guard(lock);
      if (const auto found = answers.find(key); found != answers.end())
        return *found->second;
    }
    auto answer = std::make_unique<Value>(work());
    const std::unique_lock guard(lock);
    return *answers.try_emplace(key, std::move(answer)).first->second;
  }

private:
  std::shared_mutex lock;
  llvm::DenseMap<Key, std::unique_ptr<Value>> answers;
};

} // namespace bytespec
