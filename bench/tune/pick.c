#include "bench/tune/pick.h"

#include "bench/planner/convention.h"
#include "bench/results/names.h"
#include "bench/strategy/mix.h"

enum { MOST_VARIANTS = 20000 };

pick_t pick_plain(arena_t *arena, const strategy_t *strategy)
{
    const char *options = strategy->name + strlen(strategy->base_name);
    const char *item =
        strategy->built_in ? strategy->name : arena_printf(arena, "%s%s", strategy->path, options);
    return (pick_t){.strategy = strategy, .item = item, .base = strategy};
}

bool pick_is_banked(pick_t pick)
{
    return pick.strategy && banking_is_banked(pick.strategy);
}

bool pick_takes_exceptions(pick_t pick)
{
    return !pick.base->choices && (pick.exceptions || !strpbrk(pick.item, "+@"));
}

exception_groups_t pick_group_exceptions(arena_t *arena, const ir_program_t *ir,
                                         const char *const *exceptions)
{
    string_list_t labels = {0};
    for (size_t function = 0; function < ir->functions.count; function++)
        if (exceptions[function] && !names_contain(labels, exceptions[function]))
            *VECTOR_ADD(arena, labels) = exceptions[function];
    names_sort(labels);
    exception_groups_t groups = {0};
    VECTOR_EACH (label, labels) {
        exception_group_t *group = VECTOR_ADD(arena, groups);
        group->label = *label;
        for (size_t function = 0; function < ir->functions.count; function++)
            if (g_strcmp0(exceptions[function], *label) == 0)
                *VECTOR_ADD(arena, group->functions) = ir->functions.items[function].name;
    }
    return groups;
}

pick_t pick_with_exceptions(arena_t *arena, catalog_t *catalog, pick_t pick, const ir_program_t *ir,
                            const char *const *exceptions)
{
    pick = pick_plain(arena, pick.base);
    GString *item = g_string_append(arena_string(arena), pick.item);
    exception_groups_t groups = pick_group_exceptions(arena, ir, exceptions);
    VECTOR_EACH (group, groups)
        g_string_append_printf(item, "+%s@%s", group->label, names_join(arena, group->functions, "@"));
    if (groups.count == 0)
        return pick;
    pick.strategy = mix_find(arena, catalog, ir->target, item->str);
    pick.item = item->str;
    pick.exceptions = arena_copy(arena, exceptions, ir->functions.count * sizeof *exceptions);
    return pick;
}

typedef struct {
    arena_t *arena;
    catalog_t *catalog;
    const char *item; /* that is being expanded */
    GHashTable *ready_names, *variant_names;
    menu_t menu;
} expander_t;

static void add_once(expander_t *expander, pick_list_t *list, GHashTable *names, pick_t pick)
{
    if (g_hash_table_add(names, (void *)pick.strategy->name))
        *VECTOR_ADD(expander->arena, *list) = pick;
    if (list->count > MOST_VARIANTS)
        fail_usage(
            "the options of %s make more than the limit of %d combinations; set some, as in NAME:option=value",
            pick.strategy->base_name, MOST_VARIANTS);
}

static bool is_searched(const expander_t *expander, const strategy_option_t *option)
{
    VECTOR_EACH (value, option->values)
        if (strcmp(*value, "*") == 0)
            return false;
    return !strstr(expander->item, arena_printf(expander->arena, ":%s=", option->name));
}

/* An option may exist only under a value of an earlier one, so each step asks the strategy as set so far. */
static void add_variants(expander_t *expander, const strategy_t *strategy, size_t first_open)
{
    arena_t *arena = expander->arena;
    add_once(expander, &expander->menu.variants, expander->variant_names, pick_plain(arena, strategy));
    for (size_t index = first_open; index < strategy->options.count; index++) {
        const strategy_option_t *option = &strategy->options.items[index];
        if (!is_searched(expander, option))
            continue;
        VECTOR_EACH (value, option->values) {
            if (strcmp(*value, option->value) == 0)
                continue;
            const char *settings = arena_printf(
                arena, "%s:%s=%s", strategy->name + strlen(strategy->base_name), option->name, *value);
            add_variants(expander, catalog_vary(expander->catalog, strategy, settings), index + 1);
        }
    }
}

static void expand(expander_t *expander, const strategy_t *strategy)
{
    pick_t pick = pick_plain(expander->arena, strategy);
    if (strategy->choices)
        pick.item = expander->item;
    add_once(expander, &expander->menu.ready_made, expander->ready_names, pick);
    /* A glob selects a file's defaults first, and their variants include its other ready-made settings. */
    bool covered =
        g_hash_table_contains(expander->variant_names, strategy->name) && strpbrk(expander->item, "*?[");
    if (strategy->choices || covered)
        add_once(expander, &expander->menu.variants, expander->variant_names, pick);
    else
        add_variants(expander, strategy, 0);
}

menu_t menu_make(arena_t *arena, catalog_t *catalog, target_list_t chosen, const target_t *target,
                 const char *list, strategy_kind_t kind)
{
    expander_t expander = {
        .arena = arena,
        .catalog = catalog,
        .ready_names = arena_table(arena, g_str_hash, g_str_equal),
        .variant_names = arena_table(arena, g_str_hash, g_str_equal),
    };
    string_list_t items = select_items(arena, list ? list : "*");
    VECTOR_EACH (item, items) {
        expander.item = *item;
        selection_t selection = select_strategies(arena, catalog, chosen, *item, kind == STRATEGY_BANK);
        VECTOR_EACH (selected, selection.of_target[target - targets]) {
            if (selected->strategy->kind == STRATEGY_TOOLCHAIN)
                fail_usage(
                    "%s is a tool chain, which chooses for itself; build an image with it and tune that",
                    selected->strategy->name);
            if (selected->strategy->kind == kind)
                expand(&expander, selected->strategy);
        }
    }
    return expander.menu;
}
