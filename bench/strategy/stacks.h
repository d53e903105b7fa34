/* The stacks that strategy files declare. */
#pragma once

#include "bench/asm/link.h"
#include "bench/strategy/strategy.h"

/* A list with just the stack that the call instruction uses, which is named `hardware`. */
program_stacks_t stacks_new(arena_t *arena, const target_t *target);
/* Adds the strategy's `stack NAME:` lines. One that is already there is shared. */
void stacks_declare(arena_t *arena, program_stacks_t *stacks, const strategy_t *strategy);
/* -1 if there is none of that name. */
int stacks_find(const program_stacks_t *stacks, const char *name);
