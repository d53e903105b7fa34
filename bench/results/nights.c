/* Locks a folder of nightly results, and names its files. */
#include "bench/results/nights.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/results/process.h"

#include <csv.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <time.h>

#define TIME_FORMAT "%Y-%m-%dT%H%M%SZ"

/* The kernel drops the lock however the process ends, so a killed run leaves none behind. */
void nights_lock(arena_t *arena, const char *folder)
{
    place_t place = {.file = folder};
    int descriptor = -1;
    if (g_mkdir_with_parents(folder, 0777) == 0)
        descriptor = open(arena_printf(arena, "%s/.lock", folder), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        fail_at(place, "cannot write: %s", g_strerror(errno));
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        fail_at(place, "cannot lock: %s",
                errno == EWOULDBLOCK ? "another nightly is running there" : g_strerror(errno));
}

/* NULL if there is none. Other files, such as those that a killed run was writing, are passed over. */
static const char *latest_name(arena_t *arena, const char *folder, time_t *when)
{
    string_list_t names = folder_list(arena, folder);
    while (names.count--) {
        const char *name = names.items[names.count];
        struct tm parts = {0};
        if (file_has_extension(name, ".csv") && strptime(name, TIME_FORMAT, &parts)) {
            *when = timegm(&parts);
            return name;
        }
    }
    return NULL;
}

const char *nights_latest(arena_t *arena, const char *folder)
{
    time_t when;
    const char *name = latest_name(arena, folder, &when);
    return name ? arena_own(arena, g_build_filename(folder, name, NULL), g_free) : NULL;
}

/* Two runs may start within a second, and a clock may be set back. */
const char *nights_next_stem(arena_t *arena, const char *folder, const char *commit)
{
    time_t when = time(NULL), latest;
    if (latest_name(arena, folder, &latest) && when <= latest)
        when = latest + 1;
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, TIME_FORMAT, gmtime_r(&when, &parts));
    const char *name = commit ? arena_printf(arena, "%s-%s", stamp, commit) : stamp;
    return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

void nights_append_versions(arena_t *arena, GString *out)
{
    static const char *const tools[] = {"cpp", "gnuplot"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        process_t *tool = process_start(arena, (const char *const[]){tools[i], "--version", NULL}, "");
        const char *version = tool ? process_read_all(tool)->str : "";
        if (!tool || !process_finish(tool))
            version = "missing";
        g_string_append_printf(out, "%s: %.*s\n", tools[i], (int)strcspn(version, "\n"), version);
    }
    g_string_append_printf(out, "glib: %u.%u.%u\nlibcsv: %d.%d.%d\n", glib_major_version, glib_minor_version,
                           glib_micro_version, CSV_MAJOR, CSV_MINOR, CSV_RELEASE);
}
