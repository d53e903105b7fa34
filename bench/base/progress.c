#include "bench/base/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { REDRAW_MICROSECONDS = 100000 };

void progress_begin(progress_t *progress, const char *what, size_t total)
{
    *progress = (progress_t){.what = what, .total = total, .shown = isatty(STDERR_FILENO)};
    g_mutex_init(&progress->lock);
}

void progress_advance(progress_t *progress, size_t count)
{
    if (!progress->shown)
        return;
    g_mutex_lock(&progress->lock);
    progress->done += count;
    gint64 now = g_get_monotonic_time();
    if (now - progress->drawn_at >= REDRAW_MICROSECONDS) {
        progress->drawn_at = now;
        fprintf(stderr, "\r\033[K%zu of %zu %s (%zu%%)", progress->done, progress->total, progress->what,
                100 * progress->done / MAX(progress->total, 1));
    }
    g_mutex_unlock(&progress->lock);
}

void progress_end(progress_t *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    g_mutex_clear(&progress->lock);
}
