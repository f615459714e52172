#include "vars/Names.h"

#include "ir/Unit.h"
#include "support/JavaNames.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>

namespace bytespec {
namespace {

constexpr size_t LongestName = 16;

bool isIdentifier(llvm::StringRef name) {
  return !name.empty() && llvm::isAlpha(name.front()) &&
         llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

/// Java's keywords that could come from a type or a method, and words that English would misread.
bool isReserved(llvm::StringRef name) {
  static constexpr auto Words = std::to_array<llvm::StringLiteral>(
      {"and",    "boolean", "byte",   "case",  "char", "class",     "default", "double",  "enum",
       "false",  "final",   "float",  "in",    "int",  "interface", "is",      "long",    "native",
       "new",    "not",     "null",   "of",    "old",  "or",        "package", "private", "public",
       "return", "short",   "static", "super", "the",  "this",      "to",      "true",    "void"});
  return llvm::is_contained(Words, name);
}

/// Buffer of ByteBuffer, URL of FileURL, and Exception of IOException.
llvm::StringRef lastWord(llvm::StringRef name) {
  for (size_t i = name.size(); i-- > 1;)
    if (llvm::isUpper(name[i]) &&
        (llvm::isLower(name[i - 1]) || (i + 1 < name.size() && llvm::isLower(name[i + 1]))))
      return name.substr(i);
  return name;
}

/// Empty if the word will not do as a variable.
Symbol asVariable(llvm::StringRef word) {
  if (word.size() > LongestName ||
      (word.size() > 1 && llvm::isUpper(word[0]) && llvm::isUpper(word[1])))
    word = lastWord(word);
  if (!isIdentifier(word))
    return {};
  std::string name = llvm::any_of(word, llvm::isLower) ? word.str() : word.lower();
  name.front() = llvm::toLower(name.front());
  return isReserved(name) ? Symbol() : Symbol(name);
}

llvm::StringRef customaryName(llvm::StringRef type) {
  return llvm::StringSwitch<llvm::StringRef>(type)
      .Cases("int", "long", "short", "integer", "n")
      .Cases("float", "double", "x")
      .Case("boolean", "flag")
      .Case("char", "ch")
      .Case("byte", "b")
      .Case("byte[]", "bytes")
      .Case("char[]", "chars")
      .Cases("text", "java.lang.String", "java.lang.CharSequence", "text")
      .Case("java.lang.Class", "type")
      .Default(isArray(type) ? "array" : "");
}

llvm::StringRef nameForOperation(Term term) {
  switch (term->op) {
  case Op::Add:
    if (!term->operand(1)->is(Op::Const))
      return "sum";
    return term->operand(0)->is(Op::Length) && term->operand(1)->isConstant(-1) ? "last" : "";
  case Op::FAdd:
  case Op::Sum: return term->sort == Sort::Text ? "" : "sum";
  case Op::Sub:
  case Op::FSub: return "difference";
  case Op::Mul:
  case Op::FMul: return "product";
  case Op::Div:
  case Op::Shr:
  case Op::Ushr:
    if (term->operand(0)->is(Op::Add) && term->operand(1)->isConstant(term->is(Op::Div) ? 2 : 1))
      return "mid";
    return term->is(Op::Div) ? "quotient" : "bits";
  case Op::FDiv: return "quotient";
  case Op::Rem:
  case Op::FRem: return "remainder";
  case Op::Min:
  case Op::Least: return "min";
  case Op::Max:
  case Op::Greatest: return "max";
  case Op::Abs: return "magnitude";
  case Op::Shl:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::FloatBits:
  case Op::DoubleBits: return "bits";
  case Op::Length:
  case Op::TextLength: return "length";
  case Op::First:
  case Op::Last:
  case Op::TextFind: return "index";
  case Op::TextHash: return "hash";
  case Op::Compare:
  case Op::TextCompare: return "order";
  case Op::Elem: return "element";
  default: return "";
  }
}

} // namespace

Symbol NameSupply::take(Symbol wanted) {
  Symbol name = wanted;
  while (!nextSuffix.try_emplace(name, 2).second) {
    const bool endsInDigit = wanted && llvm::isDigit(wanted.str().back());
    name =
        Symbol(wanted.string() + (endsInDigit ? "_" : "") + std::to_string(nextSuffix[wanted]++));
  }
  return name;
}

Symbol NameSupply::takeCounter() {
  static const std::array<Symbol, 3> counters = {Symbol("i"), Symbol("j"), Symbol("k")};
  const auto *free = llvm::find_if(counters, [&](Symbol name) { return !isTaken(name); });
  return take(free == counters.end() ? counters.front() : *free);
}

llvm::StringRef withoutNumber(llvm::StringRef name) {
  const llvm::StringRef stem = name.rtrim("0123456789");
  return stem.size() < name.size() && stem.ends_with("_") ? stem.drop_back() : stem;
}

llvm::StringRef innermostName(llvm::StringRef className) {
  return className.substr(className.rtrim('$').find_last_of(".$") + 1);
}

Symbol nameForType(Symbol type) {
  if (const llvm::StringRef name = customaryName(type.str()); !name.empty())
    return Symbol(name);
  if (type.str().contains("$$Lambda"))
    return Symbol("lambda");
  const Symbol name = asVariable(lastWord(innermostName(type.str())));
  return name ? name : Symbol("value");
}

Symbol nameForResult(Symbol method) {
  llvm::StringRef name = splitMethod(method).name;
  const Symbol type = resultType(method);
  const auto startsWord = [&](llvm::StringRef prefix) {
    return name.starts_with(prefix) && name.size() > prefix.size() &&
           llvm::isUpper(name[prefix.size()]);
  };
  for (const llvm::StringRef verb : {"get", "to", "as", "read", "new", "create", "make", "find"})
    if (startsWord(verb))
      if (const Symbol noun = asVariable(name.drop_front(verb.size())))
        return noun;
  const llvm::StringRef noun = llvm::StringSwitch<llvm::StringRef>(name)
                                   .Cases("size", "length", "next", "iterator", "position", name)
                                   .Cases("limit", "remaining", "capacity", "count", "name", name)
                                   .Cases("hash", "hashCode", "hash")
                                   .Cases("compare", "compareTo", "order")
                                   .Cases("indexOf", "lastIndexOf", "index")
                                   .Case("equals", "equal")
                                   .Case("clone", "copy")
                                   .Default(startsWord("is") || startsWord("has") ? name : "");
  if (const Symbol variable = asVariable(noun))
    return variable;
  const bool saysNothing =
      type == "java.lang.Object" || (isPrimitive(type.str()) && type != "char");
  return saysNothing ? Symbol("result") : nameForType(type);
}

Symbol nameForValue(Term term, Symbol type) {
  if (term->is(Op::Get) || term->is(Op::Constant))
    if (const Symbol field = asVariable(splitField(term->name).name))
      return field;
  if (term->is(Op::Apply) || term->is(Op::Native))
    return nameForResult(term->name);
  if (term->sort == Sort::Bool)
    return Symbol("condition");
  if (const llvm::StringRef name = nameForOperation(term); !name.empty() && type != "char")
    return Symbol(name);
  return type == "java.lang.Object" && !term->is(Op::New) ? Symbol("value") : nameForType(type);
}

} // namespace bytespec
