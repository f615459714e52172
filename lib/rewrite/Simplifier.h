// Builds terms in normal form, under the facts of the current path. A result is equal to what was
// asked for on that path and on those that extend it, and may differ elsewhere.
//
// In normal form constants are folded and stand on the right of a commutative operator, no rule
// applies, no condition is left that the facts decide, and no read passes a write that cannot
// affect it.
#pragma once

#include "facts/Logic.h"
#include "ir/TermMap.h"

namespace bytespec {

struct Context;
struct Rule;
class Match;

class Simplifier {
public:
  explicit Simplifier(Context &context) : context(context) {}

  Term operator()(Op op, llvm::ArrayRef<Term> operands, const Payload &payload = {});
  Term ite(Term condition, Term yes, Term no) { return (*this)(Op::Ite, {condition, yes, no}); }
  Term less(Term a, Term b) { return (*this)(Op::Lt, {a, b}); }
  Term atMost(Term a, Term b);
  Term equal(Term a, Term b) { return (*this)(Op::Eq, {a, b}); }
  /// from <= index < to
  Term between(Term from, Term index, Term to);

  /// Takes the arms of the outermost choices that the path has already made.
  Term settle(Term term);
  /// The same, further down and with more reasoning.
  Term refine(Term term);
  /// Drops the parts of a condition that the path, and the parts before them, or also those after,
  /// decide.
  Term prune(Term condition, bool bothWays = false);
  /// Applies `function` to each leaf of a tree of choices.
  Term distribute(Term tree, llvm::function_ref<Term(Term)> function);

  /// A binder's variable that no other term has.
  Term freshBound(Sort sort);
  /// Replaces a binder's variable in its body.
  Term instantiate(Term body, Term variable, Term value);

private:
  Term scalar(Op op, llvm::ArrayRef<Term> operands, const Payload &payload);
  Term folded(Op op, llvm::ArrayRef<Term> operands);
  Term lifted(Op op, llvm::ArrayRef<Term> operands, const Payload &payload);
  Term rewritten(Op op, llvm::ArrayRef<Term> operands, const Payload &payload);
  Term build(Term pattern, const Match &match);
  Term decided(Term condition);
  Term refineWithin(Term term, int &steps, llvm::DenseMap<Term, Term> &done);
  Term pruneWithin(Term condition, int &steps);
  bool hasChoice(Term term);

  Context &context;
  TermMap<std::optional<bool>> choices;
  unsigned ruleDepth = 0;
  bool isThorough = false;
  int64_t bounds = 0;
};

} // namespace bytespec
