/* What the generator made of a Forth program, for profiles: the primitives at each place in each definition,
 * and the variants that they use. */
#pragma once

#include "bench/asm/link.h"
#include "bench/results/table.h"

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
    bool starts_block;              /* it may run more or less often than the site before */
} forth_site_t;

typedef struct {
    const char *name;
    place_t place;
    const asm_section_t *entry; /* its execution token is the start of this */
    const asm_section_t *body;  /* the same, unless threads are kept in data memory */
    VECTOR(forth_site_t) sites;
} forth_definition_t;

/* Where an interpreter keeps its place: in a register, or else in memory. */
typedef struct {
    int register_index; /* as for emu_get; -1 if it is in memory */
    emu_space_t space;
    emu_address_t high, low; /* the same if one memory cell holds it all */
} forth_thread_pointer_t;

/* A program's `forth`. */
typedef struct forth_code {
    bool interpreted;                             /* definitions are threads, and not machine code */
    VECTOR(forth_definition_t *) definitions;     /* in rising order of their bodies' addresses */
    VECTOR(forth_variant_t *) variants;           /* in the order of first use */
    const forth_thread_pointer_t *thread_pointer; /* NULL if there is none, or the strategy does not say */
} forth_code_t;

uint32_t forth_read_thread_pointer(const forth_thread_pointer_t *pointer, const emu_t *emu);
/* The definition whose thread the interpreter is in, or NULL. It is exact when a dispatch has just jumped. */
const forth_definition_t *forth_running_definition(const forth_code_t *code, const emu_t *emu);

/* Two views of a finished run, from the emulator's counts. The first has each primitive of a definition with
 * its states, bytes and cycles; the second has each variant with its length and its static and dynamic uses.
 */
typedef struct forth_counts forth_counts_t;
forth_counts_t *forth_counts(arena_t *arena, const program_t *program, emu_t *emu);
table_t forth_definition_table(forth_counts_t *counts, const forth_definition_t *definition);
table_t forth_variant_table(forth_counts_t *counts);
