// Resolution (JVMS 5.4.3), overriding (5.4.5) and selection (5.4.6, and invokespecial's).
#include "classfile/HierarchyCache.h"

#include "support/JavaNames.h"

namespace bytespec {
namespace {

/// The class whose methods a type has.
Symbol classBehind(llvm::StringRef type) {
  return Symbol(isArray(type) ? "java.lang.Object" : type);
}

bool isOverridable(const Method &method) {
  return !method.has(AccPrivate) && !method.has(AccStatic);
}

bool isVisibleToSubclasses(const Method &method) {
  return method.has(AccPublic) || method.has(AccProtected);
}

/// The JDK's classes and the user's have different loaders.
bool inSameRuntimePackage(const ClassFile &a, const ClassFile &b) {
  return a.isSystem == b.isSystem && a.package() == b.package();
}

const Method *unlessAbstract(const Method *method) {
  return method && !method->has(AccAbstract) ? method : nullptr;
}

const Method *signaturePolymorphic(const ClassFile &type, Symbol name) {
  if (type.name != "java.lang.invoke.MethodHandle" && type.name != "java.lang.invoke.VarHandle")
    return nullptr;
  for (const Method &method : type.methods)
    if (method.name == name && method.has(AccNative) && method.has(AccVarargs))
      return &method;
  return nullptr;
}

/// The first declaration in a class or its superclasses that `accept` takes. An interface has only
/// the public instance methods of Object.
const Method *declaredIn(const Lineage &known, Symbol name, Symbol descriptor,
                         llvm::function_ref<bool(const Method &)> accept) {
  for (const ClassFile *type : known.chain) {
    const Method *method = type->method(name, descriptor);
    if (method && accept(*method) &&
        (type == known.self() || !known.self()->has(AccInterface) ||
         (method->has(AccPublic) && !method->has(AccStatic))))
      return method;
  }
  return nullptr;
}

using Methods = llvm::SmallVector<const Method *, 4>;

/// The superinterfaces' methods that no other of them overrides. None if a type is missing.
Methods maximallySpecific(Hierarchy &hierarchy, const Lineage &known, Symbol name,
                          Symbol descriptor) {
  Methods declared, specific;
  if (known.isComplete)
    for (const ClassFile *type : llvm::make_second_range(known.types))
      if (const Method *method = type->method(name, descriptor);
          method && type->has(AccInterface) && isOverridable(*method))
        declared.push_back(method);
  llvm::copy_if(declared, std::back_inserter(specific), [&](const Method *method) {
    return llvm::none_of(declared, [&](const Method *other) {
      return other != method && hierarchy.isSubtype(other->owner, method->owner) == true;
    });
  });
  return specific;
}

const Method *soleDefault(Methods methods) {
  llvm::erase_if(methods, [](const Method *method) { return method->has(AccAbstract); });
  return methods.size() == 1 ? methods.front() : nullptr;
}

/// The last overrider of a package-private method, going down from its class. Only its own package
/// can override it, until an overrider there makes it public or protected.
const Method *lastOverrider(const Lineage &known, const Method &resolved) {
  const ClassFile *owner = nullptr;
  const Method *selected = nullptr;
  bool isWidened = false;
  for (const ClassFile *type : llvm::reverse(known.chain)) {
    if (type->name == resolved.owner)
      owner = type;
    const Method *method = type->method(resolved.name, resolved.descriptor);
    if (owner && method && isOverridable(*method) &&
        (isWidened || inSameRuntimePackage(*type, *owner))) {
      selected = method;
      isWidened |= isVisibleToSubclasses(*method);
    }
  }
  return selected;
}

} // namespace

const Field *Hierarchy::resolveField(Symbol reference) {
  return shared(classes.hierarchyCache().fields, reference, [&](Hierarchy &fresh) -> const Field * {
    const MemberName parts = splitField(reference);
    const Symbol name(parts.name), type(parts.type);
    if (!type) // an element key, whose package must not be reported as a missing class
      return nullptr;
    // A missing superclass ends the search, so what is passed over is an interface: only statics.
    bool passedMissing = false;
    for (const ClassFile *owner :
         llvm::make_second_range(fresh.lineage(classBehind(parts.owner)).types)) {
      passedMissing |= !owner;
      if (const Field *field = owner ? owner->field(name, type) : nullptr)
        return passedMissing && field->has(AccStatic) ? nullptr : field;
    }
    return nullptr;
  });
}

const Method *Hierarchy::resolveMethod(Symbol reference) {
  return shared(
      classes.hierarchyCache().methods, reference, [&](Hierarchy &fresh) -> const Method * {
        const MemberName parts = splitMethod(reference);
        const Symbol name(parts.name), descriptor(parts.type);
        const Lineage &known = fresh.lineage(classBehind(parts.owner));
        if (parts.name.starts_with("<"))
          return known.self() ? known.self()->method(name, descriptor) : nullptr;
        for (const ClassFile *type : known.chain)
          if (const Method *method = signaturePolymorphic(*type, name))
            return method;
        if (const Method *method = declaredIn(known, name, descriptor, [](auto &) { return true; }))
          return method;
        const Methods inherited = maximallySpecific(fresh, known, name, descriptor);
        if (const Method *method = soleDefault(inherited))
          return method;
        return inherited.empty() ? nullptr : inherited.front();
      });
}

const Method *Hierarchy::selectSpecial(Symbol caller, Symbol reference) {
  const auto work = [&](Hierarchy &fresh) -> const Method * {
    const Method *resolved = fresh.resolveMethod(reference);
    if (!resolved || resolved->has(AccStatic))
      return nullptr;
    Symbol start(splitMethod(reference).owner);
    if (resolved->name == "<init>")
      return unlessAbstract(resolved);

    // A generated class makes the call on its host's behalf.
    const ClassFile *from = fresh.find(caller);
    if (from && from->isGenerated)
      from = fresh.find(from->host);
    const ClassFile *named = fresh.find(start);
    if (!from || !named)
      return nullptr;
    if (!named->has(AccInterface) && named != from) {
      const std::optional<bool> isSuperCall = fresh.isSubtype(from->name, start);
      if (!isSuperCall)
        return nullptr;
      start = *isSuperCall ? from->super : start;
    }
    const Lineage &known = fresh.lineage(start);
    if (const Method *method =
            declaredIn(known, resolved->name, resolved->descriptor,
                       [](const Method &found) { return !found.has(AccStatic); }))
      return unlessAbstract(method);
    return soleDefault(maximallySpecific(fresh, known, resolved->name, resolved->descriptor));
  };
  return shared(classes.hierarchyCache().specials, std::pair(caller, reference), work);
}

const Method *Hierarchy::select(Symbol receiverClass, const Method &resolved) {
  const auto work = [&](Hierarchy &fresh) -> const Method * {
    const ClassFile *owner = fresh.find(resolved.owner);
    if (!owner || resolved.has(AccStatic) || fresh.isSubtype(receiverClass, owner->name) == false)
      return nullptr;
    if (resolved.has(AccPrivate))
      return unlessAbstract(&resolved);
    const Lineage &known = fresh.lineage(classBehind(receiverClass.str()));
    if (!isVisibleToSubclasses(resolved))
      return unlessAbstract(lastOverrider(known, resolved));
    if (const Method *method = declaredIn(known, resolved.name, resolved.descriptor, isOverridable))
      return owner->has(AccInterface) && !method->has(AccPublic) ? nullptr : unlessAbstract(method);
    return soleDefault(maximallySpecific(fresh, known, resolved.name, resolved.descriptor));
  };
  return shared(classes.hierarchyCache().selections, std::pair(receiverClass, resolved.id), work);
}

} // namespace bytespec
