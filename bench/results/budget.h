/* Upper limits on metrics, as --require and --fit give them: "code_bytes=8192,hw_stack_bytes=96". */
#pragma once

#include "bench/results/row.h"

/* All zeros limits nothing. */
typedef struct {
    const char *text; /* as it was given */
    bool limited[METRIC_COUNT];
    int64_t most[METRIC_COUNT];
} budget_t;

/* The text may be NULL. A mistake is wrong usage of that option ("--fit"). */
budget_t budget_parse(arena_t *arena, const char *option, const char *text);

/* The first metric that the row is over, or METRIC_COUNT. */
metric_t budget_exceeded(const budget_t *budget, const row_t *row);

/* Whether the row is over a limit, overflowed a stack or was too large for the CPU. */
bool budget_is_broken(const budget_t *budget, const row_t *row);

/* For --require. Names on standard error the cells that are over a limit, overflowed or did not fit, and
 * returns whether there were none. */
bool budget_require(arena_t *arena, const budget_t *budget, row_list_t rows);
