#include "blowup/Blowup.h"
#include "ir/Filter.h"

int main(int argc, char **argv) {
  return bytespec::runFilter(argc, argv,
                             "splits the entry of each loop into alpha and omega\n\n"
                             "  classfile-to-state-ir A.class | cfg-blowup | ir-dump --dot\n",
                             bytespec::Stage::Acyclic, bytespec::blowUp);
}
