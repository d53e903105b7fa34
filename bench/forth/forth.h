/* The Forth compiler: a file is interpreted on the host once, then generated for any Forth strategy. */
#pragma once

#include "bench/asm/link.h"
#include "bench/base/param.h"
#include "bench/codegen/handler.h"

typedef struct forth_program forth_program_t;

/* Loads a workload for one CPU. Each param replaces a constant's value; one that the file lacks or never uses
 * is an error. The files that were read are added to files_read, the workload first. The program never
 * changes afterwards, and threads may share it. */
const forth_program_t *forth_load(arena_t *arena, const target_t *target, const char *path,
                                  const param_list_t *params, string_list_t *files_read);

/* Generates and links what `main` can reach. */
program_t *forth_generate(arena_t *arena, const forth_program_t *program, const strategy_t *strategy,
                          const strategy_t *runtime, const emu_machine_t *machine, const handler_t *handler);
