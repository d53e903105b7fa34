#include "bench/sweep/workload.h"

#include "bench/base/files.h"
#include "bench/results/names.h"

static const workload_kind_t *const kinds[] = {&c_workload, &forth_workload, &assembly_workload,
                                               &image_workload};

static const workload_kind_t *kind_of(const char *path)
{
    for (size_t index = 0; index < G_N_ELEMENTS(kinds); index++)
        if (file_has_extension(path, kinds[index]->extensions))
            return kinds[index];
    return NULL;
}

void workload_check_output(const char *path)
{
    if (kind_of(path))
        fail_as(FAILURE_USAGE, (place_t){.file = path},
                "is named like a program, and this output is not one; give it another name");
}

_Noreturn static void refuse_extension(arena_t *arena, const char *path)
{
    GString *known = arena_string(arena);
    for (size_t index = 0; index < G_N_ELEMENTS(kinds); index++)
        g_string_append_printf(known, "%s%s (%s)", index ? ", " : "", kinds[index]->name,
                               kinds[index]->extensions);
    fail_at((place_t){.file = path}, "cannot tell what this is from its name; expected %s", known->str);
}

static void find_c_files(arena_t *arena, workload_t *workload)
{
    string_list_t names = folder_list(arena, workload->path);
    VECTOR_EACH (name, names)
        if (kind_of(*name) == &c_workload)
            *VECTOR_ADD(arena, workload->files) =
                arena_own(arena, g_build_filename(workload->path, *name, NULL), g_free);
    if (workload->files.count == 0)
        fail_at((place_t){.file = workload->path}, "this folder has no C files");
    workload->kind = &c_workload;
    workload->name =
        file_base_name(arena, arena_own(arena, g_canonicalize_filename(workload->path, NULL), g_free));
}

const workload_t *workload_open(arena_t *arena, const char *path)
{
    workload_t *workload = ARENA_NEW(arena, workload_t);
    workload->path = path;
    workload->summary = "";
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        find_c_files(arena, workload);
    } else {
        file_check_ordinary(path);
        workload->kind = kind_of(path);
        if (!workload->kind)
            refuse_extension(arena, path);
        workload->name = file_base_name(arena, path);
        *VECTOR_ADD(arena, workload->files) = path;
    }
    workload->kind->describe(arena, workload);
    return workload;
}

static void add_built_in(arena_t *arena, workload_list_t *list, const char *folder, bool descend)
{
    string_list_t names = folder_list(arena, folder);
    VECTOR_EACH (name, names) {
        const char *path = arena_printf(arena, "%s/%s", folder, *name);
        if (kind_of(path)) {
            const workload_t *workload = workload_open(arena, path);
            *VECTOR_ADD(arena, *list) = workload;
        } else if (descend && g_file_test(path, G_FILE_TEST_IS_DIR)) {
            add_built_in(arena, list, path, true);
        }
    }
}

workload_list_t workloads_built_in(arena_t *arena, bool all)
{
    workload_list_t list = {0};
    add_built_in(arena, &list, shared_path(arena, "workloads"), all);
    return list;
}

enum { TOP_LINES = 60 };

/* Where a comment's text starts in the line, or NULL. `open` tracks a C comment over several lines. */
static char *comment_text(char *line, bool *open)
{
    char *start = *open ? line : NULL;
    for (const char *const *mark = CHOICES("/*", "//", "\\ ", "\\\t"); !start && *mark; mark++)
        start = strstr(line, *mark);
    if (!start && g_str_has_prefix(g_strchug(line), "( "))
        start = line;
    if (!start)
        return NULL;
    *open |= g_str_has_prefix(start, "/*");
    char *end = strstr(start, "*/");
    if (end) {
        *end = '\0';
        *open = false;
    }
    if (*start == '(' && (end = strrchr(start, ')')))
        *end = '\0';
    return g_strchomp(start + strspn(start, "/*\\( \t"));
}

/* A Forth programmer writes $1234, and a negative answer stands for its low 16 bits. */
static void read_expected(arena_t *arena, workload_t *workload, const char *text, place_t place)
{
    char **words = arena_split(arena, text, " \t,;()");
    char *word = words[0] ? words[0] : arena_strdup(arena, "");
    if (g_str_has_suffix(word, "."))
        word[strlen(word) - 1] = '\0';
    int64_t number;
    if (!number_parse(word[0] == '$' ? arena_printf(arena, "0x%s", word + 1) : word, &number) ||
        number < INT16_MIN || number > UINT16_MAX)
        fail_at(place, "expect: needs a 16-bit number such as 0x1234, found \"%s\"", word);
    if (workload->has_expected && workload->expected != (uint16_t)number)
        fail_at(place, "expect: 0x%04X contradicts an earlier one, 0x%04X", (uint16_t)number,
                workload->expected);
    workload->has_expected = true;
    workload->expected = (uint16_t)number;
}

/* The word may follow a sentence, but "we expect: that" in prose is not one. */
static const char *after_expect(const char *comment)
{
    const char *found = strcasestr(comment, "expect:");
    if (!found)
        return NULL;
    const char *value = found + strlen("expect:");
    value += strspn(value, " \t");
    return found == comment || g_ascii_isdigit(*value) || *value == '$' || *value == '-' ? value : NULL;
}

void workload_read_comments(arena_t *arena, workload_t *workload)
{
    VECTOR_EACH (path, workload->files) {
        char *rest = file_read_text(arena, *path);
        bool open = false;
        for (place_t place = {*path, 1, 0}; rest && place.line <= TOP_LINES; place.line++) {
            const char *comment = comment_text(strsep(&rest, "\n"), &open);
            const char *value = comment ? after_expect(comment) : NULL;
            if (value)
                read_expected(arena, workload, value, place);
            else if (comment && place.line <= 2 && !workload->summary[0])
                workload->summary = comment;
        }
    }
}
