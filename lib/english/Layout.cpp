// Puts clauses on numbered lines, running short ones together into a sentence.
#include "english/Page.h"
#include "english/Printer.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

/// Clauses are joined until they are about this long.
constexpr uint32_t FullLine = 90;

using Sentence = llvm::ArrayRef<Clause>;

bool isCompound(const Clause &clause) {
  return clause.kind == Clause::If || clause.kind == Clause::Loop;
}
bool isBareReturn(const Clause &clause) {
  return clause.step && clause.step->kind == Step::Return && !clause.text;
}

bool alwaysExits(const Story &story) {
  return !story.empty() &&
         (story.back().kind == Clause::Exit ||
          (story.back().kind == Clause::If && alwaysExits(story.back().otherwise) &&
           alwaysExits(story.back().body)));
}

/// Whether its last words would seem to take in whatever follows.
bool runsOn(const Fragment &fragment) {
  if (!fragment.name.empty() || fragment.precedence != Loose || fragment.pieces.empty())
    return false;
  const Fragment *end = fragment.pieces.back().part;
  return fragment.term || fragment.binds != 0 || !end || runsOn(*end) ||
         fragment.pieces.front().text == "whether ";
}

bool isBriefJava(const Fragment &fragment) {
  return fragment.kind == Fragment::Code && fragment.length <= FullLine / 3 &&
         fragment.precedence != Ternary;
}

const Fragment *contentOf(const Clause &clause) {
  return clause.text || clause.where.empty() ? clause.text : clause.where.front();
}

class Layout {
public:
  Layout(const Wording &wording, Format format, Page &page)
      : wording(wording), page(page), keepsTellings(format == Format::Json),
        numbers(wording.timeline.now() + 1), printer(format == Format::Markdown, numbers),
        isSearched(wording.fragments.all().size()) {}
  void findReferences(const Story &story);
  void layOut(const Story &story, const std::string &prefix, unsigned depth);

private:
  void findReferences(const Fragment *fragment);
  bool isReferredTo(const Clause &clause) const;
  bool canFollow(const Clause &previous, const Clause &next) const;
  Sentence firstSentence(llvm::ArrayRef<Clause> clauses) const;
  bool isSimple(const Story &story) const;

  void open(const std::string &number, unsigned depth);
  void close(llvm::StringRef mark);
  void note(const Clause &clause);
  void say(Sentence sentence, bool endsMethod);
  void sayClause(const Clause &clause, bool withVerb);
  void sayBlock(const Story &story, const std::string &number, unsigned depth);
  void sayLoop(const Clause &loop, const std::string &number, unsigned depth);
  void assume(const Fragment &condition, bool holds);

  const Wording &wording;
  Page &page;
  bool keepsTellings;
  std::vector<std::string> numbers;
  Printer printer;
  std::vector<std::string> conditions;
  llvm::DenseSet<Moment> referredTo;
  std::vector<bool> isSearched;
};

void Layout::findReferences(const Fragment *fragment) {
  if (!fragment || fragment->moment == 0 || isSearched[fragment->index])
    return;
  isSearched[fragment->index] = true;
  if (fragment->kind == Fragment::StepNumber)
    referredTo.insert(fragment->moment);
  for (const Piece &piece : fragment->pieces)
    findReferences(piece.part);
}

void Layout::findReferences(const Story &story) {
  for (const Clause &clause : story) {
    findReferences(clause.text);
    findReferences(clause.test);
    findReferences(clause.body);
    findReferences(clause.otherwise);
  }
}

bool Layout::isReferredTo(const Clause &clause) const {
  for (Moment moment = clause.first + 1; moment <= clause.last; ++moment)
    if (referredTo.contains(moment))
      return true;
  return false;
}

bool Layout::canFollow(const Clause &previous, const Clause &next) const {
  if (isCompound(next) || (previous.kind == Clause::Let) != (next.kind == Clause::Let))
    return false;
  if (isBareReturn(next))
    return true;
  if (isReferredTo(previous) || isReferredTo(next))
    return false;
  if (next.kind == Clause::Let)
    return isBriefJava(*contentOf(previous)) && isBriefJava(*contentOf(next));
  return !(previous.text && runsOn(*previous.text)) && next.verb != "for" && next.where.empty();
}

Sentence Layout::firstSentence(llvm::ArrayRef<Clause> clauses) const {
  size_t count = 0;
  for (uint32_t length = 0; count < clauses.size(); ++count) {
    const Clause &next = clauses[count];
    length += next.verb.size() + 4 + (contentOf(next) ? contentOf(next)->length : 0);
    if (count > 0 &&
        (!canFollow(clauses[count - 1], next) || (length > FullLine && contentOf(next))))
      break;
  }
  return clauses.take_front(count);
}

bool Layout::isSimple(const Story &story) const {
  return story.empty() ||
         (!isCompound(story.front()) && firstSentence(story).size() == story.size());
}

void Layout::open(const std::string &number, unsigned depth) {
  page.lines.push_back({depth, number, {}});
}

void Layout::close(llvm::StringRef mark) {
  std::string &text = page.lines.back().text = (printer << mark).take();
  text.front() = llvm::toUpper(text.front());
}

/// Records that the open line tells the clause.
void Layout::note(const Clause &clause) {
  for (Moment moment = clause.first + 1; moment <= clause.last; ++moment)
    numbers[moment] = page.lines.back().number;
  if (!keepsTellings)
    return;
  for (const Step *call : clause.calls)
    page.tellings[call] = {page.lines.size() - 1, conditions};
  if (clause.kind == Clause::Exit && clause.step)
    page.tellings[clause.step] = {page.lines.size() - 1, conditions};
}

void Layout::sayClause(const Clause &clause, bool withVerb) {
  if (withVerb)
    printer << clause.verb << (contentOf(clause) ? " " : "");
  if (clause.text)
    printer << *clause.text << (clause.where.empty() ? "" : ", where ");
  printer.definitions(clause.where);
}

void Layout::say(Sentence sentence, bool endsMethod) {
  for (const Clause &clause : sentence)
    note(clause);
  if (endsMethod && isBareReturn(sentence.back()))
    sentence = sentence.drop_back();
  if (sentence.empty())
    printer << (wording.timeline.mark() == 0 ? "does nothing" : "returns");
  for (const auto [index, clause] : llvm::enumerate(sentence)) {
    const bool isLast = index + 1 == sentence.size();
    const bool sharesVerb = index > 0 && clause.verb == sentence[index - 1].verb;
    const bool endsRun = isLast || sentence[index + 1].verb != clause.verb;
    if (sharesVerb && clause.verb == "calls")
      printer << ", then ";
    else if (sharesVerb)
      printer << (endsRun ? " and " : ", ");
    else if (index > 0)
      printer << (clause.kind == Clause::Exit ? ", and " : ", then ");
    sayClause(clause, !sharesVerb);
  }
}

/// Ends the open line with the story, or puts the story under it.
void Layout::sayBlock(const Story &story, const std::string &number, unsigned depth) {
  if (!isSimple(story)) {
    close(":");
    return layOut(story, number + ".", depth + 1);
  }
  printer << (story.empty() ? ": does nothing" : ": ");
  if (!story.empty())
    say(story, false);
  close(".");
}

void Layout::assume(const Fragment &condition, bool holds) {
  if (!keepsTellings)
    return;
  Printer plain(false, numbers);
  const bool isList = condition.name.empty() && condition.precedence == Conjunction && holds;
  if (!isList)
    return conditions.push_back(
        (plain << (holds ? "" : "not (") << condition << (holds ? "" : ")")).take());
  for (const Piece &piece : condition.pieces)
    if (piece.part)
      conditions.push_back((plain << *piece.part).take());
}

void Layout::sayLoop(const Clause &loop, const std::string &number, unsigned depth) {
  if (loop.text)
    printer << *loop.text << (loop.test || !loop.verb.empty() ? ", " : "");
  if (loop.test)
    printer << "while " << *loop.test;
  printer << (loop.where.empty() ? "" : ", where ");
  printer.definitions(loop.where);
  printer << loop.verb;
  if (keepsTellings)
    conditions.push_back("in a round of step " + number);
  sayBlock(loop.body, number, depth);
}

void Layout::layOut(const Story &story, const std::string &prefix, unsigned depth) {
  unsigned count = 0;
  const auto openNext = [&] {
    const std::string number = prefix + std::to_string(++count);
    open(number, depth);
    return number;
  };
  const size_t outer = conditions.size();
  bool followsExit = false;
  for (llvm::ArrayRef<Clause> rest = story; !rest.empty(); conditions.resize(outer)) {
    std::string number = openNext();
    if (!isCompound(rest.front())) {
      const Sentence sentence = firstSentence(rest);
      rest = rest.drop_front(sentence.size());
      printer << (std::exchange(followsExit, false) && sentence.front().kind != Clause::Let
                      ? "otherwise: "
                      : "");
      say(sentence, depth == 0 && rest.empty());
      close(".");
      continue;
    }
    const Clause *clause = &rest.front();
    rest = rest.drop_front();
    printer << (followsExit ? "otherwise, " : "");
    followsExit =
        clause->kind == Clause::If && clause->otherwise.empty() && alwaysExits(clause->body);
    while (clause) {
      note(*clause);
      if (clause->kind == Clause::Loop) {
        sayLoop(*clause, number, depth);
        break;
      }
      printer << "if " << *clause->text;
      const size_t before = conditions.size();
      assume(*clause->text, true);
      sayBlock(clause->body, number, depth);
      conditions.resize(before);
      const Story &otherwise = clause->otherwise;
      if (otherwise.empty())
        break;
      assume(*clause->text, false);
      number = openNext();
      clause =
          otherwise.size() == 1 && isCompound(otherwise.front()) ? &otherwise.front() : nullptr;
      printer << (clause ? "otherwise, " : "otherwise");
      if (!clause)
        sayBlock(otherwise, number, depth);
    }
  }
  // The end of a method needs no saying.
  if (depth == 0 && page.lines.size() > 1 && isBareReturn(story.back()) &&
      page.lines.back().text == "Returns.")
    page.lines.pop_back();
}

} // namespace

void layOut(const Story &story, const Wording &wording, Format format, Page &page) {
  Layout layout(wording, format, page);
  layout.findReferences(story);
  layout.layOut(story, "", 0);
}

} // namespace bytespec::english
