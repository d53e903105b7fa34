/* The report: every plot, and a page that shows them. */
#pragma once

#include "bench/plot/chart.h"
#include "bench/results/row.h"

#include <stdbool.h>

typedef struct {
    const char *folder;
    const char *baseline;             /* NULL for the usual one */
    bool formats[CHART_FORMAT_COUNT]; /* besides SVG, which the page uses and is always drawn */
} report_options_t;

/* The rows are sorted by key. Gives the page's path. */
const char *report_write(arena_t *arena, row_list_t rows, const report_options_t *options);
