/* Marks the parts of a sweep, and puts them together again. */
#include "bench/results/shard.h"

#include "bench/base/failure.h"
#include "bench/base/limits.h"
#include "bench/results/names.h"
#include "bench/results/reader.h"
#include "bench/results/text.h"

static bool read_shard(char **words, shard_t *shard)
{
    int64_t index, count;
    if (!number_parse(words[0], &index) || !number_parse(words[1], &count))
        return false;
    *shard = (shard_t){(unsigned)index, (unsigned)count};
    return index >= 1 && index <= count && count <= LIMIT_SWEEP_CELLS;
}

shard_t shard_parse(arena_t *arena, const char *text)
{
    char **words = arena_split(arena, text ? text : "1/1", "/");
    shard_t shard;
    if (g_strv_length(words) != 2 || !read_shard(words, &shard))
        fail_usage("--shard: expected I/N with I from 1 to N, as in 2/4, found \"%s\"", text);
    return shard;
}

extra_column_t shard_column(arena_t *arena, shard_t shard, size_t sweep_cells, const char *fingerprint)
{
    return (extra_column_t){
        "shard", arena_printf(arena, "%u/%u %zu %s", shard.index, shard.count, sweep_cells, fingerprint)};
}

typedef struct {
    results_t results;
    shard_t shard; /* 0/0 for a whole sweep */
    int64_t sweep_cells;
    const char *sweep; /* all of the mark but the index */
} part_t;

typedef VECTOR(part_t) part_list_t;

static part_t read_part(arena_t *arena, const char *path)
{
    part_t part = {.results = results_read(arena, path), .sweep = ""};
    const char *mark = part.results.shard;
    if (!mark)
        return part;
    char **words = arena_split(arena, mark, "/ ");
    if (g_strv_length(words) != 4 || !read_shard(words, &part.shard) ||
        !number_parse(words[2], &part.sweep_cells))
        fail_at(((place_t){path, part.results.rows.items[0].line, 0}),
                "shard: expected \"I/N CELLS FINGERPRINT\", found \"%s\"", text_printable(arena, mark));
    part.sweep = mark + strcspn(mark, "/");
    return part;
}

static void check_alike(const part_t *part, const part_t *first)
{
    place_t place = {.file = part->results.name};
    if (!part->shard.count != !first->shard.count)
        fail_at(place, "does not match %s: only one of them is a shard", first->results.name);
    if (part->shard.count != first->shard.count)
        fail_at(place, "does not match %s: one is of %u shards and the other of %u", first->results.name,
                part->shard.count, first->shard.count);
    if (!g_str_equal(part->sweep, first->sweep))
        fail_at(place,
                "does not match %s: they are of different sweeps, with other options, sources or versions",
                first->results.name);
}

/* A shard may rightly have no cells, so it is their number that shows whether any is missing. */
static void check_complete(arena_t *arena, part_list_t parts, size_t cells)
{
    const part_t *first = &parts.items[0];
    if ((int64_t)cells == first->sweep_cells)
        return;
    bool *given = ARENA_ARRAY(arena, bool, first->shard.count + 2);
    VECTOR_EACH (part, parts)
        given[part->shard.index] = true;
    unsigned absent = 1;
    while (given[absent])
        absent++;
    fail("the shards have %zu cells and the sweep has %" PRId64 ": %s", cells, first->sweep_cells,
         absent > first->shard.count
             ? "a file was cut short or edited"
             : arena_printf(arena, "shard %u/%u is missing", absent, first->shard.count));
}

_Noreturn static void fail_overlap(arena_t *arena, part_list_t parts, const row_t *twin)
{
    string_list_t holders = {0};
    VECTOR_EACH (part, parts)
        VECTOR_EACH (row, part->results.rows)
            if (row_compare(row, twin, KEY_COUNT) == 0)
                *VECTOR_ADD(arena, holders) = part->results.name;
    fail("%s overlap: each has %s", names_join(arena, holders, " and "),
         text_printable(arena, row_name(arena, twin)));
}

row_list_t shards_merge(arena_t *arena, string_list_t paths)
{
    part_list_t parts = {0};
    row_list_t rows = {0};
    VECTOR_EACH (path, paths) {
        part_t part = read_part(arena, *path);
        if (!part.results.rows.count)
            continue;
        *VECTOR_ADD(arena, parts) = part;
        check_alike(&part, &parts.items[0]);
        rows.capacity += part.results.rows.count;
    }
    if (!parts.count)
        fail("there are no rows to merge");

    rows.items = ARENA_ARRAY(arena, row_t, rows.capacity);
    VECTOR_EACH (part, parts)
        VECTOR_EACH (row, part->results.rows)
            rows.items[rows.count++] = *row;
    const row_t *twin = rows_sort_unique(rows);
    if (twin)
        fail_overlap(arena, parts, twin);
    if (parts.items[0].shard.count)
        check_complete(arena, parts, rows.count);
    return rows;
}
