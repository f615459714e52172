#include "smt/Horn.h"

#include "smt/Context.h"
#include "smt/IntegerEncoder.h"
#include "smt/Solver.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

/// Reads Z3's linear arithmetic back as terms.
class Decoder {
public:
  Decoder(Z3_context context, TermPool &terms, llvm::ArrayRef<Term> formals)
      : context(context), terms(terms), formals(formals) {}

  void addConjuncts(Z3_ast formula, std::vector<Term> &conjuncts) {
    if (!Z3_is_app(context, formula) || kindOf(formula) != Z3_OP_AND)
      return conjuncts.push_back(decode(formula));
    for (Z3_ast part : operandsOf(formula))
      addConjuncts(part, conjuncts);
  }

private:
  Z3_decl_kind kindOf(Z3_ast ast) const {
    return Z3_get_decl_kind(context, Z3_get_app_decl(context, Z3_to_app(context, ast)));
  }

  llvm::SmallVector<Z3_ast> operandsOf(Z3_ast ast) const {
    llvm::SmallVector<Z3_ast> operands;
    for (unsigned i = 0; i < Z3_get_app_num_args(context, Z3_to_app(context, ast)); ++i)
      operands.push_back(Z3_get_app_arg(context, Z3_to_app(context, ast), i));
    return operands;
  }

  Term numeral(llvm::StringRef digits) {
    int64_t value = 0;
    return digits.getAsInteger(10, value)
               ? terms.make(Op::Const, {}, {.name = Symbol(digits), .sort = Sort::Integer})
               : terms.constant(Sort::Integer, value);
  }

  Term decode(Z3_ast ast) {
    switch (Z3_get_ast_kind(context, ast)) {
    case Z3_NUMERAL_AST: return numeral(Z3_get_numeral_string(context, ast));
    case Z3_VAR_AST: {
      Term formal = formals[Z3_get_index_value(context, ast)];
      return isBits(formal->sort) ? terms.make(Op::ToInteger, formal) : formal;
    }
    case Z3_APP_AST: break;
    default: throw GiveUp("the solution has a quantifier");
    }
    llvm::SmallVector<Term> parts;
    for (Z3_ast operand : operandsOf(ast))
      parts.push_back(decode(operand));
    return apply(kindOf(ast), parts);
  }

  Term apply(Z3_decl_kind kind, llvm::ArrayRef<Term> parts) {
    const auto chain = [&](Op op) {
      Term result = parts.front();
      for (Term part : parts.drop_front())
        result = terms.make(op, {result, part});
      return result;
    };
    const auto negate = [&](Term term) { return terms.make(Op::Not, term); };
    switch (kind) {
    case Z3_OP_TRUE: return terms.boolean(true);
    case Z3_OP_FALSE: return terms.boolean(false);
    case Z3_OP_NOT: return negate(parts[0]);
    case Z3_OP_AND: return chain(Op::And);
    case Z3_OP_OR: return chain(Op::Or);
    case Z3_OP_IMPLIES: return terms.make(Op::Or, {negate(parts[0]), parts[1]});
    case Z3_OP_ITE: return terms.make(Op::Ite, parts);
    case Z3_OP_IFF:
    case Z3_OP_EQ: return chain(Op::Eq);
    case Z3_OP_LT: return chain(Op::Lt);
    case Z3_OP_GE: return negate(chain(Op::Lt));
    case Z3_OP_GT: return terms.make(Op::Lt, {parts[1], parts[0]});
    case Z3_OP_LE: return negate(terms.make(Op::Lt, {parts[1], parts[0]}));
    case Z3_OP_ADD: return chain(Op::Add);
    case Z3_OP_SUB: return chain(Op::Sub);
    case Z3_OP_MUL: return chain(Op::Mul);
    case Z3_OP_UMINUS: return terms.make(Op::Neg, parts[0]);
    case Z3_OP_IDIV: return chain(Op::EDiv);
    case Z3_OP_MOD: return chain(Op::EMod);
    default: throw GiveUp("the solution is not linear arithmetic");
    }
  }

  Z3_context context;
  TermPool &terms;
  llvm::ArrayRef<Term> formals;
};

class Spacer {
public:
  Spacer(llvm::ArrayRef<std::vector<Term>> formals, unsigned work) : context(work) {
    Z3_fixedpoint_inc_ref(context, engine);
    configure();
    for (const std::vector<Term> &list : formals)
      relations.push_back(declare(list));
    failure = declare({});
  }
  Spacer(const Spacer &) = delete;
  Spacer &operator=(const Spacer &) = delete;
  ~Spacer() { Z3_fixedpoint_dec_ref(context, engine); }

  void add(const HornClause &clause) {
    Rule rule;
    rule.body.push_back(use(clause.constraint, rule));
    for (const HornAtom &atom : clause.body)
      rule.body.push_back(use(atom, rule));
    Z3_ast head = clause.head ? use(*clause.head, rule) : Z3_mk_app(context, failure, 0, nullptr);
    Z3_ast formula =
        Z3_mk_implies(context, Z3_mk_and(context, rule.body.size(), rule.body.data()), head);
    if (!rule.unknowns.empty())
      formula = Z3_mk_forall_const(context, 0, rule.unknowns.size(), rule.unknowns.data(), 0,
                                   nullptr, formula);
    Z3_fixedpoint_add_rule(context, engine, formula, nullptr);
  }

  bool isSafe() {
    return Z3_fixedpoint_query(context, engine, Z3_mk_app(context, failure, 0, nullptr)) ==
           Z3_L_FALSE;
  }

  std::vector<Term> solution(TermPool &terms, size_t relation, llvm::ArrayRef<Term> formals) {
    std::vector<Term> conjuncts;
    Z3_ast cover = Z3_fixedpoint_get_cover_delta(context, engine, -1, relations[relation]);
    Decoder(context, terms, formals).addConjuncts(cover, conjuncts);
    return conjuncts;
  }

private:
  struct Rule {
    std::vector<Z3_ast> body;
    std::vector<Z3_app> unknowns;
    llvm::DenseSet<Term> seen;
  };

  void configure() {
    const auto symbol = [&](const char *name) { return Z3_mk_string_symbol(context, name); };
    Z3_params params = Z3_mk_params(context);
    Z3_params_inc_ref(context, params);
    Z3_params_set_symbol(context, params, symbol("engine"), symbol("spacer"));
    Z3_params_set_uint(context, params, symbol("timeout"), Z3Context::TimeoutMilliseconds);
    // These would leave some relations without a solution.
    for (const char *name : {"xform.slice", "xform.inline_linear", "xform.inline_eager",
                             "xform.subsumption_checker", "xform.compress_unbound"})
      Z3_params_set_bool(context, params, symbol(name), false);
    Z3_fixedpoint_set_params(context, engine, params);
    Z3_params_dec_ref(context, params);
  }

  Z3_func_decl declare(llvm::ArrayRef<Term> formals) {
    llvm::SmallVector<Z3_sort> domain;
    for (Term formal : formals)
      domain.push_back(encoder.sortOf(formal->sort));
    Z3_func_decl relation = Z3_mk_fresh_func_decl(context, "relation", domain.size(), domain.data(),
                                                  Z3_mk_bool_sort(context));
    Z3_fixedpoint_register_relation(context, engine, relation);
    return relation;
  }

  void declareUnknowns(Term term, Rule &rule) {
    if (!rule.seen.insert(term).second)
      return;
    if (!isLinear(term))
      rule.unknowns.push_back(Z3_to_app(context, encoder.encode(term)));
    if (Z3_ast axiom = encoder.axiomOf(term))
      rule.body.push_back(axiom);
    if (isIntegral(term->sort) || isLinear(term))
      for (Term operand : term->operands())
        if (isIntegral(operand->sort) || operand->sort == Sort::Bool)
          declareUnknowns(operand, rule);
  }

  Z3_ast use(Term term, Rule &rule) {
    declareUnknowns(term, rule);
    return encoder.encode(term);
  }

  Z3_ast use(const HornAtom &atom, Rule &rule) {
    llvm::SmallVector<Z3_ast> arguments;
    for (Term argument : atom.arguments)
      arguments.push_back(use(argument, rule));
    return Z3_mk_app(context, relations[atom.relation], arguments.size(), arguments.data());
  }

  Z3Context context;
  Z3_fixedpoint engine = Z3_mk_fixedpoint(context);
  IntegerEncoder encoder{context, /*isFlat=*/true};
  std::vector<Z3_func_decl> relations;
  Z3_func_decl failure = nullptr;
};

} // namespace

std::vector<std::vector<Term>> solveHorn(TermPool &terms, llvm::ArrayRef<std::vector<Term>> formals,
                                         llvm::ArrayRef<HornClause> clauses, unsigned work) {
  std::vector<std::vector<Term>> solution(formals.size());
  try {
    Spacer spacer(formals, work);
    for (const HornClause &clause : clauses)
      spacer.add(clause);
    if (spacer.isSafe())
      for (size_t relation = 0; relation < formals.size(); ++relation)
        solution[relation] = spacer.solution(terms, relation, formals[relation]);
  } catch (const GiveUp &) { // which is also how Z3 reports the work limit
    solution.assign(formals.size(), {});
  }
  return solution;
}

} // namespace bytespec
