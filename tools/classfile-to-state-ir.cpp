// classfile-to-state-ir: compiled Java in, guarded commands out.
#include "driver/Stages.h"

using namespace bytespec;

int main(int argc, char **argv) {
  CommonOptions common;
  TargetOptions targets;
  return runTool(argc, argv, R"(turns each instruction into a guarded command

A TARGET is a class file, folder, jar, jmod or .java file, or the name of a JDK module, a class or a
method. With none, a class file is read from standard input.

  classfile-to-state-ir Paper.class | ir-dump
  classfile-to-state-ir java.util.Arrays.fill -o fill.ir
)",
                 [&] {
                   liftTargets(targets, common);
                   return 0;
                 });
}
