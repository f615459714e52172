#include "smt/RuleCheck.h"

#include "ir/TermText.h"
#include "smt/Solver.h"
#include "support/Error.h"
#include "support/Tool.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace bytespec {
namespace {

constexpr unsigned Work = 5000000;
constexpr size_t MaxTrials = 200000;

llvm::StringRef samplesOf(Sort sort) {
  switch (sort) {
  case Sort::Bool: return "false true";
  case Sort::Int: return "0 1 2 3 -1 255 65633 2147483647 -2147483648";
  case Sort::Long: return "0 1 2 3 -1 255 4294967296 9223372036854775807 -9223372036854775808";
  case Sort::Integer: return "0 1 2 3 -1 -2 255 -18446744073709551617";
  case Sort::Float: return "0.0f -0.0f 1.0f -2.5f 0.1f 1e-45f 3e38f Infinityf -Infinityf NaNf";
  case Sort::Double: return "0.0d -0.0d 1.0d -2.5d 0.1d 5e-324d 1e308d Infinityd -Infinityd NaNd";
  case Sort::Text: return R"("" "a" "b" "ab" "ba" "\u00e9\u0000" "a\u4e16" "aab" "abcd")";
  default: return {};
  }
}

/// A rule as two conditions, in a pool of their own.
struct Claim {
  explicit Claim(const Rule &rule) {
    TermCopier copy(terms);
    const Term match = copy(rule.match), result = copy(rule.result);
    guard = rule.when ? copy(rule.when) : terms.boolean(true);
    conclusion = terms.make(Op::Eq, {match, result});
    if (computesFloat(match)) {
      const Term isNumber = terms.make(
          Op::Or, {terms.make(Op::FEq, {match, match}), terms.make(Op::FEq, {result, result})});
      conclusion = terms.make(Op::Ite, {isNumber, conclusion, terms.boolean(true)});
    }
    TermWalker().walk(match, [&](Term part) {
      if (part->is(Op::Var))
        variables.push_back(part);
    });
  }

  RuleVerdict refutedBy(llvm::function_ref<std::optional<Scalar>(Term)> valueOf) {
    std::vector<std::string> parts;
    for (Term variable : variables)
      if (const std::optional<Scalar> value = valueOf(variable))
        parts.push_back(variable->name.string() + " = " + spellTerm(termOf(terms, *value)));
    return {RuleVerdict::Refuted, llvm::join(parts, ", ")};
  }

  TermPool terms;
  Term guard, conclusion;
  std::vector<Term> variables;
};

class Trials {
public:
  explicit Trials(Claim &claim) : claim(claim) {
    for (Term variable : claim.variables) {
      std::vector<Scalar> &list = samples.emplace_back();
      SexpReader reader(samplesOf(variable->sort), {});
      while (const std::optional<Sexp> sample = reader.next())
        list.push_back(scalarOf(parseTerm(claim.terms, *sample, {}, variable->sort)).value());
      count = std::min(count * list.size(), MaxTrials + 1);
    }
  }

  RuleVerdict run() {
    bool applied = false;
    for (size_t trial = 0; trial < count && count <= MaxTrials; ++trial) {
      choose(trial);
      const std::optional<Scalar> guard = valueOf(claim.guard);
      if (guard && guard->bits == 0)
        continue;
      const std::optional<Scalar> conclusion = valueOf(claim.conclusion);
      if (!guard || !conclusion)
        return {RuleVerdict::Unknown};
      if (conclusion->bits == 0)
        return claim.refutedBy([&](Term variable) { return valueOf(variable); });
      applied = true;
    }
    return {applied ? RuleVerdict::Tested : RuleVerdict::Unknown};
  }

private:
  void choose(size_t trial) {
    for (const auto &[variable, list] : llvm::zip(claim.variables, samples)) {
      chosen[variable] = &list[trial % list.size()];
      trial /= list.size();
    }
  }

  std::optional<Scalar> valueOf(Term term) const {
    if (term->arity == 0)
      return term->is(Op::Var) ? *chosen.lookup(term) : scalarOf(term);
    if (term->is(Op::Ite)) {
      const std::optional<Scalar> condition = valueOf(term->operand(0));
      return condition ? valueOf(term->operand(condition->bits != 0 ? 1 : 2)) : std::nullopt;
    }
    llvm::SmallVector<Scalar, 3> operands;
    for (Term operand : term->operands())
      if (std::optional<Scalar> value = valueOf(operand))
        operands.push_back(std::move(*value));
    return isFoldable(term->op) && operands.size() == term->arity ? fold(term->op, operands)
                                                                  : std::nullopt;
  }

  Claim &claim;
  std::vector<std::vector<Scalar>> samples;
  llvm::DenseMap<Term, const Scalar *> chosen;
  size_t count = 1;
};

bool isVacuous(const Claim &claim) {
  Solver solver;
  solver.assume(claim.guard);
  return solver.check(Work) == Solver::Unsatisfiable;
}

} // namespace

RuleVerdict testRule(const Rule &rule) {
  Claim claim(rule);
  return Trials(claim).run();
}

RuleVerdict checkRule(const Rule &rule) {
  Claim claim(rule);
  if (rule.when && isVacuous(claim))
    return {RuleVerdict::Vacuous};
  Solver solver(Solver::OneShot);
  solver.assume(claim.guard);
  solver.assume(claim.conclusion, false);
  const Solver::Answer answer = solver.check(Work);
  if (answer == Solver::Unsatisfiable)
    return {RuleVerdict::Proved};
  // Small values make the plainest counterexample.
  RuleVerdict tried = Trials(claim).run();
  if (tried.kind != RuleVerdict::Refuted && answer == Solver::Satisfiable && solver.isExact())
    return claim.refutedBy([&](Term variable) { return solver.valueOf(variable); });
  return tried;
}

void checkUserRules(const RuleBook &book) {
  Symbol noted;
  for (const Rule &rule : book.userRules()) {
    const RuleVerdict verdict = checkRule(rule);
    const std::string subject = rule.place.string() + ": the rule " + spellName(rule.name.str());
    if (verdict.kind == RuleVerdict::Refuted)
      throw InputError(subject + " is wrong" + (verdict.counterexample.empty() ? "" : " for ") +
                       verdict.counterexample);
    if (verdict.kind == RuleVerdict::Vacuous)
      throw InputError(subject + " has a `when` that never holds");
    if (verdict.kind != RuleVerdict::Proved && std::exchange(noted, rule.name) != rule.name)
      note(subject + " could not be proved, and is taken on trust");
  }
}

} // namespace bytespec
