#include "session/UserStubs.h"

#include "classfile/Hierarchy.h"
#include "ir/Sexp.h"
#include "rules/RuleBook.h"
#include "support/Error.h"
#include "support/JavaNames.h"
#include "support/Tool.h"

namespace bytespec {
namespace {

void check(ClassPath &classes, const Unit &stub) {
  const std::string name = spellName(stub.method.str());
  const auto fail = [&](const llvm::Twine &cause) {
    throw InputError("the rule for " + name + " " + cause);
  };
  if (classes.probe(Symbol(splitMethod(stub.method).owner))) {
    const Method *method = classes.method(stub.method);
    if (!method)
      note("the rules name " + name + ", which its class does not declare");
    else if (method->has(AccStatic) != stub.isStatic())
      fail(stub.isStatic() ? "says static: true, but the method is not static"
                           : "must be a stub with static: true, since the method is static");
  }
  forEachStep(stub.definition.steps, [&](const Step &step) {
    const Symbol thrown = step.kind == Step::Throw ? exactClassOf(step.value) : Symbol();
    if (!thrown)
      return;
    if (!classes.probe(thrown)) {
      if (classes.probe(Symbol("java.lang." + thrown.string())))
        fail("throws " + thrown.str() + ", which is no class; write java.lang." + thrown.str());
    } else if (Hierarchy(classes).isSubtype(thrown, Symbol("java.lang.Throwable")) == false) {
      fail("throws " + thrown.str() + ", which is not a Throwable");
    }
  });
}

} // namespace

void checkUserStubs(ClassPath &classes, const RuleBook &rules) {
  for (const Symbol method : rules.userMethods())
    for (const Unit *stub : {rules.stub(method), rules.contract(method)})
      if (stub && stub->definition.origin == Definition::UserStub)
        check(classes, *stub);
}

} // namespace bytespec
