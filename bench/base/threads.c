#include "bench/base/threads.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>

enum { STACK_BYTES = 8 << 20 }; /* enough for the deepest input within the limits */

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

bool threads_run_first(void (*work)(void *context), void *context)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);

    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur >= STACK_BYTES) {
        work(context);
        return true;
    }
    job_t job = {work, context};
    GThread *thread = g_thread_try_new("first", start, &job, NULL);
    if (!thread)
        return false;
    /* Signals are for the thread that does the work, which may put them off. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    g_thread_join(thread);
    return true;
}
