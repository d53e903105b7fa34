/* `stackbench tune`: reads the goal, searches for each program, and prints what to use. */
#include "bench/tune/tune.h"

#include "bench/base/files.h"
#include "bench/commands/cells.h"
#include "bench/results/writer.h"
#include "bench/tune/image.h"
#include "bench/tune/report.h"

#include <stdio.h>

static const option_t tune_options[] = {
    {"cpu", 0, "CPU", "6800, 6801, 8051 or adsp21xx, or a list of them"},
    {"minimize", 0, "METRIC", "a column of figures, or `stack` for both stacks (default: cycles)"},
    {"fit", 0, "LIMITS", "choose only what stays within these, as in code_bytes=8192,hw_stack_bytes=96"},
    {"strategy", 0, "LIST",
     "search only these frame or Forth strategies: names, globs or strategy files; an :option=value "
     "holds that option still (default: all)"},
    {"bank", 0, "LIST", "the bank strategies, likewise (default: all)"},
    {"bank-bytes", 0, "N", "put at most N bytes in a bank (default: the machine's window)"},
    {"interrupts", 0, NULL, "choose only what is safe with an interrupt at every instruction; this is slow"},
    {"jobs", 'j', "N", "use N threads (default: one for each processor)"},
    {"output", 'o', "CSV", "write every candidate there; - prints them in place of the report"},
    {0},
};

static goal_t read_goal(arena_t *arena, const arguments_t *arguments)
{
    goal_t goal = {
        .minimize = metric_named(arena, "--minimize", option_text(arguments, "minimize", "cycles")),
        .fit = budget_parse(arena, "--fit", option_comma_list(arguments, "fit")),
        .bank_bytes = (uint32_t)option_number(arguments, "bank-bytes", 0, 1, INT32_MAX),
    };
    goal.interrupts = option_given(arguments, "interrupts") || goal_needs_irq_figures(&goal);
    return goal;
}

static grid_request_t read_request(arena_t *arena, const arguments_t *arguments)
{
    if (!option_given(arguments, "cpu"))
        fail_usage("tune needs --cpu: 6800, 6801, 8051 or adsp21xx");
    grid_request_t request = {
        .catalog = catalog_new(arena),
        .named = true,
        .targets = select_targets(arena, option_comma_list(arguments, "cpu")),
        .strategies = option_comma_list(arguments, "strategy"),
        .banks = option_comma_list(arguments, "bank"),
        .params = params_parse(arena, cells_param_texts(arena, arguments)),
        .options = cells_read_options(arena, arguments),
    };
    VECTOR_EACH (path, arguments->operands) {
        const workload_t *workload = workload_open(arena, *path);
        *VECTOR_ADD(arena, request.workloads) = workload;
    }
    return request;
}

/* What the user gave that `run` needs too, as words for a shell. */
static const char *run_options(arena_t *arena, const arguments_t *arguments)
{
    GString *words = arena_string(arena);
    VECTOR_EACH (given, arguments->given) {
        const option_t *option = given->option;
        if (!g_strv_contains(CHOICES("include", "define", "max-cycles", "stack", "input"), option->name))
            continue;
        if (option->letter)
            g_string_append_printf(words, " -%c", option->letter);
        else
            g_string_append_printf(words, " --%s", option->name);
        g_string_append_printf(words, " %s", report_quoted(arena, given->value));
    }
    return words->str;
}

typedef struct {
    arena_t *arena;
    const arguments_t *arguments;
    goal_t goal;
    size_t thread_count;
    grid_request_t request;

    GString *report;
    search_list_t searches;
    row_list_t rows;
    bool lacks_room, cannot_run; /* of any program */
} tuner_t;

static search_t *new_search(const tuner_t *tuner, const source_t *source)
{
    const grid_request_t *request = &tuner->request;
    arena_t *arena = arena_child(tuner->arena);
    search_t *search = ARENA_NEW(arena, search_t);
    *search = (search_t){arena, request->catalog, &tuner->goal, tuner->thread_count, .source = *source};
    strategy_kind_t kind = source->workload->kind->strategy_kind;
    search->frames =
        menu_make(arena, request->catalog, request->targets, source->target, request->strategies, kind);
    if (kind == STRATEGY_FRAME)
        search->banks = menu_make(arena, request->catalog, request->targets, source->target, request->banks,
                                  STRATEGY_BANK);
    else
        search->banks.variants = search->banks.ready_made = (pick_list_t){ARENA_NEW(arena, pick_t), 1, 1};
    return search;
}

static void note_miss(tuner_t *tuner, const row_t *nearest)
{
    if (goal_lacks_room(&tuner->goal, nearest))
        tuner->lacks_room = true;
    else
        tuner->cannot_run = true;
}

static void tune_compiled(tuner_t *tuner, const source_t *source)
{
    search_t *search = *VECTOR_ADD(tuner->arena, tuner->searches) = new_search(tuner, source);
    tune_source(search);
    report_search(tuner->report, search, run_options(tuner->arena, tuner->arguments));
    const row_t *best = &search_leader(search, &tuner->goal)->row;
    if (!goal_allows(&tuner->goal, best))
        note_miss(tuner, best);
    VECTOR_EACH (candidate, search->candidates)
        *VECTOR_ADD(tuner->arena, tuner->rows) = (*candidate)->row;
}

static void tune_as_written(tuner_t *tuner, source_t *source)
{
    row_t *row = VECTOR_ADD(tuner->arena, tuner->rows);
    if (!tune_image(tuner->arena, tuner->report, source, &tuner->goal, row))
        note_miss(tuner, row);
}

static int tune(arena_t *arena, const arguments_t *arguments)
{
    tuner_t tuner = {arena, arguments, read_goal(arena, arguments), .report = arena_string(arena)};
    tuner.thread_count = cells_thread_count(arguments);
    tuner.request = read_request(arena, arguments);
    grid_t grid = grid_make(arena, &tuner.request);
    const char *output = option_text(arguments, "output", NULL);
    if (output)
        file_check_writable(arena, output);

    VECTOR_EACH (group, grid.groups) {
        if (group->source.workload->kind->baseline)
            tune_compiled(&tuner, &group->source);
        else
            tune_as_written(&tuner, &group->source);
    }
    report_shared(arena, tuner.report, tuner.searches);

    rows_sort(tuner.rows);
    if (output)
        results_write(arena, output, tuner.rows, NULL);
    if (g_strcmp0(output, "-") != 0)
        fputs(tuner.report->str, stdout);
    if (cells_verdict(arena, tuner.rows, &(budget_t){0}, !tuner.lacks_room) != EXIT_FINE || tuner.cannot_run)
        return EXIT_BAD_CELL;
    return tuner.lacks_room ? EXIT_REGRESSION : EXIT_FINE;
}

const command_t tune_command = {
    .name = "tune",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "find the best convention and bank placement for a program",
    .description =
        "Tries every combination of the strategies' options, then a frame for each function and a bank for each "
        "function, guided by the measured calls. It prints the best choice within the limits, the `run` command "
        "that reproduces it, its gain, and the Pareto front of cycles, bytes and stack. With several files it also "
        "names the best single strategy for them all. For an image with --map it estimates a better placement.\n"
        "The exit status is 3 if nothing fits, and 1 if a candidate is wrong, faults or times out.",
    .groups = {tune_options, source_options, limit_options, machine_options},
    .examples =
        {
            {"The fastest choice", "stackbench tune fib.c --cpu 6801"},
            {"The fastest that fits the chip",
             "stackbench tune app.c --cpu 8051 --fit code_bytes=8192,hw_stack_bytes=96"},
            {"The smallest convention for several programs",
             "stackbench tune *.c --cpu 6801 --minimize code_bytes -o all.csv"},
            {"Place functions in small banks",
             "stackbench tune app.c --cpu 8051 --bank-bytes 4096 --fit common_bytes=2048"},
            {"Place the functions of an SDCC image", "stackbench tune app.ihx --cpu 8051 --map app.map"},
        },
    .run = tune,
};
