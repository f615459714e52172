// Instantiates a callee's definition: its steps are executed again, under what the caller knows.
#pragma once

#include "ir/Unit.h"
#include "rewrite/Paths.h"
#include "rewrite/Substitution.h"

namespace bytespec {

class Expansion : public Substitution {
public:
  Expansion(Context &context, const Unit &callee, llvm::ArrayRef<Term> arguments, Term heap);

  void run(State state, Outcomes &outcomes);
  /// The result, if every step is a return.
  Term value();

protected:
  /// The path that reaches the end of the steps, if one does.
  std::optional<State> run(llvm::ArrayRef<Step> steps, State state, Outcomes &outcomes);
  /// What one of the callee's sites has become.
  struct Yield {
    uint32_t site = 0;
    Term value = nullptr, threw = nullptr, thrown = nullptr, heap = nullptr;
  };
  Yield &yieldOf(uint32_t site);

private:
  std::optional<State> take(const Step &step, State state, Outcomes &outcomes);
  std::optional<State> call(const Step &step, State state, Outcomes &outcomes);
  std::optional<State> loop(const Step &step, State state, Outcomes &outcomes);

  Term variable(Term term) override;
  uint32_t siteFor(uint32_t site) override;

  State join(llvm::ArrayRef<State> states, llvm::MutableArrayRef<std::vector<Yield>> sides);

  const Unit &callee;
  llvm::SmallVector<Term, 4> arguments;
  Term entryHeap;
  std::vector<Yield> yields;
};

} // namespace bytespec
