// A program as a system for the invariant engine. Each loop is a location, and so is each callee:
// the relation between its arguments and its outcome. Each way to fail an assertion is a goal.
#pragma once

#include "check/Lowering.h"
#include "check/Program.h"

namespace bytespec::check {

class Translation {
public:
  /// Throws GiveUp for what it cannot express.
  explicit Translation(const Program &program);

  const Program &program;
  TermPool terms;
  Algebra algebra{terms};
  invariant::System system;
  /// The source line of each goal.
  std::vector<uint32_t> lines;
  /// The heap's keys that anything reads.
  const std::vector<Symbol> keys;
  /// Of the method itself, whose parameters and entry heap the goals speak of.
  Lowering root;

  /// Whether some operator is exact only over bit-vectors.
  bool needsBits() const;

private:
  class Procedure;
  uint32_t locationOf(const Unit &callee);

  std::map<Symbol, uint32_t> callees;
};

} // namespace bytespec::check
