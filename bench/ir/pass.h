/* What the optimiser's passes over one function share. */
#pragma once

#include "bench/ir/inspect.h"

typedef struct {
    arena_t *arena, *scratch;
    const ir_program_t *program;
    ir_function_t *function;
} pass_t;

void ir_improve(pass_t *pass);
