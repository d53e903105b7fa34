/* 8051 instructions as records, one call each:
 *
 *     mcs51_emit(unit, MCS51_MOV, MCS51_ARG(ACC), mcs51_register(2));
 *     mcs51_emit(unit, MCS51_DJNZ, mcs51_register(7), mcs51_target(loop));
 *     mcs51_emit(unit, MCS51_RET);
 *
 * In mcs51_isa's register sets the bits are those of the instruction table, MCS51_R0 to MCS51_OV. */
#pragma once

#include "bench/asm/isa.h"
#include "emu/mcs51/isa.h"

/* MCS51_IMMEDIATE stands for both widths, MCS51_AT_RI for MOVX's too, and MCS51_RELATIVE for any target. */
typedef struct {
    mcs51_operand_t kind;
    unsigned number; /* of Rn or @Ri */
    asm_value_t value;
} mcs51_arg_t;

typedef struct {
    mcs51_mnemonic_t mnemonic;
    mcs51_arg_t args[3];
} mcs51_instruction_t;

/* ACC, AB, CARRY, DPTR_PAIR, AT_DPTR, AT_A_DPTR or AT_A_PC. */
#define MCS51_ARG(name) ((mcs51_arg_t){.kind = MCS51_##name})

static inline mcs51_arg_t mcs51_register(unsigned number)
{
    return (mcs51_arg_t){.kind = MCS51_RN, .number = number};
}

static inline mcs51_arg_t mcs51_indirect(unsigned number)
{
    return (mcs51_arg_t){.kind = MCS51_AT_RI, .number = number};
}

static inline mcs51_arg_t mcs51_immediate(asm_value_t value)
{
    return (mcs51_arg_t){.kind = MCS51_IMMEDIATE, .value = value};
}

static inline mcs51_arg_t mcs51_direct(asm_value_t address)
{
    return (mcs51_arg_t){.kind = MCS51_DIRECT, .value = address};
}

static inline mcs51_arg_t mcs51_bit(unsigned address)
{
    return (mcs51_arg_t){.kind = MCS51_BIT, .value = asm_number((int32_t)address)};
}

static inline mcs51_arg_t mcs51_target(asm_symbol_t *label)
{
    return (mcs51_arg_t){.kind = MCS51_RELATIVE, .value = asm_address(label, 0)};
}

/* The form must exist. Where it has only a direct address, A and Rn become theirs, as in PUSH ACC and
 * MOV R2,AR3. Whatever has a target relaxes (SJMP, AJMP or LJMP; ACALL or LCALL; a far branch): clear
 * `relaxes` in the result to keep the size as written. */
asm_record_t *mcs51_add(asm_unit_t *unit, const mcs51_instruction_t *instruction);
#define mcs51_emit(unit, name, ...)                                                                          \
    mcs51_add(unit, &(mcs51_instruction_t){.mnemonic = (name)__VA_OPT__(, .args = {__VA_ARGS__})})

/* Turns a record into another instruction. If there is no such form, it leaves it and returns false. */
bool mcs51_rewrite(asm_record_t *record, const mcs51_instruction_t *instruction);
/* The way back. The mnemonic is MCS51_ILLEGAL if the record is no instruction. */
mcs51_instruction_t mcs51_instruction_of(const asm_record_t *record);

/* A or Rn as a direct address in register bank 0; anything else as it is. */
mcs51_arg_t mcs51_by_address(mcs51_arg_t arg);
/* The opcode for exactly these operands, or -1. */
int mcs51_opcode_for(const mcs51_instruction_t *instruction);
/* The branch on the opposite condition, or MCS51_ILLEGAL if there is none. */
mcs51_mnemonic_t mcs51_opposite(mcs51_mnemonic_t branch);
