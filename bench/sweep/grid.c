#include "bench/sweep/grid.h"

#include "bench/base/limits.h"
#include "bench/cc/cc.h"
#include "bench/results/writer.h"
#include "bench/sweep/cell.h"

typedef struct {
    arena_t *arena;
    const grid_request_t *request;
    selection_t strategies, banks;
    grid_t grid;
} maker_t;

static bool has_flat(selected_list_t banks)
{
    VECTOR_EACH (bank, banks)
        if (!banking_is_banked(bank->strategy))
            return true;
    return false;
}

static combination_list_t combine(maker_t *maker, const workload_kind_t *kind, const target_t *target)
{
    combination_list_t list = {0};
    if (kind->strategy_kind == STRATEGY_KIND_COUNT) {
        VECTOR_ADD(maker->arena, list);
        return list;
    }
    selected_list_t banks = maker->banks.of_target[target - targets];
    const strategy_t *runtime = catalog_part(maker->request->catalog, target, "runtime");
    VECTOR_EACH (selected, maker->strategies.of_target[target - targets]) {
        const strategy_t *strategy = selected->strategy;
        if (strategy->kind == STRATEGY_TOOLCHAIN && kind->strategy_kind == STRATEGY_FRAME)
            *VECTOR_ADD(maker->arena, list) = (combination_t){strategy, NULL, NULL};
        else if (strategy->kind != kind->strategy_kind)
            continue;
        else if (strategy->kind == STRATEGY_FORTH && has_flat(banks))
            *VECTOR_ADD(maker->arena, list) = (combination_t){strategy, NULL, runtime};
        else if (strategy->kind == STRATEGY_FRAME)
            VECTOR_EACH (bank, banks)
                if (!selected->flat_only || !banking_is_banked(bank->strategy))
                    *VECTOR_ADD(maker->arena, list) = (combination_t){strategy, bank->strategy, runtime};
    }
    return list;
}

static void add_groups(maker_t *maker, const workload_t *workload, const target_t *target)
{
    const grid_request_t *request = maker->request;
    combination_list_t combinations = combine(maker, workload->kind, target);
    if (combinations.count == 0)
        return;
    size_t count = params_combinations(request->params, target);
    if (count == SIZE_MAX || (maker->grid.cell_count += count * combinations.count) > LIMIT_SWEEP_CELLS)
        fail_usage("this sweep has more than the limit of %d cells; split it by CPU or parameter",
                   LIMIT_SWEEP_CELLS);
    cc_batch_t *batch = NULL;
    for (size_t index = 0; index < count; index++) {
        cell_group_t *group = VECTOR_ADD(maker->arena, maker->grid.groups);
        group->source = (source_t){.workload = workload, .target = target, .options = request->options};
        group->combinations = combinations;
        if (request->interrupts)
            group->interrupt_part = catalog_part(request->catalog, target, "interrupt");
        params_assign(maker->arena, request->params, index, &group->source);
        if (workload->kind == &c_workload)
            group->source.batch = batch = cc_batch_join(maker->arena, batch, group->source.params);
    }
}

static void add_workload(maker_t *maker, const workload_t *workload)
{
    const grid_request_t *request = maker->request;
    place_t place = {.file = workload->path};
    if (!workload->kind->baseline && !workload->only_target && request->targets.count > 1)
        fail_as(FAILURE_USAGE, place, "which CPU is this for? Name one with --cpu");

    size_t before = maker->grid.cell_count;
    VECTOR_EACH (target, request->targets)
        if (!workload->only_target || workload->only_target == *target)
            add_groups(maker, workload, *target);
    if (maker->grid.cell_count > before || !request->named)
        return;
    if (workload->only_target && !workload->kind->baseline)
        fail_as(FAILURE_USAGE, place, "this is for the %s, which --cpu leaves out",
                workload->only_target->name);
    fail_as(FAILURE_USAGE, place, "none of the chosen strategies runs a %s workload%s", workload->kind->name,
            workload->kind->strategy_kind == STRATEGY_FORTH ? ", which needs the bank strategy `flat`" : "");
}

/* Rows are told apart by their keys alone. */
static void check_names(arena_t *arena, workload_list_t workloads)
{
    GHashTable *seen = arena_table(arena, g_str_hash, g_str_equal);
    VECTOR_EACH (entry, workloads) {
        const workload_t *workload = *entry;
        char *key =
            arena_printf(arena, "%s\n%s\n%s", workload->name, workload->variant ? workload->variant : "",
                         workload->only_target ? workload->only_target->name : "");
        const workload_t *earlier = g_hash_table_lookup(seen, key);
        if (earlier)
            fail("%s and %s would both be named %s in the results; rename one, or sweep them apart",
                 earlier->path, workload->path, workload->name);
        g_hash_table_insert(seen, key, (void *)workload);
    }
}

/* A user's file that gives no cell would pass unnoticed among those that do. */
static void check_own_strategies_run(const maker_t *maker)
{
    bool wanted[STRATEGY_KIND_COUNT + 1] = {false};
    VECTOR_EACH (workload, maker->request->workloads)
        wanted[(*workload)->kind->strategy_kind] = true;
    wanted[STRATEGY_TOOLCHAIN] = wanted[STRATEGY_FRAME];
    for (size_t target = 0; target < TARGET_COUNT; target++) {
        VECTOR_EACH (selected, maker->strategies.of_target[target]) {
            const strategy_t *strategy = selected->strategy;
            if (!strategy->built_in && !wanted[strategy->kind])
                fail_as(FAILURE_USAGE, strategy_property(strategy, "kind")->place,
                        "this is a %s strategy, which runs none of the chosen workloads",
                        strategy_kind_names[strategy->kind]);
        }
    }
}

static bool takes_strategies(workload_list_t workloads)
{
    VECTOR_EACH (workload, workloads)
        if ((*workload)->kind->baseline)
            return true;
    return false;
}

grid_t grid_make(arena_t *arena, const grid_request_t *request)
{
    check_names(arena, request->workloads);
    params_check_targets(request->params, request->targets.items, request->targets.count);
    maker_t maker = {.arena = arena, .request = request};
    if (takes_strategies(request->workloads)) {
        maker.strategies =
            select_strategies(arena, request->catalog, request->targets, request->strategies, false);
        maker.banks = select_strategies(arena, request->catalog, request->targets, request->banks, true);
        check_own_strategies_run(&maker);
    } else if (request->strategies || (request->banks && strcmp(request->banks, FLAT_BANK) != 0)) {
        fail_usage("assembly files and images are measured as written, and take no --strategy or --bank");
    }
    VECTOR_EACH (workload, request->workloads)
        add_workload(&maker, *workload);
    if (maker.grid.cell_count == 0)
        fail_usage("no cell has all of the chosen CPUs, strategies and workloads");
    return maker.grid;
}

cell_t grid_cell(const cell_group_t *group, size_t index)
{
    combination_t combination = group->combinations.items[index];
    return (cell_t){.source = &group->source,
                    .strategy = combination.strategy,
                    .bank = combination.bank,
                    .runtime = combination.runtime,
                    .handler.part = group->interrupt_part};
}

grid_t grid_share(arena_t *arena, grid_t grid, unsigned index, unsigned count)
{
    grid_t share = {0};
    for (size_t group = 0; group < grid.groups.count; group++) {
        /* Each round starts one shard later, so that no shard gets all of one CPU's groups. */
        if ((group + group / count) % count != index - 1)
            continue;
        *VECTOR_ADD(arena, share.groups) = grid.groups.items[group];
        share.cell_count += grid.groups.items[group].combinations.count;
    }
    return share;
}

static void hash_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

static void hash_strategy(GChecksum *checksum, const strategy_t *strategy)
{
    hash_text(checksum, strategy ? strategy->name : NULL);
    hash_text(checksum, strategy ? strategy->text_hash : NULL);
}

const char *grid_fingerprint(arena_t *arena, grid_t grid)
{
    GChecksum *checksum = arena_checksum(arena);
    const workload_t *hashed = NULL;
    VECTOR_EACH (group, grid.groups) {
        source_t source = group->source;
        if (!hashed || source.workload != hashed) {
            source_load(arena, &source, true);
            hash_text(checksum, source.hash);
            hashed = source.workload;
        }
        hash_text(checksum, source.workload->name);
        hash_text(checksum, source.target->name);
        hash_text(checksum, source.params_text);
        VECTOR_EACH (combination, group->combinations) {
            hash_strategy(checksum, combination->strategy);
            hash_strategy(checksum, combination->bank);
            hash_strategy(checksum, combination->runtime);
        }
    }
    return results_hash(arena, checksum);
}
