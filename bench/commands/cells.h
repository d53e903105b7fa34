/* The options with which several commands say which cells to build and how to run them. */
#pragma once

#include "bench/commands/command.h"
#include "bench/results/budget.h"
#include "bench/sweep/cell.h"
#include "bench/sweep/grid.h"

extern const option_t one_cell_options[]; /* --cpu, --strategy, --bank */
extern const option_t source_options[];   /* --param, -I, -D */
extern const option_t limit_options[];    /* --max-cycles, --stack, --input */
extern const option_t machine_options[];  /* for assembly files and images */

const cell_options_t *cells_read_options(arena_t *arena, const arguments_t *arguments);
/* Each --param, and --wait-states as one more. */
string_list_t cells_param_texts(arena_t *arena, const arguments_t *arguments);

/* The one cell that the first operand and the options name, with its source loaded. `strategy` and `bank`
 * replace the options if they are not NULL. A source that is too large for the CPU fails as FAILURE_NOFIT. */
const cell_t *cells_one(arena_t *arena, const arguments_t *arguments, const char *strategy, const char *bank);
/* The same in two steps, for a caller that makes a row of such a failure. */
const cell_t *cells_name_one(arena_t *arena, const arguments_t *arguments, const char *strategy,
                             const char *bank);
void cells_load_one(arena_t *arena, const cell_t *cell);

/* -j, or the number of processors. */
size_t cells_thread_count(const arguments_t *arguments);

/* Gives the exit status for the rows, and names on standard error the cells that decide it. */
int cells_verdict(arena_t *arena, row_list_t rows, const budget_t *required, bool every_workload_must_run);
