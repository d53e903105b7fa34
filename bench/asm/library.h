/* Macro libraries: the bodies of strategy files. A library is read once, never changes afterwards and is
 * shared by all threads; its macros are expanded straight to records.
 *
 * The same directives serve every CPU:
 *
 *     .macro NAME PARAMETER, ...  /  .endm        .if  .elif  .else  .endif      .rept N  /  .endr
 *     .routine NAME, CAUSE  /  .endroutine        assembled, once, only if the program refers to it
 *     .variable NAME, CELLS [, near]              likewise
 *     .cause CAUSE        .count_call        .pinned        .align N [, REMAINDER]        .include "FILE"
 *     .error "TEXT"       .unsupported "TEXT"
 */
#pragma once

#include "bench/asm/isa.h"

typedef struct asm_library asm_library_t;
typedef struct asm_macro asm_macro_t;

/* A named value: `text` (a register's name, an option's value) if that is set, else `value`. */
typedef struct {
    const char *name;
    const char *text;
    asm_value_t value;
} asm_binding_t;

/* Text that starts at the given line of a file. */
typedef struct {
    const char *text;
    place_t place;
} asm_source_t;

/* Reads the sources in order; a later macro or routine replaces an earlier one of the same name. The
 * constants are visible throughout, as in `.if alloc == "loop"`. An included file is looked for beside the
 * one that names it, then in include_folder. */
const asm_library_t *asm_library_read(arena_t *arena, const target_t *target, const asm_source_t *sources,
                                      size_t source_count, const asm_binding_t *constants,
                                      size_t constant_count, const char *include_folder);

/* NULL if the library has none of that name. */
const asm_macro_t *asm_library_macro(const asm_library_t *library, const char *name);
/* That file's first macro whose name is nearly this one, or NULL. */
const asm_macro_t *asm_library_misspelt_macro(const asm_library_t *library, const char *name,
                                              const char *file);
place_t asm_macro_place(const asm_macro_t *macro);

/* Lets the unit's references find the library's routines and variables. Earlier libraries come first. */
void asm_use_library(asm_unit_t *unit, const asm_library_t *library);

/* Expands the macro into the current section. Its parameters take the offered bindings by name, so it lists
 * only those that it needs; one that is not on offer is an error at the macro. Gives the registers that the
 * expansion writes, with those of the routines that it calls or jumps to. */
register_set_t asm_expand(asm_unit_t *unit, const asm_macro_t *macro, const asm_binding_t *offered,
                          size_t offered_count);

/* The registers that a library's routine writes, likewise. Asking does not cause it to be linked. */
register_set_t asm_routine_writes(asm_unit_t *unit, asm_symbol_t *routine);
