/* A function's code between instruction selection and instruction records. An op is a 6801 instruction whose
 * operand may still be a variable without a place, or it stands for a macro of the strategy. Keeping places
 * open lets the optimiser find the variables that need no memory before the frame is laid out. */
#pragma once

#include "bench/asm/m6801/encode.h"
#include "bench/codegen/homes.h"

/* Pseudo-registers: words of the direct page. */
enum {
    PSEUDO_UPPER, /* with D, holds 32 bits */
    PSEUDO_R0,    /* r0 to r7, for arguments and variables */
    PSEUDO_NAMED_COUNT = PSEUDO_R0 + 8,
    PSEUDO_RIGHT = PSEUDO_NAMED_COUNT, /* with X, the second operand of a 32-bit routine */
    PSEUDO_T0,                         /* temporaries, which last for one statement */
    PSEUDO_COUNT = PSEUDO_T0 + 16,
    FIRST_PSEUDO_NUMBER = 10, /* in a convention's register sets, after the CPU's own */
};

typedef enum {
    AREA_NONE,
    AREA_ABSOLUTE, /* at `offset`; as an immediate operand, that number */
    AREA_GLOBAL,
    AREA_FUNCTION,
    AREA_OBJECT,
    AREA_VARIABLE, /* in the frame */
    AREA_SAVED,    /* the frame's copy of a preserved pseudo-register */
    AREA_OUTGOING, /* the static arguments of calls[index] */
    AREA_PSEUDO,
    AREA_POINTED, /* at X + offset */
    AREA_ELEMENT, /* in an object, with X as far above the frame's base as the element is into the object */
    AREA_LABEL,
} area_t;

typedef struct {
    unsigned area : 4;
    unsigned immediate : 1; /* the address itself, */
    unsigned part : 2;      /* or this asm_part_t of it */
    unsigned is_volatile : 1;
    unsigned index : 24;
    int32_t offset;
} operand_t;

#define NO_OPERAND ((operand_t){0})

typedef enum {
    OP_DELETED,
    OP_INSTRUCTION,
    OP_LABEL,
    OP_BASE,     /* X = the frame's base */
    OP_ADDRESS,  /* LDD or ADDD of a stacked object's address; of the base, if the operand is an element */
    OP_PUSH,     /* operand.offset bytes of D, or X if the mnemonic is PSHX, for calls[operand.index] */
    OP_CALL,     /* calls[operand.index] */
    OP_ROUTINE,  /* a call of the run-time */
    OP_DISPATCH, /* jumps through the table that follows, by B */
    OP_CASE,     /* an entry of the table */
    OP_TABLE_END,
    OP_RETURN,
} op_kind_t;

/* What ops read and write. `registers` has the instruction table's bits and then the bytes of the
 * pseudo-registers; `variables` has the bytes of as many variables as fit. */
typedef struct {
    uint64_t registers, variables;
} contents_t;

typedef struct {
    op_kind_t kind;
    m6801_mnemonic_t mnemonic;
    operand_t operand;
    const char *routine;
    cause_t cause;
    const place_t *place;
    uint32_t pushed_bytes; /* on the frame's stack, since `enter` */
    bool jumps, stops;     /* it may go to its operand; it never goes on to the next op */
    bool reads_memory, writes_memory;
    contents_t reads, writes;
    uint64_t live_after; /* registers */
} op_t;

typedef struct {
    const ir_instruction_t *ir;
    plan_interface_t interface;
} call_t;

typedef struct value value_t;

/* The function being compiled. */
typedef struct {
    codegen_t *gen;
    arena_t *arena;
    const ir_function_t *ir;
    bool is_6801;     /* it has D, MUL, ABX and PSHX */
    bool stacked;     /* its frame is reached through X */
    bool small_frame; /* an index offset is sure to reach all of it */
    homes_request_t request;
    homes_t homes;
    register_set_t saved;   /* the preserved pseudo-registers that it changes */
    uint8_t *variable_bits; /* one more than each variable's first bit in a contents_t, or 0 */
    VECTOR(call_t) calls;
    VECTOR(op_t) ops;
    uint32_t label_count; /* the IR's come first */

    /* While instructions are selected: */
    cause_t cause;
    const place_t *place;
    uint32_t pushed_bytes;
    unsigned next_temporary;
    const value_t *waiting_argument; /* in the first temporaries, until the call takes it in D */
    const value_t *pointer_in_x;
    ir_operand_t in_d; /* the variable that the last statement left there */
} function_t;

static inline operand_t immediate(int32_t number)
{
    return (operand_t){.area = AREA_ABSOLUTE, .immediate = true, .offset = number};
}

static inline operand_t pseudo(unsigned index)
{
    return (operand_t){.area = AREA_PSEUDO, .index = index};
}

/* As a convention names it. */
static inline register_set_t pseudo_set(unsigned index)
{
    return (register_set_t)1 << (FIRST_PSEUDO_NUMBER + index);
}

static inline operand_t label_operand(uint32_t label)
{
    return (operand_t){.area = AREA_LABEL, .index = label};
}

static inline bool is_number(operand_t operand)
{
    return operand.immediate && operand.area == AREA_ABSOLUTE;
}

static inline bool is_the_number(operand_t operand, int32_t number)
{
    return is_number(operand) && operand.offset == number;
}

static inline bool same_operand(operand_t one, operand_t other)
{
    return memcmp(&one, &other, sizeof one) == 0;
}

/* A pointer may point there. */
static inline bool is_exposed(operand_t operand)
{
    return !operand.immediate &&
           (operand.area == AREA_ABSOLUTE || operand.area == AREA_GLOBAL || operand.area == AREA_OBJECT ||
            operand.area == AREA_POINTED || operand.area == AREA_ELEMENT);
}

/* It lies wherever a pointer says, and so may be any exposed place. */
static inline bool is_anonymous(operand_t operand)
{
    return is_exposed(operand) && operand.area != AREA_GLOBAL && operand.area != AREA_OBJECT;
}

/* Using it puts the frame's base in X. That changes N, Z and V, as the instruction does anyway, but not C. */
static inline bool needs_base(const function_t *function, operand_t operand)
{
    return function->stacked &&
           (operand.area == AREA_VARIABLE || operand.area == AREA_OBJECT || operand.area == AREA_SAVED);
}

static inline bool is_instruction(const op_t *op, m6801_mnemonic_t mnemonic)
{
    return op->kind == OP_INSTRUCTION && op->mnemonic == mnemonic;
}

/* One byte of a word operand; 0 is the low one. */
operand_t m6801_byte_of(operand_t word, unsigned byte);
/* A convention's registers as the `registers` of a contents_t. */
uint64_t m6801_contents_of(register_set_t registers);
bool m6801_is_load(m6801_mnemonic_t mnemonic);
bool m6801_is_store(m6801_mnemonic_t mnemonic);

/* Adds an op that reads and writes those registers. */
op_t *m6801_add_op(function_t *function, op_kind_t kind, operand_t operand, uint64_t reads, uint64_t writes);
/* Makes the op another instruction. */
void m6801_set_instruction(const function_t *function, op_t *op, m6801_mnemonic_t mnemonic,
                           operand_t operand);
void m6801_put(function_t *function, m6801_mnemonic_t mnemonic, operand_t operand);
void m6801_put_address(function_t *function, m6801_mnemonic_t mnemonic, operand_t operand);
void m6801_put_label(function_t *function, operand_t label);
operand_t m6801_new_label(function_t *function);

#define PUT(mnemonic, operand) m6801_put(function, M6801_##mnemonic, operand)
#define PUT_INHERENT(mnemonic) m6801_put(function, M6801_##mnemonic, NO_OPERAND)
