/* One gnuplot script in the house style, and the running of it. Users' text enters a script only
 * through chart_text and the functions that take plain text, and data blocks hold numbers alone.
 *
 *     chart_t *chart = chart_new(arena, "Stack depth", "fib.c on the 8051", (chart_size_t){.height = 300,
 * .left = 70}); chart_axis_titles(chart, "cycles", "bytes"); chart_line(chart, "$depth << end");
 *     chart_line(chart, "%d %d", cycle, bytes); ...
 *     chart_line(chart, "end\nplot $depth with steps linecolor rgb 0x%06X", chart_colour(0));
 *     chart_write(chart, "depth.svg", chart_format_of("depth.svg"));
 */
#pragma once

#include "bench/base/arena.h"

#include <stdint.h>

typedef enum { CHART_SVG, CHART_PNG, CHART_PDF, CHART_FORMAT_COUNT } chart_format_t;

extern const char *const chart_extensions[CHART_FORMAT_COUNT];

/* By the extension; any other is wrong usage. */
chart_format_t chart_format_of(const char *path);

enum {
    CHART_INK = 0x222222,
    CHART_FAINT_INK = 0x666666,
    CHART_GREY = 0xBBBBBB,
    CHART_EDGE_PIXELS = 16,
    CHART_LINE_PIXELS = 18,     /* from one line of text to the next */
    CHART_NAME_CHARACTERS = 44, /* a longer name is shortened */
};

/* In pixels. The height is that of the plotting area. The others are room around it, besides that for
 * the title and the x axis, and the width is of the whole, 0 for the usual. */
typedef struct {
    int height, left, right, above, below, width;
} chart_size_t;

typedef struct {
    arena_t *arena;
    GString *script;
    const char *title;
    int width, height;                                /* of the whole */
    int area_left, area_right, area_top, area_bottom; /* from its top left corner */
    unsigned keys;                                    /* entries in the key so far */
} chart_t;

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } chart_align_t;

chart_t *chart_new(arena_t *arena, const char *title, const char *subtitle, chart_size_t size);
/* Appends a line of script. */
void chart_line(chart_t *chart, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The text as a gnuplot string, with its quotes. */
const char *chart_text(const chart_t *chart, const char *text);
/* Either may be NULL. */
void chart_axis_titles(chart_t *chart, const char *x, const char *y);
/* Puts the x axis's numbers at a round step, no less than `least_step`, at which they do not touch. */
void chart_space_x_tics(chart_t *chart, double span, double least_step);
/* The room on the left for a y axis with whole numbers up to this one, and its title. */
int chart_y_axis_pixels(double highest);
/* A gnuplot position, in pixels from the top left corner. */
const char *chart_pixel(const chart_t *chart, double x, double y);
void chart_label(chart_t *chart, const char *position, chart_align_t align, uint32_t colour,
                 const char *text);
/* Adds an entry to a key in the right margin. The styles are gnuplot's, as "linecolor rgb 0x332288", and
 * that of the dot may be NULL. */
void chart_key(chart_t *chart, const char *line_style, const char *dot_style, const char *text);
/* The room on the right that such an entry needs. */
int chart_key_pixels(const char *text);

/* A name as a chart shows it, and a generous guess at the width of a text. */
const char *chart_name(arena_t *arena, const char *name);
int chart_text_pixels(const char *text);
/* Colours that stay apart under colour blindness. They repeat after CHART_COLOUR_COUNT. */
enum { CHART_COLOUR_COUNT = 12 };
uint32_t chart_colour(size_t index);

/* Replaces the file whole. Fails if gnuplot is missing or fails. */
void chart_write(const chart_t *chart, const char *path, chart_format_t format);

typedef struct {
    const chart_t *chart;
    const char *path;
    chart_format_t format;
} picture_t;

/* The same for many, on all processors. */
void charts_write(const picture_t *pictures, size_t count);
