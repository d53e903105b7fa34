/* The lowest layer of the 8051's back end. It emits instructions whose operands are bytes, wherever those
 * are, and keeps track of what the registers and recently used cells hold and of where the pointers point. */
#pragma once

#include "bench/asm/mcs51/encode.h"
#include "bench/codegen/codegen.h"

/* Registers by the number of their bit in a set. The scratch cells are direct RAM that stands in for
 * registers within one statement, when none is free. */
enum { R0, R1, R2, R3, R4, R5, R6, R7, ACC, B, DPL, DPH, FIRST_SCRATCH = 24, REGISTER_LIMIT = 48 };

#define REGISTER_BIT(number) ((register_set_t)1 << (number))
#define SCRATCH_CELLS (REGISTER_BIT(REGISTER_LIMIT) - REGISTER_BIT(FIRST_SCRATCH))
/* Variables live in R1-R7. The rest are the working registers, which any statement may change. */
#define VARIABLE_REGISTERS ((register_set_t)0xFE)
#define WORKING_REGISTERS ((register_set_t)MCS51_R0 | MCS51_A | MCS51_B | MCS51_DPTR)

/* By the instruction that reaches it: a direct address, @Ri, MOVX @Ri, MOVX @DPTR and MOVC. */
typedef enum { SPACE_DIRECT, SPACE_INTERNAL, SPACE_PAGED, SPACE_EXTERNAL, SPACE_CODE } space_t;

/* Names a byte's value: below 256 it is that number, and otherwise equal contents are equal values. */
typedef uint32_t content_t;

typedef enum {
    ORIGIN_UNKNOWN,
    ORIGIN_SYMBOL,
    ORIGIN_FRAME,    /* the frame's base, as it is when nothing has been pushed */
    ORIGIN_OUTGOING, /* the arguments being passed on a software stack */
    ORIGIN_POINTER,  /* a pointer with the contents `low` and `high` */
} origin_t;

typedef struct {
    origin_t origin;
    asm_symbol_t *symbol;
    content_t low, high;
    int32_t offset;
} address_t;

typedef struct area area_t;

typedef enum { BYTE_CONSTANT, BYTE_REGISTER, BYTE_MEMORY, BYTE_PUSHED /* can only be written */ } byte_kind_t;

typedef struct {
    byte_kind_t kind;
    int32_t number; /* of the register, or the offset within the area */
    area_t *area;
    asm_value_t constant;
} byte_t;

/* The memory that holds one operand. */
struct area {
    space_t space;
    address_t address;
    byte_t low, high; /* where an ORIGIN_POINTER is: never in memory */
    unsigned pointer; /* the register that reaches it: R0, R1, or DPL for DPTR */
    bool is_volatile;
    bool is_private;                     /* a variable's slot, at which no pointer points */
    cause_t address_cause, access_cause; /* CAUSE_BODY leaves the statement's own */
};

enum { REMEMBERED_CELLS = 12 };

typedef struct {
    space_t space;
    address_t address;
    bool is_private;
    content_t content;
} cell_t;

typedef struct {
    content_t contents[REGISTER_LIMIT];
    address_t aims[3]; /* of R0, R1 and DPTR */
    cell_t cells[REMEMBERED_CELLS];
    unsigned cell_count;
} knowledge_t;

typedef struct {
    asm_symbol_t *symbol;
    knowledge_t *knowledge; /* what holds on all the jumps to it so far */
    bool heads_loop;
} label_t;

typedef struct {
    codegen_t *gen;
    asm_unit_t *unit;
    knowledge_t known;
    content_t last_content;
    bool unreachable;
    asm_symbol_t *scratch_symbols[REGISTER_LIMIT - FIRST_SCRATCH];
    register_set_t free; /* for the present statement to take */

    space_t frame_space;
    uint32_t pushed_cells[EMU_MAX_STACKS]; /* since `enter` */
    const convention_t *callee;            /* that lays out the outgoing arguments, */
    uint32_t outgoing_cells;               /* and their size */
} emitter_t;

static inline byte_t byte_constant(unsigned number)
{
    return (byte_t){BYTE_CONSTANT, .constant = asm_number((int32_t)(number & 0xFF))};
}

static inline byte_t byte_register(unsigned number)
{
    return (byte_t){BYTE_REGISTER, .number = (int32_t)number};
}

static inline bool byte_is_number(byte_t byte)
{
    return byte.kind == BYTE_CONSTANT && asm_is_number(byte.constant);
}

static inline bool byte_equals(byte_t byte, unsigned number)
{
    return byte_is_number(byte) && byte.constant.addend == (int32_t)number;
}

static inline bool byte_is_in(byte_t byte, space_t space)
{
    return byte.kind == BYTE_MEMORY && byte.area->space == space;
}

static inline bool byte_is_rn(byte_t byte)
{
    return byte.kind == BYTE_REGISTER && byte.number <= R7;
}

/* It has a direct address. */
static inline bool byte_is_direct(byte_t byte)
{
    return byte.kind == BYTE_REGISTER || byte_is_in(byte, SPACE_DIRECT);
}

/* Only A can read or write it. */
static inline bool byte_is_far(byte_t byte)
{
    return byte.kind == BYTE_PUSHED || (byte.kind == BYTE_MEMORY && byte.area->space >= SPACE_PAGED);
}

static inline bool space_uses_dptr(space_t space)
{
    return space >= SPACE_EXTERNAL;
}

/* knowledge.c */

void mcs51_forget_registers(emitter_t *out, register_set_t registers);
void mcs51_forget_memory(emitter_t *out);
/* All but the slots of variables. */
void mcs51_forget_shared_memory(emitter_t *out);
content_t mcs51_content(emitter_t *out, byte_t byte);
void mcs51_note_content(emitter_t *out, byte_t written, content_t content);
bool mcs51_is_in_a(emitter_t *out, byte_t byte);
/* A zero or a variable's register that has the same value, or else the byte itself. */
byte_t mcs51_nearest_copy(emitter_t *out, byte_t byte);
address_t mcs51_address_of(byte_t byte);
bool mcs51_same_origin(address_t one, address_t other);
bool mcs51_same_place(byte_t one, byte_t other);
/* Keeps in `kept` only what also holds in `other`. */
void mcs51_meet(emitter_t *out, knowledge_t *kept, const knowledge_t *other);

/* pointers.c */

/* The instructions that would take R0 or R1 to the byte. */
unsigned mcs51_distance(const emitter_t *out, unsigned pointer, byte_t byte);
/* Points the area's register at the byte. It may change A and the flags. */
void mcs51_point_at(emitter_t *out, byte_t byte);
/* The operand for a byte. One in memory must be near where its pointer was put, as A and the flags stay. */
mcs51_arg_t mcs51_reach(emitter_t *out, byte_t byte);
/* Puts the address of a byte of a stack frame in A, or in DPTR if the frame is in SPACE_EXTERNAL. */
void mcs51_form_address(emitter_t *out, byte_t byte);
/* After a macro or a routine has left an address in A or DPTR, or has moved DPTR. */
void mcs51_note_aim(emitter_t *out, byte_t byte);

/* emitter.c */

asm_record_t *mcs51_put(emitter_t *out, const mcs51_instruction_t *instruction);
#define PUT(out, name, ...)                                                                                  \
    mcs51_put(out, &(mcs51_instruction_t){.mnemonic = MCS51_##name __VA_OPT__(, .args = {__VA_ARGS__})})
#define A_ARG MCS51_ARG(ACC)
#define CARRY_ARG MCS51_ARG(CARRY)
#define SIGN_ARG mcs51_bit(MCS51_SFR_ACC + 7)

mcs51_arg_t mcs51_register_arg(emitter_t *out, unsigned number);
/* An instruction with one or two operands that are not far. Its first may be written. */
void mcs51_apply(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t first, byte_t second);
void mcs51_apply_to(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t only);
void mcs51_combine(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t with_a);
/* These keep the carry. A copy keeps A too, unless it has memory on either side. */
void mcs51_load_a(emitter_t *out, byte_t source);
void mcs51_store_a(emitter_t *out, byte_t destination);
void mcs51_copy(emitter_t *out, byte_t destination, byte_t source);

label_t mcs51_new_label(emitter_t *out);
void mcs51_place_label(emitter_t *out, label_t *label);
/* A jump or branch; the label becomes its last operand. */
asm_record_t *mcs51_put_jump(emitter_t *out, label_t *label, mcs51_instruction_t instruction);
#define JUMP(out, label, name, ...)                                                                          \
    mcs51_put_jump(out, label,                                                                               \
                   (mcs51_instruction_t){.mnemonic = MCS51_##name __VA_OPT__(, .args = {__VA_ARGS__})})

/* Keeps the optimiser from the records after `last`: a strategy is measured as it was written. */
void mcs51_pin_after(asm_record_t *last);
