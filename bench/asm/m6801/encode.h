/* 6800 and 6801 instructions as records, one call each:
 *
 *     m6801_emit(unit, M6801_LDX, m6801_memory(asm_address(psp, 0)));
 *     m6801_emit(unit, M6801_STD, m6801_indexed(slot->offset));
 *
 * In m6801_isa's register sets the bits are those of the instruction table, M6801_C to M6801_SP. */
#pragma once

#include "bench/asm/isa.h"
#include "emu/m6801/isa.h"

typedef struct {
    m6801_mode_t mode; /* M6801_IMMEDIATE stands for both widths */
    asm_value_t value;
} m6801_operand_t;

#define M6801_NO_OPERAND ((m6801_operand_t){.mode = M6801_INHERENT})

static inline m6801_operand_t m6801_immediate(asm_value_t value)
{
    return (m6801_operand_t){M6801_IMMEDIATE, value};
}

/* An address, also of a branch, jump or call. The linker picks the shortest form: direct or extended, a
 * branch or a branch over JMP, BRA or JMP, BSR or JSR. */
static inline m6801_operand_t m6801_memory(asm_value_t address)
{
    return (m6801_operand_t){M6801_EXTENDED, address};
}

static inline m6801_operand_t m6801_indexed(int32_t offset)
{
    return (m6801_operand_t){M6801_INDEXED, asm_number(offset)};
}

/* The form must exist on the unit's CPU. Clear `relaxes` in the result to keep the size as written. */
asm_record_t *m6801_emit(asm_unit_t *unit, m6801_mnemonic_t mnemonic, m6801_operand_t operand);
/* Turns a record into another instruction. */
void m6801_rewrite(asm_record_t *record, m6801_mnemonic_t mnemonic, m6801_operand_t operand);

/* The opcode of the form, or -1 if the 6801 has none. */
int m6801_opcode_for(m6801_mnemonic_t mnemonic, m6801_mode_t mode);

/* M6801_ILLEGAL if the record is no instruction. */
m6801_mnemonic_t m6801_mnemonic_of(const asm_record_t *record);
/* As the functions above would make it, so that a branch's has the mode M6801_EXTENDED. */
m6801_operand_t m6801_operand_of(const asm_record_t *record);
/* The branch on the opposite condition. */
m6801_mnemonic_t m6801_opposite(m6801_mnemonic_t branch);
