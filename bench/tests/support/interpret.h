/* Runs the intermediate form directly, to test the front end and the optimiser apart from any back end. */
#pragma once

#include "bench/ir/ir.h"

/* What main returns. Fails on a wild access, a write to a constant or a run that does not end. */
uint16_t interpret(arena_t *arena, const ir_program_t *program);
