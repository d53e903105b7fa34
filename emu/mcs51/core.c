/* The 8052 as the engine sees it: registers, reset and the usual machine. */
#include "emu/mcs51/mcs51.h"

#include <string.h>

enum { PC, A, B, PSW, SP, DPTR, P2, R0, REGISTER_COUNT = R0 + 8 };

static const emu_register_t registers[REGISTER_COUNT] = {
    {"PC", 16}, {"A", 8},  {"B", 8},  {"PSW", 8}, {"SP", 8}, {"DPTR", 16}, {"P2", 8}, {"R0", 8},
    {"R1", 8},  {"R2", 8}, {"R3", 8}, {"R4", 8},  {"R5", 8}, {"R6", 8},    {"R7", 8},
};

static const uint8_t register_sfrs[R0] = {
    [A] = MCS51_SFR_ACC, [B] = MCS51_SFR_B,      [PSW] = MCS51_SFR_PSW,
    [SP] = MCS51_SFR_SP, [DPTR] = MCS51_SFR_DPL, [P2] = MCS51_SFR_P2,
};

static const blocks_interpreter_t interpreter = {
    .execute = mcs51_execute,
    .translate = mcs51_translate,
    .step = mcs51_step,
    .interrupt = mcs51_interrupt,
    .horizon = mcs51_horizon,
};

static void power_on(emu_t *emu)
{
    mcs51_t *cpu = (mcs51_t *)emu;
    blocks_power_on(&cpu->blocks, &interpreter, cpu->arena);
    cpu->sfr = emu->memory[EMU_IO].bytes;

    unsigned present = emu->machine.internal_bytes = emu->machine.internal_bytes == 128 ? 128 : 256;
    memset(emu->memory[EMU_INTERNAL].bytes + present, MCS51_ABSENT_RAM, 256 - present);
    emu_change_traps(emu, EMU_INTERNAL, present, 256 - present, 0, EMU_TRAP_DEVICE);
}

static void grant_registers(emu_t *emu)
{
    emu_allow(emu, EMU_INTERNAL, 0, 8, EMU_READ | EMU_WRITE);
    emu_allow(emu, EMU_IO, 0x80, 0x80, EMU_READ | EMU_WRITE);
}

/* The ports are set, so a port that selects the bank starts with the last. */
static void reset(emu_t *emu)
{
    mcs51_t *cpu = (mcs51_t *)emu;
    memset(cpu->sfr, 0, 256);
    for (int port = 0x80; port <= MCS51_SFR_P3; port += 0x10)
        cpu->sfr[port] = 0xFF;
    cpu->sfr[MCS51_SFR_SP] = 7;
    mcs51_unpack_psw(cpu);
    emu_force_bank(emu, emu->bank_of_select[cpu->sfr[emu->machine.bank_register & 0xFF]]);
    cpu->blocks.pc = 0;
    cpu->in_service = cpu->polled = 0;
    mcs51_reset_devices(cpu);
}

static void poked(emu_t *emu, emu_space_t space, emu_address_t address)
{
    mcs51_t *cpu = (mcs51_t *)emu;
    if (space != EMU_IO)
        return;
    if (address == MCS51_SFR_PSW)
        mcs51_unpack_psw(cpu);
    if (mcs51_selects_bank(emu, address))
        emu_force_bank(emu, emu->bank_of_select[cpu->sfr[address]]);
    mcs51_pack_psw(cpu);
}

static uint32_t get(const emu_t *emu, int index)
{
    const mcs51_t *cpu = (const mcs51_t *)emu;
    switch (index) {
    case PC: return cpu->blocks.pc;
    case PSW: return mcs51_psw(cpu, cpu->carry);
    case DPTR: return cpu->sfr[MCS51_SFR_DPH] << 8 | cpu->sfr[MCS51_SFR_DPL];
    case R0 ... R0 + 7: return emu->memory[EMU_INTERNAL].bytes[cpu->blocks.variant * 8 + index - R0];
    default: return cpu->sfr[register_sfrs[index]];
    }
}

static void set(emu_t *emu, int index, uint32_t value)
{
    mcs51_t *cpu = (mcs51_t *)emu;
    if (index == PC)
        cpu->blocks.pc = value;
    else if (index >= R0)
        emu_poke(emu, EMU_INTERNAL, cpu->blocks.variant * 8 + index - R0, value);
    else
        emu_poke(emu, EMU_IO, register_sfrs[index], value);
    if (index == DPTR)
        emu_poke(emu, EMU_IO, MCS51_SFR_DPH, value >> 8);
}

/* The select register can be read back, so it must agree. */
static void jump(emu_t *emu, emu_address_t address)
{
    blocks_jump(emu, address);
    uint8_t mask = emu->machine.bank_mask,
            *select = &((mcs51_t *)emu)->sfr[emu->machine.bank_register & 0xFF];
    for (unsigned bits = 0; mask && bits < 256; bits++)
        if (emu->bank_of_select[bits] == emu->bank)
            *select = (*select & ~mask) | (bits & mask);
}

static uint32_t hardware_pointer(const emu_t *emu)
{
    return ((const mcs51_t *)emu)->sfr[MCS51_SFR_SP];
}

static int interrupt_level(const emu_t *emu)
{
    unsigned in_service = ((const mcs51_t *)emu)->in_service;
    return in_service < 2 ? (int)in_service : 2;
}

/* Leaves the SFRs current, for emu_peek. */
static void run(emu_t *emu, uint64_t end)
{
    mcs51_t *cpu = (mcs51_t *)emu;
    blocks_run(emu, end);
    mcs51_advance_devices(cpu, emu->totals.cycles);
    mcs51_pack_psw(cpu);
}

const emu_core_t mcs51_core = {
    .size = sizeof(mcs51_t),
    BLOCKS_CORE_MEMBERS,
    .space_cells =
        {[EMU_CODE] = 0x10000, [EMU_DATA] = 0x10000, [EMU_INTERNAL] = MCS51_SFR_BASE, [EMU_IO] = 256},
    .pointer_mask = 0xFF,
    .registers = registers,
    .register_count = REGISTER_COUNT,
    .default_machine = {.internal_bytes = 256,
                        .bank_register = 0xB1,
                        .bank_mask = 3,
                        .window_start = 0x8000,
                        .window_cells = 0x8000},
    .power_on = power_on,
    .reset = reset,
    .poked = poked,
    .grant_registers = grant_registers,
    .get = get,
    .set = set,
    .jump = jump,
    .hardware_pointer = hardware_pointer,
    .interrupt_level = interrupt_level,
    .run = run,
    .disassemble = mcs51_disassemble,
};
