/* Writes diffs as CSV and JSON, whole and with plain numbers, and results as a benchmark array. */
#include "bench/results/export.h"

#include "bench/results/text.h"
#include "bench/results/writer.h"

#include <math.h>

/* A change from zero has no percentage. */
static void append_percent(GString *out, double percent, const char *none)
{
    char text[32];
    g_snprintf(text, sizeof text, "%.6g", percent);
    g_string_append(out, isinf(percent) ? none : text);
}

static void append_figure(GString *out, const char *before, const row_t *row, metric_t metric)
{
    char text[24];
    g_snprintf(text, sizeof text, "%" PRId64, row_get(row, metric));
    g_string_append(g_string_append(out, before), text);
}

static void start_csv_line(GString *out, const change_t *change, const char *column)
{
    for (size_t part = 0; part < KEY_COUNT; part++) {
        csv_append_text(out, change->cell->key[part]);
        g_string_append_c(out, ',');
    }
    g_string_append_printf(out, "%s,%s,%s,%s", change_kinds[change->kind].name,
                           change_is_regression(change) ? "yes" : "no", change->source_changed ? "yes" : "no",
                           column);
}

void export_diff_csv(arena_t *arena, GString *out, const diff_t *diff)
{
    g_string_append(
        out,
        "cpu,workload,params,strategy,bank,change,regression,source_changed,metric,before,after,percent,note\n");
    for (size_t i = 0; i < diff->changes.count; i++) {
        const change_t *change = &diff->changes.items[i];
        word_change_t words[WORD_COLUMN_COUNT];
        for (size_t j = 0, count = change_words(arena, change, words); j < count; j++) {
            start_csv_line(out, change, words[j].column);
            g_string_append_printf(out, ",%s,%s,,", words[j].before, words[j].after);
            csv_append_text(out, change->cell->note);
            g_string_append_c(out, '\n');
        }
        for (metric_t metric = 0; metric < FIGURE_COUNT; metric++) {
            if (!change_moved(change, metric))
                continue;
            start_csv_line(out, change, metrics[metric].name);
            append_figure(out, ",", change->old, metric);
            append_figure(out, ",", change->new, metric);
            append_percent(g_string_append_c(out, ','), change_percent(change, metric), "");
            g_string_append(out, ",\n");
        }
    }
}

static void append_member(GString *out, const char *name, const char *text)
{
    g_string_append(g_string_append(g_string_append_c(out, '"'), name), "\": ");
    text_append_json(out, text);
    g_string_append(out, ", ");
}

static void append_trend(GString *out, const trend_t *trend)
{
    append_member(out, "cpu", trend->cpu);
    append_member(out, "strategy", trend->strategy);
    append_member(out, "bank", trend->bank);
    g_string_append_printf(out, "\"cells\": %zu, \"changed\": %zu, \"percent\": {", trend->cells,
                           trend->changed);
    for (size_t i = 0; i < HEADLINE_COUNT; i++) {
        g_string_append_printf(out, "%s\"%s\": ", i ? ", " : "", metrics[headlines[i].metric].name);
        append_percent(out, trend->percent[i], "null");
    }
    g_string_append(out, "}}");
}

static void append_change(arena_t *arena, GString *out, const change_t *change)
{
    for (size_t part = 0; part < KEY_COUNT; part++)
        append_member(out, key_names[part], change->cell->key[part]);
    append_member(out, "change", change_kinds[change->kind].name);
    append_member(out, "note", change->cell->note);
    g_string_append_printf(out, "\"regression\": %s, \"source_changed\": %s, \"metrics\": {",
                           change_is_regression(change) ? "true" : "false",
                           change->source_changed ? "true" : "false");
    word_change_t words[WORD_COLUMN_COUNT];
    size_t count = change_words(arena, change, words);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(out, "%s\"%s\": {\"before\": \"%s\", \"after\": \"%s\"}", i ? ", " : "",
                               words[i].column, words[i].before, words[i].after);
    for (metric_t metric = 0; metric < FIGURE_COUNT; metric++) {
        if (!change_moved(change, metric))
            continue;
        g_string_append(g_string_append(out, count++ ? ", \"" : "\""), metrics[metric].name);
        append_figure(out, "\": {\"before\": ", change->old, metric);
        append_figure(out, ", \"after\": ", change->new, metric);
        append_percent(g_string_append(out, ", \"percent\": "), change_percent(change, metric), "null");
        g_string_append_c(out, '}');
    }
    g_string_append(out, "}}");
}

void export_diff_json(arena_t *arena, GString *out, const diff_t *diff)
{
    g_string_append_c(out, '{');
    append_member(out, "old", diff->old_name);
    append_member(out, "new", diff->new_name);
    g_string_append_printf(
        out, "\"shared\": %zu, \"ignored\": %zu, \"incomplete\": %zu, \"regressions\": %zu,\n \"counts\": {",
        diff->shared, diff->ignored, diff->incomplete, diff->regressions);
    for (change_kind_t kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        g_string_append_printf(out, "%s\"%s\": %zu", kind ? ", " : "", change_kinds[kind].name,
                               diff->counts[kind]);
    g_string_append(out, "},\n \"summary\": [");
    for (size_t i = 0; i < diff->trends.count; i++)
        append_trend(g_string_append(out, i ? ",\n  {" : "\n  {"), &diff->trends.items[i]);
    g_string_append(out, "],\n \"cells\": [");
    for (size_t i = 0; i < diff->changes.count; i++)
        append_change(arena, g_string_append(out, i ? ",\n  {" : "\n  {"), &diff->changes.items[i]);
    g_string_append(out, "]}\n");
}

void export_benchmark(arena_t *arena, GString *out, row_list_t rows)
{
    const char *opening = "\n  {";
    g_string_append_c(out, '[');
    VECTOR_EACH (row, rows) {
        for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++) {
            if (!row_has(row, headline->metric))
                continue;
            g_string_append(out, opening);
            opening = ",\n  {";
            append_member(out, "name",
                          arena_printf(arena, "%s %s", row_name(arena, row), metrics[headline->metric].name));
            append_member(out, "unit", metrics[headline->metric].unit);
            append_figure(out, "\"value\": ", row, headline->metric);
            g_string_append_c(out, '}');
        }
    }
    g_string_append(out, "\n]\n");
}
