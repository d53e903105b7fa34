/* Which frames and bank strategies get a placement of their own, and in what order. */
#include "bench/sweep/cell.h"
#include "bench/tune/packing.h"
#include "bench/tune/placement.h"
#include "bench/tune/steps.h"

enum { SMALLEST_FRAMES = 3, OPTIONS_EFFORT = 1000000000, POLISH_EFFORT = 1500000000 };

static bool is_placeable(pick_t bank)
{
    return pick_is_banked(bank) && pick_takes_exceptions(bank);
}

static void add_packing(const search_t *search, packing_list_t *packings, pick_t frame, pick_t bank)
{
    VECTOR_EACH (packing, *packings)
        if (packing->frame.strategy == frame.strategy && packing->bank.base == bank.base)
            return;
    *VECTOR_ADD(search->arena, *packings) =
        (packing_t){.frame = frame, .bank = pick_plain(search->arena, bank.base)};
}

static void try_packings(search_t *search, const traffic_t *traffic, packing_list_t packings)
{
    packings_run(search, traffic, packings, PACKING_TIGHT);
    VECTOR_EACH (packing, packings)
        VECTOR_EACH (areas, packing->placements)
            search_add(search, packing->frame, packing_pick(search->arena, search, packing->bank, *areas))
                ->excess = packing->excess;
    search_run(search, "placed candidates");
}

/* Each frame with the first bank strategy that it can go with. */
static packing_list_t pair_frames(const search_t *search, pick_list_t frames)
{
    packing_list_t packings = {0};
    VECTOR_EACH (frame, frames) {
        VECTOR_EACH (bank, search->banks.variants) {
            if (is_placeable(*bank) && packing_is_supported(search, *frame, *bank)) {
                *VECTOR_ADD(search->arena, packings) = (packing_t){.frame = *frame, .bank = *bank};
                break;
            }
        }
    }
    return packings;
}

static int compare_sizes(const void *a, const void *b, void *unused)
{
    (void)unused;
    const packing_t *first = a, *second = b;
    return (first->code_bytes > second->code_bytes) - (first->code_bytes < second->code_bytes);
}

static void try_smallest_frames(search_t *search, const traffic_t *traffic)
{
    packing_list_t sized = pair_frames(search, search->frames.variants), packings = {0};
    packings_run(search, traffic, sized, PACKING_SIZE);
    g_qsort_with_data(sized.items, (int)sized.count, sizeof *sized.items, compare_sizes, NULL);
    int64_t last_bytes = 0;
    int taken = 0;
    VECTOR_EACH (small, sized) {
        if (small->code_bytes == last_bytes || taken++ >= SMALLEST_FRAMES)
            continue;
        last_bytes = small->code_bytes;
        VECTOR_EACH (bank, search->banks.variants)
            if (is_placeable(*bank))
                add_packing(search, &packings, small->frame, *bank);
    }
    try_packings(search, traffic, packings);
}

void tune_first_placement(search_t *search)
{
    traffic_t sites = traffic_measure(search);
    try_packings(search, &sites, pair_frames(search, search->frames.ready_made));
    if (!search_any_that_ran(search))
        try_smallest_frames(search, &sites);
}

/* A placement that favours no frame, or NULL if there is none to be had. */
static const uint8_t *even_placement(const search_t *search, const traffic_t *traffic)
{
    pick_t frame = search_leader(search, search->goal)->frame;
    packing_list_t packings = pair_frames(search, (pick_list_t){&frame, 1, 1});
    packings_run(search, traffic, packings, PACKING_EVEN);
    return packings.count && packings.items[0].placements.count ? packings.items[0].placements.items[0]
                                                                : NULL;
}

static pick_list_t frames_without_figures(const search_t *search)
{
    GHashTable *settled = arena_table(search->arena, g_str_hash, g_str_equal);
    VECTOR_EACH (candidate, search->candidates)
        if ((*candidate)->row.status == STATUS_OK && !(*candidate)->reference)
            g_hash_table_add(settled, (void *)(*candidate)->frame.item);
    pick_list_t frames = {0};
    VECTOR_EACH (frame, search->frames.variants)
        if (!g_hash_table_contains(settled, frame->item))
            *VECTOR_ADD(search->arena, frames) = *frame;
    return frames;
}

void tune_banked_options(search_t *search, const traffic_t *traffic)
{
    const uint8_t *areas = even_placement(search, traffic);
    pick_list_t frames = frames_without_figures(search), banks = {0};
    VECTOR_EACH (bank, search->banks.variants)
        if (pick_is_banked(*bank))
            *VECTOR_ADD(search->arena, banks) =
                areas && is_placeable(*bank) ? packing_pick(search->arena, search, *bank, areas) : *bank;
    g_assert(banks.items);
    VECTOR_EACH (frame, frames) {
        size_t index = 0;
        while (index + 1 < banks.count && !packing_is_supported(search, *frame, banks.items[index]))
            index++;
        search_add(search, *frame, banks.items[index]);
    }
    search_run(search, "combinations of options");
}

static void add_first_supported(const search_t *search, packing_list_t *packings, candidate_list_t ranking,
                                pick_t bank)
{
    VECTOR_EACH (candidate, ranking) {
        if ((*candidate)->row.status != STATUS_OK)
            return;
        if (packing_is_supported(search, (*candidate)->frame, bank)) {
            add_packing(search, packings, (*candidate)->frame, bank);
            return;
        }
    }
}

/* The runners-up may do better in the leader's placement than they did in their own. */
static void try_runners_up(search_t *search, const goal_t *goal)
{
    const candidate_t *leader = search_leader(search, search->goal);
    if (!pick_is_banked(leader->bank) || leader->row.status != STATUS_OK)
        return;
    size_t last = search->candidates.count + OPTIONS_EFFORT / search_effort(&leader->row);
    candidate_list_t ranking = search_ranking(search, goal);
    VECTOR_EACH (candidate, ranking)
        if ((*candidate)->row.status == STATUS_OK && search->candidates.count < last)
            search_add(search, (*candidate)->frame, leader->bank);
    search_run(search, "combinations of options");
}

void tune_placement(search_t *search, const traffic_t *traffic)
{
    /* A placement decides these, so they must not decide which frames get one. */
    goal_t unplaced = *search->goal;
    unplaced.fit.limited[METRIC_COMMON_BYTES] = false;
    unplaced.bank_bytes = 0;

    const metric_t measures[] = {unplaced.minimize, METRIC_CODE_BYTES, METRIC_COMMON_BYTES};
    size_t measure_count = G_N_ELEMENTS(measures) - !search->goal->fit.limited[METRIC_COMMON_BYTES];
    packing_list_t packings = {0};
    for (size_t index = 0; index < measure_count; index++) {
        goal_t by_measure = unplaced;
        by_measure.minimize = measures[index];
        candidate_list_t ranking = search_ranking(search, &by_measure);
        VECTOR_EACH (bank, search->banks.variants)
            if (is_placeable(*bank))
                add_first_supported(search, &packings, ranking, *bank);
    }
    try_packings(search, traffic, packings);
    try_runners_up(search, &unplaced);
}

/* Small changes, measured, find what the estimate of sizes and costs cannot tell apart. */

typedef struct {
    search_t *search;
    const candidate_t *leader;
    const char **areas;
    VECTOR(size_t) movable;
} polisher_t;

static void add_neighbour(polisher_t *polisher, size_t first, const char *first_area, size_t second,
                          const char *second_area)
{
    search_t *search = polisher->search;
    const candidate_t *leader = polisher->leader;
    memcpy(polisher->areas, leader->bank.exceptions, search->ir->functions.count * sizeof *polisher->areas);
    polisher->areas[first] = first_area;
    polisher->areas[second] = second_area;
    search_add(
        search, leader->frame,
        pick_with_exceptions(search->arena, search->catalog, leader->bank, search->ir, polisher->areas));
}

static void add_moves(polisher_t *polisher)
{
    for (unsigned bank = 0; bank <= source_bank_count(&polisher->search->source); bank++) {
        const char *area = arena_printf(polisher->search->arena, "%u", bank);
        VECTOR_EACH (function, polisher->movable)
            add_neighbour(polisher, *function, area, *function, area);
    }
}

static void add_swaps(polisher_t *polisher)
{
    const char *const *areas = polisher->leader->bank.exceptions;
    VECTOR_EACH (first, polisher->movable)
        for (const size_t *second = polisher->movable.items; second < first; second++)
            add_neighbour(polisher, *first, areas[*second], *second, areas[*first]);
}

static void polish(search_t *search)
{
    polisher_t polisher = {search,
                           .areas = ARENA_ARRAY(search->arena, const char *, search->ir->functions.count)};
    for (size_t function = 0; function < search->ir->functions.count; function++)
        if (packing_pinned_area(search->ir, function) == PLACEMENT_FREE)
            *VECTOR_ADD(search->arena, polisher.movable) = function;
    size_t moves = polisher.movable.count * source_bank_count(&search->source);
    size_t swaps = polisher.movable.count * polisher.movable.count / 2;

    uint64_t deadline = search->effort + POLISH_EFFORT;
    for (const candidate_t *leader; (leader = search_leader(search, search->goal)) != polisher.leader;) {
        uint64_t affordable = (deadline - MIN(deadline, search->effort)) / search_effort(&leader->row);
        if (affordable < moves || !leader->bank.exceptions)
            return;
        polisher.leader = leader;
        add_moves(&polisher);
        if (affordable >= moves + swaps)
            add_swaps(&polisher);
        search_run(search, "changes of placement");
    }
}

void tune_final_placement(search_t *search, const traffic_t *traffic)
{
    const candidate_t *leader = search_leader(search, search->goal);
    if (!is_placeable(leader->bank) || leader->row.status != STATUS_OK)
        return;
    packing_list_t packings = {0};
    add_packing(search, &packings, leader->frame, leader->bank);
    try_packings(search, traffic, packings);
    leader = search_leader(search, search->goal);
    if (row_get(&leader->row, METRIC_BANK_SWITCHES) > 0)
        polish(search);
}
