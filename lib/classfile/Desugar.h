// Stands ordinary bytecode in for the instructions that the JVM links by running library code, so
// that later stages see only calls. Each site calls a static method of a generated class, named
// Host$$Kind$index after the constant that describes it. The name is enough to make the class
// again. A site that is not understood gets a native method, and so is an open call.
#pragma once

#include "classfile/ClassFile.h"
#include "classfile/ConstantPool.h"

namespace bytespec {

// The ids of the methods to call for an invokedynamic; for an ldc of a dynamic constant, method
// type or method handle; and for a multianewarray. They throw GiveUp if the constant does not fit.
Symbol methodOfSite(const ClassFile &host, unsigned index);
Symbol methodOfConstant(const ClassFile &host, unsigned index);
Symbol methodOfMultiArray(const ClassFile &host, unsigned index, unsigned dimensions);

/// Whether the method stands for a pattern switch: it takes a value and an index, and gives -1 or
/// an index that is no less.
bool isPatternSwitch(Symbol method);

/// Empty unless the name is of a generated class's form.
Symbol hostOfGenerated(Symbol name);
/// The class file. Empty if the host has no site that goes by this name.
std::string generateClass(const ClassFile &host, Symbol name);

} // namespace bytespec
