// Compiles stubs and contracts into definitions: each case is one exit, after what it assumes.
#include "rules/reader/Readers.h"

#include "ir/TermText.h"
#include "support/JavaNames.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace bytespec {
namespace {

constexpr uint16_t PublicAccess = 0x0001, StaticAccess = 0x0008;
constexpr size_t MaxNames = 300;
constexpr std::array Sited = {Op::New, Op::Box, Op::Any};
constexpr std::array<llvm::StringRef, 7> CaseKeys = {"when", "returns", "throws", "message",
                                                     "heap", "assume",  "ensures"};

bool isClassName(llvm::StringRef name) {
  return !isPrimitive(name) && ("." + name.str() + ".").find("..") == std::string::npos &&
         name.find_first_of("/;[]() ") == llvm::StringRef::npos;
}

bool isType(llvm::StringRef type) {
  while (isArray(type))
    type = componentOf(type);
  return isClassName(type) || (isPrimitive(type) && type != "void");
}

/// Whether it is a `native` whose name is not a method's, and so implies no sort.
bool needsSort(const Sexp &term) {
  return term.isForm("native") && term.items.size() > 1 && !term.items[1].isAtom("$method") &&
         !llvm::StringRef(term.items[1].text).contains('(');
}

Write writeOf(Symbol key, Term object) {
  if (object->is(Op::New))
    return {key, Write::Fresh};
  return object->age == 0 ? Write{key, Write::One, object} : Write{key, Write::All};
}

class StubReader {
public:
  StubReader(const Yaml &entry, const Yaml &method, Definition::Origin origin)
      : entry(entry), name(splitMethod(method.symbol())), terms(*unit.terms) {
    if (!isClassName(name.owner) || name.name.empty() || !parseSignature(name.type))
      method.fail("expected a method's id, like java.util.List.get(I)Ljava/lang/Object;");
    unit.method = method.symbol();
    unit.access = PublicAccess | (entry.flag("static") ? StaticAccess : 0);
    unit.isTarget = false;
    unit.definition.origin = origin;
    unit.definition.closedForm = true;
    if (origin == Definition::UserStub)
      unit.definition.assumptions = {unit.method};
  }

  Unit read() {
    checkKeys();
    readParameters();
    if (const Yaml *let = entry.find("let"))
      for (const auto &[key, value] : llvm::zip(let->mapping().keys, let->items))
        bind(key, parse(value, Sort::Void));
    const Yaml *list = entry.find("cases");
    const llvm::ArrayRef<Yaml> cases = list ? list->oneOrMore() : llvm::ArrayRef(entry);
    for (const Yaml &each : cases) {
      if (list)
        each.allowOnly(CaseKeys);
      if ((each.find("when") == nullptr) != (&each == &cases.back()))
        each.fail("every case but the last needs a `when`, and the last takes all that is left");
      readCase(each);
    }
    return std::move(unit);
  }

private:
  void checkKeys() const {
    std::vector<llvm::StringRef> keys = {"contract", "why", "params", "let", "cases"};
    if (entry.find("stub"))
      keys = {"stub", "why", "static", "params", "let", "cases"};
    if (!entry.find("cases"))
      llvm::append_range(keys, CaseKeys);
    entry.allowOnly(keys);
  }

  void bind(const Yaml &key, Term term) {
    if (key.text() == "heap" || key.text() == "result" || !names.insert({key.text(), term}).second)
      key.fail("the name " + spellName(key.text()) + " is taken");
    if (names.size() > MaxNames)
      key.fail("more than " + llvm::Twine(MaxNames) + " names");
  }

  void readParameters() {
    std::vector<Yaml> written;
    if (!unit.isStatic())
      written.push_back({.value = "this"});
    const auto types = parameterTypes(unit);
    if (const Yaml *params = entry.find("params")) {
      if (params->list().size() != types.size() - written.size())
        params->fail(spellName(unit.method.str()) + " has " +
                     llvm::Twine(types.size() - written.size()) + " parameters, not counting this");
      llvm::append_range(written, params->list());
    }
    for (const auto &[index, key] : llvm::enumerate(written)) {
      const Term param = terms.make(Op::Param, {}, {types[index], static_cast<int64_t>(index)});
      bind(key, param);
      unit.source.variables.push_back({key.symbol(), types[index], param});
    }
  }

  /// Numbers the sites, operands first, and puts the method's id for $method.
  void complete(Sexp &sexp) {
    if (sexp.isAtom("$method"))
      sexp.text = unit.method.string();
    for (Sexp &item : sexp.items)
      complete(item);
    if (llvm::any_of(Sited, [&](Op op) { return sexp.isForm(infoOf(op).name); }))
      sexp.items.insert(sexp.items.begin() + 1,
                        {Sexp::Atom, sexp.position, std::to_string(++sites)});
  }

  Term parse(const Yaml &written, Sort sort) {
    Sexp sexp = written.sexp();
    requireSelfContained(sexp, Sited);
    complete(sexp);
    return parseTerm(terms, sexp, [&](llvm::StringRef word) { return names.lookup(word); }, sort);
  }

  Term parseOr(const Yaml *written, Term otherwise) {
    return written ? parse(*written, otherwise->sort) : otherwise;
  }

  void readCase(const Yaml &written) {
    Step exit{.guard = parseOr(written.find("when"), terms.boolean(true))};
    assume(exit.guard, written.find("assume"));
    exit.kind = written.find("throws") ? Step::Throw : Step::Return;
    exit.value = exit.kind == Step::Throw ? readThrown(written) : readReturned(written);
    exit.heap = parseOr(written.find("heap"), terms.make(Op::Heap));
    names["result"] = exit.value;
    assume(exit.guard, written.find("ensures"));
    names.erase("result");
    addWrites(exit.heap, written);
    unit.definition.effects.mayThrow |= exit.kind == Step::Throw;
    unit.definition.steps.push_back(std::move(exit));
  }

  void assume(Term when, const Yaml *written) {
    if (!written)
      return;
    Term claim = parse(*written, Sort::Bool);
    if (!when->isTrue())
      claim = terms.make(Op::Or, {terms.make(Op::Not, {when}), claim});
    unit.definition.steps.push_back({.kind = Step::Assume, .guard = claim});
  }

  Term readThrown(const Yaml &written) {
    if (const Yaml *returns = written.find("returns"))
      returns->fail("a case either returns or throws");
    const Term unspecified = terms.named(Op::Any, Symbol("java.lang.String"));
    return terms.make(Op::Raised, {parseOr(written.find("message"), unspecified)},
                      {.name = readClassName(written.at("throws"))});
  }

  Term readReturned(const Yaml &written) {
    if (const Yaml *message = written.find("message"))
      message->fail("only a case that throws has a message");
    const bool buildsString = name.owner == "java.lang.String" && name.name == "<init>";
    const llvm::StringRef type = buildsString ? name.owner : resultType(unit.method).str();
    if (type == "boolean")
      return readBoolean(written.at("returns"));
    if (type != "void")
      return narrowed(parse(written.at("returns"), sortOfType(type)), type);
    if (const Yaml *returns = written.find("returns"))
      returns->fail(spellName(unit.method.str()) + " returns nothing");
    return nullptr;
  }

  /// A condition, or an int as the JVM holds a boolean.
  Term readBoolean(const Yaml &written) {
    const Term value = parse(written, needsSort(written.sexp()) ? Sort::Bool : Sort::Void);
    if (value->sort != Sort::Bool && value->sort != Sort::Int)
      written.fail("expected a term of the sort bool or int, not " + spellSort(value->sort));
    if (value->is(Op::Const))
      return terms.integer(static_cast<int32_t>(value->number & 1));
    return value->sort == Sort::Int
               ? terms.make(Op::BitAnd, {value, terms.integer(1)})
               : terms.make(Op::Ite, {value, terms.integer(1), terms.integer(0)});
  }

  /// Callers rely on a result being within its type, so it is cut to fit as by `ireturn`.
  Term narrowed(Term value, llvm::StringRef type) {
    if (type != "byte" && type != "short" && (type != "char" || value->is(Op::CharAt)))
      return value;
    return terms.make(type == "byte"   ? Op::ToByte
                      : type == "char" ? Op::ToChar
                                       : Op::ToShort,
                      {value});
  }

  void addWrites(Term heap, const Yaml &written) {
    std::vector<Write> &writes = unit.definition.effects.writes;
    heaps.walk(heap, [&](Term part) {
      if (part->sort != Sort::Heap || part->is(Op::Heap) || part->is(Op::Ite))
        return;
      if (!llvm::is_contained({Op::Put, Op::SetElem, Op::Copy, Op::Clone}, part->op))
        written.at("heap").fail("a new heap is made with put, set-elem, copy and clone");
      if (const Write write = writeOf(part->name, part->operand(1));
          !llvm::is_contained(writes, write))
        writes.push_back(write);
    });
  }

  const Yaml &entry;
  MemberName name;
  Unit unit;
  TermPool &terms;
  llvm::StringMap<Term> names;
  TermWalker heaps;
  uint32_t sites = 0;
};

} // namespace

Symbol readClassName(const Yaml &name) {
  if (!isClassName(name.text()))
    name.fail("expected the name of a class, like java.util.Map$Entry");
  return name.symbol();
}

Unit readStub(const Yaml &entry, const Yaml &method, Definition::Origin origin) {
  return StubReader(entry, method, origin).read();
}

FieldStub readFieldStub(const Yaml &entry, TermPool &terms) {
  entry.allowOnly({"field", "why", "value"});
  const Yaml &id = entry.at("field");
  const MemberName field = splitField(id.symbol());
  if (!isClassName(field.owner) || field.name.empty() || !isType(field.type))
    id.fail("expected a field's id, like java.util.ArrayList.size:int");
  const Sexp value = entry.at("value").sexp();
  requireSelfContained(value);
  const auto scope = [&](llvm::StringRef word) {
    if (word == "heap")
      value.fail("the value of a field may not depend on the heap");
    return word == "this" ? terms.named(Op::Param, Symbol(field.owner)) : nullptr;
  };
  return {id.symbol(), parseTerm(terms, value, scope, sortOfType(field.type))};
}

} // namespace bytespec
