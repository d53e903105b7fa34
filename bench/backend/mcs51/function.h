/* The upper layer of the 8051's back end, which turns one IR function into operations on values.
 *
 * A statement is an IR instruction together with those that are folded into it. */
#pragma once

#include "bench/backend/mcs51/operations.h"
#include "bench/codegen/homes.h"

typedef enum {
    VARIABLE_HOMED,
    VARIABLE_FOLDED, /* its instruction is carried out as part of the one that reads it */
    VARIABLE_KEPT,   /* it waits in any free registers for the very next statement */
} variable_kind_t;

typedef struct {
    variable_kind_t kind;
    const ir_instruction_t *definition; /* if folded */
    unsigned needed_bytes;              /* the low ones that its reader looks at */
} variable_t;

typedef struct {
    uint32_t statement;          /* the index of the instruction that it is part of */
    uint32_t call;               /* of an argument */
    plan_interface_t *interface; /* of an argument or a call */
    register_set_t reads;        /* of a statement: the homes of its operands */
} step_t;

typedef struct {
    unsigned number;
    cause_t cause;
} saved_register_t;

typedef struct {
    emitter_t out;
    codegen_t *gen;
    const ir_function_t *ir;
    homes_request_t request;
    homes_t homes;
    variable_t *variables;
    step_t *steps;
    label_t *labels;
    register_set_t usable; /* the registers for variables that the function may change */
    space_t object_space;

    uint32_t index; /* of the present statement */
    value_t kept;   /* what the last one left for it */

    /* Registers that were pushed for a call are popped only when they are next needed. */
    VECTOR(saved_register_t) saved;
    register_set_t stale;     /* their values are on the stack alone */
    bool arguments_begun;     /* a call's arguments are being put on a stack */
    GHashTable *call_effects; /* from a record that leaves the function to what happens there */
} function_t;

/* A run-time routine for arithmetic, and where it has its operands and its result. */
typedef struct {
    const char *name;
    register_list_t a, b, result;
} routine_t;

/* checks.c */

/* Fails at a line of a strategy's header that asks for what compiled code cannot do. */
void mcs51_check_strategies(const codegen_t *gen);

/* folding.c */

/* Fills in `variables`, `steps` and the request for homes. */
void mcs51_fold(function_t *function);
/* Its result is just some bytes of its operand, with constants for the others. */
bool mcs51_is_view(const ir_instruction_t *instruction);
/* A load or store that must look at its pointer's tag. */
bool mcs51_is_generic(const ir_instruction_t *instruction);
/* The instruction that is folded into the operand, or NULL. */
const ir_instruction_t *mcs51_folded(const function_t *function, ir_operand_t operand);

/* operands.c */

space_t mcs51_stack_space(const codegen_t *gen, const convention_t *convention);
value_t mcs51_operand(function_t *function, ir_operand_t operand);
/* The value of a view, or of a load that is not generic. */
value_t mcs51_look_at(function_t *function, const ir_instruction_t *instruction);
/* What a load or a store reaches; if it is generic, as if the tag said external RAM. */
value_t mcs51_memory(function_t *function, const ir_instruction_t *instruction, unsigned count);
value_t mcs51_through_pointer(emitter_t *out, value_t pointer, area_t area, unsigned count);
value_t mcs51_home(function_t *function, uint32_t variable);
/* A part of the function's own block of arguments. */
value_t mcs51_own_argument(function_t *function, uint32_t offset_cells, unsigned count);
value_t mcs51_in_static_frame(emitter_t *out, const convention_t *convention, asm_value_t address,
                              unsigned count);
/* Where the present statement's result goes, best in the registers of `source` if it is kept. */
value_t mcs51_result(function_t *function, const value_t *source);

/* statements.c */

void mcs51_statement(function_t *function, const ir_instruction_t *instruction);
/* Gives the operand, with any operation folded into it, to a place that is not a variable. */
void mcs51_send(function_t *function, ir_operand_t operand, const value_t *destination, cause_t cause);

/* routines.c */

/* NULL if the instruction is done in line. */
const routine_t *mcs51_routine_for(const ir_instruction_t *instruction);
void mcs51_use_routine(function_t *function, const ir_instruction_t *instruction, const routine_t *routine);
void mcs51_load_generic(function_t *function, const ir_instruction_t *instruction);
void mcs51_store_generic(function_t *function, const ir_instruction_t *instruction);

/* calls.c */

void mcs51_argument(function_t *function, const ir_instruction_t *instruction);
void mcs51_call(function_t *function, const ir_instruction_t *instruction);
/* Pushes the live registers that the step clobbers. Gives the number that were already saved. */
size_t mcs51_save_registers(function_t *function, uint32_t step, cause_t cause);
/* Notes that the registers saved since then have lost their values. */
void mcs51_lose_registers(function_t *function, size_t already_saved);
void mcs51_restore_registers(function_t *function, register_set_t needed);
/* From where a call or a routine has left it. */
void mcs51_take_result(function_t *function, const register_list_t *registers);
void mcs51_push_register(emitter_t *out, unsigned number, cause_t cause);
void mcs51_pop_register(emitter_t *out, unsigned number, cause_t cause);

/* improve.c */

/* Tells the optimiser what the code elsewhere does, to which the records after `last` call or jump. */
void mcs51_note_call(function_t *function, asm_record_t *last, register_set_t reads, register_set_t writes);
void mcs51_improve(function_t *function);
void mcs51_join_seams(peephole_t *peephole, peephole_step_t *first, void *context);
