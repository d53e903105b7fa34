/* stackbench plot: the report, from a CSV alone. */
#include "bench/base/failure.h"
#include "bench/commands/filters.h"
#include "bench/plot/report.h"
#include "bench/results/names.h"
#include "bench/results/reader.h"

#include <stdio.h>

static void choose_formats(arena_t *arena, report_options_t *options, const char *list)
{
    string_list_t names = {0};
    for (chart_format_t format = 0; format < CHART_FORMAT_COUNT; format++)
        *VECTOR_ADD(arena, names) = chart_extensions[format] + 1;
    string_list_t chosen = names_select(arena, "--format", list ? list : "svg", names);
    for (chart_format_t format = 0; format < CHART_FORMAT_COUNT; format++)
        options->formats[format] = names_contain(chosen, names.items[format]);
}

static int run_plot(arena_t *arena, const arguments_t *arguments)
{
    const char *path = arguments->operands.count ? arguments->operands.items[0] : USUAL_RESULTS_FILE;
    const char *beside = arena_own(arena, g_path_get_dirname(path), g_free);
    report_options_t options = {
        .folder = option_text(arguments, "output",
                              g_str_equal(beside, ".") || !g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? "report"
                                  : arena_printf(arena, "%s/report", beside)),
        .baseline = option_text(arguments, "baseline", NULL),
    };
    choose_formats(arena, &options, option_comma_list(arguments, "format"));

    results_t results = results_read(arena, path);
    if (!results.rows.count)
        fail_at((place_t){.file = results.name}, "has no rows to plot");
    row_filter_apply(arguments, (row_list_t *[]){&results.rows}, 1);
    puts(report_write(arena, results.rows, &options));
    return EXIT_FINE;
}

static const option_t plot_options[] = {
    {"output", 'o', "DIR", "the folder to write (default: report/ beside the CSV)"},
    {"format", 0, "LIST", "png, pdf or both, besides the SVG that the page uses"},
    {"baseline", 0, "NAME", "compare with this strategy, bank strategy or STRATEGY/BANK"},
    {0},
};

const command_t plot_command = {
    .name = "plot",
    .operands = "[CSV]",
    .max_operands = 1,
    .summary = "draw the plots and index.html from a CSV",
    .description =
        "Draws every plot with gnuplot, writes a page that shows them and works offline, and prints the "
        "page's path. The CSV is " USUAL_RESULTS_FILE " by default, and - is standard input.",
    .groups = {plot_options, row_filter_options},
    .examples = {{"Write report/index.html", "stackbench plot results.csv"},
                 {"The 8051's plots as PNG too",
                  "stackbench plot results.csv --cpu 8051 --format png -o slides"}},
    .run = run_plot,
};
