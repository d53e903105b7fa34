/* What `tune` is asked for: the figure to make small and the limits to stay within. */
#pragma once

#include "bench/asm/link.h"
#include "bench/results/budget.h"

typedef struct {
    metric_t minimize;
    budget_t fit;
    uint32_t bank_bytes; /* the most that one bank may hold; 0 leaves it to the machine */
    bool interrupts;     /* only what is safe under interrupts will do */
} goal_t;

/* Whether the metric is to be made small or has a limit. */
bool goal_concerns(const goal_t *goal, metric_t metric);
/* Whether any of those is measured only under interrupts. */
bool goal_needs_irq_figures(const goal_t *goal);
/* What a bank of that program's machine may hold. */
uint32_t goal_bank_bytes(const goal_t *goal, const program_t *program);
/* Whether the row is ok and within every limit. */
bool goal_allows(const goal_t *goal, const row_t *row);
/* Of a row that is not allowed: whether a limit or the size of a memory is the reason. */
bool goal_lacks_room(const goal_t *goal, const row_t *row);
/* "code_bytes is 9,000, 808 over; ...", or the status and note of a row that is not ok. */
const char *goal_shortfall(arena_t *arena, const goal_t *goal, const row_t *row);

/* Negative if `a` is better. What is allowed comes first, then the nearest misses, then what did not run.
 * Ties go to fewer cycles, bytes of code, stack and data. */
int goal_compare(const goal_t *goal, const row_t *a, const row_t *b);
