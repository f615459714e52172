#include "ir/Keywords.h"
#include "ir/Speller.h"
#include "ir/Stream.h"
#include "ir/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace bytespec {
namespace {

constexpr size_t Width = 100;
/// Deeper nesting is not indented further, so that the text stays linear.
constexpr unsigned MaxIndent = 24;

std::string nameOf(Symbol symbol) { return spellName(symbol.str()); }
std::string labelOf(size_t vertex) { return "v" + std::to_string(vertex); }

std::string numbered(const char *word, uint32_t number) {
  return number == 0 ? "" : " (" + std::string(word) + " " + std::to_string(number) + ")";
}

std::string listed(const char *word, llvm::ArrayRef<Symbol> symbols) {
  return "(" + std::string(word) + " " + llvm::join(llvm::map_range(symbols, nameOf), " ") + ")";
}

class Printer {
public:
  Printer(llvm::raw_ostream &out, const Unit &unit) : out(out), unit(unit), spell(unit) {}

  void print(Stage stage) {
    out << "\n; " << hexOf(hashOfEncoded(encodeUnit(unit, stage))) << "\n(method "
        << nameOf(unit.method);
    for (const auto &[bit, word] : llvm::enumerate(AccessWords))
      if ((unit.access >> bit & 1) != 0)
        out << " " << word;
    out << (unit.isTarget ? "" : " callee");
    if (unit.source.file || unit.source.line != 0)
      line(1) << "(source " << spellString(unit.source.file.str()) << " " << unit.source.line
              << ")";
    if (!unit.gaveUp.empty())
      line(1) << "(gave-up " << spellString(unit.gaveUp) << ")";
    else if (stage < Stage::Defined)
      line(1) << "(frame (locals " << unit.graph.locals << ") (stack "
              << unit.graph.slots - unit.graph.locals << "))";
    printNames();
    if (unit.gaveUp.empty())
      stage < Stage::Defined ? printGraph(unit.graph) : printDefinition(unit.definition);
    out << ")\n";
  }

private:
  llvm::raw_ostream &line(unsigned depth) {
    return (out << "\n").indent(2 * std::min(depth, MaxIndent));
  }

  /// Starts a line, after the lets that what has just been spelled relies on.
  llvm::raw_ostream &lineAfterLets(unsigned depth) {
    for (const std::string &let : spell.takeLets())
      line(depth) << let;
    return line(depth);
  }

  /// Leaves the form open. It is on one line if it fits, and otherwise has one for each item.
  std::string layOut(llvm::ArrayRef<std::string> items, unsigned depth) {
    const size_t indent = size_t{2} * std::min(depth + 1, MaxIndent);
    const std::string flat = llvm::join(items, " ");
    return "(" + (flat.size() + indent <= Width
                      ? flat
                      : llvm::join(items, "\n" + std::string(indent, ' ')));
  }

  void printNames() {
    for (const LocalName &local : unit.source.locals)
      line(1) << "(local " << local.slot << " " << nameOf(local.name) << " " << nameOf(local.type)
              << " (offsets " << local.begin << " " << local.end << "))";
    for (const Variable &variable : unit.source.variables) {
      const auto [name, formula] = spell.declare(variable);
      lineAfterLets(1) << "(variable " << nameOf(variable.name) << " " << nameOf(variable.type)
                       << " " << formula;
      if (variable.name != name)
        out << " (as " << name << ")";
      if (!variable.dependsOn.empty())
        out << " " << listed("depends-on", variable.dependsOn);
      out << ")";
    }
  }

  void printGraph(const Graph &graph) {
    const Loop *nextLoop = graph.loops.data();
    unsigned depth = 1;
    for (const auto &[number, vertex] : llvm::enumerate(graph.vertices)) {
      depth -= vertex.kind == Vertex::Omega ? 1 : 0;
      std::vector<std::string> items = {VertexWords.at(vertex.kind).str() + " " + labelOf(number) +
                                        numbered("offset", vertex.offset) +
                                        numbered("line", vertex.line)};
      if (vertex.head)
        items.push_back(spell(vertex.head));
      if (vertex.kind == Vertex::Alpha)
        items.push_back(spellLoop(*nextLoop++));
      for (const Edge &edge : vertex.edges)
        items.push_back(spellEdge(edge, depth + 1));
      lineAfterLets(depth) << layOut(items, depth) << ")";
      depth += vertex.kind == Vertex::Alpha ? 1 : 0;
    }
  }

  std::string spellLoop(const Loop &loop) {
    std::string text = "(loop " + labelOf(loop.omega);
    for (Term variable : loop.variables)
      text += " " + spell(variable);
    return text + ")";
  }

  std::string spellEdge(const Edge &edge, unsigned depth) {
    std::vector<std::string> items = {(edge.guard->isTrue() ? "goto" : "if " + spell(edge.guard)) +
                                      " " + labelOf(edge.target)};
    llvm::append_range(items, spellUpdates(edge.updates, spell));
    return layOut(items, depth) + ")";
  }

  void printDefinition(const Definition &definition) {
    line(1) << "(definition " << OriginWords.at(definition.origin);
    for (const auto &[word, member] : DefinitionFlags)
      if (definition.*member)
        out << " " << word;
    out << ")";
    for (const auto &[word, member] : DefinitionLists)
      if (!(definition.*member).empty())
        line(1) << listed(word, definition.*member);
    if (const std::string effects = spellEffects(definition.effects, spell); !effects.empty())
      lineAfterLets(1) << effects;
    printSteps(definition.steps, nullptr, 1);
    for (const Conjecture &conjecture : definition.conjectures) {
      std::vector<std::string> items = {"conjecture " + ConjectureWords[conjecture.kind].str() +
                                        numbered("loop", conjecture.site) +
                                        numbered("line", conjecture.line)};
      for (const auto &[word, term] : {std::pair("if", conjecture.when),
                                       {"claim", conjecture.claim},
                                       {"with-heap", conjecture.heap}})
        if (term)
          items.push_back("(" + std::string(word) + " " + spell(term) + ")");
      lineAfterLets(1) << layOut(items, 1) << ")";
    }
    for (const auto &[variable, value] : definition.constants) {
      const std::vector<std::string> items = {"ever-after", spell(variable), spell(value)};
      lineAfterLets(1) << layOut(items, 1) << ")";
    }
  }

  void printSteps(llvm::ArrayRef<Step> steps, const Step *loop, unsigned depth) {
    for (const Step &step : steps) {
      const std::vector<std::string> items = spellStep(step, loop, spell);
      lineAfterLets(depth) << layOut(items, depth + (step.body.empty() ? 0 : 1));
      printSteps(step.body, &step, depth + 1);
      out << ")";
    }
  }

  llvm::raw_ostream &out;
  const Unit &unit;
  Speller spell;
};

} // namespace

void printHeader(llvm::raw_ostream &out, const StreamHeader &header) {
  out << "(stream " << StageWords.at(static_cast<size_t>(header.stage));
  if (!header.jdk.empty())
    out << "\n  (jdk " << spellString(header.jdk) << ")";
  for (const std::string &entry : header.classPath)
    out << "\n  (class-path " << spellString(entry) << ")";
  out << ")\n";
}

void printUnit(llvm::raw_ostream &out, const Unit &unit, Stage stage) {
  Printer(out, unit).print(stage);
}

} // namespace bytespec
