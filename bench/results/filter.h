/* Chooses rows that were already measured. */
#pragma once

#include "bench/results/row.h"

/* For each part of the key, a comma list of names and globs, or NULL for all. */
typedef struct {
    const char *parts[KEY_COUNT];
} filter_t;

/* Drops the rows that do not match. */
void filter_apply(arena_t *arena, const filter_t *filter, row_list_t *rows);

/* The values that each part of the key has had, in any of several sets of rows. */
typedef struct {
    string_list_t values[KEY_COUNT];
} vocabulary_t;

void vocabulary_add(arena_t *arena, vocabulary_t *vocabulary, const filter_t *filter, row_list_t rows);
/* An item that matches none of the values is wrong usage, and the message has the nearest. */
void filter_check(arena_t *arena, const filter_t *filter, const vocabulary_t *vocabulary);
