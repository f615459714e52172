#include "ir/Filter.h"
#include "wp/Compose.h"

int main(int argc, char **argv) {
  return bytespec::runFilter(
      argc, argv,
      "composes the instructions between branches, calls and joins\n\n"
      "  classfile-to-state-ir A.class | cfg-blowup | wp-compose | ir-dump\n",
      bytespec::Stage::Composed, bytespec::compose);
}
