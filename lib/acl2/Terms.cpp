#include "acl2/Terms.h"

#include "acl2/Sharing.h"
#include "support/Error.h"
#include "support/JavaNames.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::acl2 {
namespace {

constexpr llvm::StringLiteral MessageField = "java.lang.Throwable.detailMessage:java.lang.String";

/// The letter that starts the name of an operator on numbers of this sort.
std::string letterOf(Sort sort) {
  return sort == Sort::Integer ? "z" : nameOf(sort).take_front().str();
}

std::string widthOf(Sort sort) { return sort == Sort::Int || sort == Sort::Float ? "32" : "64"; }

llvm::StringRef kindOfSort(Sort sort) { return compoundOf(sort) ? "compound" : nameOf(sort); }

llvm::StringRef kindOfValue(Term term) {
  switch (term->op) {
  case Op::Any: return kindOfType(term->name.str());
  case Op::Elem: return kindOfType(componentOf(term->name.str()));
  case Op::Get:
    return term->name == MessageField ? "message" : kindOfType(splitField(term->name).type);
  default:
    const Symbol type = resultType(term->name);
    return type ? kindOfType(type.str()) : kindOfSort(term->sort);
  }
}

std::string spellConstant(Term term) {
  if (term->sort == Sort::Bool)
    return term->isTrue() ? "t" : "nil";
  if (isFloating(term->sort))
    return "#x" + llvm::utohexstr(term->number, true);
  return term->name ? term->name.string() : std::to_string(term->number);
}

/// Whether each value of the sort has one representation.
bool isCanonical(Sort sort) {
  const CompoundSort *compound = compoundOf(sort);
  if (!compound)
    return sort != Sort::Heap && !isFloating(sort);
  return compound->kind != CompoundSort::Map && llvm::all_of(compound->parts, isCanonical);
}

/// What `defrange` needs to know of a binder.
std::string rangeKind(Term term) {
  const std::string name = infoOf(term->op).name.str();
  const bool isExtreme = term->is(Op::Least) || term->is(Op::Greatest);
  if (term->is(Op::Sum) && (isIntegral(term->sort) || isFloating(term->sort)))
    return "(sum " + letterOf(term->sort) + "add)";
  if (term->is(Op::Sum) && term->sort == Sort::Text)
    return "(join)";
  if (term->is(Op::Last))
    return "(last " + letterOf(term->sort) + "add)";
  if (isExtreme && isIntegral(term->sort))
    return "(" + name + " " + letterOf(term->operand(0)->sort) + "2" + letterOf(term->sort) + ")";
  if (isExtreme || term->is(Op::Sum))
    throw GiveUp("`" + name + "` has no meaning on the sort " + kindOfSort(term->sort));
  return "(" + name + ")";
}

std::string everyKind(Sort sort) {
  if (compoundOf(sort))
    throw GiveUp("it quantifies over a compound sort");
  return nameOf(sort).str();
}

bool mentions(const Form *form, const Form *variable, llvm::DenseMap<const Form *, bool> &known) {
  if (form->age < variable->age || form->kind != Form::List)
    return form == variable;
  if (const auto found = known.find(form); found != known.end())
    return found->second;
  const bool found = llvm::any_of(
      form->operands, [&](const Form *operand) { return mentions(operand, variable, known); });
  return known[form] = found;
}

} // namespace

llvm::StringRef kindOfType(llvm::StringRef type) {
  return isPrimitive(type) || type == "text" ? type : "ref";
}

std::string defineFunction(FormPool &pool, std::string head, std::string name, Forms preamble,
                           const Forms &steps) {
  preamble.insert(preamble.begin(), pool.literal(std::move(name)));
  llvm::append_range(preamble, steps);
  return layOut(pool.list(std::move(head), std::move(preamble))) + '\n';
}

const Form *formalsFor(FormPool &pool, const Forms &forms) {
  Forms names;
  for (const Form *form : forms)
    names.push_back(pool.literal(pool.nameOf(form)->word));
  return pool.list("", std::move(names));
}

TermWriter::TermWriter(const Unit &unit, FormPool &pool, PathAt pathAt)
    : unit(unit), pool(pool), pathAt(std::move(pathAt)), forms(unit.terms->size()) {
  std::vector<llvm::StringRef> names(parameterTypes(unit).size(), "arg");
  for (const Variable &variable : unit.source.variables) {
    const Term term = variable.formula;
    sourceNames.try_emplace(term, variable.name);
    if (term->is(Op::Param) && static_cast<size_t>(term->number) < names.size())
      names[term->number] = variable.name.str();
  }
  if (!unit.isStatic())
    names.front() = "this";
  for (const llvm::StringRef name : names)
    inputs.push_back(pool.variable(name));
  inputs.insert(inputs.end(), {pool.variable("heap"), pool.variable("path")});
}

llvm::StringRef TermWriter::wantedName(Term term) const {
  if (const Symbol name = sourceNames.lookup(term))
    return name.str();
  switch (term->op) {
  case Op::Get: return splitField(term->name).name;
  case Op::Elem: return "element";
  case Op::Length: return "length";
  case Op::Bound: return "k";
  default: break;
  }
  switch (term->sort) {
  case Sort::Bool: return "test";
  case Sort::Heap: return "heap";
  case Sort::Ref: return "object";
  default: return "x";
  }
}

const Form *TermWriter::formOf(Term term) {
  if (!forms[term->id]) {
    const Form *form = forms[term->id] = compute(term);
    if (form->kind == Form::List)
      pool.suggestName(form, wantedName(term));
  }
  return forms[term->id];
}

Forms TermWriter::formsOf(llvm::ArrayRef<Term> terms) {
  Forms result;
  for (const Term term : terms)
    result.push_back(formOf(term));
  return result;
}

const Form *TermWriter::compute(Term term) {
  switch (term->op) {
  case Op::Const: return pool.literal(spellConstant(term));
  case Op::Heap: return heap();
  case Op::Param: return parameter(term);
  case Op::Bound: return pool.variable(wantedName(term));
  case Op::Eq: return equality(term);
  case Op::Raised: return stored(term, 0);
  case Op::Put:
    if (term->name == MessageField)
      return stored(term, 2);
    break;
  case Op::Not:
    if (const Term less = term->operand(0); less->is(Op::Lt))
      return pool.list(">=", formsOf(less->operands()));
    break;
  case Op::Member: {
    const std::vector<Symbol> &labels = compoundOf(term->operand(0)->sort)->labels;
    const std::string index = std::to_string(llvm::find(labels, term->name) - labels.begin());
    return pool.list("nth", {pool.literal(index), formOf(term->operand(0))});
  }
  case Op::Apply: {
    const Form *heap = formOf(term->operand(0)), *path = pool.literal("'(:apply)");
    const Form *outcome = defined(term, formsOf(term->operands().drop_front()), heap, path);
    return pool.list("result", {outcome});
  }
  default: break;
  }
  if (infoOf(term->op).has(OpInfo::Binder))
    return binder(term);
  return instantiate(term, formsOf(term->operands()));
}

const Form *TermWriter::parameter(Term term) {
  if (static_cast<size_t>(term->number) >= inputs.size() - 2)
    throw GiveUp("it has no parameter " + llvm::Twine(term->number));
  return inputs[term->number];
}

const Form *TermWriter::declare(uint32_t site, llvm::StringRef wanted) {
  return sites[site] = pool.variable(wanted);
}

const Form *TermWriter::declare(Term loopVariable) {
  return declare(loopVariable->site(), wantedName(loopVariable));
}

const Form *TermWriter::variableAt(uint32_t site) {
  usedSites.insert(site);
  if (const Form *variable = sites.lookup(site))
    return variable;
  throw GiveUp("site " + llvm::Twine(site) + " is used before its step");
}

const Form *TermWriter::equality(Term term) {
  const Sort sort = term->operand(0)->sort;
  Forms operands = formsOf(term->operands());
  if (isCanonical(sort))
    return instantiate(term, operands);
  if (!isFloating(sort))
    throw GiveUp("it compares heaps, maps or compound values that hold floats");
  unknownParts.insert("the bits of a computed NaN");
  operands.insert(operands.begin(), pool.literal(widthOf(sort)));
  return pool.list("fp-same", std::move(operands));
}

/// A message that the JVM words is kept as a token, so that only reading it stops an evaluation.
const Form *TermWriter::stored(Term term, size_t messageIndex) {
  Forms operands;
  for (const auto [index, operand] : llvm::enumerate(term->operands())) {
    const bool isOpen = index == messageIndex && operand->is(Op::Any);
    operands.push_back(isOpen ? pool.literal(":open") : formOf(operand));
  }
  return instantiate(term, operands);
}

const Form *TermWriter::call(Term head, const Form *heap, const Form *path) {
  Forms arguments = formsOf(head->operands());
  if (head->is(Op::Call))
    return defined(head, std::move(arguments), heap, path);
  arguments.insert(arguments.end(), {heap, path});
  const Form *call = instantiate(head, arguments);
  return pool.control(call->word, call->operands);
}

const Form *TermWriter::defined(Term head, Forms arguments, const Form *heap, const Form *path) {
  Callee &callee = called.insert({head->name, {head->name, arguments.size(), false}}).first->second;
  if (callee.arguments != arguments.size())
    throw GiveUp("its calls to " + head->name.str() + " differ in their number of arguments");
  callee.isApplied |= head->is(Op::Apply);
  arguments.insert(arguments.end(), {heap, path});
  return pool.control(spellFunction(head->name.str()), std::move(arguments));
}

std::vector<Callee> TermWriter::callees() const {
  const auto all = llvm::make_second_range(called);
  return {all.begin(), all.end()};
}

/// A binder becomes a function of its own. The call mentions no variable that the binder binds.
const Form *TermWriter::binder(Term term) {
  const bool isEvery = term->is(Op::Every);
  const size_t bodyIndex = isEvery ? 1 : 3;
  const Form *variable = formOf(term->operand(0));
  llvm::DenseMap<const Form *, bool> known;
  const Body body = shareSteps(pool, {formOf(term->operand(bodyIndex))},
                               [&](const Form *form) { return !mentions(form, variable, known); });
  Forms formals = {variable}, arguments = formsOf(term->operands().slice(1, bodyIndex - 1));
  llvm::append_range(formals, body.parameters);
  llvm::append_range(arguments, formsOf(term->operands().drop_front(bodyIndex + 1)));
  llvm::append_range(arguments, body.parameters);

  const std::string part = infoOf(term->op).name.str() + " " + std::to_string(++helperCount);
  const std::string name = spellFunction(unit.method.str(), part);
  const Form *kind = pool.literal(isEvery ? everyKind(term->operand(0)->sort) : rangeKind(term));
  helperEvents += defineFunction(pool, isEvery ? "defevery" : "defrange", name,
                                 {kind, formalsFor(pool, formals)}, body.steps);
  noteUnknowns(term);
  return pool.list(name, std::move(arguments));
}

const Form *TermWriter::instantiate(Term term, const Forms &operands) {
  llvm::StringRef pattern = infoOf(term->op).acl2;
  if (pattern.empty() || ((term->is(Op::New) || term->is(Op::Constant)) && term->arity > 2))
    throw GiveUp("this `" + infoOf(term->op).name + "` has no meaning in a definition");
  const bool isList = pattern.consume_front("(") && pattern.consume_back(")");
  Forms items;
  for (const llvm::StringRef word : llvm::split(pattern, ' '))
    substitute(term, word, operands, items);
  noteUnknowns(term);
  return isList ? pool.list(items.front()->word, {items.begin() + 1, items.end()}) : items.front();
}

void TermWriter::substitute(Term term, llvm::StringRef word, const Forms &operands, Forms &items) {
  const size_t dollar = word.find('$');
  const char letter = dollar == llvm::StringRef::npos ? '\0' : word[dollar + 1];
  const auto spell = [&](const llvm::Twine &value) {
    items.push_back(
        pool.literal((word.take_front(dollar) + value + word.substr(dollar + 2)).str()));
  };
  const bool makesValue = term->is(Op::New) || term->is(Op::Box) || term->is(Op::Any);
  switch (letter) {
  case '\0': return items.push_back(pool.literal(word.str()));
  case '*': return llvm::append_range(items, operands);
  case 'v': return items.push_back(makesValue ? pathAt(term->site()) : variableAt(term->site()));
  case 'k': return spell(llvm::Twine(term->site()));
  case 'n': return spell(spellString(term->name.str()));
  case 's': return spell(letterOf(term->operand(0)->sort));
  case 't': return spell(kindOfValue(term));
  case 'w': return spell(widthOf(term->operand(0)->sort));
  default: return items.push_back(operands[letter - '0']);
  }
}

void TermWriter::noteUnknowns(Term term) {
  const auto note = [&](std::string what) { unknownParts.insert(std::move(what)); };
  switch (term->op) {
  case Op::InvokeVirtual:
  case Op::Foreign: return note("the open call to " + term->name.string());
  case Op::Native: return note("the value of " + term->name.string());
  case Op::Any: return note("a value that Java leaves open");
  case Op::Every: return note("a claim about every value of a sort");
  case Op::FloatBits:
  case Op::DoubleBits: return note("the bits of a computed NaN");
  case Op::InstanceOf:
  case Op::CanStore:
  case Op::Subtype: return note("the class hierarchy");
  case Op::Get:
  case Op::Elem:
    if (term->name == MessageField)
      note("a message that the JVM words");
    if (term->operand(1)->is(Op::Statics) || term->operand(1)->is(Op::Constant))
      note("static state that the given heap lacks");
    return;
  default: return;
  }
}

} // namespace bytespec::acl2
