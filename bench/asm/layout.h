/* The linker's insides: giving out addresses. */
#pragma once

#include "bench/asm/link.h"

typedef VECTOR(asm_section_t *) asm_sections_t;

/* The stretch of RAM that start-up code copies or clears. */
typedef struct {
    uint32_t start, cells;
} asm_span_t;

typedef struct {
    asm_unit_t *unit;
    program_t *program;
    asm_sections_t sections; /* those that are linked */
    asm_sections_t absolute; /* those among them with an origin, in order of it */
    asm_span_t data, zero;
    uint32_t ram_end, near_end; /* the first free addresses */
} asm_layout_t;

void asm_place_variables(asm_layout_t *layout);
void asm_place_stacks(asm_layout_t *layout);
/* Places code and constants, lengthening instructions until all of them reach. */
void asm_place_code(asm_layout_t *layout);

/* Whether start-up code copies the section into RAM. */
bool asm_is_copied(const asm_layout_t *layout, const asm_section_t *section);
/* Encodes the placed sections into the program's image, with their symbols. `load` receives the copy of what
 * start-up code puts in RAM. */
void asm_write_image(asm_layout_t *layout, const asm_section_t *load);
