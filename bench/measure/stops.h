/* Words for the ways in which a run goes wrong. */
#pragma once

#include "bench/measure/run.h"

/* Gives the run the status and the note for a stop that was not asked for. */
void stop_explain(run_t *run, emu_stop_t stop);

/* "the hardware stack", "the data stack" */
const char *stop_stack_name(arena_t *arena, const program_t *program, int stack);
