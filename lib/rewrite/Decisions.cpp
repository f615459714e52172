#include "rewrite/Decisions.h"

#include "rewrite/Work.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec {
namespace {

constexpr int32_t Irrelevant = INT32_MIN;

} // namespace

Term Choice::select(llvm::function_ref<Term(size_t)> valueOf,
                    llvm::function_ref<Term(Term, Term, Term)> ite) const {
  llvm::SmallVector<Term, 4> values;
  const auto at = [&](Link link) { return link < 0 ? valueOf(~link) : values[link]; };
  for (const Test &test : nodes) {
    Term yes = at(test.yes), no = at(test.no);
    values.push_back(yes == no ? yes : ite(test.condition, yes, no));
  }
  return at(root);
}

bool Choice::tests(Term condition) const {
  return llvm::any_of(nodes, [&](const Test &test) { return test.condition == condition; });
}

Decisions::Leaf Decisions::open() {
  nodes.emplace_back();
  return nodes.size() - 1;
}

std::pair<Decisions::Leaf, Decisions::Leaf> Decisions::split(Leaf leaf, Term condition) {
  const Leaf yes = open(), no = open();
  nodes[leaf] = {Node::Test, yes, no, condition};
  return {yes, no};
}

Decisions::Leaf Decisions::follow(Leaf node) {
  Leaf end = node;
  while (nodes[end].kind == Node::Forward)
    end = nodes[end].yes;
  while (node != end)
    node = std::exchange(nodes[node].yes, end);
  return end;
}

Choice::Link Decisions::extract(Leaf start, Choice &choice, Choice::Link others) {
  const Leaf index = follow(start);
  Node &node = nodes[index];
  if (node.kind == Node::Closed)
    return Irrelevant;
  if (node.visit == visit)
    return node.link;
  if (node.kind == Node::Live)
    return others;
  work.spend();
  const Choice::Link yes = extract(node.yes, choice, others), no = extract(node.no, choice, others);
  node.visit = visit;
  node.link = yes == Irrelevant ? no : yes;
  if (yes != no && yes != Irrelevant && no != Irrelevant) {
    node.link = static_cast<Choice::Link>(choice.nodes.size());
    choice.nodes.push_back({node.condition, yes, no});
  }
  const Choice::Link link = node.link;
  const Leaf onYes = follow(node.yes), onNo = follow(node.no);
  if (onYes == onNo || nodes[onNo].kind == Node::Closed)
    forward(index, onYes);
  else if (nodes[onYes].kind == Node::Closed)
    forward(index, onNo);
  return link;
}

Choice Decisions::among(Leaf root, llvm::ArrayRef<Leaf> leaves, bool orElse) {
  ++visit;
  Choice::Link alternative = 0;
  for (const Leaf leaf : leaves) {
    nodes[leaf].visit = visit;
    nodes[leaf].link = ~alternative++;
  }
  Choice choice;
  choice.root = extract(root, choice, orElse ? ~alternative : Irrelevant);
  assert(choice.root != Irrelevant && "the leaves are not under the root");
  return choice;
}

} // namespace bytespec
