/* The simplifier walks the code once, knowing at each point which earlier writes are sure to have happened
 * and to stand, and the most that each variable can hold. simplify.c keeps that knowledge; rules.c and
 * memory.c rewrite instructions with it. */
#pragma once

#include "bench/ir/pass.h"

typedef struct {
    uint32_t written_at;   /* the count of emitted instructions when it last changed */
    bool is_certain;       /* every path to here went through that write */
    uint32_t maximum;      /* here */
    uint32_t maximum_yet;  /* anywhere before here */
    uint32_t maximum_ever; /* by a rough look at all its writes */
    uint32_t ceiling;      /* of the writes before here */
    uint32_t reads, writes;
} fact_t;

typedef struct {
    uint32_t variable, written_at;
} change_t;

typedef struct {
    pass_t *pass;
    VECTOR(fact_t) facts; /* by variable */
    VECTOR(change_t) changes;
    uint32_t memory_written_at; /* or might have been */
    place_t place;
} simplifier_t;

/* Simplifies the instruction and emits what is left of it. */
void simplify_emit(simplifier_t *simplifier, ir_instruction_t instruction);
/* The value of a new operation, which is itself simplified. */
ir_operand_t simplify_compute(simplifier_t *simplifier, ir_op_t op, unsigned bytes, bool is_signed,
                              ir_operand_t a, ir_operand_t b);
/* Whether the operand still has the value that it had at that emitted instruction. */
bool simplify_is_unchanged(const simplifier_t *simplifier, ir_operand_t operand,
                           const ir_instruction_t *since);
/* The emitted instruction that last wrote the operand, if every path has been through it; else NULL. */
const ir_instruction_t *simplify_writer(const simplifier_t *simplifier, ir_operand_t operand);
/* Whether the operand is the result of this operation on operands that still stand; if so, copies it. */
bool simplify_source(const simplifier_t *simplifier, ir_operand_t operand, ir_op_t op,
                     ir_instruction_t *source);
/* The same, if the operand has no other use, so that the operation will die. */
bool simplify_sole_source(const simplifier_t *simplifier, ir_operand_t operand, ir_op_t op,
                          ir_instruction_t *source);
uint32_t simplify_maximum(const simplifier_t *simplifier, ir_operand_t operand);

/* Each of these makes at most one change to the instruction, and says whether it did. */
bool simplify_by_rules(simplifier_t *simplifier, ir_instruction_t *instruction);
bool simplify_branch(simplifier_t *simplifier, ir_instruction_t *branch);
bool simplify_access(simplifier_t *simplifier, ir_instruction_t *access);
bool simplify_repetition(simplifier_t *simplifier, ir_instruction_t *instruction);

/* Keeps the result and the place, and returns true. */
bool simplify_become(ir_instruction_t *instruction, ir_op_t op, ir_operand_t a, ir_operand_t b);
bool simplify_become_copy(ir_instruction_t *instruction, ir_operand_t value);
/* Moves the address by so many cells, if that leaves it within its global or object. */
bool simplify_displace(const simplifier_t *simplifier, ir_operand_t *address, int64_t cells);
/* Whether the value is the same in fewer bytes, widened as is_signed says. */
bool simplify_fits(const simplifier_t *simplifier, ir_operand_t value, unsigned bytes, bool is_signed);
/* Cuts a and b down to the size. */
void simplify_truncate_operands(simplifier_t *simplifier, ir_instruction_t *instruction, unsigned bytes);
/* The space that a tagged pointer is known to point into, or IR_SPACE_ANY. */
ir_space_t simplify_space(const simplifier_t *simplifier, ir_operand_t pointer);
