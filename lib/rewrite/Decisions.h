// Which path is being taken, as a graph of the tests made so far, whose leaves are the paths still
// being executed. A test drops out once one side has ended or both sides have joined, so the graph
// holds just what is needed to tell the live paths apart. That is why a guard never repeats what an
// earlier exit has ruled out.
#pragma once

#include "ir/Term.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace bytespec {

class Work;

/// The tests that tell some alternatives apart.
class Choice {
public:
  /// The term that is `valueOf` whichever alternative is taken.
  Term select(llvm::function_ref<Term(size_t)> valueOf,
              llvm::function_ref<Term(Term, Term, Term)> ite) const;
  bool tests(Term condition) const;

private:
  friend class Decisions;
  /// An index into `nodes`, or the complement of an alternative's.
  using Link = int32_t;
  struct Test {
    Term condition;
    Link yes, no;
  };
  llvm::SmallVector<Test, 4> nodes;
  Link root = ~0;
};

class Decisions {
public:
  using Leaf = uint32_t;
  explicit Decisions(Work &work) : work(work) {}

  /// A leaf that is also the root of a graph of its own.
  Leaf open();
  std::pair<Leaf, Leaf> split(Leaf leaf, Term condition);
  void close(Leaf leaf) { nodes[leaf].kind = Node::Closed; }
  /// The leaf continues as another, or as the graph under a root.
  void forward(Leaf leaf, Leaf next) { nodes[leaf] = {Node::Forward, next}; }

  /// Tells the leaves apart, which lie under `root`. With `orElse`, all the other live leaves are
  /// one last alternative; otherwise they do not matter.
  Choice among(Leaf root, llvm::ArrayRef<Leaf> leaves, bool orElse);

private:
  struct Node {
    enum Kind : uint8_t { Live, Closed, Forward, Test };
    Kind kind = Live;
    Leaf yes = 0, no = 0;
    Term condition = nullptr;
    uint32_t visit = 0;
    Choice::Link link = 0;
  };
  Leaf follow(Leaf node);
  Choice::Link extract(Leaf node, Choice &choice, Choice::Link others);

  Work &work;
  std::vector<Node> nodes;
  uint32_t visit = 0;
};

} // namespace bytespec
