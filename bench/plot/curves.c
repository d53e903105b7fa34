/* Finds the parameters that were swept, and draws each strategy's curve over one of them. Crossings are
 * found on the straight lines between measured points, so their places are estimates. */
#include "bench/plot/curves.h"

#include "bench/plot/plots.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_CURVES = 8,
    MOST_MARKS = 40,
    MOST_LABELS = 6,
    AREA_HEIGHT = 300,
    LOG_SCALE_SPAN = 200,
    MOST_DOTS = 24
};

typedef struct {
    double x, y;
} point_t;

typedef struct {
    const row_t *row; /* any of its own */
    const char *name;
    VECTOR(point_t) points;
    size_t lead;   /* at how many points it is the lowest */
    double excess; /* over the lowest, summed */
} curve_t;

typedef VECTOR(curve_t) curve_list_t;

/* Splits "N=4 banks=8" at one setting: its name, and the others. */
static void add_to_slice(arena_t *arena, slice_list_t *slices, GHashTable *index, const row_t *row,
                         const char *setting)
{
    const char *equals = setting + strcspn(setting, "= "), *end = setting + strcspn(setting, " ");
    char *key = g_strdup_printf("%s\n%.*s%s", row->workload, (int)(equals - row->params), row->params, end);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(index, key));
    if (!place) {
        char *others =
            arena_printf(arena, "%.*s%s", (int)(setting - row->params), row->params, end + (*end == ' '));
        *VECTOR_ADD(arena, *slices) = (slice_t){row->workload,
                                                arena_strndup(arena, setting, (size_t)(equals - setting)),
                                                g_strchomp(others),
                                                {0}};
        place = slices->count;
        g_hash_table_insert(index, arena_strdup(arena, key), GSIZE_TO_POINTER(place));
    }
    g_free(key);
    *VECTOR_ADD(arena, slices->items[place - 1].rows) = row;
}

slice_list_t curves_slices(arena_t *arena, const league_t *league)
{
    slice_list_t all = {0}, varying = {0};
    GHashTable *index = arena_table(arena, g_str_hash, g_str_equal);
    for (size_t i = 0; i < league->entrants.count; i++) {
        row_refs_t rows = league->entrants.items[i].rows;
        VECTOR_EACH (row, rows)
            for (const char *setting = (*row)->params; *setting; setting += strspn(setting, " ")) {
                add_to_slice(arena, &all, index, *row, setting);
                setting += strcspn(setting, " ");
            }
    }
    VECTOR_EACH (slice, all) {
        bool varies = false;
        VECTOR_EACH (row, slice->rows)
            varies |= !g_str_equal((*row)->params, slice->rows.items[0]->params);
        if (varies)
            *VECTOR_ADD(arena, varying) = *slice;
    }
    return varying;
}

static double parameter_value(const char *params, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = params; (at = strstr(at, name)) && *at; at++)
        if ((at == params || at[-1] == ' ') && at[length] == '=')
            return g_ascii_strtod(at + length + 1, NULL);
    return NAN;
}

/* With many pairs of frame and bank, the bank strategies are compared under the one frame that ran most,
 * which is the usual one where that ran as much. */
static const char *only_frame(const league_t *league, row_refs_t rows)
{
    if (league->kind != LEAGUE_BANKED || league->entrants.count <= MOST_CURVES)
        return NULL;
    const char *best = NULL;
    size_t best_merit = 0, merit = 0;
    bool banks_differ = false;
    for (size_t i = 0; i < rows.count; i++) {
        const row_t *row = rows.items[i];
        if (i == 0 || !g_str_equal(row->strategy, rows.items[i - 1]->strategy))
            merit = g_str_equal(row->strategy, BASELINE_FRAME);
        merit += row->status == STATUS_OK ? 2 : 0;
        if (merit > best_merit) {
            best = row->strategy;
            best_merit = merit;
        }
        banks_differ |= !g_str_equal(row->bank, rows.items[0]->bank);
    }
    return banks_differ ? best : NULL;
}

/* A slice's rows come a strategy at a time, each in order of the parameter. */
static curve_list_t list_curves(arena_t *arena, const slice_t *slice, metric_t metric, const char *frame)
{
    curve_list_t curves = {0};
    curve_t *curve = NULL;
    for (size_t i = 0; i < slice->rows.count; i++) {
        const row_t *row = slice->rows.items[i];
        point_t point = {parameter_value(row->params, slice->parameter), (double)row_get(row, metric)};
        if (!row_has(row, metric) || !isfinite(point.x) || (frame && !g_str_equal(row->strategy, frame)))
            continue;
        if (!curve || !g_str_equal(curve->row->strategy, row->strategy) ||
            !g_str_equal(curve->row->bank, row->bank)) {
            curve = VECTOR_ADD(arena, curves);
            curve->row = row;
            curve->name = chart_name(arena, frame ? row->bank : choice_name(arena, row->strategy, row->bank));
        }
        *VECTOR_ADD(arena, curve->points) = point;
    }
    return curves;
}

static int compare_points(const void *a, const void *b)
{
    double difference = ((const point_t *)a)->x - ((const point_t *)b)->x;
    return (difference > 0) - (difference < 0);
}

/* NAN where the curve has no point. */
static double height_at(const curve_t *curve, double x)
{
    const point_t *point =
        bsearch(&(point_t){x, 0}, curve->points.items, curve->points.count, sizeof *point, compare_points);
    return point ? point->y : NAN;
}

static int compare_interest(const void *first, const void *second)
{
    const curve_t *a = first, *b = second;
    if (!a->lead != !b->lead)
        return a->lead ? -1 : 1;
    return a->excess != b->excess ? (a->excess < b->excess ? -1 : 1) : row_compare(a->row, b->row, KEY_COUNT);
}

/* Keeps those that are lowest somewhere, and then those that come nearest. */
static void keep_interesting(arena_t *arena, curve_list_t *curves)
{
    GHashTable *lowest = arena_table(arena, g_double_hash, g_double_equal);
    VECTOR_EACH (curve, *curves) {
        VECTOR_EACH (point, curve->points) {
            const point_t *least = g_hash_table_lookup(lowest, &point->x);
            if (!least || point->y < least->y)
                g_hash_table_insert(lowest, &point->x, point);
        }
    }
    VECTOR_EACH (curve, *curves) {
        VECTOR_EACH (point, curve->points) {
            const point_t *least = g_hash_table_lookup(lowest, &point->x);
            curve->lead += point == least;
            curve->excess += (point->y + 1) / (least->y + 1) / (double)curve->points.count;
        }
    }
    VECTOR_SORT(*curves, compare_interest);
    curves->count = MIN(curves->count, MOST_CURVES);
}

typedef struct {
    point_t at;
    double before, after;     /* the measured values on either side */
    const curve_t *was, *now; /* the lower of the two, before and after */
    bool changes_lead;
} crossing_t;

typedef struct {
    chart_t *chart;
    curve_list_t curves;
    point_t least, most;
    bool logarithmic;
    VECTOR(crossing_t) crossings;
} curve_plot_t;

static double scaled(const curve_plot_t *plot, double y)
{
    return plot->logarithmic ? log(y) : y;
}

static void add_crossing(curve_plot_t *plot, const curve_t *was, const curve_t *now, double before,
                         double after, double settled)
{
    double gap_before = scaled(plot, height_at(now, before)) - scaled(plot, height_at(was, before));
    double gap_after = scaled(plot, height_at(was, after)) - scaled(plot, height_at(now, after));
    double part = gap_before / (gap_before + gap_after);
    crossing_t crossing = {.before = before, .after = settled, .was = was, .now = now, .changes_lead = true};
    double level = 0;
    for (size_t i = 0; i <= plot->curves.count; i++) {
        const curve_t *curve = i ? &plot->curves.items[i - 1] : was;
        double y = scaled(plot, height_at(curve, before)) * (1 - part) +
                   scaled(plot, height_at(curve, after)) * part;
        if (i == 0)
            level = y;
        crossing.changes_lead &= !(y < level - 1e-9 * fabs(level));
    }
    crossing.at = (point_t){before + (after - before) * part, plot->logarithmic ? exp(level) : level};
    *VECTOR_ADD(plot->chart->arena, plot->crossings) = crossing;
}

/* Curves that only touch do not cross. Where they run together first, the crossing is where they met. */
static void find_crossings(curve_plot_t *plot, const curve_t *a, const curve_t *b)
{
    const curve_t *lower = NULL;
    double before = NAN, after = NAN;
    for (size_t i = 0; i < a->points.count; i++) {
        point_t point = a->points.items[i];
        double other = height_at(b, point.x);
        if (isnan(other))
            continue;
        after = isnan(after) ? point.x : after;
        if (other == point.y)
            continue;
        const curve_t *now = point.y < other ? a : b;
        if (lower && lower != now)
            add_crossing(plot, lower, now, before, after, point.x);
        lower = now;
        before = point.x;
        after = NAN;
    }
}

/* Where several curves meet in one point, the pair of the old leader and the new comes first. */
static int compare_crossings(const void *first, const void *second)
{
    const crossing_t *a = first, *b = second;
    double order = a->at.x - b->at.x;
    if (order == 0)
        order = height_at(a->now, a->after) - height_at(b->now, b->after);
    if (order == 0)
        order = height_at(a->was, a->before) - height_at(b->was, b->before);
    return (order > 0) - (order < 0);
}

/* Every crossing gets a ring, unless there are too many; a change of lead gets its value as well. */
static const char *mark_crossings(curve_plot_t *plot, const char *parameter)
{
    chart_t *chart = plot->chart;
    VECTOR_SORT(plot->crossings, compare_crossings);
    string_list_t sentences = {0};
    double told_x = -INFINITY, free_x = -INFINITY;
    VECTOR_EACH (crossing, plot->crossings) {
        bool told = crossing->changes_lead && crossing->at.x > told_x && sentences.count < MOST_LABELS;
        if (told || plot->crossings.count <= MOST_MARKS)
            chart_line(chart,
                       "set label '' at %.9g,%.9g front point pointtype 6 pointsize %g linecolor rgb 0x%06X",
                       crossing->at.x, crossing->at.y, told ? 1.4 : 0.8, told ? CHART_INK : CHART_FAINT_INK);
        if (!told)
            continue;
        told_x = crossing->at.x;
        *VECTOR_ADD(chart->arena, sentences) =
            arena_printf(chart->arena, "%s overtakes %s between %s=%.12g and %s=%.12g.", crossing->now->name,
                         crossing->was->name, parameter, crossing->before, parameter, crossing->after);
        chart_line(
            chart,
            "set arrow from first %.9g, graph 1 to first %.9g, first %.9g nohead dashtype (2,3) linecolor rgb 0x%06X",
            crossing->at.x, crossing->at.x, crossing->at.y, CHART_FAINT_INK);
        if (crossing->at.x < free_x)
            continue;
        chart_label(chart, arena_printf(chart->arena, "first %.9g, graph 1.03", crossing->at.x), ALIGN_CENTRE,
                    CHART_INK, arena_printf(chart->arena, "≈%.1f", crossing->at.x));
        free_x = crossing->at.x + (plot->most.x - plot->least.x) / MOST_LABELS;
    }
    return names_join(chart->arena, sentences, " ");
}

static uint32_t colour_of(const palette_t *palette, const curve_t *curve)
{
    return palette_colour(palette, curve->row->strategy, curve->row->bank);
}

/* Strategies that share a colour are told apart by their dashes and dots, which go by name so that they
 * are the same from one plot to the next. */
static void draw_curves(curve_plot_t *plot, const palette_t *palette)
{
    chart_t *chart = plot->chart;
    static const int dot_shapes[MOST_CURVES] = {7, 9, 5, 13, 11, 2, 8, 4};
    string_list_t clauses = {0};
    for (size_t i = 0; i < plot->curves.count; i++) {
        curve_t *curve = &plot->curves.items[i];
        uint32_t colour = colour_of(palette, curve);
        unsigned twins = 0;
        VECTOR_EACH (other, plot->curves)
            twins += colour_of(palette, other) == colour && strcmp(other->name, curve->name) < 0;
        const char *style = arena_printf(chart->arena, "linecolor rgb 0x%06X dashtype %u", colour, 1 + twins);
        const char *dot = arena_printf(chart->arena, "pointtype %d pointsize 0.7 linecolor rgb 0x%06X",
                                       dot_shapes[twins], colour);
        chart_key(chart, style, dot, curve->name);
        chart_line(chart, "$curve%zu << end", i);
        VECTOR_EACH (point, curve->points)
            chart_line(chart, "%.12g %.12g", point->x, point->y);
        chart_line(chart, "end");
        *VECTOR_ADD(chart->arena, clauses) = arena_printf(
            chart->arena, "$curve%zu with lines linewidth 2 %s, $curve%zu every %zu with points %s", i, style,
            i, 1 + curve->points.count / MOST_DOTS, dot);
    }
    chart_line(chart, "plot %s", names_join(chart->arena, clauses, ", "));
}

static const char *describe_curves(arena_t *arena, const slice_t *slice, const char *frame, size_t shown,
                                   size_t all)
{
    string_list_t parts = {0};
    *VECTOR_ADD(arena, parts) = g_strchomp(arena_printf(arena, "%s %s", slice->workload, slice->others));
    if (frame)
        *VECTOR_ADD(arena, parts) = arena_printf(arena, "frame %s", frame);
    if (shown < all)
        *VECTOR_ADD(arena, parts) = arena_printf(arena, "the best %zu of %zu", shown, all);
    *VECTOR_ADD(arena, parts) = "rings mark crossings";
    return names_join(arena, parts, "; ");
}

chart_t *plot_curves(arena_t *arena, const league_t *league, const palette_t *palette, const slice_t *slice,
                     metric_t metric, const char **crossings)
{
    const char *frame = only_frame(league, slice->rows);
    curve_plot_t plot = {.curves = list_curves(arena, slice, metric, frame),
                         .least = {INFINITY, INFINITY},
                         .most = {-INFINITY, -INFINITY}};
    size_t all = plot.curves.count;
    if (!all)
        return NULL;
    keep_interesting(arena, &plot.curves);

    chart_size_t size = {.height = AREA_HEIGHT, .above = CHART_LINE_PIXELS};
    bool changes = false;
    VECTOR_EACH (curve, plot.curves) {
        size.right = MAX(size.right, chart_key_pixels(curve->name));
        VECTOR_EACH (point, curve->points) {
            plot.least = (point_t){fmin(plot.least.x, point->x), fmin(plot.least.y, point->y)};
            plot.most = (point_t){fmax(plot.most.x, point->x), fmax(plot.most.y, point->y)};
            changes |= point->y != curve->points.items[0].y;
        }
    }
    if ((!changes && metric != METRIC_CYCLES) || plot.least.x == plot.most.x)
        return NULL;
    plot.logarithmic = plot.least.y > 0 && plot.most.y > plot.least.y * LOG_SCALE_SPAN;
    size.left = chart_y_axis_pixels(plot.most.y);

    const char *subject = arena_printf(arena, "%s by %s", plot_subject(metric), slice->parameter);
    plot.chart = chart_new(arena, plot_title(arena, league, subject),
                           describe_curves(arena, slice, frame, plot.curves.count, all), size);
    chart_axis_titles(
        plot.chart, slice->parameter,
        arena_printf(arena, "%s%s", metrics[metric].unit, plot.logarithmic ? " (logarithmic)" : ""));
    chart_line(plot.chart, "set xrange [%.12g:%.12g]\n%s", plot.least.x, plot.most.x,
               plot.logarithmic ? "set logscale y" : "");
    chart_space_x_tics(plot.chart, plot.most.x - plot.least.x, 1);
    for (size_t i = 0; i < plot.curves.count; i++)
        for (size_t j = 0; j < i; j++)
            find_crossings(&plot, &plot.curves.items[i], &plot.curves.items[j]);
    *crossings = mark_crossings(&plot, slice->parameter);
    draw_curves(&plot, palette);
    return plot.chart;
}
