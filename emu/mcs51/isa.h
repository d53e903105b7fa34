/* The instruction set of the 8051 as data: opcodes.def in a table indexed by opcode. */
#pragma once

#include "emu/emu.h"

// clang-format off
#define MCS51_MNEMONICS(M) \
    M(ACALL) M(ADD) M(ADDC) M(AJMP) M(ANL) M(CJNE) M(CLR) M(CPL) M(DA) M(DEC) M(DIV) M(DJNZ) M(INC) \
    M(JB) M(JBC) M(JC) M(JMP) M(JNB) M(JNC) M(JNZ) M(JZ) M(LCALL) M(LJMP) M(MOV) M(MOVC) M(MOVX) M(MUL) \
    M(NOP) M(ORL) M(POP) M(PUSH) M(RET) M(RETI) M(RL) M(RLC) M(RR) M(RRC) M(SETB) M(SJMP) M(SUBB) \
    M(SWAP) M(XCH) M(XCHD) M(XRL)

typedef enum {
    MCS51_ILLEGAL,
#define MCS51_ENUMERATE(name) MCS51_##name,
    MCS51_MNEMONICS(MCS51_ENUMERATE)
#undef MCS51_ENUMERATE
    MCS51_MNEMONIC_COUNT
} mcs51_mnemonic_t;
// clang-format on

/* Operand bytes follow the opcode in the order of the operands, except in MOV direct,direct. */
typedef enum {
    MCS51_NONE,
    MCS51_ACC,
    MCS51_AB,
    MCS51_CARRY,
    MCS51_DPTR_PAIR,
    MCS51_RN,          /* numbered by the opcode's low three bits */
    MCS51_AT_RI,       /* numbered by the opcode's low bit */
    MCS51_AT_RI_PAGED, /* the same in MOVX */
    MCS51_AT_DPTR,
    MCS51_AT_A_DPTR,
    MCS51_AT_A_PC,
    /* One byte each: */
    MCS51_DIRECT,
    MCS51_BIT,
    MCS51_NOT_BIT,
    MCS51_IMMEDIATE,
    MCS51_RELATIVE,
    MCS51_ADDRESS11, /* and the opcode's top three bits */
    /* Two bytes each, high first: */
    MCS51_IMMEDIATE16,
    MCS51_ADDRESS16,
    MCS51_OPERAND_COUNT
} mcs51_operand_t;

#define MCS51_OPERAND_BYTES(operand) (((operand) >= MCS51_DIRECT) + ((operand) >= MCS51_IMMEDIATE16))

enum { MCS51_MOV_DIRECT_DIRECT = 0x85 }; /* its source byte comes first */

/* What an instruction reads and writes. Rn is MCS51_R0 << n. */
enum {
    MCS51_R0 = 1 << 0,
    MCS51_R1 = 1 << 1,
    MCS51_R2 = 1 << 2,
    MCS51_R3 = 1 << 3,
    MCS51_R4 = 1 << 4,
    MCS51_R5 = 1 << 5,
    MCS51_R6 = 1 << 6,
    MCS51_R7 = 1 << 7,
    MCS51_A = 1 << 8,
    MCS51_B = 1 << 9,
    MCS51_DPL = 1 << 10,
    MCS51_DPH = 1 << 11,
    MCS51_SP = 1 << 12,
    MCS51_C = 1 << 13,
    MCS51_AC = 1 << 14,
    MCS51_OV = 1 << 15,
    MCS51_DIRECT_RAM = 1 << 16,   /* internal RAM at a direct or bit address, other than R0-R7 */
    MCS51_INDIRECT_RAM = 1 << 17, /* internal RAM through R0 or R1 */
    MCS51_STACK = 1 << 18,        /* internal RAM through SP */
    MCS51_EXTERNAL = 1 << 19,
    MCS51_CODE = 1 << 20,
    MCS51_SFR = 1 << 21, /* any other special function register, P2 in a paged MOVX, and the rest of PSW */

    MCS51_DPTR = MCS51_DPL | MCS51_DPH,
    MCS51_FLAGS = MCS51_C | MCS51_AC | MCS51_OV,
};

/* The core's own special function registers. */
enum {
    MCS51_SFR_SP = 0x81,
    MCS51_SFR_DPL = 0x82,
    MCS51_SFR_DPH = 0x83,
    MCS51_SFR_P2 = 0xA0,
    MCS51_SFR_PSW = 0xD0,
    MCS51_SFR_ACC = 0xE0,
    MCS51_SFR_B = 0xF0,
};

typedef struct {
    mcs51_mnemonic_t mnemonic; /* MCS51_ILLEGAL for A5 */
    mcs51_operand_t operands[3];
    emu_flow_t flow;
    uint8_t bytes, cycles;
    uint8_t uses[2];                          /* EMU_READ and EMU_WRITE, of the first two operands */
    uint32_t implicit_reads, implicit_writes; /* mcs51_effects adds those of the operands */
} mcs51_opcode_t;

extern const mcs51_opcode_t mcs51_opcodes[256];
extern const char *const mcs51_mnemonic_names[MCS51_MNEMONIC_COUNT]; /* in upper case */

/* The operands of the instruction at an address: register numbers, addresses, constants and jump targets. */
void mcs51_operand_values(const uint8_t bytes[3], uint16_t address, uint16_t values[3]);

typedef struct {
    uint32_t reads, writes;
} mcs51_effects_t;

/* All that an instruction reads and writes, given the direct or bit address of its first and second
 * operand; -1 stands for a variable in RAM. Addresses 0-7 are R0-R7, as in register bank 0. What is
 * written only in part, such as A by SETB ACC.0, is also read. */
mcs51_effects_t mcs51_effects(uint8_t opcode, int first_address, int second_address);

/* The direct address of the byte that holds a bit. */
static inline uint8_t mcs51_bit_byte(uint8_t bit)
{
    return bit < 0x80 ? 0x20 + bit / 8 : bit & 0xF8;
}
