/* Where each IR variable holds a value that will still be read.
 *
 * Instruction i reads its operands at point 2i and writes its result at point 2i + 1, so a result may share a
 * home with an operand that dies. Two variables interfere if their ranges have a point in common. */
#pragma once

#include "bench/planner/plan.h"

/* The points from `first` to `last`, both included. */
typedef struct {
    uint32_t first, last;
} live_range_t;

typedef struct {
    /* Rising and apart. A value that is never read has the one point at which it is written, and a parameter
     * that is read has point 0. */
    VECTOR(live_range_t) ranges;
    uint32_t reads, writes; /* in the code: a parameter's arrival is no write */
    uint64_t weight;        /* its reads and writes, each counting eight times more in each loop */
    bool crosses_blocks;    /* it is live on entry to some basic block */
} live_variable_t;

/* What ends at an instruction. */
typedef struct {
    bool a_dies, b_dies; /* the operand is a variable, and this value of it is not read again */
    bool result_unused;
} live_instruction_t;

typedef struct {
    live_variable_t *variables;
    live_instruction_t *instructions;
} liveness_t;

/* An argument that travels in registers stays live from its IR_ARGUMENT up to the call's reading point. With
 * no plan, none does. */
liveness_t liveness_analyse(arena_t *arena, const plan_t *plan, const ir_function_t *function);

bool liveness_at(const live_variable_t *variable, uint32_t point);

static inline uint32_t liveness_read_point(size_t instruction)
{
    return (uint32_t)instruction * 2;
}

static inline uint32_t liveness_write_point(size_t instruction)
{
    return (uint32_t)instruction * 2 + 1;
}
