/* The optimiser. docs/c.md says what it does and never does. */
#pragma once

#include "bench/ir/ir.h"

/* Improves each function that main can reach, and drops all the functions and globals that it cannot. Each
 * call's arguments must come directly before it. A function without code is left as it is. */
void ir_optimize(arena_t *arena, ir_program_t *program);
