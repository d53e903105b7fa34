/* Child processes. Their input and errors go through files in memory, so only their output is a pipe
 * and neither side can block the other. */
#include "bench/results/process.h"

#include "bench/base/failure.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMPLAINT_BYTES = 4096 };

static int memory_file(const char *text)
{
    size_t length = strlen(text);
    errno = EFBIG; /* a short write sets none */
    int descriptor = memfd_create("stackbench", MFD_CLOEXEC);
    if (descriptor < 0 || pwrite(descriptor, text, length, 0) != (ssize_t)length)
        fail("cannot make a temporary file: %s", g_strerror(errno));
    return descriptor;
}

/* Closing the pipe stops a child that still has something to write. */
static int reap(process_t *process)
{
    int status = -1;
    fclose(process->output);
    process->output = NULL;
    waitpid(process->id, &status, 0);
    return status;
}

static void abandon(void *object)
{
    process_t *process = object;
    if (process->output) {
        reap(process);
        close(process->errors_descriptor);
    }
}

process_t *process_start(arena_t *arena, const char *const *arguments, const char *input)
{
    process_t *process = arena_own(arena, ARENA_NEW(arena, process_t), abandon);
    process->arena = arena;
    process->errors_descriptor = memory_file("");
    int input_descriptor = memory_file(input), output_descriptor;
    /* These flags let GLib use posix_spawn, whose cost does not grow with the rows in memory. */
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        G_SPAWN_CLOEXEC_PIPES;
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, arguments, NULL, flags, NULL, NULL, input_descriptor, -1, process->errors_descriptor, NULL,
        NULL, 0, &process->id, NULL, &output_descriptor, NULL, NULL);
    close(input_descriptor);
    if (!started) {
        close(process->errors_descriptor);
        return NULL;
    }
    process->output = fdopen(output_descriptor, "rb");
    return process;
}

GString *process_read_all(process_t *process)
{
    GString *output = arena_string(process->arena);
    char piece[1 << 16];
    for (size_t count; (count = fread(piece, 1, sizeof piece, process->output)) > 0;)
        g_string_append_len(output, piece, (gssize)count);
    return output;
}

bool process_finish(process_t *process)
{
    int status = reap(process);
    char *complaint = arena_alloc(process->arena, COMPLAINT_BYTES);
    bool complained = pread(process->errors_descriptor, complaint, COMPLAINT_BYTES - 1, 0) > 0;
    close(process->errors_descriptor);
    process->complaint = complained ? g_strstrip(complaint) : "it gave no reason";
    return status == 0;
}
