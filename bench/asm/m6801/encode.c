/* Between mnemonics with operands and the 6801's records. */
#include "bench/asm/m6801/encode.h"

int m6801_opcode_for(m6801_mnemonic_t mnemonic, m6801_mode_t mode)
{
    int opcode = m6801_find_opcode(mnemonic, mode);
    if (opcode < 0 && mode == M6801_IMMEDIATE)
        return m6801_find_opcode(mnemonic, M6801_IMMEDIATE16);
    if (opcode < 0 && mode == M6801_EXTENDED)
        return m6801_find_opcode(mnemonic, M6801_RELATIVE);
    return opcode;
}

void m6801_rewrite(asm_record_t *record, m6801_mnemonic_t mnemonic, m6801_operand_t operand)
{
    int opcode = m6801_opcode_for(mnemonic, operand.mode);
    g_assert(opcode >= 0);
    record->opcode = (uint32_t)opcode;
    record->operands[0] = operand.value;
    record->relaxes = operand.mode == M6801_EXTENDED || operand.mode == M6801_RELATIVE;
}

asm_record_t *m6801_emit(asm_unit_t *unit, m6801_mnemonic_t mnemonic, m6801_operand_t operand)
{
    asm_record_t *record = asm_add(unit, ASM_INSTRUCTION);
    m6801_rewrite(record, mnemonic, operand);
    g_assert(m6801_cycles(unit->target->cpu, record->opcode));
    return record;
}

m6801_mnemonic_t m6801_mnemonic_of(const asm_record_t *record)
{
    return record->kind == ASM_INSTRUCTION ? m6801_opcodes[record->opcode].mnemonic : M6801_ILLEGAL;
}

m6801_operand_t m6801_operand_of(const asm_record_t *record)
{
    m6801_mode_t mode = m6801_opcodes[record->opcode].mode;
    if (mode == M6801_IMMEDIATE16)
        mode = M6801_IMMEDIATE;
    if (mode == M6801_DIRECT || mode == M6801_RELATIVE)
        mode = M6801_EXTENDED;
    return (m6801_operand_t){mode, record->operands[0]};
}

m6801_mnemonic_t m6801_opposite(m6801_mnemonic_t branch)
{
    return m6801_opcodes[m6801_find_opcode(branch, M6801_RELATIVE) ^ 1].mnemonic;
}
