// A side table indexed by term id.
#pragma once

#include "ir/Term.h"

#include <vector>

namespace bytespec {

template <typename Value> class TermMap {
public:
  /// The reference lasts only until the next call.
  Value &operator[](Term term) {
    if (term->id >= values.size())
      values.resize(std::max<size_t>(64, 2 * size_t{term->id}));
    return values[term->id];
  }
  Value lookup(Term term) const { return term->id < values.size() ? values[term->id] : Value{}; }

private:
  std::vector<Value> values;
};

} // namespace bytespec
