// Files that the build links into the executable, with bytespec_embed.
#pragma once

#include <llvm/ADT/StringRef.h>

/// Defines `llvm::StringRef function()`, the bytes embedded as `symbol`.
#define BYTESPEC_EMBEDDED(function, symbol)                                                        \
  extern "C" const char symbol[], symbol##_end[];                                                  \
  static llvm::StringRef function() {                                                              \
    return {symbol, static_cast<size_t>(symbol##_end - (symbol))};                                 \
  }
