// Builds conditions and choices, simplifying by their form alone: the results hold on every path.
// Operands keep their order, which is the order of the source.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/SmallVector.h>

namespace bytespec {

struct Literal;

class Logic {
public:
  explicit Logic(TermPool &terms) : terms(terms) {}

  Term negate(Term a);
  Term termOf(Literal literal);
  Term both(Term a, Term b);
  Term either(Term a, Term b);
  Term all(llvm::ArrayRef<Term> conditions);
  Term ite(Term condition, Term yes, Term no);

private:
  Term connect(Op op, Term a, Term b);
  Term absorb(Op op, Term a, Term b);
  Term booleanIte(Term condition, Term yes, Term no);

  TermPool &terms;
};

/// A condition or its opposite.
struct Literal {
  Term term;
  bool holds = true;

  /// Looks through `not`.
  Literal(Term condition, bool holds = true) // NOLINT(google-explicit-constructor)
      : term(condition->is(Op::Not) ? condition->operand(0) : condition),
        holds(holds != condition->is(Op::Not)) {}
  Literal operator!() const { return {term, !holds}; }
  bool operator==(const Literal &) const = default;

  bool isConjunction() const { return term->is(holds ? Op::And : Op::Or); }
  bool isDisjunction() const { return term->is(holds ? Op::Or : Op::And); }
  /// Of a conjunction or a disjunction.
  Literal part(size_t index) const { return {term->operand(index), holds}; }
};

/// A cheap and incomplete test.
bool implies(Literal a, Literal b);
/// Appends the literals of which `condition` is the conjunction.
void conjunctsOf(Literal condition, llvm::SmallVectorImpl<Literal> &conjuncts);

/// The leaves of a tree of `ite`, or false if there are more than `limit`.
bool leavesOf(Term term, size_t limit, llvm::SmallVectorImpl<Term> &leaves);

} // namespace bytespec
