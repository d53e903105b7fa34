/* Ranks strategies by the geometric mean of their ratios to a baseline. */
#pragma once

#include "bench/results/budget.h"

typedef struct {
    const char *baseline; /* a strategy, a bank strategy or STRATEGY/BANK; NULL for the usual one */
    metric_t rank_by;
    budget_t fit;
} ranking_options_t;

/* Prints the rankings of the rows, which are sorted by key, on standard output. */
void ranking_print(arena_t *arena, row_list_t rows, const ranking_options_t *options);
