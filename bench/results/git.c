/* Asks git. Users' names reach it on standard input or after the end of its options, so none is taken
 * for an option. */
#include "bench/results/git.h"

#include "bench/base/failure.h"
#include "bench/base/limits.h"

#include <inttypes.h>
#include <stdlib.h>

#define GIT(...) ((const char *const[]){"git", "--literal-pathspecs", __VA_ARGS__, NULL})

/* Without its last line end, or NULL if git is missing or fails. */
static char *ask_git(arena_t *arena, const char *const *arguments, const char **complaint)
{
    process_t *git = process_start(arena, arguments, "");
    GString *answer = git ? process_read_all(git) : NULL;
    if (git && process_finish(git))
        return g_string_truncate(answer, answer->len ? answer->len - 1 : 0)->str;
    if (complaint)
        *complaint = git ? git->complaint : "cannot run git";
    return NULL;
}

bool git_locate(arena_t *arena, const char *path, git_file_t *file)
{
    *file = (git_file_t){ask_git(arena, GIT("rev-parse", "--show-toplevel"), NULL), path};
    if (!file->top)
        return false;
    const char *absolute = arena_own(arena, realpath(path, NULL), free);
    if (!absolute)
        absolute = arena_own(arena, g_canonicalize_filename(path, file->top), g_free);
    if (!g_str_has_prefix(absolute, file->top) || absolute[strlen(file->top)] != '/')
        fail_at((place_t){.file = path}, "is outside the repository at %s", file->top);
    file->path = absolute + strlen(file->top) + 1;
    return true;
}

commit_list_t git_log(arena_t *arena, git_file_t file, const char *revisions, int64_t most)
{
    const char *complaint = NULL, *count = arena_printf(arena, "--max-count=%" PRId64, most);
    char *log = ask_git(arena,
                        GIT("-C", file.top, "log", "--first-parent", "--reverse", "--no-show-signature",
                            "--format=%H %h %cs %s", count, "--end-of-options", revisions, "--", file.path),
                        &complaint);
    if (!log)
        fail("%s is neither a folder nor a revision: %s", revisions, complaint);
    commit_list_t commits = {0};
    for (char **line = arena_split(arena, log, "\n"); *line; line++) {
        char **words = arena_own(arena, g_strsplit(*line, " ", 4), (GDestroyNotify)g_strfreev);
        if (g_strv_length(words) == 4)
            *VECTOR_ADD(arena, commits) = (commit_t){words[0], words[1], words[2], words[3]};
    }
    return commits;
}

process_t *git_open_objects(arena_t *arena, string_list_t names)
{
    GString *lines = arena_string(arena);
    VECTOR_EACH (name, names) {
        if (strchr(*name, '\n'))
            fail("a revision or a path in git cannot hold a line end");
        g_string_append_printf(lines, "%s\n", *name);
    }
    process_t *git =
        process_start(arena, GIT("cat-file", "--batch=/%(objecttype) %(objectsize)"), lines->str);
    if (!git)
        fail("cannot run git");
    return git;
}

const char *git_next_object(arena_t *arena, process_t *git, size_t *length)
{
    char *header = NULL;
    size_t capacity = 0;
    bool answered = getline(&header, &capacity, git->output) > 0;
    arena_own(arena, header, free);
    if (!answered) {
        process_finish(git);
        fail("git failed: %s", git->complaint);
    }
    if (g_str_has_suffix(header, " missing\n") || g_str_has_suffix(header, " ambiguous\n"))
        return NULL;
    *length = strtoull(strrchr(header, ' '), NULL, 10);
    if (*length > LIMIT_RESULTS_BYTES)
        fail("a committed file is larger than the limit of %d MiB", LIMIT_RESULTS_BYTES >> 20);
    char *bytes = arena_alloc(arena, *length + 1);
    if (fread(bytes, 1, *length + 1, git->output) != *length + 1)
        fail("git stopped in the middle of a file");
    return g_str_has_prefix(header, "/blob ") ? bytes : NULL;
}

const char *git_describe(arena_t *arena, const char *folder)
{
    return ask_git(arena, GIT("-C", folder, "describe", "--always", "--dirty", "--exclude=*"), NULL);
}
