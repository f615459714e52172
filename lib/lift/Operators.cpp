#include "lift/Operators.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/ErrorHandling.h>

namespace bytespec {
namespace {

/// A run of at least so many consecutive keys is tested as a range.
constexpr size_t ShortestRange = 4;

Term atMost(TermPool &terms, Term a, Term b) {
  return terms.make(Op::Not, {terms.make(Op::Lt, {b, a})});
}

/// Balanced, so that a switch with thousands of keys gives a shallow term.
Term anyOf(TermPool &terms, llvm::ArrayRef<Term> tests) {
  if (tests.size() == 1)
    return tests.front();
  const size_t half = (tests.size() + 1) / 2;
  return terms.make(Op::Or,
                    {anyOf(terms, tests.take_front(half)), anyOf(terms, tests.drop_front(half))});
}

} // namespace

Sort sortOfSlot(char letter) {
  switch (letter) {
  case 'I': return Sort::Int;
  case 'J': return Sort::Long;
  case 'F': return Sort::Float;
  case 'D': return Sort::Double;
  default: return Sort::Ref;
  }
}

Op operatorOf(Opcode opcode) {
  using enum Opcode;
  // clang-format off
  switch (opcode) {
  case Iadd: case Ladd: return Op::Add;
  case Isub: case Lsub: return Op::Sub;
  case Imul: case Lmul: return Op::Mul;
  case Idiv: case Ldiv: return Op::Div;
  case Irem: case Lrem: return Op::Rem;
  case Ineg: case Lneg: return Op::Neg;
  case Ishl: case Lshl: return Op::Shl;
  case Ishr: case Lshr: return Op::Shr;
  case Iushr: case Lushr: return Op::Ushr;
  case Iand: case Land: return Op::BitAnd;
  case Ior: case Lor: return Op::BitOr;
  case Ixor: case Lxor: return Op::BitXor;
  case Fadd: case Dadd: return Op::FAdd;
  case Fsub: case Dsub: return Op::FSub;
  case Fmul: case Dmul: return Op::FMul;
  case Fdiv: case Ddiv: return Op::FDiv;
  case Frem: case Drem: return Op::FRem;
  case Fneg: case Dneg: return Op::FNeg;
  case L2i: case F2i: case D2i: return Op::ToInt;
  case I2l: case F2l: case D2l: return Op::ToLong;
  case I2f: case L2f: case D2f: return Op::ToFloat;
  case I2d: case L2d: case F2d: return Op::ToDouble;
  case I2b: return Op::ToByte;
  case I2c: return Op::ToChar;
  case I2s: return Op::ToShort;
  case Lcmp: return Op::Compare;
  case Fcmpl: case Dcmpl: return Op::FCmpL;
  case Fcmpg: case Dcmpg: return Op::FCmpG;
  default: llvm::report_fatal_error("not an arithmetic instruction");
  }
  // clang-format on
}

Term fallThroughCondition(TermPool &terms, Opcode opcode, llvm::ArrayRef<Term> operands) {
  const Term a = operands.front(), b = operands.size() == 2 ? operands[1] : terms.zero(a->sort);
  using enum Opcode;
  // clang-format off
  switch (opcode) {
  case Ifeq: case IfIcmpeq: case IfAcmpeq: case Ifnull:
    return terms.make(Op::Not, {terms.make(Op::Eq, {a, b})});
  case Ifne: case IfIcmpne: case IfAcmpne: case Ifnonnull: return terms.make(Op::Eq, {a, b});
  case Iflt: case IfIcmplt: return atMost(terms, b, a);
  case Ifge: case IfIcmpge: return terms.make(Op::Lt, {a, b});
  case Ifgt: case IfIcmpgt: return atMost(terms, a, b);
  case Ifle: case IfIcmple: return terms.make(Op::Lt, {b, a});
  default: llvm::report_fatal_error("not a conditional jump");
  }
  // clang-format on
}

Term isAmong(TermPool &terms, Term value, llvm::ArrayRef<int32_t> keys) {
  llvm::SmallVector<Term> tests;
  while (!keys.empty()) {
    size_t run = 1;
    while (run < keys.size() && keys[run] - 1 == keys[run - 1])
      ++run;
    run = run < ShortestRange ? 1 : run;
    const Term low = terms.integer(keys.front()), high = terms.integer(keys[run - 1]);
    tests.push_back(
        run == 1 ? terms.make(Op::Eq, {value, low})
                 : terms.make(Op::And, {atMost(terms, low, value), atMost(terms, value, high)}));
    keys = keys.drop_front(run);
  }
  return anyOf(terms, tests);
}

Term narrow(TermPool &terms, Term value, llvm::StringRef type) {
  if (type == "boolean")
    return terms.make(Op::BitAnd, {value, terms.integer(1)});
  if (type == "byte")
    return terms.make(Op::ToByte, {value});
  if (type == "char")
    return terms.make(Op::ToChar, {value});
  return type == "short" ? terms.make(Op::ToShort, {value}) : value;
}

Symbol elementKeyOf(Opcode opcode) {
  // In the order of the opcodes.
  static const std::array Keys = {Symbol("int[]"),
                                  Symbol("long[]"),
                                  Symbol("float[]"),
                                  Symbol("double[]"),
                                  Symbol("java.lang.Object[]"),
                                  Symbol("byte[]"),
                                  Symbol("char[]"),
                                  Symbol("short[]")};
  const Opcode first = opcode >= Opcode::Iastore ? Opcode::Iastore : Opcode::Iaload;
  return Keys[static_cast<size_t>(opcode) - static_cast<size_t>(first)];
}

} // namespace bytespec
