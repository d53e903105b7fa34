/* The kinds of workload that are compiled here: C and Forth. */
#include "bench/cc/cc.h"
#include "bench/codegen/codegen.h"
#include "bench/forth/forth.h"
#include "bench/sweep/cell.h"

static const void *load_c(arena_t *arena, const source_t *source, string_list_t *files_read)
{
    cc_input_t input = {
        .files = source->workload->files,
        .include_folders = source->options->include_folders,
        .definitions = source->options->definitions,
        .params = source->params,
        .batch = source->batch,
    };
    return cc_compile(arena, source->target, &input, files_read);
}

static const program_t *build_c(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                run_options_t *run)
{
    if (cell->strategy->kind == STRATEGY_TOOLCHAIN)
        return toolchain_build(arena, cell, machine, run);
    plan_input_t input = {
        .ir = cell->source->loaded,
        .frame = cell->strategy,
        .bank = cell->bank,
        .runtime = cell->runtime,
        .bank_count = machine->bank_mask ? source_bank_count(cell->source) : 0,
    };
    if (cell->handler.kind == HANDLER_BUSY)
        input.ir = handler_add_functions(arena, input.ir, &cell->handler, input.bank_count, &input.handler);
    const program_t *program =
        codegen_program(arena, plan_make(arena, &input), machine, &cell->handler, cell->sizes_only);
    if (!cell->sizes_only)
        run_bracket_compiled(run, program);
    return program;
}

const workload_kind_t c_workload = {
    .name = "C",
    .extensions = ".c",
    .strategy_kind = STRATEGY_FRAME,
    .baseline = "single-fp",
    .describe = workload_read_comments,
    .load = load_c,
    .build = build_c,
};

static const void *load_forth(arena_t *arena, const source_t *source, string_list_t *files_read)
{
    return forth_load(arena, source->target, source->workload->path, &source->params, files_read);
}

static const program_t *build_forth(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                    run_options_t *run)
{
    const program_t *program =
        forth_generate(arena, cell->source->loaded, cell->strategy, cell->runtime, machine, &cell->handler);
    run_bracket_compiled(run, program);
    return program;
}

const workload_kind_t forth_workload = {
    .name = "Forth",
    .extensions = ".fs .fth .4th",
    .strategy_kind = STRATEGY_FORTH,
    .baseline = "itc",
    .describe = workload_read_comments,
    .load = load_forth,
    .build = build_forth,
};
