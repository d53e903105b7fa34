/* Runs gnuplot on charts. It exits 0 on a full disk, so it draws into a pipe and the file is written here. */
#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/base/threads.h"
#include "bench/plot/chart.h"
#include "bench/results/process.h"

#include <stdatomic.h>

enum { PIXELS_PER_INCH = 96 };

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

typedef struct {
    arena_t *arena;
    const picture_t *picture;
} drawing_t;

static void draw(void *context)
{
    arena_t *arena = ((drawing_t *)context)->arena;
    const picture_t *picture = ((drawing_t *)context)->picture;
    const char *script = arena_printf(
        arena,
        "set encoding utf8\nset terminal %s noenhanced font 'sans-serif,12' background rgb 'white'\n%s",
        terminal(arena, picture), picture->chart->script->str);
    process_t *gnuplot =
        process_start(arena, (const char *const[]){"gnuplot", "--default-settings", NULL}, script);
    if (!gnuplot)
        fail("cannot run gnuplot, which draws the plots: install it (gnuplot-nox on Debian)");
    const GString *bytes = process_read_all(gnuplot);
    if (!process_finish(gnuplot) || !bytes->len) {
        const char *last_line = strrchr(gnuplot->complaint, '\n');
        fail_at((place_t){.file = picture->path}, "gnuplot failed: %s",
                last_line ? last_line + strspn(last_line, "\n\t ") : gnuplot->complaint);
    }
    file_write(picture->path, bytes->str, bytes->len);
}

typedef struct {
    const picture_t *pictures;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
    failure_t failure; /* the first */
} queue_t;

static void draw_queued(void *context)
{
    queue_t *queue = context;
    arena_t *arena = arena_new();
    for (size_t i; !queue->failed && (i = queue->next++) < queue->count; arena_clear(arena)) {
        failure_t failure;
        if (!attempt(draw, &(drawing_t){arena, &queue->pictures[i]}, &failure) &&
            !atomic_exchange(&queue->failed, true))
            queue->failure = failure;
    }
    arena_free(arena);
}

void charts_write(const picture_t *pictures, size_t count)
{
    /* gnuplot would start that terminal before it read the script. */
    g_unsetenv("GNUTERM");
    queue_t queue = {.pictures = pictures, .count = count};
    threads_run(CLAMP(count, 1, g_get_num_processors()), draw_queued, &queue);
    if (queue.failed)
        fail_again(&queue.failure);
}

void chart_write(const chart_t *chart, const char *path, chart_format_t format)
{
    charts_write(&(picture_t){chart, path, format}, 1);
}
