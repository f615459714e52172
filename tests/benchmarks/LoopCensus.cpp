// loop-census COMPOSED DEFINED: how many of the source's loops are in closed form, among those
// whose bodies make no open call. A loop is left if its method's definition has one on the same
// line. Methods that have stubs are not counted.
#include "ir/Stream.h"
#include "support/Tool.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Format.h>

#include <map>
#include <set>

using namespace bytespec;

namespace {

struct Census {
  std::map<Symbol, std::set<uint32_t>> loopLines;
  std::set<Symbol> relative;
  unsigned closed = 0, left = 0, open = 0;

  bool callsUnknownCode(const Step &loop) const {
    bool calls = false;
    forEachStep(loop.body, [&](const Step &step) {
      calls |= step.kind == Step::Call &&
               (!step.value->is(Op::Call) || relative.contains(step.value->name));
    });
    return calls;
  }

  void count(const Unit &unit) {
    for (const uint32_t line : loopLines[unit.method]) {
      bool isLeft = !unit.gaveUp.empty(), isOpen = false;
      forEachStep(unit.definition.steps, [&](const Step &step) {
        if (step.kind == Step::Loop && step.line == line) {
          isLeft = true;
          isOpen |= callsUnknownCode(step);
        }
      });
      ++(isOpen ? open : isLeft ? left : closed);
    }
  }
};

} // namespace

int main(int argc, char **argv) {
  namespace cl = llvm::cl;
  cl::opt<std::string> composed(cl::Positional, cl::Required),
      defined(cl::Positional, cl::Required);
  return runTool(argc, argv, "counts the loops in closed form\n", [&] {
    Census census;
    for (StreamReader reader(composed); const std::optional<Unit> unit = reader.next();)
      for (const Loop &loop : unit->graph.loops)
        census.loopLines[unit->method].insert(unit->graph.vertices[loop.omega].line);
    for (StreamReader reader(defined); const std::optional<Unit> unit = reader.next();)
      if (!unit->definition.openCalls.empty())
        census.relative.insert(unit->method);
    for (StreamReader reader(defined); const std::optional<Unit> unit = reader.next();)
      if (unit->isTarget && unit->definition.origin == Definition::Bytecode)
        census.count(*unit);
    llvm::outs() << census.open << " loops make open calls; of the other "
                 << census.closed + census.left << ", " << census.closed
                 << llvm::format(" (%.1f%%)", 100.0 * census.closed / (census.closed + census.left))
                 << " are in closed form\n";
    return 0;
  });
}
