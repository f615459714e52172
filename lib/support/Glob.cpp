#include "support/Glob.h"

#include "support/JavaNames.h"

namespace bytespec {
namespace {

bool matchesGlob(llvm::StringRef glob, llvm::StringRef text) {
  size_t at = 0, star = llvm::StringRef::npos, resume = 0;
  for (size_t position = 0; position < text.size();) {
    if (at < glob.size() && glob[at] == '*') {
      star = at++;
      resume = position;
    } else if (at < glob.size() && (glob[at] == '?' || glob[at] == text[position])) {
      ++at;
      ++position;
    } else if (star != llvm::StringRef::npos) {
      at = star + 1;
      position = ++resume;
    } else {
      return false;
    }
  }
  return glob.substr(at).ltrim('*').empty();
}

} // namespace

bool matchesMethod(llvm::StringRef glob, Symbol method) {
  const llvm::StringRef id = method.str();
  return matchesGlob(glob, id) || matchesGlob(glob, id.drop_back(splitMethod(method).type.size()));
}

} // namespace bytespec
