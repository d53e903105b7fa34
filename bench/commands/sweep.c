#include "bench/commands/sweep.h"

#include "bench/base/files.h"
#include "bench/measure/interrupts.h"
#include "bench/results/names.h"
#include "bench/results/ranking.h"
#include "bench/results/shard.h"
#include "bench/sweep/runner.h"

const option_t grid_options[] = {
    {"cpu", 0, "LIST", "the CPUs: names or globs, separated by commas (default: all)"},
    {"strategy", 0, "LIST",
     "the frame, Forth and tool-chain strategies: names with any :option=value, globs or "
     "strategy files (default: all but the tool chains)"},
    {"bank", 0, "LIST", "the bank strategies, likewise (default: all)"},
    {"workload", 0, "LIST",
     "only the workloads of these names; without files, also the parametric and "
     "assembly ones that come with the program"},
    {"interrupts", 0, NULL,
     "run each cell once more with an interrupt at every instruction, and add the irq "
     "columns"},
    {"jobs", 'j', "N", "use N threads (default: one for each processor)"},
    {0},
};

const option_t ranking_options[] = {
    {"baseline", 0, "NAME",
     "compare with this strategy, bank strategy or STRATEGY/BANK (default: single-fp "
     "for C, itc for Forth)"},
    {"rank-by", 0, "METRIC", "a column of figures, or `stack` for both stacks (default: cycles)"},
    {"fit", 0, "LIMITS", "rank only what stays within these, as in code_bytes=8192,hw_stack_bytes=96"},
    {"full", 0, NULL, "rank every strategy of a large sweep, not a short list"},
    {"require", 0, "LIMITS", "exit with 3 if a cell is over one of these, overflowed or did not fit"},
    {0},
};

static const option_t output_options[] = {
    {"output", 'o', "CSV", "write the results there; - prints them in place of the ranking"},
    {"shard", 0, "I/N", "run only the Ith of N parts, for `merge` to join"},
    {0},
};

static workload_list_t choose_workloads(arena_t *arena, const arguments_t *arguments)
{
    const char *filter = option_comma_list(arguments, "workload");
    workload_list_t all = {0}, chosen = {0};
    VECTOR_EACH (path, arguments->operands) {
        const workload_t *workload = workload_open(arena, *path);
        *VECTOR_ADD(arena, all) = workload;
    }
    if (all.count == 0)
        all = workloads_built_in(arena, filter != NULL);
    if (!filter)
        return all;

    string_list_t names = {0};
    VECTOR_EACH (workload, all)
        *VECTOR_ADD(arena, names) = (*workload)->name;
    names = names_select(arena, "--workload", filter, names);
    VECTOR_EACH (workload, all)
        if (names_contain(names, (*workload)->name))
            *VECTOR_ADD(arena, chosen) = *workload;
    return chosen;
}

/* A baseline given as a file goes by the file's name in the rows. */
ranking_options_t sweep_ranking_options(arena_t *arena, const arguments_t *arguments)
{
    const char *baseline = option_text(arguments, "baseline", NULL);
    size_t length = baseline ? catalog_file_length(baseline) : 0;
    if (length)
        baseline = arena_printf(arena, "%s%s", file_bare_name(arena, arena_strndup(arena, baseline, length)),
                                baseline + length);
    return (ranking_options_t){
        .baseline = baseline,
        .rank_by = metric_named(arena, "--rank-by", option_text(arguments, "rank-by", "cycles")),
        .fit = budget_parse(arena, "--fit", option_comma_list(arguments, "fit")),
        .full = option_given(arguments, "full"),
    };
}

static budget_t read_requirement(arena_t *arena, const arguments_t *arguments)
{
    return budget_parse(arena, "--require", option_comma_list(arguments, "require"));
}

static grid_t read_grid(arena_t *arena, const arguments_t *arguments)
{
    /* Mistakes in these are better found before the sweep than after it. */
    sweep_ranking_options(arena, arguments);
    read_requirement(arena, arguments);
    return grid_make(arena, &(grid_request_t){
                                .catalog = catalog_new(arena),
                                .workloads = choose_workloads(arena, arguments),
                                .named = arguments->operands.count > 0,
                                .targets = select_targets(arena, option_comma_list(arguments, "cpu")),
                                .strategies = option_comma_list(arguments, "strategy"),
                                .banks = option_comma_list(arguments, "bank"),
                                .interrupts = option_given(arguments, "interrupts"),
                                .params = params_parse(arena, cells_param_texts(arena, arguments)),
                                .options = cells_read_options(arena, arguments),
                            });
}

static row_list_t run_grid(arena_t *arena, const arguments_t *arguments, grid_t grid)
{
    runner_options_t options = {
        .thread_count = cells_thread_count(arguments),
        .measure = option_given(arguments, "interrupts") ? interrupts_measure : cell_measure,
    };
    return runner_run(arena, grid, &options);
}

row_list_t sweep_measure(arena_t *arena, const arguments_t *arguments)
{
    return run_grid(arena, arguments, read_grid(arena, arguments));
}

void sweep_print_ranking(arena_t *arena, const arguments_t *arguments, row_list_t rows)
{
    ranking_options_t options = sweep_ranking_options(arena, arguments);
    ranking_print(arena, rows, &options);
}

int sweep_verdict(arena_t *arena, const arguments_t *arguments, row_list_t rows)
{
    budget_t required = read_requirement(arena, arguments);
    return cells_verdict(arena, rows, &required, !option_given(arguments, "shard"));
}

/* All that changes figures goes into it, but no path, since shards may run in different folders. */
static const char *fingerprint(arena_t *arena, const arguments_t *arguments, grid_t grid)
{
    GString *text = g_string_append(arena_string(arena), STACKBENCH_VERSION);
    g_string_append(text, grid_fingerprint(arena, grid));
    for (const char *const *name =
             CHOICES("interrupts", "max-cycles", "stack", "entry", "until", "soft-stack", "bank-register",
                     "bank-mask", "bank-window", "part", "console");
         *name; name++)
        if (option_given(arguments, *name))
            g_string_append_printf(text, " %s=%s", *name, option_text(arguments, *name, ""));
    GChecksum *checksum = arena_checksum(arena);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    return results_hash(arena, checksum);
}

static int sweep(arena_t *arena, const arguments_t *arguments)
{
    const char *output = option_text(arguments, "output", NULL);
    shard_t shard = shard_parse(arena, option_text(arguments, "shard", NULL));
    grid_t grid = read_grid(arena, arguments);
    if (output) {
        workload_check_output(output);
        file_check_writable(arena, output);
    }

    extra_column_t extras[2] = {0};
    if (option_given(arguments, "shard")) {
        extras[0] = shard_column(arena, shard, grid.cell_count, fingerprint(arena, arguments, grid));
        grid = grid_share(arena, grid, shard.index, shard.count);
    }
    row_list_t rows = run_grid(arena, arguments, grid);
    if (output)
        results_write(arena, output, rows, extras);
    if (rows.count && g_strcmp0(output, "-") != 0)
        sweep_print_ranking(arena, arguments, rows);
    return sweep_verdict(arena, arguments, rows);
}

const command_t sweep_command = {
    .name = "sweep",
    .operands = "[FILE...]",
    .max_operands = ANY_NUMBER,
    .summary = "run workloads under many strategies and rank them",
    .description =
        "Runs each workload on each CPU under each strategy, and ranks the strategies by the geometric mean of "
        "their ratios to a baseline. A workload is a C file, a folder of C files, a Forth file, an assembly file "
        "or an image. Without files it runs the workloads that come with the program.\n"
        "The exit status is 1 if a cell is wrong, faults or times out, or if a workload has no cell that is ok.",
    .groups = {SWEEP_OPTION_GROUPS, output_options},
    .examples =
        {
            {"Measure everything and keep the results", "stackbench sweep -o sweep.csv"},
            {"Rank the frame strategies for one program", "stackbench sweep fib.c --cpu 6801 --bank flat"},
            {"Try your own trampoline",
             "stackbench sweep --bank trampoline,./mine.asm --baseline trampoline --rank-by hw_stack_bytes"},
            {"Vary a macro", "stackbench sweep fib.c --param N=1..10 --cpu 8051 -o -"},
        },
    .run = sweep,
};
