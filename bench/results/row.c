/* The table of metrics, and a row's figures, name and order. */
#include "bench/results/row.h"

#include "bench/base/failure.h"
#include "bench/results/names.h"

#include <assert.h>

const char *const status_names[STATUS_COUNT] = {"ok",       "wrong", "fault",      "timeout",
                                                "overflow", "nofit", "unsupported"};

const char *const irq_safety_names[] = {[IRQ_UNTESTED] = "", [IRQ_SAFE] = "yes", [IRQ_UNSAFE] = "no"};

const char *const key_names[KEY_COUNT] = {"cpu", "workload", "params", "strategy", "bank"};

const metric_info_t metrics[METRIC_COUNT] = {
    [METRIC_CYCLES] = {"cycles", "cycles", true},
    [METRIC_INSTRUCTIONS] = {"instructions", "instructions", false},
    [METRIC_CODE_BYTES] = {"code_bytes", "bytes", true},
    [METRIC_COMMON_BYTES] = {"common_bytes", "bytes", true},
    [METRIC_DATA_BYTES] = {"data_bytes", "bytes", true},
    [METRIC_NEAR_BYTES] = {"near_bytes", "bytes", true},
    [METRIC_HW_STACK_BYTES] = {"hw_stack_bytes", "bytes", true},
    [METRIC_SOFT_STACK_BYTES] = {"soft_stack_bytes", "bytes", true},
    [METRIC_CALLS] = {"calls", "calls", false},
    [METRIC_BANK_SWITCHES] = {"bank_switches", "switches", false},
    [METRIC_CAUSES + CAUSE_BODY] = {"cycles_body", "cycles", false},
    [METRIC_CAUSES + CAUSE_CALL] = {"cycles_call", "cycles", false},
    [METRIC_CAUSES + CAUSE_ARGS] = {"cycles_args", "cycles", false},
    [METRIC_CAUSES + CAUSE_FRAME] = {"cycles_frame", "cycles", false},
    [METRIC_CAUSES + CAUSE_LOCALS] = {"cycles_locals", "cycles", false},
    [METRIC_CAUSES + CAUSE_BANK] = {"cycles_bank", "cycles", false},
    [METRIC_CAUSES + CAUSE_DISPATCH] = {"cycles_dispatch", "cycles", false},
    [METRIC_CAUSES + CAUSE_SPILL] = {"cycles_spill", "cycles", false},
    [METRIC_IRQ_CYCLES] = {"irq_cycles", "cycles", true},
    [METRIC_IRQ_STACK_BYTES] = {"irq_stack_bytes", "bytes", true},
    [METRIC_STACK] = {"stack", "bytes", false}, /* each of the two stacks is a cost by itself */
};

metric_t metric_named(arena_t *arena, const char *option, const char *name)
{
    string_list_t names = {0};
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        if (g_str_equal(metrics[metric].name, name))
            return metric;
        *VECTOR_ADD(arena, names) = metrics[metric].name;
    }
    if (g_str_equal(name, "bytes"))
        return METRIC_CODE_BYTES;
    fail_usage("%s: no metric \"%s\"; the nearest is %s", option, name, name_nearest(name, names));
}

void row_set(row_t *row, metric_t metric, int64_t value)
{
    assert(metric < FIGURE_COUNT && value >= 0);
    row->figures[metric] = value;
    row->present |= 1U << metric;
}

bool row_has(const row_t *row, metric_t metric)
{
    if (metric == METRIC_STACK)
        return row_has(row, METRIC_HW_STACK_BYTES) || row_has(row, METRIC_SOFT_STACK_BYTES);
    return row->status == STATUS_OK && (row->present >> metric & 1);
}

int64_t row_get(const row_t *row, metric_t metric)
{
    if (metric == METRIC_STACK)
        return row_get(row, METRIC_HW_STACK_BYTES) + row_get(row, METRIC_SOFT_STACK_BYTES);
    return row_has(row, metric) ? row->figures[metric] : 0;
}

const char *strategy_family(arena_t *arena, const char *strategy)
{
    return arena_strndup(arena, strategy, strcspn(strategy, ":"));
}

bool bank_is_flat(const char *bank)
{
    return !*bank || g_str_equal(bank, FLAT_BANK);
}

const char *choice_name(arena_t *arena, const char *strategy, const char *bank)
{
    return bank_is_flat(bank) ? strategy : arena_printf(arena, "%s/%s", strategy, bank);
}

const char *row_name(arena_t *arena, const row_t *row)
{
    return g_strchomp(arena_printf(arena, "%s %s %s%s%s", row->cpu, row->workload, row->params,
                                   *row->params ? " " : "", choice_name(arena, row->strategy, row->bank)));
}

int row_compare(const row_t *a, const row_t *b, size_t parts)
{
    for (size_t part = 0; part < parts; part++) {
        if (a->key[part] == b->key[part])
            continue;
        int order =
            part == KEY_PARAMS ? name_compare(a->params, b->params) : strcmp(a->key[part], b->key[part]);
        if (order)
            return order;
    }
    return 0;
}

static int compare_keys(const void *a, const void *b)
{
    return row_compare(a, b, KEY_COUNT);
}

void rows_sort(row_list_t rows)
{
    VECTOR_SORT(rows, compare_keys);
}

string_list_t rows_distinct(arena_t *arena, row_list_t rows, size_t part)
{
    GHashTable *seen = arena_table(arena, g_str_hash, g_str_equal);
    string_list_t values = {0};
    VECTOR_EACH (row, rows)
        if (g_hash_table_add(seen, (void *)row->key[part]))
            *VECTOR_ADD(arena, values) = row->key[part];
    names_sort(values);
    return values;
}
