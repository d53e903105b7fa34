/* Memory that is dropped whole. A cell, a workload and a command each have an arena, so no stage frees
 * anything and a failure can unwind from any depth. An arena belongs to one thread at a time. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct arena arena_t;

arena_t *arena_new(void);
/* One that can be cleared by itself, and is freed with its parent. */
arena_t *arena_child(arena_t *parent);
void arena_free(arena_t *arena);
/* Drops the contents but keeps a block for the next use. */
void arena_clear(arena_t *arena);

/* Zeroed memory. Past LIMIT_ARENA_BYTES it fails as bad input. */
void *arena_alloc(arena_t *arena, size_t bytes) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *arena_copy(arena_t *arena, const void *source, size_t bytes);
char *arena_strdup(arena_t *arena, const char *text);
char *arena_strndup(arena_t *arena, const char *text, size_t length);
char *arena_printf(arena_t *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns the object, and destroys it with the arena. */
void *arena_own(arena_t *arena, void *object, GDestroyNotify destroy);
GHashTable *arena_table(arena_t *arena, GHashFunc hash, GEqualFunc equal);
GChecksum *arena_checksum(arena_t *arena);
GString *arena_string(arena_t *arena);
/* The non-empty pieces between any of the separators, ending with NULL. */
char **arena_split(arena_t *arena, const char *text, const char *separators);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))

/* A growing array in an arena; all zeros is empty. Adding may move the items. */
#define VECTOR(type)                                                                                         \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }
/* Appends a zeroed item and gives its address. */
#define VECTOR_ADD(arena, vector)                                                                            \
    ((vector).items =                                                                                        \
         arena_grow(arena, (vector).items, (vector).count, &(vector).capacity, sizeof *(vector).items),      \
     (__typeof__((vector).items))memset(&(vector).items[(vector).count++], 0, sizeof *(vector).items))
#define VECTOR_EACH(item, vector)                                                                            \
    for (__typeof__(&*(vector).items) item = (vector).items; item && item < (vector).items + (vector).count; \
         item++)

#define VECTOR_SORT(vector, compare)                                                                         \
    ((vector).count ? qsort((vector).items, (vector).count, sizeof *(vector).items, compare) : (void)0)

void *arena_enlarge(arena_t *arena, const void *items, size_t count, size_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

/* The items, moved if need be, with room for one more. */
__attribute__((returns_nonnull)) static inline void *arena_grow(arena_t *arena, void *items, size_t count,
                                                                size_t *capacity, size_t item_bytes)
{
    return G_LIKELY(items && count < *capacity) ? items
                                                : arena_enlarge(arena, items, count, capacity, item_bytes);
}

typedef VECTOR(const char *) string_list_t;
