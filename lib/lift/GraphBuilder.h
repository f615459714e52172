// The shape of a method's graph: a vertex for each instruction, and the ways that exceptions take.
//
// An exception travels in the first stack slot. If no handler covers the instruction, its edge goes
// straight to the method's one Throw vertex. Otherwise it goes to a vertex that tests the handlers'
// classes in order, and from there through a `catch` to the handler's code.
#pragma once

#include "classfile/Code.h"
#include "ir/Graph.h"

namespace bytespec {

class GraphBuilder {
public:
  GraphBuilder(const Code &code, TermPool &terms);

  Term slot(uint32_t number, Sort sort);
  Term classObject(Symbol type) { return terms.named(Op::Class, type); }

  /// Begins the vertex of an instruction. What follows adds to it.
  void begin(uint32_t index);
  /// An edge to an instruction.
  void edge(Term guard, uint32_t target, llvm::ArrayRef<Assignment> updates = {});
  /// The unguarded edge to the instruction's one successor.
  void proceed(llvm::ArrayRef<Assignment> updates = {});
  void throwIf(Term guard, Term exception);
  void leave(Term result);
  /// Makes a call, and then proceeds.
  void call(Term head, llvm::ArrayRef<Assignment> updates);
  /// Makes a call, and then goes on with the same instruction.
  void callFirst(Term head);

  /// Without what cannot be reached, and in the order of the code.
  Graph finish();

private:
  /// Where a vertex stands among those at one instruction.
  enum Phase : uint8_t { Entry, Dispatch, Catch, Start, Rest };

  uint32_t add(uint32_t instruction, Phase phase);
  void addEdge(uint32_t from, Term guard, uint32_t to, llvm::ArrayRef<Assignment> updates = {});
  void makeCall(Term head, uint32_t next, llvm::ArrayRef<Assignment> updates);
  void startAnother();
  uint32_t dispatcher(uint32_t list);
  uint32_t catcher(uint32_t handler);
  std::vector<uint32_t> reachableInOrder(uint32_t entry) const;

  const Code &code;
  TermPool &terms;
  const Term always, inFlight;
  uint32_t slots;
  /// Those of the instructions come first, under the same numbers.
  std::vector<Vertex> vertices;
  std::vector<std::pair<uint32_t, Phase>> places;
  /// By list of handlers, and by handler. The empty list has the Throw vertex.
  llvm::DenseMap<uint32_t, uint32_t> dispatchers, catchers;
  uint32_t instruction = 0, current = 0;
};

} // namespace bytespec
