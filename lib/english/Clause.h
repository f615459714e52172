// A method's story: its statements in words, before they are put on lines.
#pragma once

#include "english/Wording.h"

namespace bytespec::english {

struct Clause;
using Story = std::vector<Clause>;

struct Clause {
  enum Kind : uint8_t {
    Act,
    Let,
    Exit, ///< of the method, or of a round
    If,   ///< `text` is the condition
    Loop, ///< `text` says how it starts, and `test` how long it goes on; either may be null
  };
  Kind kind;
  llvm::StringRef verb = {};
  Fragment *text = nullptr, *test = nullptr;
  Story body = {}, otherwise = {};
  /// The exit or loop that it tells, and the calls that it makes.
  const Step *step = nullptr;
  std::vector<const Step *> calls = {};
  /// It tells the moments after the first, up to the last; its blocks come later.
  Moment first = 0, last = 0;
  /// Named fragments that are defined after it, by "where".
  std::vector<Fragment *> where = {};
};

Story narrate(const Unit &unit, const Outline &outline, Wording &wording);
/// Names the fragments that are long and used more than once, and defines each before its uses.
void nameSharedFragments(Story &story, Wording &wording);

/// The same for a sentence that stands alone; the definitions that it needs are the result.
std::vector<Fragment *> nameSharedFragments(Fragment &sentence, Wording &wording);

} // namespace bytespec::english
