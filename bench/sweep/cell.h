/* The path of one cell: load its source, build it, run it, and make its row. */
#pragma once

#include "bench/sweep/workload.h"

/* Sets `loaded` and `hash`. A source that only tool chains will build is hashed but not compiled. */
void source_load(arena_t *arena, source_t *source, bool for_toolchains_only);

/* The banks that a banked cell of the source has. */
unsigned source_bank_count(const source_t *source);

typedef struct {
    const program_t *program;
    run_options_t run;
} built_cell_t;

/* Fails as FAILURE_UNSUPPORTED or FAILURE_NOFIT where that is the cell's status. */
built_cell_t cell_build(arena_t *arena, const cell_t *cell);

/* A row with just the key and the workload's hash. */
row_t cell_row(const cell_t *cell);

/* What a thread needs to run cells: memory for one at a time, and an emulator for each CPU. */
typedef struct worker worker_t;
worker_t *worker_new(arena_t *owner);
arena_t *worker_arena(worker_t *worker);
emu_t *worker_emulator(worker_t *worker, const emu_machine_t *machine);

/* Builds the cell in the worker's arena, which is cleared first. If the cell is unsupported or does not fit,
 * gives the row that status and returns false. */
bool cell_try_build(worker_t *worker, const cell_t *cell, built_cell_t *built, row_t *row);

/* Gives the row the failure's status and note, unless the failure is bad input. */
bool row_takes_failure(arena_t *arena, row_t *row, const failure_t *failure);

/* Builds and runs it. The row's note and image hash last until the worker's next cell. Bad input fails. */
row_t cell_measure(worker_t *worker, const cell_t *cell);
