// S-expressions that know where they were written: the surface of rules and of the text IR.
//
// An atom runs to the next space or parenthesis, but takes in a descriptor, as in Math.abs(I)I.
// Any other name is |quoted|, and a text is "quoted". Both know \n, \r, \t, \uXXXX and \xNN, and
// are read into modified UTF-8. A comment starts with a semicolon, where a token could start.
#pragma once

#include "support/Symbol.h"

#include <llvm/ADT/Twine.h>

#include <optional>
#include <vector>

namespace bytespec {

struct Position {
  Symbol file = {};
  uint32_t line = 1, column = 1;

  /// Throws InputError, as file:line:column: cause.
  [[noreturn]] void fail(const llvm::Twine &cause) const;
};

/// As file:line:column.
std::string spellPosition(const Position &position);

struct Sexp {
  enum Kind : uint8_t { Atom, Quoted, String, List };
  Kind kind = List;
  Position position = {};
  std::string text = {};
  std::vector<Sexp> items = {};

  bool isAtom(llvm::StringRef word) const { return kind == Atom && text == word; }
  /// Whether it is a list that starts with this atom.
  bool isForm(llvm::StringRef word) const { return !items.empty() && items[0].isAtom(word); }
  [[noreturn]] void fail(const llvm::Twine &cause) const { position.fail(cause); }
};

constexpr unsigned MaxSexpNesting = 2000;

class SexpReader {
public:
  /// `text` starts at `start`, and its later lines were written after `margin` more spaces.
  SexpReader(llvm::StringRef text, Position start, uint32_t margin = 0);
  /// Empty at the end of the text.
  std::optional<Sexp> next();

private:
  Sexp read(unsigned depth);
  void skipSpace();
  llvm::StringRef take(size_t size);
  void readCharacter(std::string &out);
  void readEscape(std::string &out);

  llvm::StringRef rest;
  Position here;
  uint32_t margin;
};

/// The one expression that the text must hold.
Sexp readSexp(llvm::StringRef text, Position start, uint32_t margin = 0);

/// Takes the items of a list in turn. `what` names the item in the error, if it is missing or bad.
class SexpCursor {
public:
  SexpCursor(const Sexp &list, const llvm::Twine &what);

  /// Null at the end.
  const Sexp *peek() const { return index < list.items.size() ? &list.items[index] : nullptr; }
  const Sexp &next(const llvm::Twine &what);
  /// An atom, bare or quoted.
  Symbol name(const llvm::Twine &what);
  std::string string(const llvm::Twine &what);
  uint32_t natural(const llvm::Twine &what);
  /// Takes the next item if it is this atom.
  bool flag(llvm::StringRef word);
  /// Takes the next item if it is a list that starts with this atom, and gives the rest of it.
  std::optional<SexpCursor> form(llvm::StringRef word);
  /// Refuses any item that is left.
  void end() const;
  [[noreturn]] void fail(const llvm::Twine &cause) const { list.fail(cause); }

private:
  const Sexp &list;
  size_t index = 0;
};

/// Each reads back as the same bytes, and is safe to show on a terminal.
std::string spellName(llvm::StringRef name);
std::string spellString(llvm::StringRef text);

} // namespace bytespec
