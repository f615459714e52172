// Passes on, in order, results that threads finish in any order, and shows how far they have got.
#pragma once

#include <llvm/ADT/FunctionExtras.h>

#include <chrono>
#include <map>
#include <mutex>

namespace bytespec {

class InOrder {
public:
  explicit InOrder(size_t total);
  ~InOrder() { hideBar(); }

  /// Runs `publish` once those of all lower indices have run. Never two at a time.
  void done(size_t index, llvm::unique_function<void()> publish);

private:
  void showBar();
  void hideBar();

  const size_t total;
  size_t next = 0;
  std::mutex lock;
  std::map<size_t, llvm::unique_function<void()>> waiting;
  const bool hasTerminal, sharesTerminal;
  bool isShown = false;
  std::chrono::steady_clock::time_point due;
};

} // namespace bytespec
