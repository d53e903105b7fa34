/* One row of results: a cell's key, how it ended and its figures. Rows point at their strings and own
 * none, so a sweep's rows can share theirs. */
#pragma once

#include "bench/base/arena.h"
#include "bench/base/cause.h"

#include <inttypes.h>
#include <stdbool.h>

typedef enum {
    STATUS_OK,
    STATUS_WRONG,
    STATUS_FAULT,
    STATUS_TIMEOUT,
    STATUS_OVERFLOW,
    STATUS_NOFIT,
    STATUS_UNSUPPORTED,
    STATUS_COUNT
} status_t;

extern const char *const status_names[STATUS_COUNT];

/* In the order of the columns. Those up to FIGURE_COUNT are stored; the rest are derived. */
typedef enum {
    METRIC_CYCLES,
    METRIC_INSTRUCTIONS,
    METRIC_CODE_BYTES,
    METRIC_COMMON_BYTES,
    METRIC_DATA_BYTES,
    METRIC_NEAR_BYTES,
    METRIC_HW_STACK_BYTES,
    METRIC_SOFT_STACK_BYTES,
    METRIC_CALLS,
    METRIC_BANK_SWITCHES,
    METRIC_CAUSES, /* METRIC_CAUSES + cause */
    METRIC_IRQ_CYCLES = METRIC_CAUSES + CAUSE_COUNT,
    METRIC_IRQ_STACK_BYTES,
    FIGURE_COUNT,
    METRIC_STACK = FIGURE_COUNT, /* both stacks */
    METRIC_COUNT
} metric_t;

typedef struct {
    const char *name; /* of its column */
    const char *unit;
    bool is_cost; /* more of it is a regression */
} metric_info_t;

extern const metric_info_t metrics[METRIC_COUNT];

/* An unknown name is wrong usage of that option ("--rank-by"). */
metric_t metric_named(arena_t *arena, const char *option, const char *name);

typedef enum { IRQ_UNTESTED, IRQ_SAFE, IRQ_UNSAFE } irq_safety_t;

extern const char *const irq_safety_names[];

enum { KEY_CPU, KEY_WORKLOAD, KEY_PARAMS, KEY_STRATEGY, KEY_BANK, KEY_COUNT };

extern const char *const key_names[KEY_COUNT];

#define FLAT_BANK "flat"
#define RESULT_FORMAT "0x%04" PRIX32

/* All zeros is an ok row without figures. No part of the key is NULL; the other strings may be. */
typedef struct {
    union {
        struct {
            const char *cpu, *workload, *params, *strategy, *bank;
        };
        const char *key[KEY_COUNT];
    };
    const char *workload_hash, *image_hash, *note;
    status_t status;
    irq_safety_t irq_safe;
    bool has_result;
    uint32_t result;
    uint32_t line;               /* in the file that it was read from */
    uint32_t fullest_bank_bytes; /* known only when it is measured: it is no column */
    uint32_t present;            /* a bit for each figure */
    int64_t figures[FIGURE_COUNT];
} row_t;

typedef VECTOR(row_t) row_list_t;

void row_set(row_t *row, metric_t metric, int64_t value);
/* A row that is not ok has no figures, whatever was set. */
bool row_has(const row_t *row, metric_t metric);
/* Zero where it is absent. */
int64_t row_get(const row_t *row, metric_t metric);

/* "split-fp" for "split-fp:alloc=loop". */
const char *strategy_family(arena_t *arena, const char *strategy);
bool bank_is_flat(const char *bank);
/* "8051 fib.c N=4 split-fp/trampoline", for messages. */
const char *row_name(arena_t *arena, const row_t *row);
/* "split-fp" when flat, else "split-fp/trampoline". */
const char *choice_name(arena_t *arena, const char *strategy, const char *bank);

/* Orders by the first `parts` parts of the key, with params in numeric order. */
int row_compare(const row_t *a, const row_t *b, size_t parts);
void rows_sort(row_list_t rows);
/* The different values of one part of the key, in order. */
string_list_t rows_distinct(arena_t *arena, row_list_t rows, size_t part);
