/* Placement for a program that was built elsewhere. It cannot be built again here, so the saving is an
 * estimate: the far calls that the new placement avoids, at what a far call was measured to cost. */
#pragma once

#include "bench/sweep/cell.h"
#include "bench/tune/goal.h"

/* Loads and profiles the source, and gives the row of that run. If it is ok, appends the advice and returns
 * whether the placement fits. */
bool tune_image(arena_t *arena, GString *out, source_t *source, const goal_t *goal, row_t *row);
