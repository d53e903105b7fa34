/* Two profiles side by side. Functions are matched by name, and one that a side lacks has no cycles there, so
 * the differences sum to the difference of the totals. */
#include "bench/profile/report.h"
#include "bench/results/names.h"
#include "bench/results/text.h"
#include "bench/results/writer.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    int64_t cycles[2], causes[2][CAUSE_COUNT];
} pair_t;

typedef struct {
    VECTOR(pair_t *) pairs;
    pair_t total;
    bool has_causes;
} comparison_t;

static int64_t difference(const pair_t *pair)
{
    return pair->cycles[1] - pair->cycles[0];
}

static int largest_difference_first(const void *left_item, const void *right_item)
{
    const pair_t *left = *(pair_t *const *)left_item, *right = *(pair_t *const *)right_item;
    int64_t order = llabs(difference(right)) - llabs(difference(left));
    return order ? (order > 0) - (order < 0) : strcmp(left->name, right->name);
}

static void add_to_pair(pair_t *pair, int side, const profile_function_t *function)
{
    pair->cycles[side] += (int64_t)function->self_cycles;
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        pair->causes[side][cause] += (int64_t)function->cause_cycles[cause];
}

static comparison_t compare(const report_t *first, const report_t *second)
{
    arena_t *arena = first->arena;
    comparison_t comparison = {.total.name = "total",
                               .has_causes = first->profile->has_causes && second->profile->has_causes};
    GHashTable *by_name = arena_table(arena, g_str_hash, g_str_equal);
    for (int side = 0; side < 2; side++) {
        VECTOR_EACH (function, (side ? second : first)->profile->functions) {
            if (!function->self_cycles)
                continue;
            pair_t *pair = g_hash_table_lookup(by_name, function->name);
            if (!pair) {
                pair = *VECTOR_ADD(arena, comparison.pairs) = ARENA_NEW(arena, pair_t);
                pair->name = function->name;
                g_hash_table_insert(by_name, (void *)pair->name, pair);
            }
            add_to_pair(pair, side, function);
            add_to_pair(&comparison.total, side, function);
        }
    }
    if (comparison.pairs.count)
        qsort(comparison.pairs.items, comparison.pairs.count, sizeof *comparison.pairs.items,
              largest_difference_first);
    return comparison;
}

static void add_difference(table_t *table, int64_t change)
{
    table_cell(table,
               arena_printf(table->arena, "%s%s", change > 0 ? "+" : "", text_grouped(table->arena, change)));
}

static bool shows_cause(const comparison_t *comparison, int cause)
{
    return comparison->has_causes &&
           (comparison->total.causes[0][cause] || comparison->total.causes[1][cause]);
}

static void add_pair(table_t *table, const comparison_t *comparison, const pair_t *pair)
{
    table_cell(table, pair->name);
    report_figure(table, (uint64_t)pair->cycles[0]);
    report_figure(table, (uint64_t)pair->cycles[1]);
    add_difference(table, difference(pair));
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (shows_cause(comparison, cause))
            add_difference(table, pair->causes[1][cause] - pair->causes[0][cause]);
}

static table_t new_table(arena_t *arena, const char *heading)
{
    table_t table = {.arena = arena};
    table_text_column(&table, heading);
    table_figure_column(&table, "A");
    table_figure_column(&table, "B");
    table_figure_column(&table, "B - A");
    return table;
}

static void append_figures(const report_t *first, const report_t *second, GString *out)
{
    table_t table = new_table(first->arena, "figure");
    table_figure_column(&table, "change");
    for (metric_t metric = METRIC_CYCLES; metric < METRIC_CAUSES; metric++) {
        int64_t before = row_get(&first->row, metric), after = row_get(&second->row, metric);
        if (!row_has(&first->row, metric) || !row_has(&second->row, metric) || !(before || after))
            continue;
        table_cell(&table, metrics[metric].name);
        report_figure(&table, (uint64_t)before);
        report_figure(&table, (uint64_t)after);
        add_difference(&table, after - before);
        table_cell(&table, before && after != before
                               ? text_percent(first->arena, 100.0 * (double)(after - before) / (double)before)
                               : "");
    }
    table_append(out, &table, MARKUP_TEXT);
}

void report_difference(const report_t *first, const report_t *second, GString *out)
{
    arena_t *arena = first->arena;
    g_string_append_printf(out, "A: %s\nB: %s\n\n", text_printable(arena, row_name(arena, &first->row)),
                           text_printable(arena, row_name(arena, &second->row)));
    append_figures(first, second, out);

    comparison_t comparison = compare(first, second);
    table_t table = new_table(arena, "function");
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (shows_cause(&comparison, cause))
            table_figure_column(&table, cause_names[cause]);
    VECTOR_EACH (pair, comparison.pairs)
        add_pair(&table, &comparison, *pair);
    add_pair(&table, &comparison, &comparison.total);
    report_heading(out, "Self cycles%s", comparison.has_causes ? ", and the difference by cause" : "");
    table_append(out, &table, MARKUP_TEXT);
}

void report_difference_csv(const report_t *first, const report_t *second, GString *out)
{
    comparison_t comparison = compare(first, second);
    g_string_append(out, "function,self_cycles,vs_self_cycles,difference");
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        g_string_append_printf(out, ",difference_%s", cause_names[cause]);
    g_string_append(out, "\n");
    VECTOR_EACH (item, comparison.pairs) {
        const pair_t *pair = *item;
        csv_append_text(out, pair->name);
        g_string_append_printf(out, ",%" PRId64 ",%" PRId64 ",%" PRId64, pair->cycles[0], pair->cycles[1],
                               difference(pair));
        for (int cause = 0; cause < CAUSE_COUNT; cause++) {
            g_string_append_c(out, ',');
            if (comparison.has_causes)
                g_string_append_printf(out, "%" PRId64, pair->causes[1][cause] - pair->causes[0][cause]);
        }
        g_string_append(out, "\n");
    }
}
