/* Draws each league's plots into a folder and writes index.html: the answer, the plots, then every cell.
 * The page is written last, so it never points at a plot that is missing. */
#include "bench/plot/report.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/plot/curves.h"
#include "bench/plot/plots.h"
#include "bench/results/names.h"
#include "bench/results/ranking.h"
#include "bench/results/text.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_LEAGUES = 64, MOST_SLICES = 8, SLUG_BYTES = 80 };

#define PAGE_TITLE "<title>stackbench report</title>"
#define FILE_LIST_START "\n<!-- drawn with this page: "

typedef struct {
    arena_t *arena;
    arena_t *scratch; /* of one league */
    const report_options_t *options;
    palette_t palette;
    GHashTable *file_names;
    string_list_t files; /* in the folder, that belong to this report */
    GString *page;
    VECTOR(picture_t) pictures; /* of one league, yet to be drawn */
} report_t;

static void add_html(report_t *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_html(report_t *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(report->page, format, arguments);
    va_end(arguments);
}

/* A file name of small letters, digits and hyphens, which is new to this report. */
static const char *file_stem(report_t *report, const league_t *league, const char *topic)
{
    const char *words = arena_printf(report->scratch, "%s %s %s", league->cpu, league->title, topic);
    GString *stem = arena_string(report->arena);
    for (; *words && stem->len < SLUG_BYTES; words++) {
        if (g_ascii_isalnum(*words))
            g_string_append_c(stem, g_ascii_tolower(*words));
        else if (stem->len && stem->str[stem->len - 1] != '-')
            g_string_append_c(stem, '-');
    }
    const char *name = stem->str;
    for (unsigned number = 2; !g_hash_table_add(report->file_names, (void *)name); number++)
        name = arena_printf(report->arena, "%s-%u", stem->str, number);
    return name;
}

static void add_figure(report_t *report, const league_t *league, const char *topic, const chart_t *chart,
                       const char *caption)
{
    if (!chart)
        return;
    const char *stem = file_stem(report, league, topic);
    for (chart_format_t format = 0; format < CHART_FORMAT_COUNT; format++) {
        if (format != CHART_SVG && !report->options->formats[format])
            continue;
        const char *file = arena_printf(report->arena, "%s%s", stem, chart_extensions[format]);
        *VECTOR_ADD(report->arena, report->files) = file;
        *VECTOR_ADD(report->arena, report->pictures) =
            (picture_t){chart, arena_printf(report->scratch, "%s/%s", report->options->folder, file), format};
    }
    add_html(report,
             "<figure><a href=\"%s.svg\"><img src=\"%s.svg\" width=\"%d\" height=\"%d\" alt=\"%s\"></a>",
             stem, stem, chart->width, chart->height, text_html(report->scratch, chart->title));
    if (caption && *caption)
        add_html(report, "<figcaption>%s</figcaption>", text_html(report->scratch, caption));
    add_html(report, "</figure>\n");
}

/* Of very many slices, an even spread is drawn. */
static void add_curves(report_t *report, const league_t *league)
{
    arena_t *arena = report->scratch;
    slice_list_t slices = curves_slices(arena, league);
    size_t drawn = MIN(slices.count, MOST_SLICES);
    for (size_t i = 0; i < drawn; i++) {
        const slice_t *slice = &slices.items[i ? i * (slices.count - 1) / (drawn - 1) : 0];
        for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++) {
            const char *crossings = NULL;
            const chart_t *chart =
                plot_curves(arena, league, &report->palette, slice, headline->metric, &crossings);
            add_figure(report, league,
                       arena_printf(arena, "%s %s %s by %s", slice->workload, slice->others, headline->word,
                                    slice->parameter),
                       chart, crossings);
        }
    }
    if (drawn < slices.count)
        add_html(
            report,
            "<p>Curves are drawn for %zu of %zu settings; <code>plot --workload</code> chooses others.</p>\n",
            drawn, slices.count);
}

static void add_league(report_t *report, const league_t *league, size_t number)
{
    arena_t *arena = report->scratch;
    add_html(report, "<h2 id=\"league%zu\">%s: %s</h2>\n<div class=\"plots\">\n", number,
             text_html(arena, league->cpu), text_html(arena, league->title));
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        add_figure(report, league, headlines[i].word,
                   plot_bars(arena, league, &report->palette, headlines[i].metric), NULL);
    add_figure(report, league, "causes", plot_causes(arena, league), NULL);
    add_figure(report, league, "pareto", plot_pareto(arena, league, &report->palette), NULL);
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        add_figure(report, league, arena_printf(arena, "%s heat map", headlines[i].word),
                   plot_heat_map(arena, league, headlines[i].metric), NULL);
    add_curves(report, league);
    charts_write(report->pictures.items, report->pictures.count);
    report->pictures.count = 0;
    add_html(report, "</div>\n<details><summary>The whole ranking (%s)</summary>\n",
             text_html(arena, ranking_basis(arena, league, METRIC_CYCLES)));
    ranking_append_league(arena, report->page, MARKUP_HTML, league, &(ranking_options_t){.full = true});
    add_html(report, "</details>\n");
    arena_clear(arena);
}

/* A long name may be broken before an option. */
static const char *breakable_name(arena_t *arena, const char *name)
{
    GString *html = g_string_append(arena_string(arena), text_html(arena, name));
    g_string_replace(html, ":", "<wbr>:", 0);
    return html->str;
}

static void add_winner(report_t *report, const league_t *league, const headline_t *headline)
{
    arena_t *arena = report->arena;
    const entrant_t *winner = league_winner(arena, league, headline->metric);
    add_html(report, "<td data-title=\"%s\">", headline->superlative);
    if (winner)
        add_html(report, "<span><i style=\"background:#%06X\"></i><b>%s</b> <small>%s</small></span>",
                 palette_colour(&report->palette, winner->strategy, winner->bank),
                 breakable_name(arena, winner->name),
                 ranking_score_text(arena, league, winner, headline->metric));
    add_html(report, "%s</td>", winner ? "" : "–");
}

static void add_answer(report_t *report, league_list_t leagues, row_list_t rows)
{
    arena_t *arena = report->arena;
    size_t failed = 0;
    VECTOR_EACH (row, rows)
        failed += row->status != STATUS_OK;
    add_html(
        report,
        "<h1>Which strategy wins</h1>\n<p>From <a href=\"#cells\">%s</a>, of which %s did not run. Each figure is a "
        "geometric mean of ratios to the baseline, and only a strategy that ran every program can win.</p>\n"
        "<table class=\"answer\">\n<tr><th></th>",
        text_count(arena, rows.count, "cell"), text_grouped(arena, (int64_t)failed));
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        add_html(report, "<th>%s <small>%s</small></th>", headlines[i].superlative, headlines[i].word);
    add_html(report, "<th>baseline</th></tr>\n");
    for (size_t number = 0; number < leagues.count; number++) {
        const league_t *league = &leagues.items[number];
        add_html(report, "<tr><th><a href=\"#league%zu\">%s: %s</a></th>", number,
                 text_html(arena, league->cpu), text_html(arena, league->title));
        for (size_t i = 0; i < HEADLINE_COUNT; i++)
            add_winner(report, league, &headlines[i]);
        add_html(report, "<td data-title=\"baseline\">%s</td></tr>\n",
                 text_html(arena, league->baseline_name));
    }
    add_html(report, "</table>\n");
}

/* The cells are data for the page's script, which shows a screenful at a time: a browser would take
 * minutes to lay out 100,000 rows. */
static void add_cells(report_t *report, row_list_t rows)
{
    static const metric_t shown[] = {METRIC_CYCLES, METRIC_CODE_BYTES, METRIC_DATA_BYTES,
                                     METRIC_HW_STACK_BYTES, METRIC_SOFT_STACK_BYTES};
    GString *page = report->page;
    add_html(
        report,
        "<h2 id=\"cells\">Every cell</h2>\n"
        "<p><input id=\"filter\" type=\"search\" aria-label=\"Filter\" placeholder=\"Filter, as in: 8051 fib -ok\"> <span id=\"count\"></span></p>\n"
        "<div class=\"scroll\"><table id=\"table\"><thead><tr>");
    for (size_t part = 0; part <= KEY_COUNT; part++)
        add_html(report, "<th><button>%s</button></th>", part < KEY_COUNT ? key_names[part] : "status");
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        add_html(report, "<th class=\"figure\"><button>%s</button></th>", metrics[shown[i]].name);
    add_html(
        report,
        "<th><button>note</button></th></tr></thead><tbody></tbody></table></div>\n"
        "<p><button id=\"more\">Show more</button></p>\n<script id=\"data\" type=\"application/json\">[");
    VECTOR_EACH (row, rows) {
        g_string_append(page, row == rows.items ? "\n[" : ",\n[");
        for (size_t part = 0; part <= KEY_COUNT; part++) {
            text_append_json(page, part < KEY_COUNT ? row->key[part] : status_names[row->status]);
            g_string_append_c(page, ',');
        }
        for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
            char figure[24];
            g_snprintf(figure, sizeof figure, "%" PRId64 ",", row_get(row, shown[i]));
            g_string_append(page, row_has(row, shown[i]) ? figure : "null,");
        }
        text_append_json(page, row->note);
        g_string_append_c(page, ']');
    }
    add_html(report, "]</script>\n");
}

/* The files that an earlier report in this folder drew. Someone else's page is not to be replaced. */
static char **earlier_files(arena_t *arena, const char *path)
{
    char *page = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &page, NULL, NULL) &&
        !strstr(arena_own(arena, page, g_free), PAGE_TITLE))
        fail_at((place_t){.file = path},
                "is not a stackbench report, so it is left as it is; choose another folder");
    const char *list = page ? strstr(page, FILE_LIST_START) : NULL;
    list = list ? list + strlen(FILE_LIST_START) : "";
    return arena_split(arena, arena_strndup(arena, list, strcspn(list, "\n")), " ");
}

static void remove_stale(const report_t *report, char **earlier)
{
    for (; *earlier; earlier++)
        if (!strchr(*earlier, '/') && file_has_extension(*earlier, ".svg .png .pdf") &&
            !names_contain(report->files, *earlier))
            unlink(arena_printf(report->arena, "%s/%s", report->options->folder, *earlier));
}

const char *report_write(arena_t *arena, row_list_t rows, const report_options_t *options)
{
    league_list_t leagues = leagues_build(arena, rows, options->baseline, NULL);
    report_t report = {.arena = arena,
                       .scratch = arena_child(arena),
                       .options = options,
                       .palette = palette_new(arena, leagues),
                       .file_names = arena_table(arena, g_str_hash, g_str_equal),
                       .page = arena_string(arena)};
    if (g_mkdir_with_parents(options->folder, 0777) != 0)
        fail_at((place_t){.file = options->folder}, "cannot make the folder: %s", g_strerror(errno));
    const char *path = arena_own(arena, g_build_filename(options->folder, "index.html", NULL), g_free);
    char **earlier = earlier_files(arena, path);

    add_html(&report,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" PAGE_TITLE "\n"
             "<style>\n%s</style>\n",
             file_read_text(arena, shared_path(arena, "page/report.css")));
    add_answer(&report, leagues, rows);
    for (size_t i = 0; i < MIN(leagues.count, MOST_LEAGUES); i++)
        add_league(&report, &leagues.items[i], i);
    if (leagues.count > MOST_LEAGUES)
        add_html(
            &report,
            "<p>Plots are drawn for the first %d groups; <code>plot --workload</code> chooses others.</p>\n",
            MOST_LEAGUES);
    add_cells(&report, rows);
    add_html(&report, "<script>\n%s</script>" FILE_LIST_START "%s -->\n</html>\n",
             file_read_text(arena, shared_path(arena, "page/report.js")),
             names_join(arena, report.files, " "));

    file_write(path, report.page->str, report.page->len);
    remove_stale(&report, earlier);
    return path;
}
