/* Failures that are the input's doing. They unwind to the nearest attempt(), which is safe because all
 * memory belongs to arenas. A broken invariant is an assertion instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A place in a user's file. Zero means unknown; no file means no place. */
typedef struct {
    const char *file;
    uint32_t line, column;
} place_t;

#define NOWHERE ((place_t){0})

typedef enum {
    FAILURE_INPUT,       /* exit status 1 */
    FAILURE_USAGE,       /* exit status 2 */
    FAILURE_UNSUPPORTED, /* a cell's status: the strategy cannot run this program */
    FAILURE_NOFIT,       /* a cell's status: too large for the CPU's memory */
} failure_kind_t;

typedef struct {
    failure_kind_t kind;
    bool placed;          /* the message starts with its place */
    size_t folder_length; /* and with so much of a path before the file's name */
    char message[1024];   /* "file:line: what is wrong" */
} failure_t;

_Noreturn void fail_as(failure_kind_t kind, place_t place, const char *format, ...) G_GNUC_PRINTF(3, 4);
_Noreturn void fail_again(const failure_t *failure);

#define fail(...) fail_as(FAILURE_INPUT, NOWHERE, __VA_ARGS__)
#define fail_at(place, ...) fail_as(FAILURE_INPUT, place, __VA_ARGS__)
#define fail_usage(...) fail_as(FAILURE_USAGE, NOWHERE, __VA_ARGS__)
#define fail_unsupported(...) fail_as(FAILURE_UNSUPPORTED, NOWHERE, __VA_ARGS__)
#define fail_nofit(...) fail_as(FAILURE_NOFIT, NOWHERE, __VA_ARGS__)

/* Runs the work on this thread. If it fails, fills in the failure and returns false. */
bool attempt(void (*work)(void *context), void *context, failure_t *failure);

/* Prints the message on standard error and gives the exit status that goes with it. */
int failure_report(const failure_t *failure);
