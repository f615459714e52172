#include "lift/Lift.h"

#include "lift/Constants.h"
#include "lift/Translate.h"
#include "support/Error.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

/// For a switch on an enum, ecj writes a method that builds a table and keeps it in a field of the
/// same name. Source code cannot name either, and callers only index the table, so building it
/// afresh each time comes to the same, and needs no state.
void forgetSwitchTable(const Method &method, Code &code) {
  if (!method.has(AccSynthetic) || !method.name.str().starts_with("$SWITCH_TABLE$"))
    return;
  const Symbol field((method.owner.str() + "." + method.name.str() + ":int[]").str());
  for (Instruction &instruction : code.instructions)
    if (instruction.name == field && instruction.opcode == Opcode::Getstatic)
      instruction.action = Action::Null;
    else if (instruction.name == field && instruction.opcode == Opcode::Putstatic)
      instruction.action = Action::Skip;
}

void liftCode(const ClassFile &owner, const Method &method, Unit &unit) {
  Code code = readCode(owner, method);
  unit.source.line = code.instructions.front().line;
  for (const LocalVariable &local : code.variables)
    unit.source.locals.push_back({local.slot, local.begin, local.end, local.name, local.type});
  forgetSwitchTable(method, code);
  unit.graph = translate(owner, method, code, inferFrames(code, method), *unit.terms);
  unit.source.variables = namedConstants(owner, code, *unit.terms);
}

} // namespace

Unit lift(ClassPath &classes, const Method &method) {
  return lift(*classes.find(method.owner), method);
}

Unit lift(const ClassFile &owner, const Method &method) {
  Unit unit;
  unit.method = method.id;
  unit.access = method.access;
  unit.source.file = owner.sourceFile;
  try {
    if (!method.hasCode())
      throw GiveUp(method.has(AccNative) ? "it is native" : "it is abstract");
    liftCode(owner, method, unit);
  } catch (const GiveUp &reason) {
    unit.gaveUp = reason.what();
    unit.source.locals.clear();
  }
  return unit;
}

} // namespace bytespec
