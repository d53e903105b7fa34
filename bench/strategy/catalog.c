#include "bench/strategy/catalog.h"

#include "bench/base/files.h"
#include "bench/results/names.h"
#include "bench/strategy/resolve.h"

struct catalog {
    arena_t *arena;
    GMutex lock;
    const char *folder;
    GHashTable *files;      /* by path */
    GHashTable *strategies; /* by CPU, path and settings */
};

typedef struct {
    catalog_t *catalog;
    const target_t *target;
    const char *path, *settings;
    const strategy_t *found;
} lookup_t;

catalog_t *catalog_new(arena_t *owner)
{
    arena_t *arena = arena_child(owner);
    catalog_t *catalog = ARENA_NEW(arena, catalog_t);
    catalog->arena = arena;
    catalog->folder = shared_path(arena, "strategies");
    catalog->files = arena_table(arena, g_str_hash, g_str_equal);
    catalog->strategies = arena_table(arena, g_str_hash, g_str_equal);
    g_mutex_init(&catalog->lock);
    return catalog;
}

static const strategy_file_t *open_file(void *context, const char *path)
{
    catalog_t *catalog = context;
    const strategy_file_t *file = g_hash_table_lookup(catalog->files, path);
    if (!file) {
        char *kept = arena_strdup(catalog->arena, path);
        file = header_parse(catalog->arena, kept, file_read_text(catalog->arena, kept));
        g_hash_table_insert(catalog->files, kept, (void *)file);
    }
    return file;
}

static const char *cpu_folder(catalog_t *catalog, arena_t *arena, const target_t *target)
{
    return arena_printf(arena, "%s/%s", catalog->folder, target->folder);
}

size_t catalog_file_length(const char *text)
{
    char path[PATH_MAX];
    for (size_t length = strnlen(text, sizeof path - 1); length > strcspn(text, "/."); length--) {
        if (!strchr(",:+", text[length]))
            continue;
        g_strlcpy(path, text, length + 1);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return length;
    }
    return 0;
}

/* A path may hold colons itself, so the settings start at the last run of `:name=value`. */
static const char *settings_of(const char *item)
{
    size_t file_length = catalog_file_length(item);
    if (file_length && (!item[file_length] || item[file_length] == ':'))
        return item + file_length;
    for (const char *colon = strchr(item, ':'); colon; colon = strchr(colon + 1, ':'))
        if (colon[1 + strcspn(colon + 1, "/.=")] != '/' && colon[1 + strcspn(colon + 1, "/.=")] != '.')
            return colon;
    return item + strlen(item);
}

bool catalog_is_path(const char *item)
{
    return item + strcspn(item, "/.") < settings_of(item);
}

/* The file that an item names, if there is one. A relative path starts from `base`. */
static const char *item_path(catalog_t *catalog, const target_t *target, const char *item, const char *base)
{
    arena_t *arena = catalog->arena;
    const char *name = arena_strndup(arena, item, (size_t)(settings_of(item) - item));
    if (catalog_is_path(item))
        return base && !g_path_is_absolute(name) ? arena_printf(arena, "%s/%s", base, name) : name;
    for (int kind = 0; kind < STRATEGY_RUNTIME; kind++) {
        const char *path = arena_printf(arena, "%s/%s/%s.asm", cpu_folder(catalog, arena, target),
                                        strategy_kind_names[kind], name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
    }
    return NULL;
}

static const strategy_t *load(catalog_t *catalog, const target_t *target, const char *path,
                              const char *settings, const property_t *named_by);

static void find_conventions(catalog_t *catalog, strategy_t *strategy, const property_t *named_by)
{
    arena_t *arena = catalog->arena;
    const property_t *list = strategy_property(strategy, "conventions");
    if (!list) {
        *VECTOR_ADD(arena, strategy->conventions) = strategy;
        return;
    }
    if (named_by)
        fail_at(named_by->place, "%s is itself a list of conventions", strategy->base_name);
    strategy_check_keys(strategy, CHOICES("conventions"));
    const char *base = arena_own(arena, g_path_get_dirname(list->place.file), g_free);
    for (char **item = arena_split(arena, list->value, " \t"); *item; item++) {
        const char *path = item_path(catalog, strategy->target, *item, base);
        const strategy_t *member =
            path ? load(catalog, strategy->target, path, settings_of(*item), list) : NULL;
        if (!member || member->kind != STRATEGY_FRAME || member->conventions.items[0] != member)
            fail_at(list->place, "%s is not a frame strategy for the %s with a convention of its own", *item,
                    strategy->target->name);
        *VECTOR_ADD(arena, strategy->conventions) = member;
    }
    if (strategy->conventions.count == 0)
        fail_at(list->place, "conventions: expected the names of frame strategies");
}

static const strategy_t *load(catalog_t *catalog, const target_t *target, const char *path,
                              const char *settings, const property_t *named_by)
{
    arena_t *arena = catalog->arena;
    settings += settings[0] == ':';
    char *key = arena_printf(arena, "%s\n%s\n%s", target->name, path, settings);
    void *known;
    if (g_hash_table_lookup_extended(catalog->strategies, key, NULL, &known))
        return known;

    strategy_t *strategy = strategy_resolve(arena, &(strategy_request_t){
                                                       .target = target,
                                                       .file = open_file(catalog, path),
                                                       .settings = settings,
                                                       .folder = cpu_folder(catalog, arena, target),
                                                       .open = open_file,
                                                       .context = catalog,
                                                   });
    if (strategy && strategy->kind == STRATEGY_FRAME)
        find_conventions(catalog, strategy, named_by);
    g_hash_table_insert(catalog->strategies, key, strategy);
    return strategy;
}

/* Without settings of its own, the path is an item. */
static void look_up(void *context)
{
    lookup_t *lookup = context;
    if (!lookup->settings) {
        lookup->settings = settings_of(lookup->path);
        lookup->path = item_path(lookup->catalog, lookup->target, lookup->path, NULL);
    }
    if (lookup->path)
        lookup->found = load(lookup->catalog, lookup->target, lookup->path, lookup->settings, NULL);
}

static const strategy_t *look_up_locked(lookup_t lookup)
{
    failure_t failure;
    g_mutex_lock(&lookup.catalog->lock);
    bool succeeded = attempt(look_up, &lookup, &failure);
    g_mutex_unlock(&lookup.catalog->lock);
    if (!succeeded)
        fail_again(&failure);
    return lookup.found;
}

const strategy_t *catalog_find(catalog_t *catalog, const target_t *target, const char *item)
{
    return look_up_locked((lookup_t){catalog, target, item, NULL, NULL});
}

place_t catalog_cpu_line(catalog_t *catalog, const char *item)
{
    const strategy_file_t *file =
        open_file(catalog, arena_strndup(catalog->arena, item, (size_t)(settings_of(item) - item)));
    VECTOR_EACH (line, file->lines)
        if (strcmp(line->property.key, "cpu") == 0)
            return line->property.place;
    return (place_t){file->path, 1, 0};
}

const strategy_t *catalog_vary(catalog_t *catalog, const strategy_t *strategy, const char *options)
{
    return look_up_locked((lookup_t){catalog, strategy->target, strategy->path, options, NULL});
}

strategy_list_t catalog_built_in(catalog_t *catalog, arena_t *arena, const target_t *target,
                                 strategy_kind_t kind)
{
    strategy_list_t list = {0};
    const char *folder =
        arena_printf(arena, "%s/%s", cpu_folder(catalog, arena, target), strategy_kind_names[kind]);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return list;
    string_list_t names = folder_list(arena, folder);
    VECTOR_EACH (name, names) {
        if (!file_has_extension(*name, ".asm"))
            continue;
        const char *path = arena_printf(arena, "%s/%s", folder, *name);
        const strategy_t *strategy = look_up_locked((lookup_t){catalog, target, path, "", NULL});
        if (strategy)
            *VECTOR_ADD(arena, list) = strategy;
    }
    return list;
}

const strategy_t *catalog_part(catalog_t *catalog, const target_t *target, const char *name)
{
    char path[PATH_MAX];
    g_snprintf(path, sizeof path, "%s/%s/parts/%s.inc", catalog->folder, target->folder, name);
    return look_up_locked((lookup_t){catalog, target, path, "", NULL});
}
