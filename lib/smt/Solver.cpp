#include "smt/Solver.h"

#include "smt/Encoder.h"
#include "support/Error.h"

#include <llvm/ADT/ScopeExit.h>

#include <chrono>

namespace bytespec {
namespace {

/// A backstop, for the steps that Z3 does not count as work.
constexpr unsigned TimeoutMilliseconds = 20000;

[[noreturn]] void giveUp(Z3_context context, Z3_error_code code) {
  throw GiveUp(llvm::Twine("the solver failed: ") + Z3_get_error_msg(context, code));
}

Z3_context makeContext() {
  Z3_context context = Z3_mk_context(nullptr);
  Z3_set_error_handler(context, giveUp);
  return context;
}

} // namespace

struct Solver::State {
  explicit State(Mode mode)
      : solver(mode == Incremental ? Z3_mk_simple_solver(context) : Z3_mk_solver(context)) {
    Z3_solver_inc_ref(context, solver);
    // The newer arithmetic solver hangs on `mod`.
    set("arith.solver", 2);
    set("timeout", TimeoutMilliseconds);
  }
  State(const State &) = delete;
  State &operator=(const State &) = delete;
  ~State() {
    Z3_solver_dec_ref(context, solver);
    Z3_del_context(context);
  }

  void set(const char *name, unsigned value) const {
    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_uint(context, params, Z3_mk_string_symbol(context, name), value);
    Z3_solver_set_params(context, solver, params);
    Z3_params_dec_ref(context, params);
  }

  Z3_context context = makeContext();
  Z3_solver solver;
  Encoder encoder{context};
  unsigned work = 0;
};

Solver::Solver(Mode mode) : state(std::make_unique<State>(mode)) {}
Solver::~Solver() = default;

void Solver::assume(Term condition, bool holds) {
  Z3_ast formula = state->encoder.stored(condition);
  Z3_solver_assert(state->context, state->solver,
                   holds ? formula : Z3_mk_not(state->context, formula));
}

void Solver::push() { Z3_solver_push(state->context, state->solver); }
void Solver::pop(unsigned levels) { Z3_solver_pop(state->context, state->solver, levels); }
bool Solver::isExact() const { return state->encoder.isExact(); }

Solver::Answer Solver::check(unsigned work) {
  assert(work != 0 && "to Z3, 0 is no limit");
  if (std::exchange(state->work, work) != work)
    state->set("rlimit", work);
  const auto start = std::chrono::steady_clock::now();
  const Z3_lbool answer = Z3_solver_check(state->context, state->solver);
  if (answer != Z3_L_UNDEF)
    return answer == Z3_L_TRUE ? Satisfiable : Unsatisfiable;
  // Z3 gives the same reason, "canceled", for either limit.
  const auto spent = std::chrono::steady_clock::now() - start;
  return spent < std::chrono::milliseconds(TimeoutMilliseconds) ? Unknown : TimedOut;
}

std::optional<Scalar> Solver::valueOf(Term term) {
  Z3_context context = state->context;
  Z3_ast question = state->encoder.stored(term), answer = nullptr;
  Z3_model model = Z3_solver_get_model(context, state->solver);
  Z3_model_inc_ref(context, model);
  const auto release = llvm::make_scope_exit([&] { Z3_model_dec_ref(context, model); });
  if (!Z3_model_eval(context, model, question, /*model_completion=*/true, &answer))
    return std::nullopt;
  if (const Z3_lbool truth = Z3_get_bool_value(context, answer); truth != Z3_L_UNDEF)
    return Scalar{.sort = Sort::Bool, .bits = truth == Z3_L_TRUE ? 1 : 0};
  if (!(isIntegral(term->sort) || isFloating(term->sort)) || !Z3_is_numeral_ast(context, answer))
    return std::nullopt;
  TermPool terms;
  const llvm::StringRef digits = Z3_get_numeral_string(context, answer);
  if (term->sort == Sort::Integer)
    return scalarOf(terms.make(Op::Const, {}, {.name = Symbol(digits), .sort = Sort::Integer}));
  uint64_t bits = 0;
  Z3_get_numeral_uint64(context, answer, &bits);
  return scalarOf(terms.constant(term->sort, static_cast<int64_t>(bits)));
}

} // namespace bytespec
