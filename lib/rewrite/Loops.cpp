#include "rewrite/Loops.h"

#include "rewrite/Context.h"
#include "support/JavaNames.h"

#include <llvm/Support/SaveAndRestore.h>

namespace bytespec {
namespace {

enum Guess : uint8_t { Grows, Shrinks, Natural, Boolean, Byte, Char, Short, NotNull, GuessCount };

/// A loop whose rounds are all decided is unrolled if it is this short. Rounds on constants alone
/// leave nothing behind, and an initialiser's build its tables.
constexpr unsigned MaxRounds = 4, MaxConstantRounds = 130, MaxInitialiserRounds = 300;

Symbol anyType(Sort sort) { return Symbol(sort == Sort::Ref ? "java.lang.Object" : nameOf(sort)); }

struct Variable {
  LoopVariable source;
  /// If the variable stands for a field that the loop updates.
  std::optional<Place> place;
  unsigned failed = 0;
  Symbol type = {};
};

class LoopRun {
public:
  LoopRun(Context &context, State entry, const LoopCode &code)
      : context(context), terms(context.terms), sites(context.sites), entry(entry), code(code) {
    const llvm::SmallVector<unsigned, 4> failed = context.loops.failedGuesses.lookup(code.identity);
    context.facts.moveTo(entry.path);
    for (const LoopVariable &source : code.variables)
      add(source, std::nullopt, variables.size() < failed.size() ? failed[variables.size()] : 0);
  }

  void run() {
    if (unroll())
      return;
    do
      code.forget();
    while (!attempt());
    context.loops.failedGuesses[code.identity] =
        llvm::map_to_vector<4>(llvm::ArrayRef(variables).take_front(code.variables.size()),
                               [](const Variable &v) { return v.failed; });
  }

private:
  void add(const LoopVariable &source, std::optional<Place> place, unsigned failed) {
    Variable variable{source, place, failed};
    if (source.initial->sort != Sort::Ref)
      variable.type = anyType(source.initial->sort);
    weed(variable, source.initial);
    variables.push_back(variable);
  }

  /// Null if the guess is not about such a value.
  Term guess(Guess kind, Term value, Term initial) {
    Simplifier &simplify = context.simplify;
    if (kind == NotNull)
      return value->sort == Sort::Ref ? context.logic.negate(context.references.isNull(value))
                                      : nullptr;
    if (!isBits(value->sort) || (kind > Natural && value->sort != Sort::Int))
      return nullptr;
    if (kind == Grows || kind == Shrinks)
      return kind == Grows ? simplify.atMost(initial, value) : simplify.atMost(value, initial);
    if (kind == Natural)
      return simplify.atMost(terms.constant(value->sort, 0), value);
    const Interval range =
        Interval::ofType(std::array{"boolean", "byte", "char", "short"}[kind - Boolean]);
    return simplify.between(terms.integer(static_cast<int32_t>(range.lo)), value,
                            terms.integer(static_cast<int32_t>(range.hi + 1)));
  }

  /// Drops the guesses that the value may break on the current path. Returns whether any.
  bool weed(Variable &variable, Term value, bool isFirstRound = false) {
    const auto before = std::pair(variable.failed, variable.type);
    for (unsigned kind = 0; kind < GuessCount; ++kind) {
      if ((variable.failed >> kind & 1) != 0)
        continue;
      Term claim = guess(static_cast<Guess>(kind), value, variable.source.initial);
      // Counters start small; keeping their range would only cost another try.
      const bool counts = isFirstRound && kind >= Boolean && value != variable.source.initial &&
                          (value->is(Op::Add) || (value->is(Op::Const) && kind != Boolean));
      if (!claim || counts || !context.facts.proves(claim))
        variable.failed |= 1U << kind;
    }
    if (value->sort == Sort::Ref && !value->is(Op::Null)) {
      const llvm::SmallVector<Symbol, 2> types = context.references.typesOf(value);
      if (!variable.type && !types.empty())
        variable.type = types.front();
      else if (llvm::none_of(types, [&](Symbol type) {
                 return context.hierarchy.isSubtype(type, variable.type) == true;
               }))
        variable.type = anyType(Sort::Ref);
    }
    return before != std::pair(variable.failed, variable.type);
  }

  /// Runs the first round on the initial values, and more while it is certain that there are more.
  bool unroll() {
    Region region(context, entry);
    const uint32_t firstSite = sites.next();
    Repeat next{region.start, llvm::map_to_vector<4>(
                                  code.variables, [](const LoopVariable &v) { return v.initial; })};
    for (unsigned count = 0;; ++count) {
      const std::vector<Repeat> repeats = context.loops.round(
          code, next.state, next.values, count == 0 ? entry.heap : context.heap.barrier);
      if (repeats.empty()) {
        region.keep();
        return true;
      }
      if (count == 0)
        learnFromFirst(repeats, firstSite);
      next = context.loops.join(repeats);
      const std::vector<Step> &steps = context.paths.steps;
      const bool isConstant = next.state.heap == entry.heap &&
                              llvm::all_of(next.values, [](Term v) { return v->is(Op::Const); });
      const unsigned limit = !steps.empty()                  ? MaxRounds
                             : context.subject.isInitialiser ? MaxInitialiserRounds
                             : isConstant                    ? MaxConstantRounds
                                                             : MaxRounds;
      if (count >= limit || context.work.isTight() ||
          !context.paths.guardOf(next.state)->isTrue() ||
          llvm::any_of(steps, [](const Step &step) { return step.kind != Step::Throw; }))
        return false;
    }
  }

  void learnFromFirst(llvm::ArrayRef<Repeat> repeats, uint32_t firstSite) {
    for (const Repeat &repeat : repeats) {
      context.facts.moveTo(repeat.state.path);
      for (const auto &[variable, value] : llvm::zip(variables, repeat.values))
        weed(variable, value, /*isFirstRound=*/true);
      context.heap.addWritesOf(
          context.heap.collect(repeat.state.heap, nullptr, firstSite, entry.heap), entry.heap,
          firstSite, effects);
    }
  }

  /// A field that only one object has written is best seen as a variable, if no call is in the way.
  bool isVariable(const Write &write) {
    if (write.scope != Write::One || !write.key || isArray(write.key.str()))
      return false;
    return write.object->is(Op::New) && !sites.hasEscaped(write.object);
  }

  /// Turns written fields into variables, and returns the other effects.
  Effects promoteFields() {
    Effects rest{.writes = {}, .open = effects.open};
    std::vector<Variable> earlier(variables.begin() + static_cast<ptrdiff_t>(code.variables.size()),
                                  variables.end());
    variables.resize(code.variables.size());
    for (const Write &write : effects.writes) {
      const Place place{write.key, write.object};
      const auto known =
          llvm::find_if(earlier, [&](const Variable &v) { return v.place == place; });
      if (!isVariable(write)) {
        rest.writes.push_back(write);
        continue;
      }
      const MemberName field = splitField(write.key);
      const LoopVariable source{context.heap.read(entry.heap, place), Symbol(field.name),
                                Symbol(field.type)};
      if (known != earlier.end())
        variables.push_back({source, place, known->failed, known->type});
      else
        add(source, place, 0);
    }
    return rest;
  }

  /// Gives each variable its term, and the round its heap and its facts.
  State begin(Step &loop, State start) {
    for (const Variable &variable : variables) {
      const uint32_t site = sites.add();
      Term initial = variable.source.initial;
      Term value =
          terms.make(Op::LoopVar, {}, {variable.type ? variable.type : anyType(Sort::Ref), site});
      const bool isFlag = (variable.failed >> Boolean & 1) == 0;
      sites[site].name = variable.source.name;
      sites[site].sourceType = variable.source.sourceType ? variable.source.sourceType
                               : isFlag                   ? Symbol("boolean")
                                                          : value->name;
      loop.variables.push_back(value);
      loop.values.push_back(initial);
      if (variable.place)
        start.heap = context.heap.write(start.heap, *variable.place, value);
      for (unsigned kind = 0; kind < GuessCount; ++kind)
        if ((variable.failed >> kind & 1) == 0)
          start = context.paths.assume(start, guess(static_cast<Guess>(kind), value, initial));
    }
    return start;
  }

  /// Completes a repeat with the fields' values, and weeds by it. Returns whether a guess failed.
  bool check(Repeat &repeat, Term base, uint32_t site) {
    context.facts.moveTo(repeat.state.path);
    Term &heap = repeat.state.heap;
    bool failed = false;
    for (const auto &[index, variable] : llvm::enumerate(variables)) {
      if (variable.place)
        repeat.values.push_back(context.heap.read(heap, *variable.place));
      repeat.values[index] = context.simplify.refine(repeat.values[index]);
      sites.escape(repeat.values[index]);
      failed |= weed(variable, repeat.values[index]);
    }
    heap = context.heap.without(
        context.heap.collect(heap, nullptr, site, base), base, [&](Term write) {
          return write->is(Op::Put) && llvm::any_of(variables, [&](const Variable &v) {
                   return v.place == Place{write->name, write->operand(1)};
                 });
        });
    Effects seen;
    context.heap.addWritesOf(heap, base, site, seen);
    return addEffects(effects, seen) || failed;
  }

  bool attempt() {
    Region region(context, entry);
    context.facts.moveTo(entry.path);
    for (const uint32_t object : escaping)
      sites.escapeSite(object, sites.next());
    for (const LoopVariable &variable : code.variables)
      sites.escape(variable.initial);
    Step loop{.kind = Step::Loop, .heap = entry.heap, .effects = promoteFields()};
    const size_t beforeFields = sites.mark();
    for (const Variable &variable : variables)
      sites.escape(variable.source.initial);
    const bool fieldsEscaped = !sites.escapesSince(beforeFields, 0, sites.next()).empty() &&
                               llvm::any_of(variables, [&](const Variable &v) {
                                 return v.place && sites.hasEscaped(v.place->object);
                               });
    const size_t escapes = sites.mark();
    loop.site = sites.add();
    if (fieldsEscaped) {
      llvm::append_range(escaping, sites.escapesSince(beforeFields, 0, loop.site));
      return false;
    }
    sites[loop.site].heapBefore = entry.heap;
    sites[loop.site].effects = loop.effects;
    Term base = loop.effects.changesHeap() ? terms.make(Op::LoopHeap, {}, {.number = loop.site})
                                           : entry.heap;

    const llvm::SaveAndRestore innermost(sites.loop, loop.site);
    const llvm::SaveAndRestore barrier(context.heap.barrier, base);
    const State start = begin(loop, {region.start.leaf, entry.path, base});
    std::vector<Repeat> repeats = context.loops.round(code, start, loop.variables, base);
    bool failed = false;
    for (Repeat &repeat : repeats)
      failed |= check(repeat, base, loop.site);
    const std::vector<uint32_t> escaped = sites.escapesSince(escapes, loop.site, loop.site);
    llvm::append_range(escaping, escaped);
    if (failed || !escaped.empty())
      return false;

    if (!repeats.empty()) {
      const Repeat next = context.loops.join(repeats);
      context.paths.emit(next.state, {.kind = Step::Again,
                                      .heap = next.state.heap,
                                      .values = {next.values.begin(), next.values.end()}});
      context.paths.close(next.state);
    }
    region.keepAsBody(std::move(loop));
    return true;
  }

  Context &context;
  TermPool &terms;
  Sites &sites;
  State entry;
  const LoopCode &code;
  /// Those of the code, then those for fields.
  std::vector<Variable> variables;
  Effects effects;
  /// The older objects that some round lets escape, and that have so escaped in the next.
  std::vector<uint32_t> escaping;
};

} // namespace

void Loops::run(State entry, const LoopCode &code) { LoopRun(context, entry, code).run(); }

std::vector<Repeat> Loops::round(const LoopCode &code, State start, llvm::ArrayRef<Term> values,
                                 Term base) {
  std::vector<Repeat> found;
  const llvm::SaveAndRestore collecting(repeats, &found);
  const llvm::SaveAndRestore barrier(context.heap.barrier, base);
  code.round(start, values);
  return found;
}

Repeat Loops::join(llvm::ArrayRef<Repeat> paths) {
  const Join joined =
      context.paths.join(llvm::map_to_vector(paths, [](const Repeat &path) { return path.state; }));
  Repeat next{joined.state, {}};
  for (size_t i = 0; i < paths.front().values.size(); ++i)
    next.values.push_back(
        context.paths.select(joined.choice, [&](size_t side) { return paths[side].values[i]; }));
  return next;
}

} // namespace bytespec
