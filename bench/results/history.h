/* One metric across commits or nightly files. */
#pragma once

#include "bench/results/filter.h"
#include "bench/results/git.h"
#include "bench/results/table.h"

typedef struct {
    const char *label; /* a short commit id, or a file's name */
    const char *date, *subject;
} snapshot_t;

typedef enum { SERIES_BY_CELL, SERIES_BY_STRATEGY, SERIES_BY_CPU, SERIES_BY_FINEST } series_kind_t;

/* As many as a plot can show. SERIES_BY_FINEST takes the first kind that gives no more. */
enum { FEW_SERIES = 8 };

typedef struct {
    const char *name;
    double *values; /* for each snapshot; NAN where nothing ran */
} series_t;

typedef struct {
    metric_t metric;
    series_kind_t kind;
    VECTOR(snapshot_t) snapshots; /* the oldest first */
    VECTOR(series_t) series;
} history_t;

typedef struct {
    filter_t filter;
    metric_t metric;
    series_kind_t kind;
    int64_t most_snapshots;
} history_options_t;

/* Results that cannot be read are left out, with a warning. */
history_t history_of_folder(arena_t *arena, const char *folder, const history_options_t *options);
history_t history_of_commits(arena_t *arena, git_file_t file, const char *revisions,
                             const history_options_t *options);

/* The change in per cent since the series last had a value; 0 where it has none now or had none before. */
double history_step(const series_t *series, size_t snapshot);
/* "cycles", or for a summary "cycles, geometric mean (first = 1)". */
const char *history_measure(arena_t *arena, const history_t *history);

/* A table for each series. Unless it is `full`, a long history shows only its ends and its steps. */
void history_append_tables(arena_t *arena, GString *out, const history_t *history, markup_t markup,
                           bool full);
void history_append_csv(GString *out, const history_t *history);
