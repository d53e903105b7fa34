/* Words a history as tables or as CSV. */
#include "bench/results/history.h"
#include "bench/results/text.h"
#include "bench/results/writer.h"

#include <math.h>

enum { FULL_HISTORY_MOST = 30, SUBJECT_CHARACTERS = 60 };

double history_step(const series_t *series, size_t snapshot)
{
    double value = series->values[snapshot];
    while (!isnan(value) && snapshot--) {
        double before = series->values[snapshot];
        if (!isnan(before))
            return before == value ? 0 : 100 * (value - before) / before;
    }
    return 0;
}

const char *history_measure(arena_t *arena, const history_t *history)
{
    return arena_printf(arena, "%s%s", metrics[history->metric].name,
                        history->kind == SERIES_BY_CELL ? "" : ", geometric mean (first = 1)");
}

static bool is_notable(const history_t *history, const series_t *series, size_t snapshot)
{
    return snapshot == 0 || snapshot + 1 == history->snapshots.count || history_step(series, snapshot) != 0 ||
           !isnan(series->values[snapshot]) != !isnan(series->values[snapshot - 1]);
}

static void add_snapshot(table_t *table, const history_t *history, const series_t *series, size_t index)
{
    arena_t *arena = table->arena;
    const snapshot_t *snapshot = &history->snapshots.items[index];
    double value = series->values[index], step = history_step(series, index);
    table_cell(table, snapshot->label);
    table_cell(table, snapshot->date);
    table_cell(table, isnan(value)                      ? "-"
                      : history->kind == SERIES_BY_CELL ? text_grouped(arena, llround(value))
                                                        : arena_printf(arena, "%.4f", value));
    table_cell(table, step != 0 ? text_percent(arena, step) : "");
    table_cell(table, text_clipped(arena, snapshot->subject, SUBJECT_CHARACTERS));
}

void history_append_tables(arena_t *arena, GString *out, const history_t *history, markup_t markup, bool full)
{
    size_t snapshots = history->snapshots.count;
    bool of_commits = *history->snapshots.items[0].date;
    full |= snapshots <= FULL_HISTORY_MOST;
    arena_t *scratch = arena_child(arena);
    for (size_t i = 0; i < history->series.count; i++) {
        const series_t *series = &history->series.items[i];
        table_t table = {.arena = scratch};
        table_text_column(&table, of_commits ? "commit" : "file");
        table_text_column(&table, of_commits ? "date" : "");
        table_figure_column(&table, metrics[history->metric].name);
        table_figure_column(&table, "step");
        table_text_column(&table, of_commits ? "subject" : "");
        for (size_t snapshot = 0; snapshot < snapshots; snapshot++)
            if (full || is_notable(history, series, snapshot))
                add_snapshot(&table, history, series, snapshot);
        markup_heading(scratch, out, markup,
                       arena_printf(scratch, "%s: %s", series->name, history_measure(scratch, history)));
        table_append(out, &table, markup);
        arena_clear(scratch);
    }
    if (!full)
        markup_paragraph(arena, out, markup,
                         arena_printf(arena,
                                      "These are the ends and the steps; --full shows all %zu results.",
                                      snapshots));
}

void history_append_csv(GString *out, const history_t *history)
{
    g_string_append(out, "series,commit,date,subject,metric,value,percent\n");
    for (size_t i = 0; i < history->series.count; i++) {
        const series_t *series = &history->series.items[i];
        for (size_t index = 0; index < history->snapshots.count; index++) {
            const snapshot_t *snapshot = &history->snapshots.items[index];
            const char *texts[] = {series->name, snapshot->label, snapshot->date, snapshot->subject,
                                   metrics[history->metric].name};
            for (size_t j = 0; j < G_N_ELEMENTS(texts); j++) {
                csv_append_text(out, texts[j]);
                g_string_append_c(out, ',');
            }
            double value = series->values[index], step = history_step(series, index);
            if (!isnan(value))
                g_string_append_printf(out, history->kind == SERIES_BY_CELL ? "%.0f" : "%.6f", value);
            g_string_append_c(out, ',');
            if (!isnan(value) && isfinite(step))
                g_string_append_printf(out, "%.6g", step);
            g_string_append_c(out, '\n');
        }
    }
}
