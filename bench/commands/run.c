#include "bench/base/files.h"
#include "bench/commands/cells.h"
#include "bench/measure/inspect.h"
#include "bench/profile/safety.h"
#include "bench/results/names.h"
#include "bench/results/writer.h"

#include <stdio.h>

static const option_t run_options[] = {
    {"format", 0, "text|csv",
     "print a summary, or the row of a sweep with the columns dump, sp_extreme and worst_hw_stack_bytes"},
    {"dump", 0, "SPACE:ADDR:LEN",
     "show LEN cells of memory at the end, from a hexadecimal address; the spaces "
     "are M (6800, 6801), C, X, I and S (8051), and P, D and I (ADSP)"},
    {"trace", 0, NULL, "print each instruction as it runs, with the registers that it changes"},
    {"require", 0, "LIMITS", "exit with 3 if the cell is over one of these, as in hw_stack_bytes=96"},
    {0},
};

typedef struct {
    arena_t *arena;
    const arguments_t *arguments;
    const cell_t *cell;
    bool csv;
    row_t row;
    VECTOR(dump_t) dumps;
    string_list_t dumped;
    const char *sp_extreme;
    const depths_t *depths; /* NULL for a compiled cell, which takes no interrupts */
    string_list_t never_ran;
    bool line_open; /* the program's output lacks its last line end */
} report_t;

/* With CSV on standard output, the program's own output and the trace go to standard error. */
static FILE *side_stream(const report_t *report)
{
    return report->csv ? stderr : stdout;
}

static void print_output(void *context, uint8_t byte)
{
    report_t *report = context;
    putc(byte, side_stream(report));
    report->line_open = byte != '\n';
}

static void measure(report_t *report, worker_t *worker)
{
    built_cell_t built;
    if (!cell_try_build(worker, report->cell, &built, &report->row))
        return;
    emu_t *emu = worker_emulator(worker, &built.program->machine);
    run_t run = run_prepare(worker_arena(worker), emu, built.program, &built.run);
    emu_set_output(emu, print_output, report);
    depths_t *depths = report->cell->strategy ? NULL : depths_new(report->arena, built.program, emu, false);
    if (depths)
        emu_observe_stacks(emu, depths_observe, depths);
    if (option_given(report->arguments, "trace"))
        inspect_trace(&run, side_stream(report));
    else
        run_span(&run);
    if (report->line_open)
        putc('\n', side_stream(report));

    if (depths) {
        emu_observe(emu, NULL, NULL);
        depths_finish(depths);
        report->depths = depths;
        report->never_ran = safety_never_ran(report->arena, built.program, emu);
    }
    report->sp_extreme = inspect_sp_extreme(&run);
    run_finish(&run, &report->row);
    VECTOR_EACH (dump, report->dumps)
        *VECTOR_ADD(report->arena, report->dumped) = inspect_dump(&run, dump, report->csv ? "" : " ");
}

static void print_figure(const report_t *report, metric_t metric)
{
    if (row_has(&report->row, metric))
        printf("  %-18s %12" PRId64 "\n", metrics[metric].name, row_get(&report->row, metric));
}

static void print_safety(const report_t *report)
{
    GString *out = arena_string(report->arena);
    safety_append_depths(report->arena, out, report->depths);
    safety_append_never_ran(report->arena, out, report->never_ran, SIZE_MAX);
    printf("\n%s", out->str);
}

static const char *worst_bytes(const report_t *report)
{
    if (!report->depths || report->row.status != STATUS_OK)
        return "";
    return arena_printf(report->arena, "%u",
                        depths_worst_cells(report->depths, 0) *
                            report->cell->source->target->data_cell_bytes);
}

static void print_text(const report_t *report)
{
    const row_t *row = &report->row;
    printf("%s: %s\n", row_name(report->arena, row), status_names[row->status]);
    if (row->note)
        printf("  %s\n", row->note);
    if (row->has_result)
        printf("  %-18s %6s0x%04X\n", "result", "", row->result);
    print_figure(report, METRIC_CYCLES);
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        int64_t cycles = row_get(row, METRIC_CAUSES + cause);
        if (cycles)
            printf("    %-16s %12" PRId64 "  %5.1f%%\n", cause_names[cause], cycles,
                   100.0 * (double)cycles / (double)row_get(row, METRIC_CYCLES));
    }
    for (metric_t metric = METRIC_INSTRUCTIONS; metric < METRIC_CAUSES; metric++)
        print_figure(report, metric);
    for (size_t index = 0; index < report->dumped.count; index++)
        printf("  %s  %s\n", report->dumps.items[index].text, report->dumped.items[index]);
    if (report->depths)
        print_safety(report);
}

static void load_source(void *context)
{
    report_t *report = context;
    cells_load_one(report->arena, report->cell);
}

static int run(arena_t *arena, const arguments_t *arguments)
{
    report_t report = {
        .arena = arena,
        .arguments = arguments,
        .cell = cells_name_one(arena, arguments, NULL, NULL),
        .csv = option_is(arguments, "format", "csv"),
    };
    budget_t required = budget_parse(arena, "--require", option_comma_list(arguments, "require"));
    string_list_t dumps = option_values(arguments, "dump");
    VECTOR_EACH (text, dumps) {
        dump_t dump = inspect_parse_dump(arena, report.cell->source->target, *text);
        *VECTOR_ADD(arena, report.dumps) = dump;
    }

    failure_t failure;
    report.row = cell_row(report.cell);
    if (attempt(load_source, &report, &failure))
        measure(&report, worker_new(arena));
    else if (!row_takes_failure(arena, &report.row, &failure))
        fail_again(&failure);

    row_list_t rows = {&report.row, 1, 1};
    if (report.csv) {
        extra_column_t extras[] = {{"dump", names_join(arena, report.dumped, "")},
                                   {"sp_extreme", report.sp_extreme ? report.sp_extreme : ""},
                                   {"worst_hw_stack_bytes", worst_bytes(&report)},
                                   {0}};
        results_write(arena, "-", rows, extras);
    } else {
        print_text(&report);
    }
    return cells_verdict(arena, rows, &required, true);
}

const command_t run_command = {
    .name = "run",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "measure one cell, assembly file or image",
    .description =
        "Builds and runs one workload under one strategy, and prints its figures.\n"
        "An assembly file or an image runs from reset or --entry until the PC first reaches --until. "
        "Without that, a jump to itself or --max-cycles is a normal stop.",
    .groups = {one_cell_options, source_options, limit_options, machine_options, run_options},
    .examples =
        {
            {"One cell", "stackbench run fib.c --cpu 6801 --strategy split-fp:alloc=loop --bank trampoline"},
            {"Does it run with 64 bytes of stack?", "stackbench run fib.c --cpu 8051 --stack hw=64"},
            {"Another compiler's image",
             "stackbench run app.ihx --cpu 8051 --map app.map --until done --dump X:0001:2"},
        },
    .run = run,
};
