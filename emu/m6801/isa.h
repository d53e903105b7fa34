/* The instruction set of the 6800 and 6801 as data: opcodes.def in a table indexed by opcode. */
#pragma once

#include "emu/emu.h"

// clang-format off
#define M6801_MNEMONICS(M) \
    M(ABA) M(ABX) M(ADCA) M(ADCB) M(ADDA) M(ADDB) M(ADDD) M(ANDA) M(ANDB) M(ASL) M(ASLA) M(ASLB) M(ASLD) \
    M(ASR) M(ASRA) M(ASRB) M(BCC) M(BCS) M(BEQ) M(BGE) M(BGT) M(BHI) M(BITA) M(BITB) M(BLE) M(BLS) \
    M(BLT) M(BMI) M(BNE) M(BPL) M(BRA) M(BRN) M(BSR) M(BVC) M(BVS) M(CBA) M(CLC) M(CLI) M(CLR) M(CLRA) \
    M(CLRB) M(CLV) M(CMPA) M(CMPB) M(COM) M(COMA) M(COMB) M(CPX) M(DAA) M(DEC) M(DECA) M(DECB) M(DES) \
    M(DEX) M(EORA) M(EORB) M(INC) M(INCA) M(INCB) M(INS) M(INX) M(JMP) M(JSR) M(LDAA) M(LDAB) M(LDD) \
    M(LDS) M(LDX) M(LSR) M(LSRA) M(LSRB) M(LSRD) M(MUL) M(NEG) M(NEGA) M(NEGB) M(NOP) M(ORAA) M(ORAB) \
    M(PSHA) M(PSHB) M(PSHX) M(PULA) M(PULB) M(PULX) M(ROL) M(ROLA) M(ROLB) M(ROR) M(RORA) M(RORB) M(RTI) \
    M(RTS) M(SBA) M(SBCA) M(SBCB) M(SEC) M(SEI) M(SEV) M(STAA) M(STAB) M(STD) M(STS) M(STX) M(SUBA) \
    M(SUBB) M(SUBD) M(SWI) M(TAB) M(TAP) M(TBA) M(TPA) M(TST) M(TSTA) M(TSTB) M(TSX) M(TXS) M(WAI)

typedef enum {
    M6801_ILLEGAL,
#define M6801_ENUMERATE(name) M6801_##name,
    M6801_MNEMONICS(M6801_ENUMERATE)
#undef M6801_ENUMERATE
    M6801_MNEMONIC_COUNT
} m6801_mnemonic_t;
// clang-format on

typedef enum {
    M6801_INHERENT,
    M6801_IMMEDIATE,
    M6801_IMMEDIATE16,
    M6801_DIRECT,
    M6801_INDEXED,
    M6801_EXTENDED,
    M6801_RELATIVE,
    M6801_MODE_COUNT
} m6801_mode_t;

/* What an instruction reads and writes. The flags have their places in CC. */
enum {
    M6801_C = 1 << 0,
    M6801_V = 1 << 1,
    M6801_Z = 1 << 2,
    M6801_N = 1 << 3,
    M6801_I = 1 << 4,
    M6801_H = 1 << 5,
    M6801_A = 1 << 6,
    M6801_B = 1 << 7,
    M6801_X = 1 << 8,
    M6801_SP = 1 << 9,
    M6801_MEMORY = 1 << 10, /* the operand */
    M6801_STACK = 1 << 11,  /* the memory at SP */

    M6801_D = M6801_A | M6801_B,
    M6801_NZV = M6801_N | M6801_Z | M6801_V,
    M6801_NZVC = M6801_NZV | M6801_C,
    M6801_CC = M6801_H | M6801_I | M6801_NZVC,
};

typedef struct {
    m6801_mnemonic_t mnemonic; /* M6801_ILLEGAL if the opcode is undefined */
    m6801_mode_t mode;
    emu_flow_t flow;
    uint8_t bytes;
    uint8_t cycles_6800, cycles_6801; /* 0 if that CPU lacks it */
    uint16_t reads, writes;
} m6801_opcode_t;

extern const m6801_opcode_t m6801_opcodes[256];
extern const char *const m6801_mnemonic_names[M6801_MNEMONIC_COUNT]; /* in upper case */

/* The opcode, or -1 if the 6801 has no such form. */
int m6801_find_opcode(m6801_mnemonic_t mnemonic, m6801_mode_t mode);
/* 0 if the CPU lacks the opcode. */
unsigned m6801_cycles(emu_cpu_t cpu, uint8_t opcode);
/* The size of its memory or immediate operand: 1 or 2. */
unsigned m6801_operand_bytes(m6801_mnemonic_t mnemonic);

#define M6801_MODE_BYTES(mode)                                                                               \
    ((mode) == M6801_INHERENT ? 1 : (mode) == M6801_IMMEDIATE16 || (mode) == M6801_EXTENDED ? 3 : 2)
