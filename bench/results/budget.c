/* Reads limits on metrics and holds rows against them. */
#include "bench/results/budget.h"

#include "bench/base/failure.h"
#include "bench/results/names.h"

#include <stdio.h>

enum { BREACHES_SHOWN = 20 };

budget_t budget_parse(arena_t *arena, const char *option, const char *text)
{
    budget_t budget = {.text = text};
    if (!text)
        return budget;
    char **items = arena_split(arena, text, ",");
    do {
        char *equals = *items ? strchr(*items, '=') : NULL;
        int64_t most;
        if (!equals || !number_parse(g_strstrip(equals + 1), &most) || most < 0)
            fail_usage("%s: expected METRIC=NUMBER, as in code_bytes=8192, found \"%s\"", option, text);
        *equals = '\0';
        metric_t metric = metric_named(arena, option, g_strstrip(*items));
        budget.most[metric] = budget.limited[metric] ? MIN(most, budget.most[metric]) : most;
        budget.limited[metric] = true;
    } while (*++items);
    return budget;
}

metric_t budget_exceeded(const budget_t *budget, const row_t *row)
{
    metric_t metric = 0;
    while (metric < METRIC_COUNT && !(budget->limited[metric] && row_get(row, metric) > budget->most[metric]))
        metric++;
    return metric;
}

bool budget_is_broken(const budget_t *budget, const row_t *row)
{
    return row->status == STATUS_NOFIT || row->status == STATUS_OVERFLOW ||
           budget_exceeded(budget, row) != METRIC_COUNT;
}

/* A limit on a figure that was not measured would always pass, and so protect nothing. */
static void check_measured(const budget_t *budget, row_list_t rows)
{
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        bool any_ok = false, measured = false;
        VECTOR_EACH (row, rows) {
            any_ok |= row->status == STATUS_OK;
            measured |= row_has(row, metric);
        }
        if (budget->limited[metric] && any_ok && !measured)
            fail_usage("--require: %s was not measured", metrics[metric].name);
    }
}

bool budget_require(arena_t *arena, const budget_t *budget, row_list_t rows)
{
    if (!budget->text)
        return true;
    check_measured(budget, rows);
    size_t breaches = 0;
    VECTOR_EACH (row, rows) {
        if (!budget_is_broken(budget, row) || ++breaches > BREACHES_SHOWN)
            continue;
        metric_t metric = budget_exceeded(budget, row);
        if (metric == METRIC_COUNT)
            fprintf(stderr, "%s: %s: %s\n", row_name(arena, row), status_names[row->status],
                    row->note ? row->note : "");
        else
            fprintf(stderr, "%s: %s is %" PRId64 ", over the limit of %" PRId64 "\n", row_name(arena, row),
                    metrics[metric].name, row_get(row, metric), budget->most[metric]);
    }
    if (breaches)
        fprintf(stderr, "stackbench: --require %s is not met by %zu of %zu cells\n", budget->text, breaches,
                rows.count);
    return breaches == 0;
}
