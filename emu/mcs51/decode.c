/* Turns 8051 instructions into ops, with the helpers that an operand among the SFRs needs. */
#include "emu/mcs51/mcs51.h"

static uint16_t direct_index(uint8_t address)
{
    return address < 0x80 ? address : MCS51_SFR_BASE + address;
}

static int event_of(const mcs51_opcode_t *opcode)
{
    if (opcode->flow == EMU_FLOW_CALL)
        return EMU_EVENT_CALL;
    if (opcode->flow == EMU_FLOW_RETURN)
        return EMU_EVENT_RETURN;
    return opcode->mnemonic == MCS51_JMP ? EMU_EVENT_COMPUTED_JUMP : BLOCKS_NO_EVENT;
}

void mcs51_decode(const blocks_t *blocks, uint16_t pc, blocks_op_t *op)
{
    uint8_t bytes[] = {blocks_fetch(blocks, pc), blocks_fetch(blocks, pc + 1), blocks_fetch(blocks, pc + 2)};
    const mcs51_opcode_t *opcode = &mcs51_opcodes[bytes[0]];
    blocks_start_op(blocks, op, bytes[0], pc, opcode->bytes);
    op->cycles = opcode->cycles;
    op->event = event_of(opcode);
    op->second = op->target;

    uint16_t values[3];
    mcs51_operand_values(bytes, pc, values);
    for (int i = 0; i < 3; i++) {
        uint16_t *slot = i == 0 ? &op->first : &op->second;
        switch (opcode->operands[i]) {
        case MCS51_RN:
        case MCS51_AT_RI:
        case MCS51_AT_RI_PAGED: *slot = blocks->variant * 8 + values[i]; break;
        case MCS51_DIRECT: *slot = direct_index(values[i]); break;
        case MCS51_IMMEDIATE:
        case MCS51_IMMEDIATE16: *slot = values[i]; break;
        case MCS51_BIT:
        case MCS51_NOT_BIT:
            op->first = direct_index(mcs51_bit_byte(values[i]));
            op->second = 1 << values[i] % 8;
            break;
        case MCS51_RELATIVE:
        case MCS51_ADDRESS11:
        case MCS51_ADDRESS16: op->target = values[i]; break;
        default: break;
        }
    }
}

mcs51_access_t mcs51_fixed_access(const mcs51_opcode_t *opcode, const blocks_op_t *op, int operand)
{
    unsigned index = operand == 0 ? op->first : op->second, access = opcode->uses[operand];
    switch (opcode->operands[operand]) {
    case MCS51_RN:
    case MCS51_DIRECT: break;
    case MCS51_AT_RI:
    case MCS51_AT_RI_PAGED: access = EMU_READ; break;
    case MCS51_BIT:
    case MCS51_NOT_BIT: index = op->first; break;
    default: return (mcs51_access_t){0};
    }
    return (mcs51_access_t){index % MCS51_SFR_BASE, index < MCS51_SFR_BASE ? EMU_INTERNAL : EMU_IO, access};
}

/* Whether it jumps to itself on a condition that only a handler can change. */
bool mcs51_may_spin(const mcs51_opcode_t *opcode, const blocks_op_t *op)
{
    return op->target == op->pc && (opcode->flow == EMU_FLOW_JUMP || opcode->operands[0] == MCS51_RELATIVE);
}

emu_move_t mcs51_move_kind(const mcs51_opcode_t *opcode)
{
    if (opcode->mnemonic == MCS51_INC || opcode->mnemonic == MCS51_DEC)
        return EMU_MOVE_STEP;
    /* Start-up code clears RAM through R0, stack pointers and all. */
    bool outright = opcode->operands[1] == MCS51_IMMEDIATE || opcode->operands[0] == MCS51_AT_RI;
    return opcode->mnemonic == MCS51_MOV && outright ? EMU_MOVE_CONSTANT : EMU_MOVE_LOAD;
}

bool mcs51_selects_bank(const emu_t *emu, uint8_t address)
{
    return emu->machine.bank_mask && address == emu->machine.bank_register;
}

/* Moves the last op on to make room. */
static void insert_helper(blocks_t *blocks, int number)
{
    blocks_op_t *op = blocks_append(blocks);
    *op = op[-1];
    blocks_start_op(blocks, op - 1, number, op->pc, 0);
}

static bool admit(blocks_t *blocks, mcs51_access_t fixed)
{
    if (fixed.space != EMU_IO)
        return !fixed.access || blocks_admit(blocks, fixed.space, fixed.address, 1, fixed.access);
    if (fixed.address == MCS51_SFR_PSW)
        insert_helper(blocks, MCS51_PACK_PSW);
    if (fixed.access & EMU_WRITE && (fixed.address == MCS51_SFR_IE || fixed.address == MCS51_SFR_IP))
        insert_helper(blocks, MCS51_MAY_UNMASK);
    return !blocks->emu.machine.devices || !mcs51_is_device(fixed.address, fixed.access);
}

static blocks_translation_t follow_sfr_store(blocks_t *blocks, const mcs51_opcode_t *opcode,
                                             const blocks_op_t *store, uint8_t address)
{
    int helper;
    switch (address) {
    case MCS51_SFR_ACC: helper = MCS51_ACC_STORED; break;
    case MCS51_SFR_SP: helper = MCS51_SP_STORED; break;
    case MCS51_SFR_PSW: helper = MCS51_PSW_STORED; break;
    default: helper = BLOCKS_SELECT_BANK; break;
    }
    bool selects = mcs51_selects_bank(&blocks->emu, address);
    bool can_be_undone = opcode->mnemonic != MCS51_POP && opcode->mnemonic != MCS51_XCH;
    if (blocks->emu.memory[EMU_IO].traps[address] & EMU_TRAP_WATCHED ||
        (selects && helper != BLOCKS_SELECT_BANK) || (helper == MCS51_SP_STORED && !can_be_undone))
        return BLOCKS_STEP_IT;
    if (helper == BLOCKS_SELECT_BANK && !selects)
        return BLOCKS_CONTINUE;

    blocks_append_helper(blocks, helper, store->pc, opcode->bytes)->first = MCS51_SFR_BASE + address;
    return selects || helper == MCS51_PSW_STORED ? BLOCKS_END : BLOCKS_CONTINUE;
}

static blocks_translation_t follow_store(blocks_t *blocks, const mcs51_opcode_t *opcode,
                                         const blocks_op_t *store, mcs51_access_t fixed)
{
    if (!(fixed.access & EMU_WRITE))
        return BLOCKS_CONTINUE;
    if (fixed.space == EMU_IO)
        return follow_sfr_store(blocks, opcode, store, fixed.address);
    bool followed =
        blocks_follow_pointers(blocks, store, fixed.space, fixed.address, 1, mcs51_move_kind(opcode));
    return followed ? BLOCKS_CONTINUE : BLOCKS_STEP_IT;
}

/* Once decoded, Rn is a direct address, @R1 is like @R0, and a jump is a jump. Using one opcode for each kind
 * lets a few pairs cover them all. */
static uint8_t equivalent_opcode(uint8_t code)
{
    enum { LJMP = 0x02, LCALL = 0x12, DIRECT_COLUMN = 0x05 };
    const mcs51_opcode_t *opcode = &mcs51_opcodes[code];
    mcs51_operand_t first = opcode->operands[0], second = opcode->operands[1];
    if (first == MCS51_ADDRESS11 || opcode->mnemonic == MCS51_SJMP)
        return opcode->flow == EMU_FLOW_CALL ? LCALL : LJMP;
    if (first == MCS51_RN && second == MCS51_DIRECT)
        return MCS51_MOV_DIRECT_DIRECT;
    if (first == MCS51_RN || second == MCS51_RN)
        return opcode->mnemonic == MCS51_CJNE ? code : (code & 0xF0) | DIRECT_COLUMN;
    bool indirect = first == MCS51_AT_RI || second == MCS51_AT_RI || first == MCS51_AT_RI_PAGED ||
                    second == MCS51_AT_RI_PAGED;
    return indirect ? code & ~1 : code;
}

blocks_translation_t mcs51_translate(blocks_t *blocks, uint16_t *pc)
{
    blocks_block_t *block = blocks->open_block;
    blocks_op_t *op = blocks_append(blocks);
    mcs51_decode(blocks, *pc, op);
    const mcs51_opcode_t *opcode = &mcs51_opcodes[op->number];
    mcs51_access_t first = mcs51_fixed_access(opcode, op, 0), second = mcs51_fixed_access(opcode, op, 1);
    if (op->cycles == 0 || opcode->mnemonic == MCS51_RETI || mcs51_may_spin(opcode, op) ||
        !blocks_claim_code(blocks, *pc, opcode->bytes) || !admit(blocks, first) || !admit(blocks, second))
        return BLOCKS_STEP_IT;

    uint32_t op_count = block->op_count;
    op = &block->ops[op_count - 1];
    op->number = equivalent_opcode(op->number);
    *pc += opcode->bytes;
    blocks_translation_t translation =
        follow_store(blocks, opcode, op, first.access & EMU_WRITE ? first : second);
    if (opcode->flow == EMU_FLOW_NEXT || translation == BLOCKS_STEP_IT)
        return translation;
    /* A branch would jump over a helper. */
    return block->op_count == op_count ? BLOCKS_END : BLOCKS_STEP_IT;
}
