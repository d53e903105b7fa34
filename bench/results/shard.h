/* Parts of one sweep. A shard's CSV has a further column that says which part of which sweep it is, so
 * that merging can refuse parts that overlap, are missing or were cut short, or belong to another. */
#pragma once

#include "bench/results/writer.h"

typedef struct {
    unsigned index, count; /* the index runs from 1 */
} shard_t;

/* Reads "I/N", or gives 1/1 for NULL. A mistake is wrong usage. */
shard_t shard_parse(arena_t *arena, const char *text);

/* The cell count and the fingerprint are those of the whole sweep, and so the same in every shard. */
extra_column_t shard_column(arena_t *arena, shard_t shard, size_t sweep_cells, const char *fingerprint);

/* The rows of all the files, sorted. They are either all the shards of one sweep, or whole sweeps. */
row_list_t shards_merge(arena_t *arena, string_list_t paths);
