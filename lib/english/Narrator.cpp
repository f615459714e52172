// Tells an outline's statements in order, keeping the timeline in step.
#include "english/Clause.h"

namespace bytespec::english {
namespace {

class Narrator {
public:
  Narrator(const Unit &unit, const Outline &outline, Wording &wording)
      : unit(unit), outline(outline), wording(wording), fragments(wording.fragments),
        timeline(wording.timeline), mentions(wording.mentions) {}
  Story tell(const Block &block);

private:
  /// What has happened by the time that the innermost loop is left.
  struct Departure {
    size_t loopMark;
    std::optional<size_t> wordingMark = {};
    std::vector<Moment> moments = {};
  };

  Clause head(const Statement &statement);
  Clause tellTest(const Statement &branch);
  Clause tellCall(const Step &step);
  Clause tellExit(const Step &step);
  Clause tellAssignments(llvm::ArrayRef<Assignment> assignments);
  Fragment *tellStart(const Statement &loop);
  Clause tellLoopHead(const Statement &loop);
  Fragment *tellCounter(const Statement &loop, Term start);
  void tellBranches(const Statement &statement, Clause &clause);
  void tellRounds(const Statement &loop, Clause &clause);
  void noteDeparture();
  Fragment *nameOf(Term variable) {
    return fragments.word(wording.glossary.nameOf(variable, wording.types.of(variable)));
  }
  bool isMentioned(Op op, const Step &call) const;

  const Unit &unit;
  const Outline &outline;
  Wording &wording;
  Fragments &fragments;
  Timeline &timeline;
  const Mentions &mentions;
  std::vector<Departure> departures;
};

Story Narrator::tell(const Block &block) {
  Story story;
  for (const Statement &statement : block) {
    const Moment first = timeline.now();
    wording.firstCall = statement.firstCall;
    ++fragments.position;
    Clause &clause = story.emplace_back(head(statement));
    clause.calls = std::exchange(wording.callsMade, {});
    clause.first = first;
    clause.last = timeline.now();
    if (statement.kind == Statement::If)
      tellBranches(statement, clause);
    else if (statement.kind == Statement::Loop)
      tellRounds(statement, clause);
    // After a loop, such a test tells which way out was taken.
    if (&block == &outline.statements && statement.kind == Statement::If &&
        leaves(statement.body) && statement.term->age != 0)
      timeline.assume(outline.logic.negate(statement.term));
  }
  return story;
}

Clause Narrator::head(const Statement &statement) {
  switch (statement.kind) {
  case Statement::If: return tellTest(statement);
  case Statement::Loop: return tellLoopHead(statement);
  case Statement::Call: return tellCall(*statement.step);
  case Statement::Assign: return tellAssignments(statement.assignments);
  case Statement::Assume:
    return {Clause::Act, "assumes that", wording.condition(statement.step->guard)};
  case Statement::Exit: return tellExit(*statement.step);
  case Statement::Again: return {Clause::Exit, "starts the next round"};
  case Statement::Leave: noteDeparture(); return {Clause::Exit, "leaves the loop"};
  case Statement::Write: break;
  }
  const Action action = wording.write(statement.term);
  return {Clause::Act, action.verb, action.rest};
}

Clause Narrator::tellTest(const Statement &branch) {
  const auto [search, succeeds] = wording.searchTestedBy(branch.term);
  const bool returnsIt = search && succeeds && mentions[search] == 2 &&
                         mentions[branch.term] == 1 && branch.body.size() == 1 &&
                         branch.body.front().kind == Statement::Exit &&
                         branch.body.front().step->value == search;
  wording.suchSearch = returnsIt ? search : nullptr;
  return {.kind = Clause::If, .text = wording.condition(branch.term)};
}

bool Narrator::isMentioned(Op op, const Step &call) const {
  return mentions[outline.logic.terms.make(op, {}, {.number = call.site})] != 0;
}

Clause Narrator::tellCall(const Step &step) {
  const MemberName method = splitMethod(step.value->name);
  Fragment *call = wording.call(step);
  const Term product = outline.products.lookup(step.site);
  const bool isKept = product && mentions[product] != 0;
  Fragment *name = isKept ? nameOf(product) : nullptr;
  if (method.name == "<clinit>")
    call = wording.callReference(step);
  if (step.propagates || !step.effects.mayThrow)
    return isKept ? Clause{Clause::Let, "let", fragments.equation(name, call, Loose)}
                  : Clause{Clause::Act, "calls", call};
  Fragment *attempt = isKept ? fragments.equation(name, call, Trailing) : call;
  if (isMentioned(Op::Thrown, step)) {
    const Term thrown = outline.logic.terms.make(Op::Thrown, {}, {.number = step.site});
    attempt = fragments.make(
        Fragment::Prose, Loose,
        {{{}, attempt}, {", catching any exception as "}, {{}, wording.value(thrown)}});
  } else {
    attempt = fragments.make(Fragment::Prose, Loose, {{{}, attempt}, {", catching any exception"}});
  }
  return {Clause::Act, isKept ? "computes" : "calls", attempt};
}

Clause Narrator::tellExit(const Step &step) {
  Clause clause{.kind = Clause::Exit, .verb = "never returns", .step = &step};
  if (step.kind == Step::Return) {
    clause.verb = "returns";
    clause.text = step.value ? wording.outcome(step.value, resultType(unit.method).str()) : nullptr;
  } else if (step.kind == Step::Throw) {
    clause.verb = "throws";
    clause.text = wording.thrown(step.value, mentions[step.value] == 1);
  }
  return clause;
}

Clause Narrator::tellAssignments(llvm::ArrayRef<Assignment> assignments) {
  if (assignments.size() == 1) {
    const Action action =
        wording.assignment(assignments.front().variable, assignments.front().value);
    return {Clause::Act, action.verb, action.rest};
  }
  llvm::SmallVector<Fragment *, 4> parts;
  for (const auto &[variable, value] : assignments)
    parts.push_back(fragments.prose(
        Trailing, "$0 to $1",
        {wording.value(variable), wording.valueAs(value, wording.types.of(variable).str())}));
  return {
      Clause::Act, "sets",
      fragments.prose(Loose, "$0, all at once",
                      {fragments.list(Fragment::Prose, Primary, parts, Trailing, ", ", " and ")})};
}

Fragment *Narrator::tellCounter(const Statement &loop, Term start) {
  const bool isStrict = !loop.term->is(Op::Not);
  const Term less = isStrict ? loop.term : loop.term->operand(0);
  const bool isLeft = less->operand(0) == loop.counter, goesUp = isLeft == isStrict;
  const Term bound = less->operand(isLeft ? 1 : 0);
  const llvm::StringRef type = wording.types.of(loop.counter).str();
  return fragments.prose(
      Trailing, goesUp ? "for each $0 from $1 to $2" : "for each $0 from $1 down to $2",
      {nameOf(loop.counter), wording.valueAs(start, type),
       wording.valueAs(isStrict ? wording.offset(bound, goesUp ? -1 : 1) : bound, type)});
}

/// Null if the loop has no variables of its own.
Fragment *Narrator::tellStart(const Statement &loop) {
  llvm::SmallVector<Fragment *, 4> starts;
  Fragment *counter = nullptr;
  for (const auto [variable, value] : llvm::zip(loop.step->variables, loop.step->values)) {
    if (variable == loop.counter)
      counter = tellCounter(loop, value);
    else if (!outline.namesakes.contains(variable))
      starts.push_back(fragments.equation(
          nameOf(variable), wording.valueAs(value, wording.types.of(variable).str()), Trailing));
  }
  if (starts.empty())
    return counter;
  Fragment *listed = fragments.list(Fragment::Prose, Primary, starts, Trailing, ", ", " and ");
  if (!counter)
    return fragments.prose(Trailing, "starting with $0", {listed});
  return fragments.make(Fragment::Prose, Trailing,
                        {{"starting with "}, {{}, listed}, {", "}, {{}, counter}});
}

Clause Narrator::tellLoopHead(const Statement &loop) {
  Clause clause{.kind = Clause::Loop, .text = tellStart(loop), .step = loop.step};
  clause.verb = loop.term ? "" : "repeats";
  timeline.recordStep(*loop.step);
  wording.enterLoop(*loop.step);
  departures.push_back({timeline.mark()});
  if (loop.term && !loop.counter)
    clause.test = wording.condition(loop.term);
  if (loop.term)
    noteDeparture();
  return clause;
}

void Narrator::noteDeparture() {
  Departure &departure = departures.back();
  departure.wordingMark = departure.wordingMark.value_or(wording.mark());
  std::vector<Moment> both;
  std::ranges::set_union(departure.moments, timeline.since(departure.loopMark),
                         std::back_inserter(both));
  departure.moments = std::move(both);
}

void Narrator::tellRounds(const Statement &loop, Clause &clause) {
  clause.body = tell(loop.body);
  const Departure departure = std::move(departures.back());
  departures.pop_back();
  timeline.rewind(departure.loopMark);
  // Which way out was taken is not known.
  timeline.replay(departure.moments, outline.logic.terms.make(Op::Var, {}, {.sort = Sort::Bool}));
  // What is said after the first way out may speak of a round before the last.
  wording.forget(departure.wordingMark.value_or(wording.mark()),
                 timeline.momentOf(loop.step->site));
  wording.leaveLoop();
}

void Narrator::tellBranches(const Statement &statement, Clause &clause) {
  const size_t mark = timeline.mark();
  const auto tellBranch = [&](const Block &block, Story &story) {
    const size_t worded = wording.mark();
    story = tell(block);
    // It could not be defined before the `if`, and later steps may not have come this way.
    wording.forget(worded, clause.first + 1);
    std::vector<Moment> moments = timeline.rewind(mark);
    return leaves(block) ? std::vector<Moment>() : moments;
  };
  const std::vector<Moment> then = tellBranch(statement.body, clause.body);
  const std::vector<Moment> otherwise = tellBranch(statement.otherwise, clause.otherwise);
  timeline.replay(then, statement.term);
  timeline.replay(otherwise, outline.logic.negate(statement.term));
}

} // namespace

Story narrate(const Unit &unit, const Outline &outline, Wording &wording) {
  return Narrator(unit, outline, wording).tell(outline.statements);
}

} // namespace bytespec::english
