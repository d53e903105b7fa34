/* Runs git and gnuplot. No shell is involved, so arguments stay text. */
#pragma once

#include "bench/base/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    arena_t *arena;
    GPid id;
    FILE *output;
    int errors_descriptor;
    const char *complaint; /* once it has finished, what it wrote on standard error */
} process_t;

/* Starts a program from PATH with this text as its standard input; NULL if it cannot be started. The
 * arguments end with NULL. A process that is not finished is stopped with the arena. */
process_t *process_start(arena_t *arena, const char *const *arguments, const char *input);
/* The rest of its standard output. */
GString *process_read_all(process_t *process);
/* Waits for it, and gives whether it succeeded. */
bool process_finish(process_t *process);
