/* What the parts that turn trees into the intermediate form share. They write plain code, with a temporary
 * for each value, and leave all cleverness to the optimiser. */
#pragma once

#include "bench/cc/tree.h"
#include "bench/ir/inspect.h"

/* Where a value is kept: in a variable, or else in memory at address + offset. */
typedef struct {
    ir_operand_t variable, address;
    uint32_t offset;
    ir_space_t space;
    const type_t *type;
    unsigned shift, width; /* of a bit-field */
} location_t;

/* An assignment such as += that is being lowered. */
typedef struct {
    location_t location;
    ir_operand_t old_value;
} update_t;

/* An object that holds a struct within one statement. */
typedef struct {
    ir_operand_t address;
    uint32_t busy_in_statement;
} holder_t;

typedef struct {
    arena_t *arena;
    const types_t *types;
    const target_t *target;
    ir_program_t *program;
    GHashTable *externals; /* definitions by name */

    const symbol_t *symbol; /* of the function being lowered */
    ir_function_t function;
    place_t place;
    update_t *update;
    VECTOR(holder_t) holders;
    uint32_t statement_number;
} lowering_t;

/* link.c */

/* The definition that a declaration stands for, with its home set. */
const symbol_t *lower_resolve(lowering_t *lowering, symbol_t *symbol, place_t place);
/* A nameless constant global with the initial value that the symbol has. */
ir_operand_t lower_template(lowering_t *lowering, const symbol_t *symbol);

/* emit.c */

/* The size of a value of the type; a struct is known by its address. */
unsigned lower_bytes(const lowering_t *lowering, const type_t *type);
ir_operand_t lower_temporary(lowering_t *lowering, unsigned bytes);
ir_operand_t lower_object(lowering_t *lowering, const char *name, const type_t *type);
uint32_t lower_new_label(lowering_t *lowering);
void lower_emit(lowering_t *lowering, ir_instruction_t instruction);
void lower_move(lowering_t *lowering, ir_operand_t variable, ir_operand_t value);
void lower_control(lowering_t *lowering, ir_op_t op, uint32_t label);
void lower_branch(lowering_t *lowering, ir_operand_t a, ir_condition_t condition, bool is_signed,
                  ir_operand_t b, uint32_t label);
ir_operand_t lower_operation(lowering_t *lowering, ir_op_t op, bool is_signed, ir_operand_t a,
                             ir_operand_t b);
ir_operand_t lower_resize(lowering_t *lowering, ir_operand_t value, unsigned bytes, bool is_signed);
ir_operand_t lower_convert(lowering_t *lowering, ir_operand_t value, const type_t *from, const type_t *to);
/* The bits of the value from `shift` up, `width` of them, as a number. */
ir_operand_t lower_extract(lowering_t *lowering, ir_operand_t value, unsigned shift, unsigned width,
                           bool is_signed);

/* location.c */

location_t location_at(const lowering_t *lowering, ir_operand_t address, const type_t *type);
location_t location_of_symbol(lowering_t *lowering, symbol_t *symbol);
location_t location_of_member(location_t whole, const member_t *member, const type_t *type);
/* Room for a struct until the end of the statement. */
location_t location_for_holding(lowering_t *lowering, const type_t *type);
ir_operand_t location_pointer(lowering_t *lowering, location_t location);
ir_operand_t location_read(lowering_t *lowering, location_t location);
void location_write(lowering_t *lowering, location_t location, ir_operand_t value);
/* Copies a whole array or struct, or with no source clears it. */
void location_fill(lowering_t *lowering, location_t destination, const location_t *source);

/* lower_expression.c and lower_statement.c */

ir_operand_t lower_value(lowering_t *lowering, const node_t *node);
/* Goes to the label if the node's truth is as given. */
void lower_test(lowering_t *lowering, const node_t *node, bool truth, uint32_t label);
/* Gives its first value to a place that the node cannot refer to. */
void lower_into(lowering_t *lowering, location_t destination, const node_t *node);
void lower_initialization(lowering_t *lowering, location_t whole, const symbol_t *symbol);
void lower_statement(lowering_t *lowering, const node_t *node);
ir_function_t lower_function(lowering_t *lowering, const symbol_t *symbol);
