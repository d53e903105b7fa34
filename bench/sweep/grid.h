/* The cells of a sweep: workloads by CPUs by parameters by strategies by bank strategies. */
#pragma once

#include "bench/sweep/params.h"
#include "bench/sweep/selection.h"

/* What a cell has apart from its source. */
typedef struct {
    const strategy_t *strategy, *bank, *runtime;
} combination_t;

typedef VECTOR(combination_t) combination_list_t;

/* The cells that share a source. They are never split between shards, since their answers are compared. */
typedef struct {
    source_t source;
    combination_list_t combinations;
    const strategy_t *interrupt_part;
} cell_group_t;

typedef struct {
    VECTOR(cell_group_t) groups;
    size_t cell_count;
} grid_t;

typedef struct {
    catalog_t *catalog;
    workload_list_t workloads;
    bool named; /* by the user, so one that has no cell is a mistake */
    target_list_t targets;
    const char *strategies, *banks; /* lists, or NULL */
    bool interrupts;
    param_ranges_t params;
    const cell_options_t *options;
} grid_request_t;

grid_t grid_make(arena_t *arena, const grid_request_t *request);

cell_t grid_cell(const cell_group_t *group, size_t index);

/* Every `count`th group, starting with the `index`th, from 1. */
grid_t grid_share(arena_t *arena, grid_t grid, unsigned index, unsigned count);

/* A hash of the keys, the workloads' own files and the strategies, which tells one sweep from another. */
const char *grid_fingerprint(arena_t *arena, grid_t grid);
