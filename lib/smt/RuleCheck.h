// Whether a rewrite rule is true. Z3 judges first; where it cannot, as for text, the rule is tried
// on every combination of some small values.
#pragma once

#include "rules/RuleBook.h"

namespace bytespec {

struct RuleVerdict {
  enum Kind : uint8_t {
    Proved,
    /// Not proved, but right on each small value that its guard admits, of which there is one.
    Tested,
    /// The rule is wrong.
    Refuted,
    /// Its guard never holds.
    Vacuous,
    Unknown,
  };
  Kind kind;
  /// Of a refuted rule, like "x = -1, y = 0".
  std::string counterexample = {};
};

RuleVerdict checkRule(const Rule &rule);
/// Only the second half of checkRule: Tested, Refuted or Unknown.
RuleVerdict testRule(const Rule &rule);

/// Throws InputError for a rule that is refuted or vacuous, and notes each one that is not proved.
void checkUserRules(const RuleBook &book);

} // namespace bytespec
