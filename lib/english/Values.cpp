// The heart of Wording: remembering, choosing among phrases and operators, variables and binders.
#include "english/Wording.h"
#include "rules/Match.h"
#include "rules/RuleBook.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::english {
namespace {

/// Wording up to this long is done afresh when the tense may have changed. Longer wording is kept
/// and named, so that each term is worded a bounded number of times.
constexpr uint32_t Short = 48;

bool isLiteral(Term term) { return term->is(Op::Const) || term->is(Op::String); }

/// Styles make no difference to most terms.
Style effectiveStyle(Term term, Style style) {
  if (term->sort == Sort::Bool)
    return style == Style::Sentence ? style : Style::Plain;
  return term->is(Op::Const) || term->is(Op::Ite) ? style : Style::Plain;
}

/// Whether a phrase has words of its own, as against symbols and names of methods.
bool hasWords(llvm::StringRef text) {
  for (size_t i = 0; i + 1 < text.size(); ++i)
    if (text[i] == ' ' && llvm::isAlpha(text[i + 1]))
      return true;
  return false;
}

uint32_t bitOf(Term boundVariable) { return uint32_t{1} << (boundVariable->number & 31); }

} // namespace

Wording::Wording(const Unit &unit, const Outline &outline, const RuleBook &rules,
                 TypeNames &typeNames)
    : timeline(outline, unit.definition.steady), types(unit.source.variables), unit(unit),
      outline(outline), logic(outline.logic), terms(logic.terms), rules(rules),
      typeNames(typeNames), owner(splitMethod(unit.method).owner) {
  for (const Variable &variable : unit.source.variables) {
    const Term formula = variable.formula;
    if (isLiteral(formula) && !constants.try_emplace(formula, &variable).second)
      constants[formula] = nullptr;
    if (isLiteral(formula) || formula->is(Op::Param) || formula->is(Op::LoopVar))
      names.try_emplace(formula, fragments.save(printable(supply.take(variable.name).str())));
    else
      suggestions.try_emplace(formula, variable.name);
  }
  for (const auto &site : outline.sites)
    if (site.second->kind == Step::Call)
      ++callsByName[splitMethod(site.second->value->name).name];
}

llvm::StringRef Wording::nameFor(Term term) {
  const bool isVariable = term->arity == 0 || outline.producers.contains(term);
  if (const llvm::StringRef known = isVariable ? names.lookup(term) : ""; !known.empty())
    return known;
  const Symbol suggested = suggestions.lookup(term);
  const Symbol name = supply.take(suggested ? suggested : nameForValue(term, types.of(term)));
  return names[term] = fragments.save(printable(name.str()));
}

void Wording::leaveLoop(size_t mark) {
  for (const Key &key : llvm::drop_begin(worded, mark))
    if (key.first->age >= loops.back()->site)
      memos.erase(key);
  loops.pop_back();
}

Fragment *Wording::recall(Term term, Style style) {
  const auto found = memos.find({term, static_cast<uint8_t>(style)});
  if (found == memos.end())
    return nullptr;
  Fragment *fragment = found->second.fragment;
  if (!fragment->readsPresent || found->second.version == timeline.version())
    return fragment;
  if (fragment->length <= Short)
    return nullptr;
  fragment->isUsedAfterChange = true;
  return fragment;
}

Fragment *Wording::value(Term term, Style style) {
  style = effectiveStyle(term, style);
  if (Fragment *known = recall(term, style))
    return known;
  const uint32_t version = timeline.version();
  Fragment *fresh = compose(term, style);
  if (!fresh->term && fresh->pieces.size() > 1)
    fresh->term = term;
  const Key key = {term, static_cast<uint8_t>(style)};
  const auto [memo, isNew] = memos.try_emplace(key, Memo{fresh, version});
  if (isNew)
    worded.push_back(key);
  Fragment *former = memo->second.fragment;
  const bool isSame =
      former->moment == fresh->moment && havePiecesAlike(former->pieces, fresh->pieces);
  memo->second = {isSame ? former : fresh, version};
  return memo->second.fragment;
}

Fragment *Wording::valueAs(Term term, llvm::StringRef type) {
  if (type == "boolean" && term->sort == Sort::Int)
    return value(logic.truthOf(term));
  return narrowed(term, type == "char" ? Style::Char : Style::Tag);
}

Fragment *Wording::outcome(Term term, llvm::StringRef type) {
  if (type != "boolean" || term->sort != Sort::Int)
    return valueAs(term, type);
  const bool isTest =
      term->is(Op::Ite) && (term->operand(1)->is(Op::Const) || term->operand(2)->is(Op::Const));
  return isTest ? fragments.prose(Loose, "whether $0", {condition(logic.truthOf(term))})
                : valueAs(term, type);
}

Fragment *Wording::compose(Term term, Style style) {
  if (term->sort == Sort::Bool)
    return test(term, style);
  if (Fragment *phrased = phrase(term, true, style))
    return phrased;
  switch (term->op) {
  case Op::Const: return constant(term, style);
  case Op::Text: return fragments.word(spellString(term->name.str()));
  case Op::String:
    return constantName(term, style).empty() ? value(term->operand(0))
                                             : fragments.word(constantName(term, style));
  case Op::TextOf: return value(term->operand(0));
  case Op::Class: return fragments.word(typeNames(term->name.str()) + ".class");
  case Op::Param:
  case Op::LoopVar:
  case Op::Thrown: return variable(term);
  case Op::Var: return fragments.word(printable(term->name.str()));
  case Op::Bound: return boundVariable(term);
  case Op::Result: return product(term);
  case Op::Any:
  case Op::New:
  case Op::Raised: return object(term);
  case Op::Box:
    return fragments.code(Primary, "$0.valueOf($1)",
                          {type(term->name.str()),
                           valueAs(term->operand(0), term->name == "java.lang.Character" ? "char"
                                                     : term->name == "java.lang.Boolean" ? "boolean"
                                                                                         : "")});
  case Op::Constant: return staticMember(splitField(term->name));
  case Op::Get:
  case Op::Elem:
  case Op::Apply:
  case Op::CharsText:
  case Op::BytesText: return read(term);
  case Op::Native:
    return invocation(term,
                      [&](Term operand, llvm::StringRef type) { return valueAs(operand, type); });
  case Op::Ite: return choice(term, style);
  case Op::Concat: return concatenation(term);
  default: break;
  }
  if (infoOf(term->op).has(OpInfo::Binder))
    return binder(term, true);
  return isIntegral(term->sort) || isFloating(term->sort) ? arithmetic(term) : operation(term);
}

Fragment *Wording::variable(Term term) {
  Fragment *fragment = fragments.word(nameFor(term));
  if (term->is(Op::LoopVar)) {
    const auto loop = llvm::find_if(llvm::reverse(loops),
                                    [&](const Step *step) { return step->site < term->site(); });
    const bool isCurrent = loop != loops.rend() && llvm::is_contained((*loop)->variables, term);
    fragment->moment = isCurrent ? timeline.momentOf((*loop)->site) : timeline.now();
  } else if (!term->is(Op::Param)) {
    fragment->moment = timeline.momentOf(term->site());
  }
  return fragment;
}

Fragment *Wording::phrase(Term term, bool holds, Style style) {
  for (const Phrase &phrase : rules.phrasesFor(term->op)) {
    const llvm::StringRef text = holds ? phrase.text : phrase.negated;
    const bool isSentence = term->sort == Sort::Bool && phrase.precedence < Shift;
    if (text.empty() || (isSentence && style != Style::Sentence) ||
        (makesCall(term) && text.count('{') > 1))
      continue;
    Match match(phrase.constants);
    if (match.each(phrase.match, term, [] { return true; }))
      return fillPhrase(phrase, text, match);
  }
  return nullptr;
}

Fragment *Wording::fillPhrase(const Phrase &phrase, llvm::StringRef text, const Match &match) {
  const Fragment::Kind kind = hasWords(text) ? Fragment::Prose : Fragment::Code;
  // A negation is written with `!`, where the phrase is a call.
  const unsigned precedence = text.starts_with("!") ? unsigned{Unary} : phrase.precedence;
  llvm::SmallVector<Piece, 8> pieces;
  while (!text.empty()) {
    const auto [before, hole] = text.split('{');
    const auto [name, after] = hole.split('}');
    if (!before.empty())
      pieces.push_back({fragments.save(printable(before))});
    if (Term bound = hole.empty() ? nullptr : match[Symbol(name)])
      pieces.push_back({{},
                        number(bound),
                        static_cast<uint8_t>(neededBetween(kind, precedence, before, after))});
    text = after;
  }
  return fragments.make(kind, precedence, pieces);
}

/// By the English column of Ops.def, or else as a function.
Fragment *Wording::operation(Term term) {
  llvm::SmallVector<Fragment *, 4> operands;
  for (const auto [index, operand] : llvm::enumerate(term->operands()))
    operands.push_back(operand->sort == Sort::Heap ? nullptr
                       : term->is(Op::CharText) && !types.isChar(operand)
                           ? value(terms.make(Op::ToChar, {operand}))
                       : term->is(Op::Decimal) && types.isChar(operand)
                           ? fragments.code(Cast, "(int) $0", {value(operand)})
                           : number(operand));
  llvm::StringRef pattern = infoOf(term->op).english;
  unsigned precedence = Primary;
  if (pattern.consumeInteger(10, precedence) || pattern.contains("$n")) {
    llvm::erase(operands, nullptr);
    return fragments.code(
        Primary, "$0($1)",
        {fragments.word(
             printable(term->name ? term->name.str() : llvm::StringRef(infoOf(term->op).name))),
         fragments.list(Fragment::Code, Loose, operands, Trailing, ", ", ", ")});
  }
  return fragments.code(precedence, pattern.drop_front(), operands);
}

Fragment *Wording::choice(Term term, Style style) {
  if (style == Style::Boolean && term->sort == Sort::Int)
    return value(logic.truthOf(term));
  const auto arm = [&](size_t index) {
    const Term chosen = term->operand(index);
    return chosen->is(Op::Const) || chosen->is(Op::Ite)
               ? value(chosen, style == Style::Sentence ? Style::Plain : style)
               : value(chosen);
  };
  if (style == Style::Plain && types.isChar(term))
    style = Style::Char;
  Fragment *test = value(term->operand(0)), *then = arm(1), *otherwise = arm(2);
  return fragments.code(Ternary, "$0 ? $1 : $2", {test, then, otherwise});
}

Fragment *Wording::boundVariable(Term term) {
  static const Symbol preferred("k");
  llvm::StringRef &name = names[term];
  if (name.empty())
    name = (supply.isTaken(preferred) ? supply.takeCounter() : supply.take(preferred)).str();
  Fragment *fragment = fragments.word(name);
  fragment->freeVariables = bitOf(term);
  return fragment;
}

Term Wording::offset(Term term, int64_t amount) const {
  const auto moved = [&](Term constant) {
    return terms.constant(term->sort,
                          static_cast<int64_t>(static_cast<uint64_t>(constant->number) + amount));
  };
  if (term->is(Op::Const) && !term->name)
    return moved(term);
  if (!term->is(Op::Add) || !term->operand(1)->is(Op::Const) || term->operand(1)->name)
    return terms.make(Op::Add, {term, terms.constant(term->sort, amount)});
  const Term sum = moved(term->operand(1));
  return sum->isConstant(0) ? term->operand(0) : terms.make(Op::Add, {term->operand(0), sum});
}

Fragment *Wording::range(Term from, Term to) {
  return fragments.prose(Trailing, "from $0 to $1",
                         {narrowed(from, Style::Plain), narrowed(offset(to, -1), Style::Plain)});
}

Fragment *Wording::binder(Term term, bool holds) {
  const Term body = term->operands().back();
  Fragment *variable = value(term->operand(0));
  Fragment *span = term->is(Op::Every) ? fragments.prose(Primary, "at all")
                                       : range(term->operand(1), term->operand(2));
  span->precedence = Primary;
  const auto say = [&](llvm::StringRef pattern, Fragment *inner, Fragment *other = nullptr) {
    Fragment *result = fragments.prose(Loose, pattern, {variable, span, inner, other});
    result->binds = bitOf(term->operand(0));
    result->freeVariables &= ~result->binds;
    return result;
  };
  switch (term->op) {
  case Op::First:
    return say("the first $0 $1 for which $2, or $3 if there is none", condition(body),
               value(term->operand(2)));
  case Op::Last:
    return say("the last $0 $1 for which $2, or $3 if there is none", condition(body),
               value(offset(term->operand(1), -1)));
  case Op::Sum:
    if (term->sort == Sort::Text)
      return say("$2 for each $0 $1, joined", value(body));
    if (body->is(Op::Ite) && body->operand(1)->isConstant(1) && body->operand(2)->isConstant(0))
      return say("the number of $0 $1 for which $2", condition(body->operand(0)));
    return say("the sum of $2 for $0 $1", number(body));
  case Op::Least: return say("the least $2 for $0 $1", value(body));
  case Op::Greatest: return say("the greatest $2 for $0 $1", value(body));
  default:
    return say(term->is(Op::Exists) == holds ? "$2 for some $0 $1" : "$2 for every $0 $1",
               condition(holds ? body : logic.negate(body)));
  }
}

} // namespace bytespec::english
