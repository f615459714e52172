// Gives loops the shape that they have in source: a test at the head, assignments one after the
// other, and a counter where there is one.
#include "english/Outline.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::english {
namespace {

constexpr unsigned DeepestSplit = 3;
/// With more variables than this, they are simply assigned all at once.
constexpr size_t MostOrdered = 64;

/// Turns the values that one Again gives all at once into statements that are read in turn.
class Assigner {
public:
  Assigner(const Outline &outline, const Step &loop, Block &block)
      : outline(outline), loop(loop), block(block) {}
  void assign(std::vector<Assignment> updates, const Literals &guard, unsigned depth = 0);

private:
  uint64_t variablesIn(Term term);
  bool split(llvm::ArrayRef<Assignment> updates, const Literals &guard, unsigned depth);
  const Assignment *findUnread(llvm::ArrayRef<Assignment> updates);

  const Outline &outline;
  const Step &loop;
  Block &block;
  llvm::DenseMap<Term, uint64_t> masks;
};

/// A bit for each of the loop's variables.
uint64_t Assigner::variablesIn(Term term) {
  if (const auto found = masks.find(term); found != masks.end())
    return found->second;
  uint64_t mask = 0;
  const auto isSame = [&](Term variable) {
    return outline.original(variable) == outline.original(term);
  };
  if (const auto found = llvm::find_if(loop.variables, isSame); found != loop.variables.end())
    mask = uint64_t{1} << (found - loop.variables.begin()) % MostOrdered;
  else if (term->age >= loop.site || term->is(Op::New))
    forEachMention(outline, term, [&](Term operand) { mask |= variablesIn(operand); });
  return masks[term] = mask;
}

/// One whose variable no other reads. A counter waits, since it customarily comes last.
const Assignment *Assigner::findUnread(llvm::ArrayRef<Assignment> updates) {
  const Assignment *found = nullptr;
  for (const Assignment &update : updates) {
    const auto readsIt = [&](const Assignment &other) {
      return &other != &update && (variablesIn(other.value) & variablesIn(update.variable)) != 0;
    };
    if (llvm::any_of(updates, readsIt))
      continue;
    if (!update.value->is(Op::Add) || !update.value->operand(1)->is(Op::Const))
      return &update;
    found = found ? found : &update;
  }
  return found;
}

/// Tests once a condition that all the values depend on.
bool Assigner::split(llvm::ArrayRef<Assignment> updates, const Literals &guard, unsigned depth) {
  const Term first = updates.front().value;
  const auto sharesTest = [&](const Assignment &update) {
    return update.value->is(Op::Ite) && update.value->operand(0) == first->operand(0);
  };
  if (depth == DeepestSplit || !first->is(Op::Ite) || !llvm::all_of(updates, sharesTest) ||
      (updates.size() == 1 && !llvm::is_contained(first->operands(), updates.front().variable)))
    return false;
  for (const size_t side : {1, 2}) {
    std::vector<Assignment> chosen;
    for (const Assignment &update : updates)
      chosen.push_back({update.variable, update.value->operand(side)});
    Literals inner = guard;
    inner.push_back(side == 1 ? first->operand(0) : outline.logic.negate(first->operand(0)));
    assign(std::move(chosen), inner, depth + 1);
  }
  return true;
}

void Assigner::assign(std::vector<Assignment> updates, const Literals &guard, unsigned depth) {
  llvm::erase_if(updates, [&](const Assignment &update) {
    return outline.original(update.variable) == outline.original(update.value);
  });
  // Those that read only themselves can follow all the others.
  const auto selfish =
      std::stable_partition(updates.begin(), updates.end(), [&](const Assignment &update) {
        return variablesIn(update.value) != variablesIn(update.variable) ||
               update.value->is(Op::Ite) || loop.variables.size() > MostOrdered;
      });
  const std::vector<Assignment> last(selfish, updates.end());
  updates.erase(selfish, updates.end());
  const auto emit = [&](std::vector<Assignment> group) {
    append(outline.logic, block, guard,
           {.kind = Statement::Assign, .assignments = std::move(group)});
  };
  while (!updates.empty() && !split(updates, guard, depth)) {
    const Assignment *unread = loop.variables.size() > MostOrdered ? nullptr : findUnread(updates);
    if (!unread) {
      emit(std::move(updates));
      break;
    }
    if (!split(*unread, guard, depth))
      emit({*unread});
    updates.erase(updates.begin() + (unread - updates.data()));
  }
  for (const Assignment &update : last)
    emit({update});
}

void spellOut(const Outline &outline, Block &block, const Step *loop) {
  for (Statement &statement : block) {
    spellOut(outline, statement.body, statement.kind == Statement::Loop ? statement.step : loop);
    spellOut(outline, statement.otherwise, loop);
  }
  if (!loop || block.empty() || block.back().kind != Statement::Again)
    return;
  Statement again = std::move(block.back());
  block.pop_back();
  std::vector<Assignment> updates;
  for (const auto [variable, value] : llvm::zip(loop->variables, again.step->values))
    updates.push_back({variable, value});
  Assigner(outline, *loop, block).assign(std::move(updates), {});
  block.push_back(std::move(again));
}

/// Makes the end of the block mean "next round", where it meant "the loop is over".
void invertEnd(const Logic &logic, Block &block) {
  while (!block.empty() && block.back().kind == Statement::If && block.back().otherwise.empty() &&
         (block.back().body.empty() || block.back().body.back().kind != Statement::Exit)) {
    Block rest = std::exchange(block.back().body, {{Statement::Leave}});
    block.back().term = logic.negate(block.back().term);
    if (rest.empty())
      return block.push_back({Statement::Leave});
    llvm::move(rest, std::back_inserter(block));
  }
  if (!block.empty() && block.back().kind == Statement::Again) {
    block.pop_back();
  } else if (!block.empty() && block.back().kind == Statement::If &&
             !block.back().otherwise.empty()) {
    invertEnd(logic, block.back().body);
    invertEnd(logic, block.back().otherwise);
  } else if (!leaves(block)) {
    block.push_back({Statement::Leave});
  }
}

void moveTestToHead(const Logic &logic, Statement &loop) {
  if (loop.body.empty())
    return;
  const Statement &first = loop.body.front();
  if (first.kind != Statement::If || !first.otherwise.empty() || first.body.size() != 1 ||
      first.body.front().kind != Statement::Leave)
    return;
  loop.term = logic.negate(first.term);
  loop.firstCall = first.firstCall;
  loop.body.erase(loop.body.begin());
}

/// Whether every round adds `stride` to the variable.
bool stepsBy(const Step &loop, Term variable, int64_t stride) {
  const size_t index = llvm::find(loop.variables, variable) - loop.variables.begin();
  return index < loop.variables.size() && llvm::all_of(
                                              loop.body,
                                              [&](const Step &step) {
                                                if (step.kind != Step::Again)
                                                  return true;
                                                const Term value = step.values[index];
                                                return value->is(Op::Add) &&
                                                       value->operand(0) == variable &&
                                                       value->operand(1)->isConstant(stride);
                                              });
}

/// A test that lets the variable reach its bound might never fail, unless the bound is known.
Term counterOf(const Statement &loop) {
  const bool isStrict = !loop.term->is(Op::Not);
  const Term less = isStrict ? loop.term : loop.term->operand(0);
  if (!less->is(Op::Lt))
    return nullptr;
  for (const size_t side : {0, 1}) {
    const Term variable = less->operand(side), bound = less->operand(1 - side);
    const bool isReachable = isStrict || (bound->is(Op::Const) && bound->number > INT32_MIN &&
                                          bound->number < INT32_MAX);
    if (bound->age < loop.step->site && isReachable &&
        stepsBy(*loop.step, variable, (side == 0) == isStrict ? 1 : -1))
      return variable;
  }
  return nullptr;
}

void dropSteps(Block &block, Term counter) {
  llvm::erase_if(block, [&](const Statement &statement) {
    return statement.assignments.size() == 1 && statement.assignments.front().variable == counter;
  });
  for (Statement &statement : block)
    if (statement.kind == Statement::If) {
      dropSteps(statement.body, counter);
      dropSteps(statement.otherwise, counter);
    }
}

void shapeLoop(Outline &outline, Statement &loop, const Mentions &later) {
  invertEnd(outline.logic, loop.body);
  flatten(outline.logic, loop.body);
  moveTestToHead(outline.logic, loop);
  for (Term variable : loop.step->variables)
    if (later[variable] == 0 && !outline.namesakes.contains(variable) &&
        llvm::none_of(outline.namesakes,
                      [&](const auto &entry) { return entry.second == variable; }))
      outline.transient.insert(variable);
  const Term counter = loop.term ? counterOf(loop) : nullptr;
  if (counter && outline.transient.contains(counter) &&
      loop.step->variables.size() <= MostOrdered) {
    loop.counter = counter;
    dropSteps(loop.body, counter);
    flatten(outline.logic, loop.body);
  }
}

/// Backwards, so that `later` holds what is mentioned after the loop.
void shape(Outline &outline, Block &block, Mentions &later) {
  for (Statement &statement : llvm::reverse(block)) {
    if (statement.kind == Statement::Loop)
      shapeLoop(outline, statement, later);
    shape(outline, statement.otherwise, later);
    shape(outline, statement.body, later);
    later.add(statement);
  }
}

} // namespace

void spellOutAssignments(Outline &outline) { spellOut(outline, outline.statements, nullptr); }

void shapeLoops(Outline &outline) {
  Mentions later(outline);
  shape(outline, outline.statements, later);
}

} // namespace bytespec::english
