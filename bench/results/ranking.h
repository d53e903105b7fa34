/* Words the leagues' standings, for a terminal and for the report. */
#pragma once

#include "bench/results/league.h"
#include "bench/results/table.h"

typedef struct {
    const char *baseline; /* a strategy, a bank strategy or STRATEGY/BANK; NULL for the usual one */
    metric_t rank_by;
    budget_t fit;
    bool full; /* show every strategy, however many there are */
} ranking_options_t;

/* Prints the rankings of the rows, which are sorted by key, on standard output. */
void ranking_print(arena_t *arena, row_list_t rows, const ranking_options_t *options);

/* One league's tables: those that ran every program, then the others. */
void ranking_append_league(arena_t *arena, GString *out, markup_t markup, const league_t *league,
                           const ranking_options_t *options);

/* "0.873x"; for one program "12,345 (0.873x)"; where there are no ratios, the mean. */
const char *ranking_score_text(arena_t *arena, const league_t *league, const entrant_t *entrant,
                               metric_t metric);
/* "geometric mean of 20 programs; single-fp = 1" */
const char *ranking_basis(arena_t *arena, const league_t *league, metric_t metric);
