// LLVM's parser replaces a lone surrogate, rounds a long that is out of range, and nests without
// limit. One pass over the text ahead of it deals with all three.
#include "eval/Json.h"

#include "support/Error.h"
#include "support/JavaNames.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/ScopedPrinter.h>

namespace bytespec::eval {
namespace {

/// In a parsed string, this and four hex digits stand for one unit. JSON can spell it only by a
/// \u escape, and each of those is rewritten.
constexpr char16_t Mark = 1;

void copyString(llvm::StringRef &text, std::string &out) {
  size_t length = 1;
  for (out += '"'; length < text.size() && text[length] != '"'; ++length) {
    const llvm::StringRef escape = text.substr(length, 6);
    const bool isUnit = escape.size() == 6 && escape.starts_with("\\u") &&
                        llvm::all_of(escape.drop_front(2), llvm::isHexDigit);
    const size_t taken = escape.starts_with("\\") ? 2 : 1;
    out += isUnit ? "\\u0001" : escape.take_front(taken);
    length += taken - 1;
  }
  out += text.substr(length, 1);
  text = text.substr(length + 1);
}

void copyNumber(llvm::StringRef &text, std::string &out) {
  const llvm::StringRef number = text.substr(0, text.find_first_not_of("+-.0123456789eE"));
  if (int64_t value = 0; number.getAsInteger(10, value))
    throw InputError(number.take_front(40) + " is not an integer of 64 bits; a float or a double " +
                     "is given by its bits, as \"0x3f800000\"");
  out += number;
  text = text.drop_front(number.size());
}

std::string prepared(llvm::StringRef text) {
  std::string out;
  for (int64_t depth = 0; !text.empty();) {
    const char next = text.front();
    if (next == '"') {
      copyString(text, out);
    } else if (next == '-' || llvm::isDigit(next)) {
      copyNumber(text, out);
    } else {
      depth += int{next == '[' || next == '{'} - int{next == ']' || next == '}'};
      if (depth > MaxNesting)
        throw InputError("values are nested more than " + llvm::Twine(MaxNesting) + " deep");
      out += next;
      text = text.drop_front();
    }
  }
  return out;
}

} // namespace

llvm::json::Value parseJson(llvm::StringRef text) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(prepared(text));
  if (value)
    return std::move(*value);
  // The position in the message is one in the prepared text.
  const std::string message = llvm::toString(value.takeError());
  throw InputError("not JSON: " + llvm::StringRef(message).split("]: ").second);
}

std::u16string unitsOf(llvm::StringRef parsed) {
  llvm::SmallVector<llvm::UTF16> marked;
  llvm::convertUTF8ToUTF16String(parsed, marked);
  std::u16string units;
  for (size_t i = 0; i < marked.size(); ++i) {
    const bool isMark = marked[i] == Mark;
    units += isMark ? u'\0' : marked[i];
    for (int digit = 0; isMark && digit < 4; ++digit)
      units.back() = units.back() << 4 | llvm::hexDigitValue(static_cast<char>(marked[++i]));
  }
  return units;
}

Symbol symbolOf(llvm::StringRef parsed) { return Symbol(encodeJavaString(unitsOf(parsed))); }

std::string hexDigits(uint64_t value, unsigned width) {
  return llvm::to_string(llvm::format_hex_no_prefix(value, width));
}

std::string quoted(std::u16string_view units) {
  std::string text = "\"";
  for (const char16_t unit : units) {
    if (unit == '"' || unit == '\\')
      text += '\\';
    if (unit >= ' ' && unit <= '~')
      text += static_cast<char>(unit);
    else
      text += "\\u" + hexDigits(unit, 4);
  }
  return text + '"';
}

std::string quotedName(llvm::StringRef modifiedUtf8) {
  return quoted(decodeJavaString(modifiedUtf8));
}

} // namespace bytespec::eval
