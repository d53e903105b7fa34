/* Between mnemonics with operands and the 8051's records. */
#include "bench/asm/mcs51/encode.h"

/* The kind of argument that serves for one of the table's operands. */
#define ARG_KIND(operand)                                                                                    \
    ((operand) == MCS51_AT_RI_PAGED                                 ? MCS51_AT_RI                            \
     : (operand) == MCS51_IMMEDIATE16                               ? MCS51_IMMEDIATE                        \
     : (operand) == MCS51_ADDRESS11 || (operand) == MCS51_ADDRESS16 ? MCS51_RELATIVE                         \
                                                                    : (operand))

/* The opcode's bits that hold part of an operand. */
static unsigned opcode_field(mcs51_operand_t operand)
{
    switch (operand) {
    case MCS51_RN: return 0x07;
    case MCS51_AT_RI:
    case MCS51_AT_RI_PAGED: return 0x01;
    case MCS51_ADDRESS11: return 0xE0;
    default: return 0;
    }
}

/* One more than an opcode of each form. Those that differ only in a field share an entry. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
static const uint16_t forms[MCS51_MNEMONIC_COUNT][MCS51_OPERAND_COUNT][MCS51_OPERAND_COUNT] = {
#define OPCODE(code, mnemonic, first, second, ...)                                                           \
    [MCS51_##mnemonic][ARG_KIND(MCS51_##first)][ARG_KIND(MCS51_##second)] = (code) + 1,
#include "emu/mcs51/opcodes.def"
#undef OPCODE
};
#pragma GCC diagnostic pop

int mcs51_opcode_for(const mcs51_instruction_t *instruction)
{
    const mcs51_arg_t *args = instruction->args;
    int opcode = forms[instruction->mnemonic][ARG_KIND(args[0].kind)][ARG_KIND(args[1].kind)] - 1;
    if (opcode < 0)
        return -1;
    const mcs51_operand_t *operands = mcs51_opcodes[opcode].operands;
    if (operands[2] != ARG_KIND(args[2].kind))
        return -1;
    for (int i = 0; i < 2; i++) {
        unsigned field = opcode_field(operands[i]);
        if (args[i].number & ~field)
            return -1;
        opcode = (int)((opcode & ~field) | args[i].number);
    }
    return opcode;
}

mcs51_arg_t mcs51_by_address(mcs51_arg_t arg)
{
    if (arg.kind == MCS51_ACC)
        return mcs51_direct(asm_number(MCS51_SFR_ACC));
    return arg.kind == MCS51_RN ? mcs51_direct(asm_number((int32_t)arg.number)) : arg;
}

static bool store(asm_record_t *record, const mcs51_instruction_t *instruction)
{
    int opcode = mcs51_opcode_for(instruction);
    if (opcode < 0)
        return false;
    record->opcode = (uint32_t)opcode;
    record->relaxes = false;
    record->operands[0] = record->operands[1] = asm_number(0);
    asm_value_t *value = record->operands;
    for (const mcs51_arg_t *arg = instruction->args; arg < instruction->args + 3; arg++) {
        if (MCS51_OPERAND_BYTES(arg->kind))
            *value++ = arg->value;
        record->relaxes |= ARG_KIND(arg->kind) == MCS51_RELATIVE;
    }
    return true;
}

bool mcs51_rewrite(asm_record_t *record, const mcs51_instruction_t *instruction)
{
    if (store(record, instruction))
        return true;
    for (int i = 1; i >= 0; i--) {
        mcs51_instruction_t other = *instruction;
        other.args[i] = mcs51_by_address(other.args[i]);
        if (store(record, &other))
            return true;
    }
    return false;
}

asm_record_t *mcs51_add(asm_unit_t *unit, const mcs51_instruction_t *instruction)
{
    asm_record_t *record = asm_add(unit, ASM_INSTRUCTION);
    if (!mcs51_rewrite(record, instruction))
        g_error("%s has no form for operands of kinds %d and %d", mcs51_mnemonic_names[instruction->mnemonic],
                instruction->args[0].kind, instruction->args[1].kind);
    return record;
}

mcs51_instruction_t mcs51_instruction_of(const asm_record_t *record)
{
    if (record->kind != ASM_INSTRUCTION)
        return (mcs51_instruction_t){.mnemonic = MCS51_ILLEGAL};
    const mcs51_opcode_t *row = &mcs51_opcodes[record->opcode];
    mcs51_instruction_t instruction = {.mnemonic = row->mnemonic};
    const asm_value_t *value = record->operands;
    for (int i = 0; i < 3; i++) {
        instruction.args[i].kind = ARG_KIND(row->operands[i]);
        if (MCS51_OPERAND_BYTES(row->operands[i]))
            instruction.args[i].value = *value++;
        else
            instruction.args[i].number = record->opcode & opcode_field(row->operands[i]);
    }
    return instruction;
}

mcs51_mnemonic_t mcs51_opposite(mcs51_mnemonic_t branch)
{
    switch (branch) {
    case MCS51_JB: return MCS51_JNB;
    case MCS51_JNB: return MCS51_JB;
    case MCS51_JC: return MCS51_JNC;
    case MCS51_JNC: return MCS51_JC;
    case MCS51_JZ: return MCS51_JNZ;
    case MCS51_JNZ: return MCS51_JZ;
    default: return MCS51_ILLEGAL;
    }
}
