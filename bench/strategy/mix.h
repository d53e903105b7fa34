/* A strategy with exceptions for named functions, as `tune` recommends them:
 *
 *     static+register:regargs=2@parse@scan     those two functions get that frame strategy's convention
 *     pair-stubs+0@crc+2@parse@scan            crc goes in the common area, and the others in bank 2
 */
#pragma once

#include "bench/strategy/catalog.h"

bool mix_is_named(const char *item);

/* NULL if one of its strategies is not for this CPU. */
const strategy_t *mix_find(arena_t *arena, catalog_t *catalog, const target_t *target, const char *item);

/* The function's bank, or the index of the first convention to try for it; `otherwise` if it is not named. */
unsigned mix_choice(const strategy_t *strategy, const char *function, unsigned otherwise);
