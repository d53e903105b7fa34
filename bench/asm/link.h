/* The linker: drops what is unused, places sections and stacks, relaxes branches and encodes. */
#pragma once

#include "bench/asm/record.h"
#include "bench/image/image.h"

/* A stack as a strategy declares it. The linker gives it memory and defines NAME_start and NAME_end. */
typedef struct {
    const char *name;
    emu_stack_t watch;          /* the linker fills in start, cells, room_cells and the pointer's address */
    const char *pointer_symbol; /* of a pointer in memory */
    uint32_t wanted_cells;      /* 0 for an equal share of what is left in its space */
    uint32_t align_cells;
    bool holds_answer; /* a Forth's parameter stack: any other count of cells is a wrong answer */
    place_t place;
} program_stack_t;

typedef VECTOR(program_stack_t) program_stacks_t;

/* What a compiled function needs of the stack that holds its frame. */
typedef struct {
    emu_address_t address;
    int stack;
    uint32_t argument_cells, local_cells;
} program_frame_t;

/* A linked section, or in someone else's image a function. */
typedef struct {
    const char *name;
    emu_space_t space;
    emu_address_t address;
    uint32_t cells;
    unsigned rights;              /* EMU_READ and the others */
    const asm_section_t *section; /* NULL without source */
} program_part_t;

typedef struct {
    const target_t *target;
    emu_machine_t machine;
    image_t *image;
    VECTOR(program_part_t) parts;              /* sorted by space, then address */
    VECTOR(const asm_record_t *) instructions; /* sorted by address */
    VECTOR(program_frame_t) frames;
    program_stacks_t stacks; /* the hardware stack first */
    /* A compiled program may touch only its parts and stacks. It is measured from __start to __stop, and
     * then leaves its answer in __result and comes to __halt. */
    bool compiled;
    uint32_t code_bytes, common_bytes, data_bytes, near_bytes;
    uint32_t bank_bytes[TARGET_MAX_BANKS + 1]; /* of the code that was linked into each, from 1 */
    bool data_is_unknown;                      /* as in an image, so data_bytes and near_bytes mean nothing */
    const struct forth_code *forth;            /* if it was compiled from Forth */
} program_t;

/* Links a compiled program; one too large fails as FAILURE_NOFIT. The start-up code finds its work in
 * __data_load, __data_start, __data_cells, __zero_start and __zero_cells. Each bank's code starts where the
 * one before ends, while the window has room, so that a jump into the wrong bank finds no code. */
program_t *asm_link(asm_unit_t *unit, const program_stacks_t *stacks);
/* Links a user's own program, which has no start-up code or stacks: everything is loaded where it belongs. */
program_t *asm_link_as_written(asm_unit_t *unit);
