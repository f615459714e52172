#include "rewrite/Constants.h"

#include "rewrite/Context.h"
#include "support/JavaNames.h"

namespace bytespec {
namespace {

constexpr int64_t MaxTable = 512;

class Harvest {
public:
  Harvest(Context &context, Term heap) : context(context), terms(context.terms), heap(heap) {}

  std::vector<Assignment> of(const ClassFile &owner) {
    Term statics = terms.make(Op::Statics);
    std::vector<std::pair<const Field *, Term>> objects;
    for (const Field &field : owner.fields) {
      if ((field.access & AccStatic) == 0 || field.constant || !context.hierarchy.isFinal(field))
        continue;
      Term value = context.heap.read(heap, {field.id, statics});
      if (value->is(Op::New) && value->operand(0)->is(Op::Class) && name(value, field))
        objects.emplace_back(&field, value);
      add(statics, field.id, value);
    }
    for (const auto &[field, object] : objects) {
      if (context.work.isTight())
        break;
      if (isArray(exactClassOf(object).str()))
        addElements(*field, object);
      else if (object->arity == 1)
        addFinalFields(object);
    }
    return std::move(facts);
  }

private:
  /// An object is named after the first field that holds it.
  bool name(Term object, const Field &field) {
    const bool isFixed = fixed(object->operands().back()) != nullptr;
    Term constant =
        terms.make(Op::Constant, object->operands().take_front(isFixed ? 2 : 1), {field.id});
    return names.try_emplace(object->site(), constant).second;
  }

  /// The value as every method may know it, or null.
  Term fixed(Term value) const {
    if (value->is(Op::New))
      return names.lookup(value->site());
    const bool isFixed = value->is(Op::Const) || value->is(Op::Text) || value->is(Op::Null) ||
                         value->is(Op::Class) || value->is(Op::Constant) ||
                         (value->is(Op::String) && value->operand(0)->is(Op::Text));
    return isFixed ? value : nullptr;
  }

  void add(Term object, Symbol field, Term value) {
    if (Term known = fixed(value))
      facts.push_back({terms.make(Op::Get, {terms.make(Op::Heap), object}, {field}), known});
  }

  void addFinalFields(Term object) {
    Hierarchy &hierarchy = context.hierarchy;
    for (const ClassFile *type = hierarchy.find(exactClassOf(object)); type && type->super;
         type = hierarchy.find(type->super)) {
      context.work.spend();
      for (const Field &field : type->fields)
        if ((field.access & AccStatic) == 0 && hierarchy.isFinal(field))
          add(fixed(object), field.id, context.heap.read(heap, {field.id, object}));
    }
  }

  void addElements(const Field &field, Term array) {
    Term length = array->operand(1);
    if (!length->is(Op::Const) || length->number > MaxTable || context.sites.hasEscaped(array) ||
        !context.hierarchy.isReadOnlyTable(field))
      return;
    const Symbol key = elementKey(exactClassOf(array).str());
    std::vector<Term> elements;
    for (int32_t i = 0; i < length->number; ++i) {
      elements.push_back(fixed(context.heap.read(heap, {key, array, terms.integer(i)})));
      if (!elements.back())
        return;
    }
    const Sort element = sortOfType(componentOf(key.str()));
    const Sort list = internSort({CompoundSort::List, {}, {}, {element}});
    facts.push_back({fixed(array), terms.make(Op::List, elements, {.sort = list})});
  }

  Context &context;
  TermPool &terms;
  Term heap;
  llvm::DenseMap<uint32_t, Term> names;
  std::vector<Assignment> facts;
};

} // namespace

std::vector<Assignment> constantsIn(Context &context, Term heap) {
  const ClassFile *owner = context.hierarchy.find(context.subject.owner);
  return owner ? Harvest(context, heap).of(*owner) : std::vector<Assignment>();
}

} // namespace bytespec
