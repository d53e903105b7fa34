/* Builds the 8051's instruction tables from opcodes.def, and derives what an instruction touches. */
#include "emu/mcs51/isa.h"

/* The table's short names. */
enum { NO = 0, R = EMU_READ, W = EMU_WRITE, RW = R | W };
enum { A = MCS51_A, SP = MCS51_SP, C = MCS51_C, AC = MCS51_AC, OV = MCS51_OV };
enum { STACK = MCS51_STACK, CODE = MCS51_CODE };

const mcs51_opcode_t mcs51_opcodes[256] = {
#define OPCODE(code, mnemonic, first, second, third, cycles, flow, first_use, second_use, reads, writes)     \
    [code] = {MCS51_##mnemonic,                                                                              \
              {MCS51_##first, MCS51_##second, MCS51_##third},                                                \
              EMU_FLOW_##flow,                                                                               \
              1 + MCS51_OPERAND_BYTES(MCS51_##first) + MCS51_OPERAND_BYTES(MCS51_##second) +                 \
                  MCS51_OPERAND_BYTES(MCS51_##third),                                                        \
              cycles,                                                                                        \
              {first_use, second_use},                                                                       \
              reads,                                                                                         \
              writes},
#include "emu/mcs51/opcodes.def"
#undef OPCODE
};

#define NAME(name) #name,
const char *const mcs51_mnemonic_names[MCS51_MNEMONIC_COUNT] = {"", MCS51_MNEMONICS(NAME)};

static uint32_t direct_resource(int address)
{
    switch (address) {
    case 0 ... 7: return MCS51_R0 << address;
    case MCS51_SFR_SP: return MCS51_SP;
    case MCS51_SFR_DPL: return MCS51_DPL;
    case MCS51_SFR_DPH: return MCS51_DPH;
    case MCS51_SFR_PSW: return MCS51_FLAGS | MCS51_SFR;
    case MCS51_SFR_ACC: return MCS51_A;
    case MCS51_SFR_B: return MCS51_B;
    default: return address < 0x80 ? MCS51_DIRECT_RAM : MCS51_SFR;
    }
}

static uint32_t bit_resource(int bit)
{
    switch (bit) {
    case MCS51_SFR_PSW + 7: return MCS51_C;
    case MCS51_SFR_PSW + 6: return MCS51_AC;
    case MCS51_SFR_PSW + 2: return MCS51_OV;
    case MCS51_SFR_PSW: return MCS51_A; /* parity */
    default: return bit < 0 ? MCS51_DIRECT_RAM : direct_resource(mcs51_bit_byte(bit)) & ~MCS51_FLAGS;
    }
}

/* Where the operand's value is. */
static uint32_t value_resource(uint8_t code, mcs51_operand_t operand, int address)
{
    switch (operand) {
    case MCS51_ACC: return MCS51_A;
    case MCS51_AB: return MCS51_A | MCS51_B;
    case MCS51_CARRY: return MCS51_C;
    case MCS51_DPTR_PAIR: return MCS51_DPTR;
    case MCS51_RN: return MCS51_R0 << (code & 7);
    case MCS51_AT_RI: return MCS51_INDIRECT_RAM;
    case MCS51_AT_RI_PAGED:
    case MCS51_AT_DPTR: return MCS51_EXTERNAL;
    case MCS51_DIRECT: return direct_resource(address);
    case MCS51_BIT:
    case MCS51_NOT_BIT: return bit_resource(address);
    default: return 0;
    }
}

/* What is read to find the operand. */
static uint32_t pointer_resource(uint8_t code, mcs51_operand_t operand)
{
    switch (operand) {
    case MCS51_AT_RI: return MCS51_R0 << (code & 1);
    case MCS51_AT_RI_PAGED: return MCS51_R0 << (code & 1) | MCS51_SFR;
    case MCS51_AT_DPTR: return MCS51_DPTR;
    case MCS51_AT_A_DPTR: return MCS51_A | MCS51_DPTR;
    case MCS51_AT_A_PC: return MCS51_A;
    default: return 0;
    }
}

mcs51_effects_t mcs51_effects(uint8_t opcode, int first_address, int second_address)
{
    const mcs51_opcode_t *row = &mcs51_opcodes[opcode];
    mcs51_effects_t effects = {row->implicit_reads, row->implicit_writes};
    for (int i = 0; i < 2; i++) {
        mcs51_operand_t operand = row->operands[i];
        int address = i == 0 ? first_address : second_address;
        uint32_t value = value_resource(opcode, operand, address);
        effects.reads |= pointer_resource(opcode, operand);
        if (row->uses[i] & EMU_WRITE)
            effects.writes |= value;
        if (row->uses[i] & EMU_READ || (operand == MCS51_BIT && !(value & MCS51_FLAGS)))
            effects.reads |= value;
        if (row->uses[i] & EMU_READ && operand == MCS51_DIRECT && address == MCS51_SFR_PSW)
            effects.reads |= MCS51_A; /* parity */
    }
    return effects;
}

void mcs51_operand_values(const uint8_t bytes[3], uint16_t address, uint16_t values[3])
{
    const mcs51_opcode_t *opcode = &mcs51_opcodes[bytes[0]];
    const uint8_t *field = bytes + 1;
    uint16_t next = address + opcode->bytes;
    for (int i = 0; i < 3; i++) {
        switch (opcode->operands[i]) {
        case MCS51_RN: values[i] = bytes[0] & 7; break;
        case MCS51_AT_RI:
        case MCS51_AT_RI_PAGED: values[i] = bytes[0] & 1; break;
        case MCS51_DIRECT: values[i] = bytes[0] == MCS51_MOV_DIRECT_DIRECT ? bytes[2 - i] : *field; break;
        case MCS51_BIT:
        case MCS51_NOT_BIT:
        case MCS51_IMMEDIATE: values[i] = *field; break;
        case MCS51_RELATIVE: values[i] = next + (int8_t)*field; break;
        case MCS51_ADDRESS11: values[i] = (next & 0xF800) | (bytes[0] & 0xE0) << 3 | *field; break;
        case MCS51_IMMEDIATE16:
        case MCS51_ADDRESS16: values[i] = bytes[1] << 8 | bytes[2]; break;
        default: values[i] = 0; break;
        }
        field += MCS51_OPERAND_BYTES(opcode->operands[i]);
    }
}
