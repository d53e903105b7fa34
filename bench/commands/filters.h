/* The options by which plot, diff and history choose among rows. */
#pragma once

#include "bench/commands/command.h"
#include "bench/results/filter.h"

extern const option_t row_filter_options[];

filter_t row_filter_of(const arguments_t *arguments);

/* Applies the options to each set of rows. Fails if a name matches nothing, or if no row is left. */
void row_filter_apply(const arguments_t *arguments, row_list_t *const *sets, size_t count);

/* Where this project keeps its results, and so where a command looks unless it is told otherwise. */
#define USUAL_RESULTS_FILE "results/sweep.csv"
