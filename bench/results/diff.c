/* Pairs the cells of two sets of results, says how each changed, and sums up by strategy. */
#include "bench/results/diff.h"

#include "bench/base/failure.h"
#include "bench/results/text.h"

#include <math.h>
#include <stdlib.h>

const change_kind_info_t change_kinds[CHANGE_KIND_COUNT] = {
    [CHANGE_FAILING] = {"failing", "newly failing", "Newly failing"},
    [CHANGE_REMOVED] = {"removed", "removed", "Removed"},
    [CHANGE_UNSAFE] = {"unsafe", "no longer safe under interrupts", "No longer safe under interrupts"},
    [CHANGE_WORSE] = {"worse", "worse", "Worse"},
    [CHANGE_TOLERATED] = {"tolerated", "worse within the threshold", "Worse, within the threshold"},
    [CHANGE_BETTER] = {"better", "better", "Better"},
    [CHANGE_OTHER] = {"other", "changed otherwise", "Changed otherwise"},
    [CHANGE_FIXED] = {"fixed", "fixed", "Fixed"},
    [CHANGE_ADDED] = {"added", "added", "Added"},
};

static void parse_slack(slack_t *slack, const char *amount, const char *whole_text)
{
    char *end;
    double value = g_ascii_strtod(amount, &end);
    end += strspn(end, " ");
    bool is_percent = *end == '%';
    if (!g_ascii_isdigit(amount[amount[0] == '.']) || end[is_percent])
        fail_usage("--threshold: expected 2%%, 16 or cycles=2%%,code_bytes=16, found \"%s\"", whole_text);
    *(is_percent ? &slack->percent : &slack->absolute) = value;
}

void diff_parse_threshold(arena_t *arena, diff_options_t *options, const char *text)
{
    slack_t general = {0};
    bool named[METRIC_COUNT] = {false};
    for (char **item = arena_split(arena, text ? text : "", ","); *item; item++) {
        char *equals = strchr(*item, '=');
        if (!equals) {
            parse_slack(&general, g_strstrip(*item), text);
            continue;
        }
        *equals = '\0';
        metric_t metric = metric_named(arena, "--threshold", g_strstrip(*item));
        if (!metrics[metric].is_cost && metric != METRIC_STACK)
            fail_usage("--threshold: more %s is never a regression", metrics[metric].name);
        parse_slack(&options->slack[metric], g_strstrip(equals + 1), text);
        named[metric] = true;
    }
    for (metric_t metric = 0; metric < FIGURE_COUNT; metric++) {
        bool is_stack = metric == METRIC_HW_STACK_BYTES || metric == METRIC_SOFT_STACK_BYTES;
        if (!named[metric])
            options->slack[metric] = is_stack && named[METRIC_STACK] ? options->slack[METRIC_STACK] : general;
    }
}

bool change_is_regression(const change_t *change)
{
    return change->kind <= CHANGE_WORSE;
}

bool change_moved(const change_t *change, metric_t metric)
{
    return change->old && change->new &&row_has(change->old, metric) && row_has(change->new, metric) &&
           row_get(change->old, metric) != row_get(change->new, metric);
}

double change_percent(const change_t *change, metric_t metric)
{
    int64_t before = row_get(change->old, metric), after = row_get(change->new, metric);
    return before ? 100.0 * (double)(after - before) / (double)before : INFINITY;
}

size_t change_words(arena_t *arena, const change_t *change, word_change_t words[WORD_COLUMN_COUNT])
{
    const row_t *old = change->old, *new = change->new;
    size_t count = 0;
    if (!old || !new || old->status != new->status)
        words[count++] = (word_change_t){"status", old ? status_names[old->status] : "",
                                         new ? status_names[new->status] : ""};
    if (count)
        return count;
    if (old->has_result && new->has_result && old->result != new->result)
        words[count++] = (word_change_t){"result", arena_printf(arena, RESULT_FORMAT, old->result),
                                         arena_printf(arena, RESULT_FORMAT, new->result)};
    if (old->irq_safe != IRQ_UNTESTED && new->irq_safe != IRQ_UNTESTED && old->irq_safe != new->irq_safe)
        words[count++] =
            (word_change_t){"irq_safe", irq_safety_names[old->irq_safe], irq_safety_names[new->irq_safe]};
    return count;
}

/* A threshold such as 0.1% has no exact binary form, and a change of just that much is within it. */
static bool is_within(slack_t slack, const change_t *change, metric_t metric)
{
    return (double)(row_get(change->new, metric) - row_get(change->old, metric)) <= slack.absolute ||
           change_percent(change, metric) <= slack.percent * (1 + 1e-12);
}

/* Its kind is the gravest that any figure gives it, and stays CHANGE_KIND_COUNT if nothing differs. */
static void judge_figures(change_t *change, const diff_options_t *options)
{
    for (metric_t metric = 0; metric < FIGURE_COUNT; metric++) {
        if (!change_moved(change, metric))
            continue;
        double percent = change_percent(change, metric);
        change_kind_t kind = CHANGE_OTHER;
        if (metrics[metric].is_cost)
            kind = percent < 0                                         ? CHANGE_BETTER
                   : is_within(options->slack[metric], change, metric) ? CHANGE_TOLERATED
                                                                       : CHANGE_WORSE;
        if (kind <= change->kind)
            change->size = kind < change->kind ? fabs(percent) : fmax(change->size, fabs(percent));
        change->kind = MIN(change->kind, kind);
    }
}

static void judge(arena_t *arena, change_t *change, const diff_options_t *options)
{
    const row_t *old = change->old, *new = change->new;
    word_change_t words[WORD_COLUMN_COUNT];
    change->kind = change_words(arena, change, words) ? CHANGE_OTHER : CHANGE_KIND_COUNT;
    if (!old || !new) {
        change->kind = old ? CHANGE_REMOVED : CHANGE_ADDED;
    } else if ((old->status == STATUS_OK) != (new->status == STATUS_OK)) {
        change->kind = old->status == STATUS_OK ? CHANGE_FAILING : CHANGE_FIXED;
    } else {
        judge_figures(change, options);
        if (old->irq_safe == IRQ_SAFE && new->irq_safe == IRQ_UNSAFE)
            change->kind = CHANGE_UNSAFE;
    }
}

/* A cost that is no longer recorded could hide any regression. Those of interrupts are optional. */
static bool is_incomplete(arena_t *arena, const change_t *change, const char *new_name)
{
    if (change->old->status != STATUS_OK || change->new->status != STATUS_OK)
        return false;
    for (metric_t metric = 0; metric < METRIC_CAUSES; metric++)
        if (metrics[metric].is_cost && row_has(change->old, metric) && !row_has(change->new, metric))
            fail_at(((place_t){new_name, change->new->line, 0}), "%s has no %s to compare",
                    text_printable(arena, row_name(arena, change->new)), metrics[metric].name);
    return change->old->present != change->new->present || !change->old->irq_safe != !change->new->irq_safe;
}

static bool hashes_differ(const char *a, const char *b)
{
    return a && b && g_ascii_strcasecmp(a, b) != 0;
}

/* Until the end, `percent` holds sums of logarithms. A figure of zero has no ratio and is left out. */
static void add_to_trend(arena_t *arena, diff_t *diff, GHashTable *index, const change_t *change,
                         const char *strategy, const char *bank)
{
    char *key = g_strjoin("\n", change->cell->cpu, strategy, bank, NULL);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(index, key));
    if (!place) {
        *VECTOR_ADD(arena, diff->trends) =
            (trend_t){.cpu = change->cell->cpu, .strategy = strategy, .bank = bank};
        place = diff->trends.count;
        g_hash_table_insert(index, arena_strdup(arena, key), GSIZE_TO_POINTER(place));
    }
    g_free(key);

    trend_t *trend = &diff->trends.items[place - 1];
    bool moved = false;
    for (size_t i = 0; i < HEADLINE_COUNT; i++) {
        int64_t before = row_get(change->old, headlines[i].metric),
                after = row_get(change->new, headlines[i].metric);
        if (before && after) {
            moved |= before != after;
            trend->percent[i] += log((double)after / (double)before);
            trend->ratios[i]++;
        }
    }
    trend->cells++;
    trend->changed += moved;
}

static void compare_cell(arena_t *arena, diff_t *diff, GHashTable *trend_index, change_t change,
                         const diff_options_t *options)
{
    if (change.old && change.new) {
        diff->shared++;
        change.source_changed = hashes_differ(change.old->workload_hash, change.new->workload_hash);
        if (change.source_changed && options->ignore_changed) {
            diff->ignored++;
            return;
        }
        diff->incomplete += is_incomplete(arena, &change, diff->new_name);
        if (change.old->status == STATUS_OK && change.new->status == STATUS_OK) {
            add_to_trend(arena, diff, trend_index, &change, change.cell->strategy, "*");
            if (!bank_is_flat(change.cell->bank))
                add_to_trend(arena, diff, trend_index, &change, "*", change.cell->bank);
        }
    }
    judge(arena, &change, options);
    if (change.kind != CHANGE_KIND_COUNT) {
        diff->counts[change.kind]++;
        diff->regressions += change_is_regression(&change);
        *VECTOR_ADD(arena, diff->changes) = change;
    } else if (change.old && change.new) {
        diff->rebuilt +=
            change.source_changed || hashes_differ(change.old->image_hash, change.new->image_hash);
    }
}

static int compare_changes(const void *first, const void *second)
{
    const change_t *a = first, *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : row_compare(a->cell, b->cell, KEY_COUNT);
}

static double trend_size(const trend_t *trend)
{
    double size = 0;
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        size = fmax(size, fabs(trend->percent[i]));
    return size;
}

static int compare_trends(const void *first, const void *second)
{
    const trend_t *a = first, *b = second;
    if (trend_size(a) != trend_size(b))
        return trend_size(a) > trend_size(b) ? -1 : 1;
    int order = strcmp(a->cpu, b->cpu);
    order = order ? order : strcmp(a->strategy, b->strategy);
    return order ? order : strcmp(a->bank, b->bank);
}

diff_t diff_compare(arena_t *arena, const results_t *old, const results_t *new, const diff_options_t *options)
{
    diff_t diff = {.old_name = old->name, .new_name = new->name};
    GHashTable *trend_index = arena_table(arena, g_str_hash, g_str_equal);
    for (size_t i = 0, j = 0; i < old->rows.count || j < new->rows.count;) {
        int order = i == old->rows.count   ? 1
                    : j == new->rows.count ? -1
                                           : row_compare(&old->rows.items[i], &new->rows.items[j], KEY_COUNT);
        change_t change = {0};
        if (order <= 0)
            change.cell = change.old = &old->rows.items[i++];
        if (order >= 0)
            change.cell = change.new = &new->rows.items[j++];
        compare_cell(arena, &diff, trend_index, change, options);
    }
    VECTOR_EACH (trend, diff.trends)
        for (size_t i = 0; i < HEADLINE_COUNT; i++)
            trend->percent[i] = percent_of_log(trend->percent[i] / (double)MAX(trend->ratios[i], 1));
    VECTOR_SORT(diff.changes, compare_changes);
    VECTOR_SORT(diff.trends, compare_trends);
    return diff;
}
