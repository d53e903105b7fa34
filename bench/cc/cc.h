/* The C front end: preprocesses, parses and optimises a workload for one CPU. */
#pragma once

#include "bench/base/param.h"
#include "bench/ir/ir.h"

typedef struct {
    string_list_t files; /* the translation units of one program */
    string_list_t include_folders;
    string_list_t definitions; /* NAME or NAME=VALUE */
    param_list_t params;       /* one that the source ignores or overrides is an error */
} cc_input_t;

/* Adds every file that was read, the headers that come with the compiler apart, to files_read. */
const ir_program_t *cc_compile(arena_t *arena, const target_t *target, const cc_input_t *input,
                               string_list_t *files_read);
