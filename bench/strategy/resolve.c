#include "bench/strategy/resolve.h"

#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/results/names.h"

enum { MAX_PARTS = 256 };

typedef struct {
    arena_t *arena;
    const strategy_request_t *request;
    strategy_t *strategy;
    char **settings;
    VECTOR(asm_source_t) bodies;
    size_t part_count;
    GChecksum *checksum;
} resolver_t;

static const strategy_option_t *find_option(const strategy_t *strategy, const char *name, size_t length)
{
    VECTOR_EACH (option, strategy->options)
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

static bool takes_value(const strategy_option_t *option, const char *value)
{
    return names_contain(option->values, value) || names_contain(option->values, "*");
}

static void declare_option(resolver_t *resolver, const property_t *property)
{
    char **words = arena_split(resolver->arena, property->value, " \t");
    if (!words[0] || !words[1])
        fail_at(property->place, "an option needs a name and its values, as in `option: clear no yes`");
    size_t length = strlen(words[0]);
    if (find_option(resolver->strategy, words[0], length))
        return;

    strategy_option_t *option = VECTOR_ADD(resolver->arena, resolver->strategy->options);
    option->name = words[0];
    for (char **word = words + 1; *word; word++)
        *VECTOR_ADD(resolver->arena, option->values) = *word;
    option->value = strategy_option_default(option);
    for (char **setting = resolver->settings; *setting; setting++)
        if (strncmp(*setting, option->name, length) == 0 && (*setting)[length] == '=')
            option->value = *setting + length + 1;
    if (!takes_value(option, option->value))
        fail_usage("%s: %s=%s is not on offer; the values are %s", resolver->strategy->base_name,
                   option->name, option->value, names_join(resolver->arena, option->values, ", "));
}

/* name=a|b or name!=a|b */
static bool condition_holds(resolver_t *resolver, const char *condition, place_t place)
{
    size_t length = strcspn(condition, "!=");
    bool negated = condition[length] == '!';
    if (condition[length + negated] != '=')
        fail_at(place, "expected a condition such as `clear=yes`, found \"%s\"", condition);
    const char *value = resolver->request->target->name;
    if (length != 3 || strncmp(condition, "cpu", 3) != 0) {
        const strategy_option_t *option = find_option(resolver->strategy, condition, length);
        if (!option)
            fail_at(place, "no option `%.*s` is declared above this line", (int)length, condition);
        value = option->value;
    }
    char **alternatives = arena_split(resolver->arena, condition + length + negated + 1, "|");
    return g_strv_contains((const char *const *)alternatives, value) != negated;
}

static bool line_holds(resolver_t *resolver, const header_line_t *line)
{
    if (!line->conditions)
        return true;
    for (char **condition = arena_split(resolver->arena, line->conditions, ", \t"); *condition; condition++)
        if (!condition_holds(resolver, *condition, line->property.place))
            return false;
    return true;
}

static const char *replace_options(resolver_t *resolver, const char *text)
{
    if (!strchr(text, '$'))
        return text;
    GString *out = arena_string(resolver->arena);
    while (*text) {
        size_t length = 0;
        while (text[0] == '$' && (g_ascii_isalnum(text[1 + length]) || text[1 + length] == '_'))
            length++;
        const strategy_option_t *option = length ? find_option(resolver->strategy, text + 1, length) : NULL;
        if (option)
            g_string_append(out, option->value);
        else
            g_string_append_c(out, *text);
        text += option ? 1 + length : 1;
    }
    return out->str;
}

static const char *find_part(resolver_t *resolver, const property_t *include)
{
    arena_t *arena = resolver->arena;
    const char *folder = arena_own(arena, g_path_get_dirname(include->place.file), g_free);
    const char *beside = g_path_is_absolute(include->value)
                             ? include->value
                             : arena_printf(arena, "%s/%s", folder, include->value);
    const char *built_in = arena_printf(arena, "%s/%s", resolver->request->folder, include->value);
    if (g_file_test(beside, G_FILE_TEST_IS_REGULAR))
        return beside;
    if (g_file_test(built_in, G_FILE_TEST_IS_REGULAR))
        return built_in;
    fail_at(include->place, "cannot find \"%s\" beside this file or among the built-in strategies",
            include->value);
}

/* What a file says of itself is not overruled by the parts that it includes. */
static bool part_may_set(const strategy_t *strategy, const char *key)
{
    static const char *const identity[] = {"kind", "cpu", "summary", "source", NULL};
    if (g_str_has_prefix(key, "sweep"))
        return false;
    return !g_strv_contains(identity, key) || !strategy_property(strategy, key);
}

static void read_file(resolver_t *resolver, const strategy_file_t *file, unsigned depth)
{
    g_checksum_update(resolver->checksum, (const guchar *)file->text, -1);
    VECTOR_EACH (line, file->lines) {
        if (!line_holds(resolver, line))
            continue;
        property_t property = line->property;
        property.value = replace_options(resolver, property.value);
        if (strcmp(property.key, "option") == 0) {
            declare_option(resolver, &property);
        } else if (strcmp(property.key, "include") == 0) {
            if (depth == LIMIT_INCLUDE_DEPTH || ++resolver->part_count > MAX_PARTS)
                fail_at(property.place, "includes go past the limit of %d deep or %d in all",
                        LIMIT_INCLUDE_DEPTH, MAX_PARTS);
            const char *path = find_part(resolver, &property);
            read_file(resolver, resolver->request->open(resolver->request->context, path), depth + 1);
        } else if (depth == 0 || part_may_set(resolver->strategy, property.key)) {
            *VECTOR_ADD(resolver->arena, resolver->strategy->properties) = property;
        }
    }
    *VECTOR_ADD(resolver->arena, resolver->bodies) = file->body;
}

static bool serves(arena_t *arena, const property_t *cpus, const target_t *target)
{
    bool served = false;
    for (char **name = arena_split(arena, cpus->value, ", \t"); *name; name++) {
        if (!target_find(*name))
            fail_at(cpus->place, "unknown CPU \"%s\"; there are 6800, 6801, 8051 and adsp21xx", *name);
        served |= target_find(*name) == target;
    }
    return served;
}

static void check_settings(resolver_t *resolver)
{
    const strategy_t *strategy = resolver->strategy;
    string_list_t names = {0};
    VECTOR_EACH (option, strategy->options)
        if (strategy_option_is_open(option))
            *VECTOR_ADD(resolver->arena, names) = option->name;
    for (char **setting = resolver->settings; *setting; setting++) {
        if (!strchr(*setting, '='))
            fail_usage("%s: expected option=value, found \"%s\"", strategy->base_name, *setting);
        int length = (int)strcspn(*setting, "=");
        if (!find_option(strategy, *setting, (size_t)length))
            fail_usage("%s has no option `%.*s` on the %s; it has %s", strategy->base_name, length, *setting,
                       strategy->target->name,
                       names.count ? names_join(resolver->arena, names, ", ") : "none");
    }
}

static const char *full_name(arena_t *arena, const strategy_t *strategy)
{
    GString *name = g_string_append(arena_string(arena), strategy->base_name);
    VECTOR_EACH (option, strategy->options)
        if (strcmp(option->value, strategy_option_default(option)) != 0)
            g_string_append_printf(name, ":%s=%s", option->name, option->value);
    return name->str;
}

static asm_binding_t constant(const char *name, const char *value)
{
    int64_t number;
    if (number_parse(value, &number) && number >= INT32_MIN && number <= INT32_MAX)
        return (asm_binding_t){name, .value = asm_number((int32_t)number)};
    return (asm_binding_t){name, .text = value};
}

static const asm_library_t *read_library(resolver_t *resolver)
{
    const strategy_t *strategy = resolver->strategy;
    VECTOR(asm_binding_t) constants = {0};
    *VECTOR_ADD(resolver->arena, constants) = constant("cpu", strategy->target->name);
    VECTOR_EACH (option, strategy->options)
        *VECTOR_ADD(resolver->arena, constants) = constant(option->name, option->value);
    return asm_library_read(resolver->arena, strategy->target, resolver->bodies.items, resolver->bodies.count,
                            constants.items, constants.count, resolver->request->folder);
}

static const property_t *required(const strategy_t *strategy, const char *key, const char *example)
{
    const property_t *property = strategy_property(strategy, key);
    if (property)
        return property;
    VECTOR_EACH (other, strategy->properties)
        if (name_is_misspelling(other->key, key))
            fail_at(other->place, "found `%s`, but the header needs a line such as `%s: %s`", other->key, key,
                    example);
    fail_at(((place_t){strategy->path, 1, 0}), "the header needs a line such as `%s: %s`", key, example);
}

strategy_t *strategy_resolve(arena_t *arena, const strategy_request_t *request)
{
    /* Another CPU's file is turned away before its parts are looked for in this CPU's folder. */
    VECTOR_EACH (line, request->file->lines)
        if (strcmp(line->property.key, "cpu") == 0 && !serves(arena, &line->property, request->target))
            return NULL;

    strategy_t *strategy = ARENA_NEW(arena, strategy_t);
    strategy->base_name = file_bare_name(arena, request->file->path);
    strategy->path = request->file->path;
    strategy->target = request->target;
    strategy->built_in = g_str_has_prefix(strategy->path, request->folder);

    resolver_t resolver = {
        .arena = arena,
        .request = request,
        .strategy = strategy,
        .settings = arena_split(arena, request->settings, ":"),
        .checksum = arena_checksum(arena),
    };
    read_file(&resolver, request->file, 0);
    if (!serves(arena, required(strategy, "cpu", request->target->name), request->target))
        return NULL;
    required(strategy, "kind", "frame");
    check_settings(&resolver);

    strategy->kind = (strategy_kind_t)strategy_choice(strategy, "kind", strategy_kind_names);
    strategy->name = full_name(arena, strategy);
    strategy->summary = strategy_text(strategy, "summary", "");
    strategy->text_hash = g_checksum_get_string(resolver.checksum);
    strategy->memo = strategy_memo_new(arena);
    strategy->library = read_library(&resolver);
    return strategy;
}
