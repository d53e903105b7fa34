/* Programs that are measured as written: assembly files, images, and what outside compilers build. */
#pragma once

#include "bench/sweep/workload.h"

/* In the strategy column, unless a file names its variant. */
#define FOREIGN_VARIANT "as-written"

typedef VECTOR(property_t) property_list_t;

/* header.c */

/* The `key: value` comments at the top of an assembly file, and its first comment as a summary. A property
 * whose name is set may be prose, such as "Entry: none", so a value that makes no sense is no error. */
property_list_t foreign_read_header(arena_t *arena, const char *path, const char **summary);
/* The first with that key that is surely meant, or else one that may be; or NULL. */
const property_t *foreign_property(const property_list_t *header, const char *key);

/* settings.c */

/* The machine with the command line's options, and with banks only if they or the image call for any. */
emu_machine_t foreign_machine(const cell_options_t *options, emu_machine_t machine, const image_t *image);
/* Sets where the run starts and ends, its stacks and its expected memory, from the options and the header. */
void foreign_set_run(arena_t *arena, program_t *program, const source_t *source,
                     const property_list_t *header, run_options_t *run);
/* Finds the pointers of stacks that are declared by name. */
void foreign_find_pointers(program_t *program);

/* functions.c */

/* A program whose sizes are those of the image. */
program_t *foreign_program(arena_t *arena, image_t *image, const emu_machine_t *machine);
/* Makes the code's parts its functions, found by following calls from the entry, the vectors and the symbols.
 */
void foreign_find_functions(arena_t *arena, program_t *program, emu_address_t entry);
/* Where the handler that is entered there really starts: a vector may hold a jump to it. */
emu_address_t foreign_handler_start(const program_t *program, emu_address_t entry);
/* The symbol at that address, or else a name such as sub_0123. */
const char *foreign_function_name(arena_t *arena, const image_t *image, emu_address_t address);
/* Whether the instruction calls a few others that follow it and are jumped over, which is how SDCC calls
 * through a pointer. They are no function. */
bool foreign_calls_thunk(const program_t *program, emu_address_t address, emu_address_t *first,
                         emu_address_t *end);
/* A function that calls itself, directly or not; NULL if there is none. Calls through pointers are not seen.
 */
const program_part_t *foreign_find_recursion(arena_t *arena, const program_t *program);
