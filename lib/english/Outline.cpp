#include "english/Outline.h"

#include "ir/Writes.h"
#include "vars/Names.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::english {
namespace {

Statement::Kind kindOf(const Step &step) {
  switch (step.kind) {
  case Step::Call: return Statement::Call;
  case Step::Loop: return Statement::Loop;
  case Step::Again: return Statement::Again;
  case Step::Assume: return Statement::Assume;
  default: return Statement::Exit;
  }
}

Block nest(const Logic &logic, llvm::ArrayRef<Step> steps) {
  Block block;
  for (const Step &step : steps) {
    const bool isGuarded = step.kind != Step::Assume;
    append(logic, block, isGuarded ? logic.conjuncts(logic.factored(step.guard)) : Literals(),
           {.kind = kindOf(step), .step = &step, .body = nest(logic, step.body)});
  }
  return block;
}

void findSites(Outline &outline, const Definition &definition) {
  TermWalker walker;
  const auto findProduct = [&](Term term) {
    const Step *call = term->is(Op::Result) ? outline.sites.lookup(term->site()) : nullptr;
    if (call) {
      outline.products[term->site()] = term;
      outline.producers[term] = call;
    }
  };
  forEachStep(definition.steps, [&](const Step &step) {
    if (step.kind == Step::Call || step.kind == Step::Loop)
      outline.sites[step.site] = &step;
    forEachTerm(step, [&](Term root) { walker.walk(root, findProduct); });
  });
}

void findStems(Outline &outline, llvm::ArrayRef<Variable> variables) {
  llvm::SmallDenseSet<llvm::StringRef, 16> names;
  for (const Variable &variable : variables)
    names.insert(variable.name.str());
  for (const Variable &variable : variables) {
    const llvm::StringRef name = variable.name.str(), stem = withoutNumber(name);
    const bool isNumbered =
        !variable.formula->is(Op::Param) && stem != name && names.contains(stem);
    outline.stems.try_emplace(variable.formula, isNumbered ? Symbol(stem) : variable.name);
  }
}

bool isPlainIf(const Statement &statement) {
  return statement.kind == Statement::If && statement.otherwise.empty();
}

void flip(const Logic &logic, Statement &branch) {
  branch.term = logic.negate(branch.term);
  std::swap(branch.body, branch.otherwise);
}

void joinTests(const Logic &logic, Statement &branch) {
  if (!isPlainIf(branch) || branch.body.size() != 1 || !isPlainIf(branch.body.front()))
    return;
  Statement inner = std::move(branch.body.front());
  branch.term = logic.both(branch.term, inner.term);
  branch.firstCall = std::min(branch.firstCall, inner.firstCall);
  branch.body = std::move(inner.body);
}

/// Whether the `if` only makes calls on the way to one more `if`, as `a && b()` does.
bool isLinkOfChain(const Statement &statement) {
  return isPlainIf(statement) && !statement.body.empty() && isPlainIf(statement.body.back()) &&
         llvm::all_of(llvm::drop_end(statement.body),
                      [](const Statement &inner) { return inner.kind == Statement::Call; });
}

/// Makes `next` the other branch of the `if` that the block ends with, if its test is the opposite.
bool attachAsElse(const Logic &logic, Block &block, Statement &next) {
  Term test = block.back().term;
  size_t links = 0;
  for (const Statement *link = &block.back(); !areEquivalent(logic.negate(test), next.term);
       ++links) {
    if (!isLinkOfChain(*link))
      return false;
    link = &link->body.back();
    test = logic.both(test, link->term);
  }
  for (; links > 0; --links) {
    Statement inner = std::move(block.back().body.back());
    inner.term = logic.both(block.back().term, inner.term);
    block.back().body.pop_back();
    if (block.back().body.empty())
      block.pop_back();
    block.push_back(std::move(inner));
  }
  block.back().otherwise = std::move(next.body);
  return true;
}

/// Finds the same test, or its `else`, where it is written in a way that `append` cannot see.
void pairBranches(const Logic &logic, Block &block) {
  Block result;
  for (Statement &statement : block) {
    pairBranches(logic, statement.body);
    pairBranches(logic, statement.otherwise);
    joinTests(logic, statement);
    const bool arePair = !result.empty() && isPlainIf(result.back()) && isPlainIf(statement);
    if (arePair && areEquivalent(result.back().term, statement.term))
      llvm::move(statement.body, std::back_inserter(result.back().body));
    else if (!arePair || !attachAsElse(logic, result, statement))
      result.push_back(std::move(statement));
  }
  block = std::move(result);
}

/// Removes all of `part`, or nothing. The first literal must be among them, to keep tests in order.
bool removeAll(Literals &literals, llvm::ArrayRef<Term> part) {
  if (!llvm::is_contained(part, literals.front()) ||
      !llvm::all_of(part, [&](Term literal) { return llvm::is_contained(literals, literal); }))
    return false;
  llvm::erase_if(literals, [&](Term literal) { return llvm::is_contained(part, literal); });
  return true;
}

} // namespace

Outline outlineOf(Unit &unit) {
  Outline outline(*unit.terms);
  findSites(outline, unit.definition);
  findStems(outline, unit.source.variables);
  foldObjects(outline, unit.definition);
  outline.statements = scheduleWrites(outline, nest(outline.logic, unit.definition.steps));
  mergeNamesakes(outline);
  spellOutAssignments(outline);
  pairBranches(outline.logic, outline.statements);
  flatten(outline.logic, outline.statements);
  inlineCalls(outline);
  flatten(outline.logic, outline.statements);
  shapeLoops(outline);
  return outline;
}

Term bare(TermPool &terms, Term write) {
  llvm::SmallVector<Term, 6> operands(write->operands());
  operands[heapOperandOf(write->op)] = terms.make(Op::Heap);
  return terms.make(write->op, operands, write->payload());
}

Term predecessorOf(const Outline &outline, Term heap) {
  if (isWrite(heap))
    return heapUnder(heap);
  if (heap->is(Op::Heap))
    return nullptr;
  const Step *step = outline.sites.lookup(heap->site());
  return step && step->heap && step->heap->age < heap->age ? step->heap
                                                           : outline.logic.terms.make(Op::Heap);
}

void flatten(const Logic &logic, Block &block) {
  Block result;
  for (Statement &statement : block) {
    flatten(logic, statement.body);
    flatten(logic, statement.otherwise);
    Block rest;
    if (statement.kind == Statement::If) {
      if (statement.body.empty() || (leaves(statement.otherwise) && !leaves(statement.body)))
        flip(logic, statement);
      if (statement.body.empty() && statement.firstCall == UINT32_MAX)
        continue;
      if (leaves(statement.body))
        rest = std::exchange(statement.otherwise, {});
      joinTests(logic, statement);
    }
    result.push_back(std::move(statement));
    llvm::move(rest, std::back_inserter(result));
  }
  block = std::move(result);
}

Statement &append(const Logic &logic, Block &block, Literals guard, Statement statement) {
  Block *place = &block;
  while (!guard.empty() && !place->empty() && place->back().kind == Statement::If) {
    Statement &last = place->back();
    if (removeAll(guard, last.term))
      place = &last.body;
    else if (removeAll(guard, logic.conjuncts(logic.negate(last.term))))
      place = &last.otherwise;
    else
      break;
  }
  for (Term literal : guard)
    place = &place->emplace_back(Statement{.kind = Statement::If, .term = literal}).body;
  return place->emplace_back(std::move(statement));
}

bool leaves(const Block &block) {
  if (block.empty())
    return false;
  const Statement &last = block.back();
  if (last.kind == Statement::If)
    return leaves(last.otherwise) && leaves(last.body);
  return last.kind == Statement::Exit || last.kind == Statement::Again ||
         last.kind == Statement::Leave;
}

llvm::ArrayRef<Term> argumentsOf(const Outline &outline, const Step &call) {
  const Term product = outline.products.lookup(call.site);
  return call.value->operands().drop_front(product && product->is(Op::New) ? 1 : 0);
}

void forEachMention(const Outline &outline, const Statement &statement,
                    llvm::function_ref<void(Term)> visit) {
  const Step *step = statement.step;
  if (statement.kind == Statement::Write)
    forEachMention(outline, statement.term, visit);
  else if (statement.term)
    visit(statement.term);
  if (statement.kind == Statement::Call)
    llvm::for_each(argumentsOf(outline, *step), visit);
  else if (statement.kind == Statement::Loop)
    llvm::for_each(step->values, visit);
  else if (statement.kind == Statement::Assume)
    visit(step->guard);
  else if (statement.kind == Statement::Exit && step->value)
    visit(step->value);
  for (const Assignment &assignment : statement.assignments)
    visit(assignment.value);
}

void forEachMention(const Outline &outline, Term term, llvm::function_ref<void(Term)> visit) {
  if (term->is(Op::Raised))
    return;
  if (term->age != 0 && outline.inlined.contains(term))
    return static_cast<void>(
        llvm::for_each(argumentsOf(outline, *outline.producers.lookup(term)), visit));
  for (Term operand : term->operands())
    if (operand->sort != Sort::Heap)
      visit(operand);
  if (const auto found = term->is(Op::New) ? outline.contents.find(term) : outline.contents.end();
      found != outline.contents.end())
    for (Term write : found->second)
      llvm::for_each(sourcesOf(write), visit);
}

void Mentions::add(Term term) {
  if (term->id >= counts.size())
    counts.resize(outline.logic.terms.size());
  if (counts[term->id]++ == 0)
    forEachMention(outline, term, [&](Term operand) { add(operand); });
}

void Mentions::add(const Statement &statement) {
  forEachMention(outline, statement, [&](Term term) { add(term); });
}

void Mentions::addAll(const Block &block) {
  for (const Statement &statement : block) {
    add(statement);
    addAll(statement.body);
    addAll(statement.otherwise);
  }
}

void Mentions::remove(Term term) {
  if (--counts[term->id] == 0)
    forEachMention(outline, term, [&](Term operand) { remove(operand); });
}

} // namespace bytespec::english
