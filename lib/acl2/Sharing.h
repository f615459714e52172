// From forms that share their operands to the body of a function, in which each is written once.
//
// What is used twice gets a `let`, placed as late as its uses allow: ACL2 evaluates a `let`
// eagerly, and a value that is not needed may be slow or impossible to evaluate. What the body
// takes from outside becomes a parameter, which is lambda lifting. Short forms are just repeated.
#pragma once

#include "acl2/Form.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace bytespec::acl2 {

struct Body {
  /// The greatest forms from outside. The function's formals for them are their names.
  Forms parameters;
  Forms steps; ///< trees
};

/// Whether a form mentions none of the function's own variables.
using IsOutside = llvm::function_ref<bool(const Form *)>;

/// The steps are those of the support book, but for `let`.
Body shareSteps(FormPool &pool, const Forms &steps, IsOutside isOutside);

} // namespace bytespec::acl2
