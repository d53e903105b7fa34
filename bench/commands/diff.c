/* stackbench diff: two results, each a file or a git revision. */
#include "bench/commands/diff.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/commands/filters.h"
#include "bench/results/export.h"
#include "bench/results/git.h"

const option_t regression_options[] = {
    {"threshold", 0, "SLACK",
     "how much worse is no regression, in per cent or in units, for all metrics (2%) or for some (cycles=2%,code_bytes=16)"},
    {"ignore-changed", 0, NULL, "leave out the cells whose source changed"},
    {0},
};

diff_options_t regression_options_of(const arguments_t *arguments)
{
    diff_options_t options = {.ignore_changed = option_given(arguments, "ignore-changed")};
    diff_parse_threshold(arguments->arena, &options, option_comma_list(arguments, "threshold"));
    return options;
}

static bool names_a_file(const char *side)
{
    if (g_file_test(side, G_FILE_TEST_EXISTS))
        return !g_file_test(side, G_FILE_TEST_IS_DIR);
    return g_str_equal(side, "-") || (file_has_extension(side, ".csv") && !strchr(side, ':'));
}

/* A side of NULL is the working copy. */
static results_t read_side(arena_t *arena, const char *side, const char *path)
{
    if (side && names_a_file(side))
        return results_read(arena, side);
    if (!side && g_file_test(path, G_FILE_TEST_EXISTS))
        return results_read(arena, path);

    git_file_t file;
    if (!git_locate(arena, path, &file))
        fail("%s is not a file, and this folder is in no git repository", side ? side : path);
    if (!side)
        return results_read(arena, arena_printf(arena, "%s/%s", file.top, file.path));
    const char *object = strchr(side, ':') ? side : arena_printf(arena, "%s:%s", side, file.path);
    size_t length;
    const char *bytes =
        git_next_object(arena, git_open_objects(arena, (string_list_t){&object, 1, 1}), &length);
    if (!bytes)
        fail("%s is neither a file nor a revision that has %s", side, strchr(object, ':') + 1);
    return results_parse(arena, object, bytes, length);
}

static int compare_sides(const arguments_t *arguments, GString *out, const char *path)
{
    arena_t *arena = arguments->arena;
    string_list_t sides = arguments->operands;
    diff_options_t options = regression_options_of(arguments);
    results_t old = read_side(arena, sides.count > 0 ? sides.items[0] : "HEAD", path);
    results_t new = read_side(arena, sides.count > 1 ? sides.items[1] : NULL, path);
    row_filter_apply(arguments, (row_list_t *[]){&old.rows, &new.rows}, 2);

    diff_t diff = diff_compare(arena, &old, &new, &options);
    if (!diff.shared)
        fail("%s and %s share no cell, so there is nothing to compare (they have %zu and %zu)", old.name,
             new.name, old.rows.count, new.rows.count);
    if (option_is(arguments, "format", "csv"))
        export_diff_csv(arena, out, &diff);
    else if (option_is(arguments, "format", "json"))
        export_diff_json(arena, out, &diff);
    else
        diff_append_report(arena, out, &diff,
                           option_is(arguments, "format", "markdown") ? MARKUP_MARKDOWN : MARKUP_TEXT,
                           option_given(arguments, "full"));
    return diff.regressions ? EXIT_REGRESSION : EXIT_FINE;
}

static int run_diff(arena_t *arena, const arguments_t *arguments)
{
    const char *path = option_text(arguments, "file", USUAL_RESULTS_FILE);
    string_list_t sides = arguments->operands;
    GString *out = arena_string(arena);
    int status = EXIT_FINE;
    if (option_is(arguments, "format", "benchmark")) {
        results_t results = read_side(arena, sides.count ? sides.items[sides.count - 1] : NULL, path);
        row_filter_apply(arguments, (row_list_t *[]){&results.rows}, 1);
        export_benchmark(arena, out, results.rows);
    } else {
        status = compare_sides(arguments, out, path);
    }
    file_write(option_text(arguments, "output", "-"), out->str, out->len);
    return status;
}

static const option_t diff_options[] = {
    {"file", 0, "PATH", "the results in each revision (default: " USUAL_RESULTS_FILE ")"},
    {"format", 0, "text|markdown|csv|json|benchmark",
     "benchmark compares nothing, and exports the last results named for github-action-benchmark"},
    {"full", 0, NULL, "list every changed cell, however many there are"},
    {"output", 'o', "FILE", "write this file instead of standard output"},
    {0},
};

const command_t diff_command = {
    .name = "diff",
    .operands = "[OLD [NEW]]",
    .max_operands = 2,
    .summary = "compare two results, each a CSV file or a git revision",
    .description =
        "Shows the cells that changed, largest first, and the causes of each change in cycles. OLD is HEAD "
        "and NEW is the working copy unless they are given.\n"
        "Exits 3 on a regression: more cycles, bytes or stack, an ok cell that no longer is, a cell that has "
        "gone, or one that is no longer safe under interrupts.",
    .groups = {diff_options, regression_options, row_filter_options},
    .examples = {{"What the last sweep changed", "stackbench diff"},
                 {"Two files, allowing a little growth",
                  "stackbench diff old.csv new.csv --threshold cycles=2%,code_bytes=16"},
                 {"A comment for a pull request", "stackbench diff origin/main HEAD --format markdown"},
                 {"Export for github-action-benchmark", "stackbench diff --format benchmark new.csv"}},
    .run = run_diff,
};
