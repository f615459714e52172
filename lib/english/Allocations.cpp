// Wording of new objects, with what they hold when they are first mentioned.
#include "english/Wording.h"
#include "english/Writes.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

/// Going by the sound: an Iterator, a URL, an SQLException.
bool startsWithVowel(llvm::StringRef name) {
  const bool isInitialism = name.size() > 1 && llvm::isUpper(name[0]) && llvm::isUpper(name[1]);
  return !name.empty() && !name.starts_with("Uni") && !name.starts_with("Us") &&
         llvm::StringRef(isInitialism ? "AEFHILMNORSX" : "AEIOU").contains(llvm::toUpper(name[0]));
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

Fragment *Wording::object(Term term) {
  if (outline.producers.contains(term))
    return product(term);
  if (Fragment *known = objects.lookup(term))
    return known;
  const llvm::SmallVector<Term, 2> contents = outline.contents.lookup(term);
  const Symbol klass = exactClassOf(term);
  Fragment *made = nullptr;
  if (term->is(Op::Any))
    made = fragments.prose(Leading, "an unspecified $0", {type(term->name.str())});
  else if (term->is(Op::New) && term->arity == 2 && term->operand(1)->sort == Sort::Text)
    made = newString(term->operand(1));
  else
    made = term->is(Op::New) && term->arity == 2 ? newArray(term, contents)
                                                 : newInstance(term, contents);
  made->term = term;
  made->isObject =
      !term->is(Op::Raised) && (klass != "java.lang.String" || made->kind == Fragment::Prose);
  // It is made anew in each round of the loops that it is allocated in, and in no others.
  for (const Step *loop : loops)
    if (loop->site < term->age)
      made->moment = std::max(made->moment, timeline.momentOf(loop->site));
  if (made->isObject) {
    made->readsPresent = false;
    made->outlivesLoop = !loops.empty() && loops.back()->site > term->site();
    objects[term] = made;
  }
  return made;
}

Fragment *Wording::thrown(Term term, bool isOnlyMention) {
  const bool isBare = term->is(Op::New) && isOnlyMention && exactClassOf(term) &&
                      outline.contents.lookup(term).empty() && !outline.producers.contains(term);
  return term->is(Op::Raised) || isBare ? type(exactClassOf(term).str()) : value(term);
}

/// A concatenation is plainly a new string; any other text might be taken for the same one.
Fragment *Wording::newString(Term text) {
  Fragment *shown = value(text);
  if (text->is(Op::Text) || text->is(Op::TextOf))
    return fragments.prose(Trailing, "a new String equal to $0", {shown});
  return fragments.make(Fragment::Code, shown->precedence, {{{}, shown}});
}

Fragment *Wording::newInstance(Term term, llvm::ArrayRef<Term> contents) {
  const llvm::StringRef klass = exactClassOf(term).str();
  Fragment *head = nullptr;
  if (!contents.empty() && contents.front()->is(Op::Clone)) {
    head = copyOf(contents.front());
    contents = contents.drop_front();
  } else if (klass.empty()) {
    head = fragments.prose(Leading, "a new instance of $0", {value(term->operand(0))});
  } else if (isLambdaClass(klass)) {
    head = fragments.prose(Leading, "a lambda");
  } else {
    head = fragments.prose(Leading, "a new $0", {type(klass)});
  }
  llvm::SmallVector<Fragment *, 8> fields;
  for (Term write : contents) {
    const MemberName member = splitField(write->name);
    Fragment *shown = valueAs(write->operands().back(), member.type);
    const llvm::StringRef name = member.type == "text" ? "text" : sourceName(member.name);
    if (isLambdaClass(klass))
      fields.push_back(shown);
    else if (member.name.starts_with("this$"))
      fields.push_back(fragments.prose(Trailing, "outer object $0", {shown}));
    else
      fields.push_back(
          fragments.make(Fragment::Code, Trailing,
                         {{fragments.save(printable(name) + "\x01=\x01")}, {{}, shown, Trailing}}));
  }
  if (fields.empty())
    return head;
  return fragments.prose(
      Loose, isLambdaClass(klass) ? "$0 that captures $1" : "$0 with $1",
      {head, fragments.list(Fragment::Prose, Loose, fields, Trailing, ", ", " and ")});
}

/// Of a clone, or of a copy that fills a new array.
Fragment *Wording::copyOf(Term write) {
  const bool isClone = write->is(Op::Clone);
  const Term source = write->operand(isClone ? 2 : 3);
  Fragment *copied = value(source);
  if (!isClone) {
    const Term from = write->operand(4), length = write->operand(5);
    if (!from->isConstant(0) || length != terms.make(Op::Length, {source}))
      copied = fragments.prose(Trailing,
                               from->isConstant(0) ? "the first $1 elements of $0"
                                                   : "$1 elements of $0 from index $2",
                               {copied, value(length), value(from)});
  }
  const Tense tense =
      timeline.tenseOf(baseOf(write), {isClone ? Symbol() : elementKeyOf(write), source});
  if (tense.kind == Tense::Untold)
    copied = fragments.prose(Trailing, "$0 as it was when copied", {copied});
  else if (tense.kind == Tense::Past)
    copied = tense.since == 0 ? fragments.prose(Trailing, "$0 as it was on entry", {copied})
                              : inPast(copied, tense.since);
  const Symbol klass = exactClassOf(targetOf(write));
  const bool changesClass = klass && !isPrimitive(componentOf(klass.str())) && !isClone;
  Fragment *copy = changesClass
                       ? fragments.prose(Loose, "a new $0 holding $1", {type(klass.str()), copied})
                       : fragments.prose(Loose, "a copy of $0", {copied});
  copy->moment = std::max(copy->moment, tense.since);
  copy->precedence = Trailing;
  return copy;
}

/// Null unless the writes give most of the elements, in order.
Fragment *Wording::arrayLiteral(Term term, llvm::ArrayRef<Term> contents) {
  const int64_t length = term->operand(1)->number;
  const auto indexOf = [](Term write) { return write->operand(2)->number; };
  const auto isMisplaced = [&](Term a, Term b) { return indexOf(a) >= indexOf(b); };
  if (length > static_cast<int64_t>(2 * contents.size()) || indexOf(contents.front()) < 0 ||
      indexOf(contents.back()) >= length ||
      std::ranges::adjacent_find(contents, isMisplaced) != contents.end())
    return nullptr;
  const llvm::StringRef klass = exactClassOf(term).str();
  const Term zero = terms.zero(contents.front()->operand(3)->sort);
  llvm::SmallVector<Fragment *, 8> elements;
  for (int64_t i = 0; i < length; ++i) {
    const bool isGiven = !contents.empty() && indexOf(contents.front()) == i;
    elements.push_back(valueAs(isGiven ? contents.front()->operand(3) : zero, componentOf(klass)));
    contents = contents.drop_front(isGiven ? 1 : 0);
  }
  return fragments.make(
      Fragment::Code, Leading,
      {{fragments.save("new\x01" + typeNames(klass) + " {")},
       {{}, fragments.list(Fragment::Code, Loose, elements, Trailing, ", ", ", ")},
       {"}"}});
}

Fragment *Wording::newArray(Term term, llvm::ArrayRef<Term> contents) {
  if (!contents.empty() && !contents.front()->is(Op::SetElem))
    return contents.front()->is(Op::Put) ? newInstance(term, contents) : copyOf(contents.front());
  const llvm::StringRef klass = exactClassOf(term).str();
  if (Fragment *literal =
          isArray(klass) && !contents.empty() ? arrayLiteral(term, contents) : nullptr)
    return literal;
  Fragment *head = nullptr;
  if (isArray(klass)) {
    const std::string name = typeNames(componentOf(klass));
    const size_t brackets = std::min(name.find('['), name.size());
    head = fragments.prose(Leading, "a new $0",
                           {fragments.make(Fragment::Code, Primary,
                                           {{fragments.save(name.substr(0, brackets) + "[")},
                                            {{}, value(term->operand(1))},
                                            {fragments.save("]" + name.substr(brackets))}})});
  } else {
    head = fragments.prose(Trailing, "a new array of class $0 and length $1",
                           {value(term->operand(0)), value(term->operand(1))});
  }
  llvm::SmallVector<Fragment *, 8> elements;
  for (Term write : contents)
    elements.push_back(fragments.code(
        Trailing, "[$0]\x01=\x01$1",
        {value(write->operand(2)),
         valueAs(write->operands().back(), isArray(klass) ? componentOf(klass) : "")}));
  return elements.empty() ? head
                          : fragments.prose(Loose, "$0 with $1",
                                            {head, fragments.list(Fragment::Prose, Loose, elements,
                                                                  Trailing, ", ", " and ")});
}

} // namespace bytespec::english
