/* The files of a C workload that only an outside compiler will see. Its headers and keywords are its own, so
 * the text is searched and not preprocessed. */
#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/cc/preprocess.h"
#include "bench/foreign/foreign.h"

typedef struct {
    arena_t *arena;
    const source_t *source;
    GRegex *include;
    GHashTable *seen;
    string_list_t files;
} search_t;

static const char *find_header(const search_t *search, const char *includer, const char *name)
{
    arena_t *arena = search->arena;
    string_list_t folders = {0};
    *VECTOR_ADD(arena, folders) = arena_own(arena, g_path_get_dirname(includer), g_free);
    VECTOR_EACH (folder, search->source->options->include_folders)
        *VECTOR_ADD(arena, folders) = *folder;
    VECTOR_EACH (folder, folders) {
        const char *path = g_path_is_absolute(name) ? name : arena_printf(arena, "%s/%s", *folder, name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
    }
    return NULL;
}

static void refuse_overrides(const search_t *search, const char *path, const char *text)
{
    VECTOR_EACH (param, search->source->params) {
        const char *defines = arena_printf(search->arena, "^\\s*#\\s*define\\s+\\Q%s\\E\\b", param->name);
        const char *guards = arena_printf(search->arena, "\\b(ifndef|defined)\\W+\\Q%s\\E\\b", param->name);
        if (g_regex_match_simple(defines, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0) &&
            !g_regex_match_simple(guards, text, G_REGEX_RAW, 0))
            fail_at((place_t){.file = path},
                    "this overrides the parameter %s; put its default inside #ifndef %s", param->name,
                    param->name);
    }
}

static void add_file(search_t *search, const char *path, int depth)
{
    arena_t *arena = search->arena;
    if (depth > LIMIT_INCLUDE_DEPTH ||
        !g_hash_table_add(search->seen, arena_own(arena, g_canonicalize_filename(path, NULL), g_free)))
        return;
    *VECTOR_ADD(arena, search->files) = path;
    const char *text = file_read_text(arena, path);
    refuse_overrides(search, path, text);
    /* The names are every other piece. */
    char **pieces = arena_own(arena, g_regex_split(search->include, text, 0), (GDestroyNotify)g_strfreev);
    for (; pieces[0] && pieces[1]; pieces += 2) {
        const char *header = find_header(search, path, pieces[1]);
        if (header)
            add_file(search, header, depth + 1);
    }
}

string_list_t toolchain_files(arena_t *arena, const source_t *source)
{
    GRegex *include = g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*[\"<]([^\">\\n]+)",
                                  G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    search_t search = {arena, source, arena_own(arena, include, (GDestroyNotify)g_regex_unref),
                       .seen = arena_table(arena, g_str_hash, g_str_equal)};
    VECTOR_EACH (path, source->workload->files)
        add_file(&search, *path, 0);
    cc_require_params_used(arena, &(cc_input_t){.files = source->workload->files, .params = source->params},
                           &search.files);
    return search.files;
}
