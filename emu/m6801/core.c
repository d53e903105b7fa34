/* The 6800 and 6801 as the engine sees them: registers, reset and the usual machine. */
#include "emu/m6801/m6801.h"

enum { PC, A, B, X, SP, CC, REGISTER_COUNT };

static const emu_register_t registers[REGISTER_COUNT] = {
    [PC] = {"PC", 16}, [A] = {"A", 8}, [B] = {"B", 8}, [X] = {"X", 16}, [SP] = {"SP", 16}, [CC] = {"CC", 8},
};

static const blocks_interpreter_t interpreter = {
    .execute = m6801_execute,
    .translate = m6801_translate,
    .step = m6801_step,
    .interrupt = m6801_interrupt,
    .horizon = m6801_horizon,
};

static void power_on(emu_t *emu)
{
    m6801_t *cpu = (m6801_t *)emu;
    blocks_power_on(&cpu->blocks, &interpreter, cpu->arena);
    cpu->a = cpu->b = cpu->x = cpu->sp = 0;
    cpu->flags = m6801_unpack_flags(0);
    cpu->window_trapped = false;

    emu->machine.devices &= emu->machine.cpu == EMU_6801;
    for (int i = 0; emu->machine.devices && i < M6801_DEVICE_COUNT; i++)
        emu_trap_in_every_bank(emu, EMU_DATA, M6801_FIRST_DEVICE + i, EMU_TRAP_DEVICE);
    if (emu->machine.bank_mask)
        emu_trap_in_every_bank(emu, EMU_DATA, emu->machine.bank_register, EMU_TRAP_WATCHED);
    emu_trap_in_every_bank(emu, EMU_DATA, 0xFFFF, EMU_TRAP_DEVICE); /* where a word wraps */
}

static void grant_registers(emu_t *emu)
{
    if (emu->machine.devices)
        emu_allow(emu, EMU_DATA, 0, 0x20, EMU_READ | EMU_WRITE);
    for (uint32_t bank = 0; emu->machine.bank_mask && bank < emu->memory[EMU_DATA].banks; bank++)
        emu_allow(emu, EMU_DATA, bank << 16 | emu->machine.bank_register, 1, EMU_WRITE);
}

static void reset(emu_t *emu)
{
    m6801_t *cpu = (m6801_t *)emu;
    cpu->flags.masked = true;
    cpu->waiting = false;
    cpu->nesting = 0;
    cpu->blocks.pc = m6801_vector(cpu, M6801_VECTOR_RESET);
    m6801_reset_devices(cpu);
}

static uint32_t get(const emu_t *emu, int index)
{
    const m6801_t *cpu = (const m6801_t *)emu;
    switch (index) {
    case PC: return cpu->blocks.pc;
    case A: return cpu->a;
    case B: return cpu->b;
    case X: return cpu->x;
    case SP: return cpu->sp;
    default: return m6801_pack_flags(cpu->flags);
    }
}

static void set(emu_t *emu, int index, uint32_t value)
{
    m6801_t *cpu = (m6801_t *)emu;
    switch (index) {
    case PC: cpu->blocks.pc = value; break;
    case A: cpu->a = value; break;
    case B: cpu->b = value; break;
    case X: cpu->x = value; break;
    case SP: cpu->sp = value; break;
    default: cpu->flags = m6801_unpack_flags(value); break;
    }
}

static uint32_t hardware_pointer(const emu_t *emu)
{
    return get(emu, SP);
}

static int interrupt_level(const emu_t *emu)
{
    return ((const m6801_t *)emu)->nesting != 0;
}

const emu_core_t m6801_core = {
    .size = sizeof(m6801_t),
    BLOCKS_CORE_MEMBERS,
    .space_cells = {[EMU_CODE] = 0x10000},
    .one_memory = true,
    .pointer_mask = 0xFFFF,
    .registers = registers,
    .register_count = REGISTER_COUNT,
    .default_machine = {.bank_register = 0x7F00,
                        .bank_mask = 3,
                        .window_start = 0x8000,
                        .window_cells = 0x4000},
    .power_on = power_on,
    .reset = reset,
    .grant_registers = grant_registers,
    .get = get,
    .set = set,
    .jump = blocks_jump,
    .hardware_pointer = hardware_pointer,
    .interrupt_level = interrupt_level,
    .run = blocks_run,
    .disassemble = m6801_disassemble,
};
