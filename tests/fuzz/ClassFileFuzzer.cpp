// A class file, through the parser, the generators, the hierarchy, the lifter and the graph stages.
#include "Stages.h"

#include "classfile/Desugar.h"
#include "classfile/Hierarchy.h"
#include "lift/Lift.h"
#include "support/Tool.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

using namespace bytespec;

namespace {

/// Where the input is put, for the class path to find.
struct Slot {
  llvm::SmallString<64> folder;
  Slot() {
    if (llvm::sys::fs::createUniqueDirectory("bytespec-fuzz", folder))
      llvm::report_fatal_error("cannot make a temporary folder");
  }
  ~Slot() { std::ignore = llvm::sys::fs::remove_directories(folder); }
};

void link(Hierarchy &hierarchy, const ClassFile &type) {
  hierarchy.initialisationOrder(type.name);
  hierarchy.areDisjoint(type.name, Symbol("java.lang.Runnable"));
  for (const Field &field : type.fields) {
    hierarchy.isFinal(field);
    hierarchy.isReadOnlyTable(field);
  }
  for (const Method &method : type.methods) {
    hierarchy.selectSpecial(type.name, method.id);
    hierarchy.soleTarget(type.name, method);
  }
}

/// The class, and the generated classes that its code calls.
void liftAll(ClassPath &classes, const ClassFile &first) {
  llvm::DenseSet<const ClassFile *> seen = {nullptr, &first};
  for (llvm::SmallVector<const ClassFile *> pending = {&first}; !pending.empty();)
    for (const Method &method : pending.pop_back_val()->methods) {
      Unit unit = lift(classes, method);
      for (const Vertex &vertex : unit.graph.vertices)
        if (vertex.head && vertex.head->is(Op::InvokeStatic))
          if (const Symbol owner(splitMethod(vertex.head->name).owner); hostOfGenerated(owner))
            if (seen.insert(classes.find(owner)).second)
              pending.push_back(classes.find(owner));
      exercise(std::move(unit), Stage::State, checkWellFormed);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) try {
  static const Slot slot;
  const llvm::StringRef bytes(data, size);
  const Symbol name = parseClassFile(bytes, "input").name;
  writeOutput((slot.folder + "/Input.class").str(), Content::Binary,
              [&](llvm::raw_ostream &out) { out << bytes; });
  ClassPath classes({slot.folder.str().str()}, "", "");
  if (const ClassFile *type = classes.find(name)) {
    Hierarchy hierarchy(classes);
    link(hierarchy, *type);
    for (const Hierarchy::Fact fact : hierarchy.consulted())
      Hierarchy::digestOf(classes, fact);
    type->pool->mentionedClasses();
    liftAll(classes, *type);
  }
  return 0;
} catch (const InputError &) {
  return 0;
}
