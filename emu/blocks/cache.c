/* The decoded blocks: building, finding and dropping them. They lie end to end in an arena and are only ever
 * dropped all together, so links between them need no bookkeeping. */
#include "emu/blocks/blocks.h"

#include <stdlib.h>

enum {
    /* Two blocks that no fuel fits open the arena. */
    NOT_DECODED = BLOCKS_NOT_DECODED,
    STEP_ONLY = sizeof(blocks_block_t),
    FIRST_BLOCK = 2 * sizeof(blocks_block_t),

    MAX_INSTRUCTIONS = 48,
    MAX_OPS_EACH = 5,
    MAX_BLOCK_BYTES = sizeof(blocks_block_t) + (MAX_INSTRUCTIONS * MAX_OPS_EACH + 1) * sizeof(blocks_op_t),
};

const uint32_t blocks_no_entries[0x10000];

static blocks_block_t *block_at(const blocks_t *blocks, uint32_t offset)
{
    return (blocks_block_t *)(blocks->arena + offset);
}

static uint32_t block_bytes(const blocks_block_t *block)
{
    return sizeof *block + block->op_count * sizeof(blocks_op_t);
}

void blocks_power_on(blocks_t *blocks, const blocks_interpreter_t *interpreter, void *arena)
{
    blocks->interpreter = interpreter;
    interpreter->execute(blocks, NULL, 0);
    blocks->arena = arena;
    blocks->arena_used = FIRST_BLOCK;
    blocks->previous_pc = 0;
    blocks->passing = BLOCKS_NO_ADDRESS;
    blocks->holdoff = blocks->served = EMU_NEVER;
    *block_at(blocks, NOT_DECODED) = *block_at(blocks, STEP_ONLY) = (blocks_block_t){.cost = INT64_MAX};
}

void blocks_release(emu_t *emu)
{
    blocks_t *blocks = (blocks_t *)emu;
    for (int context = 0; context < BLOCKS_CONTEXTS; context++)
        free(blocks->tables[context]);
}

void blocks_settle_counts(emu_t *emu)
{
    blocks_t *blocks = (blocks_t *)emu;
    for (uint32_t offset = FIRST_BLOCK; offset < blocks->arena_used;) {
        blocks_block_t *block = block_at(blocks, offset);
        for (const blocks_op_t *op = block->ops; block->count && op < block->ops + block->op_count; op++)
            if (op->cycles)
                emu_add_count(emu, blocks_address(op), block->count, block->count * op->cycles);
        block->count = 0;
        offset += block_bytes(block);
    }
}

static void forget_block(blocks_t *blocks, const blocks_block_t *block)
{
    const emu_memory_t *code = &blocks->emu.memory[EMU_CODE];
    uint32_t bank = block->context / BLOCKS_VARIANTS;
    blocks->tables[block->context][block->ops[0].pc] = NOT_DECODED;
    for (const blocks_op_t *op = block->ops; op < block->ops + block->op_count; op++)
        for (int i = 0; i < EMU_MAX_INSTRUCTION_CELLS; i++)
            code->traps[emu_locate(code, bank, (uint16_t)(op->pc + i))] &= ~EMU_TRAP_DECODED;
}

void blocks_forget_code(emu_t *emu)
{
    blocks_t *blocks = (blocks_t *)emu;
    blocks_settle_counts(emu);
    for (uint32_t offset = FIRST_BLOCK; offset < blocks->arena_used;) {
        forget_block(blocks, block_at(blocks, offset));
        offset += block_bytes(block_at(blocks, offset));
    }
    blocks->arena_used = FIRST_BLOCK;
}

/* Code that has been changed once is likely to be changed again, so it is never kept after that. */
void blocks_code_written(blocks_t *blocks, emu_address_t address)
{
    uint8_t *traps = &blocks->emu.memory[EMU_CODE].traps[address];
    blocks_forget_code(&blocks->emu);
    *traps = (*traps & ~EMU_TRAP_DECODED) | EMU_TRAP_VOLATILE;
}

bool blocks_make_room(blocks_t *blocks)
{
    bool full = blocks->arena_used > BLOCKS_ARENA_BYTES - MAX_BLOCK_BYTES;
    if (full)
        blocks_forget_code(&blocks->emu);
    return full;
}

bool blocks_claim_code(blocks_t *blocks, uint16_t pc, unsigned bytes)
{
    for (unsigned i = 0; i < bytes; i++) {
        uint8_t *traps = &blocks->emu.memory[EMU_CODE].traps[blocks_locate(blocks, pc + i)];
        if (*traps & (EMU_TRAP_NO_EXECUTE | EMU_TRAP_VOLATILE))
            return false;
        *traps |= EMU_TRAP_DECODED;
    }
    return true;
}

bool blocks_admit(blocks_t *blocks, emu_space_t space, uint16_t address, unsigned count, unsigned access)
{
    uint8_t *traps = blocks->emu.memory[space].traps + address;
    unsigned refused = (access & EMU_READ ? EMU_TRAPS_READ : 0) | (access & EMU_WRITE ? EMU_TRAPS_WRITE : 0);
    for (unsigned i = 0; i < count; i++) {
        if (traps[i] & refused & ~EMU_TRAP_WATCHED)
            return false;
        if (access & EMU_WRITE)
            traps[i] |= EMU_TRAP_VOLATILE;
    }
    return true;
}

bool blocks_follow_pointers(blocks_t *blocks, const blocks_op_t *store, emu_space_t space, uint16_t address,
                            unsigned count, emu_move_t move)
{
    const emu_t *emu = &blocks->emu;
    const uint8_t *traps = emu->memory[space].traps + address;
    if (!((traps[0] | traps[count - 1]) & EMU_TRAP_WATCHED))
        return true;
    for (int index = 0, followed = 0; index < emu->watch_count; index++) {
        const emu_stack_t *stack = &emu->watches[index].stack;
        unsigned cells = emu_pointer_cells_among(emu, &emu->watches[index], space, address, count);
        if (cells == 0)
            continue;
        if (followed++)
            return false;
        int whole = cells == 1 ? BLOCKS_POINTER_BYTE : BLOCKS_POINTER_WORD;
        int number = cells == stack->pointer_cells ? whole : BLOCKS_POINTER_HALF;
        blocks_op_t *helper = blocks_append_helper(blocks, number, store->pc, store->target - store->pc);
        helper->pointer.watch = index;
        helper->pointer.cells = cells;
        helper->pointer.move = move;
        helper->first = stack->pointer_address + (stack->pointer_cells == 2 && stack->pointer_big_endian);
        helper->second = stack->pointer_address + !stack->pointer_big_endian;
    }
    return true;
}

/* A block stops short of a breakpoint or a landmark, so that it is noticed. */
static uint16_t translate_instructions(blocks_t *blocks, blocks_block_t *block)
{
    uint16_t pc = blocks->pc;
    for (int count = 0; count < MAX_INSTRUCTIONS; count++) {
        unsigned flags = emu_flags_at(&blocks->emu, blocks_locate(blocks, pc));
        if (count == 0 ? flags & EMU_FLAG_BREAKPOINT : flags)
            break;
        uint32_t op_count = block->op_count;
        uint16_t next = pc;
        blocks_translation_t translation = blocks->interpreter->translate(blocks, &next);
        if (translation == BLOCKS_STEP_IT) {
            block->op_count = op_count;
            break;
        }
        pc = next;
        if (translation == BLOCKS_END)
            break;
    }
    return pc;
}

static void add_up_cost(blocks_block_t *block)
{
    int64_t cycles = 0, instructions = 0;
    for (uint32_t i = block->op_count; i-- > 0;) {
        block->ops[i].after = instructions;
        cycles += block->ops[i].cycles;
        instructions += block->ops[i].cycles != 0;
    }
    block->cost = (cycles << 32) - instructions;
}

/* The second op of a pair keeps a handler of its own, which tells what it is. */
static void choose_handlers(const blocks_handlers_t *handlers, blocks_block_t *block)
{
    for (blocks_op_t *op = block->ops, *last = op + block->op_count - 1; op <= last; op++) {
        unsigned leader = handlers->ranks[op->number] - 1U;
        if (op < last && leader < handlers->leader_count && handlers->ranks[op[1].number]) {
            op->handler =
                handlers->pairs[leader * handlers->follower_count + handlers->ranks[op[1].number] - 1];
            op++;
        }
        op->handler = handlers->singles[op->number];
    }
}

/* Where there is nothing to run, a block of no instructions records the table entry for forget_block. */
static uint32_t decode(blocks_t *blocks)
{
    uint32_t offset = blocks->arena_used;
    blocks_block_t *block = blocks->open_block = block_at(blocks, offset);
    *block = (blocks_block_t){.context = blocks_context(blocks)};

    uint16_t next = translate_instructions(blocks, block);
    uint16_t last = block->op_count ? block->ops[block->op_count - 1].pc : next;
    blocks_append_helper(blocks, BLOCKS_GOTO, last, next - last);
    add_up_cost(block);
    choose_handlers(blocks->handlers, block);
    blocks->arena_used += block_bytes(block);
    return block->cost ? offset : STEP_ONLY;
}

uint32_t blocks_decode(blocks_t *blocks)
{
    uint32_t **table = &blocks->tables[blocks_context(blocks)];
    if (!*table)
        *table = calloc(0x10000, sizeof **table);
    if (!*table)
        return STEP_ONLY;
    return (*table)[blocks->pc] = decode(blocks);
}
