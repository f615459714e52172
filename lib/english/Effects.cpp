// Wording of writes, to the heap and to loop variables.
#include "english/Wording.h"
#include "english/Writes.h"

namespace bytespec::english {
namespace {

/// The variable of a copy, which is no binder's.
constexpr int64_t CopyVariable = -1;

bool isNegative(Term term) {
  return term->is(Op::Const) && isBits(term->sort) && term->number < 0 &&
         wellKnownName(term).empty();
}

llvm::StringRef stateName(int64_t state) {
  switch (state) {
  case Uninitialised: return "not yet initialised";
  case Initialising: return "initialised, or being initialised";
  default: return "unusable, since its initialiser failed";
  }
}

} // namespace

Fragment *Wording::initialisationTest(Term state, int64_t value, bool holds) {
  Fragment *subject = type(splitField(state->name).owner);
  const Tense tense = timeline.tenseOf(state->operand(0), locationOf(state));
  const llvm::StringRef pattern =
      value == Uninitialised
          ? (holds ? "$0 is not yet initialised" : "the initialisation of $0 has begun")
      : value == Erroneous ? (holds ? "$0 failed to initialise" : "$0 has not failed to initialise")
                           : (holds ? "$0 is initialised" : "$0 is not initialised");
  Fragment *test = fragments.prose(Equality, pattern, {subject});
  if (tense.kind == Tense::Past)
    return tense.since == 0 ? fragments.prose(Equality, "$0 on entry", {test})
                            : inPast(test, tense.since);
  test->readsPresent = true;
  test->moment = test->latestRead = tense.since;
  return test;
}

/// Whether the term is the present value of what the write replaces.
bool Wording::readsTargetNow(Term read, Term write) const {
  return read->is(write->is(Op::Put) ? Op::Get : Op::Elem) && read->name == write->name &&
         read->operands().drop_front() == write->operands().slice(1, write->arity - 2) &&
         timeline.tenseOf(read->operand(0), locationOf(read)).kind == Tense::Present;
}

/// "adds 1 to x", where `isOld` knows x.
std::optional<Action> Wording::increment(Term newValue, llvm::function_ref<bool(Term)> isOld) {
  const bool adds = newValue->is(Op::Add) || newValue->is(Op::FAdd);
  if (!adds && !newValue->is(Op::Sub) && !newValue->is(Op::FSub))
    return std::nullopt;
  Term old = newValue->operand(0), amount = newValue->operand(1);
  if (newValue->is(Op::Add) && !isOld(old))
    std::swap(old, amount);
  if (!isOld(old) || (makesCall(newValue) && !old->is(Op::LoopVar)))
    return std::nullopt;
  const bool isNegated = adds && isNegative(amount);
  Fragment *shown =
      narrowed(isNegated ? terms.constant(amount->sort, -amount->number) : amount, Style::Plain);
  if (adds && !isNegated)
    return Action{"adds", fragments.prose(Trailing, "$0 to $1", {shown, value(old)})};
  return Action{"subtracts", fragments.prose(Trailing, "$0 from $1", {shown, value(old)})};
}

Action Wording::assignment(Term variable, Term newValue) {
  if (const auto action = increment(newValue, [&](Term term) { return term == variable; }))
    return *action;
  return {"sets", fragments.prose(Loose, "$0 to $1",
                                  {value(variable), outcome(newValue, types.of(variable).str())})};
}

/// Of a ghost field that holds text.
std::optional<Action> Wording::appendText(Term write) {
  llvm::SmallVector<Term, 8> parts;
  Term start = write->operand(2);
  for (; start->is(Op::Concat); start = start->operand(0))
    parts.push_back(start->operand(1));
  if (parts.empty() || !readsTargetNow(start, write) || makesCall(write))
    return std::nullopt;
  Term added = parts.pop_back_val();
  while (!parts.empty())
    added = terms.make(Op::Concat, {added, parts.pop_back_val()});
  Fragment *shown = appended(added);
  if (!targetOf(write)->is(Op::Statics))
    return Action{"appends",
                  fragments.prose(Trailing, "$0 to $1", {shown, value(targetOf(write))})};
  return Action{"prints", splitField(write->name).name == "errors"
                              ? fragments.prose(Trailing, "$0 to System.err", {shown})
                              : shown};
}

/// Empty if neither array's type is known.
Symbol Wording::elementKeyOf(Term copy) {
  for (const size_t index : {3, 1})
    if (const Symbol type = types.of(copy->operand(index)); isArray(type.str()))
      return elementKey(type.str());
  return {};
}

/// The write is told before its values, which are all read before any element changes.
Action Wording::writeRange(Term write, bool isTold) {
  const bool isCopy = write->is(Op::Copy);
  const Term k = isCopy ? terms.make(Op::Bound, {}, {.number = CopyVariable, .sort = Sort::Int})
                        : write->operand(0);
  const auto at = [&](Term start) {
    return start->isConstant(0)   ? k
           : start->is(Op::Const) ? offset(k, start->number)
                                  : terms.make(Op::Add, {start, k});
  };
  const Symbol key = isCopy ? elementKeyOf(write) : write->name;
  if (!key) {
    Fragment *what = fragments.prose(
        Trailing, "$0 elements of $1, from index $2, to $3, from index $4",
        {value(write->operand(5)), value(write->operand(3)), value(write->operand(4)),
         value(write->operand(1)), value(write->operand(2))});
    if (isTold)
      timeline.recordWrite(write);
    return {"copies", what};
  }
  Fragment *span = isCopy ? range(terms.integer(0), write->operand(5))
                          : range(write->operand(1), write->operand(2));
  span->precedence = Primary;
  Fragment *place = fragments.code(
      Primary, "$0[$1]", {value(targetOf(write)), value(isCopy ? at(write->operand(2)) : k)});
  if (isTold)
    timeline.recordWrite(write);
  const Term element =
      isCopy
          ? terms.make(Op::Elem, {baseOf(write), write->operand(3), at(write->operand(4))}, {key})
          : write->operand(3);
  const llvm::StringRef arrayType = types.of(targetOf(write)).str();
  Fragment *rest = fragments.prose(
      Loose, "each $0 $1, $2 becomes $3",
      {value(k), span, place, valueAs(element, isArray(arrayType) ? componentOf(arrayType) : "")});
  rest->binds = value(k)->freeVariables;
  rest->freeVariables &= ~rest->binds;
  return {"for", rest};
}

Action Wording::describeWrite(Term write, bool isTold) {
  if (write->is(Op::Copy) || write->is(Op::SetRange))
    return writeRange(write, isTold);
  const Term newValue = write->operands().back();
  const MemberName member = write->is(Op::Put) ? splitField(write->name) : MemberName{};
  std::optional<Action> action;
  if (write->is(Op::Clone))
    action = {"copies", fragments.prose(Trailing, "every field of $0 to $1",
                                        {value(newValue), value(targetOf(write))})};
  else if (member.name == "<state>" && newValue->is(Op::Const))
    action = {"marks",
              fragments.make(Fragment::Prose, Trailing,
                             {{{}, type(member.owner)}, {" as "}, {stateName(newValue->number)}})};
  else if (member.type == "text")
    action = appendText(write);
  else
    action = increment(newValue, [&](Term term) { return readsTargetNow(term, write); });
  if (!action) {
    const Term place = terms.make(write->is(Op::Put) ? Op::Get : Op::Elem,
                                  write->operands().drop_back(), {write->name});
    Fragment *target = access(place, std::nullopt);
    action = {"sets", fragments.prose(Loose, "$0 to $1",
                                      {target, outcome(newValue, types.of(place).str())})};
  }
  if (isTold)
    timeline.recordWrite(write);
  return *action;
}

Action Wording::write(Term write) { return describeWrite(write, /*isTold=*/true); }

} // namespace bytespec::english
