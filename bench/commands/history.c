/* stackbench history: figures across commits or nightly files. */
#include "bench/plot/history.h"
#include "bench/base/failure.h"
#include "bench/commands/filters.h"

static history_t read_history(arena_t *arena, const arguments_t *arguments)
{
    history_options_t options = {
        .filter = row_filter_of(arguments),
        .metric = metric_named(arena, "--metric", option_text(arguments, "metric", "cycles")),
        .kind = SERIES_BY_FINEST,
        .most_snapshots = option_number(arguments, "last", INT32_MAX, 1, INT32_MAX),
    };
    if (option_given(arguments, "by"))
        options.kind = option_is(arguments, "by", "cell")  ? SERIES_BY_CELL
                       : option_is(arguments, "by", "cpu") ? SERIES_BY_CPU
                                                           : SERIES_BY_STRATEGY;

    const char *source = arguments->operands.count ? arguments->operands.items[0] : "HEAD";
    if (option_given(arguments, "dir") || g_file_test(source, G_FILE_TEST_IS_DIR))
        return history_of_folder(arena, option_text(arguments, "dir", source), &options);
    git_file_t file;
    if (!git_locate(arena, option_text(arguments, "file", USUAL_RESULTS_FILE), &file))
        fail("%s is not a folder, and this folder is in no git repository", source);
    return history_of_commits(arena, file, source, &options);
}

static int run_history(arena_t *arena, const arguments_t *arguments)
{
    const char *plot_path = option_text(arguments, "output", NULL);
    chart_format_t plot_format = plot_path ? chart_format_of(plot_path) : CHART_SVG;
    history_t history = read_history(arena, arguments);

    GString *out = arena_string(arena);
    if (option_is(arguments, "format", "csv"))
        history_append_csv(out, &history);
    else
        history_append_tables(arena, out, &history,
                              option_is(arguments, "format", "markdown") ? MARKUP_MARKDOWN : MARKUP_TEXT,
                              option_given(arguments, "full"));
    fputs(out->str, stdout);
    if (plot_path)
        chart_write(plot_history(arena, &history), plot_path, plot_format);
    return EXIT_FINE;
}

static const option_t history_options[] = {
    {"dir", 0, "DIR", "read this folder's CSV files, in order of name, instead of commits"},
    {"file", 0, "PATH", "the results in each commit (default: " USUAL_RESULTS_FILE ")"},
    {"metric", 0, "METRIC", "a column of figures, or stack for both stacks (default: cycles)"},
    {"by", 0, "cell|strategy|cpu",
     "follow single cells or their geometric means (default: the finest that gives at most 8 lines)"},
    {"last", 'n', "N", "only the last N results"},
    {"format", 0, "text|markdown|csv", "the form of the table"},
    {"full", 0, NULL, "list every result of a long history, not only the steps"},
    {"output", 'o', "PLOT", "also draw a plot, as .svg, .png or .pdf"},
    {0},
};

const command_t history_command = {
    .name = "history",
    .operands = "[REVISIONS | DIR]",
    .max_operands = 1,
    .summary = "follow figures across commits or nightly files",
    .description =
        "Reads the results of every commit that changed them, up to HEAD or within a range such as v1..main, "
        "or of every CSV file in a folder, and shows where a figure stepped.",
    .groups = {history_options, row_filter_options},
    .examples =
        {{"Each CPU's cycles, with a plot", "stackbench history -o history.svg"},
         {"One cell's size",
          "stackbench history --cpu 8051 --workload fib.c --strategy split-fp --bank flat --metric code_bytes"},
         {"The last month of nights", "stackbench history results/nightly --last 30"}},
    .run = run_history,
};
