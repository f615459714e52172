// The Java type that a term has on every path, as the JVM's verifier guarantees it.
#pragma once

#include "ir/TermMap.h"

namespace bytespec {

class DeclaredTypes {
public:
  /// Empty for null, and where nothing is known beyond the sort.
  Symbol of(Term term);

private:
  Symbol derive(Term term);

  TermMap<std::optional<Symbol>> types;
};

} // namespace bytespec
