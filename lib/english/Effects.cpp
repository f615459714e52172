// Wording of writes, to the heap and to loop variables.
#include "english/Wording.h"
#include "ir/Writes.h"

namespace bytespec::english {
namespace {

/// The variable of a copy, which is no binder's.
constexpr int64_t CopyVariable = -1;
/// How many summands `x + a + b` may have after its x.
constexpr size_t MostSummands = 8;

llvm::StringRef stateTest(int64_t state, bool holds) {
  switch (state) {
  case Uninitialised: return holds ? "$0 is not yet initialised" : "$0 has begun to initialise";
  case Erroneous: return holds ? "$0 failed to initialise" : "$0 has not failed to initialise";
  default: return holds ? "$0 is initialised" : "$0 is not initialised";
  }
}

llvm::StringRef stateChange(int64_t state) {
  switch (state) {
  case Uninitialised: return "$0 as not initialised";
  case Erroneous: return "$0 as having failed to initialise";
  default: return "$0 as initialised";
  }
}

/// The read that sees what a `put` or a `set-elem` replaces.
Term placeOf(TermPool &terms, Term write) {
  return terms.make(write->is(Op::Put) ? Op::Get : Op::Elem, write->operands().drop_back(),
                    {write->name});
}

/// Whether the field is a better name for the value than the value's own wording.
bool isWorthHolding(Term write) {
  const Term object = objectWritten(write), stored = write->operand(2);
  const bool isComputed = formOf(stored->op).precedence < Cast && !stored->is(Op::Const);
  return write->is(Op::Put) && (object->is(Op::Param) || object->is(Op::Statics)) &&
         (stored->is(Op::New) || isComputed) && stored->sort != Sort::Text;
}

} // namespace

Fragment *Wording::initialisationTest(Term state, int64_t value, bool holds) {
  const Tense tense = timeline.tenseOf(state->operand(0), locationOf(state));
  Fragment *test =
      fragments.prose(Equality, stateTest(value, holds), {type(splitField(state->name).owner)});
  if (tense.kind == Tense::Past && tense.since != 0)
    return inPast(test, tense);
  if (tense.kind == Tense::Past)
    test = fragments.make(Fragment::Prose, Equality, {{{}, test}, {" on entry"}});
  test->hasTense = test->isRead = true;
  test->moment = test->latestRead = tense.since;
  return test;
}

/// `place` is a loop variable or a read.
bool Wording::isValueOf(Term term, Term place) {
  return place->is(Op::LoopVar) ? outline.original(term) == outline.original(place)
                                : timeline.isHeldBy(term, locationOf(place));
}

/// "adds 1 to x". A call in the amount might change a field after it has been read.
std::optional<Action> Wording::increment(Term newValue, Term place) {
  bool adds = newValue->is(Op::Add) || newValue->is(Op::FAdd);
  if ((!adds && !newValue->is(Op::Sub) && !newValue->is(Op::FSub)) ||
      (makesCall(newValue) && !place->is(Op::LoopVar)))
    return std::nullopt;
  Term old = newValue->operand(0), amount = newValue->operand(1);
  if (newValue->is(Op::Add) && isValueOf(amount, place))
    std::swap(old, amount);
  for (size_t i = 0;
       i < MostSummands && newValue->is(Op::Add) && old->is(Op::Add) && !isValueOf(old, place);
       ++i) {
    amount = terms.make(Op::Add, {old->operand(1), amount});
    old = old->operand(0);
  }
  if (!isValueOf(old, place))
    return std::nullopt;
  if (adds && isNegative(amount)) {
    amount = terms.constant(amount->sort, -amount->number);
    adds = false;
  }
  Fragment *shown = narrowed(amount, Style::Plain),
           *target = place->is(Op::LoopVar) ? value(place) : this->place(place);
  return Action{adds ? "adds" : "subtracts",
                fragments.prose(Trailing, adds ? "$0 to $1" : "$0 from $1", {shown, target})};
}

Action Wording::assignment(Term variable, Term newValue) {
  if (const auto action = increment(newValue, variable))
    return *action;
  return {"sets", fragments.prose(Loose, "$0 to $1",
                                  {value(variable), outcome(newValue, types.of(variable).str())})};
}

/// Of a ghost field that holds text.
std::optional<Action> Wording::appendText(Term write) {
  const Term place = placeOf(terms, write);
  llvm::SmallVector<Term, 8> parts;
  Term start = write->operand(2);
  for (; start->is(Op::Concat) && !isValueOf(start, place); start = start->operand(0))
    parts.push_back(start->operand(1));
  if (parts.empty() || !isValueOf(start, place) || makesCall(write->operand(2)))
    return std::nullopt;
  Term added = parts.pop_back_val();
  while (!parts.empty())
    added = terms.make(Op::Concat, {added, parts.pop_back_val()});
  Fragment *shown = appended(added);
  if (!objectWritten(write)->is(Op::Statics))
    return Action{"appends",
                  fragments.prose(Trailing, "$0 to $1", {shown, value(objectWritten(write))})};
  // Actions with one verb are said together, so each stream has its own.
  if (splitField(write->name).name == "errors")
    return Action{"writes", fragments.prose(Trailing, "$0 to System.err", {shown})};
  return Action{"prints", shown};
}

/// That of references, if neither array's type is known.
Symbol Wording::elementKeyOf(Term copy) {
  for (const size_t index : {3, 1})
    if (const Symbol type = types.of(copy->operand(index)); isArray(type.str()))
      return elementKey(type.str());
  return elementKey("java.lang.Object[]");
}

/// The write is recorded before its values are worded, since all are read before any is written.
Action Wording::writeRange(Term write, bool isTold) {
  const bool isCopy = write->is(Op::Copy);
  const Term k = isCopy ? terms.make(Op::Bound, {}, {.number = CopyVariable, .sort = Sort::Int})
                        : write->operand(0);
  const auto at = [&](Term start) {
    return start->isConstant(0)   ? k
           : start->is(Op::Const) ? offset(k, start->number)
                                  : terms.make(Op::Add, {start, k});
  };
  Fragment *span = isCopy ? range(terms.integer(0), write->operand(5))
                          : range(write->operand(1), write->operand(2));
  Fragment *array = value(objectWritten(write));
  const llvm::StringRef arrayType = types.of(objectWritten(write)).str();
  const Term element =
      isCopy ? terms.make(Op::Elem, {heapUnder(write), write->operand(3), at(write->operand(4))},
                          {elementKeyOf(write)})
             : write->operand(3);
  return {"for", binding(k, [&](Fragment *name) {
            Fragment *place = fragments.code(Primary, "$0[$1]",
                                             {array, value(isCopy ? at(write->operand(2)) : k)});
            if (isTold)
              timeline.recordWrite(write);
            Fragment *shown = valueAs(element, isArray(arrayType) ? componentOf(arrayType) : "");
            return fragments.prose(Loose, "each $0 $1, $2 becomes $3", {name, span, place, shown});
          })};
}

Action Wording::writePlace(Term write) {
  const Term newValue = write->operands().back(), read = placeOf(terms, write);
  const MemberName member = write->is(Op::Put) ? splitField(write->name) : MemberName{};
  if (member.name == "<state>" && newValue->is(Op::Const))
    return {"marks",
            fragments.prose(Trailing, stateChange(newValue->number), {type(member.owner)})};
  if (const auto action = member.type == "text" ? appendText(write) : increment(newValue, read))
    return *action;
  return {"sets", fragments.prose(Loose, "$0 to $1",
                                  {place(read), outcome(newValue, types.of(read).str())})};
}

Action Wording::describeWrite(Term write, bool isTold) {
  if (write->is(Op::Copy) || write->is(Op::SetRange))
    return writeRange(write, isTold);
  const Action action =
      write->is(Op::Clone)
          ? Action{"copies",
                   fragments.prose(Trailing, "every field of $0 to $1",
                                   {value(write->operand(2)), value(objectWritten(write))})}
          : writePlace(write);
  if (isTold)
    timeline.recordWrite(write);
  if (isTold && isWorthHolding(write))
    holders[write->operand(2)] = placeOf(terms, write);
  return action;
}

} // namespace bytespec::english
