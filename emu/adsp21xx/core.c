/* The ADSP-21xx as the engine sees it: its memories, its reset, and its registers by name. */
#include "emu/adsp21xx/cpu.h"
#include "emu/adsp21xx/disassemble.h"

#include <string.h>

/* Besides adsp_register_t. AX0 is always the primary set's, and AX0_SEC the secondary's. */
enum { SECONDARY = 0x80, PROGRAM_COUNTER = 0x100, FLAG_IN, FLAG_OUT };

/* clang-format off */
#define NAMED(name, bits) ROW(#name, bits, ADSP_##name)
#define BANKED(name, bits) NAMED(name, bits) ROW(#name "_SEC", bits, SECONDARY | ADSP_##name)
#define GENERATOR(n) NAMED(I##n, 14) NAMED(M##n, 14) NAMED(L##n, 14)
#define VISIBLE_REGISTERS \
    ROW("PC", 14, PROGRAM_COUNTER) \
    BANKED(AX0, 16) BANKED(AX1, 16) BANKED(AY0, 16) BANKED(AY1, 16) BANKED(AR, 16) BANKED(AF, 16) \
    BANKED(MX0, 16) BANKED(MX1, 16) BANKED(MY0, 16) BANKED(MY1, 16) \
    BANKED(MR0, 16) BANKED(MR1, 16) BANKED(MR2, 8) BANKED(MF, 16) \
    BANKED(SI, 16) BANKED(SE, 8) BANKED(SB, 5) BANKED(SR0, 16) BANKED(SR1, 16) \
    GENERATOR(0) GENERATOR(1) GENERATOR(2) GENERATOR(3) GENERATOR(4) GENERATOR(5) GENERATOR(6) GENERATOR(7) \
    NAMED(ASTAT, 8) NAMED(MSTAT, 7) NAMED(SSTAT, 8) NAMED(IMASK, 10) NAMED(ICNTL, 5) NAMED(CNTR, 14) \
    NAMED(PX, 8) NAMED(PMOVLAY, 4) NAMED(DMOVLAY, 4) \
    NAMED(RX0, 16) NAMED(TX0, 16) NAMED(RX1, 16) NAMED(TX1, 16) \
    ROW("FI", 1, FLAG_IN) ROW("FO", 1, FLAG_OUT) \
    ROW("FL0", 1, FLAG_OUT + 1) ROW("FL1", 1, FLAG_OUT + 2) ROW("FL2", 1, FLAG_OUT + 3)
/* clang-format on */

#define ROW(name, bits, meaning) {name, bits},
static const emu_register_t registers[] = {VISIBLE_REGISTERS};
#undef ROW
#define ROW(name, bits, meaning) meaning,
static const uint16_t meanings[] = {VISIBLE_REGISTERS};

bool adsp_names_register(int index, adsp_register_t reg)
{
    return meanings[index] == reg;
}

static bool in_other_set(const adsp_t *cpu, unsigned meaning)
{
    return adsp_registers[meaning & ~SECONDARY].properties & ADSP_BANKED &&
           !(meaning & SECONDARY) != !(cpu->reg[ADSP_MSTAT] & ADSP_SEC_REG);
}

static uint32_t get(const emu_t *emu, int index)
{
    const adsp_t *cpu = (const adsp_t *)emu;
    unsigned meaning = meanings[index];
    if (meaning >= PROGRAM_COUNTER)
        return meaning == PROGRAM_COUNTER ? cpu->blocks.pc
               : meaning == FLAG_IN       ? cpu->flag_in
                                          : cpu->flags_out[meaning - FLAG_OUT];
    adsp_register_t reg = meaning & ~SECONDARY;
    uint16_t value = in_other_set(cpu, meaning) ? cpu->other_set[reg] : adsp_inspect_register(cpu, reg);
    return value & ((1U << registers[index].bits) - 1);
}

static void select_overlay(adsp_t *cpu, uint32_t overlay)
{
    if (overlay < cpu->emu.memory[EMU_CODE].banks)
        emu_force_bank(&cpu->emu, overlay);
    adsp_map_overlay(cpu);
}

static void set_pc(adsp_t *cpu, uint32_t address)
{
    cpu->blocks.pc = address & ADSP_ADDRESS_MASK;
    cpu->blocks.previous_pc = adsp_locate_code(cpu, cpu->blocks.pc);
    cpu->blocks.passing = BLOCKS_NO_ADDRESS;
    cpu->idle = false;
}

/* Unlike a move, this pushes nothing, and leaves MR2 alone. */
static void set_register(adsp_t *cpu, adsp_register_t reg, uint16_t value)
{
    if (reg == ADSP_ASTAT || reg == ADSP_MSTAT) {
        adsp_write_register(cpu, reg, value, EMU_MOVE_LOAD);
    } else if (reg == ADSP_PMOVLAY) {
        select_overlay(cpu, value);
    } else if (reg != ADSP_DMOVLAY || value < cpu->emu.memory[EMU_DATA].banks) {
        cpu->reg[reg] = value;
        adsp_map_data(cpu);
    }
    if (reg == ADSP_CNTR)
        cpu->counter_valid = value != 0;
}

static void set(emu_t *emu, int index, uint32_t value)
{
    adsp_t *cpu = (adsp_t *)emu;
    unsigned meaning = meanings[index];
    adsp_register_t reg = meaning & ~SECONDARY;
    if (meaning == PROGRAM_COUNTER)
        set_pc(cpu, value);
    else if (meaning == FLAG_IN)
        cpu->flag_in = value & 1;
    else if (meaning >= FLAG_OUT)
        cpu->flags_out[meaning - FLAG_OUT] = value & 1;
    else if (in_other_set(cpu, meaning))
        cpu->other_set[reg] = adsp_fit(reg, value);
    else
        set_register(cpu, reg, adsp_fit(reg, value));
}

static void jump(emu_t *emu, emu_address_t address)
{
    if (emu_in_window(&emu->memory[EMU_CODE], address & ADSP_ADDRESS_MASK))
        select_overlay((adsp_t *)emu, address >> 16);
    set_pc((adsp_t *)emu, address);
}

static uint32_t hardware_pointer(const emu_t *emu)
{
    return ((const adsp_t *)emu)->pc_depth;
}

static int interrupt_level(const emu_t *emu)
{
    return ((const adsp_t *)emu)->interrupts.level;
}

/* The overlays belong to the part, whatever the machine says of banks. */
static void shape_memory(emu_t *emu)
{
    bool overlaid = adsp_is_218x((adsp_t *)emu);
    for (emu_space_t space = EMU_CODE; space <= EMU_DATA; space++) {
        emu->memory[space].banks = overlaid ? ADSP_OVERLAYS : 1;
        emu->memory[space].window_start = overlaid && space == EMU_CODE ? ADSP_PAGE_CELLS : 0;
        emu->memory[space].window_cells = overlaid ? ADSP_PAGE_CELLS : 0;
    }
    for (int select = 0; select < ADSP_OVERLAYS; select++)
        emu->bank_of_select[select] = select;
}

enum { CONTROL_REGISTERS = 0x3FE0, CONTROL_REGISTER_COUNT = ADSP_MEMORY_CELLS - CONTROL_REGISTERS };

static const blocks_interpreter_t interpreter = {
    .execute = adsp_execute,
    .translate = adsp_translate,
    .step = adsp_step,
    .interrupt = adsp_interrupt,
    .horizon = adsp_horizon,
};

static void power_on(emu_t *emu)
{
    adsp_t *cpu = (adsp_t *)emu;
    memset(&cpu->blocks + 1, 0, offsetof(adsp_t, known_words) - sizeof cpu->blocks);
    blocks_power_on(&cpu->blocks, &interpreter, cpu->arena);
    if (emu->machine.devices)
        emu_change_traps(emu, EMU_DATA, CONTROL_REGISTERS, CONTROL_REGISTER_COUNT, 0, EMU_TRAP_DEVICE);
}

static void grant_registers(emu_t *emu)
{
    if (emu->machine.devices)
        emu_allow(emu, EMU_DATA, CONTROL_REGISTERS, CONTROL_REGISTER_COUNT, EMU_READ | EMU_WRITE);
}

static void poked(emu_t *emu, emu_space_t space, emu_address_t address)
{
    if (space == EMU_DATA && emu->machine.devices && address - CONTROL_REGISTERS < CONTROL_REGISTER_COUNT)
        adsp_apply_control_registers((adsp_t *)emu);
}

static void reset(emu_t *emu)
{
    adsp_t *cpu = (adsp_t *)emu;
    adsp_set_modes(cpu, 0);
    cpu->flags = adsp_unpack_status(cpu->reg, 0);
    cpu->reg[ADSP_IMASK] = cpu->reg[ADSP_DMOVLAY] = 0;
    cpu->pc_depth = cpu->loop_depth = cpu->count_depth = cpu->status_depth = cpu->overflows = 0;
    cpu->loop_stack[0].end = ADSP_MEMORY_CELLS;
    cpu->counter_valid = false;
    cpu->interrupts = (adsp_interrupts_t){.enabled = true};
    adsp_reset_bus(cpu);
    set_pc(cpu, 0);
}

static emu_instruction_t disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells)
{
    (void)cpu;
    return adsp21xx_disassemble(address, cells);
}

static void ranges_changed(emu_t *emu)
{
    adsp_update_ranges((adsp_t *)emu);
}

static void run(emu_t *emu, uint64_t end)
{
    ranges_changed(emu);
    blocks_run(emu, end);
    adsp_run_timer((adsp_t *)emu);
}

const emu_core_t adsp21xx_core = {
    .size = sizeof(adsp_t),
    BLOCKS_CORE_MEMBERS,
    .space_cells = {[EMU_CODE] = ADSP_MEMORY_CELLS, [EMU_DATA] = ADSP_MEMORY_CELLS, [EMU_IO] = 0x800},
    .wide_cells = true,
    .pointer_mask = ADSP_ADDRESS_MASK,
    .registers = registers,
    .register_count = sizeof registers / sizeof *registers,
    .default_machine = {.adsp_part = EMU_ADSP_2181,
                        .bank_mask = 3,
                        .window_start = ADSP_PAGE_CELLS,
                        .window_cells = ADSP_PAGE_CELLS,
                        .devices = true},
    .shape_memory = shape_memory,
    .power_on = power_on,
    .ranges_changed = ranges_changed,
    .reset = reset,
    .poked = poked,
    .grant_registers = grant_registers,
    .get = get,
    .set = set,
    .jump = jump,
    .hardware_pointer = hardware_pointer,
    .interrupt_level = interrupt_level,
    .run = run,
    .disassemble = disassemble,
};
