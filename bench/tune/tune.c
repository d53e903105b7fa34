#include "bench/tune/tune.h"

#include "bench/tune/steps.h"

static pick_t built_in(const search_t *search, const char *name)
{
    return pick_plain(search->arena, catalog_find(search->catalog, search->source.target, name));
}

static void try_ready_made(search_t *search)
{
    VECTOR_EACH (frame, search->frames.ready_made)
        VECTOR_EACH (bank, search->banks.ready_made)
            search_add(search, *frame, *bank)->ready_made = true;
    const workload_kind_t *kind = search->source.workload->kind;
    search->baseline = search_add_reference(search, built_in(search, kind->baseline),
                                            kind == &c_workload ? built_in(search, FLAT_BANK) : (pick_t){0});
    search_run(search, "ready-made strategies");
}

/* A program that goes wrong under the baseline and runs under nothing else has no options worth trying. */
static bool is_faulty(const search_t *search)
{
    status_t status = search->baseline->row.status;
    return !search_any_that_ran(search) &&
           (status == STATUS_WRONG || status == STATUS_FAULT || status == STATUS_TIMEOUT);
}

static void try_flat_options(search_t *search)
{
    VECTOR_EACH (bank, search->banks.variants)
        if (!pick_is_banked(*bank))
            VECTOR_EACH (frame, search->frames.variants)
                search_add(search, *frame, *bank);
    search_run(search, "combinations of options");
}

static bool offers_banks(const search_t *search)
{
    VECTOR_EACH (bank, search->banks.variants)
        if (pick_is_banked(*bank))
            return true;
    return false;
}

/* Whether the frames were compared without banks, and none was too large for that. */
static bool flat_is_enough(const search_t *search)
{
    bool ran = false;
    int64_t room_bytes =
        (int64_t)(search->source.target->flat_code.end - search->source.target->flat_code.start) *
        search->source.target->code_cell_bytes;
    VECTOR_EACH (entry, search->candidates) {
        const candidate_t *candidate = *entry;
        if (candidate->reference || pick_is_banked(candidate->bank) || candidate->row.status != STATUS_OK)
            continue;
        /* A cell that does not fit may lack data memory instead, so the judge is how close the others came.
         */
        if (row_get(&candidate->row, METRIC_CODE_BYTES) > room_bytes * 3 / 4)
            return false;
        ran = true;
    }
    return ran;
}

/* When only the user's own strategies have given an answer, the built-in ones are asked for theirs. */
static void call_witnesses(search_t *search)
{
    const candidate_t *runner = search_any_that_ran(search);
    if (!runner || search_is_checked(search))
        return;
    arena_t *arena = search->arena;
    const target_t *target = search->source.target;
    strategy_list_t frames = catalog_built_in(search->catalog, arena, target, runner->frame.strategy->kind);
    strategy_list_t banks = {0};
    if (runner->bank.strategy)
        banks = catalog_built_in(search->catalog, arena, target, STRATEGY_BANK);
    for (size_t index = 0; index < MAX(banks.count, 1) && !search_is_checked(search); index++) {
        pick_t bank = banks.count ? pick_plain(arena, banks.items[index]) : (pick_t){0};
        if (runner->bank.exceptions && pick_is_banked(bank))
            bank = pick_with_exceptions(arena, search->catalog, bank, search->ir, runner->bank.exceptions);
        VECTOR_EACH (frame, frames)
            search_add_reference(search, pick_plain(arena, *frame), bank);
        search_run(search, "checks of the answer");
    }
}

/* It shows what the placement is worth, and may even win. */
static void try_source_order(search_t *search)
{
    const candidate_t *leader = search_leader(search, search->goal);
    if (leader->bank.exceptions)
        search_add(search, leader->frame, pick_plain(search->arena, leader->bank.base));
    search_run(search, "candidates in source order");
}

void tune_source(search_t *search)
{
    search_open(search);
    try_ready_made(search);
    if (is_faulty(search))
        return;
    try_flat_options(search);
    bool banked = search->ir && offers_banks(search);
    if (banked && !search_any_that_ran(search))
        tune_first_placement(search);
    call_witnesses(search);
    if (!search->ir || !search_any_that_ran(search))
        return;

    traffic_t traffic = traffic_measure(search);
    if (banked && !flat_is_enough(search))
        tune_banked_options(search, &traffic);
    if (banked)
        tune_placement(search, &traffic);
    tune_function_frames(search, &traffic);
    tune_final_placement(search, &traffic);
    try_source_order(search);
}
