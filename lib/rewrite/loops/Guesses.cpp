#include "rewrite/loops/Guesses.h"

#include "rewrite/Context.h"
#include "rewrite/loops/Algebra.h"

namespace bytespec {
namespace {

enum Guess : uint8_t { Grows, Shrinks, Natural, Boolean, Byte, Char, Short, NotNull, GuessCount };

/// With more variables than this, pairs of them are not related.
constexpr size_t MaxPaired = 5;

Symbol anyType(Sort sort) { return Symbol(sort == Sort::Ref ? "java.lang.Object" : nameOf(sort)); }

bool has(const Guesses::Variable &variable, unsigned kind) {
  return (variable.failed >> kind & 1) == 0;
}

} // namespace

void Guesses::add(Variable variable) {
  if (variable.source.initial->sort != Sort::Ref)
    variable.type = anyType(variable.source.initial->sort);
  weed(variable, variable.source.initial, false);
  variables.push_back(variable);
}

/// Null if the guess is not about such a value.
Term Guesses::guess(unsigned kind, Term value, Term initial) {
  Simplifier &simplify = context.simplify;
  TermPool &terms = context.terms;
  if (kind == NotNull)
    return value->sort == Sort::Ref ? context.logic.negate(context.references.isNull(value))
                                    : nullptr;
  if (!isBits(value->sort) || (kind > Natural && value->sort != Sort::Int))
    return nullptr;
  if (kind == Grows || kind == Shrinks)
    return kind == Grows ? simplify.atMost(initial, value) : simplify.atMost(value, initial);
  if (kind == Natural)
    return simplify.atMost(terms.zero(value->sort), value);
  const Interval range =
      Interval::ofType(std::array{"boolean", "byte", "char", "short"}[kind - Boolean]);
  return simplify.between(terms.integer(static_cast<int32_t>(range.lo)), value,
                          terms.integer(static_cast<int32_t>(range.hi + 1)));
}

bool Guesses::weed(Variable &variable, Term value, bool afterFirstRound) {
  const auto before = std::pair(variable.failed, variable.type);
  // Counters start small; keeping their range would only cost another try.
  const bool moves = afterFirstRound && value != variable.source.initial;
  for (unsigned kind = 0; kind < GuessCount; ++kind) {
    if (!has(variable, kind))
      continue;
    const bool counts = moves && kind >= Boolean && kind <= Short &&
                        (value->is(Op::Add) || (value->is(Op::Const) && kind != Boolean));
    Term claim = counts ? nullptr : guess(kind, value, variable.source.initial);
    if (!claim || !context.facts.proves(claim))
      variable.failed |= 1U << kind;
  }
  if (value->sort == Sort::Ref && !value->is(Op::Null)) {
    const llvm::SmallVector<Symbol, 2> types = context.references.typesOf(value);
    const auto conforms = [&](Symbol type) {
      return context.hierarchy.isSubtype(type, variable.type) == true;
    };
    if (!variable.type && !types.empty())
      variable.type = types.front();
    else if (llvm::none_of(types, conforms))
      variable.type = anyType(Sort::Ref);
  }
  return before != std::pair(variable.failed, variable.type);
}

Linear Guesses::marginOf(const Relation &relation, llvm::ArrayRef<Term> values) {
  const auto formOf = [&](const Side &side) {
    return context.facts.inequalities.formOf(side.fixed ? side.fixed : values[side.variable]);
  };
  return formOf(relation.high) - formOf(relation.low) + Wide{relation.slack};
}

bool Guesses::weed(llvm::ArrayRef<Term> values, bool afterFirstRound) {
  bool failed = false;
  for (const auto &[variable, value] : llvm::zip(variables, values))
    failed |= weed(variable, value, afterFirstRound);
  const auto breaks = [&](const Relation &relation) {
    return !context.facts.inequalities.prove(marginOf(relation, values));
  };
  return std::erase_if(relations, breaks) != 0 || failed;
}

bool Guesses::relate(llvm::ArrayRef<Term> terms, llvm::ArrayRef<Literal> tests, uint32_t site) {
  const auto initial =
      llvm::map_to_vector(variables, [](const Variable &v) { return v.source.initial; });
  const auto sideOf = [&](Term term) -> std::optional<Side> {
    const size_t index = llvm::find(terms, term) - terms.begin();
    if (index < terms.size() ? variables[index].place.has_value() : term->age >= site)
      return std::nullopt;
    return Side{index, index < terms.size() ? nullptr : term};
  };
  const auto propose = [&](Term low, Term high, int slack) {
    const std::optional<Side> a = sideOf(low), b = sideOf(high);
    if (a && b && !(a->fixed && b->fixed) &&
        context.facts.inequalities.prove(marginOf({*a, *b, slack}, initial)))
      relations.push_back({*a, *b, slack});
  };
  for (const Literal test : tests)
    if (test.term->is(Op::Lt))
      propose(test.term->operand(test.holds ? 0 : 1), test.term->operand(test.holds ? 1 : 0),
              test.holds ? 0 : 1);
  for (const auto &[i, low] : llvm::enumerate(terms))
    for (const auto &[j, high] : llvm::enumerate(terms))
      if (i != j && terms.size() <= MaxPaired && low->sort == Sort::Int &&
          high->sort == Sort::Int && has(variables[i], Grows) && has(variables[j], Grows))
        propose(low, high, 0);
  return !relations.empty();
}

std::vector<Term> Guesses::declare() {
  std::vector<Term> terms;
  for (const Variable &variable : variables) {
    const uint32_t number = context.sites.add();
    terms.push_back(context.terms.make(
        Op::LoopVar, {}, {variable.type ? variable.type : anyType(Sort::Ref), number}));
    Site &site = context.sites[number];
    site.name = variable.source.name;
    site.sourceType = variable.source.sourceType;
    if (!site.sourceType)
      site.sourceType = has(variable, Boolean) ? Symbol("boolean") : terms.back()->name;
  }
  return terms;
}

llvm::SmallVector<Term> Guesses::claims(llvm::ArrayRef<Term> terms) {
  const Facts::Scope scope(context.facts);
  llvm::SmallVector<Term> claims;
  // Each is built under those before it, so none repeats another.
  const auto add = [&](Term claim) {
    if (!claim->isTrue())
      claims.push_back(claim);
    context.facts.assume(claim);
  };
  for (const auto &[variable, term] : llvm::zip(variables, terms))
    for (unsigned kind = 0; kind < GuessCount; ++kind)
      if (has(variable, kind))
        add(guess(kind, term, variable.source.initial));
  for (const Relation &relation : relations)
    add(Algebra(context).isNonNegative(marginOf(relation, terms)));
  return claims;
}

} // namespace bytespec
