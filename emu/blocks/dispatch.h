/* The parts that the cores' interpreters have in common. They are macros because they jump to labels.
 * An interpreter has the locals `cpu` (with the member `arena`), `blocks`, `op`, `fuel` and `next`, and
 * defines BEHAVIOUR(mnemonic, first, second) as the statements of one op. */
#pragma once

#include "emu/blocks/blocks.h"

// clang-format off

#define NEXT() goto *(++op)->handler

#define ENTER(offset, otherwise) \
    do { \
        blocks_op_t *ops = (blocks_op_t *)(cpu->arena + sizeof(blocks_block_t) + (offset)); \
        blocks_block_t *block = (blocks_block_t *)ops - 1; \
        if (EMU_UNLIKELY(fuel < block->cost)) \
            goto otherwise; \
        fuel -= block->cost; \
        block->count++; \
        op = ops; \
        goto *op->handler; \
    } while (0)

#define JUMP() ENTER(op->link, jumped)
#define JUMP_TO(address) next = (uint16_t)(address); ENTER(blocks->entries[next], computed)

/* A branch is always followed by the BLOCKS_GOTO that ends its block. */
#define BRANCH_IF(condition) \
    if (condition) \
        JUMP(); \
    op++; \
    JUMP()

/* Must come before the instruction has changed anything. */
#define TRAP_IF(condition) \
    if (EMU_UNLIKELY(condition) && !blocks->stepping) \
        goto trapped

#define INSTRUCTION_NUMBER() (blocks->emu.totals.instructions + (uint32_t)fuel - op->after)

/* The helpers, written like mnemonics. A pointer op has the address of the low byte first, then the high. */
#define GOTO(...) JUMP()
#define FOLLOW_POINTER(stored, is_routine, note) { \
    emu_watch_t *watch = &blocks->emu.watches[op->pointer.watch]; \
    uint32_t value = (stored); \
    if (EMU_UNLIKELY(!(is_routine))) \
        goto pointer_is_new; \
    note; \
}
#define STORED_WORD(memory) (memory[op->second] << 8 | memory[op->first])
#define POINTER_BYTE(memory, ...) \
    FOLLOW_POINTER(memory[op->first], emu_move_is_routine(watch, watch->value, value), watch->value = value)
#define POINTER_WORD(memory, ...) \
    FOLLOW_POINTER(STORED_WORD(memory), emu_pointer_is_known(watch, value), watch->value = value)
#define POINTER_HALF(memory, ...) \
    FOLLOW_POINTER(STORED_WORD(memory), emu_move_is_routine(watch, watch->value, value), \
                   emu_note_low_store(watch, value, INSTRUCTION_NUMBER()))
#define SELECT_BANK(memory, ...) \
    emu_select_bank(&blocks->emu, memory[op->first], INSTRUCTION_NUMBER()); \
    GO_ON_IN_NEW_CONTEXT()

/* The op's link is for the context that it led to last time, which it keeps as its second operand. */
#define GO_ON_IN_NEW_CONTEXT() \
    blocks_select_entries(blocks); \
    if (op->second != blocks_context(blocks)) { \
        op->second = blocks_context(blocks); \
        op->link = blocks->entries[op->target]; \
    } \
    JUMP()

#define COMMON_HELPERS(M, memory) \
    M(BLOCKS_GOTO, GOTO, memory, ) \
    M(BLOCKS_POINTER_BYTE, POINTER_BYTE, memory, ) \
    M(BLOCKS_POINTER_WORD, POINTER_WORD, memory, ) \
    M(BLOCKS_POINTER_HALF, POINTER_HALF, memory, ) \
    M(BLOCKS_SELECT_BANK, SELECT_BANK, memory, )

#define HANDLER_LABEL(number, ...) [number] = &&handler_##number,
#define HANDLER(number, mnemonic, first, second) handler_##number: BEHAVIOUR(mnemonic, first, second); NEXT();

/* Most of the time goes in jumping from handler to handler, so the commonest ops also get a handler for each op
 * that may follow them, which does both. The core lists them as LEADERS(M, ...), and as ENDERS(M, ...) those that
 * only come second. A macro cannot expand within itself, so each row is put off until EXPAND scans it again. */
#define FOLLOWERS(M, ...) LEADERS(M, __VA_ARGS__) ENDERS(M, __VA_ARGS__)
#define NOTHING()
#define EXPAND(...) __VA_ARGS__
#define FOLLOWERS_LATER() FOLLOWERS
#define PAIR_ROW(number, mnemonic, first, second, M) FOLLOWERS_LATER NOTHING()()(M, number, mnemonic, first, second)
#define EACH_PAIR(M) EXPAND(LEADERS(PAIR_ROW, M))

#define PAIR_LABEL(number, mnemonic, first, second, leader, ...) &&pair_##leader##_##number,
#define PAIR_HANDLER(number, mnemonic, first, second, leader, ...) \
    pair_##leader##_##number: BEHAVIOUR(__VA_ARGS__); op++; BEHAVIOUR(mnemonic, first, second); NEXT();
#define RANK_NAME(number, ...) RANK_##number,
#define RANK(number, ...) [number] = RANK_##number,
#define PLUS_ONE(...) +1

/* Opens an interpreter that has made the table `singles`. */
#define DESCRIBE_HANDLERS_IF(asked) \
    enum { NO_RANK, FOLLOWERS(RANK_NAME, ) }; \
    static const void *const pairs[] = {EACH_PAIR(PAIR_LABEL)}; \
    static const blocks_handlers_t handlers = { \
        singles, pairs, 0 LEADERS(PLUS_ONE, ), 0 FOLLOWERS(PLUS_ONE, ), {FOLLOWERS(RANK, )}}; \
    if (asked) { \
        blocks->handlers = &handlers; \
        return (blocks_result_t){0}; \
    }

/* All of these end at the interpreter's label `leave`. */
#define EXIT(label, reason, address) label: blocks->exit = reason; blocks->pc = (address); goto leave;
#define POINTER_EXIT EXIT(pointer_is_new, BLOCKS_POINTER, op->target)
#define EXITS \
    EXIT(trapped, BLOCKS_TRAPPED, op->pc) \
    EXIT(jumped, BLOCKS_JUMPED, op->target) \
    EXIT(computed, BLOCKS_COMPUTED, next)

// clang-format on
