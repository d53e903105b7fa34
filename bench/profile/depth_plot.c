/* The stacks' depth over time. Each step is the deepest that a stack went during it, so no peak is lost. */
#include "bench/plot/chart.h"
#include "bench/profile/report.h"
#include "bench/results/names.h"

#include <assert.h>

typedef struct {
    const profile_t *profile;
    int stack;
    const char *name;
} curve_t;

typedef VECTOR(curve_t) curve_list_t;

static void add_curves(curve_list_t *curves, const report_t *report, const char *prefix)
{
    const profile_t *profile = report->profile;
    for (int stack = 0; stack < (int)profile->program->stacks.count; stack++) {
        const char *name =
            arena_printf(report->arena, "%s%s: peak %u", prefix, profile->program->stacks.items[stack].name,
                         profile->peaks[stack].bytes);
        *VECTOR_ADD(report->arena, *curves) = (curve_t){profile, stack, chart_name(report->arena, name)};
    }
}

static void add_data(chart_t *chart, const curve_t *curve, size_t number)
{
    const depths_t *depths = curve->profile->depths;
    assert(depths->samples);
    chart_line(chart, "$depth%zu << end\n0 0", number);
    for (size_t index = 0; index < depths->sample_count; index++)
        chart_line(chart, "%" PRIu64 " %u", depths->samples[index].end_cycles,
                   (uint32_t)depths->samples[index].peak.cells[curve->stack] *
                       curve->profile->program->target->data_cell_bytes);
    chart_line(chart, "end");
}

void report_plot(const report_t *first, const report_t *second, const char *path)
{
    arena_t *arena = first->arena;
    curve_list_t curves = {0};
    const char *subtitle = row_name(arena, &first->row);
    add_curves(&curves, first, second ? "A " : "");
    if (second) {
        add_curves(&curves, second, "B ");
        subtitle = arena_printf(arena, "A: %s; B: %s", subtitle, row_name(arena, &second->row));
    }
    uint32_t highest = 1;
    uint64_t longest = 1;
    chart_size_t size = {.height = 320};
    VECTOR_EACH (curve, curves) {
        highest = MAX(highest, curve->profile->peaks[curve->stack].bytes);
        longest = MAX(longest, curve->profile->cycles);
        size.right = MAX(size.right, chart_key_pixels(curve->name));
    }
    size.left = chart_y_axis_pixels(MAX(highest, 100));

    chart_t *chart = chart_new(arena, "Stack depth over time", subtitle, size);
    chart_axis_titles(chart, "cycles", "bytes");
    chart_line(chart, "set xrange [0:%" PRIu64 ".0]\nset yrange [0:%u]", longest, highest + highest / 16 + 1);
    if (highest < 8)
        chart_line(chart, "set ytics 1");
    chart_space_x_tics(chart, (double)longest, 1);
    string_list_t clauses = {0};
    for (size_t index = 0; index < curves.count; index++) {
        const char *style = arena_printf(arena, "linecolor rgb 0x%06X", chart_colour(index));
        chart_key(chart, style, NULL, curves.items[index].name);
        add_data(chart, &curves.items[index], index);
        *VECTOR_ADD(arena, clauses) = arena_printf(arena, "$depth%zu with fsteps %s", index, style);
    }
    chart_line(chart, "plot %s", names_join(arena, clauses, ", "));
    chart_write(chart, path, chart_format_of(path));
}
