/* What the optimiser's passes over one function share. A pass either edits the code in place, or emits new
 * code and commits it. Until the last pass, each call's arguments stay directly before it. */
#pragma once

#include "bench/ir/inspect.h"

typedef struct {
    arena_t *arena;
    arena_t *scratch; /* cleared between rounds */
    const ir_program_t *program;
    ir_function_t *function;
    __typeof__(((ir_function_t *)0)->code) output;
    bool changed;
} pass_t;

/* A parameter counts as written once, at no position. */
typedef struct {
    uint32_t reads, writes;
    uint32_t read_at, written_at; /* the last of each */
} usage_t;

typedef struct {
    uint32_t position;
    uint32_t uses, first_use, last_use;
} label_use_t;

/* From a label to the last jump that leads back into the stretch. */
typedef struct {
    uint32_t header, end;
    uint32_t first_entry; /* the earliest jump into it, or the header if none is earlier */
} loop_t;

#define NO_POSITION UINT32_MAX
#define SCRATCH_ARRAY(pass, type, count) ARENA_ARRAY((pass)->scratch, type, count)

void pass_emit(pass_t *pass, const ir_instruction_t *instruction);
void pass_commit(pass_t *pass);
ir_operand_t pass_temporary(pass_t *pass, unsigned bytes);
bool pass_is_parameter(const pass_t *pass, size_t variable);
/* Whether it is a variable that the source does not name. */
bool pass_is_temporary(const pass_t *pass, ir_operand_t operand);
/* By variable. */
usage_t *pass_usage(pass_t *pass);
/* By label. */
label_use_t *pass_labels(pass_t *pass);
/* The loop that starts at the position; its end is the header if nothing jumps back there. */
loop_t pass_loop_at(const pass_t *pass, const label_use_t *labels, uint32_t position);
/* Whether the only way back to the loop's header is a test of a variable at its end. */
bool pass_ends_by_testing(const pass_t *pass, const label_use_t *labels, loop_t loop);
/* The constant by which the loop raises the counter, once and just before its test; 0 if it does otherwise.
 */
uint32_t pass_counter_step(const ir_instruction_t *header, const ir_instruction_t *test);
/* False if there is no loop. */
bool pass_set_loop_depths(pass_t *pass);

static inline bool pass_touches(const ir_instruction_t *instruction, ir_operand_t variable)
{
    return ir_same(instruction->result, variable) || ir_same(instruction->a, variable) ||
           ir_same(instruction->b, variable);
}

static inline bool pass_ends_block(const ir_instruction_t *instruction)
{
    return instruction->op == IR_BRANCH || !ir_falls_through(instruction);
}

/* All the bits up to the highest that is set. */
static inline uint32_t pass_fill_bits(uint32_t bits)
{
    return bits ? UINT32_MAX >> __builtin_clz(bits) : 0;
}

/* Runs all the passes. */
void ir_improve(pass_t *pass);

/* The passes, each in the file of its name. */
void pass_flow(pass_t *pass);
void pass_coalesce(pass_t *pass);
void pass_split(pass_t *pass);
/* Gives the most that each variable is ever set to. */
const uint32_t *pass_simplify(pass_t *pass);
/* Removes dead code, and gives the bits of each variable that matter. */
const uint32_t *pass_demand(pass_t *pass);
void pass_narrow(pass_t *pass, const uint32_t *ceilings, const uint32_t *demands);
void pass_hoist(pass_t *pass);
void pass_loops(pass_t *pass);
void pass_schedule(pass_t *pass);
