/* Workloads, and the cells made from them. Each kind of workload is a row of the table in workload.c, so the
 * sweep and the commands treat C, Forth, assembly and images alike. */
#pragma once

#include "bench/base/param.h"
#include "bench/codegen/handler.h"
#include "bench/measure/run.h"
#include "bench/planner/plan.h"

typedef struct workload_kind workload_kind_t;

/* What the command line says about every cell. Any string may be NULL. */
typedef struct {
    string_list_t include_folders, definitions;
    run_options_t run; /* the limits and the input */
    /* For programs that are measured as written. */
    const char *entry, *until, *map;
    string_list_t soft_stacks;
    const char *bank_register, *bank_mask, *bank_window, *part, *console;
} cell_options_t;

typedef struct {
    const workload_kind_t *kind;
    const char *path;
    const char *name; /* in the workload column */
    const char *summary;
    string_list_t files;
    bool has_expected;
    uint16_t expected;
    const target_t *only_target; /* NULL if the file does not say */
    const char *variant;         /* in the strategy column, for a kind that takes no strategies */
    const void *details;         /* the kind's own */
} workload_t;

/* The machine's parameters; one that was not set is -1. */
typedef struct {
    int banks, wait, iram;
} machine_params_t;

/* A workload for one CPU with one set of parameters. It is loaded once, and its cells share it. */
typedef struct {
    const workload_t *workload;
    const target_t *target;
    const cell_options_t *options;
    param_list_t params; /* the workload's own */
    machine_params_t machine;
    const char *params_text; /* all of them, as in the params column */
    struct cc_batch *batch;  /* of a C workload's sources, or NULL */

    const void *loaded; /* the kind's own; NULL if only tool chains are to build it */
    const char *hash;
    const row_t *agreed; /* an earlier cell whose answer the others must give, or NULL */
} source_t;

typedef struct {
    const source_t *source;
    const strategy_t *strategy, *bank, *runtime; /* NULL where they do not apply */
    handler_t handler;
    bool sizes_only; /* a C program that is built to learn its sizes: it need not fit, and cannot run */
} cell_t;

struct workload_kind {
    const char *name;       /* "C" */
    const char *extensions; /* ".fs .fth .4th" */
    /* Of the strategies that build it; STRATEGY_KIND_COUNT if it is measured as written. */
    strategy_kind_t strategy_kind;
    const char *baseline;
    /* Fills in what the workload's files say of it. */
    void (*describe)(arena_t *arena, workload_t *workload);
    /* The work that all of a source's cells share. Adds the files that the hash covers. */
    const void *(*load)(arena_t *arena, const source_t *source, string_list_t *files_read);
    /* The machine has the source's parameters, and `run` the command line's limits and the expected answer;
     * this adds where the run starts and ends. */
    const program_t *(*build)(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                              run_options_t *run);
};

extern const workload_kind_t c_workload, forth_workload, assembly_workload, image_workload;

/* A file, or a folder of C files. */
const workload_t *workload_open(arena_t *arena, const char *path);
/* Refuses an output that is named like a workload: `sweep -o *.c` would replace the first of them. */
void workload_check_output(const char *path);

typedef VECTOR(const workload_t *) workload_list_t;
/* Those of the default sweep, and with `all` those in the folders beside them too. */
workload_list_t workloads_built_in(arena_t *arena, bool all);

/* For a kind's describe: takes the summary and `expect: 0x1234` from the comments at the top of its files. */
void workload_read_comments(arena_t *arena, workload_t *workload);

/* Builds a C cell whose strategy is a tool chain, as a kind's build does. */
const program_t *toolchain_build(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                 run_options_t *run);
/* A C workload's files and their headers, found without compiling it. Checks its parameters too. */
string_list_t toolchain_files(arena_t *arena, const source_t *source);
