/* A league is the strategies that may fairly be compared: those of one CPU that ran C without banks, C
 * with banks, Forth, or the variants of one assembly workload. A program is a workload with its params. */
#pragma once

#include "bench/results/budget.h"

#define BASELINE_FRAME "single-fp"
#define BASELINE_FORTH "itc"

typedef enum { LEAGUE_FLAT, LEAGUE_BANKED, LEAGUE_FORTH, LEAGUE_VARIANTS } league_kind_t;

/* What every summary shows: the fastest, the smallest and the shallowest. */
typedef struct {
    metric_t metric;
    const char *word, *superlative;
} headline_t;

enum { HEADLINE_COUNT = 3 };
extern const headline_t headlines[HEADLINE_COUNT];

typedef VECTOR(const row_t *) row_refs_t;

typedef struct {
    const char *strategy, *bank, *name;
    row_refs_t rows;
    size_t covered;      /* how many of the league's programs it ran */
    const row_t *missed; /* the first of them that failed */
    bool is_baseline;
    /* Over the programs that it ran: the geometric mean of ratios to the baseline, and the plain mean.
     * NAN where a figure is missing. */
    double ratio[METRIC_COUNT], mean[METRIC_COUNT];
    double cause_share[CAUSE_COUNT]; /* of its cycles, averaged over the programs */
} entrant_t;

typedef VECTOR(const entrant_t *) entrant_refs_t;

typedef struct {
    const char *cpu;
    league_kind_t kind;
    const char *workload;        /* whose variants these are; otherwise "" */
    const char *title;           /* "C, banked" */
    const char *baseline_name;   /* NULL if nothing ran */
    size_t programs;             /* that the baseline ran */
    size_t left_out;             /* programs that it could not run */
    size_t over_budget;          /* entrants that were left out */
    bool has_zero[METRIC_COUNT]; /* so there are no ratios, and means are compared instead */
    VECTOR(entrant_t) entrants;
} league_t;

typedef VECTOR(league_t) league_list_t;

/* The rows are sorted by key. `baseline` names a strategy, a bank strategy or STRATEGY/BANK, or is NULL.
 * A league that lacks it takes the usual one or, failing that, the strategy that ran most. */
league_list_t leagues_build(arena_t *arena, row_list_t rows, const char *baseline, const budget_t *fit);

/* The change in per cent whose ratio has this logarithm; exactly 0 for what is only rounding. */
double percent_of_log(double logarithm);

/* What an entrant is ranked by: its ratio or, where there are none, its mean. */
double league_score(const league_t *league, const entrant_t *entrant, metric_t metric);
bool league_is_complete(const league_t *league, const entrant_t *entrant);
/* Best first, and those that ran every program before the others. */
entrant_refs_t league_order(arena_t *arena, const league_t *league, metric_t metric);
/* The same, cut to the leaders, the baseline and the best of each kind of strategy. */
entrant_refs_t league_shortlist(arena_t *arena, const league_t *league, metric_t metric);
/* The best that ran every program, or NULL. */
const entrant_t *league_winner(arena_t *arena, const league_t *league, metric_t metric);
