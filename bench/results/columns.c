/* The names of the columns of a results file. */
#include "bench/results/columns.h"

metric_t column_metric(column_t column)
{
    if (column >= COLUMN_FIGURES && column < COLUMN_WORKLOAD_HASH)
        return (metric_t)(column - COLUMN_FIGURES);
    if (column >= COLUMN_IRQ_CYCLES && column < COLUMN_COUNT)
        return (metric_t)(column - COLUMN_IRQ_CYCLES + METRIC_IRQ_CYCLES);
    return METRIC_COUNT;
}

const char *column_name(column_t column)
{
    switch (column) {
    case COLUMN_STATUS: return "status";
    case COLUMN_RESULT: return "result";
    case COLUMN_WORKLOAD_HASH: return "workload_hash";
    case COLUMN_IMAGE_HASH: return "image_hash";
    case COLUMN_NOTE: return "note";
    case COLUMN_IRQ_SAFE: return "irq_safe";
    default: return column < COLUMN_STATUS ? key_names[column] : metrics[column_metric(column)].name;
    }
}

bool text_needs_guard(const char *text)
{
    text += strspn(text, "' ");
    return *text && strchr("=+-@\t\r", *text);
}
