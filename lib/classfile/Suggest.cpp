#include "classfile/Suggest.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace bytespec {
namespace {

constexpr size_t MostSuggestions = 4, MostOwners = 12;

/// Ordered by how far each name is from the one typed.
using Ranking = std::set<std::pair<unsigned, std::string>>;

llvm::StringRef lastWord(llvm::StringRef name) { return name.substr(name.find_last_of(".$") + 1); }

/// Empty if the words are not alike.
std::optional<unsigned> distanceBetween(llvm::StringRef typed, llvm::StringRef word) {
  const unsigned limit = std::min<size_t>(typed.size() / 3 + 1, 3);
  const unsigned distance = typed.edit_distance_insensitive(word, true, limit);
  if (distance > limit || distance >= typed.size())
    return std::nullopt;
  return 2 * distance + (typed != word ? 1 : 0);
}

/// The simple name counts most; then whether what was typed before it fits; then, between equals,
/// the user's classes and the public API come before the JDK's internals.
std::optional<unsigned> distanceToClass(llvm::StringRef typed, llvm::StringRef name) {
  const std::optional<unsigned> simple = distanceBetween(lastWord(typed), lastWord(name));
  if (!simple)
    return std::nullopt;
  const llvm::StringRef qualifier = typed.drop_back(lastWord(typed).size());
  const llvm::StringRef actual = name.drop_back(lastWord(name).size()).take_back(qualifier.size());
  const unsigned misfit = std::min(qualifier.edit_distance(actual, true, 3), 3U);
  const bool isInternal =
      name.starts_with("sun.") || name.starts_with("com.sun.") || name.starts_with("jdk.");
  return 2 * (*simple + misfit) + (isInternal ? 3 : 0) + (name.contains('$') ? 1 : 0);
}

Ranking nearClasses(llvm::ArrayRef<Symbol> names, llvm::StringRef typed) {
  Ranking ranking;
  for (const Symbol name : names)
    if (const std::optional<unsigned> distance = distanceToClass(typed, name.str()))
      ranking.emplace(*distance, name.string());
  return ranking;
}

/// Only where a descriptor was typed does a suggestion have one.
void rankMethod(const Method &method, llvm::StringRef typed, unsigned base, Ranking &ranking) {
  const llvm::StringRef name = typed.split('(').first;
  const auto distance = distanceBetween(name.substr(name.rfind('.') + 1), method.name.str());
  if (!distance || !method.hasCode())
    return;
  const llvm::StringRef descriptor = typed.substr(name.size()), actual = method.descriptor.str();
  const size_t unwanted = descriptor.empty() ? actual.size() : 0;
  const unsigned misfit = descriptor.empty() ? 0 : descriptor.edit_distance(actual, true, 3);
  ranking.emplace(base + 2 * *distance + misfit, method.id.str().drop_back(unwanted));
}

/// Those of the class, and those that it inherits.
void rankMethodsOf(ClassPath &classes, Symbol owner, llvm::StringRef typed, unsigned base,
                   Ranking &ranking) {
  llvm::DenseSet<Symbol> seen;
  for (llvm::SmallVector<Symbol> pending = {owner}; !pending.empty();) {
    const ClassFile *type = classes.probe(pending.pop_back_val());
    if (!type || !seen.insert(type->name).second)
      continue;
    for (const Method &method : type->methods)
      rankMethod(method, typed, base + (type->name == owner ? 0 : 1), ranking);
    llvm::append_range(pending, type->interfaces);
    pending.push_back(type->super);
  }
}

/// The best names, and those that are nearly as good.
std::string phrase(const Ranking &ranking) {
  std::vector<std::string> names;
  for (const auto &[distance, name] : ranking)
    if (names.size() < MostSuggestions && distance <= ranking.begin()->first + 2 &&
        !llvm::is_contained(names, name))
      names.push_back(name);
  return names.empty() ? "" : "; did you mean " + llvm::join(names, " or ") + "?";
}

} // namespace

std::string suggestTargets(ClassPath &classes, llvm::StringRef name) {
  const std::vector<Symbol> all = classes.allClasses();
  const llvm::StringRef path = name.split('(').first;
  Ranking ranking = name.contains('(') ? Ranking() : nearClasses(all, path);
  if (!path.contains('.'))
    return phrase(ranking);
  size_t tried = 0;
  for (const auto &[distance, owner] : nearClasses(all, path.rsplit('.').first))
    if (tried++ < MostOwners)
      rankMethodsOf(classes, Symbol(owner), name, distance, ranking);
  return phrase(ranking);
}

std::string suggestMethods(llvm::ArrayRef<const Method *> methods, llvm::StringRef name) {
  const llvm::StringRef owner = packageOf(name.split('(').first);
  Ranking ranking;
  for (const Method *method : methods) {
    constexpr unsigned Far = 30;
    const auto distance = owner.empty() ? 0 : distanceToClass(owner, method->owner.str());
    rankMethod(*method, name, distance.value_or(Far), ranking);
  }
  return phrase(ranking);
}

} // namespace bytespec
