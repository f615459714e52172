// What can be wrong with a user's stub or contract that only the classes can show.
#pragma once

namespace bytespec {

class ClassPath;
class RuleBook;

/// Throws InputError for one that cannot mean what it says, and notes one that applies to nothing.
void checkUserStubs(ClassPath &classes, const RuleBook &rules);

} // namespace bytespec
