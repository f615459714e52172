// Makes the writes that fill in a new object part of the object, so that it reads "a new Point with
// x = 1". That is true of a write that comes before the object's first mention, and that happens
// on every run on which the object is mentioned.
#include "english/Outline.h"
#include "english/Writes.h"
#include "support/JavaNames.h"

#include <llvm/ADT/STLExtras.h>

#include <queue>

namespace bytespec::english {
namespace {

bool isWholeCopy(Term write) {
  const Term array = targetOf(write), length = write->operand(5);
  return write->operand(2)->isConstant(0) && array->arity == 2 && array->operand(1) == length;
}

/// Whether the write can be said in the object's description.
bool describesObject(Term write) {
  const Term object = targetOf(write);
  if (write->is(Op::SetElem))
    return write->operand(2)->is(Op::Const) && object->arity == 2 &&
           object->operand(1)->is(Op::Const);
  return write->is(Op::Put) || write->is(Op::Clone) || (write->is(Op::Copy) && isWholeCopy(write));
}

class Folder {
public:
  explicit Folder(Outline &outline) : outline(outline), mentions(outline) {}

  void run() {
    survey(outline.statements);
    propagate();
    fold(outline.statements, 0);
  }

private:
  struct Younger {
    bool operator()(Term a, Term b) const { return a->id < b->id; }
  };

  void descend(Block &block, Term literal, llvm::function_ref<void(Block &)> visit);
  void note(Term term, const Literals &conditions);
  void survey(Block &block);
  void propagate();
  bool foldWrite(Term write, uint32_t loopSite);
  void foldConstructor(const Step &call);
  void fold(Block &block, uint32_t loopSite);

  Outline &outline;
  Mentions mentions;
  Literals path;
  /// What holds wherever a term is mentioned.
  llvm::DenseMap<Term, Literals> contexts;
  std::priority_queue<Term, std::vector<Term>, Younger> pending;
  llvm::DenseSet<Term> thrown, readEarly;
};

void Folder::descend(Block &block, Term literal, llvm::function_ref<void(Block &)> visit) {
  const size_t length = path.size();
  path.append(outline.logic.conjuncts(literal));
  visit(block);
  path.truncate(length);
}

void Folder::note(Term term, const Literals &conditions) {
  if (term->age == 0)
    return;
  const auto [context, isNew] = contexts.try_emplace(term, conditions);
  if (isNew)
    pending.push(term);
  else
    llvm::erase_if(context->second, [&](Term c) { return !llvm::is_contained(conditions, c); });
}

void Folder::survey(Block &block) {
  for (Statement &statement : block) {
    const auto noteHere = [&](Term term) { note(term, path); };
    if (statement.kind == Statement::Write)
      llvm::for_each(sourcesOf(statement.term), noteHere);
    else if (statement.kind == Statement::Again)
      llvm::for_each(statement.step->values, noteHere);
    else
      forEachMention(outline, statement, noteHere);
    if (statement.kind == Statement::Exit && statement.step->kind == Step::Throw)
      thrown.insert(statement.step->value);
    if (statement.kind != Statement::If) {
      survey(statement.body);
      continue;
    }
    descend(statement.body, statement.term, [&](Block &inner) { survey(inner); });
    descend(statement.otherwise, outline.logic.negate(statement.term),
            [&](Block &inner) { survey(inner); });
  }
}

/// From each term to its operands, after all the terms that mention it.
void Folder::propagate() {
  constexpr size_t MostLiterals = 32;
  while (!pending.empty()) {
    const Term term = pending.top();
    pending.pop();
    const Literals context = contexts.lookup(term);
    if ((term->is(Op::Get) || term->is(Op::Elem)) && term->operand(1)->is(Op::New) &&
        (isWrite(term->operand(0)) || term->operand(0)->age < term->operand(1)->age))
      readEarly.insert(term->operand(1));
    if (!term->is(Op::Ite) || term->sort != Sort::Ref || context.size() > MostLiterals) {
      forEachMention(outline, term, [&](Term operand) { note(operand, context); });
      continue;
    }
    note(term->operand(0), context);
    for (const size_t side : {1, 2}) {
      const Term test = side == 1 ? term->operand(0) : outline.logic.negate(term->operand(0));
      Literals inner = context;
      inner.append(outline.logic.conjuncts(test));
      note(term->operand(side), inner);
    }
  }
}

bool Folder::foldWrite(Term write, uint32_t loopSite) {
  const Term object = targetOf(write);
  if (!object->is(Op::New))
    return false;
  // Nothing can tell what becomes of an object that is never mentioned.
  if (!contexts.contains(object))
    return true;
  if (object->site() < loopSite || readEarly.contains(object) || !describesObject(write))
    return false;
  if (thrown.contains(object) &&
      write->name == "java.lang.Throwable.detailMessage:java.lang.String")
    return true;
  llvm::for_each(sourcesOf(write), [&](Term source) { mentions.add(source); });
  const Literals &context = contexts.find(object)->second;
  if (mentions[object] != 0 ||
      !llvm::all_of(path, [&](Term c) { return llvm::is_contained(context, c); }))
    return false;
  // A copy makes the whole object, so it must come first, and only fields may follow a clone.
  auto &contents = outline.contents[object];
  if (!contents.empty() &&
      (write->is(Op::Copy) || write->is(Op::Clone) || contents.front()->is(Op::Copy)))
    return false;
  contents.push_back(write);
  return true;
}

void Folder::foldConstructor(const Step &call) {
  const MemberName method = splitMethod(call.value->name);
  if (method.name != "<init>" || call.value->arity == 0)
    return;
  const Term object = call.value->operand(0);
  if (object->is(Op::New) && mentions[object] == 0 && exactClassOf(object) == method.owner &&
      !outline.contents.contains(object)) {
    outline.products[call.site] = object;
    outline.producers[object] = &call;
    mentions.add(object);
  }
}

void Folder::fold(Block &block, uint32_t loopSite) {
  Block result;
  for (Statement &statement : block) {
    if (statement.kind == Statement::Write && foldWrite(statement.term, loopSite))
      continue;
    if (statement.kind == Statement::Call)
      foldConstructor(*statement.step);
    mentions.add(statement);
    if (statement.kind == Statement::Again)
      llvm::for_each(statement.step->values, [&](Term value) { mentions.add(value); });
    if (statement.kind == Statement::Loop)
      fold(statement.body, statement.step->site);
    if (statement.kind == Statement::If) {
      descend(statement.body, statement.term, [&](Block &inner) { fold(inner, loopSite); });
      descend(statement.otherwise, outline.logic.negate(statement.term),
              [&](Block &inner) { fold(inner, loopSite); });
      if (statement.body.empty() && statement.otherwise.empty())
        continue;
    }
    result.push_back(std::move(statement));
  }
  block = std::move(result);
}

} // namespace

void foldObjects(Outline &outline) { Folder(outline).run(); }

} // namespace bytespec::english
