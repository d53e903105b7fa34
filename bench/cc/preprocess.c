/* Runs cpp as a child process, cut off from the host's headers, macros and environment, and with limits that
 * stop a runaway macro. Its first error is reworded as ours are. */
#include "bench/cc/preprocess.h"

#include "bench/base/files.h"
#include "bench/base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_MEMORY_BYTES = 1 << 30, CHILD_CPU_SECONDS = 10, CHILD_WAIT_SECONDS = 30 };

enum { CANNOT_RUN = 127 }; /* as in a shell */

/* A relative path that cpp would take for an option or a file of options gets a prefix. */
static const char *as_operand(arena_t *arena, const char *path)
{
    return path[0] == '-' || path[0] == '@' ? arena_printf(arena, "./%s", path) : path;
}

static char **command_line(arena_t *arena, const target_t *target, const cc_input_t *input, const char *path)
{
    string_list_t words = {0};
    for (char **word = arena_split(arena,
                                   "cpp -x c -std=gnu99 -undef -nostdinc -ffreestanding -fsigned-char -dD "
                                   "-Werror=date-time -Wfatal-errors -ftrack-macro-expansion=0 "
                                   "-fno-diagnostics-show-caret -D__STACKBENCH__ -isystem",
                                   " ");
         *word; word++)
        *VECTOR_ADD(arena, words) = *word;
    *VECTOR_ADD(arena, words) = shared_path(arena, "include");
    *VECTOR_ADD(arena, words) = arena_printf(arena, "-D__CHAR_BIT__=%u", 8 * target->data_cell_bytes);
    *VECTOR_ADD(arena, words) = arena_printf(arena, "-D__POINTER_BITS__=%u", 8 * target->pointer_bytes);
    VECTOR_EACH (folder, input->include_folders)
        *VECTOR_ADD(arena, words) = arena_printf(arena, "-I%s", **folder ? as_operand(arena, *folder) : ".");
    VECTOR_EACH (definition, input->definitions) {
        if (!g_ascii_isalpha(**definition) && **definition != '_')
            fail_usage("-D needs NAME or NAME=VALUE, found \"%s\"", *definition);
        *VECTOR_ADD(arena, words) = arena_printf(arena, "-D%s", *definition);
    }
    VECTOR_EACH (param, input->params)
        *VECTOR_ADD(arena, words) = arena_printf(arena, "-D%s=%" PRId64, param->name, param->value);
    *VECTOR_ADD(arena, words) = path ? as_operand(arena, path) : "-";
    *VECTOR_ADD(arena, words) = NULL;
    return (char **)words.items;
}

static void limit_child(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LIMIT_SOURCE_BYTES, LIMIT_SOURCE_BYTES});
    setrlimit(RLIMIT_CPU, &(struct rlimit){CHILD_CPU_SECONDS, CHILD_CPU_SECONDS});
    setrlimit(RLIMIT_AS, &(struct rlimit){CHILD_MEMORY_BYTES, CHILD_MEMORY_BYTES});
    alarm(CHILD_WAIT_SECONDS);
}

/* If the program was started with a standard descriptor closed, `from` may be that very one. */
static bool redirect(int from, int to)
{
    return (from == to ? fcntl(to, F_SETFD, 0) : dup2(from, to)) >= 0;
}

/* Output goes to files in memory, since the limit on a file's size does not apply to a pipe. */
static int open_capture(void)
{
    int descriptor = memfd_create("cpp", MFD_CLOEXEC);
    if (descriptor < 0)
        fail("cannot run cpp: %s", g_strerror(errno));
    return descriptor;
}

static char *close_capture(arena_t *arena, int descriptor)
{
    size_t bytes = (size_t)MAX(lseek(descriptor, 0, SEEK_END), 0);
    char *text = arena_alloc(arena, bytes + 1);
    ssize_t bytes_read = pread(descriptor, text, bytes, 0);
    close(descriptor);
    if (bytes_read != (ssize_t)bytes)
        fail("cannot read the output of cpp");
    return text;
}

static bool is_library_header(const char *name)
{
    static const char *const headers[] = {
        "assert.h", "ctype.h",  "errno.h", "float.h",  "inttypes.h", "locale.h", "math.h",  "setjmp.h",
        "signal.h", "stdarg.h", "stdio.h", "stdlib.h", "string.h",   "time.h",   "wchar.h", NULL};
    return g_strv_contains(headers, name);
}

static _Noreturn void report(arena_t *arena, const char *path, const char *errors)
{
    char **parts = arena_own(arena,
                             g_regex_split_simple("^(.*?)(?::(\\d+))?(?::\\d+)?: (?:fatal )?error: (.*)$",
                                                  errors, G_REGEX_MULTILINE | G_REGEX_RAW, 0),
                             (GDestroyNotify)g_strfreev);
    if (g_strv_length(parts) < 4 || strcmp(parts[1], "cpp") == 0)
        fail_at(
            (place_t){.file = path},
            "preprocessing did not finish within the limits of %d MiB of text, %d MiB of memory and %d seconds, or those of ulimit",
            LIMIT_SOURCE_BYTES >> 20, CHILD_MEMORY_BYTES >> 20, CHILD_CPU_SECONDS);
    place_t place = {.file = parts[1], .line = (uint32_t)g_ascii_strtoull(parts[2], NULL, 10)};
    char *message = parts[3];
    if (g_str_has_suffix(message, ": No such file or directory")) {
        *strrchr(message, ':') = '\0';
        if (is_library_header(message))
            fail_at(
                place,
                "<%s> is not available: there is no C library, only stdint.h, stdbool.h, stddef.h and limits.h",
                message);
        fail_at(place, "cannot find the header %s; -I names a folder to search", message);
    }
    char *advice = strstr(message, " (use -f"); /* an option of cpp's, which cannot be given here */
    if (advice)
        *advice = '\0';
    fail_at(place, "%s", message);
}

/* Gives the exit status. posix_spawn cannot set limits, and fork would copy the page tables of the whole
 * sweep and hold up its other threads. Until the exec, the child makes only system calls. */
static int run_child(const char *program, char **words, char **environment, const int descriptors[3])
{
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    pid_t child = vfork();
    if (child == 0) {
        limit_child();
        if (redirect(descriptors[0], STDIN_FILENO) && redirect(descriptors[1], STDOUT_FILENO) &&
            redirect(descriptors[2], STDERR_FILENO))
            execve(program, words, environment);
        _exit(CANNOT_RUN);
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    int status = W_EXITCODE(CANNOT_RUN, 0);
    if (child > 0)
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status;
}

/* Reads the file, or else the script. NULL if cpp finds fault with it. */
static char *run_cpp(arena_t *arena, const target_t *target, const cc_input_t *input, const char *path,
                     const char *script, const char **errors)
{
    char **words = command_line(arena, target, input, path);
    const char *program = arena_own(arena, g_find_program_in_path(words[0]), g_free),
               *search_path = g_getenv("PATH");
    char *environment[] = {arena_printf(arena, "PATH=%s", search_path ? search_path : "/usr/bin"), NULL};
    const int descriptors[] = {open_capture(), open_capture(), open_capture()};
    int status = W_EXITCODE(CANNOT_RUN, 0);
    if (pwrite(descriptors[0], script, strlen(script), 0) != (ssize_t)strlen(script))
        status = W_EXITCODE(EXIT_FAILURE, 0);
    else if (program)
        status = run_child(program, words, environment, descriptors);
    close(descriptors[0]);
    char *text = close_capture(arena, descriptors[1]);
    *errors = close_capture(arena, descriptors[2]);
    if (status == W_EXITCODE(CANNOT_RUN, 0))
        fail("cannot run cpp, the C preprocessor, which C workloads need; it is in Debian's package cpp");
    return status == 0 ? text : NULL;
}

const char *cc_preprocess(arena_t *arena, const target_t *target, const cc_input_t *input, const char *path)
{
    /* cpp reads the file again; this gives our own errors for one that is missing or is not text. */
    file_read_text(arena, path);

    const char *errors, *text = run_cpp(arena, target, input, path, "", &errors);
    if (!text)
        report(arena, path, errors);
    return text;
}

char *cc_try_preprocess_script(arena_t *arena, const target_t *target, const cc_input_t *input,
                               const char *script)
{
    const char *errors;
    return run_cpp(arena, target, input, NULL, script, &errors);
}

/* Whether the name occurs anywhere but in comments, strings and the lines that give its default. */
static bool mentions(arena_t *arena, const char *text, const char *name)
{
    char *escaped = arena_own(arena, g_regex_escape_string(name, -1), g_free);
    const char *skipped = "/\\*(?s:.*?)\\*/|//.*|\"(?:[^\"\\\\\\n]|\\\\.)*+\"|#\\s*(?:ifndef|define)\\s+\\w+";
    return g_regex_match_simple(arena_printf(arena, "(?:%s)(*SKIP)(*FAIL)|\\b%s\\b", skipped, escaped), text,
                                G_REGEX_RAW, 0);
}

void cc_require_params_used(arena_t *arena, const cc_input_t *input, const string_list_t *files)
{
    VECTOR_EACH (param, input->params) {
        bool used = false;
        VECTOR_EACH (file, *files)
            used = used || mentions(arena, file_read_text(arena, *file), param->name);
        if (!used)
            fail_at((place_t){.file = input->files.items[0]}, "the program does not use the parameter %s",
                    param->name);
    }
}
