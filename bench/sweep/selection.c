#include "bench/sweep/selection.h"

#include "bench/results/names.h"
#include "bench/strategy/mix.h"

target_list_t select_targets(arena_t *arena, const char *list)
{
    string_list_t names = {0};
    for (size_t index = 0; index < TARGET_COUNT; index++)
        *VECTOR_ADD(arena, names) = targets[index].name;
    names = names_select(arena, "--cpu", list ? arena_own(arena, g_ascii_strdown(list, -1), g_free) : NULL,
                         names);
    target_list_t chosen = {0};
    VECTOR_EACH (name, names)
        *VECTOR_ADD(arena, chosen) = target_find(*name);
    return chosen;
}

string_list_t select_items(arena_t *arena, const char *list)
{
    string_list_t items = {0};
    while (*list) {
        size_t file_length = catalog_file_length(list),
               length = file_length + strcspn(list + file_length, ",");
        char *item = arena_strndup(arena, list, length);
        list += length + (list[length] == ',');
        if (!file_length)
            g_strstrip(item);
        const char **last = items.count ? &items.items[items.count - 1] : NULL;
        if (last && !file_length && strchr(*last, ':') && item[strcspn(item, ":/.=")] == '=')
            *last = arena_printf(arena, "%s:%s", *last, item);
        else if (item[0])
            *VECTOR_ADD(arena, items) = item;
    }
    return items;
}

/* Rows are told apart by name, so two files may not share one. */
static void add(arena_t *arena, selected_list_t *list, selected_t selected)
{
    const strategy_t *strategy = selected.strategy;
    VECTOR_EACH (earlier, *list) {
        if (strcmp(earlier->strategy->name, strategy->name) != 0)
            continue;
        if (strcmp(earlier->strategy->text_hash, strategy->text_hash) != 0)
            fail_usage("%s and %s are both named %s; rename one of the files",
                       earlier->strategy->built_in ? "a built-in strategy" : earlier->strategy->path,
                       strategy->built_in ? "a built-in strategy" : strategy->path, strategy->name);
        earlier->flat_only &= selected.flat_only;
        return;
    }
    *VECTOR_ADD(arena, *list) = selected;
}

static void add_with_variants(arena_t *arena, catalog_t *catalog, selected_list_t *list,
                              const strategy_t *strategy)
{
    add(arena, list, (selected_t){strategy, false});
    VECTOR_EACH (property, strategy->properties) {
        bool flat_only = strcmp(property->key, "sweep-flat") == 0;
        if (flat_only || strcmp(property->key, "sweep") == 0)
            add(arena, list, (selected_t){catalog_vary(catalog, strategy, property->value), flat_only});
    }
}

selected_list_t select_defaults(arena_t *arena, catalog_t *catalog, const target_t *target,
                                strategy_kind_t kind)
{
    selected_list_t list = {0};
    strategy_list_t built_in = catalog_built_in(catalog, arena, target, kind);
    VECTOR_EACH (strategy, built_in)
        add_with_variants(arena, catalog, &list, *strategy);
    return list;
}

typedef struct {
    arena_t *arena;
    catalog_t *catalog;
    bool banks;
    const target_t *target;
    const char *item;
    selected_list_t *list;
    bool matched;
} selector_t;

static bool kind_is_wanted(const selector_t *selector, strategy_kind_t kind)
{
    return kind != STRATEGY_RUNTIME && (kind == STRATEGY_BANK) == selector->banks;
}

static bool is_glob(const char *item)
{
    return !catalog_is_path(item) && strpbrk(item, "*?[");
}

/* A tool chain runs only when named, which `sdcc-*` does and `*` does not. */
static void select_glob(selector_t *selector)
{
    for (strategy_kind_t kind = 0; kind < STRATEGY_KIND_COUNT; kind++) {
        if (!kind_is_wanted(selector, kind) ||
            (kind == STRATEGY_TOOLCHAIN && strcspn(selector->item, "*?[") < 2))
            continue;
        selected_list_t defaults =
            select_defaults(selector->arena, selector->catalog, selector->target, kind);
        VECTOR_EACH (selected, defaults) {
            if (name_matches(selector->item, selected->strategy->name)) {
                add(selector->arena, selector->list, *selected);
                selector->matched = true;
            }
        }
    }
}

_Noreturn static void refuse_kind(const selector_t *selector, const strategy_t *strategy)
{
    place_t place = strategy->built_in ? NOWHERE : strategy_property(strategy, "kind")->place;
    if (strategy->kind == STRATEGY_RUNTIME)
        fail_at(place, "kind: expected frame, bank, forth or toolchain; `runtime` is for a CPU's own parts");
    fail_as(FAILURE_USAGE, place, "%s is a %s strategy; give it to %s", selector->item,
            strategy_kind_names[strategy->kind], selector->banks ? "--strategy" : "--bank");
}

static void select_named(void *context)
{
    selector_t *selector = context;
    const strategy_t *strategy =
        mix_is_named(selector->item)
            ? mix_find(selector->arena, selector->catalog, selector->target, selector->item)
            : catalog_find(selector->catalog, selector->target, selector->item);
    if (strategy && !kind_is_wanted(selector, strategy->kind))
        refuse_kind(selector, strategy);
    if (strategy) {
        add(selector->arena, selector->list, (selected_t){strategy, false});
        selector->matched = true;
    }
}

_Noreturn static void refuse_item(selector_t *selector, target_list_t chosen)
{
    const char *option = selector->banks ? "--bank" : "--strategy";
    const char *cpus = chosen.count == 1 ? chosen.items[0]->name : "chosen CPUs";
    if (catalog_is_path(selector->item))
        fail_as(FAILURE_USAGE, catalog_cpu_line(selector->catalog, selector->item),
                "the file's `cpu:` line does not name the %s", cpus);
    string_list_t names = {0};
    VECTOR_EACH (target, chosen) {
        for (strategy_kind_t kind = 0; kind < STRATEGY_KIND_COUNT; kind++) {
            if (!kind_is_wanted(selector, kind))
                continue;
            selected_list_t defaults = select_defaults(selector->arena, selector->catalog, *target, kind);
            VECTOR_EACH (selected, defaults)
                *VECTOR_ADD(selector->arena, names) = selected->strategy->name;
        }
    }
    if (names.count == 0)
        fail_usage("%s: there are no strategies for the %s", option, cpus);
    fail_usage("%s: nothing matches \"%s\" on the %s; the nearest is \"%s\"", option, selector->item, cpus,
               name_nearest(selector->item, names));
}

/* An option that one CPU's file lacks is a mistake only if every CPU's does. */
static void select_item(selector_t *selector, target_list_t chosen, selection_t *selection)
{
    failure_t failure = {.kind = FAILURE_INPUT};
    selector->matched = false;
    VECTOR_EACH (target, chosen) {
        selector->target = *target;
        selector->list = &selection->of_target[*target - targets];
        if (is_glob(selector->item))
            select_glob(selector);
        else if (!attempt(select_named, selector, &failure) &&
                 (failure.kind != FAILURE_USAGE || !strchr(selector->item, ':')))
            fail_again(&failure);
    }
    if (!selector->matched && failure.kind == FAILURE_USAGE)
        fail_again(&failure);
    if (!selector->matched)
        refuse_item(selector, chosen);
}

selection_t select_strategies(arena_t *arena, catalog_t *catalog, target_list_t chosen, const char *list,
                              bool banks)
{
    selection_t selection = {0};
    selector_t selector = {.arena = arena, .catalog = catalog, .banks = banks};
    string_list_t items = select_items(arena, list ? list : "*");
    if (items.count == 0)
        fail_usage("%s needs a name", banks ? "--bank" : "--strategy");
    VECTOR_EACH (item, items) {
        selector.item = *item;
        select_item(&selector, chosen, &selection);
    }
    return selection;
}
