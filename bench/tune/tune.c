#include "bench/tune/tune.h"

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

void tune_source(search_t *search)
{
    search_open(search);
    try_ready_made(search);
    pick_t bank = search_leader(search, search->goal)->bank;
    VECTOR_EACH (frame, search->frames.variants)
        search_add(search, *frame, bank);
    search_run(search, "combinations of options");
}
