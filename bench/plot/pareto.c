/* Cycles against bytes, with the front of strategies that no other beats at both. A dot's area shows
 * its stack. Names stand in a column at the right, where they cannot overlap, on thin leader lines. */
#include "bench/plot/plots.h"
#include "bench/results/ranking.h"

#include <math.h>

enum {
    AREA_HEIGHT = 340,
    Y_AXIS_WIDTH = 62,
    LEADER_WIDTH = 24,
    MOST_NAMED = AREA_HEIGHT / CHART_LINE_PIXELS
};

typedef struct {
    const entrant_t *entrant;
    double bytes, cycles, stack;
    bool on_front;
    const char *label; /* NULL for none */
} dot_t;

typedef VECTOR(dot_t) dot_list_t;

typedef struct {
    double low, high;
} range_t;

static void widen(range_t *range, double value)
{
    *range = (range_t){fmin(range->low, value), fmax(range->high, value)};
}

static range_t padded(range_t range)
{
    double room = fmax((range.high - range.low) * 0.08, 0.01);
    return (range_t){range.low - room, range.high + room};
}

/* The fastest first. Those that did not run every program cannot be compared, and are left out. */
static dot_list_t list_dots(arena_t *arena, const league_t *league)
{
    dot_list_t dots = {0};
    entrant_refs_t order = league_order(arena, league, METRIC_CYCLES);
    dot_t smallest = {.bytes = INFINITY};
    VECTOR_EACH (entrant, order) {
        dot_t dot = {.entrant = *entrant,
                     .bytes = league_score(league, *entrant, METRIC_CODE_BYTES),
                     .cycles = league_score(league, *entrant, METRIC_CYCLES),
                     .stack = league_score(league, *entrant, METRIC_STACK)};
        if (!league_is_complete(league, *entrant) || isnan(dot.bytes))
            continue;
        dot.on_front =
            dot.bytes < smallest.bytes || (dot.bytes == smallest.bytes && dot.cycles == smallest.cycles);
        if (dot.on_front)
            smallest = dot;
        *VECTOR_ADD(arena, dots) = dot;
    }
    return dots;
}

static const char *label_of(arena_t *arena, const league_t *league, const dot_t *dot)
{
    const char *name = chart_name(arena, dot->entrant->name);
    if (isnan(dot->stack))
        return name;
    return arena_printf(arena, league->has_zero[METRIC_STACK] ? "%s, stack %.0f" : "%s, stack %.2fx", name,
                        dot->stack);
}

static bool is_listed(entrant_refs_t entrants, const entrant_t *entrant)
{
    VECTOR_EACH (listed, entrants)
        if (*listed == entrant)
            return true;
    return false;
}

/* The front is named first. The shortlist, which has each colour in it, takes the room that is left.
 * Returns the width of the longest label. */
static int choose_labels(arena_t *arena, const league_t *league, dot_list_t dots)
{
    entrant_refs_t shortlist = league_shortlist(arena, league, METRIC_CYCLES);
    int widest = 0, named = 0;
    for (int front = true; front >= false; front--) {
        VECTOR_EACH (dot, dots) {
            bool wanted = front || dots.count <= MOST_NAMED || is_listed(shortlist, dot->entrant);
            if (dot->on_front == front && wanted && ++named <= MOST_NAMED) {
                dot->label = label_of(arena, league, dot);
                widest = MAX(widest, chart_text_pixels(dot->label));
            }
        }
    }
    return widest;
}

/* From the bottom up, each label is level with its dot if that leaves room for those above it. */
static void place_labels(chart_t *chart, dot_list_t dots, const palette_t *palette, range_t cycles)
{
    int remaining = 0;
    VECTOR_EACH (dot, dots)
        remaining += dot->label != NULL;
    double lowest_free = chart->area_bottom;
    VECTOR_EACH (dot, dots) {
        if (!dot->label)
            continue;
        double level =
            chart->area_bottom - AREA_HEIGHT * (dot->cycles - cycles.low) / (cycles.high - cycles.low);
        double y = fmin(lowest_free, fmax(level, chart->area_top + --remaining * CHART_LINE_PIXELS));
        lowest_free = y - CHART_LINE_PIXELS;
        chart_line(chart,
                   "set arrow from first %g, first %g to %s nohead back linewidth 0.4 linecolor rgb 0x%06X",
                   dot->bytes, dot->cycles, chart_pixel(chart, chart->area_right + LEADER_WIDTH - 4, y),
                   palette_colour(palette, dot->entrant->strategy, dot->entrant->bank));
        chart_label(chart, chart_pixel(chart, chart->area_right + LEADER_WIDTH, y), ALIGN_LEFT,
                    dot->on_front ? CHART_INK : CHART_FAINT_INK, dot->label);
    }
}

static void draw_dots(chart_t *chart, dot_list_t dots, const palette_t *palette, double deepest)
{
    chart_line(chart, "$front << end");
    VECTOR_EACH (dot, dots)
        if (dot->on_front)
            chart_line(chart, "%g %g", dot->bytes, dot->cycles);
    chart_line(chart, "end\n$dots << end");
    VECTOR_EACH (dot, dots)
        chart_line(chart, "%g %g %g %" PRIu32, dot->bytes, dot->cycles,
                   fmax(0.5, 1.8 * sqrt(dot->stack / deepest)),
                   palette_colour(palette, dot->entrant->strategy, dot->entrant->bank));
    chart_line(chart,
               "end\nplot $front with fsteps linewidth 1.5 linecolor rgb 0x%06X, "
               "$dots using 1:2:3:4 with points pointtype 7 pointsize variable linecolor rgb variable",
               CHART_INK);
}

chart_t *plot_pareto(arena_t *arena, const league_t *league, const palette_t *palette)
{
    dot_list_t dots = list_dots(arena, league);
    if (dots.count < 2)
        return NULL;
    range_t bytes = {INFINITY, -INFINITY}, cycles = bytes, stack = bytes;
    VECTOR_EACH (dot, dots) {
        widen(&bytes, dot->bytes);
        widen(&cycles, dot->cycles);
        widen(&stack, dot->stack);
    }
    bytes = padded(bytes);
    cycles = padded(cycles);

    chart_size_t size = {.height = AREA_HEIGHT,
                         .left = Y_AXIS_WIDTH,
                         .above = 6,
                         .right = LEADER_WIDTH + choose_labels(arena, league, dots)};
    chart_t *chart =
        chart_new(arena, plot_title(arena, league, "Cycles against size"),
                  arena_printf(arena, "The line is the Pareto front; a dot's area is its stack; %s = 1",
                               league->baseline_name),
                  size);
    chart_axis_titles(chart, plot_axis_title(arena, league, METRIC_CODE_BYTES),
                      plot_axis_title(arena, league, METRIC_CYCLES));
    chart_line(chart, "set xrange [%g:%g]\nset yrange [%g:%g]", bytes.low, bytes.high, cycles.low,
               cycles.high);
    chart_space_x_tics(chart, bytes.high - bytes.low, 0);
    place_labels(chart, dots, palette, cycles);
    draw_dots(chart, dots, palette, stack.high);
    return chart;
}
