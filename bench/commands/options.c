/* Reads a command line against a command's table of options. */
#include "bench/base/failure.h"
#include "bench/commands/command.h"
#include "bench/results/names.h"

#include <getopt.h>

/* getopt_long reports the option at index i of the table as FIRST_LONG_CODE + i. */
enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

static const option_t help_option = {"help", 'h', NULL, "show this help"};

option_list_t command_options(arena_t *arena, const command_t *command)
{
    option_list_t options = {0};
    for (size_t i = 0; i < COMMAND_MAX_GROUPS; i++)
        for (const option_t *option = command->groups[i]; option && option->name; option++)
            *VECTOR_ADD(arena, options) = option;
    *VECTOR_ADD(arena, options) = &help_option;
    return options;
}

static const option_t *option_of_code(option_list_t options, int code)
{
    for (size_t i = 0; code && i < options.count; i++)
        if (code == FIRST_LONG_CODE + (int)i || code == options.items[i]->letter)
            return options.items[i];
    return NULL;
}

_Noreturn static void fail_unknown_option(const arguments_t *arguments, option_list_t options,
                                          const char *word)
{
    arena_t *arena = arguments->arena;
    string_list_t names = {0};
    VECTOR_EACH (option, options)
        *VECTOR_ADD(arena, names) = arena_printf(arena, "--%s", (*option)->name);
    const char *typed =
        optopt ? arena_printf(arena, "-%c", optopt) : arena_strndup(arena, word, strcspn(word, "="));
    if (optopt)
        fail_usage("%s has no option %s; see `stackbench %s --help`", arguments->command->name, typed,
                   arguments->command->name);
    fail_usage("%s has no option %s; the nearest is %s", arguments->command->name, typed,
               name_nearest(typed, names));
}

static void check_choice(arena_t *arena, const option_t *option, const char *value)
{
    if (!option->value || !strchr(option->value, '|'))
        return;
    if (!g_strv_contains((const char *const *)arena_split(arena, option->value, "|"), value))
        fail_usage("--%s: expected %s, found \"%s\"", option->name, option->value, value);
}

static void check_operands(const arguments_t *arguments)
{
    const command_t *command = arguments->command;
    if (arguments->operands.count < command->min_operands)
        fail_usage("%s needs %s; see `stackbench %s --help`", command->name, command->operands,
                   command->name);
    if (arguments->operands.count > command->max_operands)
        fail_usage("%s does not expect \"%s\"; see `stackbench %s --help`", command->name,
                   arguments->operands.items[command->max_operands], command->name);
}

arguments_t arguments_parse(arena_t *arena, const command_t *command, int argc, char **argv)
{
    option_list_t options = command_options(arena, command);
    struct option *table = ARENA_ARRAY(arena, struct option, options.count + 1);
    /* "-" keeps operands among options whatever the environment says; ":" tells a missing value apart. */
    GString *letters = g_string_append(arena_string(arena), "-:");
    for (size_t i = 0; i < options.count; i++) {
        const option_t *option = options.items[i];
        table[i] = (struct option){option->name, option->value != NULL, NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }

    arguments_t arguments = {.arena = arena, .command = command};
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters->str, table, NULL)) != -1;) {
        if (code == OPERAND_CODE) {
            *VECTOR_ADD(arena, arguments.operands) = optarg;
            continue;
        }
        bool mistaken = code == '?' || code == ':';
        const option_t *option = option_of_code(options, mistaken ? optopt : code);
        if (!option)
            fail_unknown_option(&arguments, options, argv[optind - 1]);
        if (mistaken && option->value)
            fail_usage("--%s needs a value: %s", option->name, option->value);
        if (mistaken)
            fail_usage("--%s takes no value", option->name);
        check_choice(arena, option, optarg);
        *VECTOR_ADD(arena, arguments.given) = (given_option_t){option, option->value ? optarg : ""};
    }
    while (optind < argc)
        *VECTOR_ADD(arena, arguments.operands) = argv[optind++];

    arguments.wants_help = option_given(&arguments, help_option.name);
    if (!arguments.wants_help)
        check_operands(&arguments);
    return arguments;
}

string_list_t option_values(const arguments_t *arguments, const char *name)
{
    string_list_t values = {0};
    for (size_t i = 0; i < arguments->given.count; i++)
        if (g_str_equal(arguments->given.items[i].option->name, name))
            *VECTOR_ADD(arguments->arena, values) = arguments->given.items[i].value;
    return values;
}

const char *option_text(const arguments_t *arguments, const char *name, const char *fallback)
{
    string_list_t values = option_values(arguments, name);
    return values.count ? values.items[values.count - 1] : fallback;
}

bool option_given(const arguments_t *arguments, const char *name)
{
    return option_text(arguments, name, NULL) != NULL;
}

bool option_is(const arguments_t *arguments, const char *name, const char *value)
{
    return g_strcmp0(option_text(arguments, name, NULL), value) == 0;
}

int64_t option_number(const arguments_t *arguments, const char *name, int64_t fallback, int64_t minimum,
                      int64_t maximum)
{
    const char *text = option_text(arguments, name, NULL);
    int64_t number = fallback;
    if (text && (!number_parse(text, &number) || number < minimum || number > maximum))
        fail_usage("--%s: expected a whole number from %" PRId64 " to %" PRId64 ", found \"%s\"", name,
                   minimum, maximum, text);
    return number;
}

const char *option_comma_list(const arguments_t *arguments, const char *name)
{
    string_list_t values = option_values(arguments, name);
    return values.count ? names_join(arguments->arena, values, ",") : NULL;
}
