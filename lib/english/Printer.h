// Fragments as strings, with the parentheses that they need.
#pragma once

#include "english/Fragment.h"

namespace bytespec::english {

/// In Markdown, Java goes in code spans and English is escaped.
class Printer {
public:
  Printer(bool isMarkdown, llvm::ArrayRef<std::string> stepNumbers)
      : isMarkdown(isMarkdown), stepNumbers(stepNumbers) {}

  Printer &operator<<(llvm::StringRef english);
  Printer &operator<<(const Fragment &fragment);
  void code(llvm::StringRef java);
  /// "a = 1 and b = 2", for named fragments. One that is English has the verb, not a sign.
  void definitions(llvm::ArrayRef<Fragment *> named, llvm::StringRef verb = " is ");

  bool isEmpty() const { return out.empty(); }
  /// Spaces may be hard.
  std::string take();

private:
  void put(llvm::StringRef text, bool isCode);
  void print(const Fragment &fragment, unsigned needs, bool amongCode);
  void spell(const Fragment &fragment);
  void setSpan(bool isOpen);

  bool isMarkdown;
  llvm::ArrayRef<std::string> stepNumbers; ///< by moment
  std::string out;
  bool inSpan = false;
};

} // namespace bytespec::english
