/* The steps of `sweep`, which `nightly` takes too. */
#pragma once

#include "bench/commands/cells.h"
#include "bench/results/ranking.h"

extern const option_t grid_options[];    /* which cells, and -j */
extern const option_t ranking_options[]; /* how they are ranked and judged */

/* For a command's table of groups. */
#define SWEEP_OPTION_GROUPS grid_options, source_options, limit_options, machine_options, ranking_options

/* The rows, sorted by key. */
row_list_t sweep_measure(arena_t *arena, const arguments_t *arguments);
ranking_options_t sweep_ranking_options(arena_t *arena, const arguments_t *arguments);
void sweep_print_ranking(arena_t *arena, const arguments_t *arguments, row_list_t rows);
/* Names the cells that failed or missed --require on standard error, and gives the exit status. */
int sweep_verdict(arena_t *arena, const arguments_t *arguments, row_list_t rows);
