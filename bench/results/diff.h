/* What changed between two sets of results. The figures are exact, so any difference is real. */
#pragma once

#include "bench/results/league.h"
#include "bench/results/reader.h"
#include "bench/results/table.h"

/* How much worse a metric may get without being a regression. Either allowance is enough. */
typedef struct {
    double percent, absolute;
} slack_t;

typedef struct {
    slack_t slack[METRIC_COUNT];
    bool ignore_changed; /* leave out the cells whose source changed */
} diff_options_t;

/* Reads "2%", "16" or "cycles=2%,code_bytes=16"; NULL allows nothing. */
void diff_parse_threshold(arena_t *arena, diff_options_t *options, const char *text);

/* In the order in which they are shown. Those up to CHANGE_WORSE are regressions. */
typedef enum {
    CHANGE_FAILING,
    CHANGE_REMOVED,
    CHANGE_UNSAFE,
    CHANGE_WORSE,
    CHANGE_TOLERATED,
    CHANGE_BETTER,
    CHANGE_OTHER, /* the costs are the same, or it fails in another way */
    CHANGE_FIXED,
    CHANGE_ADDED,
    CHANGE_KIND_COUNT
} change_kind_t;

typedef struct {
    const char *name, *phrase, *heading;
} change_kind_info_t;

extern const change_kind_info_t change_kinds[CHANGE_KIND_COUNT];

typedef struct {
    const row_t *old, *new; /* one may be NULL */
    const row_t *cell;      /* whichever there is */
    change_kind_t kind;
    bool source_changed;
    double size; /* the largest change in per cent, in the direction of its kind */
} change_t;

/* The geometric mean of new over old, for a CPU's cells under one strategy or one bank strategy. The
 * other of the two is "*". */
typedef struct {
    const char *cpu, *strategy, *bank;
    size_t cells, changed;
    double percent[HEADLINE_COUNT];
    size_t ratios[HEADLINE_COUNT];
} trend_t;

typedef struct {
    const char *old_name, *new_name;
    size_t shared, ignored, regressions;
    size_t rebuilt;    /* the same figures from another source or image */
    size_t incomplete; /* only one side has some figure */
    size_t counts[CHANGE_KIND_COUNT];
    VECTOR(change_t) changes; /* by kind, then the largest first */
    VECTOR(trend_t) trends;   /* the largest first */
} diff_t;

diff_t diff_compare(arena_t *arena, const results_t *old, const results_t *new,
                    const diff_options_t *options);

bool change_is_regression(const change_t *change);
/* Whether both sides have the figure, and differ in it. */
bool change_moved(const change_t *change, metric_t metric);
/* Infinite from zero. */
double change_percent(const change_t *change, metric_t metric);

/* A column of words that differs: status, result or irq_safe. A side that is not there is "". */
typedef struct {
    const char *column, *before, *after;
} word_change_t;

enum { WORD_COLUMN_COUNT = 3 };
/* Returns how many there are. */
size_t change_words(arena_t *arena, const change_t *change, word_change_t words[WORD_COLUMN_COUNT]);

/* For people. Unless it is `full`, a long diff shows the largest changes of each kind. */
void diff_append_report(arena_t *arena, GString *out, const diff_t *diff, markup_t markup, bool full);
