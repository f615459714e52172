#include "english/Printer.h"

#include "english/Spelling.h"

#include <llvm/ADT/STLExtras.h>

namespace bytespec::english {

/// Spaces at the end of a span are moved out of it.
void Printer::setSpan(bool isOpen) {
  if (std::exchange(inSpan, isOpen) == isOpen)
    return;
  out.insert(isOpen ? out.size() : out.find_last_not_of(" \x01") + 1, 1, '`');
}

void Printer::put(llvm::StringRef text, bool isCode) {
  if (!isMarkdown) {
    out += text;
    return;
  }
  for (const char c : text) {
    if (c != ' ' && c != HardSpace)
      setSpan(isCode);
    else if (!isCode)
      setSpan(false);
    if (c == '`')
      out += "\\u0060";
    else if (!isCode && llvm::StringRef("\\*_[]<>&#|~$!").contains(c))
      out += {'\\', c};
    else
      out += c;
  }
}

void Printer::spell(const Fragment &fragment) {
  if (fragment.kind == Fragment::StepNumber)
    return put(stepNumbers[fragment.moment], false);
  const bool isCode = fragment.kind == Fragment::Code;
  for (const Piece &piece : fragment.pieces) {
    if (piece.part)
      print(*piece.part, piece.needs, isCode);
    else
      put(piece.text, isCode);
  }
  if (!fragment.definitions.empty()) {
    put(", where ", false);
    definitions(fragment.definitions);
  }
}

void Printer::print(const Fragment &fragment, unsigned needs, bool amongCode) {
  if (!fragment.name.empty())
    return put(fragment.name, true);
  if (fragment.precedence >= needs)
    return spell(fragment);
  put("(", amongCode);
  spell(fragment);
  put(")", amongCode);
}

void Printer::definitions(llvm::ArrayRef<Fragment *> named, llvm::StringRef verb) {
  for (const auto [index, fragment] : llvm::enumerate(named)) {
    const bool isLast = index + 1 == named.size();
    put(index == 0 ? "" : isLast ? " and " : ", ", false);
    put(fragment->name, true);
    const bool isEnglish = fragment->kind == Fragment::Prose;
    const bool isSentence = isEnglish && fragment->term->sort == Sort::Bool;
    put(isEnglish ? verb : "\x01= ", !isEnglish);
    put(isSentence ? "whether " : "", false);
    const bool isOpenEnded = !isLast && (isSentence || fragment->precedence == Loose);
    put(isOpenEnded ? "(" : "", false);
    spell(*fragment);
    put(isOpenEnded ? ")" : "", false);
  }
}

Printer &Printer::operator<<(llvm::StringRef english) {
  put(english, false);
  return *this;
}

Printer &Printer::operator<<(const Fragment &fragment) {
  print(fragment, Loose, false);
  return *this;
}

void Printer::code(llvm::StringRef java) { put(java, true); }

std::string Printer::take() {
  setSpan(false);
  return std::exchange(out, {});
}

} // namespace bytespec::english
