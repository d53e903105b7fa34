/* Whole assembly files, measured as written. */
#pragma once

#include "bench/asm/link.h"
#include "bench/base/param.h"

typedef struct {
    program_t *program;
    string_list_t files;    /* that were read, the file itself first */
    string_list_t warnings; /* each starts with its place */
} asm_file_t;

/* The parameters are defined first; one that the file overrides or never mentions is an error. The image has
 * an entry if END names one, or if nothing is where the CPU starts: then it is the first instruction. */
asm_file_t asm_file(arena_t *arena, const target_t *target, const emu_machine_t *machine, const char *path,
                    const param_list_t *params);
/* Likewise for text that is already in memory. */
asm_file_t asm_file_text(arena_t *arena, const target_t *target, const emu_machine_t *machine,
                         const char *path, const char *text, const param_list_t *params);
