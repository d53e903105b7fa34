/* One 8051 instruction with every check, and with what its stores set off. */
#include "emu/mcs51/mcs51.h"

/* Two operands, a pointer to one of them, or two bytes of stack. */
typedef struct {
    mcs51_access_t items[4];
    int count;
} accesses_t;

static void add_access(accesses_t *accesses, mcs51_access_t access)
{
    if (access.access)
        accesses->items[accesses->count++] = access;
}

static mcs51_access_t indirect_access(const mcs51_t *cpu, const mcs51_opcode_t *opcode, const blocks_op_t *op,
                                      int operand)
{
    const uint8_t *ram = cpu->blocks.emu.memory[EMU_INTERNAL].bytes, *sfr = cpu->sfr;
    unsigned use = opcode->uses[operand], slot = operand == 0 ? op->first : op->second;
    uint16_t dptr = sfr[MCS51_SFR_DPH] << 8 | sfr[MCS51_SFR_DPL], a = sfr[MCS51_SFR_ACC];
    switch (opcode->operands[operand]) {
    case MCS51_AT_RI: return (mcs51_access_t){ram[slot], EMU_INTERNAL, use};
    case MCS51_AT_RI_PAGED: return (mcs51_access_t){sfr[MCS51_SFR_P2] << 8 | ram[slot], EMU_DATA, use};
    case MCS51_AT_DPTR: return (mcs51_access_t){dptr, EMU_DATA, use};
    case MCS51_AT_A_DPTR: return (mcs51_access_t){blocks_locate(&cpu->blocks, dptr + a), EMU_CODE, use};
    case MCS51_AT_A_PC: return (mcs51_access_t){blocks_locate(&cpu->blocks, op->target + a), EMU_CODE, use};
    default: return (mcs51_access_t){0};
    }
}

static int stack_growth(const mcs51_opcode_t *opcode)
{
    int bytes = opcode->flow == EMU_FLOW_NEXT ? 1 : 2;
    return opcode->implicit_writes & MCS51_STACK ? bytes : opcode->implicit_reads & MCS51_STACK ? -bytes : 0;
}

static void add_stack_accesses(accesses_t *accesses, uint8_t sp, int growth)
{
    for (int i = 1; i <= growth; i++)
        add_access(accesses, (mcs51_access_t){(uint8_t)(sp + i), EMU_INTERNAL, EMU_WRITE});
    for (int i = 0; i > growth; i--)
        add_access(accesses, (mcs51_access_t){(uint8_t)(sp + i), EMU_INTERNAL, EMU_READ});
}

/* The pointer is reported first, so that running off a stack is called that, and not a denied access. */
static bool admit(mcs51_t *cpu, accesses_t *accesses, int growth, emu_address_t pc)
{
    emu_t *emu = &cpu->blocks.emu;
    uint8_t sp = cpu->sfr[MCS51_SFR_SP];
    if (growth && !blocks_report_sp(&cpu->blocks, sp, (uint8_t)(sp + growth), EMU_MOVE_STEP, pc))
        return false;
    add_stack_accesses(accesses, sp, growth);
    for (const mcs51_access_t *item = accesses->items; item < accesses->items + accesses->count; item++)
        if (!emu_admit(emu, item->space, item->address, item->access, pc))
            return false;
    return true;
}

static void sfr_stored(mcs51_t *cpu, uint8_t address)
{
    emu_t *emu = &cpu->blocks.emu;
    if (mcs51_selects_bank(emu, address))
        emu_select_bank(emu, cpu->sfr[address], emu->totals.instructions);
    if (address == MCS51_SFR_PSW)
        mcs51_unpack_psw(cpu);
    if (address == MCS51_SFR_IE || address == MCS51_SFR_IP)
        cpu->blocks.holdoff = emu->totals.instructions;
    if (emu->machine.devices)
        mcs51_device_stored(cpu, address);
}

static void follow_stores(mcs51_t *cpu, const accesses_t *accesses, emu_move_t move, emu_address_t pc)
{
    emu_t *emu = &cpu->blocks.emu;
    for (const mcs51_access_t *item = accesses->items; item < accesses->items + accesses->count; item++) {
        emu_memory_t *memory = &emu->memory[item->space];
        if (!(item->access & EMU_WRITE))
            continue;
        if (item->space == EMU_IO)
            sfr_stored(cpu, item->address);
        else if (item->space == EMU_DATA && emu_is_console(emu, item->address))
            emu_write_console(emu, item->address, memory->bytes[item->address]);
        else if (item->space == EMU_INTERNAL && item->address >= emu->machine.internal_bytes)
            memory->bytes[item->address] = MCS51_ABSENT_RAM;
        if (memory->traps[item->address] & EMU_TRAP_WATCHED)
            emu_cells_stored(emu, item->space, item->address, 1, move, pc);
    }
}

static void prepare_reads(mcs51_t *cpu, const accesses_t *accesses)
{
    emu_t *emu = &cpu->blocks.emu;
    for (const mcs51_access_t *item = accesses->items; item < accesses->items + accesses->count; item++) {
        if (item->space == EMU_IO && item->address == MCS51_SFR_PSW)
            mcs51_pack_psw(cpu);
        if (item->space == EMU_DATA && item->access & EMU_READ && emu_is_console(emu, item->address))
            emu->memory[EMU_DATA].bytes[item->address] = emu_read_console(emu, item->address);
    }
}

void mcs51_step(blocks_t *blocks)
{
    mcs51_t *cpu = (mcs51_t *)blocks;
    const mcs51_opcode_t *opcode = &mcs51_opcodes[blocks_fetch(blocks, blocks->pc)];
    blocks_op_t *op = blocks->stepped;
    mcs51_decode(blocks, blocks->pc, op);
    if (!blocks_is_executable(blocks, op, opcode->bytes))
        return;

    accesses_t accesses;
    accesses.count = 0;
    for (int operand = 0; operand < 2; operand++) {
        add_access(&accesses, mcs51_fixed_access(opcode, op, operand));
        add_access(&accesses, indirect_access(cpu, opcode, op, operand));
    }
    uint8_t sp = cpu->sfr[MCS51_SFR_SP] + stack_growth(opcode);
    if (!admit(cpu, &accesses, stack_growth(opcode), blocks_address(op)))
        return;

    mcs51_poll(cpu, op->cycles);
    prepare_reads(cpu, &accesses);
    blocks_count_one(blocks, op);
    blocks_execute_one(blocks, opcode->bytes);
    follow_stores(cpu, &accesses, mcs51_move_kind(opcode), blocks_address(op));
    emu_watch_t *watch = blocks->emu.hardware_watch;
    uint8_t stored_sp = cpu->sfr[MCS51_SFR_SP];
    if (watch && stored_sp != sp && !emu_move_is_routine(watch, sp, stored_sp))
        emu_pointer_moved(&blocks->emu, watch, sp, stored_sp, mcs51_move_kind(opcode), blocks_address(op));
    if (opcode->mnemonic == MCS51_RETI && mcs51_end_handler(cpu))
        op->event = EMU_EVENT_INTERRUPT_RETURN;

    blocks_announce(blocks, op);
    if (blocks->pc == op->pc && mcs51_may_spin(opcode, op))
        blocks_idle(blocks, op, mcs51_is_interruptible(cpu));
}

bool mcs51_push_pc(mcs51_t *cpu)
{
    emu_t *emu = &cpu->blocks.emu;
    uint8_t *ram = emu->memory[EMU_INTERNAL].bytes;
    accesses_t accesses = {0};
    if (!admit(cpu, &accesses, 2, blocks_pc(emu)))
        return false;
    ram[++cpu->sfr[MCS51_SFR_SP]] = cpu->blocks.pc;
    ram[++cpu->sfr[MCS51_SFR_SP]] = cpu->blocks.pc >> 8;
    follow_stores(cpu, &accesses, EMU_MOVE_LOAD, blocks_pc(emu));
    return true;
}
