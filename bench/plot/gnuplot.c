/* Runs gnuplot on charts. It exits 0 on a full disk, so it draws into a pipe and the file is written here. */
#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/base/threads.h"
#include "bench/plot/chart.h"
#include "bench/results/process.h"

#include <stdatomic.h>

enum { PIXELS_PER_INCH = 96, MOST_SHARING = 24 };

/* The scales give the same size of text in each. A PNG has two dots to a pixel. */
static const char *terminal(arena_t *arena, const picture_t *picture)
{
    int width = picture->chart->width, height = picture->chart->height;
    if (picture->format == CHART_SVG)
        return arena_printf(arena, "svg size %d,%d", width, height);
    if (picture->format == CHART_PNG)
        return arena_printf(arena, "pngcairo size %d,%d fontscale 1.5 linewidth 2 pointscale 2", 2 * width,
                            2 * height);
    return arena_printf(arena, "pdfcairo size %.3fin,%.3fin fontscale 0.5625 linewidth 0.75 pointscale 0.6",
                        (double)width / PIXELS_PER_INCH, (double)height / PIXELS_PER_INCH);
}

/* The blank picture makes the SVG terminal forget its last colour, which `reset` does not. */
#define START_AFRESH "set output '/dev/null'\nclear\nunset output\nreset session\n"

/* Pictures for one gnuplot. */
typedef struct {
    arena_t *arena;
    const picture_t *pictures;
    size_t count;
} drawing_t;

static const char *join_scripts(const drawing_t *drawing)
{
    GString *script = arena_string(drawing->arena);
    for (const picture_t *picture = drawing->pictures; picture < drawing->pictures + drawing->count;
         picture++)
        g_string_append_printf(
            script,
            "%sset encoding utf8\nset terminal %s noenhanced font 'sans-serif,12' background rgb 'white'\n%s",
            script->len ? START_AFRESH : "", terminal(drawing->arena, picture), picture->chart->script->str);
    return script->str;
}

static void draw(void *context)
{
    const drawing_t *drawing = context;
    /* Without the name, gnuplot would read its input a byte at a time. */
    const char *const command[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    process_t *gnuplot = process_start(drawing->arena, command, join_scripts(drawing));
    if (!gnuplot)
        fail("cannot run gnuplot, which draws the plots: install it (gnuplot-nox on Debian)");
    const GString *bytes = process_read_all(gnuplot);
    bool succeeded = process_finish(gnuplot);
    const char *start = bytes->str, *end = start + bytes->len;
    for (size_t index = 0; index < drawing->count; index++) {
        /* Within an SVG file, gnuplot escapes every "<" of the text. */
        const char *next = index + 1 < drawing->count && start < end ? strstr(start + 1, "<?xml") : NULL;
        if (!next && (!succeeded || start == end || index + 1 < drawing->count)) {
            const char *last_line = strrchr(gnuplot->complaint, '\n');
            fail_at((place_t){.file = drawing->pictures[index].path}, "gnuplot failed: %s",
                    last_line ? last_line + strspn(last_line, "\n\t ") : gnuplot->complaint);
        }
        file_write(drawing->pictures[index].path, start, (size_t)((next ? next : end) - start));
        start = next;
    }
}

typedef struct {
    VECTOR(drawing_t) drawings;
    atomic_size_t next;
    atomic_bool failed;
    failure_t failure; /* the first */
} queue_t;

static void draw_queued(void *context)
{
    queue_t *queue = context;
    arena_t *arena = arena_new();
    for (size_t i; !queue->failed && (i = queue->next++) < queue->drawings.count; arena_clear(arena)) {
        failure_t failure;
        queue->drawings.items[i].arena = arena;
        if (!attempt(draw, &queue->drawings.items[i], &failure) && !atomic_exchange(&queue->failed, true))
            queue->failure = failure;
    }
    arena_free(arena);
}

void charts_write(const picture_t *pictures, size_t count)
{
    /* gnuplot would start that terminal before it read the script. */
    g_unsetenv("GNUTERM");
    arena_t *arena = arena_new();
    queue_t queue = {0};
    /* Starting gnuplot takes far longer than drawing an SVG, so those share a process. */
    drawing_t *drawing = NULL;
    for (const picture_t *picture = pictures; picture < pictures + count; picture++) {
        if (drawing && drawing->count < MOST_SHARING && drawing->pictures->format == CHART_SVG &&
            picture->format == CHART_SVG)
            drawing->count++;
        else
            *(drawing = VECTOR_ADD(arena, queue.drawings)) = (drawing_t){.pictures = picture, .count = 1};
    }
    threads_run(CLAMP(queue.drawings.count, 1, g_get_num_processors()), draw_queued, &queue);
    arena_free(arena);
    if (queue.failed)
        fail_again(&queue.failure);
}

void chart_write(const chart_t *chart, const char *path, chart_format_t format)
{
    charts_write(&(picture_t){chart, path, format}, 1);
}
