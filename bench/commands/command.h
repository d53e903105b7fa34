/* A command is a table. Its parsing, its --help, the manual page and the bash completion all come from
 * that table, and commands share options by listing the same group. */
#pragma once

#include "bench/base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define STACKBENCH_VERSION "0.1.0"

/* The exit statuses that a command returns. A failure gives 1 or 2 by itself. */
enum { EXIT_FINE = 0, EXIT_BAD_CELL = 1, EXIT_REGRESSION = 3 };

/* A group of options is an array of these, ending with {0}. */
typedef struct {
    const char *name;  /* "output" for --output */
    char letter;       /* 'o' for -o, or 0 */
    const char *value; /* NULL for a flag; "FILE"; or the only choices, as in "text|csv" */
    const char *help;  /* one phrase, without a full stop; it is wrapped when printed */
} option_t;

typedef struct {
    const char *purpose; /* "Rank the frame strategies of one program" */
    const char *line;    /* "stackbench sweep fib.c --bank flat" */
} example_t;

typedef struct arguments arguments_t;

enum { COMMAND_MAX_GROUPS = 8, COMMAND_MAX_EXAMPLES = 6, ANY_NUMBER = INT32_MAX };

typedef struct {
    const char *name;
    const char *operands; /* "[FILE...]" */
    unsigned min_operands, max_operands;
    const char *summary;     /* one line, without a full stop */
    const char *description; /* sentences; "\n" starts a new paragraph */
    const option_t *groups[COMMAND_MAX_GROUPS];
    example_t examples[COMMAND_MAX_EXAMPLES];
    int (*run)(arena_t *arena, const arguments_t *arguments);
} command_t;

extern const command_t sweep_command, run_command, build_command, profile_command, tune_command, plot_command,
    diff_command, history_command, nightly_command, merge_command, list_command;

typedef struct {
    const option_t *option;
    const char *value;
} given_option_t;

struct arguments {
    arena_t *arena;
    const command_t *command;
    string_list_t operands;
    VECTOR(given_option_t) given;
    bool wants_help;
};

/* argv[0] is the command's name. Wrong usage fails. */
arguments_t arguments_parse(arena_t *arena, const command_t *command, int argc, char **argv);

typedef VECTOR(const option_t *) option_list_t;
/* The options of all its groups, and --help. */
option_list_t command_options(arena_t *arena, const command_t *command);

/* Options are looked up by their long name. One that the command lacks reads as not given, so shared
 * code can serve several commands. Of an option given twice, the last counts. */
bool option_given(const arguments_t *arguments, const char *name);
const char *option_text(const arguments_t *arguments, const char *name, const char *fallback);
/* Whether its value is this one, as in option_is(arguments, "format", "csv"). */
bool option_is(const arguments_t *arguments, const char *name, const char *value);
/* Decimal, or hexadecimal after 0x. */
int64_t option_number(const arguments_t *arguments, const char *name, int64_t fallback, int64_t minimum,
                      int64_t maximum);
/* Every value of a repeatable option, such as -D. */
string_list_t option_values(const arguments_t *arguments, const char *name);
/* Every value joined with commas, or NULL: `--cpu a --cpu b` means `--cpu a,b`. */
const char *option_comma_list(const arguments_t *arguments, const char *name);
