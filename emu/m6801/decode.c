/* Turns 6801 instructions into ops. */
#include "emu/m6801/m6801.h"

unsigned m6801_access(const m6801_opcode_t *opcode, unsigned resource)
{
    return (opcode->reads & resource ? EMU_READ : 0) | (opcode->writes & resource ? EMU_WRITE : 0);
}

emu_move_t m6801_move_kind(const m6801_opcode_t *opcode)
{
    return opcode->mnemonic == M6801_INC || opcode->mnemonic == M6801_DEC ? EMU_MOVE_STEP : EMU_MOVE_LOAD;
}

bool m6801_is_latch(const emu_t *emu, uint16_t address)
{
    return emu->machine.bank_mask && address == emu->machine.bank_register;
}

static int event_of(const m6801_opcode_t *opcode)
{
    if (opcode->flow == EMU_FLOW_CALL && opcode->mnemonic != M6801_WAI)
        return EMU_EVENT_CALL;
    if (opcode->flow == EMU_FLOW_RETURN)
        return EMU_EVENT_RETURN;
    if (opcode->flow == EMU_FLOW_JUMP && opcode->mode == M6801_INDEXED)
        return EMU_EVENT_COMPUTED_JUMP;
    return BLOCKS_NO_EVENT;
}

void m6801_decode(const blocks_t *blocks, uint16_t pc, blocks_op_t *op)
{
    uint8_t code = blocks_fetch(blocks, pc);
    const m6801_opcode_t *opcode = &m6801_opcodes[code];
    blocks_start_op(blocks, op, code, pc, opcode->bytes);
    op->cycles = m6801_cycles(blocks->emu.machine.cpu, code);
    op->event = event_of(opcode);
    op->second = op->target;
    for (unsigned i = 1; i < opcode->bytes; i++)
        op->first = op->first << 8 | blocks_fetch(blocks, pc + i);

    if (opcode->mode == M6801_RELATIVE)
        op->target += (int8_t)op->first;
    else if (opcode->flow != EMU_FLOW_NEXT &&
             (opcode->mode == M6801_DIRECT || opcode->mode == M6801_EXTENDED))
        op->target = op->first;
}

/* Until a bank is selected, the window is plain memory and costs nothing. */
static void trap_window(m6801_t *cpu)
{
    emu_t *emu = &cpu->blocks.emu;
    const emu_memory_t *memory = &emu->memory[EMU_CODE];
    emu_change_traps(emu, EMU_CODE, memory->window_start, memory->window_cells, 0, EMU_TRAP_DEVICE);
    cpu->window_trapped = true;
}

static blocks_translation_t follow_store(blocks_t *blocks, const blocks_op_t *store, unsigned count,
                                         emu_move_t move)
{
    if (!blocks_follow_pointers(blocks, store, EMU_DATA, store->first, count, move))
        return BLOCKS_STEP_IT;
    for (unsigned i = 0; i < count; i++) {
        if (!m6801_is_latch(&blocks->emu, store->first + i))
            continue;
        blocks_op_t *select =
            blocks_append_helper(blocks, BLOCKS_SELECT_BANK, store->pc, store->target - store->pc);
        select->first = store->first + i;
        return select == store + 1 ? BLOCKS_END : BLOCKS_STEP_IT;
    }
    return BLOCKS_CONTINUE;
}

blocks_translation_t m6801_translate(blocks_t *blocks, uint16_t *pc)
{
    m6801_t *cpu = (m6801_t *)blocks;
    if (blocks->emu.bank && !cpu->window_trapped)
        trap_window(cpu);

    const m6801_opcode_t *opcode = &m6801_opcodes[blocks_fetch(blocks, *pc)];
    blocks_op_t *op = blocks_append(blocks);
    m6801_decode(blocks, *pc, op);
    bool moves_state =
        opcode->mnemonic == M6801_RTI || opcode->mnemonic == M6801_SWI || opcode->mnemonic == M6801_WAI;
    if (op->cycles == 0 || moves_state || op->target == op->pc ||
        !blocks_claim_code(blocks, *pc, opcode->bytes))
        return BLOCKS_STEP_IT;
    *pc += opcode->bytes;
    if (opcode->flow != EMU_FLOW_NEXT)
        return BLOCKS_END;

    unsigned access = m6801_access(opcode, M6801_MEMORY), count = m6801_operand_bytes(opcode->mnemonic);
    if (!access || opcode->mode == M6801_INDEXED)
        return BLOCKS_CONTINUE;
    if (!blocks_admit(blocks, EMU_DATA, op->first, count, access))
        return BLOCKS_STEP_IT;
    return access & EMU_WRITE ? follow_store(blocks, op, count, m6801_move_kind(opcode)) : BLOCKS_CONTINUE;
}
