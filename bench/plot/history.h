/* A history as lines, with the commits named where a figure stepped. */
#pragma once

#include "bench/plot/chart.h"
#include "bench/results/history.h"

chart_t *plot_history(arena_t *arena, const history_t *history);
