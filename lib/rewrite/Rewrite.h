// rewrite-session for one method: from its composed graph, or its stub, to its definition.
#pragma once

#include "rewrite/Linker.h"

namespace bytespec {

class Hierarchy;
class RuleBook;

/// What the analyses that build on definitions need otherwise than `spec`.
struct RewriteOptions {
  /// Loops stay loops, with their summaries as conjectures, so that a prover can check them.
  bool keepsLoops = false;
  /// Callees are expanded whatever that does to the reader, as far as the work limit allows.
  bool expandsCalls = false;
};

struct Environment {
  RewriteOptions options;
  const RuleBook &rules;
  Hierarchy &hierarchy;
  Linker &linker;
};

/// From Stage::Composed to Stage::Defined. A method that is beyond the rewriter has `gaveUp` set.
Unit define(const Unit &composed, const Environment &environment);

/// Defines `method`, of which only the id, flags and source are used, as a stub or a model says.
Unit defineAs(const Unit &method, const Unit &stub, const Environment &environment);

} // namespace bytespec
