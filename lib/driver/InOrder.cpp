#include "driver/InOrder.h"

#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace bytespec {

using namespace std::chrono_literals;

InOrder::InOrder(size_t total)
    : total(total), hasTerminal(llvm::sys::Process::StandardErrIsDisplayed()),
      sharesTerminal(llvm::sys::Process::StandardOutIsDisplayed()),
      due(std::chrono::steady_clock::now() + 500ms) {}

void InOrder::done(size_t index, llvm::unique_function<void()> publish) {
  const std::lock_guard guard(lock);
  waiting.emplace(index, std::move(publish));
  for (; !waiting.empty() && waiting.begin()->first == next; ++next) {
    if (sharesTerminal)
      hideBar();
    waiting.extract(waiting.begin()).mapped()();
  }
  if (hasTerminal && std::chrono::steady_clock::now() >= due)
    showBar();
}

void InOrder::showBar() {
  constexpr size_t Width = 30;
  const size_t finished = next + waiting.size(), filled = Width * finished / total;
  llvm::errs() << "\r[" + std::string(filled, '#') + std::string(Width - filled, '-') + "] " +
                      std::to_string(finished) + " of " + std::to_string(total) + " methods";
  isShown = true;
  due = std::chrono::steady_clock::now() + 100ms;
}

void InOrder::hideBar() {
  if (std::exchange(isShown, false))
    llvm::errs() << "\r\x1b[K";
}

} // namespace bytespec
