// Wording of new objects, with what they hold when they are first mentioned.
#include "english/Wording.h"
#include "ir/Writes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace bytespec::english {
namespace {

/// Going by the sound: an Iterator, a URL, an SQLException.
bool startsWithVowel(llvm::StringRef name) {
  const bool isInitialism = name.size() > 1 && llvm::isUpper(name[0]) && llvm::isUpper(name[1]);
  return !name.empty() && !name.starts_with("Uni") && !name.starts_with("Us") &&
         llvm::StringRef(isInitialism ? "AEFHILMNORSX" : "AEIOU").contains(llvm::toUpper(name[0]));
}

int64_t indexOf(Term write) { return write->operand(2)->number; }

/// Whether the writes give most of the elements, in order.
bool fillsArray(llvm::ArrayRef<Term> writes, int64_t length) {
  const auto isMisplaced = [](Term a, Term b) { return indexOf(a) >= indexOf(b); };
  return length <= static_cast<int64_t>(2 * writes.size()) && indexOf(writes.front()) >= 0 &&
         indexOf(writes.back()) < length &&
         std::ranges::adjacent_find(writes, isMisplaced) == writes.end();
}

Fragment *with(Fragments &fragments, llvm::StringRef word, Fragment *head,
               llvm::ArrayRef<Fragment *> parts) {
  if (parts.empty())
    return head;
  return fragments.make(
      Fragment::Prose, Loose,
      {{{}, head, Trailing},
       {word},
       {{}, fragments.list(Fragment::Prose, Loose, parts, Trailing, ", ", " and ")}});
}

} // namespace

Fragment *Wording::indefinite(llvm::StringRef className) {
  Fragment *&known = articles[className];
  if (!known) {
    const std::string name = typeNames(className);
    known =
        fragments.prose(Leading, startsWithVowel(name) ? "an $0" : "a $0", {fragments.word(name)});
  }
  return known;
}

Fragment *Wording::box(Term term) {
  const llvm::StringRef primitive = term->name == "java.lang.Character" ? "char"
                                    : term->name == "java.lang.Boolean" ? "boolean"
                                                                        : "";
  return fragments.code(Primary, "$0.valueOf($1)",
                        {type(term->name.str()), valueAs(term->operand(0), primitive)});
}

Fragment *Wording::describeObject(Term term) {
  const auto found = outline.contents.find(term);
  const llvm::ArrayRef<Term> contents =
      found == outline.contents.end() ? llvm::ArrayRef<Term>() : found->second;
  if (term->is(Op::Any))
    return fragments.prose(Trailing, "an unspecified $0", {type(term->name.str())});
  if (!term->is(Op::New) || term->arity != 2)
    return newInstance(term, contents);
  return term->operand(1)->sort == Sort::Text ? newString(term->operand(1))
                                              : newArray(term, contents);
}

Fragment *Wording::object(Term term) {
  if (outline.producers.contains(term))
    return product(term);
  if (Fragment *known = objects.lookup(term))
    return known;
  const llvm::SaveAndRestore describing(isDescribingShared,
                                        isDescribingShared || mentions[term] > 1);
  // What it holds may be worked out from the object itself.
  objects[term] = fragments.prose(Primary, "the new object");
  Fragment *made = describeObject(term);
  objects.erase(term);
  made->term = term;
  // It is made anew in each round of the loops that it is allocated in, and in no others.
  for (const Step *loop : loops)
    if (loop->site < term->site())
      made->moment = std::max(made->moment, timeline.momentOf(loop->site));
  if (term->is(Op::Raised) ||
      (exactClassOf(term) == "java.lang.String" && made->kind == Fragment::Code))
    return made;
  made->isObject = true;
  made->hasTense = false;
  made->latestRead = 0;
  made->needsName = made->outlivesLoop = !loops.empty() && loops.back()->site > term->site();
  return objects[term] = made;
}

Fragment *Wording::thrown(Term term, bool isOnlyMention) {
  const bool isBare = term->is(Op::New) && isOnlyMention && exactClassOf(term) &&
                      !outline.contents.contains(term) && !outline.producers.contains(term);
  return term->is(Op::Raised) || isBare ? type(exactClassOf(term).str()) : value(term);
}

/// A concatenation is plainly a new string; any other text might be taken for the same one.
Fragment *Wording::newString(Term text) {
  Fragment *shown = value(text);
  if (text->is(Op::Text) || text->is(Op::TextOf))
    return fragments.prose(Trailing, "a new String equal to $0", {shown});
  return fragments.make(Fragment::Code, shown->precedence, {{{}, shown}});
}

Fragment *Wording::instanceHead(Term term, llvm::ArrayRef<Term> contents) {
  const llvm::StringRef klass = exactClassOf(term).str();
  if (!contents.empty() && contents.front()->is(Op::Clone))
    return copyOf(contents.front());
  if (klass.empty())
    return fragments.prose(Leading, "a new instance of $0", {value(term->operand(0))});
  return isLambdaClass(klass) ? fragments.prose(Leading, "a lambda")
                              : fragments.prose(Leading, "a new $0", {type(klass)});
}

/// "x = 1", with the field's class if another of the object's has the same name.
Fragment *Wording::initialField(Term write, llvm::ArrayRef<Term> contents) {
  const MemberName member = splitField(write->name);
  Fragment *shown = valueAs(write->operand(2), member.type);
  if (isLambdaClass(member.owner))
    return shown;
  if (member.name.starts_with("this$"))
    return fragments.prose(Trailing, "outer object $0", {shown});
  const bool isShared = contents.size() < 64 &&
                        llvm::any_of(
                            contents,
                            [&](Term other) {
                              return other != write && splitField(other->name).name == member.name;
                            });
  const std::string name =
      (isShared ? typeNames(member.owner) + "." : "") + printable(sourceName(member.name));
  return fragments.equation(fragments.word(name), shown, Trailing);
}

Fragment *Wording::newInstance(Term term, llvm::ArrayRef<Term> contents) {
  Fragment *head = instanceHead(term, contents);
  llvm::SmallVector<Fragment *, 8> fields;
  for (Term write : contents)
    if (write->is(Op::Put))
      fields.push_back(initialField(write, contents));
  return with(fragments, isLambdaClass(exactClassOf(term).str()) ? " that captures " : " with ",
              head, fields);
}

/// Of a clone, or of a copy that fills a new array.
Fragment *Wording::copyOf(Term write) {
  const bool isClone = write->is(Op::Clone);
  const Term source = write->operand(isClone ? 2 : 3);
  Fragment *copied = value(source);
  if (!isClone && !write->operand(4)->isConstant(0))
    copied = fragments.prose(Leading, "$1 elements of $0 from index $2",
                             {copied, value(write->operand(5)), value(write->operand(4))});
  else if (!isClone && write->operand(5) != terms.make(Op::Length, {source}))
    copied =
        fragments.prose(Leading, "the first $1 elements of $0", {copied, value(write->operand(5))});
  const Tense tense =
      timeline.tenseOf(heapUnder(write), {isClone ? Symbol() : elementKeyOf(write), source});
  if (tense.kind == Tense::Past && tense.since != 0)
    copied = inPast(copied, tense);
  else if (tense.kind != Tense::Present)
    copied = fragments.prose(
        Leading, tense.kind == Tense::Past ? "$0 as it was on entry" : "$0 as it was when copied",
        {copied});
  const Symbol klass = exactClassOf(objectWritten(write));
  const bool namesClass = !isClone && klass && !isPrimitive(componentOf(klass.str()));
  Fragment *copy =
      namesClass ? fragments.prose(Trailing, "a new $0 copied from $1", {type(klass.str()), copied})
                 : fragments.prose(Trailing, "a copy of $0", {copied});
  copy->moment = std::max(copy->moment, tense.since);
  return copy;
}

Fragment *Wording::arrayLiteral(Term term, llvm::ArrayRef<Term> contents) {
  const llvm::StringRef klass = exactClassOf(term).str();
  const Term zero = terms.zero(contents.front()->operand(3)->sort);
  llvm::SmallVector<Fragment *, 8> elements;
  for (int64_t i = 0; i < term->operand(1)->number; ++i) {
    const bool isGiven = !contents.empty() && indexOf(contents.front()) == i;
    elements.push_back(valueAs(isGiven ? contents.front()->operand(3) : zero, componentOf(klass)));
    contents = contents.drop_front(isGiven ? 1 : 0);
  }
  Fragment *listed = fragments.list(Fragment::Code, Loose, elements, Trailing, ", ", ", ");
  return fragments.make(
      Fragment::Code, Leading,
      {{fragments.save("new\x01" + typeNames(klass) + " {")}, {{}, listed}, {"}"}});
}

Fragment *Wording::newArray(Term term, llvm::ArrayRef<Term> contents) {
  if (!contents.empty() && !contents.front()->is(Op::SetElem))
    return copyOf(contents.front());
  const llvm::StringRef klass = exactClassOf(term).str();
  const llvm::StringRef component = isArray(klass) ? componentOf(klass) : "";
  if (!component.empty() && !contents.empty() && fillsArray(contents, term->operand(1)->number))
    return arrayLiteral(term, contents);
  // The length goes in the first brackets: new int[n][].
  const std::string name = typeNames(component);
  const size_t brackets = std::min(name.find('['), name.size());
  Fragment *head = component.empty()
                       ? fragments.prose(Trailing, "a new array of class $0 and length $1",
                                         {value(term->operand(0)), value(term->operand(1))})
                       : fragments.prose(Leading, "a new $0",
                                         {fragments.code(Primary, "$0[$1]$2",
                                                         {fragments.word(name.substr(0, brackets)),
                                                          value(term->operand(1)),
                                                          fragments.word(name.substr(brackets))})});
  llvm::SmallVector<Fragment *, 8> elements;
  for (Term write : contents)
    elements.push_back(
        fragments.equation(fragments.code(Primary, "[$0]", {value(write->operand(2))}),
                           valueAs(write->operand(3), component), Trailing));
  return with(fragments, " with ", head, elements);
}

} // namespace bytespec::english
