/* One measured run of a program on a core. It goes in three steps, so that a caller can observe, trace or
 * disturb the span in between:
 *
 *     run_prepare   loads the program and runs to where the measurement starts
 *     run_span      runs to where it ends
 *     run_finish    takes the figures, runs on to the answer and fills in the row
 *
 * What a program does wrong is a status with a note, never a failure. */
#pragma once

#include "bench/asm/link.h"
#include "bench/results/row.h"

enum { RUN_DEFAULT_MAX_CYCLES = 100000000 };
#define RUN_NO_ADDRESS UINT32_MAX
#define RUN_ANY_ROOM UINT32_MAX

/* Memory as it should be at the end. */
typedef struct {
    emu_space_t space;
    emu_address_t address;
    const uint32_t *cells;
    size_t count;
} run_expectation_t;

typedef struct {
    /* Each may be RUN_NO_ADDRESS. */
    emu_address_t entry;  /* instead of the reset vector */
    emu_address_t start;  /* where the measurement starts, if not at once */
    emu_address_t until;  /* where it ends; without this, a halt or max_cycles is a normal stop */
    emu_address_t finish; /* where the answer is ready and the stacks balance, if later than that */

    bool has_result; /* the answer is 16 bits in the CPU's order, */
    emu_space_t result_space;
    emu_address_t result_address;
    bool has_expected;
    uint16_t expected;
    VECTOR(run_expectation_t) expectations;

    uint64_t max_cycles;
    uint32_t hardware_room_bytes, soft_room_bytes; /* or RUN_ANY_ROOM */
    const uint8_t *input;
    size_t input_bytes;
} run_options_t;

/* From reset, with no end, no answer and the default limits. */
run_options_t run_default_options(void);
/* Sets the addresses and the answer's place from a compiled program's symbols. */
void run_bracket_compiled(run_options_t *options, const program_t *program);

typedef struct {
    arena_t *arena;
    emu_t *emu;
    const program_t *program;
    const run_options_t *options;
    status_t status;
    const char *note; /* set with any status but ok */
    bool ended;       /* the span is over */
} run_t;

/* The emulator is for the program's CPU, and is recycled. Stack i of the program is the emulator's stack i.
 */
run_t run_prepare(arena_t *arena, emu_t *emu, const program_t *program, const run_options_t *options);
/* Runs at most so many cycles of the span, and returns whether there is more of it. */
bool run_some(run_t *run, uint64_t cycles);
void run_span(run_t *run);
/* Sets the status, note, result and figures; the strings are in the run's arena. */
void run_finish(run_t *run, row_t *row);

/* Gives the run a status and a note, unless it has one already. */
void run_fail(run_t *run, status_t status, const char *format, ...) G_GNUC_PRINTF(3, 4);
