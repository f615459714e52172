// change-of-vars: definitions in, definitions with named variables out.
#include "ir/Filter.h"
#include "vars/Vars.h"

int main(int argc, char **argv) {
  return bytespec::runFilter(
      argc, argv,
      "give a name and a type to each part of the state that a definition speaks of\n\n"
      "  rewrite-session Paper.wp | change-of-vars | english-emit\n",
      bytespec::Stage::Named, bytespec::nameVariables);
}
