/* Two conveniences on top of arenas and their vectors. */
#pragma once

#include "bench/base/arena.h"

#include <stdlib.h>

#define VECTOR_SORT(vector, compare)                                                                         \
    ((vector).count ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare) : (void)0)

/* An arena that can be cleared by itself, and is freed with its parent. */
static inline arena_t *arena_child(arena_t *parent)
{
    return arena_own(parent, arena_new(), (GDestroyNotify)arena_free);
}
