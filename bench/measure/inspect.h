/* Looking into a run: a trace of its instructions, and its memory at the end. */
#pragma once

#include "bench/measure/run.h"

#include <stdio.h>

/* Runs the span a step at a time, and prints each instruction with the registers that it changed. */
void inspect_trace(run_t *run, FILE *stream);

typedef struct {
    const char *text;
    emu_space_t space;
    emu_address_t address;
    uint32_t cells;
} dump_t;

/* Reads SPACE:ADDR:LEN. A mistake is wrong usage. */
dump_t inspect_parse_dump(arena_t *arena, const target_t *target, const char *text);
/* The cells in hexadecimal. */
const char *inspect_dump(const run_t *run, const dump_t *dump, const char *separator);

/* The farthest that the hardware stack's pointer has gone, in hexadecimal; on the ADSP, the PC stack's depth.
 */
const char *inspect_sp_extreme(const run_t *run);
