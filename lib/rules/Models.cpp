#include "rules/Models.h"

#include "support/Embedded.h"

BYTESPEC_EMBEDDED(modelJar, bytespec_models)

llvm::StringRef bytespec::builtInModels() { return modelJar(); }
