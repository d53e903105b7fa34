/* Reads results, also after a trip through Windows or a spreadsheet. What cannot be read in full fails
 * with its line. */
#pragma once

#include "bench/results/row.h"

typedef struct {
    const char *name;  /* of the file or revision */
    row_list_t rows;   /* sorted by key, and no key twice */
    const char *shard; /* the shard column's value, or NULL */
} results_t;

/* "-" is standard input. */
results_t results_read(arena_t *arena, const char *path);
results_t results_parse(arena_t *arena, const char *name, const char *bytes, size_t length);

/* Reads one version of a file after another, parsing only the lines that have changed. The rows have no
 * hashes and no note. They last until the next call, and their keys as long as the arena, each at one
 * address. */
typedef struct results_versions results_versions_t;
results_versions_t *results_versions_new(arena_t *arena);
results_t results_parse_version(results_versions_t *versions, const char *name, const char *bytes,
                                size_t length);

/* Sorts the rows, and gives the second of the first two that have the same key, or NULL. */
const row_t *rows_sort_unique(row_list_t rows);
