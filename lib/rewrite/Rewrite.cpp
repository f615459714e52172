#include "rewrite/Rewrite.h"

#include "rewrite/Close.h"
#include "rewrite/Context.h"
#include "rewrite/Expansion.h"
#include "rewrite/GraphRunner.h"
#include "rewrite/loops/Recursion.h"

namespace bytespec {
namespace {

using Execute = llvm::function_ref<void(Context &, State, llvm::ArrayRef<Term> parameters)>;

/// The class's constants, and the parameters that the class file, or else the stub, names.
std::vector<Variable> variablesOf(Context &context, const Unit &unit, const Unit *stub,
                                  llvm::ArrayRef<Term> parameters) {
  std::vector<Variable> variables;
  uint32_t slot = 0;
  for (Term parameter : parameters) {
    const size_t known = variables.size();
    for (const LocalName &local : unit.source.locals)
      if (local.slot == slot && local.begin == 0 && variables.size() == known)
        variables.push_back({local.name, parameter->name, parameter});
    for (const Variable &named : stub ? llvm::ArrayRef(stub->source.variables) : std::nullopt)
      if (named.formula->is(Op::Param) && named.formula->number == parameter->number &&
          variables.size() == known && (unit.isStatic() || parameter->number != 0))
        variables.push_back({named.name, parameter->name, parameter});
    slot += parameter->sort == Sort::Long || parameter->sort == Sort::Double ? 2 : 1;
  }
  TermCopier copy(context.terms);
  for (const Variable &constant : unit.source.variables)
    if (constant.formula->is(Op::Const))
      variables.push_back({constant.name, constant.type, copy(constant.formula)});
  return variables;
}

/// Widens what recursive calls are taken to do by what the method does. Returns whether it grew.
bool widen(Effects &assumed, const Effects &found) {
  Effects general{.writes = {}, .open = found.open, .mayThrow = found.mayThrow};
  for (const Write &write : found.writes)
    addWrite(general, {write.key, write.scope == Write::Fresh ? Write::Fresh : Write::All});
  return addEffects(assumed, general);
}

Unit defineBy(const Unit &source, const Unit *stub, const Environment &environment,
              Execute execute) {
  Unit blank{.method = source.method,
             .access = source.access,
             .gaveUp = {},
             .graph = {},
             .definition = {},
             .source = {source.source.file, source.source.line, {}, {}}};
  Subject subject(source);
  Work work;
  try {
    for (;;) {
      Context context(subject, environment.rules, environment.hierarchy, environment.linker, work);
      context.loops.keepsLoops = environment.options.keepsLoops;
      context.calls.expandsAll = environment.options.expandsCalls;
      llvm::SmallVector<Term, 4> parameters;
      for (const Symbol type : parameterTypes(source))
        parameters.push_back(
            context.terms.make(Op::Param, {}, {type, static_cast<int64_t>(parameters.size())}));
      State start = context.paths.start();
      if (!source.isStatic())
        start = context.paths.assume(
            start, context.logic.negate(context.references.isNull(parameters[0])));
      if (!source.graph.loops.empty() && resultType(source.method) == "int")
        context.resultBounds.propose(parameters);
      execute(context, start, parameters);
      Unit defined = blank;
      closeDefinition(context, variablesOf(context, source, stub, parameters), defined);
      if (!context.calls.isRecursive || !widen(subject.assumedEffects, defined.definition.effects))
        return defined;
    }
  } catch (const GiveUp &reason) {
    blank.gaveUp = reason.what();
    return blank;
  }
}

} // namespace

Unit define(const Unit &composed, const Environment &environment) {
  Unit defined = defineBy(composed, nullptr, environment,
                          [&](Context &context, State start, llvm::ArrayRef<Term> parameters) {
                            if (!composed.gaveUp.empty())
                              throw GiveUp(composed.gaveUp);
                            runGraph(context, composed, start, parameters);
                          });
  if (environment.options.keepsLoops || !isSimplyRecursive(defined))
    return defined;
  Unit iterated = defineBy(composed, nullptr, environment,
                           [&](Context &context, State start, llvm::ArrayRef<Term> parameters) {
                             runAsLoop(context, defined, start, parameters);
                           });
  return iterated.definition.closedForm ? std::move(iterated) : std::move(defined);
}

Unit defineAs(const Unit &method, const Unit &stub, const Environment &environment) {
  const bool isUsers = stub.definition.origin == Definition::UserStub;
  Unit defined =
      defineBy(method, &stub, environment,
               [&](Context &context, State start, llvm::ArrayRef<Term> parameters) {
                 const auto sortsOf = [](const Unit &unit) {
                   return llvm::map_to_vector(parameterTypes(unit),
                                              [](Symbol type) { return sortOfType(type.str()); });
                 };
                 if (sortsOf(stub) != sortsOf(method))
                   throw GiveUp("its stub has other parameters; is only one of the two static?");
                 Outcomes outcomes;
                 context.paths.line = method.source.line;
                 Expansion(context, stub, parameters, start.heap).run(start, outcomes);
                 for (const Arrival &returned : outcomes.returned)
                   context.paths.exit(Step::Return, returned.state, returned.value);
               });
  defined.definition.origin = isUsers ? Definition::UserStub : Definition::BuiltInStub;
  return defined;
}

} // namespace bytespec
