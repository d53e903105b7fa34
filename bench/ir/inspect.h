/* Questions about operands and instructions, and a program's text and validity. */
#pragma once

#include "bench/ir/ir.h"

static inline uint32_t ir_mask(unsigned bytes)
{
    return (uint32_t)((UINT64_C(1) << 8 * bytes) - 1);
}

static inline ir_operand_t ir_constant(unsigned bytes, uint32_t value)
{
    return (ir_operand_t){.kind = IR_CONSTANT, .bytes = bytes, .value = value & ir_mask(bytes)};
}

static inline ir_operand_t ir_variable(const ir_function_t *function, size_t index)
{
    return (ir_operand_t){IR_VARIABLE, function->variables.items[index].bytes, (uint32_t)index, 0};
}

static inline ir_operand_t ir_add_variable(arena_t *arena, ir_function_t *function, const char *name,
                                           unsigned bytes)
{
    *VECTOR_ADD(arena, function->variables) = (ir_variable_t){name, bytes};
    return ir_variable(function, function->variables.count - 1);
}

static inline bool ir_same(ir_operand_t left, ir_operand_t right)
{
    return left.kind == right.kind && left.bytes == right.bytes && left.index == right.index &&
           left.value == right.value;
}

/* An instruction reads a and b and writes its result; those that it lacks are IR_NONE. */
#define IR_EACH_READ(operand, instruction)                                                                   \
    for (__typeof__(&(instruction)->a) operand = &(instruction)->a; operand;                                 \
         operand = operand == &(instruction)->a ? &(instruction)->b : NULL)

static inline bool ir_falls_through(const ir_instruction_t *instruction)
{
    return instruction->op != IR_JUMP && instruction->op != IR_JUMP_TABLE && instruction->op != IR_RETURN;
}

/* The number of labels that it may go to. */
static inline uint32_t ir_target_count(const ir_instruction_t *instruction)
{
    return instruction->op == IR_JUMP || instruction->op == IR_BRANCH ? 1 : instruction->table_count;
}

static inline uint32_t ir_target(const ir_instruction_t *instruction, uint32_t index)
{
    return instruction->op == IR_JUMP_TABLE ? instruction->table[index] : instruction->label;
}

/* Whether all that it does is to give its result a value. */
static inline bool ir_is_pure(const ir_instruction_t *instruction)
{
    return instruction->op <= IR_LOAD && !instruction->is_volatile;
}

static inline bool ir_is_commutative(ir_op_t op)
{
    return op == IR_ADD || (op >= IR_AND && op <= IR_MULTIPLY);
}

static inline ir_condition_t ir_negated(ir_condition_t condition)
{
    return (ir_condition_t)(condition ^ 1);
}

/* The condition that holds with the operands exchanged. */
static inline ir_condition_t ir_mirrored(ir_condition_t condition)
{
    return (ir_condition_t[]){IR_EQ, IR_NE, IR_GT, IR_LE, IR_LT, IR_GE}[condition];
}

/* Swaps a and b if the instruction is a branch or commutative. */
void ir_exchange_operands(ir_instruction_t *instruction);
/* Puts a constant, or failing that an address, of a branch or a commutative operation in b. */
void ir_order_operands(ir_instruction_t *instruction);

/* The space of the global or object that an operand points into; IR_SPACE_ANY for any other operand. */
ir_space_t ir_space_of(const ir_program_t *program, ir_operand_t address);

void ir_print_instruction(GString *out, const ir_program_t *program, const ir_function_t *function,
                          const ir_instruction_t *instruction);
void ir_print(GString *out, const ir_program_t *program);

/* NULL if the program keeps every rule in ir.h, or else the first breach. */
const char *ir_verify(arena_t *arena, const ir_program_t *program);
