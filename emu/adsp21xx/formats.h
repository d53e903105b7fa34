/* The layout of ADSP-21xx instruction words, after appendix A of the User's Manual. */
#pragma once

#include <stdint.h>

/* name, the bits that tell the format, their value; the comment gives the manual's type number */
#define ADSP_FORMATS(FORMAT)                                                                                 \
    FORMAT(COMPUTE_DM, 0xE00000, 0x600000)      /* 4 */                                                      \
    FORMAT(MOVE, 0xFFF000, 0x0D0000)            /* 17 */                                                     \
    FORMAT(LOAD_DATA, 0xF00000, 0x400000)       /* 6 */                                                      \
    FORMAT(LOAD_OTHER, 0xF00000, 0x300000)      /* 7 */                                                      \
    FORMAT(COMPUTE, 0xF80000, 0x200000)         /* 9 */                                                      \
    FORMAT(BRANCH, 0xF80000, 0x180000)          /* 10 */                                                     \
    FORMAT(MODIFY, 0xFFFFE0, 0x090000)          /* 21 */                                                     \
    FORMAT(DIRECT, 0xE00000, 0x800000)          /* 3 */                                                      \
    FORMAT(BRANCH_INDIRECT, 0xFFFF20, 0x0B0000) /* 19 */                                                     \
    FORMAT(RETURN, 0xFFFFE0, 0x0A0000)          /* 20 */                                                     \
    FORMAT(STORE_IMMEDIATE, 0xE00000, 0xA00000) /* 2 */                                                      \
    FORMAT(COMPUTE_MOVE, 0xF80000, 0x280000)    /* 8 */                                                      \
    FORMAT(COMPUTE_PM, 0xF00000, 0x500000)      /* 5 */                                                      \
    FORMAT(DUAL_READ, 0xC00000, 0xC00000)       /* 1 */                                                      \
    FORMAT(SHIFT_BY, 0xFFC000, 0x0F0000)        /* 15 */                                                     \
    FORMAT(SHIFT, 0xFF80F0, 0x0E0000)           /* 16 */                                                     \
    FORMAT(SHIFT_DM, 0xFE0000, 0x120000)        /* 12 */                                                     \
    FORMAT(SHIFT_PM, 0xFF0000, 0x110000)        /* 13 */                                                     \
    FORMAT(SHIFT_MOVE, 0xFF8000, 0x100000)      /* 14 */                                                     \
    FORMAT(LOOP, 0xFC0000, 0x140000)            /* 11 */                                                     \
    FORMAT(MODES, 0xFF0003, 0x0C0000)           /* 18 */                                                     \
    FORMAT(DIVQ, 0xFFF8FF, 0x071000)            /* 23 */                                                     \
    FORMAT(DIVS, 0xFFE0FF, 0x060000)            /* 24 */                                                     \
    FORMAT(SATURATE, 0xFFFFFF, 0x050000)        /* 25 */                                                     \
    FORMAT(STACKS, 0xFFFF80, 0x040000)          /* 26 */                                                     \
    FORMAT(BRANCH_ON_FLAG, 0xFF0000, 0x030000)  /* 27 */                                                     \
    FORMAT(FLAGS, 0xFFF000, 0x020000)           /* 28 */                                                     \
    FORMAT(IO, 0xFF0000, 0x010000)              /* 29 */                                                     \
    FORMAT(NOP, 0xFFFFFF, 0x000000)             /* 30 */                                                     \
    FORMAT(IDLE, 0xFFFFF0, 0x028000)            /* 31 */

/* A format's value is its fixed bits. */
#define FORMAT_ENUMERATOR(name, mask, bits) FORMAT_##name = (bits),
typedef enum { ADSP_FORMATS(FORMAT_ENUMERATOR) FORMAT_RESERVED = -1 } adsp_format_t;

#define FIELD(lowest_bit, width) ((lowest_bit) << 8 | (width))

typedef enum {
    FIELD_CONDITION = FIELD(0, 4),
    FIELD_ADDRESS = FIELD(4, 14),
    FIELD_DATA = FIELD(4, 16),
    FIELD_PORT = FIELD(4, 11),

    FIELD_TO_FEEDBACK = FIELD(18, 1),
    FIELD_AMF = FIELD(13, 5),
    FIELD_SF = FIELD(11, 4),
    FIELD_Y = FIELD(11, 2),
    FIELD_X = FIELD(8, 3),
    FIELD_SHIFT_COUNT = FIELD(0, 8),
    FIELD_Y_FORM = FIELD(4, 4), /* 218x: not zero for a square or a constant, with the next three in it */
    FIELD_Y_SPECIAL = FIELD(4, 1),
    FIELD_Y_COMPLEMENT = FIELD(5, 1),
    FIELD_Y_POWER_LOW = FIELD(6, 2),

    FIELD_LOW_REGISTER = FIELD(0, 4),
    FIELD_HIGH_REGISTER = FIELD(4, 4),
    FIELD_GROUP = FIELD(18, 2),
    FIELD_SOURCE_GROUP = FIELD(8, 2),
    FIELD_DESTINATION_GROUP = FIELD(10, 2),
    FIELD_DUAL_DM_REGISTER = FIELD(18, 2),
    FIELD_DUAL_PM_REGISTER = FIELD(20, 2),

    FIELD_POINTER = FIELD(0, 4), /* I, then M */
    FIELD_DUAL_PM_POINTER = FIELD(4, 4),
    FIELD_DAG = FIELD(20, 1),
    FIELD_SHIFT_DAG = FIELD(16, 1),
    FIELD_MODIFY_DAG = FIELD(4, 1),
    FIELD_WRITES = FIELD(19, 1),
    FIELD_DIRECT_WRITES = FIELD(20, 1),
    FIELD_SHIFT_WRITES = FIELD(15, 1),
    FIELD_IO_WRITES = FIELD(15, 1),

    FIELD_CALLS = FIELD(18, 1),
    FIELD_INDIRECT_CALLS = FIELD(4, 1),
    FIELD_INDIRECT_INDEX = FIELD(6, 2),
    FIELD_FROM_INTERRUPT = FIELD(4, 1),
    FIELD_FLAG_CALLS = FIELD(0, 1),
    FIELD_FLAG_LEVEL = FIELD(1, 1),
    FIELD_FLAG_ADDRESS_HIGH = FIELD(2, 2),
    FIELD_FLAG_ADDRESS_LOW = FIELD(4, 12),
    FIELD_CONTROLS = FIELD(0, 16),
    FIELD_FLAG_CONTROLS = FIELD(4, 8),
    FIELD_IDLE_DIVISOR = FIELD(0, 4),
} adsp_field_t;

/* In a computation with a move, AR = AR stands for `NONE =`. */
enum { MOVE_MEANING_NONE = 0xAA };

static inline uint32_t field_get(uint32_t word, adsp_field_t field)
{
    return word >> (field >> 8) & ((1U << (field & 0xFF)) - 1);
}

static inline uint32_t field_put(adsp_field_t field, uint32_t value)
{
    return (value & ((1U << (field & 0xFF)) - 1)) << (field >> 8);
}
