/* Builds gnuplot scripts. Charts are laid out in pixels here, because gnuplot's own
 * margins and keys differ from one terminal to the next and overflow without failing. */
#include "bench/plot/chart.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/results/text.h"

#include <math.h>

enum {
    USUAL_WIDTH = 600,
    LEAST_AREA_WIDTH = 260,
    TIC_SPACING = 52,
    TITLE_HEIGHT = 62,
    X_AXIS_HEIGHT = 56,
    KEY_SAMPLE_WIDTH = 26,
};

const char *const chart_extensions[CHART_FORMAT_COUNT] = {".svg", ".png", ".pdf"};

chart_format_t chart_format_of(const char *path)
{
    for (chart_format_t format = 0; format < CHART_FORMAT_COUNT; format++)
        if (file_has_extension(path, chart_extensions[format]))
            return format;
    fail_usage("%s: a plot's name must end in .svg, .png or .pdf", path);
}

/* Paul Tol's muted scheme, filled out from Okabe and Ito's. */
uint32_t chart_colour(size_t index)
{
    static const uint32_t colours[CHART_COLOUR_COUNT] = {0x332288, 0xCC6677, 0x44AA99, 0xE69F00,
                                                         0x88CCEE, 0x882255, 0x117733, 0xDDCC77,
                                                         0x0072B2, 0xAA4499, 0x999933, 0xD55E00};
    return colours[index % CHART_COLOUR_COUNT];
}

const char *chart_name(arena_t *arena, const char *name)
{
    return text_shortened(arena, name, CHART_NAME_CHARACTERS);
}

/* As in DejaVu Sans, the widest of the common fonts. */
int chart_text_pixels(const char *text)
{
    double pixels = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        bool wide = !g_ascii_isprint(*text) || strchr("mwMW=%@+<>", *text);
        pixels += wide ? 11.5 : strchr("fijlrt .,:;-/()", *text) ? 4.6 : g_ascii_isupper(*text) ? 8.6 : 7.7;
    }
    return (int)pixels + 1;
}

void chart_line(chart_t *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(chart->script, format, arguments);
    va_end(arguments);
    g_string_append_c(chart->script, '\n');
}

/* gnuplot runs commands from within either kind of quotes, so every byte is written in octal. Its SVG
 * does not escape "]]>", which XML forbids, so a zero-width space breaks that up. */
const char *chart_text(const chart_t *chart, const char *text)
{
    GString *plain = g_string_new(text_printable(chart->arena, text));
    g_string_replace(plain, "]]>", "]]\u200B>", 0);
    GString *quoted = g_string_append_c(arena_string(chart->arena), '"');
    for (size_t i = 0; i < plain->len; i++)
        g_string_append_printf(quoted, "\\%03o", (unsigned char)plain->str[i]);
    g_string_free(plain, TRUE);
    return g_string_append_c(quoted, '"')->str;
}

const char *chart_pixel(const chart_t *chart, double x, double y)
{
    return arena_printf(chart->arena, "screen %.5f, screen %.5f", x / chart->width, 1 - y / chart->height);
}

void chart_label(chart_t *chart, const char *position, chart_align_t align, uint32_t colour, const char *text)
{
    static const char *const alignments[] = {"left", "center", "right"};
    chart_line(chart, "set label %s at %s %s front textcolor rgb 0x%06X", chart_text(chart, text), position,
               alignments[align], colour);
}

void chart_axis_titles(chart_t *chart, const char *x, const char *y)
{
    if (x)
        chart_label(chart,
                    chart_pixel(chart, (chart->area_left + chart->area_right) / 2.0, chart->area_bottom + 40),
                    ALIGN_CENTRE, CHART_FAINT_INK, x);
    if (y)
        chart_line(chart, "set label %s at %s center rotate by 90 textcolor rgb 0x%06X", chart_text(chart, y),
                   chart_pixel(chart, CHART_EDGE_PIXELS + 4, (chart->area_top + chart->area_bottom) / 2.0),
                   CHART_FAINT_INK);
}

void chart_space_x_tics(chart_t *chart, double span, double least_step)
{
    double wanted = fmax(least_step, span * TIC_SPACING / (chart->area_right - chart->area_left));
    double decade = pow(10, floor(log10(wanted))), leading = wanted / decade;
    chart_line(chart, "set xtics %g", decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10));
}

int chart_y_axis_pixels(double highest)
{
    return chart_text_pixels("0") * (int)(log10(highest + 1) + 2) + 2 * CHART_EDGE_PIXELS;
}

int chart_key_pixels(const char *text)
{
    return chart_text_pixels(text) + KEY_SAMPLE_WIDTH + CHART_EDGE_PIXELS + 6;
}

void chart_key(chart_t *chart, const char *line_style, const char *dot_style, const char *text)
{
    double x = chart->area_right + CHART_EDGE_PIXELS,
           y = chart->area_top + (chart->keys++ + 0.5) * CHART_LINE_PIXELS;
    chart_line(chart, "set arrow from %s to %s nohead linewidth 2 %s", chart_pixel(chart, x, y),
               chart_pixel(chart, x + KEY_SAMPLE_WIDTH, y), line_style);
    if (dot_style)
        chart_line(chart, "set label '' at %s point %s", chart_pixel(chart, x + KEY_SAMPLE_WIDTH / 2.0, y),
                   dot_style);
    chart_label(chart, chart_pixel(chart, x + KEY_SAMPLE_WIDTH + 6, y), ALIGN_LEFT, CHART_INK, text);
}

chart_t *chart_new(arena_t *arena, const char *title, const char *subtitle, chart_size_t size)
{
    chart_t *chart = ARENA_NEW(arena, chart_t);
    chart->arena = arena;
    chart->script = arena_string(arena);
    chart->title = text_shortened(arena, title, 80);
    subtitle = text_shortened(arena, subtitle, 120);

    int text_width = MAX(chart_text_pixels(chart->title) * 3 / 2, chart_text_pixels(subtitle));
    int content_width = MAX(text_width, size.left + LEAST_AREA_WIDTH + size.right) + 2 * CHART_EDGE_PIXELS;
    chart->width = MAX(size.width ? size.width : USUAL_WIDTH, content_width);
    chart->area_left = CHART_EDGE_PIXELS + size.left;
    chart->area_right = chart->width - CHART_EDGE_PIXELS - size.right;
    chart->area_top = TITLE_HEIGHT + size.above;
    chart->area_bottom = chart->area_top + size.height;
    chart->height = chart->area_bottom + X_AXIS_HEIGHT + size.below;

    chart_line(chart, "set margins at screen %.5f, at screen %.5f, at screen %.5f, at screen %.5f",
               (double)chart->area_left / chart->width, (double)chart->area_right / chart->width,
               1 - (double)chart->area_bottom / chart->height, 1 - (double)chart->area_top / chart->height);
    chart_line(chart, "set border 3 linecolor rgb 0x%06X\nunset key\nset style fill solid noborder",
               CHART_GREY);
    chart_line(chart, "set tics nomirror out scale 0.5 textcolor rgb 0x%06X", CHART_FAINT_INK);
    chart_line(chart, "set format '%%.12g'\nset grid back linetype 1 linecolor rgb 0xE8E8E8");
    chart_line(chart, "set label %s at %s font 'sans-serif Bold,15' textcolor rgb 0x%06X",
               chart_text(chart, chart->title), chart_pixel(chart, CHART_EDGE_PIXELS, 22), CHART_INK);
    chart_label(chart, chart_pixel(chart, CHART_EDGE_PIXELS, 43), ALIGN_LEFT, CHART_FAINT_INK, subtitle);
    return chart;
}
