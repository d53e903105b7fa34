/* Marks the parts of a sweep. */
#include "bench/results/shard.h"

#include "bench/base/failure.h"
#include "bench/base/limits.h"
#include "bench/results/names.h"

shard_t shard_parse(arena_t *arena, const char *text)
{
    if (!text)
        return (shard_t){1, 1};
    char **parts = arena_split(arena, text, "/");
    int64_t index, count;
    if (g_strv_length(parts) != 2 || !number_parse(parts[0], &index) || !number_parse(parts[1], &count) ||
        index < 1 || index > count || count > LIMIT_SWEEP_CELLS)
        fail_usage("--shard: expected I/N with I from 1 to N, as in 2/4, found \"%s\"", text);
    return (shard_t){(unsigned)index, (unsigned)count};
}

extra_column_t shard_column(arena_t *arena, shard_t shard, size_t sweep_cells, const char *fingerprint)
{
    return (extra_column_t){
        "shard", arena_printf(arena, "%u/%u %zu %s", shard.index, shard.count, sweep_cells, fingerprint)};
}
