#include "bench/tune/report.h"

#include "bench/results/league.h"
#include "bench/results/text.h"
#include "bench/tune/packing.h"

enum { MISSES_SHOWN = 5, NAME_CHARACTERS = 120, LINE_CHARACTERS = 100 };

typedef struct {
    arena_t *arena;
    GString *out;
    const search_t *search;
    const goal_t *goal;
    const char *run_options;
} reporter_t;

const char *report_quoted(arena_t *arena, const char *word)
{
    bool plain = word[0] && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=@:,./")];
    return plain ? word : arena_own(arena, g_shell_quote(word), g_free);
}

const char *report_source_name(arena_t *arena, const source_t *source)
{
    return text_printable(arena,
                          arena_printf(arena, "%s %s%s%s", source->target->name, source->workload->name,
                                       source->params_text[0] ? " " : "", source->params_text));
}

const char *report_change(arena_t *arena, int64_t before, int64_t after)
{
    if (before == after)
        return arena_printf(arena, "the same, %s", text_grouped(arena, after));
    const char *figures =
        arena_printf(arena, "%s to %s", text_grouped(arena, before), text_grouped(arena, after));
    if (before == 0)
        return figures;
    return arena_printf(arena, "%s (%s)", figures,
                        text_percent(arena, 100.0 * (double)(after - before) / (double)before));
}

static const char *short_name(const reporter_t *reporter, const candidate_t *candidate)
{
    return text_shortened(reporter->arena,
                          choice_name(reporter->arena, candidate->row.strategy, candidate->row.bank),
                          NAME_CHARACTERS);
}

static void append_command(const reporter_t *reporter, const candidate_t *candidate)
{
    arena_t *arena = reporter->arena;
    const source_t *source = &reporter->search->source;
    const char *path = source->workload->path;
    bool irq_figures = goal_needs_irq_figures(reporter->goal);
    g_string_append_printf(reporter->out, "\n  stackbench %s %s --cpu %s --strategy %s",
                           irq_figures ? "sweep --interrupts -o -" : "run",
                           report_quoted(arena, path[0] == '-' ? arena_printf(arena, "./%s", path) : path),
                           source->target->name, report_quoted(arena, candidate->frame.item));
    if (candidate->bank.strategy)
        g_string_append_printf(reporter->out, " --bank %s", report_quoted(arena, candidate->bank.item));
    for (char **param = arena_split(arena, source->params_text, " "); *param; param++)
        g_string_append_printf(reporter->out, " --param %s", *param);
    g_string_append_printf(reporter->out, "%s\n", reporter->run_options);
}

/* Tables of candidates */

static bool is_shown(const reporter_t *reporter, metric_t metric)
{
    bool shown = goal_concerns(reporter->goal, metric);
    for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++)
        shown |= headline->metric == metric;
    return shown;
}

/* A table has a remark on each candidate unless the heading is NULL. Names come last, as they can be long. */
static table_t start_table(const reporter_t *reporter, const char *remark_heading)
{
    table_t table = {.arena = reporter->arena};
    if (remark_heading)
        table_text_column(&table, remark_heading);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (is_shown(reporter, metric))
            table_figure_column(&table, metrics[metric].name);
    table_text_column(&table, "choice");
    return table;
}

static void add_candidate(const reporter_t *reporter, table_t *table, const char *remark,
                          const candidate_t *candidate)
{
    const row_t *row = &candidate->row;
    if (remark)
        table_cell(table, remark);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (is_shown(reporter, metric))
            table_cell(table,
                       row_has(row, metric) ? text_grouped(reporter->arena, row_get(row, metric)) : "-");
    table_cell(table, short_name(reporter, candidate));
}

/* The recommendation */

static const candidate_t *best_ready_made(candidate_list_t ranking)
{
    VECTOR_EACH (candidate, ranking)
        if ((*candidate)->ready_made)
            return *candidate;
    g_assert_not_reached();
}

static void append_gain(const reporter_t *reporter, const char *label, const candidate_t *other,
                        const candidate_t *best)
{
    arena_t *arena = reporter->arena;
    metric_t metric = reporter->goal->minimize;
    g_string_append_printf(reporter->out, "Against %s: ", label);
    if (row_has(&other->row, metric))
        g_string_append_printf(
            reporter->out, "%s %s", metrics[metric].name,
            report_change(arena, row_get(&other->row, metric), row_get(&best->row, metric)));
    else
        g_string_append(reporter->out, "no figure");
    if (!goal_allows(reporter->goal, &other->row))
        g_string_append_printf(reporter->out, "; that one is ruled out (%s)",
                               goal_shortfall(arena, reporter->goal, &other->row));
    g_string_append_c(reporter->out, '\n');
}

static void append_wrapped(const reporter_t *reporter, const char *label, string_list_t words)
{
    GString *out = reporter->out;
    size_t line_start = out->len;
    g_string_append_printf(out, "  %s:", text_printable(reporter->arena, label));
    VECTOR_EACH (word, words) {
        if (out->len - line_start + strlen(*word) >= LINE_CHARACTERS) {
            line_start = out->len + 1;
            g_string_append(out, "\n     ");
        }
        g_string_append_printf(out, " %s", *word);
    }
    g_string_append_c(out, '\n');
}

static void append_frames(const reporter_t *reporter, pick_t frame)
{
    arena_t *arena = reporter->arena;
    markup_heading(arena, reporter->out, MARKUP_TEXT,
                   arena_printf(arena, "Frames other than %s", pick_plain(arena, frame.base).item));
    exception_groups_t groups = pick_group_exceptions(arena, reporter->search->ir, frame.exceptions);
    VECTOR_EACH (group, groups)
        append_wrapped(reporter, group->label, group->functions);
}

static void append_banks(const reporter_t *reporter, pick_t bank)
{
    arena_t *arena = reporter->arena;
    const ir_program_t *ir = reporter->search->ir;
    const char **areas = arena_copy(arena, bank.exceptions, ir->functions.count * sizeof *areas);
    for (size_t function = 0; function < ir->functions.count; function++)
        if (!areas[function])
            areas[function] = arena_printf(arena, "%d", packing_pinned_area(ir, function));
    markup_heading(arena, reporter->out, MARKUP_TEXT, "The placement; bank 0 is the common area");
    exception_groups_t groups = pick_group_exceptions(arena, ir, areas);
    VECTOR_EACH (group, groups)
        append_wrapped(reporter, arena_printf(arena, "bank %s", group->label), group->functions);
}

static void append_front(const reporter_t *reporter)
{
    markup_heading(reporter->arena, reporter->out, MARKUP_TEXT,
                   "The Pareto front of cycles, bytes and stack");
    table_t table = start_table(reporter, NULL);
    candidate_list_t front = search_front(reporter->search);
    VECTOR_EACH (candidate, front)
        add_candidate(reporter, &table, NULL, *candidate);
    table_append(reporter->out, &table, MARKUP_TEXT);
}

static void append_best(const reporter_t *reporter, candidate_list_t ranking)
{
    const candidate_t *best = ranking.items[0], *ready_made = best_ready_made(ranking);
    table_t table = start_table(reporter, "");
    add_candidate(reporter, &table, "best", best);
    add_candidate(reporter, &table, "ready-made", ready_made);
    add_candidate(reporter, &table, "baseline", reporter->search->baseline);
    table_append(reporter->out, &table, MARKUP_TEXT);

    g_string_append_c(reporter->out, '\n');
    append_gain(reporter, "the baseline", reporter->search->baseline, best);
    append_gain(reporter, "the best ready-made strategy", ready_made, best);
    if (best->bank.exceptions)
        append_gain(reporter, "the same in source order", search_source_order(reporter->search, best), best);
    if (!search_is_checked(reporter->search))
        g_string_append(
            reporter->out,
            "The answer is unchecked: the program has no `expect:`, and no built-in strategy ran it.\n");
    append_command(reporter, best);
    if (best->frame.exceptions)
        append_frames(reporter, best->frame);
    if (best->bank.exceptions)
        append_banks(reporter, best->bank);
    append_front(reporter);
}

/* Misses with the same figures would fill the list with one strategy's idle options. */
static void append_misses(const reporter_t *reporter, candidate_list_t ranking)
{
    const candidate_t *nearest = ranking.items[0];
    markup_paragraph(reporter->arena, reporter->out, MARKUP_TEXT,
                     goal_lacks_room(reporter->goal, &nearest->row) ? "Nothing fits. The nearest misses:"
                                                                    : "Nothing runs it:");
    table_t table = start_table(reporter, "why not");
    GHashTable *reasons = arena_table(reporter->arena, g_str_hash, g_str_equal);
    VECTOR_EACH (candidate, ranking) {
        const row_t *row = &(*candidate)->row;
        if (g_hash_table_size(reasons) == MISSES_SHOWN ||
            (row->status == STATUS_OK) != (nearest->row.status == STATUS_OK))
            break;
        const char *reason = goal_shortfall(reporter->arena, reporter->goal, row);
        if (g_hash_table_add(reasons, (void *)reason))
            add_candidate(reporter, &table, reason, *candidate);
    }
    table_append(reporter->out, &table, MARKUP_TEXT);
    append_command(reporter, nearest);
}

static const char *limits_text(arena_t *arena, const goal_t *goal)
{
    GString *text = arena_string(arena);
    if (goal->fit.text)
        g_string_append_printf(text, " within %s", goal->fit.text);
    if (goal->bank_bytes)
        g_string_append_printf(text, " in banks of %s", text_count(arena, goal->bank_bytes, "byte"));
    return text->str;
}

void report_search(GString *out, const search_t *search, const char *run_options)
{
    arena_t *arena = search->arena;
    const goal_t *goal = search->goal;
    reporter_t reporter = {arena, out, search, goal, run_options};
    markup_heading(arena, out, MARKUP_TEXT,
                   arena_printf(arena, "%s: the least %s%s, of %s",
                                report_source_name(arena, &search->source), metrics[goal->minimize].name,
                                limits_text(arena, goal),
                                text_count(arena, search->candidates.count, "candidate")));
    candidate_list_t ranking = search_ranking(search, goal);
    if (goal_allows(goal, &ranking.items[0]->row))
        append_best(&reporter, ranking);
    else
        append_misses(&reporter, ranking);
}
