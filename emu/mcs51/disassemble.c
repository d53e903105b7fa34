/* 8051 instructions as text, in Intel's syntax. */
#include "emu/mcs51/mcs51.h"

#include <stdio.h>

typedef struct {
    char text[12];
} word_t;

/* A number must start with a digit. */
static word_t number(unsigned value, int digits)
{
    word_t word;
    snprintf(word.text, sizeof word.text, "%0*XH", digits + (value >> 4 * (digits - 1) > 9), value);
    return word;
}

static word_t direct(uint8_t address)
{
    static const word_t names[256] = {
        [MCS51_SFR_SP] = {"SP"}, [MCS51_SFR_DPL] = {"DPL"}, [MCS51_SFR_DPH] = {"DPH"},
        [MCS51_SFR_P2] = {"P2"}, [MCS51_SFR_PSW] = {"PSW"}, [MCS51_SFR_ACC] = {"ACC"},
        [MCS51_SFR_B] = {"B"},   [MCS51_SFR_IE] = {"IE"},
    };
    return names[address].text[0] ? names[address] : number(address, 2);
}

static int format_operand(char *text, size_t size, mcs51_operand_t operand, uint16_t value)
{
    static const char *const fixed[MCS51_OPERAND_COUNT] = {
        [MCS51_ACC] = "A",          [MCS51_AB] = "AB",         [MCS51_CARRY] = "C",
        [MCS51_DPTR_PAIR] = "DPTR", [MCS51_AT_DPTR] = "@DPTR", [MCS51_AT_A_DPTR] = "@A+DPTR",
        [MCS51_AT_A_PC] = "@A+PC",
    };
    switch (operand) {
    case MCS51_RN: return snprintf(text, size, "R%u", value);
    case MCS51_AT_RI:
    case MCS51_AT_RI_PAGED: return snprintf(text, size, "@R%u", value);
    case MCS51_DIRECT: return snprintf(text, size, "%s", direct(value).text);
    case MCS51_BIT: return snprintf(text, size, "%s.%u", direct(mcs51_bit_byte(value)).text, value % 8U);
    case MCS51_NOT_BIT: return snprintf(text, size, "/%s.%u", direct(mcs51_bit_byte(value)).text, value % 8U);
    case MCS51_IMMEDIATE: return snprintf(text, size, "#%s", number(value, 2).text);
    case MCS51_IMMEDIATE16: return snprintf(text, size, "#%s", number(value, 4).text);
    default: return snprintf(text, size, "%s", fixed[operand] ? fixed[operand] : number(value, 4).text);
    }
}

emu_instruction_t mcs51_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells)
{
    (void)cpu;
    uint8_t bytes[3] = {cells[0]};
    const mcs51_opcode_t *opcode = &mcs51_opcodes[bytes[0]];
    emu_instruction_t instruction = {.cells = opcode->bytes, .cycles = opcode->cycles, .flow = opcode->flow};
    if (opcode->mnemonic == MCS51_ILLEGAL) {
        instruction = (emu_instruction_t){.cells = 1, .flow = EMU_FLOW_ILLEGAL};
        snprintf(instruction.text, sizeof instruction.text, "DB %s", number(bytes[0], 2).text);
        return instruction;
    }

    uint16_t values[3];
    for (unsigned i = 1; i < opcode->bytes; i++)
        bytes[i] = cells[i];
    mcs51_operand_values(bytes, address, values);

    char *text = instruction.text, *end = text + sizeof instruction.text;
    text += snprintf(text, end - text, "%s", mcs51_mnemonic_names[opcode->mnemonic]);
    for (int i = 0; i < 3 && opcode->operands[i] != MCS51_NONE; i++) {
        mcs51_operand_t operand = opcode->operands[i];
        *text++ = i == 0 ? ' ' : ',';
        text += format_operand(text, end - text, operand, values[i]);
        if (operand == MCS51_RELATIVE || operand == MCS51_ADDRESS11 || operand == MCS51_ADDRESS16) {
            instruction.has_target = true;
            instruction.target = values[i];
        }
    }
    return instruction;
}
