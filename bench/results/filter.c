/* Matches rows' keys against the user's names and globs. Each different value is matched once. */
#include "bench/results/filter.h"

#include "bench/results/names.h"

static bool matches_any(char **patterns, const char *value)
{
    while (*patterns && !name_matches(g_strstrip(*patterns), value))
        patterns++;
    return *patterns != NULL;
}

void filter_apply(arena_t *arena, const filter_t *filter, row_list_t *rows)
{
    for (size_t part = 0; part < KEY_COUNT; part++) {
        if (!filter->parts[part])
            continue;
        char **patterns = arena_split(arena, filter->parts[part], ",");
        GHashTable *chosen = arena_table(arena, g_str_hash, g_str_equal);
        string_list_t values = rows_distinct(arena, *rows, part);
        VECTOR_EACH (value, values)
            if (matches_any(patterns, *value))
                g_hash_table_add(chosen, (void *)*value);
        size_t kept = 0;
        VECTOR_EACH (row, *rows)
            if (g_hash_table_contains(chosen, row->key[part]))
                rows->items[kept++] = *row;
        rows->count = kept;
    }
}

void vocabulary_add(arena_t *arena, vocabulary_t *vocabulary, const filter_t *filter, row_list_t rows)
{
    for (size_t part = 0; part < KEY_COUNT; part++) {
        if (!filter->parts[part])
            continue;
        string_list_t *known = &vocabulary->values[part];
        GHashTable *seen = g_hash_table_new(g_str_hash, g_str_equal);
        VECTOR_EACH (value, *known)
            g_hash_table_add(seen, (void *)*value);
        VECTOR_EACH (row, rows)
            if (g_hash_table_add(seen, (void *)row->key[part]))
                *VECTOR_ADD(arena, *known) = arena_strdup(arena, row->key[part]);
        g_hash_table_unref(seen);
    }
}

void filter_check(arena_t *arena, const filter_t *filter, const vocabulary_t *vocabulary)
{
    for (size_t part = 0; part < KEY_COUNT; part++)
        names_select(arena, arena_printf(arena, "--%s", key_names[part]), filter->parts[part],
                     vocabulary->values[part]);
}
