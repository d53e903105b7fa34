/* Bar charts of a league: one metric, or cycles stacked by cause. Bars lie flat, so that long names
 * stay level, and the chart grows taller with their number. */
#include "bench/plot/plots.h"
#include "bench/results/ranking.h"

#include <math.h>

enum { MOST_BARS = 80, MOST_BANKED_BARS = 24, FEW_BARS = 20, GAP_PIXELS = 8, SWATCH_PIXELS = 11 };

static const double half_bar = 0.36;

typedef struct {
    const entrant_t *entrant;
    double y, length;
    const char *name, *figure;
} bar_t;

typedef struct {
    chart_t *chart;
    VECTOR(bar_t) bars;
} bar_chart_t;

const char *plot_title(arena_t *arena, const league_t *league, const char *subject)
{
    return arena_printf(arena, "%s on the %s: %s", subject, league->cpu, league->title);
}

const char *plot_subject(metric_t metric)
{
    return metric == METRIC_CYCLES ? "Cycles" : metric == METRIC_CODE_BYTES ? "Code size" : "Stack depth";
}

const char *plot_axis_title(arena_t *arena, const league_t *league, metric_t metric)
{
    return arena_printf(arena, "%s%s%s",
                        metric == METRIC_STACK        ? "stack "
                        : metric == METRIC_CODE_BYTES ? "code "
                                                      : "",
                        metrics[metric].unit, league->has_zero[metric] ? "" : ", relative to the baseline");
}

/* Those that did not run every program come last, after a gap for their heading. */
static void list_bars(arena_t *arena, bar_chart_t *plot, const league_t *league, entrant_refs_t entrants,
                      metric_t metric)
{
    VECTOR_EACH (next, entrants) {
        const entrant_t *entrant = *next;
        double length = league_score(league, entrant, metric);
        if (isnan(length))
            continue;
        bool complete = league_is_complete(league, entrant);
        bar_t bar = {entrant, (double)plot->bars.count + (complete ? 0 : 1.3), length,
                     chart_name(arena, entrant->name), ranking_score_text(arena, league, entrant, metric)};
        if (!complete)
            bar.figure =
                arena_printf(arena, "%s, ran %zu of %zu", bar.figure, entrant->covered, league->programs);
        *VECTOR_ADD(arena, plot->bars) = bar;
    }
}

static void label_bars(const bar_chart_t *plot, const league_t *league)
{
    chart_t *chart = plot->chart;
    double gap = (double)GAP_PIXELS / chart->width;
    bool apart = false;
    for (size_t i = 0; i < plot->bars.count; i++) {
        const bar_t *bar = &plot->bars.items[i];
        if (!apart && !league_is_complete(league, bar->entrant)) {
            apart = true;
            chart_label(chart, arena_printf(chart->arena, "0, %g offset screen %g,0", bar->y - 1, gap),
                        ALIGN_LEFT, CHART_FAINT_INK, "Not ranked: did not run every program");
        }
        chart_label(chart, arena_printf(chart->arena, "0, %g offset screen %g,0", bar->y, -gap), ALIGN_RIGHT,
                    CHART_INK, bar->name);
        chart_label(chart, arena_printf(chart->arena, "graph 1, first %g offset screen %g,0", bar->y, gap),
                    ALIGN_LEFT, apart ? CHART_FAINT_INK : CHART_INK, bar->figure);
    }
}

/* A line at 1 across the ranked bars. */
static void mark_baseline(const bar_chart_t *plot, const league_t *league)
{
    double ranked = 0;
    VECTOR_EACH (bar, plot->bars)
        ranked += league_is_complete(league, bar->entrant);
    chart_line(plot->chart, "set arrow from 1,-0.7 to 1,%g nohead front dashtype 2 linecolor rgb 0x%06X",
               ranked - 0.4, CHART_INK);
}

/* All but the bars themselves. The chart is NULL if there are none. */
static bar_chart_t start_bars(arena_t *arena, const league_t *league, metric_t metric, const char *subject,
                              int above)
{
    bool all = league->entrants.count <= (league->kind == LEAGUE_BANKED ? MOST_BANKED_BARS : MOST_BARS);
    bar_chart_t plot = {0};
    list_bars(arena, &plot, league, (all ? league_order : league_shortlist)(arena, league, metric), metric);
    if (!plot.bars.count)
        return plot;

    chart_size_t size = {.above = above};
    double longest = league->has_zero[metric] ? 0.1 : 1, last = plot.bars.items[plot.bars.count - 1].y;
    VECTOR_EACH (bar, plot.bars) {
        size.left = MAX(size.left, chart_text_pixels(bar->name) + GAP_PIXELS);
        size.right = MAX(size.right, chart_text_pixels(bar->figure) + GAP_PIXELS);
        longest = fmax(longest, bar->length);
    }
    size.height = (int)((last + 1.4) * (plot.bars.count <= FEW_BARS ? 25 : CHART_LINE_PIXELS));
    const char *subtitle = arena_printf(arena, "Shorter is better; %s", ranking_basis(arena, league, metric));
    if (!all)
        subtitle = arena_printf(arena, "The best of each kind; %s", ranking_basis(arena, league, metric));

    chart_t *chart = plot.chart = chart_new(arena, plot_title(arena, league, subject), subtitle, size);
    chart_axis_titles(chart, plot_axis_title(arena, league, metric), NULL);
    chart_line(chart, "set xrange [0:%g]\nset yrange [%g:-0.7]\nunset ytics", longest * 1.02, last + 0.7);
    chart_space_x_tics(chart, longest, 0);
    if (!league->has_zero[metric])
        mark_baseline(&plot, league);
    label_bars(&plot, league);
    return plot;
}

static void add_box(chart_t *chart, const bar_t *bar, double from, double to, uint32_t colour)
{
    chart_line(chart, "%.6g %.6g %g %g %" PRIu32, from, to, bar->y - half_bar, bar->y + half_bar, colour);
}

static chart_t *finish_bars(chart_t *chart)
{
    chart_line(chart, "end\nplot $boxes using 1:3:1:2:3:4:5 with boxxyerror fillcolor rgb variable");
    return chart;
}

chart_t *plot_bars(arena_t *arena, const league_t *league, const palette_t *palette, metric_t metric)
{
    bar_chart_t plot = start_bars(arena, league, metric, plot_subject(metric), 0);
    if (!plot.chart)
        return NULL;
    chart_line(plot.chart, "$boxes << end");
    VECTOR_EACH (bar, plot.bars)
        add_box(plot.chart, bar, 0, bar->length,
                palette_colour(palette, bar->entrant->strategy, bar->entrant->bank));
    return finish_bars(plot.chart);
}

/* Okabe and Ito's colours, with grey for the work that no strategy can avoid. */
static const uint32_t cause_colours[CAUSE_COUNT] = {0xC8C8C8, 0x0072B2, 0x56B4E9, 0xD55E00,
                                                    0xE69F00, 0x009E73, 0xCC79A7, 0xF0E442};

static void add_cause_key(chart_t *chart, const bool *present)
{
    double x = CHART_EDGE_PIXELS, y = chart->area_top - CHART_LINE_PIXELS + 4;
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++) {
        if (!present[cause])
            continue;
        chart_line(chart,
                   "set object rectangle from %s to %s noclip fillcolor rgb 0x%06X fillstyle solid noborder",
                   chart_pixel(chart, x, y - SWATCH_PIXELS / 2.0),
                   chart_pixel(chart, x + SWATCH_PIXELS, y + SWATCH_PIXELS / 2.0), cause_colours[cause]);
        chart_label(chart, chart_pixel(chart, x + SWATCH_PIXELS + 4, y), ALIGN_LEFT, CHART_INK,
                    cause_names[cause]);
        x += chart_text_pixels(cause_names[cause]) + 3 * SWATCH_PIXELS;
    }
}

chart_t *plot_causes(arena_t *arena, const league_t *league)
{
    bool present[CAUSE_COUNT] = {false}, any = false;
    for (size_t i = 0; i < league->entrants.count; i++)
        for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
            any |= present[cause] |= league->entrants.items[i].cause_share[cause] > 0;
    bar_chart_t plot =
        any ? start_bars(arena, league, METRIC_CYCLES, "Cycles by cause", CHART_LINE_PIXELS + 6)
            : (bar_chart_t){0};
    if (!plot.chart)
        return NULL;

    add_cause_key(plot.chart, present);
    chart_line(plot.chart, "$boxes << end");
    VECTOR_EACH (bar, plot.bars) {
        double from = 0;
        for (cause_t cause = 0; cause < CAUSE_COUNT; cause++) {
            double length = bar->length * bar->entrant->cause_share[cause];
            if (length > 0)
                add_box(plot.chart, bar, from, from + length, cause_colours[cause]);
            from += length;
        }
        /* Another tool chain's cycles have no causes. */
        if (from < bar->length * 0.999)
            add_box(plot.chart, bar, from, bar->length, 0xEEEEEE);
    }
    return finish_bars(plot.chart);
}
