/* A folder of nightly results. A night's files are named by its time and commit, so they sort in order,
 * and none is ever written again. */
#pragma once

#include "bench/base/arena.h"

/* Makes the folder, and holds it until this process ends. Fails if another holds it. */
void nights_lock(arena_t *arena, const char *folder);

/* The path of the latest night's CSV, or NULL. */
const char *nights_latest(arena_t *arena, const char *folder);

/* A path without an extension that sorts after the latest night's. The commit may be NULL. */
const char *nights_next_stem(arena_t *arena, const char *folder, const char *commit);

/* A line for each program and library that could affect the results or the report. */
void nights_append_versions(arena_t *arena, GString *out);
