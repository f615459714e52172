#include "rewrite/Statics.h"

#include "rewrite/Constants.h"
#include "rewrite/Context.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

/// A table of the compiler's own, such as an enum switch's, is shown as choices up to this size.
constexpr size_t MaxSpelledOut = 400;

Term import(TermPool &terms, Term term) {
  llvm::SmallVector<Term, 2> operands;
  for (Term operand : term->operands())
    operands.push_back(import(terms, operand));
  return terms.make(term->op, operands, term->payload());
}

} // namespace

const Field *Statics::declaration(Symbol field) {
  const auto [entry, isNew] = declarations.try_emplace(field);
  if (isNew)
    entry->second = context.hierarchy.resolveField(field);
  return entry->second;
}

Symbol Statics::resolve(Symbol reference) {
  if (const Field *field = declaration(reference))
    return field->id;
  const Symbol other =
      unresolved.try_emplace(Symbol(splitField(reference).name), reference).first->second;
  if (other != reference)
    throw GiveUp("a class is missing, so " + other.str() + " may or may not be " + reference.str());
  return reference;
}

bool Statics::isBeingInitialised(Symbol field) {
  return context.subject.isInitialiser && context.subject.owner == splitField(field).owner &&
         declaration(field) && !declaration(field)->constant;
}

bool Statics::isOwnTable(Symbol field) {
  return isBeingInitialised(field) && context.hierarchy.isReadOnlyTable(*declaration(field));
}

bool Statics::runsAtFirstUse(const ClassFile &owner) {
  if (owner.isSystem || !owner.initialiser())
    return false;
  const Linker::Answer answer = context.linker.link(owner.initialiser()->id);
  return answer.onCycle || (answer.callee && answer.callee->unit.definition.orderMatters);
}

const Callee *Statics::settledInitialiser(const ClassFile &owner) {
  if (!owner.initialiser() || runsAtFirstUse(owner))
    return nullptr;
  return context.linker.link(owner.initialiser()->id).callee;
}

bool Statics::isFinal(Symbol field) {
  const Field *declared = field.str().contains(':') ? declaration(field) : nullptr;
  if (!declared || !context.hierarchy.isFinal(*declared))
    return false;
  const ClassFile &owner = *context.hierarchy.find(declared->owner);
  return (declared->access & AccStatic) == 0 || isRunning(owner) || !runsAtFirstUse(owner);
}

Term Statics::constant(Symbol field) {
  const Field *declared = declaration(field);
  if (!declared)
    return nullptr;
  const ClassFile &owner = *context.hierarchy.find(declared->owner);
  TermPool &terms = context.terms;
  // Code runs as under java -ea.
  if (declared->name == "$assertionsDisabled" && (declared->access & AccSynthetic) != 0 &&
      declared->type == "boolean")
    return terms.integer(owner.isSystem ? 1 : 0);
  if (!context.hierarchy.isFinal(*declared)) {
    context.definition.readsUserStatics |= !owner.isSystem && !isBeingInitialised(field);
    return nullptr;
  }
  if (const std::optional<FieldConstant> &value = declared->constant)
    return sortOfType(declared->type.str()) == Sort::Ref
               ? terms.make(Op::String, terms.named(Op::Text, value->text))
               : terms.constant(sortOfType(declared->type.str()), value->bits);
  if (const Callee *initialiser = settledInitialiser(owner)) {
    for (const auto &[variable, value] : initialiser->unit.definition.constants) {
      if (variable->is(Op::Get) && variable->name == field) {
        insertSorted(context.definition.initialised, owner.name);
        // What the object holds can change, and an initialiser could see that.
        context.definition.readsUserStatics |= !owner.isSystem && value->is(Op::Constant) &&
                                               (declared->access & (AccEnum | AccSynthetic)) == 0;
        return import(terms, value);
      }
    }
  }
  context.definition.readsUserStatics |= !owner.isSystem && !isBeingInitialised(field) &&
                                         sortOfType(declared->type.str()) == Sort::Ref &&
                                         (declared->access & (AccEnum | AccSynthetic)) == 0;
  return nullptr;
}

llvm::ArrayRef<Term> Statics::enumerationOf(Term ordinal) {
  static const Symbol field("java.lang.Enum.ordinal:int");
  const Symbol type = ordinal->is(Op::Get) && ordinal->name == field
                          ? context.types.of(ordinal->operand(1))
                          : Symbol();
  const ClassFile *owner = type ? context.hierarchy.find(type) : nullptr;
  if (!owner || (owner->access & AccEnum) == 0 || owner->super != "java.lang.Enum")
    return {};
  if (const auto known = enumerations.find(type); known != enumerations.end())
    return known->second;
  std::vector<Term> members;
  for (const Field &member : owner->fields) {
    if ((member.access & AccEnum) == 0)
      continue;
    Term object = constant(member.id);
    Term position = object && object->is(Op::Constant) ? partOfConstant({field, object}) : nullptr;
    if (!position || !position->isConstant(std::ssize(members)))
      return enumerations[type];
    members.push_back(object);
  }
  return enumerations[type] = std::move(members);
}

Term Statics::element(Term list, const Place &place) {
  TermPool &terms = context.terms;
  if (list->arity == 0 || list->operand(0)->sort != place.sort())
    return nullptr;
  if (place.index->is(Op::Const))
    return place.index->number >= 0 && place.index->number < list->arity
               ? import(terms, list->operand(place.index->number))
               : terms.zero(place.sort());
  const Field *table = declaration(place.object->name);
  if (!table || (table->access & AccSynthetic) == 0 || list->arity > MaxSpelledOut ||
      place.sort() != Sort::Int)
    return terms.make(Op::Elem, {terms.make(Op::Heap), place.object, place.index}, {place.key});
  Term value = terms.integer(0);
  for (int32_t i = static_cast<int32_t>(list->arity); i-- > 0;)
    if (!list->operand(i)->isConstant(0))
      value = context.logic.ite(context.simplify.equal(place.index, terms.integer(i)),
                                import(terms, list->operand(i)), value);
  return value;
}

Term Statics::partOfConstant(const Place &place) {
  const Symbol name = place.object->name;
  const ClassFile *owner = context.hierarchy.find(Symbol(splitField(name).owner));
  const Callee *initialiser = owner ? settledInitialiser(*owner) : nullptr;
  if (!initialiser)
    return nullptr;
  for (const auto &[variable, value] : initialiser->unit.definition.constants) {
    if (place.index && variable->is(Op::Constant) && variable->name == name)
      return element(value, place);
    if (variable->is(Op::Get) && variable->name == place.key && variable->operand(1)->name == name)
      return import(context.terms, value);
  }
  return nullptr;
}

void Statics::noteConstants(Term heap) {
  std::vector<Assignment> found = constantsIn(context, heap);
  std::vector<Assignment> &constants = context.definition.constants;
  const auto same = [](const Assignment &a, const Assignment &b) {
    return a.variable == b.variable && a.value == b.value;
  };
  // The facts name each other's objects, so they stand or fall together.
  if (!std::exchange(hasReturned, true))
    constants = std::move(found);
  else if (!std::equal(constants.begin(), constants.end(), found.begin(), found.end(), same))
    llvm::erase_if(constants, [&](const Assignment &fact) {
      return !fact.value->is(Op::Const) || !fact.variable->operand(1)->is(Op::Statics) ||
             llvm::none_of(found, [&](const Assignment &other) { return same(fact, other); });
    });
}

bool Statics::isRunning(const ClassFile &owner) {
  return llvm::is_contained(context.hierarchy.initialisationOrder(context.subject.owner), &owner);
}

bool Statics::orderMatters(const Effects &effects) {
  const ClassFile *self = context.hierarchy.find(context.subject.owner);
  if (!self || self->isSystem)
    return false;
  const auto isForeign = [&](const Write &write) {
    if (write.scope == Write::One && write.object->is(Op::Statics))
      return !isBeingInitialised(write.key);
    const Field *field = write.scope == Write::All && write.key.str().contains(':')
                             ? declaration(write.key)
                             : nullptr;
    return write.scope == Write::One ||
           (field && (field->access & AccStatic) != 0 && !isBeingInitialised(write.key));
  };
  return !hasReturned || context.definition.readsUserStatics ||
         llvm::any_of(effects.writes, isForeign) ||
         llvm::any_of(
             context.hierarchy.initialisationOrder(self->name),
             [&](const ClassFile *owner) { return owner != self && runsAtFirstUse(*owner); });
}

void Statics::initialise(State state, Symbol name, Outcomes &outcomes) {
  if (name.str().contains('(')) {
    const Method *method = context.hierarchy.resolveMethod(name);
    name = method ? method->owner : Symbol();
  } else if (name.str().contains(':')) {
    name = declaration(name) ? declaration(name)->owner : Symbol();
  }
  const ClassFile *owner = name ? context.hierarchy.find(name) : nullptr;
  if (const std::optional<State> ready = owner ? ensure(state, *owner, outcomes) : state)
    outcomes.returned.push_back({*ready, nullptr});
}

std::optional<State> Statics::ensureSupertypes(State state, const ClassFile &owner,
                                               Outcomes &outcomes) {
  std::optional<State> ready = state;
  const std::vector<const ClassFile *> order = context.hierarchy.initialisationOrder(owner.name);
  // The nearest superclass sees to those before it, since it counts as started while they run.
  auto first = order.begin();
  for (auto type = order.begin(); type != order.end(); ++type)
    if (*type != &owner && !(*type)->has(AccInterface))
      first = type;
  for (const ClassFile *earlier : llvm::make_range(first, order.end()))
    if (ready && earlier != &owner)
      ready = ensure(*ready, *earlier, outcomes);
  return ready;
}

std::optional<State> Statics::ensure(State state, const ClassFile &owner, Outcomes &outcomes) {
  if (owner.isSystem || isRunning(owner))
    return state;
  if (!runsAtFirstUse(owner)) {
    if (owner.initialiser())
      insertSorted(context.definition.initialised, owner.name);
    return ensureSupertypes(state, owner, outcomes);
  }
  Paths &paths = context.paths;
  context.facts.moveTo(state.path);
  Term stage = context.heap.read(
      state.heap, {initialisationField(owner.name), context.terms.make(Op::Statics)});
  Term isFirst = context.simplify.equal(stage, context.terms.integer(Uninitialised));
  Term hasFailed = context.simplify.equal(stage, context.terms.integer(Erroneous));
  Outcomes ready{.catches = true};
  const auto [failed, sound] = paths.fork(state, hasFailed);
  if (failed)
    paths.raise(*failed, paths.raised("java.lang.NoClassDefFoundError"), outcomes);
  const auto [first, later] = sound ? paths.fork(*sound, isFirst) : Fork{};
  if (first)
    runInitialiser(*first, owner, ready);
  if (later)
    ready.returned.push_back({*later, nullptr});
  for (const Arrival &thrown : ready.thrown)
    paths.raise(thrown.state, thrown.value, outcomes);
  return ready.returned.empty() ? std::nullopt : std::optional(paths.join(ready.returned).state);
}

void Statics::runInitialiser(State state, const ClassFile &owner, Outcomes &outcomes) {
  Paths &paths = context.paths;
  const auto entering = [&](State at, InitialisationState stage) {
    context.facts.moveTo(at.path);
    at.heap = context.heap.write(at.heap,
                                 {initialisationField(owner.name), context.terms.make(Op::Statics)},
                                 context.terms.integer(stage));
    return at;
  };
  Outcomes ran{.catches = true};
  if (const std::optional<State> ready =
          ensureSupertypes(entering(state, Initialising), owner, ran))
    context.calls.call(*ready, owner.initialiser()->id, {}, ran);
  outcomes.returned.append(ran.returned);
  for (const Arrival &thrown : ran.thrown) {
    const State failed = entering(thrown.state, Erroneous);
    Term error = context.terms.named(Op::Class, Symbol("java.lang.Error"));
    const auto [isError, isOther] =
        paths.fork(failed, context.simplify(Op::InstanceOf, {thrown.value, error}));
    if (isError)
      paths.raise(*isError, thrown.value, outcomes);
    if (!isOther)
      continue;
    // The JVM wraps any other exception, by the constructor that takes a cause.
    const Arrival cause = paths.materialise({*isOther, thrown.value});
    Term wrapper = context.terms.make(
        Op::New, context.terms.named(Op::Class, Symbol("java.lang.ExceptionInInitializerError")),
        {.number = context.sites.add()});
    Outcomes built{.catches = true};
    context.calls.call(
        cause.state, Symbol("java.lang.ExceptionInInitializerError.<init>(Ljava/lang/Throwable;)V"),
        {wrapper, cause.value}, built);
    for (const Arrival &arrival : llvm::concat<Arrival>(built.returned, built.thrown))
      paths.raise(arrival.state, arrival.value ? arrival.value : wrapper, outcomes);
  }
}

} // namespace bytespec
