/* The loop around a core's interpreter: breakpoints, the budget, interrupts, events, and the choice
 * between running blocks and stepping. */
#include "emu/blocks/blocks.h"

enum { MAX_FUEL_CYCLES = 1 << 29 };

emu_address_t blocks_pc(const emu_t *emu)
{
    const blocks_t *blocks = (const blocks_t *)emu;
    return blocks_locate(blocks, blocks->pc);
}

void blocks_jump(emu_t *emu, emu_address_t address)
{
    blocks_t *blocks = (blocks_t *)emu;
    const emu_memory_t *code = &emu->memory[EMU_CODE];
    blocks->pc = address;

    blocks->passing = BLOCKS_NO_ADDRESS;
    if (emu_in_window(code, blocks->pc))
        emu_force_bank(emu, (address >> 16) % code->banks);
    blocks->previous_pc = blocks_pc(emu);
}

static uint64_t horizon(blocks_t *blocks)
{
    const emu_t *emu = &blocks->emu;
    uint64_t time = blocks->interpreter->horizon(blocks);
    if (emu->open_updates || (emu->hardware_watch && emu->hardware_watch->borrowed))
        return 0;
    return emu_earlier(time, blocks->end);
}

static void set_sp_range(blocks_t *blocks, const emu_watch_t *watch)
{
    blocks->sp_low = watch ? watch->low : 0;
    blocks->sp_span = watch ? watch->span : UINT32_MAX;
}

/* A block is counted as it is entered, so what is left of it must be taken back. */
static void uncount_rest(blocks_t *blocks, const blocks_op_t *op)
{
    emu_t *emu = &blocks->emu;
    for (; op->handler != blocks->handlers->singles[BLOCKS_GOTO]; op++) {
        if (op->cycles == 0)
            continue;
        emu_add_count(emu, blocks_address(op), -1, -(uint64_t)op->cycles);
        emu->totals.cycles -= op->cycles;
        emu->totals.instructions--;
    }
}

/* Runs a block and those that it leads to, and returns the op that left them. */
static blocks_op_t *run_chain(blocks_t *blocks, blocks_block_t *block, int64_t fuel)
{
    blocks_select_entries(blocks);
    set_sp_range(blocks, blocks->emu.hardware_watch);
    block->count++;
    blocks_result_t result = blocks->interpreter->execute(blocks, block->ops, fuel - block->cost);
    blocks->emu.totals.cycles += (fuel >> 32) - (result.fuel >> 32);
    blocks->emu.totals.instructions += (uint32_t)result.fuel;
    return result.op;
}

static void report_pointer(blocks_t *blocks, const blocks_op_t *op)
{
    const emu_stack_t *stack = &blocks->emu.watches[op->pointer.watch].stack;
    emu_cells_stored(&blocks->emu, stack->pointer_space, stack->pointer_address, op->pointer.cells,
                     op->pointer.move, blocks_address(op));
}

/* Runs blocks until the given time. Returns whether the instruction at the PC is to be stepped. */
static bool run_blocks(blocks_t *blocks, uint64_t until)
{
    emu_t *emu = &blocks->emu;
    blocks_op_t *unlinked = NULL;
    unsigned flags = emu_flags_at(emu, blocks_pc(emu));
    do {
        if (flags & EMU_FLAG_LANDMARK && emu->observer) {
            emu_notify(emu, EMU_EVENT_LANDMARK, blocks->previous_pc);
            unlinked = NULL;
        }
        if (until <= emu->totals.cycles)
            return true;
        const uint32_t *table = blocks->tables[blocks_context(blocks)];
        uint32_t offset = table ? table[blocks->pc] : BLOCKS_NOT_DECODED;
        if (offset == BLOCKS_NOT_DECODED) {
            if (blocks_make_room(blocks))
                unlinked = NULL;
            offset = blocks_decode(blocks);
        }
        blocks_block_t *block = (blocks_block_t *)(blocks->arena + offset);
        uint64_t cycles = until - emu->totals.cycles;
        int64_t fuel = (int64_t)emu_earlier(cycles, MAX_FUEL_CYCLES) << 32;
        if (unlinked)
            unlinked->link = offset;
        if (block->cost > fuel)
            return true;

        blocks_op_t *op = run_chain(blocks, block, fuel);
        if (blocks->exit >= BLOCKS_TRAPPED) {
            uncount_rest(blocks, op);
            if (blocks->exit == BLOCKS_TRAPPED)
                return true;
            blocks->previous_pc = blocks_address(op);
            report_pointer(blocks, op);
            return false;
        }
        bool observed = emu->observes_flow && op->event != BLOCKS_NO_EVENT;
        unlinked = blocks->exit == BLOCKS_JUMPED && !observed ? op : NULL;
        blocks->previous_pc = blocks_address(op);
        if (observed)
            emu_notify(emu, op->event, blocks->previous_pc);
        flags = emu_flags_at(emu, blocks_pc(emu));
    } while (!(flags & EMU_FLAG_BREAKPOINT) && emu->totals.cycles < until);
    return false;
}

void blocks_run(emu_t *emu, uint64_t end)
{
    blocks_t *blocks = (blocks_t *)emu;
    blocks->end = end;
    if (emu_flags_at(emu, blocks_pc(emu)) & EMU_FLAG_BREAKPOINT)
        blocks->passing = blocks_pc(emu);
    while (!emu->stopped) {
        emu_address_t pc = blocks_pc(emu);
        if (emu_flags_at(emu, pc) & EMU_FLAG_BREAKPOINT && pc != blocks->passing) {
            emu_stop(emu, EMU_STOP_BREAKPOINT, pc);
        } else if (emu->totals.cycles >= end) {
            return;
        } else if (!blocks->interpreter->interrupt(blocks) && run_blocks(blocks, horizon(blocks))) {
            if (blocks_pc(emu) == blocks->passing)
                blocks->passing = BLOCKS_NO_ADDRESS;
            blocks->interpreter->step(blocks);
            if (emu->stopped)
                blocks->previous_pc = emu->stop.pc;
        }
    }
}

bool blocks_is_executable(blocks_t *blocks, const blocks_op_t *op, unsigned bytes)
{
    for (unsigned i = 0; i < (op->cycles ? bytes : 1); i++) {
        emu_address_t address = blocks_locate(blocks, blocks->pc + i);
        if (blocks->emu.memory[EMU_CODE].traps[address] & EMU_TRAP_NO_EXECUTE) {
            emu_address_t culprit = i == 0 ? blocks->previous_pc : blocks_pc(&blocks->emu);
            emu_stop_access(&blocks->emu, EMU_STOP_EXECUTE_DENIED, culprit, EMU_CODE, address);
            return false;
        }
    }
    if (op->cycles == 0)
        emu_stop(&blocks->emu, EMU_STOP_ILLEGAL_OPCODE, blocks_address(op));
    return op->cycles != 0;
}

bool blocks_report_sp(blocks_t *blocks, uint16_t from, uint16_t to, emu_move_t move, emu_address_t pc)
{
    emu_watch_t *watch = blocks->emu.hardware_watch;
    if (watch && (watch->borrowed || !emu_pointer_is_known(watch, to)))
        emu_pointer_moved(&blocks->emu, watch, from, to, move, pc);
    return !blocks->emu.stopped;
}

void blocks_count_one(blocks_t *blocks, const blocks_op_t *op)
{
    blocks->previous_pc = blocks_address(op);
    emu_add_count(&blocks->emu, blocks->previous_pc, 1, op->cycles);
    blocks->emu.totals.cycles += op->cycles;
    blocks->emu.totals.instructions++;
}

void blocks_execute_one(blocks_t *blocks, unsigned bytes)
{
    blocks_op_t *ops = blocks->stepped;
    blocks_start_op(blocks, &ops[1], BLOCKS_GOTO, ops[0].pc, bytes);
    for (int i = 0; i < 2; i++)
        ops[i].handler = blocks->handlers->singles[ops[i].number];
    blocks->entries = blocks_no_entries;
    set_sp_range(blocks, NULL);
    blocks->stepping = true;
    blocks->interpreter->execute(blocks, ops, 0);
    blocks->stepping = false;
}

void blocks_announce(blocks_t *blocks, const blocks_op_t *op)
{
    emu_t *emu = &blocks->emu;
    if (emu->open_updates)
        emu_close_updates(emu, op->event != BLOCKS_NO_EVENT);
    if (op->event == EMU_EVENT_INTERRUPT_RETURN)
        emu_resume_updates(emu);
    if (op->event != BLOCKS_NO_EVENT)
        emu_notify(emu, op->event, blocks_address(op));
}

void blocks_idle(blocks_t *blocks, const blocks_op_t *op, bool interruptible)
{
    emu_t *emu = &blocks->emu;
    if (!interruptible) {
        emu_stop(emu, EMU_STOP_HALT, blocks_address(op));
        return;
    }
    uint64_t until = horizon(blocks);
    if (until <= emu->totals.cycles || emu_flags_at(emu, blocks_address(op)))
        return;
    uint64_t rounds = (until - emu->totals.cycles) / op->cycles;
    emu_add_count(emu, blocks_address(op), rounds, rounds * op->cycles);
    emu->totals.cycles += rounds * op->cycles;
    emu->totals.instructions += rounds;
}

void blocks_wait(blocks_t *blocks, uint64_t until)
{
    emu_add_count(&blocks->emu, blocks->previous_pc, 0, until - blocks->emu.totals.cycles);
    blocks->emu.totals.cycles = until;
}

void blocks_enter_handler(blocks_t *blocks, uint16_t handler, unsigned cycles)
{
    emu_t *emu = &blocks->emu;
    blocks->previous_pc = blocks_pc(emu);
    blocks->pc = handler;
    emu_add_count(emu, blocks_pc(emu), 0, cycles);
    emu->totals.cycles += cycles;
    emu->totals.interrupts++;
    emu_pause_updates(emu);
    emu_notify(emu, EMU_EVENT_INTERRUPT, blocks->previous_pc);
}
