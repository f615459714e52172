// The language of claims: Java's expressions, with JML's \old, \result, \forall, \exists and ==>.
#pragma once

#include "classfile/Hierarchy.h"
#include "ir/Sexp.h"
#include "ir/Unit.h"

namespace bytespec::check {

/// Where in a definition a claim is made.
struct Viewpoint {
  const Unit &unit;
  Term heap;
  Term result = nullptr;
  /// The loops that it is in, outermost first.
  llvm::ArrayRef<const Step *> loops = {};
};

/// The condition, in the unit's pool, that Java would evaluate the text to true and not throw.
/// Throws InputError at the place of a fault.
Term parseClaim(llvm::StringRef text, Position start, const Viewpoint &viewpoint,
                Hierarchy &hierarchy);

} // namespace bytespec::check
