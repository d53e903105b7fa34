/* Several programs at once: which single strategy serves them all best, and what tuning each would add. Each
 * program counts with the best bank strategy and placement that it ran under that strategy. */
#include "bench/results/text.h"
#include "bench/tune/report.h"

#include <math.h>

enum { STRATEGIES_SHOWN = 5 };

typedef struct {
    const char *name;
    bool ready_made;
    size_t programs;     /* that it ran within the limits */
    double sum, log_sum; /* of the figure to minimize */
} tally_t;

typedef struct {
    arena_t *arena;
    search_list_t searches;
    metric_t metric;
    VECTOR(tally_t *) strategies;
    GHashTable *by_name;
    tally_t tuned, baseline;
    bool has_zero; /* so that means are compared, and not ratios */
} summary_t;

static void count(summary_t *summary, tally_t *tally, const row_t *row)
{
    if (!row_has(row, summary->metric))
        return;
    double figure = (double)row_get(row, summary->metric);
    tally->programs++;
    tally->sum += figure;
    tally->log_sum += log(MAX(figure, 1));
    summary->has_zero |= figure == 0;
}

static tally_t *tally_of(summary_t *summary, const search_t *search, pick_t frame)
{
    tally_t *tally = g_hash_table_lookup(summary->by_name, frame.item);
    if (tally)
        return tally;
    tally = *VECTOR_ADD(summary->arena, summary->strategies) = ARENA_NEW(summary->arena, tally_t);
    tally->name = frame.item;
    VECTOR_EACH (ready, search->frames.ready_made)
        tally->ready_made |= strcmp(ready->item, frame.item) == 0;
    g_hash_table_insert(summary->by_name, (void *)frame.item, tally);
    return tally;
}

static void count_search(summary_t *summary, const search_t *search)
{
    count(summary, &summary->baseline, &search->baseline->row);
    GHashTable *counted = arena_table(summary->arena, g_str_hash, g_str_equal);
    candidate_list_t ranking = search_ranking(search, search->goal);
    VECTOR_EACH (entry, ranking) {
        const candidate_t *candidate = *entry;
        if (!goal_allows(search->goal, &candidate->row))
            break;
        if (entry == ranking.items)
            count(summary, &summary->tuned, &candidate->row);
        if (!candidate->frame.exceptions && g_hash_table_add(counted, (void *)candidate->frame.item))
            count(summary, tally_of(summary, search, candidate->frame), &candidate->row);
    }
}

static double mean(const summary_t *summary, const tally_t *tally)
{
    double programs = (double)tally->programs;
    return summary->has_zero ? tally->sum / programs : exp(tally->log_sum / programs);
}

static int compare_tallies(const void *a, const void *b, void *summary)
{
    const tally_t *first = *(tally_t *const *)a, *second = *(tally_t *const *)b;
    if (first->programs != second->programs)
        return first->programs > second->programs ? -1 : 1;
    double left = mean(summary, first), right = mean(summary, second);
    return left != right ? (left > right) - (left < right)
                         : (int)strlen(first->name) - (int)strlen(second->name);
}

static bool is_complete(const summary_t *summary, const tally_t *tally)
{
    return tally->programs == summary->searches.count;
}

static void add_tally(const summary_t *summary, table_t *table, const char *label, const tally_t *tally)
{
    if (!is_complete(summary, tally))
        return;
    double baseline = is_complete(summary, &summary->baseline) ? mean(summary, &summary->baseline) : 0;
    table_cell(table, label);
    table_cell(table, arena_printf(summary->arena, "%.1f", mean(summary, tally)));
    table_cell(table, baseline > 0 ? text_percent(summary->arena, 100 * (mean(summary, tally) / baseline - 1))
                                   : "-");
    table_cell(table, tally->name);
}

static void add_strategies(const summary_t *summary, table_t *table)
{
    size_t shown = 0;
    const tally_t *previous = NULL, *ready_made = NULL;
    VECTOR_EACH (tally, summary->strategies) {
        if (!ready_made && (*tally)->ready_made)
            ready_made = *tally;
        if (shown < STRATEGIES_SHOWN && (!previous || previous->sum != (*tally)->sum))
            add_tally(summary, table, shown++ ? "" : "best for all", *tally);
        previous = *tally;
    }
    if (ready_made)
        add_tally(summary, table, "ready-made", ready_made);
}

static void append_summary(arena_t *arena, GString *out, search_list_t searches)
{
    const search_t *first = searches.items[0];
    summary_t summary = {
        .arena = arena,
        .searches = searches,
        .metric = first->goal->minimize,
        .by_name = arena_table(arena, g_str_hash, g_str_equal),
        .tuned.name = "as above",
        .baseline.name = first->baseline->row.strategy,
    };
    VECTOR_EACH (search, searches)
        count_search(&summary, *search);
    g_qsort_with_data(summary.strategies.items, (int)summary.strategies.count,
                      sizeof *summary.strategies.items, compare_tallies, &summary);

    markup_heading(arena, out, MARKUP_TEXT,
                   arena_printf(arena, "%s: one strategy for all %zu %s programs", first->source.target->name,
                                searches.count, first->source.workload->kind->name));
    if (summary.strategies.count == 0 || !is_complete(&summary, summary.strategies.items[0]))
        markup_paragraph(arena, out, MARKUP_TEXT, "None runs them all within the limits.");
    table_t table = {.arena = arena};
    table_text_column(&table, "");
    table_figure_column(&table, arena_printf(arena, "%s, %s", metrics[summary.metric].name,
                                             summary.has_zero ? "mean" : "geometric mean"));
    table_figure_column(&table, "against the baseline");
    table_text_column(&table, "strategy");
    add_tally(&summary, &table, "each tuned", &summary.tuned);
    add_strategies(&summary, &table);
    add_tally(&summary, &table, "baseline", &summary.baseline);
    table_append(out, &table, MARKUP_TEXT);
}

void report_shared(arena_t *arena, GString *out, search_list_t searches)
{
    const workload_kind_t *const kinds[] = {&c_workload, &forth_workload};
    for (const target_t *target = targets; target < targets + TARGET_COUNT; target++) {
        for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
            search_list_t alike = {0};
            VECTOR_EACH (search, searches)
                if ((*search)->source.target == target && (*search)->source.workload->kind == kinds[kind])
                    *VECTOR_ADD(arena, alike) = *search;
            if (alike.count > 1)
                append_summary(arena, out, alike);
        }
    }
}
