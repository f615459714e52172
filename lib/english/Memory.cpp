// Wording of what depends on the heap: fields, elements and calls.
#include "english/Wording.h"
#include "english/Writes.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

constexpr llvm::StringLiteral TheOld = "the old ";

bool isThis(const Unit &unit, Term term) {
  return term->is(Op::Param) && term->number == 0 && !unit.isStatic();
}

} // namespace

Fragment *Wording::staticMember(const MemberName &member) {
  if (member.name == "<state>")
    return fragments.prose(Trailing, "the state of $0", {type(member.owner)});
  if (member.name == "$VALUES")
    return fragments.word(typeNames(member.owner) + ".values()");
  // A constant cannot be taken for a variable.
  const bool isBare = member.owner == owner && llvm::none_of(member.name, llvm::isLower) &&
                      !supply.isTaken(Symbol(member.name));
  return fragments.word((isBare ? "" : typeNames(member.owner) + ".") + printable(member.name));
}

Fragment *Wording::field(Symbol key, Term object, llvm::function_ref<Fragment *(Term)> operand) {
  const MemberName member = splitField(key);
  if (object->is(Op::Statics) && member.type == "text")
    return fragments.prose(Leading, member.name == "errors" ? "the error output" : "the output");
  if (object->is(Op::Statics))
    return staticMember(member);
  if (member.name.starts_with("this$") && isThis(unit, object))
    return fragments.word(typeNames(member.type) + ".this");
  Fragment *holder = operand(object);
  if (member.type == "text")
    return fragments.prose(Leading, "the text of $0", {holder});
  // A field that hides another.
  if (fieldsByName.try_emplace({object, member.name}, key).first->second != key)
    holder = fragments.code(Cast, "($0) $1", {type(member.owner), holder});
  return fragments.make(
      Fragment::Code, Primary,
      {{{}, holder, Primary}, {fragments.save("." + printable(sourceName(member.name)))}});
}

/// Under a past tense, which covers the whole of `a.b[i]`, operands say only where theirs differs.
Fragment *Wording::access(Term read, std::optional<Moment> past) {
  const auto inTense = [&](Fragment *part) {
    if (!past)
      return part;
    if (const auto found = pastAccesses.find(part);
        found != pastAccesses.end() && found->second.second == *past)
      return found->second.first;
    return part->readsPresent && part->latestRead > *past
               ? fragments.prose(Trailing, "$0 as it is now", {part})
               : part;
  };
  const auto operand = [&](Term term) { return inTense(value(term)); };
  switch (read->op) {
  case Op::Get: return field(read->name, read->operand(1), operand);
  case Op::Elem:
    return fragments.code(Primary, "$0[$1]",
                          {operand(read->operand(1)), operand(read->operand(2))});
  case Op::Apply:
    return invocation(
        read, [&](Term term, llvm::StringRef type) { return inTense(valueAs(term, type)); });
  default: return operation(read);
  }
}

Fragment *Wording::callReference(const Step &step) {
  const MemberName method = splitMethod(step.value->name);
  Fragment *reference = fragments.word(calleeName(step.value->name));
  reference->moment = timeline.momentOf(step.site);
  if (callsByName.lookup(method.name) < 2 || reference->moment == 0)
    return reference;
  return fragments.prose(Leading, "$0 in step\x01$1",
                         {reference, fragments.stepNumber(reference->moment)});
}

Fragment *Wording::inPast(Fragment *access, Moment moment) {
  const Step *step = timeline.stepAt(moment);
  Fragment *result = nullptr;
  if (moment == 0)
    result = fragments.make(Fragment::Prose, Leading, {{TheOld}, {{}, access, Leading}});
  else if (step && step->kind == Step::Call)
    result = fragments.prose(Trailing, "$0 after the call to $1", {access, callReference(*step)});
  else if (step && !loops.empty() && step == loops.back())
    result = fragments.prose(Trailing, "$0 at the start of the round", {access});
  else
    result = fragments.prose(
        Trailing, step ? "$0 at the start of the last round of step\x01$1" : "$0 after step\x01$1",
        {access, fragments.stepNumber(moment)});
  result->moment = std::max(result->moment, moment);
  pastAccesses[result] = {access, moment};
  return result;
}

Fragment *Wording::read(Term term) {
  const Location location = locationOf(term);
  const Tense tense = timeline.tenseOf(term->operand(0), location);
  if (tense.kind == Tense::Untold)
    return readOverWrite(term);
  if (tense.kind == Tense::Past)
    return inPast(access(term, tense.since), tense.since);
  Fragment *result = access(term, std::nullopt);
  // An operand may have made a call.
  if (makesCall(term) && timeline.tenseOf(term->operand(0), location).kind == Tense::Past)
    return inPast(result, tense.since);
  result->readsPresent = true;
  result->latestRead = std::max(result->latestRead, tense.since);
  result->moment = std::max(result->moment, tense.since);
  return result;
}

/// A read that sees a write which the reader is not told of, since nothing lasting comes of it.
Fragment *Wording::readOverWrite(Term term) {
  const auto on = [&](Term heap) {
    llvm::SmallVector<Term, 6> operands(term->operands());
    operands.front() = heap;
    return terms.make(term->op, operands, term->payload());
  };
  const Term heap = term->operand(0);
  if (heap->is(Op::Ite))
    return value(
        terms.make(Op::Ite, {heap->operand(0), on(heap->operand(1)), on(heap->operand(2))}));
  if (!timeline.mayAffect(heap, locationOf(term)))
    return value(on(baseOf(heap)));
  if (term->name == heap->name &&
      ((term->is(Op::Get) && heap->is(Op::Put)) || (term->is(Op::Elem) && heap->is(Op::SetElem)))) {
    Term same = terms.boolean(true);
    for (size_t i = 1; i < term->arity; ++i)
      if (term->operand(i) != heap->operand(i))
        same = logic.both(same, terms.make(Op::Eq, {term->operand(i), heap->operand(i)}));
    const Term written = heap->operands().back();
    return value(same->isTrue() ? written : terms.make(Op::Ite, {same, written, on(baseOf(heap))}));
  }
  Fragment *before = value(on(baseOf(heap)));
  const Action action = describeWrite(heap, /*isTold=*/false);
  return fragments.prose(
      Loose, "$0, supposing that it $1 $2",
      {before, fragments.make(Fragment::Prose, Primary, {{action.verb}}), action.rest});
}

Fragment *Wording::invocation(Term head,
                              llvm::function_ref<Fragment *(Term, llvm::StringRef)> operand) {
  const MemberName method = splitMethod(head->name);
  const Signature signature = parseSignature(method.type).value_or(Signature{});
  llvm::ArrayRef<Term> operands = head->operands().drop_front(head->is(Op::Apply) ? 1 : 0);
  const Term receiver = operands.size() > signature.parameters.size() ? operands.front() : nullptr;
  const bool isConstructor = receiver && method.name == "<init>";
  const bool isOwn = receiver && isThis(unit, receiver),
             isMade = isConstructor && outline.producers.contains(receiver) &&
                      outline.producers.lookup(receiver)->value == head;
  const MemberName self = splitMethod(unit.method);

  Fragment *callee = nullptr;
  if (isConstructor && isOwn)
    callee = fragments.word(method.owner == owner ? "this" : "super");
  else if (isConstructor)
    callee = fragments.word((isMade ? "new " : "") + typeNames(method.owner));
  else if (!receiver)
    callee = fragments.word((method.owner == owner ? "" : typeNames(method.owner) + ".") +
                            methodName(method.name));
  else if (isOwn && !head->is(Op::InvokeVirtual) && method.owner != owner &&
           method.name == self.name)
    callee = fragments.word("super." + printable(method.name));
  else
    callee = fragments.make(
        Fragment::Code, Primary,
        {{{}, operand(receiver, ""), Primary}, {fragments.save("." + methodName(method.name))}});

  llvm::SmallVector<Fragment *, 6> arguments;
  for (const auto [index, argument] : llvm::enumerate(operands.drop_front(receiver ? 1 : 0)))
    arguments.push_back(operand(
        argument, index < signature.parameters.size() ? signature.parameters[index].str() : ""));
  Fragment *call =
      fragments.make(Fragment::Code, Primary,
                     {{{}, callee},
                      {"("},
                      {{}, fragments.list(Fragment::Code, Loose, arguments, Trailing, ", ", ", ")},
                      {")"}});
  return isConstructor && !isOwn && !isMade
             ? fragments.prose(Trailing, "the constructor $0 on $1", {call, operand(receiver, "")})
             : call;
}

Fragment *Wording::call(const Step &step) {
  Fragment *result =
      invocation(step.value, [&](Term term, llvm::StringRef type) { return valueAs(term, type); });
  timeline.recordStep(step);
  callsMade.push_back(&step);
  result->moment = timeline.now();
  return result;
}

Fragment *Wording::product(Term term) {
  const Step *step = outline.producers.lookup(term);
  if (!step || !outline.inlined.contains(term)) {
    Fragment *name = fragments.word(nameFor(term));
    name->moment = step ? timeline.momentOf(step->site) : timeline.now();
    return name;
  }
  if (timeline.momentOf(step->site) != 0)
    return fragments.prose(Leading, "the result of $0", {callReference(*step)});
  Fragment *made = call(*step);
  made->isObject = true;
  return made;
}

} // namespace bytespec::english
