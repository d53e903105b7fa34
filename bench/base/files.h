/* Reading and writing whole files. Everything here fails with the file's name and the reason. */
#pragma once

#include "bench/base/arena.h"

#include <stdbool.h>

/* The bytes as they are, with a NUL after them. */
char *file_read(arena_t *arena, const char *path, size_t limit_bytes, size_t *length);

/* Refuses a pipe or a device, which could not be read twice and might never end. */
void file_check_ordinary(const char *path);

/* An ordinary file's text without a byte-order mark or trailing Ctrl-Z, and with every line ending in one LF.
 */
char *file_read_text(arena_t *arena, const char *path);
/* The same for bytes that are already in memory; the name is for errors. */
char *text_normalize(arena_t *arena, const char *name, const char *bytes, size_t length);

/* Replaces the file whole or leaves it as it was. "-" is standard output. A file that this process has
 * read is refused. */
void file_write(const char *path, const void *bytes, size_t length);

/* Finds out before long work that its file could not be written. */
void file_check_writable(arena_t *arena, const char *path);

/* Whether the name ends with one of the blank-separated extensions (".fs .fth"), in either case. */
bool file_has_extension(const char *path, const char *extensions);
const char *file_base_name(arena_t *arena, const char *path);
/* The base name without its extension. */
const char *file_bare_name(arena_t *arena, const char *path);
/* The names in a folder, sorted by bytes, without hidden ones. */
string_list_t folder_list(arena_t *arena, const char *path);

/* A path among the files that come with the program: "strategies/8051", "workloads", "include". */
const char *shared_path(arena_t *arena, const char *relative);
