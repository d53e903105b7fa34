/* A pick is a strategy together with the words that name it on a command line. */
#pragma once

#include "bench/ir/ir.h"
#include "bench/sweep/selection.h"

/* All zeros is no strategy, which is what a Forth has for banks. */
typedef struct {
    const strategy_t *strategy;
    const char *item; /* as --strategy or --bank takes it, so with the path of a user's file */
    /* For each function, the item or the bank that it has instead of the usual; NULL where it has none. */
    const char *const *exceptions;
    const strategy_t *base; /* the strategy without them */
} pick_t;

typedef VECTOR(pick_t) pick_list_t;

pick_t pick_plain(arena_t *arena, const strategy_t *strategy);
bool pick_is_banked(pick_t pick);
/* False if the user gave it exceptions already, or if its path cannot be part of such a name. */
bool pick_takes_exceptions(pick_t pick);
/* The pick's base with these exceptions, which are copied. */
pick_t pick_with_exceptions(arena_t *arena, catalog_t *catalog, pick_t pick, const ir_program_t *ir,
                            const char *const *exceptions);

typedef struct {
    const char *label;
    string_list_t functions;
} exception_group_t;

typedef VECTOR(exception_group_t) exception_groups_t;

/* The functions that have each exception, in the order of the labels. */
exception_groups_t pick_group_exceptions(arena_t *arena, const ir_program_t *ir,
                                         const char *const *exceptions);

typedef struct {
    pick_list_t ready_made; /* what `sweep` would run */
    pick_list_t variants;   /* those with every combination of the options that the list left open */
} menu_t;

/* The strategies of one kind that a --strategy or --bank list selects. The list may be NULL. */
menu_t menu_make(arena_t *arena, catalog_t *catalog, target_list_t chosen, const target_t *target,
                 const char *list, strategy_kind_t kind);
