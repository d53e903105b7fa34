/* The ADSP-21xx instruction set. A word is decoded into its parts (a condition, a computation, up to two
 * transfers, or a control operation) and encoded from them; the core, the disassembler and the assembler all
 * work on those parts, and only this module knows where the bits lie. */
#pragma once

#include "emu/emu.h"

/* A register's number is its group * 16 + its code. The holes are lent to what has no code. */
/* clang-format off */
typedef enum __attribute__((packed)) {
    ADSP_AX0, ADSP_AX1, ADSP_MX0, ADSP_MX1, ADSP_AY0, ADSP_AY1, ADSP_MY0, ADSP_MY1,
    ADSP_SI, ADSP_SE, ADSP_AR, ADSP_MR0, ADSP_MR1, ADSP_MR2, ADSP_SR0, ADSP_SR1,
    ADSP_I0, ADSP_I1, ADSP_I2, ADSP_I3, ADSP_M0, ADSP_M1, ADSP_M2, ADSP_M3,
    ADSP_L0, ADSP_L1, ADSP_L2, ADSP_L3, ADSP_AS, ADSP_AQ, ADSP_PMOVLAY, ADSP_DMOVLAY,
    ADSP_I4, ADSP_I5, ADSP_I6, ADSP_I7, ADSP_M4, ADSP_M5, ADSP_M6, ADSP_M7,
    ADSP_L4, ADSP_L5, ADSP_L6, ADSP_L7, ADSP_AF, ADSP_MF, ADSP_ZERO, ADSP_MV,
    ADSP_ASTAT, ADSP_MSTAT, ADSP_SSTAT, ADSP_IMASK, ADSP_ICNTL, ADSP_CNTR, ADSP_SB, ADSP_PX,
    ADSP_RX0, ADSP_TX0, ADSP_RX1, ADSP_TX1, ADSP_IFC, ADSP_OWRCNTR, ADSP_SS, ADSP_TOPPCSTACK,
    ADSP_REGISTER_COUNT,
    ADSP_CONSTANT = ADSP_REGISTER_COUNT, /* as Y: the computation's constant */
    ADSP_NONE,                           /* as a result: the flags alone */
} adsp_register_t;
/* clang-format on */

enum { ADSP_READABLE = 1, ADSP_WRITABLE = 2, ADSP_SIGNED = 4, ADSP_BANKED = 8 };

typedef struct {
    const char *name;
    uint8_t bits, properties;
} adsp_register_info_t;

extern const adsp_register_info_t adsp_registers[ADSP_REGISTER_COUNT];

static inline bool adsp_is_data_register(adsp_register_t reg)
{
    return reg <= ADSP_SR1;
}

static inline bool adsp_is_index(adsp_register_t reg)
{
    return (reg & ~3) == ADSP_I0 || (reg & ~3) == ADSP_I4;
}

static inline bool adsp_is_modifier(adsp_register_t reg)
{
    return (reg & ~3) == ADSP_M0 || (reg & ~3) == ADSP_M4;
}

static inline bool adsp_is_length(adsp_register_t reg)
{
    return (reg & ~3) == ADSP_L0 || (reg & ~3) == ADSP_L4;
}

enum { ADSP_INDEX_TO_LENGTH = ADSP_L0 - ADSP_I0, ADSP_ADDRESS_BITS = 14, ADSP_ADDRESS_MASK = 0x3FFF };

/* Codes 2n and 2n + 1 are opposites, except the last two. A DO holds the condition on which it repeats. */
/* clang-format off */
typedef enum __attribute__((packed)) {
    ADSP_IF_EQ, ADSP_IF_NE, ADSP_IF_GT, ADSP_IF_LE, ADSP_IF_LT, ADSP_IF_GE, ADSP_IF_AV, ADSP_IF_NOT_AV,
    ADSP_IF_AC, ADSP_IF_NOT_AC, ADSP_IF_NEG, ADSP_IF_POS, ADSP_IF_MV, ADSP_IF_NOT_MV, ADSP_IF_NOT_CE,
    ADSP_ALWAYS, ADSP_IF_NOT_FLAG_IN, ADSP_IF_FLAG_IN, ADSP_CONDITION_COUNT
} adsp_condition_t;
/* clang-format on */

extern const char *const adsp_condition_names[ADSP_CONDITION_COUNT];
const char *adsp_termination_name(adsp_condition_t repeats_while);

/* The AMF field, or 0x20 + the SF field. */
typedef enum __attribute__((packed)) {
    ADSP_NO_FUNCTION,
    ADSP_MULTIPLY_ROUNDED,
    ADSP_ADD_PRODUCT_ROUNDED,
    ADSP_SUBTRACT_PRODUCT_ROUNDED,
    ADSP_MULTIPLY = 0x04, /* these three are (SS): add ADSP_X_UNSIGNED and ADSP_Y_UNSIGNED */
    ADSP_ADD_PRODUCT = 0x08,
    ADSP_SUBTRACT_PRODUCT = 0x0C,
    ADSP_PASS_Y = 0x10,
    ADSP_Y_PLUS_1,
    ADSP_X_PLUS_Y_CARRY,
    ADSP_X_PLUS_Y,
    ADSP_NOT_Y,
    ADSP_MINUS_Y,
    ADSP_X_MINUS_Y_BORROW,
    ADSP_X_MINUS_Y,
    ADSP_Y_MINUS_1,
    ADSP_Y_MINUS_X,
    ADSP_Y_MINUS_X_BORROW,
    ADSP_NOT_X,
    ADSP_X_AND_Y,
    ADSP_X_OR_Y,
    ADSP_X_XOR_Y,
    ADSP_ABS_X,
    ADSP_LSHIFT = 0x20, /* these three are (HI): add ADSP_SHIFT_LO and ADSP_SHIFT_OR */
    ADSP_ASHIFT = 0x24,
    ADSP_NORM = 0x28,
    ADSP_EXP_HI = 0x2C,
    ADSP_EXP_HIX,
    ADSP_EXP_LO,
    ADSP_EXPADJ,
    ADSP_FUNCTION_COUNT
} adsp_function_t;

enum { ADSP_Y_UNSIGNED = 1, ADSP_X_UNSIGNED = 2, ADSP_SHIFT_OR = 1, ADSP_SHIFT_LO = 2 };

typedef enum { ADSP_MAC, ADSP_ALU, ADSP_SHIFTER } adsp_unit_t;

static inline adsp_unit_t adsp_unit(adsp_function_t function)
{
    return (adsp_unit_t)(function >> 4);
}

/* What follows the equals sign, with x and y for the operands. */
typedef struct {
    const char *syntax;
    const char *zero_syntax; /* when Y is zero; NULL if that has no spelling */
    const char *option;      /* in brackets at the end */
    bool uses_x, uses_y;
} adsp_function_info_t;

extern const adsp_function_info_t adsp_functions[ADSP_FUNCTION_COUNT];
/* By unit and field value. */
extern const adsp_register_t adsp_x_operands[3][8], adsp_y_operands[2][4];

typedef struct {
    adsp_function_t function;
    adsp_register_t result; /* MR0 stands for MR, and SR0 for SR */
    adsp_register_t x;
    adsp_register_t y; /* a shift's is SE, or ADSP_CONSTANT for a shift BY; a square's is x */
    uint16_t constant;
} adsp_compute_t;

typedef enum __attribute__((packed)) {
    ADSP_NO_PLACE,
    ADSP_IN_REGISTER,
    ADSP_IMMEDIATE, /* the instruction's value */
    ADSP_DM_DIRECT, /* at the instruction's value */
    ADSP_IO_PORT,   /* likewise */
    ADSP_DM_INDIRECT,
    ADSP_PM_INDIRECT,
} adsp_place_kind_t;

typedef struct {
    adsp_place_kind_t kind;
    adsp_register_t reg; /* the register itself, or the index register */
    adsp_register_t modifier;
} adsp_place_t;

typedef struct {
    adsp_place_t to, from;
} adsp_transfer_t;

typedef enum __attribute__((packed)) {
    ADSP_DO_DATA, /* a computation and transfers; with neither, NOP */
    ADSP_DO_JUMP, /* to `value`, or through `pointer` */
    ADSP_DO_CALL,
    ADSP_DO_RTS,
    ADSP_DO_RTI,
    ADSP_DO_LOOP,
    ADSP_DO_MODIFY, /* `pointer` */
    ADSP_DO_DIVS,   /* compute.x and compute.y */
    ADSP_DO_DIVQ,
    ADSP_DO_SATURATE,
    ADSP_DO_MODES, /* these three have their fields in `value`, as adsp_controls lists them */
    ADSP_DO_STACKS,
    ADSP_DO_FLAGS,
    ADSP_DO_IDLE, /* `value` is the clock's divisor / 16 */
} adsp_operation_t;

typedef struct {
    adsp_operation_t operation;
    adsp_condition_t condition;
    adsp_compute_t compute;
    adsp_transfer_t transfers[2]; /* the second is the PM half of a dual read */
    adsp_place_t pointer;
    uint16_t value;
} adsp_instruction_t;

/* The clauses of the control instructions, such as ENA SEC_REG: present if value & mask == bits. */
typedef struct {
    const char *verb, *object;
    uint16_t mask, bits;
    adsp_operation_t operation;
    uint8_t target; /* the bit of MSTAT, or the flag pin */
} adsp_control_t;

extern const adsp_control_t adsp_controls[];
extern const size_t adsp_control_count;

static inline bool adsp_has_control(const adsp_instruction_t *instruction, const adsp_control_t *control)
{
    return control->operation == instruction->operation &&
           (instruction->value & control->mask) == control->bits;
}

enum {
    ADSP_PUSH_STS = 0x02,
    ADSP_POP_STS = 0x03,
    ADSP_POP_CNTR = 0x04,
    ADSP_POP_LOOP = 0x08,
    ADSP_POP_PC = 0x10,
    ADSP_DIS_INTS = 0x40,
    ADSP_ENA_INTS = 0x60,
};

/* The bits of MSTAT. */
enum {
    ADSP_SEC_REG = 0x01,
    ADSP_BIT_REV = 0x02,
    ADSP_AV_LATCH = 0x04,
    ADSP_AR_SAT = 0x08,
    ADSP_M_MODE = 0x10,
    ADSP_TIMER = 0x20,
    ADSP_G_MODE = 0x40,
};

/* False if the word is reserved. */
bool adsp_decode(uint32_t word, adsp_instruction_t *instruction);
/* NULL, or why the chip has no such instruction. */
const char *adsp_encode(const adsp_instruction_t *instruction, uint32_t *word);
/* Likewise for the registers of one transfer. */
const char *adsp_check_transfer(const adsp_transfer_t *transfer);

/* Whether the 2101, 2105 and 2115 lack it. */
bool adsp_needs_218x(const adsp_instruction_t *instruction);
emu_flow_t adsp_flow(const adsp_instruction_t *instruction);
/* Whether the ALU can take it as Y: a power of two, or the complement of one. */
bool adsp_is_alu_constant(uint16_t value);
/* Sets the function and Y of `PASS value`; false if there is none. */
bool adsp_pass_constant(uint16_t value, adsp_compute_t *compute);
