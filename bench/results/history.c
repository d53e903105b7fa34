/* Gathers one metric from many sets of results, reading one set at a time. A summary is chained: each
 * step is the geometric mean over the cells that ran both before and after it, so a new or a failing
 * cell moves nothing. */
#include "bench/results/history.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/results/league.h"
#include "bench/results/names.h"
#include "bench/results/reader.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    row_t key;
    double *values; /* for each snapshot */
} track_t;

typedef struct {
    arena_t *arena;
    arena_t *scratch;     /* of one snapshot */
    arena_t *track_arena; /* apart from their values, so that the keys stay in the cache */
    const history_options_t *options;
    history_t history;
    size_t most_snapshots;
    results_versions_t *versions;
    vocabulary_t vocabulary;
    GHashTable *index;
    VECTOR(track_t *) tracks;

    /* The snapshot being read: its bytes, or NULL for a file. */
    const char *name, *bytes;
    size_t length;
    results_t results;
} collector_t;

/* The reader keeps each different text at one address. */
static guint hash_key(const void *row)
{
    guint hash = 0;
    for (size_t part = 0; part < KEY_COUNT; part++)
        hash = hash * 1000003 + g_direct_hash(((const row_t *)row)->key[part]);
    return hash;
}

static gboolean keys_equal(const void *a, const void *b)
{
    return row_compare(a, b, KEY_COUNT) == 0;
}

static collector_t new_collector(arena_t *arena, const history_options_t *options, size_t most_snapshots)
{
    return (collector_t){.arena = arena,
                         .scratch = arena_child(arena),
                         .track_arena = arena_child(arena),
                         .options = options,
                         .history.metric = options->metric,
                         .most_snapshots = most_snapshots,
                         .versions = results_versions_new(arena),
                         .index = arena_table(arena, hash_key, keys_equal)};
}

static track_t *track_of(collector_t *collector, const row_t *row)
{
    track_t *track = g_hash_table_lookup(collector->index, row);
    if (track)
        return track;
    track = ARENA_NEW(collector->track_arena, track_t);
    track->values = ARENA_ARRAY(collector->arena, double, collector->most_snapshots);
    memcpy(track->key.key, row->key, sizeof row->key);
    for (size_t i = 0; i < collector->most_snapshots; i++)
        track->values[i] = NAN;
    g_hash_table_insert(collector->index, &track->key, track);
    return *VECTOR_ADD(collector->arena, collector->tracks) = track;
}

static void read_snapshot(void *context)
{
    collector_t *collector = context;
    size_t length = collector->length;
    const char *bytes = collector->bytes
                            ? collector->bytes
                            : file_read(collector->scratch, collector->name, LIMIT_RESULTS_BYTES, &length);
    collector->results = results_parse_version(collector->versions, collector->name, bytes, length);
}

static void add_snapshot(collector_t *collector, snapshot_t snapshot)
{
    failure_t failure;
    if (attempt(read_snapshot, collector, &failure)) {
        const history_options_t *options = collector->options;
        row_list_t rows = collector->results.rows;
        vocabulary_add(collector->arena, &collector->vocabulary, &options->filter, rows);
        filter_apply(collector->scratch, &options->filter, &rows);
        VECTOR_EACH (row, rows)
            if (row_has(row, options->metric))
                track_of(collector, row)->values[collector->history.snapshots.count] =
                    (double)row_get(row, options->metric);
        *VECTOR_ADD(collector->arena, collector->history.snapshots) = snapshot;
    } else {
        fprintf(stderr, "%s; left out\n", failure.message);
    }
    arena_clear(collector->scratch);
}

static int compare_tracks(const void *first, const void *second, void *kind)
{
    const row_t *a = &(*(track_t *const *)first)->key, *b = &(*(track_t *const *)second)->key;
    int order = row_compare(a, b, *(series_kind_t *)kind == SERIES_BY_CELL ? KEY_COUNT : KEY_CPU + 1);
    if (order || *(series_kind_t *)kind != SERIES_BY_STRATEGY)
        return order;
    order = strcmp(a->strategy, b->strategy);
    return order ? order : strcmp(a->bank, b->bank);
}

static double *chain(arena_t *arena, track_t *const *tracks, size_t count, size_t snapshots)
{
    double *values = ARENA_ARRAY(arena, double, snapshots), *last = ARENA_ARRAY(arena, double, count);
    double level = 1;
    for (size_t snapshot = 0; snapshot < snapshots; snapshot++) {
        double logarithms = 0;
        size_t ran = 0, pairs = 0;
        for (size_t i = 0; i < count; i++) {
            double value = tracks[i]->values[snapshot];
            ran += !isnan(value);
            if (!(value > 0))
                continue;
            if (last[i] > 0) {
                logarithms += value == last[i] ? 0 : log(value / last[i]);
                pairs++;
            }
            last[i] = value;
        }
        level *= 1 + percent_of_log(logarithms / (double)MAX(pairs, 1)) / 100;
        values[snapshot] = ran ? level : NAN;
    }
    return values;
}

static series_t make_series(arena_t *arena, const history_t *history, track_t *const *tracks, size_t count)
{
    const row_t *key = &tracks[0]->key;
    if (history->kind == SERIES_BY_CELL)
        return (series_t){row_name(arena, key), tracks[0]->values};
    const char *name =
        history->kind == SERIES_BY_CPU
            ? key->cpu
            : arena_printf(arena, "%s %s", key->cpu, choice_name(arena, key->strategy, key->bank));
    return (series_t){name, chain(arena, tracks, count, history->snapshots.count)};
}

/* Sorts the tracks so that those of a series are together, and gives where each series ends. */
static size_t group_tracks(collector_t *collector, series_kind_t kind, size_t *ends)
{
    track_t **tracks = collector->tracks.items;
    size_t count = collector->tracks.count, groups = 0;
    qsort_r(tracks, count, sizeof *tracks, compare_tracks, &kind);
    for (size_t i = 1; i <= count; i++)
        if (i == count || compare_tracks(&tracks[i - 1], &tracks[i], &kind))
            ends[groups++] = i;
    return groups;
}

static history_t finish(collector_t *collector, const char *source)
{
    arena_t *arena = collector->arena;
    history_t *history = &collector->history;
    if (!history->snapshots.count)
        fail("there are no results in %s", source);
    filter_check(arena, &collector->options->filter, &collector->vocabulary);
    if (!collector->tracks.count)
        fail("no chosen cell has %s in %s", metrics[history->metric].name, source);

    size_t *ends = ARENA_ARRAY(arena, size_t, collector->tracks.count);
    bool finest = collector->options->kind == SERIES_BY_FINEST;
    history->kind = finest ? SERIES_BY_CELL : collector->options->kind;
    size_t groups;
    while ((groups = group_tracks(collector, history->kind, ends)) > FEW_SERIES && finest &&
           history->kind < SERIES_BY_CPU)
        history->kind++;
    for (size_t i = 0, start = 0; i < groups; start = ends[i++])
        *VECTOR_ADD(arena, history->series) =
            make_series(arena, history, collector->tracks.items + start, ends[i] - start);
    return *history;
}

history_t history_of_folder(arena_t *arena, const char *folder, const history_options_t *options)
{
    string_list_t names = folder_list(arena, folder), files = {0};
    VECTOR_EACH (name, names)
        if (file_has_extension(*name, ".csv"))
            *VECTOR_ADD(arena, files) = *name;
    names_sort(files);

    collector_t collector = new_collector(arena, options, MIN(files.count, (size_t)options->most_snapshots));
    for (size_t i = files.count - collector.most_snapshots; i < files.count; i++) {
        const char *name = files.items[i];
        collector.name = arena_printf(arena, "%s/%s", folder, name);
        add_snapshot(&collector,
                     (snapshot_t){arena_strndup(arena, name, strlen(name) - strlen(".csv")), "", ""});
    }
    return finish(&collector, folder);
}

history_t history_of_commits(arena_t *arena, git_file_t file, const char *revisions,
                             const history_options_t *options)
{
    commit_list_t commits = git_log(arena, file, revisions, options->most_snapshots);
    string_list_t objects = {0};
    VECTOR_EACH (commit, commits)
        *VECTOR_ADD(arena, objects) = arena_printf(arena, "%s:%s", commit->id, file.path);
    process_t *git = git_open_objects(arena, objects);

    collector_t collector = new_collector(arena, options, commits.count);
    VECTOR_EACH (commit, commits) {
        collector.name = arena_printf(arena, "%s:%s", commit->short_id, file.path);
        collector.bytes = git_next_object(collector.scratch, git, &collector.length);
        if (collector.bytes)
            add_snapshot(&collector, (snapshot_t){commit->short_id, commit->date, commit->subject});
    }
    return finish(&collector, arena_printf(arena, "the commits of %s", file.path));
}
