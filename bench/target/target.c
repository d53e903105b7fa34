#include "bench/target/target.h"

#include "bench/asm/isa.h"
#include "bench/codegen/backend.h"

/* The 6801's registers end at 001F and its bank latch is at 7F00. */
#define MOTOROLA_MACHINE                                                                                     \
    .cycle_unit = "E cycles", .folder = "6801", .backend = &m6801_backend, .space_letters = {'M', 'M'},      \
    .code_cell_bytes = 1, .data_cell_bytes = 1, .big_endian = true, .pointer_bytes = 2,                      \
    .hardware_stack_in_memory = true, .hardware_stack_points_at_free = true,                                 \
    .hardware_stack_space = EMU_DATA, .return_cells = 2, .flat_code = {EMU_CODE, 0x8000, 0xFFF0},            \
    .common_code = {EMU_CODE, 0xC000, 0xFFF0}, .ram = {EMU_DATA, 0x0100, 0x7F00},                            \
    .near_ram = {EMU_DATA, 0x20, 0x100}

const target_t targets[TARGET_COUNT] = {
    {
        .name = "6800",
        .summary = "Motorola 6800, 64 KiB of RAM and ROM",
        .cpu = EMU_6800,
        .isa = &m6800_isa,
        MOTOROLA_MACHINE,
    },
    {
        .name = "6801",
        .summary = "Motorola 6801, 64 KiB of RAM and ROM, banks in a 16 KiB window",
        .cpu = EMU_6801,
        .isa = &m6801_isa,
        MOTOROLA_MACHINE,
        .max_banks = 15,
        .first_bank_select = 1,
    },
    {
        .name = "8051",
        .summary = "Intel 8052, 12 clocks a cycle, 64 KiB of external data, banks at 8000-FFFF",
        .cycle_unit = "machine cycles",
        .folder = "8051",
        .cpu = EMU_8051,
        .isa = &mcs51_isa,
        .backend = &mcs51_backend,
        .space_letters = {'C', 'X', 'I', 'S'},
        .code_cell_bytes = 1,
        .data_cell_bytes = 1,
        .pointer_bytes = 3,
        .separate_code = true,
        .hardware_stack_in_memory = true,
        .hardware_stack_grows_up = true,
        .hardware_stack_space = EMU_INTERNAL,
        .return_cells = 2,
        .flat_code = {EMU_CODE, 0, 0x10000},
        .common_code = {EMU_CODE, 0, 0x8000},
        .ram = {EMU_DATA, 0x0100, 0x10000},
        .near_ram = {EMU_INTERNAL, 0x08, 0x80},
        .max_banks = 15,
        .first_bank_select = 1,
    },
    {
        .name = "adsp21xx",
        .summary = "Analog Devices ADSP-2181, three program overlays",
        .cycle_unit = "instruction cycles",
        .folder = "adsp21xx",
        .cpu = EMU_ADSP21XX,
        .isa = &adsp21xx_isa,
        .backend = &adsp21xx_backend,
        .space_letters = {'P', 'D', 0, 'I'},
        .code_cell_bytes = 3,
        .data_cell_bytes = 2,
        .big_endian = true,
        .pointer_bytes = 2,
        .hardware_stack_grows_up = true,
        .return_cells = 1,
        .flat_code = {EMU_CODE, 0, 0x4000},
        .common_code = {EMU_CODE, 0, 0x2000},
        .ram = {EMU_DATA, 0x0010, 0x3FE0},
        .has_wait_states = true,
        .max_banks = 3,
    },
};

const target_t *target_find(const char *name)
{
    for (const target_t *target = targets; target < targets + TARGET_COUNT; target++)
        if (g_ascii_strcasecmp(target->name, name) == 0)
            return target;
    return NULL;
}

bool target_space(const target_t *target, char letter, emu_space_t *space)
{
    /* Downward, so that the 6801's M is EMU_DATA. */
    for (int index = EMU_SPACE_COUNT - 1; letter && index >= 0; index--) {
        if (target->space_letters[index] == g_ascii_toupper(letter)) {
            *space = (emu_space_t)index;
            return true;
        }
    }
    return false;
}
