#include "ir/Sexp.h"

#include "support/Error.h"
#include "support/JavaNames.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

namespace bytespec {
namespace {

constexpr llvm::StringLiteral EscapeLetters = "nrt", Escaped = "\n\r\t";

bool isDelimiter(char c) { return llvm::isSpace(c) || c == '(' || c == ')'; }

size_t atomLength(llvm::StringRef text) {
  const size_t word = text.take_until(isDelimiter).size();
  if (word == 0 || !text.substr(word).starts_with("("))
    return word;
  const size_t close = word + 1 + text.substr(word + 1).take_until(isDelimiter).size();
  if (!text.substr(close).starts_with(")"))
    return word;
  return close + 1 + text.substr(close + 1).take_until(isDelimiter).size();
}

/// The bytes that the first character claims.
llvm::StringRef firstCharacter(llvm::StringRef text) {
  return text.take_front(llvm::getNumBytesForUTF8(text.front()));
}

void appendEscaped(std::string &out, llvm::StringRef &text, char quote) {
  const llvm::StringRef bytes = firstCharacter(text);
  const std::u16string units = decodeJavaString(bytes);
  if (units.size() != 1 || encodeJavaString(units) != bytes) {
    out += "\\x" + llvm::toHex(text.take_front(), /*LowerCase=*/true);
    text = text.drop_front();
    return;
  }
  if (bytes.front() == quote || bytes.front() == '\\')
    out += {'\\', bytes.front()};
  else if (Escaped.contains(bytes.front()))
    out += {'\\', EscapeLetters[Escaped.find(bytes.front())]};
  else if (llvm::sys::unicode::isPrintable(units[0]) && !llvm::sys::unicode::isFormatting(units[0]))
    out += bytes;
  else
    out += "\\u" + llvm::utohexstr(0x10000 + units[0], /*LowerCase=*/true).substr(1);
  text = text.drop_front(bytes.size());
}

std::string escaped(llvm::StringRef text, char quote) {
  std::string out;
  while (!text.empty()) {
    const llvm::StringRef plain =
        text.take_while([&](char c) { return llvm::isPrint(c) && c != quote && c != '\\'; });
    out += plain;
    text = text.drop_front(plain.size());
    if (!text.empty())
      appendEscaped(out, text, quote);
  }
  return out;
}

} // namespace

std::string spellPosition(const Position &position) {
  return position.file.string() + ":" + std::to_string(position.line) + ":" +
         std::to_string(position.column);
}

void Position::fail(const llvm::Twine &cause) const {
  throw InputError(spellPosition(*this) + ": " + cause);
}

SexpReader::SexpReader(llvm::StringRef text, Position start, uint32_t margin)
    : rest(text), here(start), margin(margin) {
  rest.consume_front("\xef\xbb\xbf");
}

llvm::StringRef SexpReader::take(size_t size) {
  const llvm::StringRef taken = rest.take_front(size);
  rest = rest.drop_front(taken.size());
  for (const char c : taken) {
    if (c == '\n')
      here = {here.file, here.line + 1, margin + 1};
    else if ((c & 0xc0) != 0x80)
      ++here.column;
  }
  return taken;
}

void SexpReader::skipSpace() {
  take(rest.size() - rest.ltrim().size());
  while (rest.starts_with(";")) {
    take(rest.take_until([](char c) { return c == '\n' || c == '\r'; }).size());
    take(rest.size() - rest.ltrim().size());
  }
}

void SexpReader::readCharacter(std::string &out) {
  if (llvm::isPrint(rest.front())) {
    out += take(1);
    return;
  }
  const llvm::StringRef bytes = firstCharacter(rest);
  llvm::SmallVector<llvm::UTF16, 3> units;
  if (!llvm::convertUTF8ToUTF16String(bytes, units))
    here.fail("this is not UTF-8 text");
  if (units[0] < ' ' && units[0] != '\t')
    here.fail("a control character or a line break must be written as an escape");
  out += encodeJavaString(std::u16string(units.begin(), units.end()));
  take(bytes.size());
}

void SexpReader::readEscape(std::string &out) {
  const Position start = here;
  const char letter = take(2).back();
  const size_t digits = letter == 'u' ? 4 : 2;
  uint16_t code = 0;
  if (EscapeLetters.contains(letter))
    out += Escaped[EscapeLetters.find(letter)];
  else if (letter == '\\' || letter == '"' || letter == '|')
    out += letter;
  else if ((letter != 'u' && letter != 'x') || take(digits).getAsInteger(16, code))
    start.fail("unknown escape; there are \\n, \\r, \\t, \\uXXXX and \\xNN");
  else
    out += letter == 'u' ? encodeJavaString(std::u16string(1, code))
                         : std::string(1, static_cast<char>(code));
}

Sexp SexpReader::read(unsigned depth) {
  Sexp sexp{.position = here};
  const char first = rest.front();
  if (first == ')')
    here.fail("this parenthesis closes nothing");
  if (first != '(' && first != '"' && first != '|') {
    sexp.kind = Sexp::Atom;
    for (const size_t after = rest.size() - atomLength(rest); rest.size() > after;)
      readCharacter(sexp.text);
    return sexp;
  }
  take(1);
  if (first == '(') {
    if (depth == MaxSexpNesting)
      sexp.fail("nested more than " + llvm::Twine(MaxSexpNesting) + " deep");
    for (skipSpace(); !rest.empty() && rest.front() != ')'; skipSpace())
      sexp.items.push_back(read(depth + 1));
  } else {
    sexp.kind = first == '"' ? Sexp::String : Sexp::Quoted;
    while (!rest.empty() && rest.front() != first)
      rest.front() == '\\' ? readEscape(sexp.text) : readCharacter(sexp.text);
  }
  if (take(1).empty())
    sexp.fail("this " + llvm::Twine(first) + " is never closed");
  return sexp;
}

std::optional<Sexp> SexpReader::next() {
  skipSpace();
  return rest.empty() ? std::nullopt : std::optional(read(0));
}

Sexp readSexp(llvm::StringRef text, Position start, uint32_t margin) {
  SexpReader reader(text, start, margin);
  std::optional<Sexp> sexp = reader.next();
  if (!sexp)
    start.fail("expected an expression");
  if (const std::optional<Sexp> extra = reader.next())
    extra->fail("expected only one expression");
  return std::move(*sexp);
}

SexpCursor::SexpCursor(const Sexp &list, const llvm::Twine &what) : list(list) {
  if (list.kind != Sexp::List)
    list.fail("expected " + what + ", in parentheses");
}

const Sexp &SexpCursor::next(const llvm::Twine &what) {
  if (!peek())
    list.fail("this list lacks " + what);
  return list.items[index++];
}

Symbol SexpCursor::name(const llvm::Twine &what) {
  const Sexp &item = next(what);
  if (item.kind != Sexp::Atom && item.kind != Sexp::Quoted)
    item.fail("expected " + what);
  return Symbol(item.text);
}

std::string SexpCursor::string(const llvm::Twine &what) {
  const Sexp &item = next(what);
  if (item.kind != Sexp::String)
    item.fail("expected " + what + ", in double quotes");
  return item.text;
}

uint32_t SexpCursor::natural(const llvm::Twine &what) {
  const Sexp &item = next(what);
  uint32_t value = 0;
  if (item.kind != Sexp::Atom || llvm::StringRef(item.text).getAsInteger(10, value))
    item.fail("expected " + what + ", from 0 to 4294967295");
  return value;
}

bool SexpCursor::flag(llvm::StringRef word) {
  const bool found = peek() && peek()->isAtom(word);
  index += found ? 1 : 0;
  return found;
}

std::optional<SexpCursor> SexpCursor::form(llvm::StringRef word) {
  if (!peek() || !peek()->isForm(word))
    return std::nullopt;
  SexpCursor inner(list.items[index++], word);
  inner.index = 1;
  return inner;
}

void SexpCursor::end() const {
  if (const Sexp *extra = peek()) {
    const Sexp &word = extra->items.empty() ? *extra : extra->items[0];
    extra->fail((word.kind == Sexp::Atom ? spellName(word.text) : "this") + " is out of place");
  }
}

std::string spellName(llvm::StringRef name) {
  const std::string inner = escaped(name, '|');
  const bool bare = !name.empty() && inner == name && atomLength(name) == name.size() &&
                    !llvm::StringRef("\";:").contains(name.front());
  return bare ? inner : "|" + inner + "|";
}

std::string spellString(llvm::StringRef text) { return '"' + escaped(text, '"') + '"'; }

} // namespace bytespec
