// A last pass over the steps, which simplifies each guard by what the exits before it rule out.
// Execution misses some of that, since a join forgets most of what its sides knew.
#pragma once

namespace bytespec {

struct Context;

void tidySteps(Context &context);

} // namespace bytespec
