/* Words a diff for a terminal or a pull request. The verdict and the summary come first, so that the
 * first screen tells what happened however many cells changed. */
#include "bench/results/diff.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

/* These keep the Markdown within the 65,536 characters of a comment on GitHub. */
enum {
    FULL_DIFF_MOST = 60,
    CELLS_SHOWN = 12,
    TRENDS_SHOWN = 10,
    NAME_CHARACTERS = 90,
    NOTE_CHARACTERS = 120
};

typedef struct {
    arena_t *arena;
    GString *out;
    const diff_t *diff;
    markup_t markup;
    bool full;
} diff_page_t;

static void say(const diff_page_t *page, const char *text)
{
    if (page->markup == MARKUP_TEXT)
        g_string_append_printf(page->out, "%s\n", text_printable(page->arena, text));
    else
        markup_paragraph(page->arena, page->out, page->markup, text);
}

/* "frame +120, args -8", the largest first. */
static const char *describe_causes(arena_t *arena, double *changes)
{
    string_list_t parts = {0};
    while (true) {
        cause_t largest = 0;
        for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
            largest = ABS(changes[cause]) > ABS(changes[largest]) ? cause : largest;
        if (changes[largest] == 0)
            return names_join(arena, parts, ", ");
        int64_t change = (int64_t)CLAMP(changes[largest], -1e18, 1e18);
        *VECTOR_ADD(arena, parts) = arena_printf(arena, "%s %s%s", cause_names[largest],
                                                 change > 0 ? "+" : "", text_grouped(arena, change));
        changes[largest] = 0;
    }
}

static void add_causes(double *changes, const change_t *change)
{
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        if (change_moved(change, METRIC_CAUSES + cause))
            changes[cause] += (double)(row_get(change->new, METRIC_CAUSES + cause) -
                                       row_get(change->old, METRIC_CAUSES + cause));
}

static const char *verdict(arena_t *arena, const diff_t *diff)
{
    if (diff->regressions)
        return text_count(arena, diff->regressions, "regression");
    if (diff->ignored == diff->shared)
        return "nothing was compared";
    return diff->changes.count || diff->incomplete || diff->ignored ? "no regression" : "no change";
}

static void say_counts(const diff_page_t *page)
{
    arena_t *arena = page->arena;
    const diff_t *diff = page->diff;
    string_list_t parts = {0};
    for (change_kind_t kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (diff->counts[kind])
            *VECTOR_ADD(arena, parts) = arena_printf(
                arena, "%s %s", text_grouped(arena, (int64_t)diff->counts[kind]), change_kinds[kind].phrase);
    size_t cells = diff->shared + diff->counts[CHANGE_ADDED] + diff->counts[CHANGE_REMOVED];
    *VECTOR_ADD(arena, parts) = arena_printf(
        arena, "%s the same", text_grouped(arena, (int64_t)(cells - diff->changes.count - diff->ignored)));
    if (diff->ignored)
        *VECTOR_ADD(arena, parts) =
            arena_printf(arena, "%s left out (source changed)", text_grouped(arena, (int64_t)diff->ignored));
    say(page,
        arena_printf(arena, "%s: %s.", text_count(arena, cells, "cell"), names_join(arena, parts, ", ")));
    if (diff->rebuilt)
        say(page, arena_printf(arena, "In %s the image or the source changed, but no figure did.",
                               text_count(arena, diff->rebuilt, "cell")));
    if (diff->incomplete)
        say(page, arena_printf(arena, "In %s some figures are on one side only, and were not compared.",
                               text_count(arena, diff->incomplete, "cell")));
}

/* What all of many changes have in common usually names the culprit. */
static void say_pattern(const diff_page_t *page)
{
    arena_t *arena = page->arena;
    const change_t *changes = page->diff->changes.items;
    size_t count = page->diff->changes.count;
    string_list_t common = {0};
    for (size_t part = 0; part < KEY_COUNT; part++) {
        const char *value = changes[0].cell->key[part];
        size_t alike = 1;
        while (alike < count && g_str_equal(changes[alike].cell->key[part], value))
            alike++;
        if (alike == count && *value)
            *VECTOR_ADD(arena, common) = arena_printf(arena, "%s %s", key_names[part], value);
    }
    if (common.count)
        say(page, arena_printf(arena, "Every change is in %s.", names_join(arena, common, ", ")));

    double causes[CAUSE_COUNT] = {0};
    size_t edited = 0;
    for (size_t i = 0; i < count; i++) {
        add_causes(causes, &changes[i]);
        edited += changes[i].source_changed;
    }
    const char *totals = describe_causes(arena, causes);
    if (*totals)
        say(page, arena_printf(arena, "Cycles over all cells, by cause: %s.", totals));
    if (edited)
        say(page,
            arena_printf(arena, "The source changed in %s of them.", text_grouped(arena, (int64_t)edited)));
}

static void finish_section(const diff_page_t *page, const char *heading, const table_t *table, size_t hidden)
{
    markup_heading(page->arena, page->out, page->markup, heading);
    table_append(page->out, table, page->markup);
    if (hidden)
        say(page, arena_printf(page->arena, "  and %s more, which --full shows",
                               text_grouped(page->arena, (int64_t)hidden)));
}

static void append_trends(const diff_page_t *page)
{
    arena_t *arena = page->arena;
    table_t table = {.arena = arena};
    table_text_column(&table, "cpu");
    table_text_column(&table, "strategy");
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        table_figure_column(&table, metrics[headlines[i].metric].name);
    table_figure_column(&table, "cells changed");

    size_t moved = 0;
    for (size_t i = 0; i < page->diff->trends.count; i++) {
        const trend_t *trend = &page->diff->trends.items[i];
        if (!trend->changed || (++moved > TRENDS_SHOWN && !page->full))
            continue;
        table_cell(&table, trend->cpu);
        table_cell(&table, g_str_equal(trend->bank, "*") ? trend->strategy
                                                         : arena_printf(arena, "bank %s", trend->bank));
        for (size_t j = 0; j < HEADLINE_COUNT; j++)
            table_cell(&table, text_percent(arena, trend->percent[j]));
        table_cell(&table, arena_printf(arena, "%zu of %zu", trend->changed, trend->cells));
    }
    if (moved)
        finish_section(page, "Geometric mean, new against old", &table,
                       page->full || moved < TRENDS_SHOWN ? 0 : moved - TRENDS_SHOWN);
}

/* A cell takes a line for each column that differs, and only the first has its name. */
static void add_line(table_t *table, const change_t *change, size_t *lines, word_change_t line,
                     const char *percent, const char *remark)
{
    arena_t *arena = table->arena;
    bool first = (*lines)++ == 0;
    table_cell(table, first ? text_shortened(arena, row_name(arena, change->cell), NAME_CHARACTERS) : "");
    table_cell(table, line.column);
    table_cell(table, *line.before ? line.before : "-");
    table_cell(table, *line.after ? line.after : "-");
    table_cell(table, percent);
    remark = text_clipped(arena, remark, NOTE_CHARACTERS);
    table_cell(table, first && change->source_changed
                          ? arena_printf(arena, "%s%ssource changed", remark, *remark ? "; " : "")
                          : remark);
}

static void add_change(table_t *table, const change_t *change)
{
    arena_t *arena = table->arena;
    size_t lines = 0;
    word_change_t words[WORD_COLUMN_COUNT];
    for (size_t i = 0, count = change_words(arena, change, words); i < count; i++)
        add_line(table, change, &lines, words[i], "", change->cell->note);
    for (metric_t metric = 0; metric < FIGURE_COUNT; metric++) {
        if (!change_moved(change, metric) || (!metrics[metric].is_cost && change->kind != CHANGE_OTHER))
            continue;
        double causes[CAUSE_COUNT] = {0};
        if (metric == METRIC_CYCLES)
            add_causes(causes, change);
        word_change_t line = {metrics[metric].name, text_grouped(arena, row_get(change->old, metric)),
                              text_grouped(arena, row_get(change->new, metric))};
        add_line(table, change, &lines, line, text_percent(arena, change_percent(change, metric)),
                 describe_causes(arena, causes));
    }
}

static void append_kind(const diff_page_t *page, const change_t *changes, size_t count)
{
    table_t table = {.arena = page->arena};
    table_text_column(&table, "cell");
    table_text_column(&table, "metric");
    table_figure_column(&table, "before");
    table_figure_column(&table, "after");
    table_figure_column(&table, "change");
    table_text_column(&table, "why");
    size_t shown = page->full ? count : MIN(count, CELLS_SHOWN);
    for (size_t i = 0; i < shown; i++)
        add_change(&table, &changes[i]);
    finish_section(page,
                   arena_printf(page->arena, "%s: %s", change_kinds[changes->kind].heading,
                                text_count(page->arena, count, "cell")),
                   &table, count - shown);
}

void diff_append_report(arena_t *arena, GString *out, const diff_t *diff, markup_t markup, bool full)
{
    diff_page_t page = {arena, out, diff, markup, full || diff->changes.count <= FULL_DIFF_MOST};
    markup_heading(
        arena, out, markup,
        arena_printf(arena, "From %s to %s: %s", diff->old_name, diff->new_name, verdict(arena, diff)));
    say_counts(&page);
    if (diff->changes.count > 1)
        say_pattern(&page);
    append_trends(&page);
    for (size_t first = 0, kind = 0; kind < CHANGE_KIND_COUNT; first += diff->counts[kind++])
        if (diff->counts[kind])
            append_kind(&page, &diff->changes.items[first], diff->counts[kind]);
}
