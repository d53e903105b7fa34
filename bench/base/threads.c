#include "bench/base/threads.h"

#include <glib.h>

typedef struct {
    void (*work)(void *context);
    void *context;
} job_t;

static void *start(void *argument)
{
    job_t *job = argument;
    job->work(job->context);
    return NULL;
}

void threads_run(size_t count, void (*work)(void *context), void *context)
{
    job_t job = {work, context};
    GThread **threads = g_new0(GThread *, count + 1);
    for (size_t index = 1; index < count; index++)
        threads[index] = g_thread_try_new("worker", start, &job, NULL);
    work(context);
    for (size_t index = 1; index < count; index++)
        if (threads[index])
            g_thread_join(threads[index]);
    g_free(threads);
}
