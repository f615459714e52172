#include "english/Glossary.h"

#include "support/JavaNames.h"

namespace bytespec::english {
namespace {

Symbol shown(Symbol name) {
  const std::string text = printable(name.str());
  return name == text ? name : Symbol(text);
}

} // namespace

Glossary::Glossary(const Unit &unit, const Outline &outline) : outline(outline) {
  for (const Variable &variable : unit.source.variables) {
    const Term formula = variable.formula;
    const bool isLiteral = formula->is(Op::Const) || formula->is(Op::String);
    if (isLiteral && !constants.try_emplace(formula, &variable).second)
      constants[formula] = nullptr;
    if (isLiteral || formula->is(Op::Param))
      names.try_emplace(formula, supply.take(shown(variable.name)));
  }
  for (const Variable &variable : unit.source.variables)
    if (variable.formula->is(Op::LoopVar))
      if (const Symbol stem = shown(outline.stems.lookup(variable.formula)); !supply.isTaken(stem))
        idle.insert(supply.take(stem));
  for (const auto &site : outline.sites)
    if (site.second->kind == Step::Call)
      noteMethod(site.second->value->name, 1);
  noteMethod(unit.method, 0);
}

void Glossary::noteMethod(Symbol method, unsigned calls) {
  const MemberName member = splitMethod(method);
  const llvm::StringRef parameters = member.type.split(')').first;
  Callees &known = callees.try_emplace(member.name, Callees{0, parameters}).first->second;
  known.calls += calls;
  known.isOverloaded |= known.parameters != parameters;
}

Symbol Glossary::nameLoopVariable(Term variable, Symbol type) {
  const Symbol stem = shown(outline.stems.lookup(variable));
  return idle.erase(stem) ? stem : Symbol(newName(variable, type));
}

llvm::StringRef Glossary::nameOf(Term variable, Symbol type) {
  variable = outline.original(variable);
  Symbol &name = names[variable];
  if (!name)
    name = variable->is(Op::LoopVar) ? nameLoopVariable(variable, type)
                                     : Symbol(newName(variable, type));
  return name.str();
}

llvm::StringRef Glossary::newName(Term term, Symbol type) {
  const Symbol stem = outline.stems.lookup(term);
  return supply.take(stem ? shown(stem) : nameForValue(term, type)).str();
}

void Glossary::bind(Term variable) {
  static const Symbol customary("k");
  if (binders == indices.size())
    indices.push_back(supply.isTaken(customary) ? supply.takeCounter() : supply.take(customary));
  names[variable] = indices[binders++];
}

void Glossary::release(Term variable) {
  if (variable->is(Op::Bound))
    --binders;
  else if (outline.transient.contains(variable))
    idle.insert(names.lookup(variable));
}

bool Glossary::hasSeveralCalls(Symbol method) const {
  return callees.lookup(splitMethod(method).name).calls > 1;
}

bool Glossary::isOverloaded(Symbol method) const {
  const llvm::StringRef name = splitMethod(method).name;
  return name != "<init>" && callees.lookup(name).isOverloaded;
}

} // namespace bytespec::english
