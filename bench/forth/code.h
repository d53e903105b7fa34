/* What the generator made of a Forth program, for profiles: the primitives at each place in each definition,
 * and the variants that they use. */
#pragma once

#include "bench/forth/forth.h"

/* A primitive from one cache state to another. */
typedef struct {
    const char *word;
    unsigned in, out;
    uint32_t static_uses;
    const asm_section_t *section; /* its shared code; NULL if it is copied in line */
} forth_variant_t;

/* A primitive, a transition or a call in a definition. */
typedef struct {
    const char *note; /* "swap 2->3"; the site's records, and no others, point at this very text */
    place_t place;
    const forth_variant_t *variant; /* NULL for a call */
} forth_site_t;

typedef struct {
    const char *name;
    place_t place;
    const asm_section_t *entry; /* its execution token is the start of this */
    const asm_section_t *body;  /* the same, unless threads are kept in data memory */
    VECTOR(forth_site_t) sites;
} forth_definition_t;

typedef struct {
    program_t *program;
    const strategy_t *strategy;
    bool interpreted;                         /* definitions are threads, and not machine code */
    VECTOR(forth_definition_t *) definitions; /* main first */
    VECTOR(forth_variant_t *) variants;       /* in the order of first use */
} forth_code_t;

/* As forth_generate. */
const forth_code_t *forth_compile(arena_t *arena, const forth_program_t *program, const strategy_t *strategy,
                                  const strategy_t *runtime, const emu_machine_t *machine,
                                  const handler_t *handler);
