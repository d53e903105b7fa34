/* Diffs and results for other programs to read. */
#pragma once

#include "bench/results/diff.h"

/* A row for each column that differs in each cell. */
void export_diff_csv(arena_t *arena, GString *out, const diff_t *diff);
void export_diff_json(arena_t *arena, GString *out, const diff_t *diff);

/* The customSmallerIsBetter array of github-action-benchmark: each ok cell's cycles, bytes and stack. */
void export_benchmark(arena_t *arena, GString *out, row_list_t rows);
