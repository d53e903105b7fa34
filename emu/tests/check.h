/* What the emulator's tests share: TAP output, and short ways to make a machine and load it. */
#pragma once

#include "emu/emu.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static inline bool check_equal(const char *name, uint64_t actual, uint64_t expected)
{
    printf("%s - %s\n", actual == expected ? "ok" : "not ok", name);
    if (actual != expected)
        printf("# got %" PRIu64 " (%" PRIX64 " hex), expected %" PRIu64 "\n", actual, actual, expected);
    return actual == expected;
}

static inline emu_t *new_emulator(emu_machine_t machine)
{
    emu_t *emu = emu_new(&machine);
    if (!emu)
        abort();
    return emu;
}

/* The cells are hex numbers with spaces between them. Returns the address after the last. */
static inline emu_address_t load_hex(emu_t *emu, emu_space_t space, emu_address_t address, const char *cells)
{
    for (char *end;; cells = end) {
        uint32_t value = strtoul(cells, &end, 16);
        if (end == cells)
            return address;
        emu_poke(emu, space, address++, value);
    }
}

/* Loads code and runs it from its start to its end. */
static inline emu_stop_t run_hex(emu_t *emu, emu_address_t address, const char *code)
{
    emu_set_breakpoint(emu, load_hex(emu, EMU_CODE, address, code), true);
    emu_jump(emu, address);
    return emu_run(emu, 1000000);
}

#define GET_REGISTER(emu, cpu, name) emu_get(emu, emu_register_index(cpu, name))
#define SET_REGISTER(emu, cpu, name, value) emu_set(emu, emu_register_index(cpu, name), value)
