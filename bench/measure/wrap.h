/* A one-byte stack pointer that is moved past its top by a single addition comes round to the bottom, and to
 * a core that looks just like a frame being removed. Only the compiler knows which it was. */
#pragma once

#include "bench/measure/run.h"

/* After the span: if a frame was large enough for that, runs the program again on another core, looking at
 * the stack as each function is entered. If one wrapped, the run's status becomes overflow, whatever it was.
 */
void wrap_check(run_t *run);
