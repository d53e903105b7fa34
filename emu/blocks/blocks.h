/* How the cores run. Straight runs of instructions are decoded once into blocks of ops, which a core's
 * interpreter executes without calling anything. When an instruction meets a trap the interpreter leaves
 * before it has any effect, and the core steps it, with the checks and devices around it. */
#pragma once

#include "emu/engine/engine.h"

/* An instruction, or a helper that goes with one. */
typedef struct {
    union {
        int number; /* of its handler, until its block is finished */
        const void *handler;
    };
    union {
        uint32_t link; /* the block at the target, as an offset in the arena */
        struct {
            uint8_t watch, cells, move;
        } pointer;
        uint8_t slots[4]; /* more operands */
    };
    uint16_t pc;
    uint16_t target; /* of a jump, and otherwise the next instruction */
    uint16_t first, second;
    uint8_t bank;
    uint8_t cycles; /* 0 for a helper */
    uint8_t after;  /* the instructions that follow it in its block */
    int8_t event;   /* for the observer, or BLOCKS_NO_EVENT */
} blocks_op_t;

enum { BLOCKS_NOT_DECODED = 0, BLOCKS_NO_EVENT = -1, BLOCKS_NO_ADDRESS = INT32_MAX };

/* Handlers are numbered by opcode, then these, then the core's own helpers. */
enum {
    BLOCKS_GOTO = 256,
    BLOCKS_POINTER_BYTE, /* after a store to a watched pointer of one byte */
    BLOCKS_POINTER_WORD,
    BLOCKS_POINTER_HALF,
    BLOCKS_SELECT_BANK, /* after a store to the select register */
    BLOCKS_CORE_HELPERS,
    BLOCKS_MAX_HANDLERS = BLOCKS_CORE_HELPERS + 8
};

/* An op that can be second in a pair has a rank from 1, and those that can also lead have the lowest. */
typedef struct {
    const void *const *singles, *const *pairs;
    unsigned leader_count, follower_count;
    uint8_t ranks[BLOCKS_MAX_HANDLERS];
} blocks_handlers_t;

/* Fuel holds the cycles that are left in its high half and counts instructions in its low half, so that one
 * subtraction a block does all the accounting. */
typedef struct {
    int64_t cost;
    uint64_t count;
    uint32_t context, op_count;
    blocks_op_t ops[];
} blocks_block_t;

typedef enum {
    BLOCKS_JUMPED,   /* the op's link led to no block that fits the fuel */
    BLOCKS_COMPUTED, /* likewise, but it has no link */
    BLOCKS_TRAPPED,  /* before the op */
    BLOCKS_POINTER,  /* a pointer op saw something new */
} blocks_exit_t;

typedef struct {
    blocks_op_t *op;
    int64_t fuel;
} blocks_result_t;

typedef struct blocks blocks_t;

typedef enum { BLOCKS_STEP_IT, BLOCKS_CONTINUE, BLOCKS_END } blocks_translation_t;

typedef struct {
    /* Runs from an op. With none, it sets blocks->handlers. */
    blocks_result_t (*execute)(blocks_t *blocks, blocks_op_t *op, int64_t fuel);
    /* Appends the ops of the instruction at *pc and moves that on. After BLOCKS_STEP_IT they are dropped. */
    blocks_translation_t (*translate)(blocks_t *blocks, uint16_t *pc);
    void (*step)(blocks_t *blocks);
    /* Enters a handler or waits for an interrupt; false if the next instruction is to run. */
    bool (*interrupt)(blocks_t *blocks);
    /* The time until which nothing can interrupt. */
    uint64_t (*horizon)(blocks_t *blocks);
} blocks_interpreter_t;

/* Code is decoded apart for each context: a bank of code, and a variant such as the 8051's bank of registers.
 */
enum { BLOCKS_VARIANTS = 4, BLOCKS_CONTEXTS = 256 * BLOCKS_VARIANTS, BLOCKS_ARENA_BYTES = 4 << 20 };

struct blocks {
    emu_t emu;
    const blocks_interpreter_t *interpreter;
    const blocks_handlers_t *handlers;
    uint16_t pc;
    emu_address_t previous_pc;
    emu_address_t passing; /* the breakpoint that a run began on, until its instruction runs: a handler may
                              come first */
    uint32_t variant;
    uint64_t end; /* of the run */

    blocks_op_t stepped[2]; /* the instruction, and a jump to the next */

    /* Shared with the interpreter. */
    const uint32_t *entries; /* the block at each address in this context */
    blocks_exit_t exit;
    bool stepping;            /* traps have been seen to */
    bool interrupt_wanted;    /* so an instruction that may unmask it must be stepped */
    uint64_t holdoff;         /* no interrupt is taken just after the instruction with this number */
    uint64_t served;          /* nor that of emu_interrupt_everywhere after this one */
    uint32_t sp_low, sp_span; /* the values of SP that need no report */

    uint8_t *arena;
    uint32_t arena_used;
    blocks_block_t *open_block;
    uint32_t *tables[BLOCKS_CONTEXTS];
};

extern const uint32_t blocks_no_entries[0x10000];

static inline uint32_t blocks_context(const blocks_t *blocks)
{
    return blocks->emu.bank * BLOCKS_VARIANTS + blocks->variant;
}

/* An observer must see every return and computed jump, so for it they find no block. */
static inline void blocks_select_entries(blocks_t *blocks)
{
    const uint32_t *table = blocks->tables[blocks_context(blocks)];
    blocks->entries = table && !blocks->emu.observes_flow ? table : blocks_no_entries;
}

static inline emu_address_t blocks_locate(const blocks_t *blocks, uint16_t address)
{
    return emu_locate(&blocks->emu.memory[EMU_CODE], blocks->emu.bank, address);
}

static inline uint8_t blocks_fetch(const blocks_t *blocks, uint16_t address)
{
    return blocks->emu.memory[EMU_CODE].bytes[blocks_locate(blocks, address)];
}

static inline emu_address_t blocks_address(const blocks_op_t *op)
{
    return (emu_address_t)op->bank << 16 | op->pc;
}

/* An op for the instruction at pc, with no operands yet. */
static inline void blocks_start_op(const blocks_t *blocks, blocks_op_t *op, int number, uint16_t pc,
                                   unsigned bytes)
{
    *op = (blocks_op_t){.number = number,
                        .pc = pc,
                        .target = pc + bytes,
                        .bank = blocks_locate(blocks, pc) >> 16,
                        .event = BLOCKS_NO_EVENT};
}

/* Ops are filled in where they are to lie: copying one just after writing its fields stalls the host. */
static inline blocks_op_t *blocks_append(blocks_t *blocks)
{
    return &blocks->open_block->ops[blocks->open_block->op_count++];
}

/* A helper for the instruction of so many bytes at pc. */
static inline blocks_op_t *blocks_append_helper(blocks_t *blocks, int number, uint16_t pc, unsigned bytes)
{
    blocks_op_t *op = blocks_append(blocks);
    blocks_start_op(blocks, op, number, pc, bytes);
    return op;
}

/* cache.c. The arena is BLOCKS_ARENA_BYTES long. */
void blocks_power_on(blocks_t *blocks, const blocks_interpreter_t *interpreter, void *arena);
void blocks_release(emu_t *emu);
void blocks_settle_counts(emu_t *emu);
void blocks_forget_code(emu_t *emu);
bool blocks_make_room(blocks_t *blocks); /* true if all blocks were dropped for it */
uint32_t
blocks_decode(blocks_t *blocks); /* the block at the PC; one that no fuel fits, if it must be stepped */
void blocks_code_written(blocks_t *blocks, emu_address_t address);

/* For translate. Those that return false ask for the instruction to be stepped. */

bool blocks_claim_code(blocks_t *blocks, uint16_t pc, unsigned bytes);
/* Applies the rights to a fixed address once and for all. */
bool blocks_admit(blocks_t *blocks, emu_space_t space, uint16_t address, unsigned count, unsigned access);
/* Appends what must follow a store to a fixed address. */
bool blocks_follow_pointers(blocks_t *blocks, const blocks_op_t *store, emu_space_t space, uint16_t address,
                            unsigned count, emu_move_t move);

/* run.c */
void blocks_run(emu_t *emu, uint64_t end);
emu_address_t blocks_pc(const emu_t *emu);
void blocks_jump(emu_t *emu, emu_address_t address);

/* The members of an emu_core_t that are the same for every core. */
#define BLOCKS_CORE_MEMBERS                                                                                  \
    .scratch_bytes = BLOCKS_ARENA_BYTES, .release = blocks_release, .pc = blocks_pc,                         \
    .settle_counts = blocks_settle_counts, .forget_code = blocks_forget_code

/* For step, in this order. */
bool blocks_is_executable(blocks_t *blocks, const blocks_op_t *op, unsigned bytes); /* or else it stops */
bool blocks_report_sp(blocks_t *blocks, uint16_t from, uint16_t to, emu_move_t move,
                      emu_address_t pc); /* likewise */
void blocks_count_one(blocks_t *blocks, const blocks_op_t *op);
void blocks_execute_one(blocks_t *blocks, unsigned bytes);
void blocks_announce(blocks_t *blocks, const blocks_op_t *op);
/* After a jump to itself: halts, or goes round until something can happen. */
void blocks_idle(blocks_t *blocks, const blocks_op_t *op, bool interruptible);
/* Lets time pass, and charges it to the last instruction. */
void blocks_wait(blocks_t *blocks, uint64_t until);
void blocks_enter_handler(blocks_t *blocks, uint16_t handler, unsigned cycles);
