// A unit is one method at one stage of the pipeline; a stream is a header and a run of units.
#pragma once

#include "ir/Definition.h"

#include <memory>

namespace bytespec {

/// Named after what the stream holds. The order is the pipeline's.
enum class Stage : uint8_t {
  State,    ///< from classfile-to-state-ir: a graph
  Acyclic,  ///< from cfg-blowup
  Composed, ///< from wp-compose
  Defined,  ///< from rewrite-session: a definition
  Named,    ///< from change-of-vars
};

struct StreamHeader {
  Stage stage = Stage::State;
  /// Absolute paths, from which later stages link what the stream does not hold.
  std::vector<std::string> classPath;
  std::string jdk;
};

/// An entry of the class file's LocalVariableTable, in force from offset `begin` to before `end`.
struct LocalName {
  uint32_t slot, begin, end;
  Symbol name, type;
};

/// A source-level name for a term of the unit.
struct Variable {
  Symbol name;
  Symbol type;
  Term formula;
  std::vector<Symbol> dependsOn = {}; ///< the other variables that the formula mentions
};

/// What travels beside a unit, outside its hash.
struct SourceInfo {
  Symbol file;
  uint32_t line = 0;
  /// In graphs. Parameters are the entries that begin at 0.
  std::vector<LocalName> locals;
  /// Constants of the class whose values the code uses, at every stage. A definition adds the
  /// parameters and loop variables that the class file names, and change-of-vars all the rest.
  std::vector<Variable> variables;
};

struct Unit {
  Symbol method;
  uint16_t access = 0; ///< the class file's flags
  /// False for a callee that is in the stream only because a target's definition names it.
  bool isTarget = true;
  /// Why the method is `partial`. It then has no graph and no definition.
  std::string gaveUp;

  std::shared_ptr<TermPool> terms = std::make_shared<TermPool>();
  Graph graph;           ///< up to Stage::Composed
  Definition definition; ///< from Stage::Defined
  SourceInfo source;

  bool isStatic() const { return (access & 0x0008) != 0; }
};

/// The types of (param 0), (param 1) and so on: the receiver's first, if there is one.
llvm::SmallVector<Symbol, 4> parameterTypes(const Unit &unit);
Symbol resultType(Symbol method);

/// A copy with a pool of its own, which holds only the terms in use.
Unit compacted(const Unit &unit);

} // namespace bytespec
