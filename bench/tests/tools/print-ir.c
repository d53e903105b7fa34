/* print-ir [--run] CPU [NAME=VALUE...] FILE...
 * Compiles the files as one C program, with those parameters, and verifies its intermediate form. Prints that
 * form or, with --run, the answer that it gives when it is interpreted. */
#include "bench/cc/cc.h"
#include "bench/ir/inspect.h"
#include "bench/tests/support/interpret.h"

#include <stdio.h>

typedef struct {
    arena_t *arena;
    char **words;
} job_t;

static void work(void *context)
{
    const job_t *job = context;
    arena_t *arena = job->arena;
    char **words = job->words;
    bool runs = *words && strcmp(*words, "--run") == 0;
    words += runs;
    const target_t *target = *words ? target_find(*words++) : NULL;
    cc_input_t input = {0};
    for (; *words; words++) {
        char **parts = arena_split(arena, *words, "=");
        if (parts[0] && parts[1])
            *VECTOR_ADD(arena, input.params) = (param_t){parts[0], g_ascii_strtoll(parts[1], NULL, 0)};
        else
            *VECTOR_ADD(arena, input.files) = *words;
    }
    if (!target || !input.files.count)
        fail_usage("usage: print-ir [--run] CPU [NAME=VALUE...] FILE...");

    string_list_t files_read = {0};
    const ir_program_t *program = cc_compile(arena, target, &input, &files_read);
    GString *text = arena_string(arena);
    if (!runs)
        ir_print(text, program);
    fputs(text->str, stdout);
    const char *breach = ir_verify(arena, program);
    if (breach)
        fail("%s", breach);
    if (runs)
        printf("0x%04X\n", interpret(arena, program));
}

int main(int count G_GNUC_UNUSED, char **words)
{
    failure_t failure;
    job_t job = {arena_new(), words + 1};
    bool succeeded = attempt(work, &job, &failure);
    arena_free(job.arena);
    return succeeded ? 0 : failure_report(&failure);
}
