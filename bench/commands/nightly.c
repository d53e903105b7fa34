/* stackbench nightly: a dated sweep, its diff against the night before, and the report. Once the sweep
 * has run, no trouble with an older file or with gnuplot keeps its results from being stored. */
#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/commands/diff.h"
#include "bench/commands/sweep.h"
#include "bench/plot/report.h"
#include "bench/results/git.h"
#include "bench/results/names.h"
#include "bench/results/nights.h"
#include "bench/results/writer.h"

#define USUAL_FOLDER "results/nightly"

typedef struct {
    arena_t *arena;
    const arguments_t *arguments;
    const char *folder;
    diff_options_t diff_options;
    results_t results;
    GString *diff_text;
    size_t regressions;
} night_t;

/* cron starts in the home folder, so a named workload shows better which repository is meant. */
static const char *find_commit(arena_t *arena, const arguments_t *arguments)
{
    const char *path = arguments->operands.count ? arguments->operands.items[0] : ".";
    return git_describe(arena, g_file_test(path, G_FILE_TEST_IS_DIR)
                                   ? path
                                   : arena_own(arena, g_path_get_dirname(path), g_free));
}

static void compare_with_last_night(void *context)
{
    night_t *night = context;
    const char *path = nights_latest(night->arena, night->folder);
    if (!path) {
        g_string_append(night->diff_text, "This is the first night, so there is nothing to compare with.\n");
        return;
    }
    results_t last = results_read(night->arena, path);
    diff_t diff = diff_compare(night->arena, &last, &night->results, &night->diff_options);
    diff_append_report(night->arena, night->diff_text, &diff, MARKUP_TEXT,
                       option_given(night->arguments, "full"));
    night->regressions = diff.regressions;
}

static void write_record(const night_t *night, const char *path, const char *commit)
{
    arena_t *arena = night->arena;
    GString *record = arena_string(arena);
    g_string_append_printf(record, "stackbench: " STACKBENCH_VERSION "\ncommit: %s\n",
                           commit ? commit : "none");
    nights_append_versions(arena, record);
    g_string_append_printf(record, "arguments: %s", names_join(arena, night->arguments->operands, " "));
    VECTOR_EACH (given, night->arguments->given)
        g_string_append_printf(record, " --%s%s%s", given->option->name, given->option->value ? "=" : "",
                               given->value);
    g_string_append_printf(record, "\n\n%s", night->diff_text->str);
    file_write(path, record->str, record->len);
}

static void rank_and_draw(void *context)
{
    night_t *night = context;
    arena_t *arena = night->arena;
    sweep_print_ranking(arena, night->arguments, night->results.rows);
    printf("\nResults: %s\n", night->results.name);
    report_options_t options = {.folder =
                                    arena_own(arena, g_build_filename(night->folder, "report", NULL), g_free),
                                .baseline = sweep_ranking_options(arena, night->arguments).baseline};
    printf("Report: %s\n", report_write(arena, night->results.rows, &options));
}

/* Says why if it fails. */
static bool try_step(void (*step)(void *context), night_t *night)
{
    failure_t failure;
    if (attempt(step, night, &failure))
        return true;
    failure_report(&failure);
    return false;
}

static int run_nightly(arena_t *arena, const arguments_t *arguments)
{
    night_t night = {.arena = arena,
                     .arguments = arguments,
                     .folder = option_text(arguments, "dir", USUAL_FOLDER),
                     .diff_options = regression_options_of(arguments),
                     .diff_text = arena_string(arena)};
    nights_lock(arena, night.folder);
    const char *commit = find_commit(arena, arguments), *stem = nights_next_stem(arena, night.folder, commit);
    night.results =
        (results_t){.name = arena_printf(arena, "%s.csv", stem), .rows = sweep_measure(arena, arguments)};
    bool whole = try_step(compare_with_last_night, &night);

    /* The CSV makes it a night that counts, so its record goes first. */
    write_record(&night, arena_printf(arena, "%s.txt", stem), commit);
    results_write(arena, night.results.name, night.results.rows, NULL);
    puts(night.diff_text->str);
    whole &= try_step(rank_and_draw, &night);

    int status = sweep_verdict(arena, arguments, night.results.rows);
    if (night.regressions)
        fprintf(stderr, "stackbench: there is a regression since the night before; %s.txt has the diff\n",
                stem);
    return night.regressions ? EXIT_REGRESSION : status == EXIT_FINE && !whole ? EXIT_FAILURE : status;
}

static const option_t nightly_options[] = {
    {"dir", 0, "DIR", "the folder of nights (default: " USUAL_FOLDER ")"},
    {0},
};

const command_t nightly_command = {
    .name = "nightly",
    .operands = "[FILE...]",
    .max_operands = ANY_NUMBER,
    .summary = "store a dated sweep, diff it against the last and draw the report",
    .description =
        "Locks the folder, sweeps as `sweep` does, and stores the CSV under its time and commit with a record of "
        "versions. Then prints the diff against the night before and the ranking, and draws DIR/report/index.html.\n"
        "Exits 3 on a regression or a --require not met.",
    .groups = {nightly_options, regression_options, SWEEP_OPTION_GROUPS},
    .examples = {{"The built-in workloads", "stackbench nightly --dir results/nightly --interrupts"},
                 {"Your own program, with a limit",
                  "stackbench nightly --dir bench control.c --cpu 8051 --require hw_stack_bytes=96"}},
    .run = run_nightly,
};
