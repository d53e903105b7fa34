/* The columns of a results file, in order, as the writer and the reader both see them. */
#pragma once

#include "bench/results/row.h"

typedef enum {
    COLUMN_KEY, /* COLUMN_KEY + part */
    COLUMN_STATUS = KEY_COUNT,
    COLUMN_RESULT,
    COLUMN_FIGURES, /* COLUMN_FIGURES + metric, for those before METRIC_IRQ_CYCLES */
    COLUMN_WORKLOAD_HASH = COLUMN_FIGURES + METRIC_IRQ_CYCLES,
    COLUMN_IMAGE_HASH,
    COLUMN_NOTE,
    COLUMN_IRQ_SAFE, /* this and the next two are written only when a row has them */
    COLUMN_IRQ_CYCLES,
    COLUMN_IRQ_STACK_BYTES,
    COLUMN_COUNT
} column_t;

const char *column_name(column_t column);
/* METRIC_COUNT if it holds no figure. */
metric_t column_metric(column_t column);

/* Whether a spreadsheet would take the text for a formula, in which case an apostrophe goes before it.
 * So it does before text that would be mistaken for such a guard. */
bool text_needs_guard(const char *text);
