#include "smt/Encoder.h"

#include "ir/TermText.h"
#include "smt/Solver.h"
#include "support/JavaNames.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace bytespec {
namespace {

unsigned bitsIn(Sort sort) { return sort == Sort::Int || sort == Sort::Float ? 32 : 64; }

bool isChosenBy(llvm::StringRef letters, Sort sort) {
  switch (sort) {
  case Sort::Int: return letters.find_first_of("iW") != llvm::StringRef::npos;
  case Sort::Long: return letters.find_first_of("lW") != llvm::StringRef::npos;
  case Sort::Float: return letters.find_first_of("fF") != llvm::StringRef::npos;
  case Sort::Double: return letters.find_first_of("dF") != llvm::StringRef::npos;
  default: return sort == Sort::Integer && letters.contains('z');
  }
}

/// Empty if the term is uninterpreted.
llvm::StringRef formOf(Term term) {
  const llvm::StringRef form = infoOf(term->op).smt;
  if (form.empty() || form.starts_with("("))
    return form;
  for (const llvm::StringRef choice : llvm::split(form, "; "))
    if (isChosenBy(choice.split(' ').first, term->operand(0)->sort))
      return choice.split(' ').second;
  return {};
}

std::string withSizes(llvm::StringRef form, Sort sort) {
  const std::string text = llvm::join(llvm::split(form, "$w"), std::to_string(bitsIn(sort)));
  return llvm::join(llvm::split(text, "$f"), sort == Sort::Float ? "8 24" : "11 53");
}

/// The Java type that bounds an int term.
llvm::StringRef typeOf(Term term) {
  switch (term->op) {
  case Op::Get: return splitField(term->name).type;
  case Op::Elem: return componentOf(term->name.str());
  case Op::CharAt: return "char";
  case Op::TextByte: return "byte";
  case Op::TextCoder: return "boolean";
  default: return infoOf(term->op).sorts.back() == 'T' ? term->name.str() : "int";
  }
}

bool isVariable(Term term) { return term->is(Op::Var) || term->is(Op::Param); }

} // namespace

bool computesFloat(Term term) {
  return infoOf(term->op).sorts.back() == 'F' ||
         ((term->is(Op::ToFloat) || term->is(Op::ToDouble)) &&
          term->operand(0)->sort != term->sort);
}

Z3_symbol Encoder::symbol(const std::string &name) {
  return Z3_mk_string_symbol(context, name.c_str());
}

Z3_sort Encoder::storedSort(Sort sort) {
  if (isBits(sort) || isFloating(sort))
    return Z3_mk_bv_sort(context, bitsIn(sort));
  if (sort == Sort::Bool)
    return Z3_mk_bool_sort(context);
  if (sort == Sort::Integer || sort == Sort::Ref || sort == Sort::Text)
    return Z3_mk_int_sort(context);
  if (const CompoundSort *map = compoundOf(sort); map && map->kind == CompoundSort::Map)
    return Z3_mk_array_sort(context, storedSort(map->parts[0]), storedSort(map->parts[1]));
  return Z3_mk_uninterpreted_sort(context, symbol(spellSort(sort)));
}

Z3_sort Encoder::valueSort(Sort sort) {
  return sort == Sort::Float    ? Z3_mk_fpa_sort_32(context)
         : sort == Sort::Double ? Z3_mk_fpa_sort_64(context)
                                : storedSort(sort);
}

Z3_ast Encoder::asFloat(Z3_ast bits, Sort sort) {
  return Z3_mk_fpa_to_fp_bv(context, bits, valueSort(sort));
}

Z3_ast Encoder::stored(Term term) {
  if (Z3_ast known = storedAs.lookup(term))
    return known;
  Z3_ast encoded = encodeStored(term);
  return storedAs[term] = encoded;
}

Z3_ast Encoder::value(Term term) {
  if (!isFloating(term->sort))
    return stored(term);
  if (Z3_ast known = values.lookup(term))
    return known;
  const llvm::StringRef form = computesFloat(term) || term->is(Op::Ite) ? formOf(term) : "";
  Z3_ast encoded = form.empty() ? asFloat(stored(term), term->sort) : applyForm(term, form);
  return values[term] = encoded;
}

Z3_ast Encoder::encodeStored(Term term) {
  const auto operand = [&](size_t index) { return stored(term->operand(index)); };
  switch (term->op) {
  case Op::Const: return constant(term);
  case Op::Null:
  case Op::Class:
  case Op::Text: return literal(term);
  // Braces fix the order of the operands, on which Z3's work depends.
  case Op::Eq: {
    const std::array parts = {operand(0), operand(1)};
    return Z3_mk_eq(context, parts[0], parts[1]);
  }
  case Op::Ite: {
    const std::array parts = {operand(0), operand(1), operand(2)};
    return Z3_mk_ite(context, parts[0], parts[1], parts[2]);
  }
  case Op::ConstMap:
    return Z3_mk_const_array(context, storedSort(compoundOf(term->sort)->parts[0]), operand(0));
  case Op::FloatBits:
  case Op::DoubleBits:
  case Op::BitsFloat:
  case Op::BitsDouble: return operand(0);
  default: break;
  }
  const llvm::StringRef form = formOf(term);
  if (form.empty())
    return withinType(term);
  if (form == "$0")
    return operand(0);
  return computesFloat(term) ? computedBits(term) : applyForm(term, form);
}

Z3_ast Encoder::constant(Term term) {
  if (term->sort == Sort::Bool)
    return term->isTrue() ? Z3_mk_true(context) : Z3_mk_false(context);
  if (term->name)
    return Z3_mk_numeral(context, term->name.string().c_str(), storedSort(term->sort));
  return Z3_mk_int64(context, term->number, storedSort(term->sort));
}

/// Texts and references are encoded as integers, so that distinct literals differ.
Z3_ast Encoder::literal(Term term) {
  // Null has the empty name, which no class has.
  const auto entry = literals.try_emplace(term->name, literals.size()).first;
  return Z3_mk_unsigned_int(context, entry->second, storedSort(term->sort));
}

/// Those of its value, or else of any NaN at all.
Z3_ast Encoder::computedBits(Term term) {
  Z3_sort sort = storedSort(term->sort);
  Z3_ast real = value(term), open = Z3_mk_fresh_const(context, "nan", sort);
  Z3_ast isNaN = Z3_mk_fpa_is_nan(context, asFloat(open, term->sort));
  Z3_ast nan = Z3_mk_ite(context, isNaN, open, Z3_mk_int(context, -1, sort));
  Z3_ast bits = Z3_mk_fpa_to_ieee_bv(context, real);
  return Z3_mk_ite(context, Z3_mk_fpa_is_nan(context, real), nan, bits);
}

Z3_ast Encoder::applyForm(Term term, llvm::StringRef form) {
  const bool onValues = !term->is(Op::Select) && !term->is(Op::Update);
  llvm::SmallVector<Z3_ast, 4> actuals, formals;
  llvm::SmallVector<Z3_symbol, 4> names;
  llvm::SmallVector<Z3_func_decl, 4> declarations;
  std::string key = form.str();
  const auto pass = [&](const std::string &name, Z3_ast actual) {
    actuals.push_back(actual);
    names.push_back(symbol(name));
    formals.push_back(Z3_mk_const(context, names.back(), Z3_get_sort(context, actual)));
    declarations.push_back(Z3_get_app_decl(context, Z3_to_app(context, formals.back())));
    key += " " + std::to_string(Z3_get_ast_id(context, formals.back()));
  };
  for (const auto [index, operand] : llvm::enumerate(term->operands()))
    pass("$" + std::to_string(index), onValues ? value(operand) : stored(operand));
  if (form.contains("$u"))
    pass("$u", asFloat(uninterpreted(term), term->sort));

  Z3_ast &parsed = forms[key];
  if (!parsed) {
    // The parser gives only formulas.
    const std::string text =
        "(assert (let ((e " + withSizes(form, term->operand(0)->sort) + ")) (= e e)))";
    Z3_ast_vector formulas =
        Z3_parse_smtlib2_string(context, text.c_str(), 0, nullptr, nullptr, names.size(),
                                names.data(), declarations.data());
    Z3_ast_vector_inc_ref(context, formulas); // until the context goes
    parsed =
        Z3_get_app_arg(context, Z3_to_app(context, Z3_ast_vector_get(context, formulas, 0)), 0);
  }
  return Z3_substitute(context, parsed, formals.size(), formals.data(), actuals.data());
}

/// A function of the operands, one for each operator, payload and sorts, giving `width` bits if
/// that is not 0. A binder is a constant of its own, so no bound variable is ever met.
Z3_ast Encoder::uninterpreted(Term term, unsigned width) {
  exact &= isVariable(term) && term->sort != Sort::Ref && term->sort != Sort::Text;
  Z3_sort range = width != 0 ? Z3_mk_bv_sort(context, width) : storedSort(term->sort);
  if (infoOf(term->op).has(OpInfo::Binder))
    return Z3_mk_fresh_const(context, "binder", range);
  const std::string name = functionNameOf(term);
  llvm::SmallVector<Z3_ast, 4> operands;
  llvm::SmallVector<Z3_sort, 4> domain;
  for (Term operand : term->operands()) {
    operands.push_back(stored(operand));
    domain.push_back(storedSort(operand->sort));
  }
  Z3_func_decl function =
      Z3_mk_func_decl(context, symbol(name), domain.size(), domain.data(), range);
  return Z3_mk_app(context, function, operands.size(), operands.data());
}

/// Widening a narrower function bounds the term with no axiom that a pop could lose.
Z3_ast Encoder::withinType(Term term) {
  const llvm::StringRef type = term->sort == Sort::Int ? typeOf(term) : "";
  const bool isLength = term->is(Op::Length) || term->is(Op::TextLength);
  const auto width = llvm::StringSwitch<unsigned>(type)
                         .Case("boolean", 1)
                         .Case("byte", 8)
                         .Cases("char", "short", 16)
                         .Default(isLength ? 31 : 0);
  Z3_ast narrow = uninterpreted(term, width);
  if (width == 0)
    return narrow;
  return type == "byte" || type == "short" ? Z3_mk_sign_ext(context, 32 - width, narrow)
                                           : Z3_mk_zero_ext(context, 32 - width, narrow);
}

std::string functionNameOf(Term term) {
  std::string name = (infoOf(term->op).name + " " + llvm::Twine(term->number) + " " +
                      spellName(term->name.str()) + " " + spellSort(term->sort))
                         .str();
  for (Term operand : term->operands())
    name += " " + spellSort(operand->sort);
  return name;
}

} // namespace bytespec
