// The terms of one method as forms, by the ACL2 column of Ops.def.
#pragma once

#include "acl2/Form.h"
#include "acl2/Translation.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

namespace bytespec::acl2 {

/// What the support book calls the values of a Java type: int, byte, ref and so on.
llvm::StringRef kindOfType(llvm::StringRef type);
/// (head name preamble... steps...), laid out and followed by an empty line.
std::string defineFunction(FormPool &pool, std::string head, std::string name, Forms preamble,
                           const Forms &steps);
/// The list of the forms' names.
const Form *formalsFor(FormPool &pool, const Forms &forms);

/// Throws GiveUp at a term that has no form.
class TermWriter {
public:
  /// `pathAt` gives the path of the activation in which a site runs.
  using PathAt = std::function<const Form *(uint32_t site)>;
  TermWriter(const Unit &unit, FormPool &pool, PathAt pathAt);

  const Form *formOf(Term term);
  Forms formsOf(llvm::ArrayRef<Term> terms);
  /// The outcome of the call in a step.
  const Form *call(Term head, const Form *heap, const Form *path);
  /// Makes the variable that holds what a site yields.
  const Form *declare(uint32_t site, llvm::StringRef wanted);
  const Form *declare(Term loopVariable);
  bool isUsed(uint32_t site) const { return usedSites.contains(site); }

  /// The parameters, the heap and the path.
  const Forms &formals() const { return inputs; }
  const Form *heap() const { return inputs[inputs.size() - 2]; }
  const Form *path() const { return inputs.back(); }

  /// The functions that binders have become, each after those that it calls.
  const std::string &helpers() const { return helperEvents; }
  std::vector<Callee> callees() const;
  /// The constrained functions that evaluation may come to, for people to read.
  const std::set<std::string> &unknowns() const { return unknownParts; }

private:
  llvm::StringRef wantedName(Term term) const;
  const Form *compute(Term term);
  const Form *parameter(Term term);
  const Form *variableAt(uint32_t site);
  const Form *equality(Term term);
  const Form *stored(Term term, size_t messageIndex);
  const Form *defined(Term head, Forms arguments, const Form *heap, const Form *path);
  const Form *binder(Term term);
  const Form *instantiate(Term term, const Forms &operands);
  void substitute(Term term, llvm::StringRef word, const Forms &operands, Forms &items);
  void noteUnknowns(Term term);

  const Unit &unit;
  FormPool &pool;
  PathAt pathAt;
  Forms inputs;
  Forms forms; ///< by the term's id
  llvm::DenseMap<Term, Symbol> sourceNames;
  llvm::DenseMap<uint64_t, const Form *> sites;
  llvm::DenseSet<uint64_t> usedSites;
  std::string helperEvents;
  unsigned helperCount = 0;
  llvm::MapVector<Symbol, Callee> called;
  std::set<std::string> unknownParts;
};

} // namespace bytespec::acl2
