/* The CPUs. Shared code reads a target's row and never asks which CPU it has. */
#pragma once

#include "emu/emu.h"

typedef struct asm_isa asm_isa_t;
typedef struct backend backend_t;

/* Addresses from start up to, but not including, end. */
typedef struct {
    emu_space_t space;
    uint32_t start, end;
} region_t;

typedef struct {
    const char *name; /* as in the cpu column */
    const char *summary;
    const char *cycle_unit;
    const char *folder; /* of its strategies */
    const asm_isa_t *isa;
    const backend_t *backend;
    emu_cpu_t cpu;

    char space_letters[EMU_SPACE_COUNT]; /* as --dump names them; 0 for none */
    unsigned code_cell_bytes, data_cell_bytes;
    bool big_endian;        /* the high cell of a value comes first */
    unsigned pointer_bytes; /* of a data pointer whose space is not known */
    bool separate_code;     /* constants need other instructions than variables, as on the 8051 */

    /* The stack that the call instruction uses. */
    bool hardware_stack_in_memory, hardware_stack_grows_up, hardware_stack_points_at_free;
    emu_space_t hardware_stack_space;
    unsigned return_cells; /* of a return address */

    /* Where compiled programs go. Nothing is put at address 0 of a data space, so it serves as NULL. */
    region_t flat_code, common_code;
    region_t ram, near_ram;
    bool has_wait_states;
    unsigned max_banks;
    unsigned first_bank_select; /* the select value of bank 1 */
} target_t;

enum { TARGET_COUNT = 4, TARGET_MAX_BANKS = 15 };
extern const target_t targets[TARGET_COUNT];

/* NULL if there is none of that name. */
const target_t *target_find(const char *name);
/* The space that has this letter, in either case; false if there is none. */
bool target_space(const target_t *target, char letter, emu_space_t *space);
