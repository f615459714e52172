#include "eval/Call.h"
#include "eval/Json.h"

#include <llvm/ADT/StringExtras.h>

namespace bytespec::eval {
namespace {

/// Objects are written out in full wherever they occur, which sharing can make exponential.
constexpr size_t MaxAnswerBytes = size_t{64} << 20;

class AnswerWriter {
public:
  AnswerWriter(World &world, const Outcome &outcome) : world(world), outcome(outcome) {}

  std::string write(const Call &call) && {
    if (outcome.kind == Outcome::Diverges) {
      out += R"({"diverges":true)";
    } else {
      writeResult(call);
      writeArguments(call);
    }
    if (outcome.caseIndex)
      out += ",\"case\":" + std::to_string(*outcome.caseIndex);
    return std::move(out += '}');
  }

private:
  void writeResult(const Call &call) {
    if (outcome.kind == Outcome::Returns) {
      out += "{\"returns\":";
      return writeValue(outcome.value, resultType(call.method));
    }
    const auto *exception = known(outcome.value).as<Object>();
    if (!exception)
      throw GiveUp("a definition throws null");
    out += "{\"throws\":" + quotedName(exception->type.name.str());
  }

  void writeArguments(const Call &call) {
    if (call.hasReceiver) {
      // The definition of a String's constructor returns the string.
      const bool isBuilt = outcome.kind == Outcome::Returns && outcome.value.cell &&
                           resultType(call.method) == "void";
      out += ",\"this\":";
      writeValue(isBuilt ? outcome.value : call.arguments.front(), call.types.front());
    }
    out += ",\"args\":[";
    llvm::ListSeparator comma(",");
    for (size_t i = call.hasReceiver ? 1 : 0; i < call.arguments.size(); ++i) {
      out += comma;
      writeValue(call.arguments[i], call.types[i]);
    }
    out += ']';
  }

  void writeValue(const Value &value, Symbol type) {
    if (out.size() > MaxAnswerBytes || path.size() > MaxNesting)
      throw GiveUp("the answer is too large to write");
    const Sort sort = sortOfType(type.str());
    const int64_t bits = known(value).bits;
    if (sort == Sort::Void || (sort == Sort::Ref && !value.as<Object>()))
      out += "null";
    else if (sort == Sort::Ref)
      writeReference(*value.as<Object>());
    else if (sort == Sort::Text)
      out += quoted(textOf(value));
    else if (isFloating(sort))
      out += "\"0x" + hexDigits(bits, sort == Sort::Float ? 8 : 16) + '"';
    else
      out += type != "boolean" ? std::to_string(bits) : bits != 0 ? "true" : "false";
  }

  void writeReference(const Object &object) {
    const auto [entry, isNew] = path.try_emplace(&object, path.size());
    if (!isNew) {
      out += "{\"cycle\":" + std::to_string(path.size() - entry->second) + '}';
      return;
    }
    if (&object.type == &world.stringType)
      out += quoted(textOf(known(object.text)));
    else if (object.denotes)
      out += R"({"class":"java.lang.Class","name":)" + quotedName(object.denotes->name.str()) + '}';
    else if (object.type.component)
      writeArray(object);
    else
      writeInstance(object);
    path.erase(&object);
  }

  void writeArray(const Object &array) {
    const int64_t length = known(array.length).bits;
    if (length > int64_t{MaxAnswerBytes / 2})
      throw GiveUp("the answer is too large to write");
    out += '[';
    llvm::ListSeparator comma(",");
    for (int64_t i = 0; i < length; ++i) {
      out += comma;
      writeValue(elementOf(outcome.heap, array, i), array.type.component->name);
    }
    out += ']';
  }

  void writeInstance(const Object &object) {
    out += "{\"class\":" + quotedName(object.type.name.str()) + ",\"fields\":{";
    llvm::ListSeparator comma(",");
    for (const auto &[field, label] : instanceFields(world.classes, object.type.name)) {
      out += comma;
      out += quotedName(label.str()) + ':';
      writeValue(fieldOf(outcome.heap, object, field->id), field->type);
    }
    out += "}}";
  }

  World &world;
  const Outcome &outcome;
  std::string out;
  /// The objects that are being written, each with its depth.
  llvm::DenseMap<const Object *, size_t> path;
};

} // namespace

std::string writeAnswer(World &world, const Call &call, const Outcome &outcome) {
  return AnswerWriter(world, outcome).write(call);
}

} // namespace bytespec::eval
