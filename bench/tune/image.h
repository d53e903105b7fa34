/* Placement for a program that was built elsewhere. It cannot be built again here, so the saving is an
 * estimate: the far calls that the new placement avoids, at what a far call was measured to cost. */
#pragma once

#include "bench/sweep/cell.h"
#include "bench/tune/goal.h"

typedef struct {
    row_t row; /* of the image as it is */
    bool fits;
} image_advice_t;

/* Loads and profiles the source, and appends the advice unless the run fails. */
image_advice_t tune_image(arena_t *arena, GString *out, source_t *source, const goal_t *goal);
