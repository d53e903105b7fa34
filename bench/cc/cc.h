/* The C front end: preprocesses, parses and optimises a workload for one CPU. */
#pragma once

#include "bench/base/param.h"
#include "bench/ir/ir.h"

/* Inputs for one CPU that differ only in their parameters. They may be compiled on several threads. */
typedef struct cc_batch cc_batch_t;

/* Adds a member to the batch, or to a new one if that is NULL or full, and gives the one that has it. */
cc_batch_t *cc_batch_join(arena_t *arena, cc_batch_t *batch, param_list_t params);

typedef struct {
    string_list_t files; /* the translation units of one program */
    string_list_t include_folders;
    string_list_t definitions; /* NAME or NAME=VALUE */
    param_list_t params;       /* one that the source ignores or overrides is an error */
    cc_batch_t *batch;         /* or NULL */
} cc_input_t;

/* Adds every file that was read, the headers that come with the compiler apart, to files_read. */
const ir_program_t *cc_compile(arena_t *arena, const target_t *target, const cc_input_t *input,
                               string_list_t *files_read);
