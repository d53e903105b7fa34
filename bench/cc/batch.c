/* Lets the values of a parameter share one call of cpp, which takes as long as a dozen cells. The first
 * member of a batch is preprocessed alone, and shows which macros the file defines. A script then includes
 * the file once for each member, forgetting those macros in between. A member for which that may not give the
 * same text, or meets an error, is left to be preprocessed alone. */
#include "bench/cc/preprocess.h"

#include <inttypes.h>

enum { LEAST_MEMBERS = 4, MOST_MEMBERS = 64 };

#define MEMBER_END "#pragma stackbench_member_end\n"

/* These see or leave state that #undef does not reach, so any use of them is made an error. */
#define SCRIPT_START                                                                                         \
    "#pragma GCC poison __COUNTER__ __INCLUDE_LEVEL__ __BASE_FILE__ once import include_next "               \
    "push_macro pop_macro system_header assert unassert\n"

struct cc_batch {
    VECTOR(param_list_t) members;
    GMutex lock;         /* over the tables */
    GHashTable *claimed; /* the paths for which a script has been tried */
    GHashTable *texts;   /* not yet taken, by text_key() */
};

cc_batch_t *cc_batch_join(arena_t *arena, cc_batch_t *batch, param_list_t params)
{
    if (!batch || batch->members.count == MOST_MEMBERS) {
        batch = ARENA_NEW(arena, cc_batch_t);
        g_mutex_init(&batch->lock);
        arena_own(arena, &batch->lock, (GDestroyNotify)g_mutex_clear);
        batch->claimed = arena_table(arena, g_str_hash, g_str_equal);
        batch->texts = arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                 (GDestroyNotify)g_hash_table_unref);
    }
    *VECTOR_ADD(arena, batch->members) = params;
    return batch;
}

/* The lines that set the parameters and include the file. */
static char *text_key(arena_t *arena, param_list_t params, const char *path)
{
    GString *lines = arena_string(arena);
    VECTOR_EACH (param, params)
        g_string_append_printf(lines, "#undef %s\n#define %s %" PRId64 "\n", param->name, param->name,
                               param->value);
    g_string_append_printf(lines, "#include \"%s\"\n", path);
    return lines->str;
}

/* The macros that a part of cpp's output defines or undefines. */
static string_list_t macros_in(arena_t *arena, const char *text, const char *end)
{
    string_list_t names = {0};
    while ((text = memmem(text, (size_t)(end - text), "\n#", 2))) {
        text += 2;
        if (g_str_has_prefix(text, "define ") || g_str_has_prefix(text, "undef ")) {
            const char *name = strchr(text, ' ') + 1;
            *VECTOR_ADD(arena, names) = arena_strndup(arena, name, strcspn(name, " (\n"));
        }
    }
    return names;
}

/* The file's own macros, or NULL if it changes one that was there before it. */
static GHashTable *own_macros(arena_t *arena, const char *text, const char *start)
{
    GHashTable *macros = arena_table(arena, g_str_hash, g_str_equal);
    string_list_t own = macros_in(arena, start, start + strlen(start)), given = macros_in(arena, text, start);
    for (char **name =
             arena_split(arena, "__FILE__ __FILE_NAME__ __LINE__ __DATE__ __TIME__ __TIMESTAMP__", " ");
         *name; name++)
        *VECTOR_ADD(arena, given) = *name;
    VECTOR_EACH (name, own)
        g_hash_table_add(macros, (void *)*name);
    VECTOR_EACH (name, given)
        if (g_hash_table_contains(macros, *name))
            return NULL;
    return macros;
}

static const char *make_script(arena_t *arena, const cc_batch_t *batch, const char *path, GHashTable *macros)
{
    GString *forgetting = arena_string(arena), *script = g_string_append(arena_string(arena), SCRIPT_START);
    GHashTableIter each;
    g_hash_table_iter_init(&each, macros);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        g_string_append_printf(forgetting, "#undef %s\n", (const char *)name);
    VECTOR_EACH (member, batch->members)
        g_string_append_printf(script, "%s" MEMBER_END "%s", text_key(arena, *member, path), forgetting->str);
    return script->str;
}

/* Stops at a member with a macro that the script does not forget. */
static void keep_texts(arena_t *arena, cc_batch_t *batch, const char *path, const char *marker,
                       GHashTable *macros, const char *output)
{
    VECTOR_EACH (member, batch->members) {
        const char *start = strstr(output, marker), *end = start ? strstr(start, "\n" MEMBER_END) : NULL;
        if (!end)
            return;
        string_list_t changed = macros_in(arena, start, end);
        VECTOR_EACH (name, changed)
            if (!g_hash_table_contains(macros, *name))
                return;
        char *key = g_strdup(text_key(arena, *member, path)),
             *text = g_strndup(start, (size_t)(end + 1 - start));
        g_mutex_lock(&batch->lock);
        g_hash_table_insert(batch->texts, key, text);
        g_mutex_unlock(&batch->lock);
        output = end;
    }
}

static void preprocess_members(arena_t *arena, const target_t *target, const cc_input_t *input,
                               const char *path, const char *first_text)
{
    /* A path that cpp spells otherwise is not found here. */
    const char *marker = arena_printf(arena, "\n# 1 \"%s\"", path), *start = strstr(first_text, marker);
    GHashTable *macros = start ? own_macros(arena, first_text, start) : NULL;
    const char *output = macros ? cc_try_preprocess_script(arena, target, input,
                                                           make_script(arena, input->batch, path, macros))
                                : NULL;
    if (output)
        keep_texts(arena, input->batch, path, marker, macros, output);
}

const char *cc_preprocess_in_batch(arena_t *arena, const target_t *target, const cc_input_t *input,
                                   const char *path)
{
    cc_batch_t *batch = input->batch;
    if (!batch || batch->members.count < LEAST_MEMBERS)
        return cc_preprocess(arena, target, input, path);

    const char *key = text_key(arena, input->params, path);
    void *kept_key = NULL, *kept = NULL;
    g_mutex_lock(&batch->lock);
    g_hash_table_steal_extended(batch->texts, key, &kept_key, &kept);
    bool is_first = g_hash_table_add(batch->claimed, (void *)path);
    g_mutex_unlock(&batch->lock);
    g_free(kept_key);
    if (kept)
        return arena_own(arena, kept, g_free);

    const char *text = cc_preprocess(arena, target, input, path);
    if (is_first)
        preprocess_members(arena, target, input, path, text);
    return text;
}
