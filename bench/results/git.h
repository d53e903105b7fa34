/* Results as they were committed, in the repository around the current folder. */
#pragma once

#include "bench/base/arena.h"
#include "bench/results/process.h"

typedef struct {
    const char *top;  /* of the working copy */
    const char *path; /* from there */
} git_file_t;

/* A path that exists is taken from the current folder, and any other from the top. False outside a
 * repository. */
bool git_locate(arena_t *arena, const char *path, git_file_t *file);

typedef struct {
    const char *id, *short_id, *date, *subject;
} commit_t;

typedef VECTOR(commit_t) commit_list_t;

/* The last `most` commits of a revision or range that changed the file, along first parents, oldest first. */
commit_list_t git_log(arena_t *arena, git_file_t file, const char *revisions, int64_t most);

/* Starts one process that gives each of the objects ("HEAD:results/sweep.csv") in turn. */
process_t *git_open_objects(arena_t *arena, string_list_t names);
/* The next one's bytes, or NULL if there is no such file. */
const char *git_next_object(arena_t *arena, process_t *git, size_t *length);

/* "1a2b3c4" or "1a2b3c4-dirty" for the repository around that folder, or NULL if there is none. */
const char *git_describe(arena_t *arena, const char *folder);
