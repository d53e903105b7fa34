/* Runs a grid's cells on several threads. The rows do not depend on how many. */
#pragma once

#include "bench/sweep/cell.h"
#include "bench/sweep/grid.h"

typedef struct {
    size_t thread_count;
    row_t (*measure)(worker_t *worker, const cell_t *cell); /* cell_measure, or something built on it */
    const char *progress_noun;                              /* in place of "cells" */
} runner_options_t;

/* The rows, sorted by key. A source that the caller has loaded is used as it is. Bad input in any cell fails,
 * with the first such cell's message. */
row_list_t runner_run(arena_t *arena, grid_t grid, const runner_options_t *options);
