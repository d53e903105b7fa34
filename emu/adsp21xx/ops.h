/* The ops that ADSP-21xx instructions are made of, and where they keep their operands. An instruction may be
 * several ops. All those before the one that may trap touch only the latches, and the last has the cycles. */
#pragma once

#include "emu/adsp21xx/cpu.h"

/* An op's slots hold registers, and `first` an address or a constant. The value that an op moves is
 * reg[from] + first, of which one is zero. A dual read has the PM half's destination as `from`, and its index
 * and modifier as `first` and `second`. */
enum { SLOT_TO, SLOT_FROM, SLOT_INDEX, SLOT_MODIFIER, SLOT_X = SLOT_FROM, SLOT_Y = SLOT_INDEX };

/* Threaded code is as slow as the host is to find the next address, and it starts sooner if the place of the
 * instruction pointer is fixed. So reads through the usual one have an op of their own. */
#define ADSP_THREAD_INDEX ADSP_I5

// clang-format off

/* An access is NEAR if all of its space is on the chip just now, and else FAR, which is the next number. */
#define ADSP_ACCESS(M, name) M(OP_##name, name, NEAR, ) M(OP_##name##_FAR, name, FAR, )
#define ADSP_PLAIN(M, name) M(OP_##name, name, , )
#define ADSP_NAMED_OPS(M) \
    ADSP_ACCESS(M, READ) ADSP_ACCESS(M, READ_DIRECT) ADSP_ACCESS(M, READ_PM) ADSP_ACCESS(M, READ_BOTH) \
    ADSP_ACCESS(M, WRITE) ADSP_ACCESS(M, WRITE_DIRECT) ADSP_ACCESS(M, WRITE_PM) ADSP_ACCESS(M, MODIFY) \
    ADSP_PLAIN(M, MOVE) ADSP_PLAIN(M, MOVE_NARROW) ADSP_PLAIN(M, READ_THREAD) ADSP_PLAIN(M, SET_MODIFIER) \
    ADSP_PLAIN(M, SET_INDEX) ADSP_PLAIN(M, SET_LENGTH) ADSP_PLAIN(M, SET_COUNTER) ADSP_PLAIN(M, SET_MODES) \
    ADSP_PLAIN(M, GET_STATUS) ADSP_PLAIN(M, SET_STATUS) ADSP_PLAIN(M, SET_OVERLAY) ADSP_PLAIN(M, COPY_OVERLAY) \
    ADSP_PLAIN(M, PUSH_PC) ADSP_PLAIN(M, POP_PC) ADSP_PLAIN(M, POP_PC_TO_INDEX) \
    ADSP_PLAIN(M, JUMP_INDIRECT) ADSP_PLAIN(M, CALL) ADSP_PLAIN(M, CALL_INDIRECT) ADSP_PLAIN(M, RETURN) \
    ADSP_PLAIN(M, JUMP_TO_MOVED) ADSP_PLAIN(M, JUMP_TO_LOADED) ADSP_PLAIN(M, CALL_IN_LINE) ADSP_PLAIN(M, RETURN_IN_LINE) \
    ADSP_PLAIN(M, START_LOOP) ADSP_PLAIN(M, TEST_LOOP) ADSP_PLAIN(M, END_LOOP) ADSP_PLAIN(M, SUM_PRODUCTS) \
    ADSP_PLAIN(M, DIVS) ADSP_PLAIN(M, DIVQ) ADSP_PLAIN(M, SATURATE)

/* A computation's number is its function. The conditional ops have their condition as the low digit. */
#define ADSP_SIXTEEN(M, high, name) \
    M(high##0, name, high##0, ) M(high##1, name, high##1, ) M(high##2, name, high##2, ) M(high##3, name, high##3, ) \
    M(high##4, name, high##4, ) M(high##5, name, high##5, ) M(high##6, name, high##6, ) M(high##7, name, high##7, ) \
    M(high##8, name, high##8, ) M(high##9, name, high##9, ) M(high##A, name, high##A, ) M(high##B, name, high##B, ) \
    M(high##C, name, high##C, ) M(high##D, name, high##D, ) M(high##E, name, high##E, ) M(high##F, name, high##F, )
#define ADSP_OPS(M) \
    ADSP_SIXTEEN(M, 0x0, COMPUTE) ADSP_SIXTEEN(M, 0x1, COMPUTE) ADSP_SIXTEEN(M, 0x2, COMPUTE) \
    ADSP_SIXTEEN(M, 0x3, JUMP_IF) ADSP_SIXTEEN(M, 0x4, ONLY_IF) ADSP_NAMED_OPS(M) M(BLOCKS_GOTO, GOTO, , )

#define ADSP_OP_NUMBER(number, ...) number,
enum {
    OP_JUMP_IF = 0x30, OP_JUMP_IF_EQ = OP_JUMP_IF, OP_JUMP_IF_NE,
    OP_ONLY_IF = 0x40,
    OP_ONLY_IF_LAST = OP_ONLY_IF + ADSP_ALWAYS,
    ADSP_NAMED_OPS(ADSP_OP_NUMBER)
};
// clang-format on

/* filter.c. Runs passes of a filter's loop, whose ops follow `op`, and says how many. */
uint32_t adsp_sum_products(adsp_t *cpu, const blocks_op_t *op, uint32_t most_passes);
