#include "bench/base/files.h"
#include "bench/commands/cells.h"
#include "bench/measure/interrupts.h"
#include "bench/plot/chart.h"
#include "bench/profile/report.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

#include <stdio.h>
#include <unistd.h>

static const option_t profile_options[] = {
    {"vs", 0, "OTHER",
     "compare with another frame, bank or Forth strategy, by name or file, or with another program; "
     "give it twice to change both the frame and the bank strategy"},
    {"format", 0, "text|csv|callgrind|folded",
     "a report, a row for each function, input for callgrind_annotate and KCachegrind, or for a flame graph"},
    {"output", 'o', "FILE", "write to FILE, not to standard output"},
    {"plot", 0, "FILE", "draw the stacks' depth over time, as .svg, .png or .pdf"},
    {"brief", 0, NULL, "print only the summary, as on a terminal"},
    {"full", 0, NULL, "print all functions and the listing too, as in a file or a pipe"},
    {"function", 0, "GLOB", "list the code of these functions only"},
    {"interrupts", 0, NULL,
     "test a compiled cell with an interrupt at every instruction, which takes about a hundred times as long"},
    {0},
};

/* The same options, with what --vs names in place of the strategy, the bank or the file. */
static const cell_t *other_cell(arena_t *arena, const arguments_t *arguments, const cell_t *cell)
{
    arguments_t changed = *arguments;
    const char *strategy = NULL, *bank = NULL;
    string_list_t items = option_values(arguments, "vs");
    VECTOR_EACH (item, items) {
        if (!cell->strategy || file_has_extension(*item, c_workload.extensions) ||
            file_has_extension(*item, forth_workload.extensions)) {
            changed.operands = (string_list_t){item, 1, 1};
            continue;
        }
        const strategy_t *other = catalog_find(catalog_new(arena), cell->source->target, *item);
        *(other && other->kind == STRATEGY_BANK ? &bank : &strategy) = *item;
    }
    return cells_one(arena, &changed, strategy, bank);
}

static report_t measure(arena_t *arena, const arguments_t *arguments, const cell_t *cell)
{
    report_t report = {.arena = arena, .row = cell_row(cell), .as_written = !cell->strategy};
    worker_t *worker = worker_new(arena);
    built_cell_t built;
    if (!cell_try_build(worker, cell, &built, &report.row))
        fail("%s: %s: %s", row_name(arena, &report.row), status_names[report.row.status], report.row.note);
    report.emu = worker_emulator(worker, &built.program->machine);
    profile_options_t options = {.samples_depth = option_given(arguments, "plot")};
    report.profile = profile_run(arena, report.emu, built.program, &built.run, &options, &report.row);
    return report;
}

static bool wants_interrupt_test(const arguments_t *arguments, const report_t *report)
{
    return report->profile->program->compiled && report->row.status == STATUS_OK &&
           option_given(arguments, "interrupts");
}

static void test_interrupts(report_t *report, cell_t cell)
{
    cell.handler.part = catalog_part(catalog_new(report->arena), cell.source->target, "interrupt");
    report->row = interrupts_measure(worker_new(report->arena), &cell);
}

static void require_function(const report_t *report, const char *glob)
{
    string_list_t names = {0};
    VECTOR_EACH (function, report->profile->functions) {
        if (name_matches(glob, function->name))
            return;
        *VECTOR_ADD(report->arena, names) = function->name;
    }
    fail_usage("--function %s matches no function; the nearest is %s", glob, name_nearest(glob, names));
}

static void append_text(const arguments_t *arguments, const report_t *report, GString *out)
{
    const char *glob = option_text(arguments, "function", NULL);
    bool on_terminal = strcmp(option_text(arguments, "output", "-"), "-") == 0 && isatty(STDOUT_FILENO);
    bool full = option_given(arguments, "full") || !(on_terminal || glob || option_given(arguments, "brief"));
    if (glob)
        require_function(report, glob);
    report_summary(report, out);
    if (full)
        report_details(report, out);
    if (full || glob)
        report_listing(report, out, glob ? glob : "*");
    else if (!option_given(arguments, "brief"))
        g_string_append(
            out, "\n--full has every function and the listing, and --function NAME one function's code.\n");
}

static void append_report(const arguments_t *arguments, const cell_t *cell, report_t *report, GString *out)
{
    if (option_is(arguments, "format", "csv")) {
        report_csv(report, out);
    } else if (option_is(arguments, "format", "callgrind")) {
        report_callgrind(report, out);
    } else if (option_is(arguments, "format", "folded")) {
        report_folded(report, out);
    } else {
        if (wants_interrupt_test(arguments, report))
            test_interrupts(report, *cell);
        append_text(arguments, report, out);
    }
}

/* What the program printed goes to standard error, to keep the report apart. */
static void pass_on_output(const GString *output)
{
    fwrite(output->str, 1, output->len, stderr);
    if (output->len && output->str[output->len - 1] != '\n')
        putc('\n', stderr);
}

static void check_usage(arena_t *arena, const arguments_t *arguments)
{
    const char *plot = option_text(arguments, "plot", NULL),
               *format = option_text(arguments, "format", "text");
    if (option_given(arguments, "vs") && strcmp(format, "text") != 0 && strcmp(format, "csv") != 0)
        fail_usage("--vs compares as text or csv; for %s, profile each side by itself", format);
    file_check_writable(arena, option_text(arguments, "output", "-"));
    if (plot) {
        chart_format_of(plot);
        file_check_writable(arena, plot);
    }
}

static int profile(arena_t *arena, const arguments_t *arguments)
{
    check_usage(arena, arguments);
    const cell_t *cell = cells_one(arena, arguments, NULL, NULL);
    const cell_t *other = option_given(arguments, "vs") ? other_cell(arena, arguments, cell) : NULL;
    report_t first = measure(arena, arguments, cell),
             second = other ? measure(arena, arguments, other) : first;

    GString *out = arena_string(arena);
    if (!other) {
        pass_on_output(first.profile->output);
        append_report(arguments, cell, &first, out);
    } else if (option_is(arguments, "format", "csv")) {
        report_difference_csv(&first, &second, out);
    } else {
        report_difference(&first, &second, out);
    }
    file_write(option_text(arguments, "output", "-"), out->str, out->len);
    if (option_given(arguments, "plot"))
        report_plot(&first, other ? &second : NULL, option_text(arguments, "plot", NULL));

    int status = cells_verdict(arena, (row_list_t){&first.row, 1, 1}, &(budget_t){0}, true);
    return status || !other ? status
                            : cells_verdict(arena, (row_list_t){&second.row, 1, 1}, &(budget_t){0}, true);
}

const command_t profile_command = {
    .name = "profile",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "show where the cycles and the stacks go",
    .description =
        "Runs one cell, assembly file or image, and prints its cycles by function and cause, the call chain at "
        "each stack's peak, what interrupts add, its far calls, and a listing with counts and cycles.\n"
        "A run that overflows or faults is profiled up to that point.",
    .groups = {one_cell_options, source_options, limit_options, machine_options, profile_options},
    .examples =
        {
            {"Where do the cycles go?", "stackbench profile fib.c --cpu 6801"},
            {"Why is one strategy faster?",
             "stackbench profile fib.c --cpu 8051 --strategy single-fp --vs split-sp"},
            {"Is this firmware's stack safe?",
             "stackbench profile app.ihx --cpu 8051 --input keys.txt --plot depth.svg"},
            {"For KCachegrind", "stackbench profile fib.fs --cpu 6801 --format callgrind -o callgrind.out"},
        },
    .run = profile,
};
