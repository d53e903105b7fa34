#include "bench/tune/packing.h"

#include "bench/base/progress.h"
#include "bench/base/threads.h"
#include "bench/sweep/cell.h"
#include "bench/tune/placement.h"

enum {
    MOST_ATTEMPTS = 8,
    ENOUGH_PLACEMENTS = 3,
    CALL_WEIGHT = 16, /* a site weighs 1, so that it decides only among equals */
    COMMON_BYTE_WEIGHT = 1024,
    ONE_WAY_DIVISOR = 3, /* a call that need not switch back costs about a third */
};

int packing_pinned_area(const ir_program_t *ir, size_t function)
{
    int pinned = ir->functions.items[function].pinned_bank;
    if (function == ir->main_index)
        return 0;
    return pinned == IR_NO_BANK ? PLACEMENT_FREE : pinned;
}

pick_t packing_pick(arena_t *arena, const search_t *search, pick_t bank, const uint8_t *areas)
{
    const char **exceptions = ARENA_ARRAY(arena, const char *, search->ir->functions.count);
    for (size_t function = 0; function < search->ir->functions.count; function++)
        if (packing_pinned_area(search->ir, function) == PLACEMENT_FREE)
            exceptions[function] = arena_printf(arena, "%u", areas[function]);
    return pick_with_exceptions(arena, search->catalog, bank, search->ir, exceptions);
}

typedef struct {
    const search_t *search;
    const traffic_t *traffic;
    packing_aim_t aim;
    packing_t *packing;
    arena_t *arena, *scratch; /* for the results, and for one layout */

    placement_problem_t problem;
    uint8_t *areas;
    int64_t code_bytes, common_overhead_bytes; /* of the last layout; the overhead is all but functions */
    bool failed;
    failure_t failure;
} packer_t;

static void plan(void *context)
{
    packer_t *packer = context;
    const search_t *search = packer->search;
    plan_make(packer->scratch,
              &(plan_input_t){search->ir, packer->packing->frame.strategy, packer->packing->bank.strategy,
                              search->runtime, .bank_count = source_bank_count(&search->source)});
}

bool packing_is_supported(const search_t *search, pick_t frame, pick_t bank)
{
    packer_t packer = {search, .packing = &(packing_t){.frame = frame, .bank = bank}, .scratch = arena_new()};
    bool supported = attempt(plan, &packer, &packer.failure);
    arena_free(packer.scratch);
    return supported;
}

/* Measuring */

/* The start-up code takes room too, though no figure counts it. */
static int64_t common_free_bytes(const search_t *search, const program_t *program)
{
    region_t common = program->target->common_code;
    int64_t cells = 0, end = common.start;
    VECTOR_EACH (part, program->parts) {
        const asm_section_t *section = part->section;
        if (part->space == EMU_CODE && section->bank == 0 && section->kind != ASM_SECTION_ABSOLUTE) {
            cells += section->padding_cells + part->cells;
            end = MAX(end, (int64_t)part->address + part->cells);
        }
    }
    int64_t bytes = (common.end - MAX(end, common.start + cells)) * program->target->code_cell_bytes;
    const budget_t *fit = &search->goal->fit;
    return fit->limited[METRIC_COMMON_BYTES]
               ? MIN(bytes, fit->most[METRIC_COMMON_BYTES] - program->common_bytes)
               : bytes;
}

/* Lays the program out as `areas` says, and makes the problem's sizes and rooms exact for that placement. */
static placement_score_t lay_out(packer_t *packer)
{
    const search_t *search = packer->search;
    placement_problem_t *problem = &packer->problem;
    arena_clear(packer->scratch);
    cell_t cell = search_cell(search, packer->packing->frame,
                              packing_pick(packer->scratch, search, packer->packing->bank, packer->areas));
    cell.sizes_only = true;
    const program_t *program = cell_build(packer->scratch, &cell).program;

    packer->code_bytes = program->code_bytes;
    packer->common_overhead_bytes = program->common_bytes;
    VECTOR_EACH (part, program->parts) {
        uint32_t function;
        if (!search_find_function(search, part, &function))
            continue;
        int64_t bytes =
            ((int64_t)part->section->padding_cells + part->cells) * program->target->code_cell_bytes;
        problem->functions.items[function].bytes = bytes;
        packer->common_overhead_bytes -= part->section->bank ? 0 : bytes;
    }
    placement_score_t score = placement_score(packer->scratch, problem, packer->areas);
    problem->room_bytes[0] = score.used_bytes[0] + common_free_bytes(search, program);
    for (unsigned bank = 1; bank <= problem->bank_count; bank++)
        problem->room_bytes[bank] =
            score.used_bytes[bank] + goal_bank_bytes(search->goal, program) - program->bank_bytes[bank];
    return placement_score(packer->scratch, problem, packer->areas);
}

/* Packing */

static int64_t edge_weight(const packer_t *packer, const banking_t *banking, const traffic_edge_t *edge)
{
    metric_t metric = packer->search->goal->minimize;
    if (metric == METRIC_CODE_BYTES || metric == METRIC_COMMON_BYTES)
        return (int64_t)edge->sites * CALL_WEIGHT + g_bit_storage(edge->calls);
    bool one_way = banking->direct_from_common && edge->caller == packer->search->ir->main_index &&
                   !edge->through_pointer;
    return (int64_t)edge->calls * CALL_WEIGHT / (one_way ? ONE_WAY_DIVISOR : 1) + edge->sites;
}

/* The first placement has all that is free in the common area. */
static void pose_problem(packer_t *packer)
{
    const search_t *search = packer->search;
    arena_t *arena = packer->arena;
    program_stacks_t stacks = stacks_new(arena, search->source.target);
    VECTOR_EACH (convention, packer->packing->frame.strategy->conventions)
        convention_read(arena, *convention, &stacks);
    banking_t banking = banking_read(arena, packer->packing->bank.strategy, &stacks);

    placement_problem_t *problem = &packer->problem;
    problem->bank_count = source_bank_count(&search->source);
    problem->near_within_bank = banking.near_within_bank;
    problem->common_byte_weight = search->goal->minimize == METRIC_COMMON_BYTES ? COMMON_BYTE_WEIGHT : 0;
    packer->areas = ARENA_ARRAY(arena, uint8_t, search->ir->functions.count);
    for (size_t function = 0; function < search->ir->functions.count; function++) {
        int pinned = VECTOR_ADD(arena, problem->functions)->pinned =
            packing_pinned_area(search->ir, function);
        packer->areas[function] = (uint8_t)MAX(0, pinned);
    }
    VECTOR_EACH (edge, packer->traffic->edges)
        *VECTOR_ADD(arena, problem->edges) =
            (placement_edge_t){edge->caller, edge->callee, edge_weight(packer, &banking, edge)};
}

static void keep_placement(packer_t *packer)
{
    *VECTOR_ADD(packer->arena, packer->packing->placements) =
        arena_copy(packer->arena, packer->areas, packer->problem.functions.count);
}

/* What the far functions added to the common area is shared out among them. */
static void learn_stub_bytes(packer_t *packer, placement_score_t score, int64_t near_overhead_bytes)
{
    placement_problem_t *problem = &packer->problem;
    problem->stub_bytes =
        MAX(0, packer->common_overhead_bytes - near_overhead_bytes) / MAX(score.far_functions, 1);
    problem->room_bytes[0] += problem->stub_bytes * score.far_functions;
}

/* An attempt that turns out too large leaves a margin in that area for the next, so attempts come to fit. */
static void tighten(packer_t *packer)
{
    placement_problem_t *problem = &packer->problem;
    size_t count = problem->functions.count;
    uint8_t *nearest = ARENA_ARRAY(packer->arena, uint8_t, count),
            *before = ARENA_ARRAY(packer->arena, uint8_t, count);
    int64_t least_excess = INT64_MAX, margin_bytes[PLACEMENT_AREAS] = {0};
    for (int index = 0; index < MOST_ATTEMPTS && packer->packing->placements.count < ENOUGH_PLACEMENTS;
         index++) {
        memcpy(before, packer->areas, count);
        placement_improve(packer->scratch, problem, packer->areas, index < 2);
        if (index > 0 && memcmp(before, packer->areas, count) == 0)
            break;
        int64_t expected_excess = placement_score(packer->scratch, problem, packer->areas).excess;
        placement_score_t score = lay_out(packer);
        if (score.excess == 0)
            keep_placement(packer);
        if (score.excess < least_excess) {
            least_excess = score.excess;
            memcpy(nearest, packer->areas, count);
        }
        if (expected_excess > 0 && score.excess >= expected_excess && index >= 2)
            break;
        for (unsigned area = 0; area <= problem->bank_count && expected_excess == 0; area++) {
            margin_bytes[area] +=
                index > 1 ? MAX(0, score.used_bytes[area] - problem->room_bytes[area]) / 2 : 0;
            problem->room_bytes[area] -= score.excess ? margin_bytes[area] : 0;
        }
    }
    packer->areas = nearest;
    packer->packing->excess = least_excess;
    if (least_excess > 0)
        keep_placement(packer);
}

static void pack(void *context)
{
    packer_t *packer = context;
    pose_problem(packer);
    placement_score_t score = lay_out(packer);
    packer->packing->code_bytes = packer->code_bytes;
    if (packer->aim == PACKING_SIZE ||
        (packer->aim == PACKING_TIGHT && score.excess == 0 && !packer->problem.common_byte_weight)) {
        keep_placement(packer);
        return;
    }
    int64_t near_overhead_bytes = packer->common_overhead_bytes;
    placement_spread(packer->scratch, &packer->problem, packer->areas);
    if (packer->aim == PACKING_EVEN) {
        keep_placement(packer);
        return;
    }
    learn_stub_bytes(packer, lay_out(packer), near_overhead_bytes);
    tighten(packer);
}

typedef struct {
    packer_t *packers;
    int count, next;
    progress_t progress;
} crew_t;

static void work(void *context)
{
    crew_t *crew = context;
    for (int index; (index = g_atomic_int_add(&crew->next, 1)) < crew->count;) {
        packer_t *packer = &crew->packers[index];
        packer->scratch = arena_new();
        packer->failed = !attempt(pack, packer, &packer->failure);
        arena_free(packer->scratch);
        progress_advance(&crew->progress, 1);
    }
}

void packings_run(const search_t *search, const traffic_t *traffic, packing_list_t packings,
                  packing_aim_t aim)
{
    arena_t *arena = search->arena;
    crew_t crew = {ARENA_ARRAY(arena, packer_t, packings.count), .count = (int)packings.count};
    for (size_t index = 0; index < packings.count; index++)
        crew.packers[index] =
            (packer_t){search, traffic, aim, &packings.items[index], .arena = arena_child(arena)};
    progress_begin(&crew.progress, arena_printf(arena, "placements for %s", search->source.workload->name),
                   packings.count);
    threads_run(MIN(search->thread_count, packings.count), work, &crew);
    progress_end(&crew.progress);
    for (const packer_t *packer = crew.packers; packer < crew.packers + crew.count; packer++)
        if (packer->failed && !row_takes_failure(arena, &(row_t){0}, &packer->failure))
            fail_again(&packer->failure);
}
