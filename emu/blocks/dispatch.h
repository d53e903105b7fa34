/* The parts that the 8-bit cores' interpreters have in common. They are macros because they jump to labels.
 * An interpreter has the locals `cpu` (with the members `blocks` and `arena`), `op`, `fuel` and `next`. */
#pragma once

#include "emu/blocks/blocks.h"

#define NEXT() goto *(++op)->handler

#define ENTER(offset, otherwise)                                                                             \
    do {                                                                                                     \
        blocks_block_t *block = (blocks_block_t *)(cpu->arena + (offset));                                   \
        if (EMU_UNLIKELY(fuel < block->cost))                                                                \
            goto otherwise;                                                                                  \
        fuel -= block->cost;                                                                                 \
        block->count++;                                                                                      \
        op = block->ops;                                                                                     \
        goto * op->handler;                                                                                  \
    } while (0)

#define JUMP() ENTER(op->link, jumped)

#define JUMP_TO(address)                                                                                     \
    do {                                                                                                     \
        next = (uint16_t)(address);                                                                          \
        ENTER(cpu->blocks.entries[next], computed);                                                          \
    } while (0)

/* A branch is always followed by the BLOCKS_GOTO that ends its block. */
#define BRANCH_IF(condition)                                                                                 \
    do {                                                                                                     \
        if (condition)                                                                                       \
            JUMP();                                                                                          \
        op++;                                                                                                \
        JUMP();                                                                                              \
    } while (0)

/* Must come before the instruction has changed anything. */
#define TRAP_IF(condition)                                                                                   \
    do {                                                                                                     \
        if (EMU_UNLIKELY(condition) && !cpu->blocks.stepping)                                                \
            goto trapped;                                                                                    \
    } while (0)

#define INSTRUCTION_NUMBER() (cpu->blocks.emu.totals.instructions + (uint32_t)fuel - op->after)

#define COMMON_HANDLER_LABELS                                                                                \
    [BLOCKS_GOTO] = &&go_to, [BLOCKS_POINTER_BYTE] = &&pointer_byte, [BLOCKS_POINTER_WORD] = &&pointer_word, \
    [BLOCKS_POINTER_HALF] = &&pointer_half, [BLOCKS_SELECT_BANK] = &&select_bank

/* A pointer op has the address of the low byte first and the high byte second. All exits end at `leave`. */
// clang-format off
#define COMMON_HANDLERS(memory) \
go_to: \
    JUMP(); \
pointer_byte: { \
    emu_watch_t *watch = &cpu->blocks.emu.watches[op->pointer.watch]; \
    uint8_t value = (memory)[op->first]; \
    if (EMU_UNLIKELY(!emu_move_is_routine(watch, watch->value, value))) \
        goto pointer_is_new; \
    watch->value = value; \
    NEXT(); \
} \
pointer_word: { \
    emu_watch_t *watch = &cpu->blocks.emu.watches[op->pointer.watch]; \
    uint32_t value = (memory)[op->second] << 8 | (memory)[op->first]; \
    if (EMU_UNLIKELY(!emu_pointer_is_known(watch, value))) \
        goto pointer_is_new; \
    watch->value = value; \
    NEXT(); \
} \
pointer_half: { \
    emu_watch_t *watch = &cpu->blocks.emu.watches[op->pointer.watch]; \
    uint32_t value = (memory)[op->second] << 8 | (memory)[op->first]; \
    if (EMU_UNLIKELY(!emu_move_is_routine(watch, watch->value, value))) \
        goto pointer_is_new; \
    emu_note_low_store(watch, value, INSTRUCTION_NUMBER()); \
    NEXT(); \
} \
select_bank: \
    emu_select_bank(&cpu->blocks.emu, (memory)[op->first], INSTRUCTION_NUMBER()); \
    blocks_select_entries(&cpu->blocks); \
    JUMP_TO(op->target); \
pointer_is_new: \
    cpu->blocks.exit = BLOCKS_POINTER; \
    cpu->blocks.pc = op->target; \
    goto leave; \
trapped: \
    cpu->blocks.exit = BLOCKS_TRAPPED; \
    cpu->blocks.pc = op->pc; \
    goto leave; \
jumped: \
    cpu->blocks.exit = BLOCKS_JUMPED; \
    cpu->blocks.pc = op->target; \
    goto leave; \
computed: \
    cpu->blocks.exit = BLOCKS_COMPUTED; \
    cpu->blocks.pc = next; \
    goto leave
// clang-format on
