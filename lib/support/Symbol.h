// Interned strings: one word each, compared by identity, shared by all threads, never freed.
#pragma once

#include <llvm/ADT/DenseMapInfo.h>
#include <llvm/ADT/StringMapEntry.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace bytespec {

class Symbol {
public:
  /// The empty string.
  Symbol() = default;
  explicit Symbol(llvm::StringRef text);

  llvm::StringRef str() const { return entry ? entry->getKey() : llvm::StringRef(); }
  std::string string() const { return str().str(); }
  explicit operator bool() const { return entry != nullptr; }

  bool operator==(const Symbol &) const = default;
  bool operator==(llvm::StringRef text) const { return str() == text; }
  /// By text, so that sorted output does not depend on which thread interned first.
  bool operator<(Symbol other) const { return str() < other.str(); }
  /// Differs between runs: never let it decide an order.
  uintptr_t identity() const { return reinterpret_cast<uintptr_t>(entry); }

private:
  using Entry = llvm::StringMapEntry<std::nullopt_t>;
  friend struct llvm::DenseMapInfo<Symbol>;
  explicit Symbol(const Entry *entry) : entry(entry) {}
  const Entry *entry = nullptr;
};

} // namespace bytespec

template <> struct llvm::DenseMapInfo<bytespec::Symbol> {
  using Symbol = bytespec::Symbol;
  using Info = DenseMapInfo<const Symbol::Entry *>;
  static Symbol getEmptyKey() { return Symbol(Info::getEmptyKey()); }
  static Symbol getTombstoneKey() { return Symbol(Info::getTombstoneKey()); }
  static unsigned getHashValue(Symbol symbol) { return Info::getHashValue(symbol.entry); }
  static bool isEqual(Symbol a, Symbol b) { return a == b; }
};
