/* A frame for each function. First the hottest functions get the fastest convention and the rest the
 * smallest, for each line that can be drawn between them. Then, from the best so far, each function tries a
 * palette of conventions by itself, the changes that helped are tried together, and so on until nothing
 * helps. */
#include "bench/planner/graph.h"
#include "bench/results/league.h"
#include "bench/tune/steps.h"

enum { FRAMES_EFFORT = 2000000000, LEADERS_PER_METRIC = 3, MOST_STARTS = 3 };

typedef struct {
    search_t *search;
    goal_t goal;
    pick_t bank;
    size_t count;    /* of functions */
    size_t *hottest; /* their indexes, most called first */
    const call_graph_t *graph;
    pick_list_t palette;
    uint64_t deadline, cell_effort;
} framer_t;

static size_t affordable_cells(const framer_t *framer)
{
    return (framer->deadline - MIN(framer->deadline, framer->search->effort)) / framer->cell_effort;
}

static int compare_calls(const void *a, const void *b, void *calls)
{
    uint64_t first = ((uint64_t *)calls)[*(const size_t *)a],
             second = ((uint64_t *)calls)[*(const size_t *)b];
    return (first < second) - (first > second);
}

/* Those that ran with one strategy for all functions and the framer's banks, best first, without repeats of
 * the same code. */
static candidate_list_t plain_ranking(const framer_t *framer, const goal_t *goal)
{
    candidate_list_t ranking = search_ranking(framer->search, goal), plain = {0};
    GHashTable *images = arena_table(framer->search->arena, g_str_hash, g_str_equal);
    VECTOR_EACH (entry, ranking) {
        candidate_t *candidate = *entry;
        if (candidate->row.status == STATUS_OK && !candidate->frame.exceptions &&
            pick_takes_exceptions(candidate->frame) && strcmp(candidate->bank.item, framer->bank.item) == 0 &&
            g_hash_table_add(images, (void *)candidate->row.image_hash))
            *VECTOR_ADD(framer->search->arena, plain) = candidate;
    }
    return plain;
}

static pick_t plain_leader(const framer_t *framer, const goal_t *goal)
{
    candidate_list_t ranking = plain_ranking(framer, goal);
    g_assert(ranking.items);
    return ranking.items[0]->frame;
}

/* The palette */

static void add_conventions(framer_t *framer, const strategy_t *strategy)
{
    VECTOR_EACH (convention, strategy->conventions) {
        pick_t pick = pick_plain(framer->search->arena, *convention);
        bool wanted = pick_takes_exceptions(pick);
        VECTOR_EACH (known, framer->palette)
            wanted &= strcmp(known->item, pick.item) != 0;
        if (wanted)
            *VECTOR_ADD(framer->search->arena, framer->palette) = pick;
    }
}

static bool differs_in_one_option(const strategy_t *a, const strategy_t *b)
{
    if (strcmp(a->path, b->path) != 0 || a->options.count != b->options.count)
        return false;
    size_t differences = 0;
    for (size_t index = 0; index < a->options.count; index++)
        differences += strcmp(a->options.items[index].value, b->options.items[index].value) != 0;
    return differences == 1;
}

static void add_neighbours(framer_t *framer, const strategy_t *strategy)
{
    VECTOR_EACH (variant, framer->search->frames.variants) {
        bool near = differs_in_one_option(variant->base, strategy);
        VECTOR_EACH (convention, strategy->conventions)
            near |= differs_in_one_option(variant->base, *convention);
        if (near)
            add_conventions(framer, variant->base);
    }
}

/* The start's neighbours, the leaders by each measure, and the best of each strategy file. */
static void make_palette(framer_t *framer, const strategy_t *start)
{
    framer->palette = (pick_list_t){0};
    add_conventions(framer, start);
    add_neighbours(framer, start);
    for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++) {
        candidate_list_t ranking = plain_ranking(framer, &(goal_t){.minimize = headline->metric});
        for (size_t index = 0; index < MIN(ranking.count, LEADERS_PER_METRIC); index++)
            add_conventions(framer, ranking.items[index]->frame.base);
    }
    GHashTable *files = arena_table(framer->search->arena, g_str_hash, g_str_equal);
    candidate_list_t ranking = plain_ranking(framer, &framer->goal);
    VECTOR_EACH (candidate, ranking)
        if (g_hash_table_add(files, (void *)(*candidate)->frame.base->path))
            add_conventions(framer, (*candidate)->frame.base);
}

/* Candidates */

static const char **copy_exceptions(const framer_t *framer, pick_t frame)
{
    const char **exceptions = ARENA_ARRAY(framer->search->arena, const char *, framer->count);
    if (frame.exceptions)
        memcpy(exceptions, frame.exceptions, framer->count * sizeof *exceptions);
    return exceptions;
}

static candidate_t *add_mix(const framer_t *framer, pick_t frame, const char *const *exceptions)
{
    search_t *search = framer->search;
    return search_add(search,
                      pick_with_exceptions(search->arena, search->catalog, frame, search->ir, exceptions),
                      framer->bank);
}

static bool can_hold(const framer_t *framer, const strategy_t *convention, size_t function)
{
    return !framer->graph->nodes.items[function].recursive ||
           strcmp(strategy_text(convention, "frame", ""), "static") != 0;
}

/* The convention that the strategy gives the function, as an item; NULL if it has none for it. */
static const char *convention_item(const framer_t *framer, const strategy_t *strategy, size_t function)
{
    VECTOR_EACH (convention, strategy->conventions)
        if (can_hold(framer, *convention, function))
            return pick_plain(framer->search->arena, *convention).item;
    return NULL;
}

static void set_exception(const framer_t *framer, pick_t frame, const char **exceptions, size_t function,
                          const char *item)
{
    exceptions[function] = g_strcmp0(item, convention_item(framer, frame.base, function)) == 0 ? NULL : item;
}

/* Of a long row of growing changes, all of the first are tried and then ever fewer. */
static bool is_sampled(size_t taken, size_t total)
{
    return taken == total || taken % (1 + taken * taken / 256) == 0;
}

static void try_hot_and_cold(const framer_t *framer, pick_t hot, pick_t cold)
{
    const char **exceptions = copy_exceptions(framer, cold);
    for (size_t taken = 1; taken < framer->count; taken++) {
        size_t function = framer->hottest[taken - 1];
        set_exception(framer, cold, exceptions, function, convention_item(framer, hot.base, function));
        if (is_sampled(taken, framer->count - 1))
            add_mix(framer, cold, exceptions);
    }
    search_run(framer->search, "divisions into hot and cold");
}

typedef struct {
    size_t function;
    candidate_list_t tried; /* best first, once they have run */
} change_t;

typedef VECTOR(change_t) change_list_t;

static int compare_changes(const void *a, const void *b, void *goal)
{
    return goal_compare(goal, &((const change_t *)a)->tried.items[0]->row,
                        &((const change_t *)b)->tried.items[0]->row);
}

/* The hottest functions go first, as far as half of the remaining effort reaches. */
static change_list_t try_single_changes(const framer_t *framer, pick_t frame)
{
    search_t *search = framer->search;
    size_t last = search->candidates.count + affordable_cells(framer) / 2;
    change_list_t changes = {0};
    for (size_t rank = 0; rank < framer->count && search->candidates.count < last; rank++) {
        change_t *change = VECTOR_ADD(search->arena, changes);
        change->function = framer->hottest[rank];
        const char **exceptions = copy_exceptions(framer, frame);
        *VECTOR_ADD(search->arena, change->tried) = add_mix(framer, frame, exceptions);
        VECTOR_EACH (convention, framer->palette) {
            if (!can_hold(framer, convention->strategy, change->function))
                continue;
            set_exception(framer, frame, exceptions, change->function, convention->item);
            *VECTOR_ADD(search->arena, change->tried) = add_mix(framer, frame, exceptions);
        }
    }
    search_run(search, "frames for single functions");
    VECTOR_EACH (change, changes)
        candidates_sort(change->tried, &framer->goal);
    g_qsort_with_data(changes.items, (int)changes.count, sizeof *changes.items, compare_changes,
                      (void *)&framer->goal);
    return changes;
}

/* The best of the start and of the changes that beat it, taken together from the best downward. */
static candidate_t *try_together(const framer_t *framer, candidate_t *start, change_list_t changes)
{
    search_t *search = framer->search;
    size_t helpful = 0;
    while (helpful < changes.count &&
           goal_compare(&framer->goal, &changes.items[helpful].tried.items[0]->row, &start->row) < 0)
        helpful++;
    candidate_list_t tried = {0};
    *VECTOR_ADD(search->arena, tried) = start;
    const char **exceptions = copy_exceptions(framer, start->frame);
    for (size_t taken = 1; taken <= helpful; taken++) {
        const change_t *change = &changes.items[taken - 1];
        const char *const *changed = change->tried.items[0]->frame.exceptions;
        exceptions[change->function] = changed ? changed[change->function] : NULL;
        if (is_sampled(taken, helpful))
            *VECTOR_ADD(search->arena, tried) = add_mix(framer, start->frame, exceptions);
    }
    search_run(search, "frames for several functions");
    candidates_sort(tried, &framer->goal);
    return tried.items[0];
}

static void descend(framer_t *framer, candidate_t *best)
{
    make_palette(framer, best->frame.base);
    for (const candidate_t *before = NULL; best != before;) {
        before = best;
        best = try_together(framer, best, try_single_changes(framer, best->frame));
    }
}

static void try_divisions(const framer_t *framer)
{
    pick_t fastest = plain_leader(framer, &(goal_t){.minimize = METRIC_CYCLES});
    try_hot_and_cold(framer, fastest, plain_leader(framer, &(goal_t){.minimize = METRIC_CODE_BYTES}));
    try_hot_and_cold(framer, fastest, plain_leader(framer, &framer->goal));
}

static void descend_from_leader(framer_t *framer)
{
    const candidate_t *leader = search_leader(framer->search, &framer->goal);
    if (pick_takes_exceptions(leader->frame) && strcmp(leader->bank.item, framer->bank.item) == 0)
        descend(framer, search_add(framer->search, leader->frame, leader->bank));
}

/* Shared entry code pays only when several functions use it, so each file's best is a start of its own. */
static void descend_from_files(framer_t *framer)
{
    GHashTable *files = arena_table(framer->search->arena, g_str_hash, g_str_equal);
    candidate_list_t starts = plain_ranking(framer, &framer->goal);
    VECTOR_EACH (start, starts)
        if (g_hash_table_size(files) < MOST_STARTS &&
            g_hash_table_add(files, (void *)(*start)->frame.base->path))
            descend(framer, *start);
}

void tune_function_frames(search_t *search, const traffic_t *traffic)
{
    const candidate_t *leader = search_leader(search, search->goal);
    size_t count = search->ir->functions.count;
    framer_t framer = {
        .search = search,
        .goal = *search->goal,
        .bank = leader->bank,
        .count = count,
        .hottest = ARENA_ARRAY(search->arena, size_t, count),
        .graph = call_graph_make(search->arena, search->ir),
        .deadline = search->effort + FRAMES_EFFORT,
        .cell_effort = search_effort(&leader->row),
    };
    if (count < 2 || plain_ranking(&framer, &framer.goal).count == 0)
        return;
    for (size_t function = 0; function < count; function++)
        framer.hottest[function] = function;
    g_qsort_with_data(framer.hottest, (int)count, sizeof *framer.hottest, compare_calls, traffic->calls);

    try_divisions(&framer);
    descend_from_leader(&framer);
    descend_from_files(&framer);
    /* What effort is left goes to the ends of the Pareto front. */
    for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++) {
        framer.goal.minimize = headline->metric;
        descend_from_leader(&framer);
    }
}
