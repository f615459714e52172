// The words by which the text IR and messages name the members of enumerations, in their order.
#pragma once

#include "ir/Definition.h"

#include <array>

namespace bytespec {

template <size_t Size> using Words = std::array<llvm::StringLiteral, Size>;

constexpr Words<5> StageWords = {"state", "acyclic", "composed", "defined", "named"};
/// The tool that writes each stage.
constexpr Words<5> StageTools = {"classfile-to-state-ir", "cfg-blowup", "wp-compose",
                                 "rewrite-session", "change-of-vars"};
constexpr Words<7> VertexWords = {"branch", "choice", "call", "return", "throw", "alpha", "omega"};
/// A call that propagates its exception is a `call`, and any other a `try`.
constexpr Words<7> StepWords = {"return", "throw", "try", "loop", "again", "assume", "diverge"};
constexpr Words<7> ConjectureWords = {"summary", "invariant",       "rank",          "rounds-left",
                                      "endless", "result-at-least", "result-at-most"};
constexpr Words<3> OriginWords = {"bytecode", "built-in-stub", "user-stub"};
constexpr Words<3> ScopeWords = {"one", "fresh", "all"};
/// By bit, lowest first.
constexpr Words<16> AccessWords = {
    "public", "private", "protected", "static", "final",     "synchronized", "bridge", "varargs",
    "native", "flag9",   "abstract",  "strict", "synthetic", "flag13",       "flag14", "flag15"};
constexpr std::array<std::pair<const char *, std::vector<Symbol> Definition::*>, 5>
    DefinitionLists = {{
        {"open-calls", &Definition::openCalls},
        {"cycle", &Definition::cycle},
        {"assumptions", &Definition::assumptions},
        {"initialised", &Definition::initialised},
        {"steady", &Definition::steady},
    }};
constexpr std::array<std::pair<const char *, bool Definition::*>, 3> DefinitionFlags = {{
    {"closed-form", &Definition::closedForm},
    {"reads-user-statics", &Definition::readsUserStatics},
    {"order-matters", &Definition::orderMatters},
}};

} // namespace bytespec
