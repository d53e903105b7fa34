/* The dictionary, in which letter case does not matter, and compiling into the current definition. */
#include "bench/forth/host/host.h"

static guint hash_name(gconstpointer name)
{
    guint hash = 0;
    for (const char *next = name; *next; next++)
        hash = hash * 33 + (guint)(*next | ('a' ^ 'A'));
    return hash;
}

static gboolean same_name(gconstpointer left, gconstpointer right)
{
    return g_ascii_strcasecmp(left, right) == 0;
}

GHashTable *host_new_dictionary(arena_t *arena)
{
    return arena_table(arena, hash_name, same_name);
}

forth_word_t *host_new_word(forth_host_t *host, const char *name)
{
    size_t index = host->program->words.count;
    if (index == UINT16_MAX)
        host_fail(host, "there are more than the %d words that 16-bit tokens can tell apart", UINT16_MAX);
    forth_word_t *word = ARENA_NEW(host->arena, forth_word_t);
    *word = (forth_word_t){name, (uint32_t)index, host->loading_kernel ? WORD_KERNEL : 0,
                           .place = host->source.place};
    *VECTOR_ADD(host->arena, host->program->words) = word;
    return word;
}

void host_reveal(forth_host_t *host, forth_word_t *word)
{
    GHashTable *dictionary = host->loading_kernel ? host->kernel : host->dictionary;
    word->hidden = g_hash_table_lookup(dictionary, word->name);
    g_hash_table_insert(dictionary, (gpointer)word->name, word);
    host->latest = word;
}

forth_word_t *host_find(forth_host_t *host, const char *name)
{
    forth_word_t *word = g_hash_table_lookup(host->dictionary, name);
    if (!word)
        word = g_hash_table_lookup(host->kernel, name);
    return word && (host->loading_kernel || !(word->flags & WORD_INTERNAL)) ? word : NULL;
}

forth_word_t *host_kernel_word(forth_host_t *host, const char *name)
{
    forth_word_t *word = g_hash_table_lookup(host->kernel, name);
    if (!word)
        host_fail(host, "the Forth kernel lacks %s", name);
    return word;
}

forth_cell_t host_token(const forth_word_t *word)
{
    return (forth_cell_t){(uint16_t)(word->index + 1), CELL_TOKEN, .owner = word->index};
}

forth_word_t *host_pop_word(forth_host_t *host)
{
    forth_cell_t token = host_pop(host);
    if (token.kind != CELL_TOKEN || token.part != ASM_WHOLE)
        host_fail(host, "expected an execution token, found %d", forth_signed(token));
    return host->program->words.items[token.owner];
}

bool host_is_compiling(forth_host_t *host)
{
    return host_fetch(host, host->state).bits != 0;
}

void host_set_compiling(forth_host_t *host, bool compiling)
{
    host_store(host, host->state, forth_number(-compiling));
}

uint32_t host_compile(forth_host_t *host, forth_word_t *word)
{
    if (!host->defining)
        host_fail(host, "%s is compiled outside any definition", word->name);
    /* A branch has no target until it is resolved. */
    *VECTOR_ADD(host->arena, host->defining->ops) =
        (forth_op_t){word, .target = UINT32_MAX, .place = host->source.place};
    return (uint32_t)host->defining->ops.count - 1;
}

void host_compile_literal(forth_host_t *host, forth_cell_t cell)
{
    uint32_t index = host_compile(host, host->program->basics.literal);
    host->defining->ops.items[index].value = cell;
}

void host_give(forth_host_t *host, forth_cell_t cell)
{
    if (host_is_compiling(host))
        host_compile_literal(host, cell);
    else
        host_push(host, cell);
}
