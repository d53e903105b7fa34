#include "bench/strategy/mix.h"

#include "bench/results/names.h"

static const char *exceptions_of(const char *item)
{
    return strchr(item + catalog_file_length(item), '+');
}

bool mix_is_named(const char *item)
{
    const char *exceptions = exceptions_of(item);
    return exceptions && strchr(exceptions, '@');
}

static void assign(arena_t *arena, strategy_t *mix, char **functions, unsigned choice, const char *label)
{
    GString *name = g_string_append(arena_string(arena), mix->name);
    g_string_append_printf(name, "+%s", label);
    for (char **function = functions; *function; function++) {
        if (!g_hash_table_insert(mix->choices, *function, GUINT_TO_POINTER(choice)))
            fail_usage("%s: the function %s is named twice", mix->base_name, *function);
        g_string_append_printf(name, "@%s", *function);
    }
    mix->name = name->str;
}

static bool add_exception(arena_t *arena, catalog_t *catalog, strategy_t *mix, const char *text)
{
    char **words = arena_split(arena, text, "@");
    if (!words[0] || !words[1])
        fail_usage("%s: expected +%s@FUNCTION, found \"+%s\"", mix->base_name,
                   mix->kind == STRATEGY_BANK ? "BANK" : "STRATEGY", text);
    if (mix->kind == STRATEGY_BANK) {
        int64_t bank;
        if (!number_parse(words[0], &bank) || bank < 0 || bank > UINT8_MAX)
            fail_usage("%s: expected the number of a bank, found \"%s\"", mix->base_name, words[0]);
        assign(arena, mix, words + 1, (unsigned)bank, words[0]);
        return true;
    }
    const strategy_t *member = catalog_find(catalog, mix->target, words[0]);
    if (!member)
        return false;
    if (member->kind != STRATEGY_FRAME)
        fail_usage("%s is not a frame strategy", words[0]);
    assign(arena, mix, words + 1, (unsigned)mix->conventions.count, member->name);
    VECTOR_EACH (convention, member->conventions)
        *VECTOR_ADD(arena, mix->conventions) = *convention;
    mix->built_in &= member->built_in;
    mix->text_hash = arena_printf(arena, "%s%s", mix->text_hash, member->text_hash);
    return true;
}

const strategy_t *mix_find(arena_t *arena, catalog_t *catalog, const target_t *target, const char *item)
{
    const char *exceptions = exceptions_of(item);
    const strategy_t *base =
        catalog_find(catalog, target, arena_strndup(arena, item, (size_t)(exceptions - item)));
    if (!base)
        return NULL;
    if (base->kind != STRATEGY_FRAME && base->kind != STRATEGY_BANK)
        fail_usage("%s: only frame and bank strategies take exceptions for functions", base->name);

    /* The base's conventions come last, so calls through pointers use what they would without exceptions. */
    strategy_t *mix = arena_copy(arena, base, sizeof *base);
    memset(&mix->conventions, 0, sizeof mix->conventions);
    mix->choices = arena_table(arena, g_str_hash, g_str_equal);
    for (char **piece = arena_split(arena, exceptions, "+"); *piece; piece++)
        if (!add_exception(arena, catalog, mix, *piece))
            return NULL;
    mix->usual_convention = (unsigned)mix->conventions.count;
    VECTOR_EACH (convention, base->conventions)
        *VECTOR_ADD(arena, mix->conventions) = *convention;
    return mix;
}

unsigned mix_choice(const strategy_t *strategy, const char *function, unsigned otherwise)
{
    void *choice;
    bool named =
        strategy->choices && g_hash_table_lookup_extended(strategy->choices, function, NULL, &choice);
    return named ? GPOINTER_TO_UINT(choice) : otherwise;
}
