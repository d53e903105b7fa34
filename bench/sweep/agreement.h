/* Without an expected answer, the cells of one source are checked against one another. */
#pragma once

#include "bench/sweep/grid.h"

/* The rows are the group's, in its order. Those that finished with another answer than the accepted one
 * become wrong. Built-in strategies outvote a user's, and the baseline breaks ties; if there is still a tie,
 * nothing can be accepted. */
void agreement_check(arena_t *arena, const cell_group_t *group, row_t *rows);
