/* The plots of one league. Each is NULL where it would show nothing. */
#pragma once

#include "bench/plot/chart.h"
#include "bench/plot/palette.h"

chart_t *plot_bars(arena_t *arena, const league_t *league, const palette_t *palette, metric_t metric);
chart_t *plot_causes(arena_t *arena, const league_t *league);
chart_t *plot_pareto(arena_t *arena, const league_t *league, const palette_t *palette);
chart_t *plot_heat_map(arena_t *arena, const league_t *league, metric_t metric);

/* "Cycles on the 8051: C, banked" */
const char *plot_title(arena_t *arena, const league_t *league, const char *subject);
/* "Code size" */
const char *plot_subject(metric_t metric);
/* "cycles, relative to the baseline" */
const char *plot_axis_title(arena_t *arena, const league_t *league, metric_t metric);
