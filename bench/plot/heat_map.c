/* Frame strategies against bank strategies, with the best of each at the top left. */
#include "bench/plot/plots.h"
#include "bench/results/names.h"
#include "bench/results/ranking.h"

#include <math.h>

enum { CELL_WIDTH = 62, CELL_HEIGHT = 26, MOST_FRAMES = 64, MOST_BANKS = 32, UNRANKED_COLOUR = 0xF2F2F2 };

typedef struct {
    string_list_t frames, banks;
    double best, worst;
} grid_t;

/* The name's place in the list, to which it is added if there is room. */
static size_t place_of(arena_t *arena, string_list_t *names, const char *name, size_t most)
{
    size_t place = 0;
    while (place < names->count && !g_str_equal(names->items[place], name))
        place++;
    if (place == names->count && place < most)
        *VECTOR_ADD(arena, *names) = name;
    return place;
}

static int widest_name(arena_t *arena, string_list_t names)
{
    int widest = 0;
    VECTOR_EACH (name, names)
        widest = MAX(widest, chart_text_pixels(chart_name(arena, *name)));
    return widest;
}

/* How far the slanted names of the banks reach past the last column. */
static int overhang(arena_t *arena, string_list_t banks)
{
    int most = 0;
    for (size_t x = 0; x < banks.count; x++) {
        int room = CELL_WIDTH * (int)(banks.count - x) - CELL_WIDTH / 2;
        most = MAX(most, chart_text_pixels(chart_name(arena, banks.items[x])) * 7 / 8 - room);
    }
    return most;
}

/* One hue from pale to dark, which every kind of colour vision can order. */
static uint32_t shade(double depth)
{
    static const int pale[] = {0xE6, 0xF1, 0xFA}, dark[] = {0x08, 0x45, 0x94};
    uint32_t colour = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(pale); i++)
        colour = colour << 8 | (uint32_t)lround(pale[i] + (dark[i] - pale[i]) * depth);
    return colour;
}

static void draw_cell(chart_t *chart, grid_t *grid, const league_t *league, const entrant_t *entrant,
                      metric_t metric)
{
    size_t x = place_of(chart->arena, &grid->banks, entrant->bank, MOST_BANKS);
    size_t y = place_of(chart->arena, &grid->frames, entrant->strategy, MOST_FRAMES);
    if (x == MOST_BANKS || y == MOST_FRAMES)
        return;
    double score = league_score(league, entrant, metric);
    bool ranked = league_is_complete(league, entrant) && !isnan(score);
    double depth = ranked && grid->worst > grid->best ? (score - grid->best) / (grid->worst - grid->best) : 0;
    chart_line(
        chart,
        "set object rectangle center %zu,%zu size 0.97,0.93 back fillcolor rgb 0x%06X fillstyle solid noborder",
        x, y, ranked ? shade(depth) : UNRANKED_COLOUR);
    const char *figure = arena_printf(chart->arena, "%.*f", score < 10 ? 3 : 1, score);
    const char *text = ranked ? figure : isnan(score) ? "–" : arena_printf(chart->arena, "(%s)", figure);
    chart_label(chart, arena_printf(chart->arena, "%zu,%zu", x, y), ALIGN_CENTRE,
                depth > 0.55 ? 0xFFFFFF
                : ranked     ? CHART_INK
                             : CHART_FAINT_INK,
                text);
}

static void label_grid(chart_t *chart, const grid_t *grid)
{
    for (size_t y = 0; y < grid->frames.count; y++)
        chart_label(chart, arena_printf(chart->arena, "-0.5,%zu offset screen %g,0", y, -6.0 / chart->width),
                    ALIGN_RIGHT, CHART_INK, chart_name(chart->arena, grid->frames.items[y]));
    for (size_t x = 0; x < grid->banks.count; x++)
        chart_line(chart,
                   "set label %s at %zu,-0.5 offset screen 0,%g left rotate by 30 textcolor rgb 0x%06X",
                   chart_text(chart, chart_name(chart->arena, grid->banks.items[x])), x, 8.0 / chart->height,
                   CHART_INK);
    chart_label(chart, chart_pixel(chart, CHART_EDGE_PIXELS, chart->area_bottom + CHART_LINE_PIXELS),
                ALIGN_LEFT, CHART_FAINT_INK,
                "Frames down, banks across. In brackets: did not run every program. A dash: ran none.");
}

chart_t *plot_heat_map(arena_t *arena, const league_t *league, metric_t metric)
{
    grid_t grid = {.best = INFINITY, .worst = -INFINITY};
    entrant_refs_t order = league_order(arena, league, metric);
    VECTOR_EACH (entrant, order) {
        place_of(arena, &grid.frames, (*entrant)->strategy, MOST_FRAMES);
        place_of(arena, &grid.banks, (*entrant)->bank, MOST_BANKS);
        if (league_is_complete(league, *entrant)) {
            grid.best = fmin(grid.best, league_score(league, *entrant, metric));
            grid.worst = fmax(grid.worst, league_score(league, *entrant, metric));
        }
    }
    if (league->kind != LEAGUE_BANKED || order.count < 2 ||
        isnan(league_score(league, order.items[0], metric)))
        return NULL;

    int slanted = widest_name(arena, grid.banks);
    chart_size_t size = {.height = CELL_HEIGHT * (int)grid.frames.count,
                         .left = widest_name(arena, grid.frames) + 6,
                         .right = overhang(arena, grid.banks),
                         .above = slanted / 2 + 12,
                         .below = -CHART_LINE_PIXELS};
    size.width = size.left + CELL_WIDTH * (int)grid.banks.count + size.right + 2 * CHART_EDGE_PIXELS;
    chart_t *chart = chart_new(
        arena, plot_title(arena, league, arena_printf(arena, "%s by frame and bank", plot_subject(metric))),
        arena_printf(arena, "Paler is better; %s", ranking_basis(arena, league, metric)), size);
    chart_line(chart, "set xrange [-0.5:%g]\nset yrange [%g:-0.5]\nunset tics\nunset border\nunset grid",
               (double)grid.banks.count - 0.5, (double)grid.frames.count - 0.5);
    label_grid(chart, &grid);
    VECTOR_EACH (entrant, order)
        draw_cell(chart, &grid, league, *entrant, metric);
    chart_line(chart, "plot -1");
    return chart;
}
