/* Finds the command, runs it, and makes sure that what it printed was written. */
#include "bench/base/failure.h"
#include "bench/base/threads.h"
#include "bench/commands/help.h"
#include "bench/results/names.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static const command_t *const commands[] = {
    &sweep_command, &run_command,     &build_command,   &profile_command, &tune_command, &plot_command,
    &diff_command,  &history_command, &nightly_command, &merge_command,   &list_command, NULL,
};

typedef struct {
    arena_t *arena;
    int argc;
    char **argv;
    int status;
} invocation_t;

static const command_t *find_command(arena_t *arena, const char *name)
{
    string_list_t names = {0};
    *VECTOR_ADD(arena, names) = "--help";
    *VECTOR_ADD(arena, names) = "--version";
    for (const command_t *const *command = commands; *command; command++) {
        if (g_str_equal((*command)->name, name))
            return *command;
        *VECTOR_ADD(arena, names) = (*command)->name;
    }
    fail_usage("no command \"%s\"; the nearest is %s", name, name_nearest(name, names));
}

static int dispatch(arena_t *arena, int argc, char **argv)
{
    if (argc < 2) {
        help_print_overview(stderr, commands);
        fail_usage("no command given");
    }
    const char *word = argv[1];
    if (g_str_equal(word, "help") && argc > 2) {
        help_print_command(arena, find_command(arena, argv[2]));
    } else if (g_str_equal(word, "help") || g_str_equal(word, "--help") || g_str_equal(word, "-h")) {
        help_print_overview(stdout, commands);
    } else if (g_str_equal(word, "--version")) {
        puts("stackbench " STACKBENCH_VERSION);
    } else if (g_str_equal(word, "--manual")) {
        help_print_manual(arena, commands);
    } else if (g_str_equal(word, "--completion")) {
        help_print_completion(arena, commands);
    } else {
        const command_t *command = find_command(arena, word);
        arguments_t arguments = arguments_parse(arena, command, argc - 1, argv + 1);
        if (!arguments.wants_help)
            return command->run(arena, &arguments);
        help_print_command(arena, command);
    }
    return EXIT_FINE;
}

static void invoke(void *context)
{
    invocation_t *invocation = context;
    invocation->status = dispatch(invocation->arena, invocation->argc, invocation->argv);
    if (fflush(stdout) != 0)
        fail("standard output: cannot write: %s", g_strerror(errno));
    if (ferror(stdout))
        fail("standard output: cannot write");
}

static void invoke_and_report(void *context)
{
    invocation_t *invocation = context;
    failure_t failure;
    if (!attempt(invoke, invocation, &failure))
        invocation->status = failure_report(&failure);
}

_Noreturn static void leave_for_lack_of_memory(void)
{
    fputs("stackbench: out of memory\n", stderr);
    _exit(EXIT_FAILURE);
}

/* GLib would dump core when an allocation fails. */
static void handle_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *context)
{
    if (strstr(message, "failed to allocate"))
        leave_for_lack_of_memory();
    g_log_default_handler(domain, level, message, context);
}

int main(int argc, char **argv)
{
    /* Past `ulimit -f` a write then fails like any other, and its temporary file is removed. */
    signal(SIGXFSZ, SIG_IGN);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, handle_glib_error, NULL);

    invocation_t invocation = {arena_new(), argc, argv, EXIT_FINE};
    if (!threads_run_first(invoke_and_report, &invocation))
        leave_for_lack_of_memory();
    arena_free(invocation.arena);
    return invocation.status;
}
