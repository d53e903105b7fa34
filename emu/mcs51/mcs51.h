/* The state of an 8052, and the parts of its core. A, SP and most else live in the special function
 * registers, which follow internal RAM in memory, so that one index names any direct operand. */
#pragma once

#include "emu/blocks/blocks.h"
#include "emu/mcs51/isa.h"

enum { MCS51_SFR_BASE = 256 };    /* the index of an SFR is this plus its address */
enum { MCS51_ABSENT_RAM = 0xFF }; /* what the upper half reads as on a part with 128 bytes */

enum {
    MCS51_SFR_PCON = 0x87,
    MCS51_SFR_TCON = 0x88,
    MCS51_SFR_IE = 0xA8,
    MCS51_SFR_P3 = 0xB0,
    MCS51_SFR_IP = 0xB8,
};

/* Interrupt sources in polling order, as bits of IE and IP. */
enum {
    MCS51_INT0 = 1 << 0,
    MCS51_TIMER0 = 1 << 1,
    MCS51_INT1 = 1 << 2,
    MCS51_TIMER1 = 1 << 3,
    MCS51_SERIAL = 1 << 4,
    MCS51_TIMER2 = 1 << 5,
    MCS51_ALL_SOURCES = 0x3F,
};

enum {
    MCS51_PACK_PSW = BLOCKS_CORE_HELPERS, /* before an instruction that names PSW */
    MCS51_PSW_STORED,
    MCS51_ACC_STORED,
    MCS51_SP_STORED,
    MCS51_MAY_UNMASK, /* before a store to IE or IP */
};

typedef struct {
    uint64_t time; /* up to which the timers in the SFRs are current */
    bool sending;
    uint64_t sent_time, receive_time;
    uint8_t received;
} mcs51_devices_t;

typedef struct {
    blocks_t blocks;
    uint8_t *sfr; /* by direct address */
    uint8_t carry;
    uint16_t carries;   /* into each bit of the last sum, which give AC and OV */
    uint8_t in_service; /* bit 0: a handler of low priority is running; bit 1: of high */
    uint8_t polled;     /* the requests that the last instruction saw */
    mcs51_devices_t devices;
    _Alignas(blocks_block_t) uint8_t arena[BLOCKS_ARENA_BYTES];
} mcs51_t;

enum { MCS51_CARRY_INTO_4 = 0x10, MCS51_CARRY_INTO_7 = 0x80 };

static inline uint8_t mcs51_psw(const mcs51_t *cpu, unsigned carry)
{
    bool half_carry = cpu->carries & MCS51_CARRY_INTO_4;
    bool overflow = (cpu->carries ^ cpu->carries >> 1) & MCS51_CARRY_INTO_7;
    return carry << 7 | (half_carry ? 0x40 : 0) | (cpu->sfr[MCS51_SFR_PSW] & 0x3A) | (overflow ? 0x04 : 0) |
           __builtin_parity(cpu->sfr[MCS51_SFR_ACC]);
}

static inline void mcs51_pack_psw(mcs51_t *cpu)
{
    cpu->sfr[MCS51_SFR_PSW] = mcs51_psw(cpu, cpu->carry);
}

static inline void mcs51_unpack_psw(mcs51_t *cpu)
{
    uint8_t psw = cpu->sfr[MCS51_SFR_PSW];
    cpu->carry = psw >> 7;
    cpu->carries = (psw & 0x40 ? MCS51_CARRY_INTO_4 : 0) | (psw & 0x04 ? MCS51_CARRY_INTO_7 : 0);
    cpu->blocks.variant = psw >> 3 & 3;
}

/* execute.c */
blocks_result_t mcs51_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel);

/* decode.c. The op's operands are the instruction's: an index for anything in internal memory, or a constant.
 * A bit is an index and a mask. A call's second operand is its return address. */
typedef struct {
    emu_address_t address;
    uint16_t space, access; /* narrow, so that it all fits one host register */
} mcs51_access_t;

void mcs51_decode(const blocks_t *blocks, uint16_t pc, blocks_op_t *op);
/* What an operand touches at a fixed address; no access if nothing. For @Ri that is Ri. */
mcs51_access_t mcs51_fixed_access(const mcs51_opcode_t *opcode, const blocks_op_t *op, int operand);
bool mcs51_may_spin(const mcs51_opcode_t *opcode, const blocks_op_t *op);
emu_move_t mcs51_move_kind(const mcs51_opcode_t *opcode);
bool mcs51_selects_bank(const emu_t *emu, uint8_t address);
blocks_translation_t mcs51_translate(blocks_t *blocks, uint16_t *pc);

/* step.c */
void mcs51_step(blocks_t *blocks);
bool mcs51_push_pc(mcs51_t *cpu); /* false if the run has stopped */

/* interrupts.c */
void mcs51_poll(mcs51_t *cpu, unsigned cycles); /* as an instruction of so many cycles begins */
bool mcs51_end_handler(mcs51_t *cpu);           /* false if none is running */
bool mcs51_is_interruptible(mcs51_t *cpu);
bool mcs51_interrupt(blocks_t *blocks);
uint64_t mcs51_horizon(blocks_t *blocks);

/* devices.c */
void mcs51_reset_devices(mcs51_t *cpu);
bool mcs51_is_device(uint8_t address, unsigned access);
void mcs51_advance_devices(mcs51_t *cpu, uint64_t time);
void mcs51_device_stored(mcs51_t *cpu, uint8_t address);
unsigned mcs51_device_requests(const mcs51_t *cpu);
void mcs51_acknowledge(mcs51_t *cpu, unsigned source);
uint64_t mcs51_next_flag_time(const mcs51_t *cpu, unsigned sources);

/* disassemble.c */
emu_instruction_t mcs51_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells);
