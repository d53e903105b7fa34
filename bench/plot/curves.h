/* Curves of a metric over one parameter, with the places where they cross. */
#pragma once

#include "bench/plot/chart.h"
#include "bench/plot/palette.h"

/* The rows of one league and workload that differ in one parameter only. */
typedef struct {
    const char *workload, *parameter;
    const char *others; /* the params that are held still */
    row_refs_t rows;
} slice_t;

typedef VECTOR(slice_t) slice_list_t;

/* Every slice with at least two values. */
slice_list_t curves_slices(arena_t *arena, const league_t *league);

/* NULL where the metric does not change. `crossings` gets a sentence on where the lead changes. */
chart_t *plot_curves(arena_t *arena, const league_t *league, const palette_t *palette, const slice_t *slice,
                     metric_t metric, const char **crossings);
