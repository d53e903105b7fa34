/* Sorts rows into leagues, chooses each league's baseline and scores its entrants against it. */
#include "bench/results/league.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/results/names.h"

#include <math.h>
#include <stdlib.h>

enum { SHORTLIST_LEADERS = 5, SHORTLIST_MOST = 24 };

const headline_t headlines[HEADLINE_COUNT] = {
    {METRIC_CYCLES, "cycles", "fastest"},
    {METRIC_CODE_BYTES, "bytes", "smallest"},
    {METRIC_STACK, "stack", "shallowest"},
};

/* A folder of C files and a set of assembly variants both have a name without an extension. The first
 * is known by having run under a strategy that C runs under. */
static GHashTable *find_c_workloads(arena_t *arena, row_list_t rows)
{
    GHashTable *frames = arena_table(arena, g_str_hash, g_str_equal);
    GHashTable *workloads = arena_table(arena, g_str_hash, g_str_equal);
    g_hash_table_add(frames, (void *)BASELINE_FRAME);
    VECTOR_EACH (row, rows)
        if (!bank_is_flat(row->bank) || file_has_extension(row->workload, ".c"))
            g_hash_table_add(frames, (void *)row->strategy);
    VECTOR_EACH (row, rows)
        if (g_hash_table_contains(frames, row->strategy) && !strchr(row->workload, '.'))
            g_hash_table_add(workloads, (void *)row->workload);
    return workloads;
}

static league_kind_t kind_of(const row_t *row, GHashTable *c_workloads)
{
    if (file_has_extension(row->workload, ".fs .fth .4th"))
        return LEAGUE_FORTH;
    if (!bank_is_flat(row->bank))
        return LEAGUE_BANKED;
    bool is_c = file_has_extension(row->workload, ".c") || g_hash_table_contains(c_workloads, row->workload);
    return is_c ? LEAGUE_FLAT : LEAGUE_VARIANTS;
}

typedef struct {
    const row_t *row;
    league_kind_t kind;
} entry_t;

static int compare_leagues(const entry_t *a, const entry_t *b)
{
    int order = row_compare(a->row, b->row, KEY_CPU + 1);
    if (!order)
        order = (int)a->kind - (int)b->kind;
    return order || a->kind != LEAGUE_VARIANTS ? order : strcmp(a->row->workload, b->row->workload);
}

static int compare_entrants(const entry_t *a, const entry_t *b)
{
    int order = compare_leagues(a, b);
    if (!order)
        order = strcmp(a->row->strategy, b->row->strategy);
    return order ? order : strcmp(a->row->bank, b->row->bank);
}

static int compare_entries(const void *first, const void *second)
{
    const entry_t *a = first, *b = second;
    int order = compare_entrants(a, b);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

static league_t new_league(const entry_t *entry)
{
    static const char *const titles[] = {"C", "C, banked", "Forth"};
    league_t league = {.cpu = entry->row->cpu, .kind = entry->kind};
    league.workload = entry->kind == LEAGUE_VARIANTS ? entry->row->workload : "";
    league.title = entry->kind == LEAGUE_VARIANTS ? league.workload : titles[entry->kind];
    return league;
}

static league_list_t sort_into_leagues(arena_t *arena, row_list_t rows)
{
    GHashTable *c_workloads = find_c_workloads(arena, rows);
    entry_t *entries = ARENA_ARRAY(arena, entry_t, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        entries[i] = (entry_t){&rows.items[i], kind_of(&rows.items[i], c_workloads)};
    qsort(entries, rows.count, sizeof *entries, compare_entries);

    league_list_t leagues = {0};
    league_t *league = NULL;
    entrant_t *entrant = NULL;
    for (size_t i = 0; i < rows.count; i++) {
        const row_t *row = entries[i].row;
        if (!league || compare_leagues(&entries[i - 1], &entries[i])) {
            league = VECTOR_ADD(arena, leagues);
            *league = new_league(&entries[i]);
        }
        if (!entrant || compare_entrants(&entries[i - 1], &entries[i])) {
            entrant = VECTOR_ADD(arena, league->entrants);
            entrant->strategy = row->strategy;
            entrant->bank = row->bank;
            entrant->name = choice_name(arena, row->strategy, row->bank);
        }
        *VECTOR_ADD(arena, entrant->rows) = row;
    }
    return leagues;
}

/* Whether so many bytes of the text are the name, with its options in any order. */
static bool spells(const char *text, size_t length, const char *name)
{
    if (length != strlen(name))
        return false;
    char *typed = g_strndup(text, length), **typed_parts = g_strsplit(typed, ":", -1);
    char **parts = g_strsplit(name, ":", -1);
    bool same = g_strcmp0(typed_parts[0], parts[0]) == 0;
    for (char **part = parts; *part; part++)
        same &= g_strv_contains((const char *const *)typed_parts, *part);
    g_strfreev(parts);
    g_strfreev(typed_parts);
    g_free(typed);
    return same;
}

static bool is_named(const entrant_t *entrant, const char *name)
{
    if (!name)
        return false;
    size_t length = strnlen(name, strlen(entrant->strategy));
    bool has_strategy = spells(name, length, entrant->strategy);
    const char *bank = has_strategy && name[length] == '/' ? name + length + 1 : name;
    return (has_strategy && !name[length]) || spells(bank, strlen(bank), entrant->bank);
}

static void check_baseline_exists(arena_t *arena, league_list_t leagues, const char *name)
{
    string_list_t names = {0};
    VECTOR_EACH (league, leagues) {
        VECTOR_EACH (entrant, league->entrants) {
            if (is_named(entrant, name))
                return;
            *VECTOR_ADD(arena, names) = entrant->strategy;
            *VECTOR_ADD(arena, names) = entrant->bank;
            *VECTOR_ADD(arena, names) = entrant->name;
        }
    }
    if (names.count)
        fail_usage("--baseline: \"%s\" is not among the results; the nearest is %s", name,
                   name_nearest(name, names));
}

/* Higher is better, and 0 will not do. Each criterion outweighs all those after it. */
static uint64_t merit_as_baseline(const entrant_t *entrant, const char *wanted)
{
    uint64_t ran = 0;
    for (size_t i = 0; i < entrant->rows.count; i++)
        ran += entrant->rows.items[i]->status == STATUS_OK;
    bool usual =
        g_str_equal(entrant->strategy, BASELINE_FRAME) || g_str_equal(entrant->strategy, BASELINE_FORTH);
    uint64_t preference = is_named(entrant, wanted) * 4 + usual * 2 + bank_is_flat(entrant->bank);
    return ran ? preference << 32 | ran : 0;
}

/* Banked code is held against flat code where there is some, which shows what banking costs. */
static entrant_t *choose_baseline(league_t *league, league_t *flat_league, const char *wanted)
{
    entrant_t *best = NULL;
    uint64_t best_merit = 0;
    league_t *sources[] = {league, flat_league};
    for (size_t i = 0; i < G_N_ELEMENTS(sources) && sources[i]; i++) {
        VECTOR_EACH (entrant, sources[i]->entrants) {
            uint64_t merit = merit_as_baseline(entrant, wanted);
            if (merit > best_merit) {
                best = entrant;
                best_merit = merit;
            }
        }
    }
    return best;
}

static int compare_programs(const void *a, const void *b)
{
    return row_compare(*(const row_t *const *)a, *(const row_t *const *)b, KEY_PARAMS + 1);
}

static void add_program(league_t *league, entrant_t *entrant, const row_t *row, const row_t *baseline)
{
    entrant->covered++;
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        double figure = row_has(row, metric) ? (double)row_get(row, metric) : NAN;
        double reference = row_has(baseline, metric) ? (double)row_get(baseline, metric) : NAN;
        league->has_zero[metric] |= figure == 0 || (!isnan(figure) && !(reference > 0));
        entrant->mean[metric] += figure;
        entrant->ratio[metric] += league->has_zero[metric] ? NAN : log(figure / reference);
    }
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        entrant->cause_share[cause] +=
            (double)row_get(row, METRIC_CAUSES + cause) / (double)MAX(1, row_get(row, METRIC_CYCLES));
}

/* Marks in `counted` the baseline's programs that this entrant was tried on. */
static void score_entrant(league_t *league, entrant_t *entrant, row_refs_t baseline, bool *counted)
{
    VECTOR_EACH (row, entrant->rows) {
        const row_t **match =
            baseline.count ? bsearch(row, baseline.items, baseline.count, sizeof *row, compare_programs)
                           : NULL;
        if (!match)
            continue;
        bool comparable = (*match)->status == STATUS_OK;
        *(comparable ? &league->programs : &league->left_out) += !counted[match - baseline.items];
        counted[match - baseline.items] = true;
        if (!comparable)
            continue;
        if ((*row)->status == STATUS_OK)
            add_program(league, entrant, *row, *match);
        else if (!entrant->missed)
            entrant->missed = *row;
    }
    double covered = entrant->covered ? (double)entrant->covered : NAN;
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        entrant->ratio[metric] = exp(entrant->ratio[metric] / covered);
        entrant->mean[metric] /= covered;
    }
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        entrant->cause_share[cause] /= covered;
    if (!entrant->covered && entrant->rows.items[0]->status != STATUS_OK)
        entrant->missed = entrant->rows.items[0];
}

static void score_league(arena_t *arena, league_t *league, const entrant_t *baseline)
{
    row_refs_t reference = baseline ? baseline->rows : (row_refs_t){0};
    bool *counted = ARENA_ARRAY(arena, bool, reference.count);
    league->baseline_name = baseline ? baseline->name : NULL;
    if (baseline && league->kind == LEAGUE_BANKED)
        league->baseline_name = arena_printf(arena, "%s/%s", baseline->strategy, baseline->bank);
    VECTOR_EACH (entrant, league->entrants) {
        entrant->is_baseline = entrant == baseline;
        score_entrant(league, entrant, reference, counted);
    }
}

static void drop_over_budget(league_t *league, const budget_t *fit)
{
    size_t kept = 0;
    VECTOR_EACH (entrant, league->entrants) {
        bool fits = true;
        VECTOR_EACH (row, entrant->rows)
            fits &= !budget_is_broken(fit, *row);
        if (fits)
            league->entrants.items[kept++] = *entrant;
    }
    league->over_budget = league->entrants.count - kept;
    league->entrants.count = kept;
}

league_list_t leagues_build(arena_t *arena, row_list_t rows, const char *baseline, const budget_t *fit)
{
    league_list_t leagues = sort_into_leagues(arena, rows);
    if (baseline)
        check_baseline_exists(arena, leagues, baseline);
    VECTOR_EACH (league, leagues) {
        bool has_flat = league->kind == LEAGUE_BANKED && league > leagues.items &&
                        league[-1].kind == LEAGUE_FLAT && g_str_equal(league[-1].cpu, league->cpu);
        score_league(arena, league, choose_baseline(league, has_flat ? league - 1 : NULL, baseline));
    }
    if (fit && fit->text)
        VECTOR_EACH (league, leagues)
            drop_over_budget(league, fit);
    return leagues;
}

double percent_of_log(double logarithm)
{
    return fabs(logarithm) < 1e-14 ? 0 : 100 * expm1(logarithm);
}

double league_score(const league_t *league, const entrant_t *entrant, metric_t metric)
{
    return league->has_zero[metric] ? entrant->mean[metric] : entrant->ratio[metric];
}

bool league_is_complete(const league_t *league, const entrant_t *entrant)
{
    return entrant->covered && entrant->covered == league->programs;
}

typedef struct {
    const league_t *league;
    metric_t metric;
} order_t;

/* Scores that differ only by rounding are equal, and a missing one is the worst. */
static int compare_scores(double a, double b)
{
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return fabs(a - b) <= 1e-12 * fabs(a) ? 0 : a < b ? -1 : 1;
}

static int compare_standing(const void *first, const void *second, void *context)
{
    const entrant_t *a = *(const entrant_t *const *)first, *b = *(const entrant_t *const *)second;
    const order_t *by = context;
    int order = league_is_complete(by->league, b) - league_is_complete(by->league, a);
    for (size_t i = 0; !order && i <= HEADLINE_COUNT; i++) {
        metric_t metric = i ? headlines[i - 1].metric : by->metric;
        order = compare_scores(league_score(by->league, a, metric), league_score(by->league, b, metric));
    }
    return order ? order : strcmp(a->name, b->name);
}

entrant_refs_t league_order(arena_t *arena, const league_t *league, metric_t metric)
{
    entrant_refs_t order = {0};
    for (size_t i = 0; i < league->entrants.count; i++)
        *VECTOR_ADD(arena, order) = &league->entrants.items[i];
    if (order.count)
        qsort_r(order.items, order.count, sizeof *order.items, compare_standing, &(order_t){league, metric});
    return order;
}

entrant_refs_t league_shortlist(arena_t *arena, const league_t *league, metric_t metric)
{
    GHashTable *kinds = arena_table(arena, g_str_hash, g_str_equal);
    entrant_refs_t order = league_order(arena, league, metric), shortlist = {0};
    bool partial_shown = false;
    VECTOR_EACH (next, order) {
        const entrant_t *entrant = *next;
        const char *name = league->kind == LEAGUE_BANKED ? entrant->bank : entrant->strategy;
        bool new_kind = g_hash_table_add(kinds, (void *)strategy_family(arena, name));
        bool first_partial = !partial_shown && !league_is_complete(league, entrant);
        partial_shown |= first_partial;
        if (shortlist.count < (new_kind ? SHORTLIST_MOST : SHORTLIST_LEADERS) || first_partial ||
            entrant->is_baseline)
            *VECTOR_ADD(arena, shortlist) = entrant;
    }
    return shortlist;
}

const entrant_t *league_winner(arena_t *arena, const league_t *league, metric_t metric)
{
    entrant_refs_t order = league_order(arena, league, metric);
    const entrant_t *first = order.count ? order.items[0] : NULL;
    return first && league_is_complete(league, first) && !isnan(league_score(league, first, metric)) ? first
                                                                                                     : NULL;
}
