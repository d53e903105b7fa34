/* --cpu, --strategy and --bank: from lists of names, globs and files to the strategies to run on each CPU. */
#pragma once

#include "bench/strategy/catalog.h"

typedef VECTOR(const target_t *) target_list_t;

/* A NULL list selects all. */
target_list_t select_targets(arena_t *arena, const char *list);

typedef struct {
    const strategy_t *strategy;
    bool flat_only; /* it came from a `sweep-flat` line, and was not asked for by name */
} selected_t;

typedef VECTOR(selected_t) selected_list_t;

/* The built-in strategies of a kind and the variants that they ask for. */
selected_list_t select_defaults(arena_t *arena, catalog_t *catalog, const target_t *target,
                                strategy_kind_t kind);

typedef struct {
    selected_list_t of_target[TARGET_COUNT]; /* by index in `targets` */
} selection_t;

/* The bank strategies, or those of the other kinds. A NULL list selects the defaults, without tool chains.
 * An item that selects nothing on any of the CPUs is wrong usage. */
selection_t select_strategies(arena_t *arena, catalog_t *catalog, target_list_t chosen, const char *list,
                              bool banks);

/* The items of a list. In `split-fp:alloc=loop,clear=yes` the second comma joins options. */
string_list_t select_items(arena_t *arena, const char *list);
