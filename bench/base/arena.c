#include "bench/base/arena.h"

#include "bench/base/failure.h"
#include "bench/base/limits.h"

#include <stdalign.h>
#include <stdlib.h>

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING)
enum { BLOCK_BYTES = 0, ALIGNMENT = 1 };
#else
enum { BLOCK_BYTES = 256 * 1024, ALIGNMENT = alignof(max_align_t) };
#endif

enum { FIRST_CAPACITY = 8 };

typedef struct block {
    struct block *next;
    size_t bytes;
    alignas(max_align_t) char memory[];
} block_t;

typedef struct owned {
    struct owned *next;
    void *object;
    GDestroyNotify destroy;
} owned_t;

struct arena {
    block_t *blocks; /* the one being filled comes first */
    block_t *spares; /* of the standard size, kept by arena_clear */
    size_t used_bytes, total_bytes;
    owned_t *owned;
};

arena_t *arena_new(void)
{
    return g_new0(arena_t, 1);
}

arena_t *arena_child(arena_t *parent)
{
    return arena_own(parent, arena_new(), (GDestroyNotify)arena_free);
}

void arena_clear(arena_t *arena)
{
    for (owned_t *owned = arena->owned; owned; owned = owned->next)
        owned->destroy(owned->object);
    for (block_t *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        if (block->bytes == BLOCK_BYTES) {
            block->next = arena->spares;
            arena->spares = block;
        } else {
            free(block);
        }
    }
    *arena = (arena_t){.spares = arena->spares};
}

void arena_free(arena_t *arena)
{
    arena_clear(arena);
    for (block_t *block = arena->spares, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    g_free(arena);
}

static void add_block(arena_t *arena, size_t bytes)
{
    if (bytes > LIMIT_ARENA_BYTES - arena->total_bytes)
        fail("the input needs more than the limit of %d MiB of memory", LIMIT_ARENA_BYTES >> 20);
    block_t *block = arena->spares;
    if (block && bytes == BLOCK_BYTES)
        arena->spares = block->next;
    else if (!(block = malloc(sizeof *block + bytes)))
        fail("out of memory");
    block->next = arena->blocks;
    block->bytes = bytes;
    arena->blocks = block;
    arena->used_bytes = 0;
    arena->total_bytes += bytes;
}

static void *take_unzeroed(arena_t *arena, size_t bytes)
{
    size_t rounded = (MIN(bytes, (size_t)LIMIT_ARENA_BYTES + 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->blocks || rounded >= arena->blocks->bytes - arena->used_bytes)
        add_block(arena, MAX(rounded, (size_t)BLOCK_BYTES));
    void *memory = arena->blocks->memory + arena->used_bytes;
    arena->used_bytes += rounded;
    return memory;
}

void *arena_alloc(arena_t *arena, size_t bytes)
{
    return memset(take_unzeroed(arena, bytes), 0, bytes);
}

void *arena_copy(arena_t *arena, const void *source, size_t bytes)
{
    void *copy = take_unzeroed(arena, bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

char *arena_strndup(arena_t *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(arena_t *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(arena_t *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_own(arena, text, g_free);
}

void *arena_own(arena_t *arena, void *object, GDestroyNotify destroy)
{
    owned_t *owned = ARENA_NEW(arena, owned_t);
    *owned = (owned_t){arena->owned, object, destroy};
    arena->owned = owned;
    return object;
}

GHashTable *arena_table(arena_t *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_own(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

GChecksum *arena_checksum(arena_t *arena)
{
    return arena_own(arena, g_checksum_new(G_CHECKSUM_MD5), (GDestroyNotify)g_checksum_free);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

GString *arena_string(arena_t *arena)
{
    return arena_own(arena, g_string_new(""), free_string);
}

char **arena_split(arena_t *arena, const char *text, const char *separators)
{
    VECTOR(char *) pieces = {0};
    char *rest = NULL;
    for (char *piece = strtok_r(arena_strdup(arena, text), separators, &rest); piece;
         piece = strtok_r(NULL, separators, &rest))
        *VECTOR_ADD(arena, pieces) = piece;
    *VECTOR_ADD(arena, pieces) = NULL;
    return pieces.items;
}

void *arena_enlarge(arena_t *arena, const void *items, size_t count, size_t *capacity, size_t item_bytes)
{
    size_t wanted = count ? count * 2 : FIRST_CAPACITY;
    void *larger = arena_alloc(arena, wanted * item_bytes);
    *capacity = wanted;
    return count ? memcpy(larger, items, count * item_bytes) : larger;
}
