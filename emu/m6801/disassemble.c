/* 6800 and 6801 instructions as text, in Motorola's syntax. */
#include "emu/m6801/m6801.h"

#include <stdio.h>

static void format_operand(char *text, size_t size, const m6801_opcode_t *opcode, unsigned operand)
{
    /* An assembler would take the direct form of a low address. */
    bool has_direct = m6801_find_opcode(opcode->mnemonic, M6801_DIRECT) >= 0;
    switch (opcode->mode) {
    case M6801_IMMEDIATE: snprintf(text, size, " #$%02X", operand); break;
    case M6801_IMMEDIATE16: snprintf(text, size, " #$%04X", operand); break;
    case M6801_DIRECT: snprintf(text, size, " $%02X", operand); break;
    case M6801_INDEXED: snprintf(text, size, " %u,X", operand); break;
    case M6801_EXTENDED:
        snprintf(text, size, " %s$%04X", has_direct && operand < 0x100 ? ">" : "", operand);
        break;
    case M6801_RELATIVE: snprintf(text, size, " $%04X", operand); break;
    default: break;
    }
}

emu_instruction_t m6801_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells)
{
    uint8_t code = cells[0];
    const m6801_opcode_t *opcode = &m6801_opcodes[code];
    emu_instruction_t instruction = {
        .cells = opcode->bytes, .cycles = m6801_cycles(cpu, code), .flow = opcode->flow};
    if (instruction.cycles == 0) {
        instruction = (emu_instruction_t){.cells = 1, .flow = EMU_FLOW_ILLEGAL};
        snprintf(instruction.text, sizeof instruction.text, "FCB $%02X", code);
        return instruction;
    }

    uint16_t operand = 0;
    for (unsigned i = 1; i < opcode->bytes; i++)
        operand = operand << 8 | (uint8_t)cells[i];
    if (opcode->mode == M6801_RELATIVE)
        operand = address + opcode->bytes + (int8_t)operand;
    if (opcode->mnemonic == M6801_WAI)
        instruction.flow = EMU_FLOW_NEXT;
    instruction.has_target =
        opcode->flow != EMU_FLOW_NEXT && opcode->mode != M6801_INHERENT && opcode->mode != M6801_INDEXED;
    instruction.target = instruction.has_target ? operand : 0;

    int length =
        snprintf(instruction.text, sizeof instruction.text, "%s", m6801_mnemonic_names[opcode->mnemonic]);
    format_operand(instruction.text + length, sizeof instruction.text - length, opcode, operand);
    return instruction;
}
