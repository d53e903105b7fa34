/* Draws a history. Where there is no room to name every step, the largest are named. */
#include "bench/plot/history.h"

#include "bench/results/names.h"
#include "bench/results/text.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 900, AREA_HEIGHT = 300, LABEL_SPACING = 22, LABEL_CHARACTERS = 36 };

/* A series or a snapshot, with the size of its steps. */
typedef struct {
    size_t index;
    double size;
} stepped_t;

typedef VECTOR(stepped_t) stepped_list_t;

static int compare_sizes(const void *first, const void *second)
{
    const stepped_t *a = first, *b = second;
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : (a->index > b->index) - (a->index < b->index);
}

/* Those that moved most. */
static stepped_list_t choose_series(arena_t *arena, const history_t *history)
{
    stepped_list_t chosen = {0};
    for (size_t i = 0; i < history->series.count; i++) {
        stepped_t series = {i, 0};
        for (size_t snapshot = 0; snapshot < history->snapshots.count; snapshot++)
            series.size += fabs(history_step(&history->series.items[i], snapshot));
        *VECTOR_ADD(arena, chosen) = series;
    }
    VECTOR_SORT(chosen, compare_sizes);
    chosen.count = MIN(chosen.count, FEW_SERIES);
    return chosen;
}

/* The steps, largest first, and then the two ends. */
static stepped_list_t list_steps(arena_t *arena, const history_t *history, stepped_list_t chosen)
{
    stepped_list_t steps = {0};
    for (size_t snapshot = 0; snapshot < history->snapshots.count; snapshot++) {
        stepped_t step = {snapshot, 0};
        VECTOR_EACH (series, chosen)
            step.size = fmax(step.size, fabs(history_step(&history->series.items[series->index], snapshot)));
        if (step.size > 0 || snapshot == 0 || snapshot + 1 == history->snapshots.count)
            *VECTOR_ADD(arena, steps) = step;
    }
    VECTOR_SORT(steps, compare_sizes);
    return steps;
}

static const char *step_label(arena_t *arena, const snapshot_t *snapshot)
{
    return text_clipped(arena, g_strchomp(arena_printf(arena, "%s %s", snapshot->label, snapshot->subject)),
                        LABEL_CHARACTERS);
}

static void name_steps(chart_t *chart, const history_t *history, stepped_list_t steps)
{
    double spacing =
        (double)history->snapshots.count * LABEL_SPACING / (chart->area_right - chart->area_left);
    VECTOR(double) taken = {0};
    VECTOR_EACH (step, steps) {
        bool has_room = true;
        VECTOR_EACH (other, taken)
            has_room &= fabs(*other - (double)step->index) >= spacing;
        if (!has_room)
            continue;
        *VECTOR_ADD(chart->arena, taken) = (double)step->index;
        chart_line(
            chart,
            "set arrow from %zu, graph 0 to %zu, graph 1 nohead back dashtype (2,3) linecolor rgb 0x%06X",
            step->index, step->index, CHART_GREY);
        chart_line(chart, "set label %s at %zu, graph -0.03 left rotate by -45 textcolor rgb 0x%06X",
                   chart_text(chart, step_label(chart->arena, &history->snapshots.items[step->index])),
                   step->index, step->size > 0 ? CHART_INK : CHART_FAINT_INK);
    }
}

/* Each value holds until the next snapshot, and a blank line leaves a gap where there is none. */
static void add_series(chart_t *chart, const series_t *series, size_t snapshots, size_t number)
{
    chart_line(chart, "$series%zu << end", number);
    for (size_t i = 0; i < snapshots; i++) {
        if (isnan(series->values[i]))
            chart_line(chart, "%s", "");
        else
            chart_line(chart, "%zu %.12g\n%zu %.12g", i, series->values[i], i + 1, series->values[i]);
    }
    chart_line(chart, "end");
}

chart_t *plot_history(arena_t *arena, const history_t *history)
{
    size_t snapshots = history->snapshots.count;
    stepped_list_t chosen = choose_series(arena, history), steps = list_steps(arena, history, chosen);
    int slant = 0;
    VECTOR_EACH (step, steps)
        slant =
            MAX(slant, chart_text_pixels(step_label(arena, &history->snapshots.items[step->index])) * 3 / 4);
    chart_size_t size = {.width = WIDTH,
                         .height = AREA_HEIGHT,
                         .above = 6,
                         .right = slant,
                         .below = slant - 2 * CHART_EDGE_PIXELS};
    double lowest = INFINITY, highest = 0;
    VECTOR_EACH (choice, chosen) {
        const series_t *series = &history->series.items[choice->index];
        size.right = MAX(size.right, chart_key_pixels(chart_name(arena, series->name)));
        for (size_t i = 0; i < snapshots; i++) {
            lowest = fmin(lowest, series->values[i]);
            highest = fmax(highest, series->values[i]);
        }
    }
    size.left = chart_y_axis_pixels(fmax(highest, 1000));

    const char *subtitle = arena_printf(arena, "%s, the oldest first; the steps are named",
                                        text_count(arena, snapshots, "result"));
    if (chosen.count < history->series.count)
        subtitle = arena_printf(arena, "%s; the %zu of %zu lines that moved most", subtitle, chosen.count,
                                history->series.count);
    chart_t *chart =
        chart_new(arena, arena_printf(arena, "History of %s", metrics[history->metric].name), subtitle, size);
    chart_axis_titles(chart, NULL, history_measure(arena, history));
    double room = fmax((highest - lowest) * 0.06, fmax(highest, 1) * 0.005);
    chart_line(chart, "unset xtics\nset xrange [0:%zu]\nset yrange [%.12g:%.12g]", snapshots, lowest - room,
               highest + room);
    name_steps(chart, history, steps);

    string_list_t clauses = {0};
    for (size_t i = 0; i < chosen.count; i++) {
        const series_t *series = &history->series.items[chosen.items[i].index];
        const char *style = arena_printf(arena, "linecolor rgb 0x%06X", chart_colour(i));
        chart_key(chart, style, NULL, chart_name(arena, series->name));
        add_series(chart, series, snapshots, i);
        *VECTOR_ADD(arena, clauses) = arena_printf(arena, "$series%zu with lines linewidth 2 %s", i, style);
    }
    chart_line(chart, "plot %s", names_join(arena, clauses, ", "));
    return chart;
}
