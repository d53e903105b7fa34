/* The intermediate form of a C program: three-address code over scalar variables, optimised once for each
 * workload and CPU and then shared, unchanged, by every strategy.
 *
 * Values have 1, 2, 3 or 4 bytes. Only the 8051 has 3 (a pointer with a tag for its space), and the ADSP has
 * only 2 and 4. Offsets and sizes of memory are in cells. Structs never appear: the front end copies them
 * piecewise, passes them as a pointer that the callee copies from, and returns them through a hidden first
 * parameter. */
#pragma once

#include "bench/base/arena.h"
#include "bench/base/failure.h"
#include "bench/target/target.h"

/* Where a pointer is known to point. Only a target with separate_code needs to look. */
typedef enum {
    IR_SPACE_ANY,   /* told by the tag */
    IR_SPACE_DATA,  /* a global variable */
    IR_SPACE_CONST, /* a constant global */
    IR_SPACE_FRAME, /* a local object of this function, wherever its convention puts those */
} ir_space_t;

typedef enum {
    IR_NONE,
    IR_CONSTANT, /* `value`, zero-extended from its size */
    IR_VARIABLE, /* variables[index] */
    IR_GLOBAL,   /* the address of globals[index] + value; with 3 bytes it has its tag */
    IR_FUNCTION, /* a pointer to functions[index] */
    IR_OBJECT,   /* the address of the function's objects[index] + value, tagged likewise */
} ir_operand_kind_t;

typedef struct {
    ir_operand_kind_t kind;
    unsigned bytes;
    uint32_t index;
    uint32_t value;
} ir_operand_t;

typedef enum {
    IR_MOVE,     /* result = a */
    IR_EXTEND,   /* result = a, widened as is_signed says */
    IR_TRUNCATE, /* result = the low bytes of a */
    IR_TAG,      /* result (3 bytes) = a (2 bytes) with the tag of `space` */
    IR_NEGATE,
    IR_NOT,
    IR_ADD, /* a, b and result have one size, but a tagged pointer takes a b of 2 bytes and keeps its tag */
    IR_SUBTRACT,
    IR_AND,
    IR_OR,
    IR_XOR,
    IR_MULTIPLY, /* a and b have the result's size or half of it, and are then widened as is_signed says */
    IR_DIVIDE,
    IR_REMAINDER,
    IR_SHIFT_LEFT, /* b, the count, has the target's smallest size */
    IR_SHIFT_RIGHT,
    IR_LOAD,  /* result = memory at a + offset, in `space` */
    IR_STORE, /* memory at a + offset = b */
    IR_LABEL,
    IR_JUMP,
    IR_BRANCH,     /* to `label` if a `condition` b, else onward */
    IR_JUMP_TABLE, /* to table[a]; a has the smallest size and is known to be in range; at most 64 entries */
    /* Passes a as argument `position` of the IR_CALL that follows. A call's arguments come from last to
     * first, each as soon as it is computed. No label, jump, branch or other call comes between the first
     * of them and the call, and no variable that one names is written in that stretch after it is named. */
    IR_ARGUMENT,
    IR_CALL,   /* result (or none) = a(); a is an IR_FUNCTION for a direct call, else a pointer */
    IR_RETURN, /* a, or none */
} ir_op_t;

typedef enum { IR_EQ, IR_NE, IR_LT, IR_GE, IR_GT, IR_LE } ir_condition_t;

/* The sizes of a function's parameters and result. */
typedef struct {
    VECTOR(unsigned) parameter_bytes;
    unsigned result_bytes; /* 0 for void */
} ir_signature_t;

/* A constant operand of a commutative operation or a branch is b. The result may be one of the operands. */
typedef struct {
    ir_op_t op;
    ir_operand_t result, a, b;
    bool is_signed, is_volatile;
    ir_condition_t condition;
    ir_space_t space;
    int32_t offset;
    uint32_t label;
    const uint32_t *table;
    uint32_t table_count;
    uint32_t position;
    const ir_signature_t *signature; /* of a call; a direct call always matches its callee's */
    unsigned loop_depth;
    place_t place;
} ir_instruction_t;

/* A scalar whose address is never taken, or a temporary. It may be written any number of times. */
typedef struct {
    const char *name; /* NULL for a temporary */
    unsigned bytes;
} ir_variable_t;

/* A local that must be in memory: an array, a struct, or a scalar that is volatile or has its address taken.
 */
typedef struct {
    const char *name;
    uint32_t cells;
} ir_object_t;

enum { IR_NO_BANK = -1 };

typedef struct {
    const char *name; /* unique in the program */
    place_t place;
    ir_signature_t signature;
    VECTOR(ir_variable_t) variables; /* the parameters come first */
    VECTOR(ir_object_t) objects;
    VECTOR(ir_instruction_t) code; /* never runs off its end */
    uint32_t label_count;
    int pinned_bank; /* by #pragma bank, or IR_NO_BANK */
    bool address_taken;
} ir_function_t;

/* An initial value: a constant, or the address of a global or a function. */
typedef struct {
    uint32_t offset;
    ir_operand_t value;
} ir_initial_t;

typedef struct {
    const char *name; /* unique in the program */
    place_t place;
    uint32_t cells;
    bool is_const;
    VECTOR(ir_initial_t) initials; /* by rising offset; the rest is zero */
} ir_global_t;

/* Only what main can reach, in source order. */
typedef struct {
    const target_t *target;
    VECTOR(ir_function_t) functions;
    VECTOR(ir_global_t) globals;
    uint32_t main_index;
} ir_program_t;

/* The third byte of an 8051 pointer, as SDCC has it. A null pointer is all zeros. */
enum { IR_TAG_EXTERNAL = 0x00, IR_TAG_INTERNAL = 0x40, IR_TAG_CODE = 0x80 };
