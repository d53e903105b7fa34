/* Builds the 6801's instruction tables from opcodes.def. */
#include "emu/m6801/isa.h"

/* The table's short names. */
enum { C = M6801_C, V = M6801_V, Z = M6801_Z, N = M6801_N, I = M6801_I, H = M6801_H };
enum { NZV = M6801_NZV, NZVC = M6801_NZVC, CC = M6801_CC };
enum { A = M6801_A, B = M6801_B, D = M6801_D, X = M6801_X, SP = M6801_SP };
enum { MEMORY = M6801_MEMORY, STACK = M6801_STACK };

const m6801_opcode_t m6801_opcodes[256] = {
#define OPCODE(code, mnemonic, mode, cycles_6800, cycles_6801, flow, reads, writes)                          \
    [code] = {M6801_##mnemonic, M6801_##mode, EMU_FLOW_##flow, M6801_MODE_BYTES(M6801_##mode),               \
              cycles_6800,      cycles_6801,  reads,           writes},
#include "emu/m6801/opcodes.def"
#undef OPCODE
};

#define NAME(name) #name,
const char *const m6801_mnemonic_names[M6801_MNEMONIC_COUNT] = {"", M6801_MNEMONICS(NAME)};

int m6801_find_opcode(m6801_mnemonic_t mnemonic, m6801_mode_t mode)
{
    /* One more than the opcode, so that 0 is a missing form. */
    static const uint16_t forms[M6801_MNEMONIC_COUNT][M6801_MODE_COUNT] = {
#define OPCODE(code, mnemonic, mode, ...) [M6801_##mnemonic][M6801_##mode] = (code) + 1,
#include "emu/m6801/opcodes.def"
#undef OPCODE
    };
    return forms[mnemonic][mode] - 1;
}

unsigned m6801_cycles(emu_cpu_t cpu, uint8_t opcode)
{
    return cpu == EMU_6800 ? m6801_opcodes[opcode].cycles_6800 : m6801_opcodes[opcode].cycles_6801;
}

unsigned m6801_operand_bytes(m6801_mnemonic_t mnemonic)
{
    bool stores_word = mnemonic == M6801_STD || mnemonic == M6801_STS || mnemonic == M6801_STX;
    return stores_word || m6801_find_opcode(mnemonic, M6801_IMMEDIATE16) >= 0 ? 2 : 1;
}
