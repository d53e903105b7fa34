#include "bench/tune/traffic.h"

#include "bench/profile/profile.h"
#include "bench/sweep/cell.h"

typedef struct {
    const search_t *search;
    arena_t *scratch;
    traffic_t traffic;
    GHashTable *edge_numbers; /* from 1, by caller and callee */
} counter_t;

static int64_t edge_key(uint32_t caller, uint32_t callee, bool through_pointer)
{
    return (int64_t)(through_pointer ? 0 : caller + 1) << 32 | callee;
}

static traffic_edge_t *find_edge(counter_t *counter, uint32_t caller, uint32_t callee, bool through_pointer)
{
    int64_t key = edge_key(caller, callee, through_pointer);
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(counter->edge_numbers, &key));
    return number ? &counter->traffic.edges.items[number - 1] : NULL;
}

static void add_site(counter_t *counter, uint32_t caller, uint32_t callee, bool through_pointer)
{
    traffic_edge_t *edge = find_edge(counter, caller, callee, through_pointer);
    if (!edge) {
        int64_t key = edge_key(caller, callee, through_pointer);
        edge = VECTOR_ADD(counter->search->arena, counter->traffic.edges);
        *edge = (traffic_edge_t){caller, callee, .through_pointer = through_pointer};
        g_hash_table_insert(counter->edge_numbers, arena_copy(counter->scratch, &key, sizeof key),
                            GSIZE_TO_POINTER(counter->traffic.edges.count));
    }
    edge->sites++;
}

static void find_sites(counter_t *counter)
{
    const ir_program_t *ir = counter->search->ir;
    for (uint32_t index = 0; index < ir->functions.count; index++) {
        if (ir->functions.items[index].address_taken)
            add_site(counter, ir->main_index, index, true);
        VECTOR_EACH (instruction, ir->functions.items[index].code)
            if (instruction->op == IR_CALL && instruction->a.kind == IR_FUNCTION)
                add_site(counter, index, instruction->a.index, false);
    }
}

static void count_calls(counter_t *counter, const candidate_t *candidate)
{
    const search_t *search = counter->search;
    cell_t cell = search_cell(search, candidate->frame, candidate->bank);
    built_cell_t built = cell_build(counter->scratch, &cell);
    emu_t *emu = worker_emulator(worker_new(counter->scratch), &built.program->machine);
    const profile_t *profile =
        profile_run(counter->scratch, emu, built.program, &built.run, NULL, &(row_t){0});
    VECTOR_EACH (measured, profile->edges) {
        uint32_t caller, callee;
        if (!search_find_function(search, (*measured)->caller->part, &caller) ||
            !search_find_function(search, (*measured)->callee->part, &callee))
            continue;
        traffic_edge_t *edge = find_edge(counter, caller, callee, false);
        if (edge || (edge = find_edge(counter, caller, callee, true)))
            edge->calls += (*measured)->calls;
    }
}

traffic_t traffic_measure(const search_t *search)
{
    counter_t counter = {search, .scratch = arena_child(search->arena)};
    counter.edge_numbers = arena_table(counter.scratch, g_int64_hash, g_int64_equal);
    find_sites(&counter);
    const candidate_t *runner = search_any_that_ran(search);
    if (runner)
        count_calls(&counter, runner);

    counter.traffic.calls = ARENA_ARRAY(search->arena, uint64_t, search->ir->functions.count);
    VECTOR_EACH (edge, counter.traffic.edges) {
        if (!runner)
            edge->calls = edge->sites;
        counter.traffic.calls[edge->callee] += edge->calls;
    }
    arena_clear(counter.scratch);
    return counter.traffic;
}
