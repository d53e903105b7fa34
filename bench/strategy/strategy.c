#include "bench/strategy/strategy.h"

#include "bench/results/names.h"

const char *const strategy_kind_names[STRATEGY_KIND_COUNT + 1] = {"frame", "bank", "forth", "toolchain",
                                                                  "runtime"};

const char *strategy_option_default(const strategy_option_t *option)
{
    return strcmp(option->values.items[0], "*") == 0 ? "" : option->values.items[0];
}

bool strategy_option_is_open(const strategy_option_t *option)
{
    return option->values.count > 1 || names_contain(option->values, "*");
}

const property_t *strategy_property(const strategy_t *strategy, const char *key)
{
    for (size_t index = strategy->properties.count; index-- > 0;)
        if (strcmp(strategy->properties.items[index].key, key) == 0)
            return &strategy->properties.items[index];
    return NULL;
}

const char *strategy_text(const strategy_t *strategy, const char *key, const char *otherwise)
{
    const property_t *property = strategy_property(strategy, key);
    return property ? property->value : otherwise;
}

int property_number(const property_t *property, int minimum, int maximum)
{
    int64_t number;
    if (!number_parse(property->value, &number) || number < minimum || number > maximum)
        fail_at(property->place, "%s: expected a whole number from %d to %d, found \"%s\"", property->key,
                minimum, maximum, property->value);
    return (int)number;
}

int strategy_number(const strategy_t *strategy, const char *key, int otherwise)
{
    const property_t *property = strategy_property(strategy, key);
    return property ? property_number(property, INT16_MIN, UINT16_MAX) : otherwise;
}

unsigned strategy_count(const strategy_t *strategy, const char *key, unsigned otherwise)
{
    const property_t *property = strategy_property(strategy, key);
    return property ? (unsigned)property_number(property, 0, UINT16_MAX) : otherwise;
}

int property_choice(const property_t *property, const char *const *choices)
{
    char expected[256] = "";
    for (int index = 0; choices[index]; index++) {
        if (g_ascii_strcasecmp(choices[index], property->value) == 0)
            return index;
        g_strlcat(expected, index == 0 ? "" : choices[index + 1] ? ", " : " or ", sizeof expected);
        g_strlcat(expected, choices[index], sizeof expected);
    }
    fail_at(property->place, "%s: expected %s, found \"%s\"", property->key, expected, property->value);
}

int strategy_choice(const strategy_t *strategy, const char *key, const char *const *choices)
{
    const property_t *property = strategy_property(strategy, key);
    return property ? property_choice(property, choices) : 0;
}

bool strategy_flag(const strategy_t *strategy, const char *key)
{
    return strategy_choice(strategy, key, CHOICES("no", "yes"));
}

void strategy_check_keys(const strategy_t *strategy, const char *const *keys)
{
    static const char *const common[] = {"kind",  "cpu",        "summary", "source",
                                         "sweep", "sweep-flat", "stack",   NULL};
    VECTOR_EACH (property, strategy->properties) {
        if (g_strv_contains(common, property->key) || g_strv_contains(keys, property->key))
            continue;
        string_list_t known = {(const char **)keys, g_strv_length((char **)keys), 0};
        fail_at(property->place, "a %s strategy has no property `%s`; the nearest is `%s`",
                strategy_kind_names[strategy->kind], property->key, name_nearest(property->key, known));
    }
}

const asm_macro_t *strategy_macro(const strategy_t *strategy, const char *name)
{
    const asm_macro_t *macro = asm_library_macro(strategy->library, name);
    if (macro)
        return macro;
    const asm_macro_t *misspelt = asm_library_misspelt_macro(strategy->library, name, strategy->path);
    fail_at(misspelt ? asm_macro_place(misspelt) : ((place_t){strategy->path, 1, 0}),
            "this %s strategy needs a macro named `%s`%s", strategy_kind_names[strategy->kind], name,
            misspelt ? "; is this one misspelt?" : "");
}

struct strategy_memo {
    GMutex lock;
    arena_t *arena;
    const strategy_t *strategy;
    void *(*make)(arena_t *arena, const strategy_t *strategy);
    void *derived;
};

struct strategy_memo *strategy_memo_new(arena_t *owner)
{
    struct strategy_memo *memo = ARENA_NEW(owner, struct strategy_memo);
    g_mutex_init(&memo->lock);
    memo->arena = arena_child(owner);
    return memo;
}

static void derive(void *context)
{
    struct strategy_memo *memo = context;
    if (!memo->derived)
        memo->derived = memo->make(memo->arena, memo->strategy);
}

void *strategy_derived(const strategy_t *strategy, void *(*make)(arena_t *arena, const strategy_t *strategy))
{
    struct strategy_memo *memo = strategy->memo;
    failure_t failure;
    g_mutex_lock(&memo->lock);
    memo->strategy = strategy;
    memo->make = make;
    bool succeeded = attempt(derive, memo, &failure);
    void *derived = memo->derived;
    g_mutex_unlock(&memo->lock);
    if (!succeeded)
        fail_again(&failure);
    return derived;
}
