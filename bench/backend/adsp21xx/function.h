/* What the files of the ADSP-21xx back end share. Each IR instruction becomes plain records, with AR and AY0
 * as scratch. Slots are written as if the chip could address them directly. The records are then optimised,
 * the slots get their index register, and what can run together is packed into multifunction instructions. */
#pragma once

#include "bench/asm/adsp21xx/encode.h"
#include "bench/codegen/homes.h"
#include "bench/codegen/peephole.h"
#include "bench/ir/inspect.h"

#define SET_OF(name) ADSP_BIT(ADSP_##name)
#define SET_MR (SET_OF(MR0) | SET_OF(MR1))
#define SET_SR (SET_OF(SR0) | SET_OF(SR1))
#define SET_SCRATCH (SET_OF(AR) | SET_OF(AY0))

/* The operand classes. Every unit takes any unit's result as X. */
#define SET_RESULTS (SET_OF(AR) | SET_MR | SET_SR)
#define SET_ALU_X (SET_OF(AX0) | SET_OF(AX1) | SET_RESULTS)
#define SET_ALU_Y (SET_OF(AY0) | SET_OF(AY1))
#define SET_MAC_X (SET_OF(MX0) | SET_OF(MX1) | SET_RESULTS)
#define SET_MAC_Y (SET_OF(MY0) | SET_OF(MY1))
#define SET_SHIFTER_X (SET_OF(SI) | SET_RESULTS)

/* The registers that hold a whole word, those for pointer variables, and all that compiled code changes. */
#define SET_WORDS (SET_ALU_X | SET_ALU_Y | SET_MAC_X | SET_MAC_Y | SET_SHIFTER_X)
#define SET_POINTERS (SET_OF(I1) | SET_OF(I2) | SET_OF(I3))
#define SET_WORKING                                                                                          \
    (SET_WORDS | SET_POINTERS | SET_OF(I0) | SET_OF(M3) | SET_OF(I4) | SET_OF(M4) | SET_OF(I6) |             \
     SET_OF(SE) | SET_OF(MR2) | SET_OF(AF) | SET_OF(ASTAT) | SET_OF(MV))

/* One 16-bit word of a value. */
typedef struct {
    enum { WORD_REGISTER, WORD_CONSTANT, WORD_MEMORY } kind;
    adsp_register_t reg;
    bool is_temporary; /* in memory, so that its accesses are spills */
    asm_value_t value; /* the constant, or the address */
} word_t;

typedef struct {
    unsigned count;
    word_t words[2]; /* low first */
} value_t;

typedef struct {
    word_t to, from;
} word_move_t;

typedef VECTOR(word_move_t) moves_t;

typedef enum {
    ROLE_PLAIN,
    ROLE_FOLDED,       /* the next instruction does its work */
    ROLE_ACCUMULATES,  /* a sum or difference that takes in the product before it */
    ROLE_SETS_COUNTER, /* the move and the branch of a loop that CNTR counts */
    ROLE_COUNTS,
} role_t;

/* What a call or jump does that the instruction does not show. Its record's `count` is this note's, from 1.
 */
typedef struct {
    register_set_t reads, writes;
    bool in_table; /* a jump through a table may reach each of the jumps that follow it */
} transfer_note_t;

/* I0 points at a variable's value + offset. It is the last access's to move it on to the next. */
typedef struct {
    asm_record_t *access; /* NULL if nothing is known */
    uint32_t variable;
    int32_t offset;
} cursor_t;

typedef struct arrivals arrivals_t;

typedef struct {
    codegen_t *gen;
    arena_t *arena;
    asm_unit_t *unit;
    const ir_function_t *ir;
    homes_request_t request;
    homes_t homes;
    role_t *roles;               /* by instruction */
    register_set_t preserved;    /* that this function saves for its caller */
    register_set_t static_saves; /* that have a cell of a static frame */

    /* Addresses in a frame on a stack count from this symbol, which stands for the base just after `enter`.
     * A record with such an address has the cells pushed since then as its second operand. */
    asm_symbol_t *frame;
    asm_value_t slots, saves, objects, arguments;
    uint32_t pushed_cells;

    uint32_t index; /* of the instruction in hand */
    cursor_t cursor;
    uint32_t call_index; /* of the call whose arguments are being passed, if they are */
    plan_interface_t callee;
    bool saved_for_call;
    asm_symbol_t *exit; /* of the way out, if it is too long to repeat */
    VECTOR(transfer_note_t) notes;
    arrivals_t *arrivals; /* track.c's, kept for its memory */
} function_t;

static inline word_t word_in(adsp_register_t reg)
{
    return (word_t){.kind = WORD_REGISTER, .reg = reg};
}

static inline word_t word_number(int32_t number)
{
    return (word_t){.kind = WORD_CONSTANT, .value = asm_number((uint16_t)number)};
}

static inline word_t word_at(asm_value_t address, int32_t offset)
{
    address.addend += offset;
    return (word_t){.kind = WORD_MEMORY, .value = address};
}

static inline bool word_is_in(word_t word, register_set_t set)
{
    return word.kind == WORD_REGISTER && set & ADSP_BIT(word.reg);
}

static inline bool word_is_number(word_t word)
{
    return word.kind == WORD_CONSTANT && asm_is_number(word.value);
}

static inline bool word_equals(word_t word, int32_t number)
{
    return word_is_number(word) && word.value.addend == (uint16_t)number;
}

static inline bool word_same(word_t left, word_t right)
{
    return left.kind == right.kind && left.reg == right.reg && left.value.symbol == right.value.symbol &&
           left.value.addend == right.value.addend;
}

/* The first `count` of these registers. */
static inline value_t value_in(unsigned count, adsp_register_t low, adsp_register_t high)
{
    return (value_t){count, {word_in(low), word_in(high)}};
}

/* A number as an I or M register takes it. */
static inline int32_t fourteen_bits(int32_t number)
{
    return (int32_t)(((uint32_t)number + 0x2000) & ADSP_ADDRESS_MASK) - 0x2000;
}

/* values.c. A move changes no flag, and passes through AY0 where the chip has no direct way. */
value_t adsp21xx_value(const function_t *function, ir_operand_t operand);
value_t adsp21xx_value_at(asm_value_t address, int32_t offset, unsigned count);
value_t adsp21xx_value_in_list(const register_list_t *list);
bool adsp21xx_in_frame(const function_t *function, asm_value_t address);
void adsp21xx_move(function_t *function, word_t to, word_t from);
/* The word's register if that is in the set; otherwise it is moved to `scratch`. */
adsp_register_t adsp21xx_bring(function_t *function, word_t word, register_set_t set,
                               adsp_register_t scratch);
void adsp21xx_add_moves(function_t *function, moves_t *moves, value_t to, value_t from);
/* As if all at once. AY0 may be a destination only of a single move. */
void adsp21xx_move_all(function_t *function, moves_t moves);
void adsp21xx_move_value(function_t *function, value_t to, value_t from);

/* alu.c */
void adsp21xx_negate_into_ar(function_t *function, word_t word);
void adsp21xx_arithmetic(function_t *function, const ir_instruction_t *instruction);
void adsp21xx_jump(function_t *function, adsp_condition_t condition, asm_symbol_t *label);
void adsp21xx_branch(function_t *function, const ir_instruction_t *instruction);

/* shifter.c */
void adsp21xx_shift(function_t *function, const ir_instruction_t *instruction);
void adsp21xx_extend(function_t *function, const ir_instruction_t *instruction);

/* multiplier.c */
void adsp21xx_multiply(function_t *function, const ir_instruction_t *instruction);
void adsp21xx_accumulate(function_t *function, const ir_instruction_t *sum);
void adsp21xx_divide(function_t *function, const ir_instruction_t *instruction);
register_set_t adsp21xx_division_clobbers(function_t *function, const ir_instruction_t *instruction);

/* memory.c */
void adsp21xx_access(function_t *function, const ir_instruction_t *instruction);
/* A sum whose home is an index register. False if it is better left to the ALU. */
bool adsp21xx_add_to_pointer(function_t *function, const ir_instruction_t *instruction);

/* calls.c */
void adsp21xx_note(function_t *function, asm_record_t *record, transfer_note_t note);
void adsp21xx_enter(function_t *function);
void adsp21xx_return(function_t *function, const ir_instruction_t *instruction);
void adsp21xx_argument(function_t *function, const ir_instruction_t *instruction);
void adsp21xx_call(function_t *function, const ir_instruction_t *instruction);

/* The stages, in their order. */
void adsp21xx_check_strategies(const codegen_t *gen);
const ir_function_t *adsp21xx_tame_addresses(const codegen_t *gen);
void adsp21xx_find_roles(function_t *function);
void adsp21xx_allocate(function_t *function);
void adsp21xx_optimise(function_t *function);
/* Gives the last step that it has dealt with. */
peephole_step_t *adsp21xx_join_steps(peephole_t *peephole, peephole_step_t *step);
void adsp21xx_track_values(function_t *function, peephole_t *peephole, peephole_step_t *first);
/* False if no record refers to the frame. */
bool adsp21xx_address_slots(function_t *function);
