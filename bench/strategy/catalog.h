/* Finds strategies by name or path, and reads each once. A catalog may be used from any thread. */
#pragma once

#include "bench/strategy/strategy.h"

typedef struct catalog catalog_t;
typedef VECTOR(const strategy_t *) strategy_list_t;

catalog_t *catalog_new(arena_t *owner);

/* Whether the item names a file (it has a slash or an extension) and not a built-in strategy. */
bool catalog_is_path(const char *item);
/* How much of the text is the path of a file that exists, or 0. Commas, colons and plus signs in that part
 * are the name's own. */
size_t catalog_file_length(const char *text);

/* The item is NAME or PATH, then any `:option=value`. NULL if that strategy is not for this CPU. */
const strategy_t *catalog_find(catalog_t *catalog, const target_t *target, const char *item);
/* The same file with other options, given as `option=value:option=value`; the rest have their defaults. */
const strategy_t *catalog_vary(catalog_t *catalog, const strategy_t *strategy, const char *options);

/* The built-in strategies of a kind with their default options, sorted by name. */
strategy_list_t catalog_built_in(catalog_t *catalog, arena_t *arena, const target_t *target,
                                 strategy_kind_t kind);
/* parts/runtime.inc or parts/interrupt.inc of that CPU, by the name before the dot. */
const strategy_t *catalog_part(catalog_t *catalog, const target_t *target, const char *name);
/* Where a file that was looked up by its path names its CPUs. For one thread only. */
place_t catalog_cpu_line(catalog_t *catalog, const char *item);
