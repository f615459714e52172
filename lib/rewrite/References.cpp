#include "rewrite/References.h"

#include "rewrite/Context.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

constexpr size_t MaxChoices = 16;

bool isReceiver(Term term) { return term->is(Op::Param) && term->number == 0; }

} // namespace

bool isIdentified(Term reference) {
  switch (reference->op) {
  case Op::New:
  case Op::Box:
  case Op::String:
  case Op::Class:
  case Op::Constant:
  case Op::Raised:
  case Op::Statics:
  case Op::TextBytes: return true;
  default: return false;
  }
}

bool References::isKnownChoice(Term reference) {
  llvm::SmallVector<Term, MaxChoices> leaves;
  return reference->is(Op::Ite) && leavesOf(reference, MaxChoices, leaves) &&
         llvm::any_of(leaves, [](Term leaf) { return isIdentified(leaf) || leaf->is(Op::Null); });
}

Term References::simplify(Op op, llvm::ArrayRef<Term> operands) {
  if (op == Op::New || op == Op::Constant || op == Op::Raised || infoOf(op).statesSort())
    return nullptr;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (!isKnownChoice(operands[i]))
      continue;
    llvm::SmallVector<Term, 2> changed(operands);
    return context.simplify.distribute(operands[i], [&](Term leaf) {
      changed[i] = leaf;
      return context.simplify(op, changed);
    });
  }
  switch (op) {
  case Op::Eq: return equal(operands[0], operands[1]);
  case Op::InstanceOf: return instanceOf(operands[0], operands[1]);
  case Op::CanStore: return canStore(operands[0], operands[1]);
  case Op::ClassOf: return classOf(operands[0]);
  case Op::Length:
  case Op::TextOf: return contents(op, operands[0]);
  default: return reflect(op, operands);
  }
}

Term References::isNull(Term reference) {
  return context.simplify.equal(reference, context.terms.make(Op::Null));
}

Term References::classNamed(llvm::StringRef type) {
  return context.terms.named(Op::Class, Symbol(type));
}

llvm::SmallVector<Symbol, 2> References::typesOf(Term reference) {
  llvm::SmallVector<Symbol, 2> types;
  for (const Facts::TypeFact &fact : llvm::reverse(context.facts.typeFacts()))
    if (fact.object == reference && fact.kind != Facts::TypeFact::NotInstance)
      types.push_back(fact.type);
  if (const Symbol declared = context.types.of(reference))
    types.push_back(declared);
  return types;
}

Symbol References::exactClass(Term reference) {
  if (const Symbol exact = exactClassOf(reference))
    return exact;
  for (const Facts::TypeFact &fact : context.facts.typeFacts())
    if (fact.object == reference && fact.kind == Facts::TypeFact::Exactly)
      return fact.type;
  for (const Symbol type : typesOf(reference))
    if (context.hierarchy.isLeaf(type))
      return type;
  return {};
}

/// The temporal tags: what was fixed before an object was allocated, or before it escaped, is
/// another object.
bool References::mayDenote(Term reference, Term fresh) {
  if (reference->age < fresh->site())
    return false;
  switch (reference->op) {
  case Op::Result:
  case Op::Thrown:
  case Op::LoopVar: return context.sites.escapedBy(fresh, reference->site());
  case Op::Ite: return true;
  default: return context.sites.hasEscaped(fresh);
  }
}

Term References::equalIdentified(Term a, Term b) {
  if (a->op != b->op || a->name != b->name)
    return context.terms.boolean(false);
  if (a->is(Op::New) || a->is(Op::Constant) || (a->is(Op::Box) && a->site() == b->site()))
    return context.terms.boolean(a->number == b->number);
  if (a->is(Op::String))
    return context.simplify.equal(a->operand(0), b->operand(0));
  if (!a->is(Op::Box))
    return nullptr;
  Term value = a->operand(0);
  Term cached = context.simplify.between(context.terms.constant(value->sort, INT8_MIN), value,
                                         context.terms.constant(value->sort, INT8_MAX + 1));
  return context.logic.both(context.simplify.equal(value, b->operand(0)), cached);
}

Term References::equal(Term a, Term b) {
  Term different = context.terms.boolean(false);
  if (a == b)
    return context.terms.boolean(true);
  if (a->is(Op::Null))
    std::swap(a, b);
  if (b->is(Op::Null)) {
    if (a->is(Op::ClassOf))
      return isNull(a->operand(0));
    return isIdentified(a) || a->is(Op::Thrown) ? different : nullptr;
  }
  if (isIdentified(a) && isIdentified(b))
    return equalIdentified(a, b);
  if ((a->is(Op::New) && !mayDenote(b, a)) || (b->is(Op::New) && !mayDenote(a, b)))
    return different;
  // Nothing refers to an object before its constructors have started.
  if (context.subject.isConstructor && (isReceiver(a) || isReceiver(b))) {
    Term other = isReceiver(a) ? b : a;
    if (other->is(Op::Param) || (other->is(Op::Get) && other->operand(0)->is(Op::Heap)))
      return different;
  }
  if (a->is(Op::ClassOf) && b->is(Op::Class))
    for (const Symbol type : typesOf(a->operand(0)))
      if (context.hierarchy.isSubtype(b->name, type) == false)
        return different;
  const Symbol x = context.types.of(a), y = context.types.of(b);
  if (x && y && x != y && context.hierarchy.areDisjoint(x, y))
    return context.logic.both(isNull(a), isNull(b));
  return nullptr;
}

Term References::instanceOf(Term object, Term type) {
  const auto unlessNull = [&](bool holds) {
    return holds ? context.logic.negate(isNull(object)) : context.terms.boolean(false);
  };
  if (object->is(Op::Null) || (type->is(Op::ClassOf) && type->operand(0) == object))
    return unlessNull(true);
  if (object->is(Op::New) && !object->operand(0)->is(Op::Class))
    return context.simplify(Op::Subtype, {object->operand(0), type});
  if (!type->is(Op::Class))
    return nullptr;
  Hierarchy &hierarchy = context.hierarchy;
  if (type->name == "java.lang.Object")
    return unlessNull(true);
  for (const Symbol known : typesOf(object)) {
    if (known == type->name || hierarchy.isSubtype(known, type->name) == true)
      return unlessNull(true);
    if (hierarchy.areDisjoint(known, type->name))
      return unlessNull(false);
  }
  if (const Symbol exact = exactClass(object);
      exact && hierarchy.isSubtype(exact, type->name) == false)
    return unlessNull(false);
  for (const Facts::TypeFact &fact : context.facts.typeFacts())
    if (fact.object == object && fact.kind == Facts::TypeFact::NotInstance &&
        hierarchy.isSubtype(type->name, fact.type) == true)
      return unlessNull(false);
  return nullptr;
}

Term References::canStore(Term array, Term value) {
  if (value->is(Op::Null) ||
      (value->is(Op::Elem) && context.simplify.equal(value->operand(1), array)->isTrue()))
    return context.terms.boolean(true);
  if (array->is(Op::New) && array->operand(0)->is(Op::ClassOf))
    return context.simplify(Op::CanStore, {array->operand(0)->operand(0), value});
  const llvm::StringRef exact = exactClass(array).str();
  if (!isArray(exact))
    return nullptr;
  Term fits = context.simplify(Op::InstanceOf, {value, classNamed(componentOf(exact))});
  return context.logic.both(context.logic.negate(isNull(array)),
                            context.logic.either(isNull(value), fits));
}

Term References::classOf(Term object) {
  if (object->is(Op::New))
    return object->operand(0);
  const Symbol exact = exactClass(object);
  return exact && isNull(object)->isFalse() ? classNamed(exact.str()) : nullptr;
}

Term References::reflect(Op op, llvm::ArrayRef<Term> classes) {
  Term type = classes[0];
  if (op == Op::Subtype && type->is(Op::ClassOf))
    return context.simplify(Op::InstanceOf, {type->operand(0), classes[1]});
  if (op == Op::ArrayType && type->is(Op::Component) && isNull(type)->isFalse())
    return type->operand(0);
  if (op == Op::Component && type->is(Op::ClassOf))
    for (const Symbol known : typesOf(type->operand(0)))
      if (!isArray(known.str()) && context.hierarchy.isSubtype(Symbol("int[]"), known) == false)
        return context.terms.make(Op::Null);
  if (!type->is(Op::Class))
    return nullptr;
  const llvm::StringRef name = type->name.str();
  if (op == Op::Component)
    return isArray(name) ? classNamed(componentOf(name)) : context.terms.make(Op::Null);
  if (op == Op::ArrayType && name != "void")
    return classNamed(name.str() + "[]");
  if (op == Op::Subtype && classes[1]->is(Op::Class))
    if (const std::optional<bool> is = context.hierarchy.isSubtype(type->name, classes[1]->name))
      return context.terms.boolean(*is);
  return nullptr;
}

Term References::contents(Op op, Term object) {
  const Sort sort = op == Op::Length ? Sort::Int : Sort::Text;
  if (object->is(Op::Null))
    return context.terms.zero(sort);
  if (object->is(Op::TextBytes) && op == Op::Length) {
    Term text = object->operand(0);
    return context.simplify(
        Op::Shl, {context.simplify(Op::TextLength, text), context.simplify(Op::TextCoder, text)});
  }
  const bool carries = object->is(Op::New) || object->is(Op::Constant) || object->is(Op::String);
  return carries && object->operands().back()->sort == sort ? object->operands().back() : nullptr;
}

} // namespace bytespec
