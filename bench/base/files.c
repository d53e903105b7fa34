#include "bench/base/files.h"

#include "bench/base/failure.h"
#include "bench/base/limits.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn static void fail_on(const char *path, const char *action, int error)
{
    fail_at((place_t){.file = path}, "cannot %s: %s", action, g_strerror(error));
}

/* The real paths of the files that this process has read. Any stage may read one, on any thread, so only here
 * can an output be kept from replacing it. */
static GHashTable *inputs;
G_LOCK_DEFINE_STATIC(inputs);

static void note_input(const char *path)
{
    char *real = realpath(path, NULL);
    G_LOCK(inputs);
    if (!inputs)
        inputs = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    if (real)
        g_hash_table_add(inputs, real);
    G_UNLOCK(inputs);
}

static bool is_input(const char *path)
{
    char *real = realpath(path, NULL);
    G_LOCK(inputs);
    bool found = real && inputs && g_hash_table_contains(inputs, real);
    G_UNLOCK(inputs);
    free(real);
    return found;
}

void file_check_ordinary(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0)
        fail_on(path, "read", errno);
    if (S_ISDIR(info.st_mode))
        fail_on(path, "read", EISDIR);
    if (!S_ISREG(info.st_mode))
        fail_at((place_t){.file = path}, "is a pipe or a device; save its contents in a file first");
}

char *file_read(arena_t *arena, const char *path, size_t limit_bytes, size_t *length)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        fail_on(path, "read", errno);
    note_input(path);
    struct stat info;
    bool too_long = fstat(fileno(stream), &info) == 0 && (size_t)info.st_size > limit_bytes;

    /* Read in pieces, since a pipe has no size and may have no end. */
    GString *bytes = arena_string(arena);
    char piece[1 << 16];
    for (size_t count; !too_long && (count = fread(piece, 1, sizeof piece, stream)) > 0;) {
        g_string_append_len(bytes, piece, (gssize)count);
        too_long = bytes->len > limit_bytes;
    }
    int error = ferror(stream) ? errno : 0;
    fclose(stream);
    if (error)
        fail_on(path, "read", error);
    if (too_long)
        fail_at((place_t){.file = path}, "larger than the limit of %zu MiB", limit_bytes >> 20);
    *length = bytes->len;
    return bytes->str;
}

char *text_normalize(arena_t *arena, const char *name, const char *bytes, size_t length)
{
    const char *next = bytes, *end = bytes + length;
    if (length >= 3 && memcmp(next, "\xEF\xBB\xBF", 3) == 0)
        next += 3;
    /* CP/M and DOS tools pad the end with Ctrl-Z, and editors then add a line end. */
    for (const char *tail = end; tail > next && strchr("\x1A\r\n", tail[-1]); tail--)
        if (tail[-1] == '\x1A')
            end = tail - 1;

    char *text = arena_alloc(arena, length + 2), *out = text;
    if (next < end && !memchr(next, '\r', (size_t)(end - next)) &&
        !memchr(next, '\0', (size_t)(end - next))) {
        out = mempcpy(out, next, (size_t)(end - next));
        next = end;
    }
    for (uint32_t line = 1; next < end; next++) {
        if (*next == '\0')
            fail_at(((place_t){name, line, 0}),
                    "has a NUL byte, so it is binary or UTF-16: save it as UTF-8");
        if (*next == '\r' && next + 1 < end && next[1] == '\n')
            continue;
        *out = *next == '\r' ? '\n' : *next;
        line += *out++ == '\n';
    }
    if (out > text && out[-1] != '\n')
        *out = '\n';
    return text;
}

char *file_read_text(arena_t *arena, const char *path)
{
    file_check_ordinary(path);
    size_t length;
    const char *bytes = file_read(arena, path, LIMIT_SOURCE_BYTES, &length);
    return text_normalize(arena, path, bytes, length);
}

/* /dev/stdout is a link to the file that the shell opened, perhaps to append to it. */
static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static bool is_stream(const char *path)
{
    struct stat info;
    return is_standard_output(path) || (stat(path, &info) == 0 && !S_ISREG(info.st_mode));
}

static void write_stream(const char *path, const void *bytes, size_t length)
{
    bool standard = is_standard_output(path);
    FILE *stream = standard ? stdout : fopen(path, "wbe");
    if (!stream)
        fail_on(path, "write", errno);
    bool written = fwrite(bytes, 1, length, stream) == length;
    if ((standard ? fflush(stream) : fclose(stream)) != 0 || !written)
        fail_on(standard ? "standard output" : path, "write", errno);
}

/* GLib would replace a symbolic link, not the file that it names, which need not exist yet. */
static char *follow_links(const char *path)
{
    enum { MAX_LINKS = 40 };
    char *followed = g_strdup(path), *link;
    for (int count = 0; count < MAX_LINKS && (link = g_file_read_link(followed, NULL)); count++) {
        char *folder = g_path_get_dirname(followed);
        g_free(followed);
        followed = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
        g_free(folder);
        g_free(link);
    }
    return followed;
}

/* Ctrl-C waits for this, so that it leaves no temporary file. */
static GError *replace(const char *path, const void *bytes, size_t length)
{
    struct stat old;
    int mode = stat(path, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    char *followed = follow_links(path);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    GError *error = NULL;
    g_file_set_contents_full(followed, bytes, (gssize)length,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode, &error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    g_free(followed);
    return error;
}

static void check_replaceable(const char *path)
{
    if (is_input(path))
        fail_at((place_t){.file = path}, "is one of this command's inputs; give the output another name");
    if (access(path, W_OK) != 0 && errno != ENOENT)
        fail_on(path, "write", errno);
}

void file_write(const char *path, const void *bytes, size_t length)
{
    if (is_stream(path)) {
        write_stream(path, bytes, length);
        return;
    }
    check_replaceable(path);
    GError *error = replace(path, bytes, length);
    if (error) {
        /* GLib's message names its temporary file and ends with the reason. */
        char reason[256];
        const char *colon = strrchr(error->message, ':');
        g_strlcpy(reason, colon ? colon + 2 : error->message, sizeof reason);
        g_error_free(error);
        fail_at((place_t){.file = path}, "cannot write: %s", reason);
    }
}

void file_check_writable(arena_t *arena, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        fail_on(path, "write", EISDIR);
    if (is_stream(path))
        return;
    check_replaceable(path);
    const char *followed = arena_own(arena, follow_links(path), g_free);
    if (access(arena_own(arena, g_path_get_dirname(followed), g_free), W_OK) != 0)
        fail_on(path, "write", errno);
}

bool file_has_extension(const char *path, const char *extensions)
{
    const char *extension = strrchr(path, '.');
    if (!extension)
        return false;
    size_t length = strlen(extension);
    for (const char *next = strchr(extensions, '.'); next; next = strchr(next + 1, '.'))
        if (strcspn(next, " ") == length && g_ascii_strncasecmp(next, extension, length) == 0)
            return true;
    return false;
}

const char *file_base_name(arena_t *arena, const char *path)
{
    return arena_own(arena, g_path_get_basename(path), g_free);
}

const char *file_bare_name(arena_t *arena, const char *path)
{
    const char *name = file_base_name(arena, path), *extension = strrchr(name, '.');
    return extension && extension > name ? arena_strndup(arena, name, (size_t)(extension - name)) : name;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

string_list_t folder_list(arena_t *arena, const char *path)
{
    GDir *folder = g_dir_open(path, 0, NULL);
    if (!folder)
        fail_on(path, "read", errno);
    string_list_t names = {0};
    for (const char *name; (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            *VECTOR_ADD(arena, names) = arena_strdup(arena, name);
    g_dir_close(folder);
    VECTOR_SORT(names, compare_names);
    return names;
}

const char *shared_path(arena_t *arena, const char *relative)
{
    char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        fail("cannot find the program's own folder");
    arena_own(arena, program, g_free);
    return arena_printf(arena, "%.*s/share/%s", (int)(strrchr(program, '/') - program), program, relative);
}
