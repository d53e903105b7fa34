/* The state of a 6800 or 6801, and the parts of its core. */
#pragma once

#include "emu/blocks/blocks.h"
#include "emu/m6801/isa.h"

/* Flags are kept as the results that set them, and worked out when needed. */
typedef struct {
    int32_t nz;  /* N if negative; Z if the low 16 bits are 0 */
    uint8_t v;   /* bit 7 */
    uint8_t c;   /* 0 or 1 */
    uint8_t h;   /* bit 4 */
    bool masked; /* I */
} m6801_flags_t;

typedef struct {
    uint64_t time; /* up to which the rest is current */
    uint16_t counter, compare;
    uint8_t timer_status, timer_flags_seen, latched_low;
    bool low_is_latched;
    uint8_t serial_rate, serial_status, serial_flags_seen, received;
    uint64_t shifter_free_time, receive_time;
} m6801_devices_t;

typedef struct {
    blocks_t blocks;
    uint8_t a, b;
    uint16_t x, sp;
    m6801_flags_t flags;
    bool waiting;
    uint64_t nesting; /* a bit for each handler entered, the latest lowest: 1 for an interrupt, 0 for SWI */
    bool window_trapped;
    m6801_devices_t devices;
    _Alignas(blocks_block_t) uint8_t arena[BLOCKS_ARENA_BYTES];
} m6801_t;

enum {
    M6801_VECTOR_SERIAL = 0xFFF0,
    M6801_VECTOR_OVERFLOW = 0xFFF2,
    M6801_VECTOR_COMPARE = 0xFFF4,
    M6801_VECTOR_IRQ = 0xFFF8,
    M6801_VECTOR_SWI = 0xFFFA,
    M6801_VECTOR_NMI = 0xFFFC,
    M6801_VECTOR_RESET = 0xFFFE,
};

/* The two unused bits read as 1. */
static inline uint8_t m6801_pack_flags(m6801_flags_t flags)
{
    return 0xC0 | (flags.h & 0x10 ? M6801_H : 0) | (flags.masked ? M6801_I : 0) |
           (flags.nz < 0 ? M6801_N : 0) | (flags.nz & 0xFFFF ? 0 : M6801_Z) | (flags.v & 0x80 ? M6801_V : 0) |
           flags.c;
}

static inline m6801_flags_t m6801_unpack_flags(uint8_t cc)
{
    return (m6801_flags_t){.nz = (cc & M6801_N ? INT32_MIN : 0) | !(cc & M6801_Z),
                           .v = cc & M6801_V ? 0x80 : 0,
                           .c = cc & M6801_C,
                           .h = cc & M6801_H ? 0x10 : 0,
                           .masked = cc & M6801_I};
}

/* execute.c */
blocks_result_t m6801_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel);

/* decode.c. The op's first operand is the instruction's, and its second the return address. */
void m6801_decode(const blocks_t *blocks, uint16_t pc, blocks_op_t *op);
blocks_translation_t m6801_translate(blocks_t *blocks, uint16_t *pc);
unsigned m6801_access(const m6801_opcode_t *opcode, unsigned resource); /* EMU_READ and EMU_WRITE */
emu_move_t m6801_move_kind(const m6801_opcode_t *opcode);               /* of what it stores */
bool m6801_is_latch(const emu_t *emu, uint16_t address);

/* step.c */
void m6801_step(blocks_t *blocks);
bool m6801_interrupt(blocks_t *blocks);
uint64_t m6801_horizon(blocks_t *blocks);
uint16_t m6801_vector(const m6801_t *cpu, uint16_t vector);

/* devices.c */
enum { M6801_FIRST_DEVICE = 0x08, M6801_DEVICE_COUNT = 12 };
bool m6801_is_device(const emu_t *emu, uint16_t address);
void m6801_reset_devices(m6801_t *cpu);
uint8_t m6801_read_device(m6801_t *cpu, uint8_t address, uint64_t time);
void m6801_write_device(m6801_t *cpu, uint8_t address, uint8_t value, uint64_t time);
uint16_t m6801_device_request(m6801_t *cpu); /* its vector, or 0 */
uint64_t m6801_next_request_time(m6801_t *cpu);

/* disassemble.c */
emu_instruction_t m6801_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells);
