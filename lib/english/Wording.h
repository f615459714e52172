// Terms and writes as fragments, in the tense that is right where they are told.
//
// Operands are worded from left to right, because a call that is written inside an expression
// moves the timeline on as it is reached.
#pragma once

#include "english/Fragment.h"
#include "english/Spelling.h"
#include "english/Timeline.h"
#include "ir/Unit.h"
#include "support/JavaNames.h"
#include "vars/Names.h"
#include "vars/Types.h"

#include <llvm/ADT/StringMap.h>

namespace bytespec {
class Match;
class RuleBook;
struct Phrase;
} // namespace bytespec

namespace bytespec::english {

/// How the place where a term stands wants it shown.
enum class Style : uint8_t {
  Plain,
  Boolean,
  Char,
  Mask,     ///< a constant is a pattern of bits
  Tag,      ///< a constant is only stored or compared, so even a small one may have a name
  Distance, ///< a constant is just a number
  Sentence, ///< a condition is English, not Java
};

/// Something that the method does: "sets", "x to 1".
struct Action {
  llvm::StringRef verb;
  Fragment *rest = nullptr;
};

class Wording {
public:
  Wording(const Unit &unit, const Outline &outline, const RuleBook &rules, TypeNames &typeNames);

  Fragment *value(Term term, Style style = Style::Plain);
  /// Where Java expects that type.
  Fragment *valueAs(Term term, llvm::StringRef type);
  Fragment *condition(Term term) { return value(term, Style::Sentence); }
  /// "whether a < b", where it is not just a flag.
  Fragment *outcome(Term term, llvm::StringRef type);
  /// A new exception that holds nothing but a message is just its class.
  Fragment *thrown(Term term, bool isOnlyMention);
  /// "from 0 to n - 1", for `from` <= k < `to`.
  Fragment *range(Term from, Term to);
  Term offset(Term term, int64_t amount) const;

  /// These two move the timeline on.
  Fragment *call(const Step &step);
  Action write(Term write);
  Action assignment(Term variable, Term newValue);

  /// The name that the term has, or takes from now on.
  llvm::StringRef nameFor(Term term);
  /// "size()", or "size()" and where, if there are several.
  Fragment *callReference(const Step &step);

  void enterLoop(const Step &loop) { loops.push_back(&loop); }
  /// What was worded since the mark may speak of a round before the last.
  size_t mark() const { return worded.size(); }
  void leaveLoop(size_t mark);

  Fragments fragments;
  Timeline timeline;
  Types types;
  /// Of the statement that is being told.
  uint32_t firstCall = UINT32_MAX;
  /// The calls that have been worded, for the narrator to take.
  std::vector<const Step *> callsMade;

private:
  using Key = std::pair<Term, uint8_t>;
  struct Memo {
    Fragment *fragment;
    uint32_t version;
  };

  // Values.cpp
  Fragment *recall(Term term, Style style);
  Fragment *compose(Term term, Style style);
  Fragment *variable(Term term);
  Fragment *phrase(Term term, bool holds, Style style);
  Fragment *fillPhrase(const Phrase &phrase, llvm::StringRef text, const Match &match);
  Fragment *operation(Term term);
  bool makesCall(Term term) const { return term->age >= firstCall; }
  Fragment *choice(Term term, Style style);
  Fragment *binder(Term term, bool holds);
  Fragment *boundVariable(Term term);
  Fragment *type(llvm::StringRef name) { return fragments.word(typeNames(name)); }

  // Numbers.cpp
  Fragment *constant(Term term, Style style, bool isWidened = false);
  llvm::StringRef constantName(Term term, Style style) const;
  Fragment *number(Term term, Style style = Style::Plain);
  Fragment *narrowed(Term term, Style style);
  std::pair<Fragment *, Fragment *> operandPair(Term a, Term b, Style style);
  Fragment *arithmetic(Term term);
  Fragment *polynomial(Term term);
  Fragment *concatenation(Term term);
  Fragment *appended(Term text);

  // Conditions.cpp
  Fragment *test(Term term, Style style);
  Fragment *testNamedAlready(Term term, Style style);
  Fragment *negation(Fragment *positive, Style style);
  Fragment *junction(Term term, Style style);
  Fragment *joinedPair(Term a, Term b, bool isConjunction);
  Fragment *chainedRange(Term a, Term b);
  Fragment *oneOf(llvm::ArrayRef<Term> &items, bool isConjunction);
  void mergeSubjects(llvm::SmallVectorImpl<Fragment *> &items, bool isConjunction);
  Fragment *equality(Term term, bool holds, Style style);
  Fragment *exactly(Fragment *comparison, Term a, Term b);
  Fragment *ordering(Term term, bool holds, Style style);
  Fragment *instanceTest(Term term, bool holds, Style style);
  Style styleBeside(Term other, Style otherwise);

  // Memory.cpp
  Fragment *read(Term term);
  Fragment *access(Term read, std::optional<Moment> past);
  Fragment *field(Symbol key, Term object, llvm::function_ref<Fragment *(Term)> operand);
  Fragment *staticMember(const MemberName &member);
  Fragment *inPast(Fragment *access, Moment moment);
  Fragment *readOverWrite(Term term);
  Fragment *invocation(Term head, llvm::function_ref<Fragment *(Term, llvm::StringRef)> operand);
  Fragment *product(Term term);

  // Allocations.cpp
  Fragment *object(Term term);
  Fragment *newString(Term text);
  Fragment *newInstance(Term term, llvm::ArrayRef<Term> contents);
  Fragment *newArray(Term term, llvm::ArrayRef<Term> contents);
  Fragment *arrayLiteral(Term term, llvm::ArrayRef<Term> contents);
  Fragment *copyOf(Term write);
  Fragment *indefinite(llvm::StringRef className);

  // Effects.cpp
  Fragment *initialisationTest(Term state, int64_t value, bool holds);
  Action describeWrite(Term write, bool isTold);
  std::optional<Action> increment(Term newValue, llvm::function_ref<bool(Term)> isOld);
  std::optional<Action> appendText(Term write);
  Action writeRange(Term write, bool isTold);
  bool readsTargetNow(Term read, Term write) const;
  Symbol elementKeyOf(Term copy);

  const Unit &unit;
  const Outline &outline;
  const Logic &logic;
  TermPool &terms;
  const RuleBook &rules;
  TypeNames &typeNames;
  llvm::StringRef owner; ///< the method's class

  NameSupply supply;
  llvm::DenseMap<Term, Symbol> suggestions;
  llvm::DenseMap<Term, llvm::StringRef> names;
  /// By value; null where several constants of the class have it.
  llvm::DenseMap<Term, const Variable *> constants;
  llvm::StringMap<unsigned> callsByName;
  llvm::DenseMap<std::pair<Term, llvm::StringRef>, Symbol> fieldsByName;

  llvm::DenseMap<Key, Memo> memos;
  std::vector<Key> worded;
  llvm::DenseMap<Term, Fragment *> objects;
  llvm::DenseMap<llvm::StringRef, Fragment *> articles;
  /// Of "the old x" and its kin: the x, and the moment.
  llvm::DenseMap<const Fragment *, std::pair<Fragment *, Moment>> pastAccesses;
  std::vector<const Step *> loops; ///< that the place is inside
};

} // namespace bytespec::english
