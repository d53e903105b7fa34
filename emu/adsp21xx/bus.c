/* The ADSP-21xx's memory maps, wait states and memory-mapped registers, with the MMAP pin low.
 *
 * On-chip memory costs nothing. Off chip there is one bus, so an instruction takes a cycle for each of its
 * accesses there, the fetch included, plus their wait states. No other emulator confirms these timings. */
#include "emu/adsp21xx/cpu.h"

enum { WAIT_BITS = 3, MAX_WAITS = 7, BIASED_ROUNDING = 0x4000, DATA_ON_CHIP_2101 = 0x3800 };

static void set_waits(adsp_t *cpu, uint32_t system, uint32_t fields)
{
    /* On the 2101 family, which of DWAIT0-4 covers each 1K of DM. */
    static const uint8_t zones[sizeof cpu->data_waits] = {0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4};
    for (size_t block = 0; block < sizeof cpu->data_waits; block++)
        cpu->data_waits[block] = fields >> WAIT_BITS * (adsp_is_218x(cpu) ? 4 : zones[block]) & MAX_WAITS;
    for (size_t zone = 0; zone < sizeof cpu->io_waits; zone++)
        cpu->io_waits[zone] = fields >> WAIT_BITS * zone & MAX_WAITS;
    if (cpu->program_waits != (system & MAX_WAITS)) {
        cpu->program_waits = system & MAX_WAITS;
        blocks_forget_code(&cpu->emu);
    }
}

void adsp_apply_control_registers(adsp_t *cpu)
{
    const uint32_t *data = cpu->emu.memory[EMU_DATA].words;
    set_waits(cpu, data[ADSP_DM_SYSTEM], data[ADSP_DM_WAITS]);
    cpu->biased_rounding = adsp_is_218x(cpu) && data[ADSP_DM_SPORT0_AUTOBUFFER] & BIASED_ROUNDING;
}

/* Code is translated apart for when some of DM is off the chip. */
void adsp_map_data(adsp_t *cpu)
{
    cpu->data_on_chip_start = !adsp_is_218x(cpu)       ? DATA_ON_CHIP_2101
                              : cpu->reg[ADSP_DMOVLAY] ? ADSP_PAGE_CELLS
                                                       : 0;
    cpu->blocks.variant = cpu->data_on_chip_start > 0;
}

void adsp_reset_bus(adsp_t *cpu)
{
    emu_t *emu = &cpu->emu;
    uint32_t waits = emu->machine.wait_states < MAX_WAITS ? emu->machine.wait_states : MAX_WAITS;
    uint32_t fields = waits * 011111; /* the same in all five */
    set_waits(cpu, waits, fields);
    cpu->biased_rounding = false;
    if (emu->machine.devices) {
        emu->memory[EMU_DATA].words[ADSP_DM_SYSTEM] = waits;
        emu->memory[EMU_DATA].words[ADSP_DM_WAITS] = fields;
    }
    cpu->program_on_chip_end = emu->machine.adsp_part == EMU_ADSP_2101 ? 0x800 : 0x400;
    adsp_map_overlay(cpu);
    adsp_map_data(cpu);
}

/* Pays for the access, and finds its cell. */
static emu_address_t reach(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address)
{
    emu_address_t cell = adsp_reach(cpu, bus, space, address);
    if (bus->stall_cycles)
        blocks_wait(&cpu->blocks, cpu->emu.totals.cycles + bus->stall_cycles);
    bus->stall_cycles = 0;
    return cell;
}

uint32_t adsp_read(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address)
{
    emu_t *emu = &cpu->emu;
    emu_address_t cell = reach(cpu, bus, space, address);
    uint8_t traps = emu->memory[space].traps[cell];
    if (traps & EMU_TRAPS_READ && !emu_guard(emu, space, cell, EMU_READ, cpu->blocks.previous_pc))
        return 0;
    if (traps & EMU_TRAP_DEVICE) {
        if (emu_is_console(emu, address))
            return emu_read_console(emu, address);
        adsp_run_timer(cpu);
    }
    return emu->memory[space].words[cell];
}

void adsp_write(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address, uint32_t value)
{
    emu_t *emu = &cpu->emu;
    emu_address_t cell = reach(cpu, bus, space, address);
    uint8_t traps = emu->memory[space].traps[cell];
    if (traps & EMU_TRAPS_WRITE && !emu_guard(emu, space, cell, EMU_WRITE, cpu->blocks.previous_pc))
        return;
    if (traps & EMU_TRAP_DEVICE) {
        if (emu_is_console(emu, address)) {
            emu_write_console(emu, address, (uint8_t)value);
            return;
        }
        adsp_run_timer(cpu);
    }
    emu->memory[space].words[cell] = value;
    if (traps & EMU_TRAP_DEVICE)
        adsp_apply_control_registers(cpu);
    if (traps & EMU_TRAP_DECODED)
        blocks_code_written(&cpu->blocks, cell);
    if (traps & EMU_TRAP_WATCHED)
        emu_cells_stored(emu, space, address, 1, EMU_MOVE_LOAD, cpu->blocks.previous_pc);
}
