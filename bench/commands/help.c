/* Prints the commands' tables as --help, as a manual page and as a bash completion script. */
#include "bench/commands/help.h"

enum { LINE_COLUMNS = 80, HELP_COLUMN = 28 };

static const char summary[] = "measure calling conventions, bank switching and Forth threading on small CPUs";

static const char *const exit_statuses[] = {
    "fine",
    "bad input, a wrong, fault or timeout cell, or a workload with no ok cell",
    "wrong usage",
    "a regression, or a --require not met",
};

/* Continues a line that has reached the column `indent`. */
static void print_wrapped(arena_t *arena, const char *text, int indent)
{
    int column = indent;
    for (char **word = arena_split(arena, text, " "); *word; word++) {
        if (column > indent && column + 1 + (int)strlen(*word) >= LINE_COLUMNS)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%s", column > indent ? " " : "", *word);
    }
    putchar('\n');
}

static const char *option_synopsis(arena_t *arena, const option_t *option)
{
    return arena_printf(arena, "%s--%s%s%s",
                        option->letter ? arena_printf(arena, "-%c, ", option->letter) : "", option->name,
                        option->value ? " " : "", option->value ? option->value : "");
}

static size_t example_count(const command_t *command)
{
    size_t count = 0;
    while (count < COMMAND_MAX_EXAMPLES && command->examples[count].line)
        count++;
    return count;
}

static char **paragraphs(arena_t *arena, const command_t *command)
{
    return arena_split(arena, command->description ? command->description : command->summary, "\n");
}

static const char *usage(arena_t *arena, const command_t *command)
{
    return g_strchomp(arena_printf(arena, "stackbench %s [OPTION...] %s", command->name,
                                   command->operands ? command->operands : ""));
}

void help_print_overview(FILE *out, const command_t *const *commands)
{
    fprintf(out, "Usage: stackbench COMMAND [OPTION...] [OPERAND...]\n\n%c%s.\n\nCommands:\n",
            g_ascii_toupper(summary[0]), summary + 1);
    for (; *commands; commands++)
        fprintf(out, "  %-9s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nOptions:\n"
          "  --help        show this help; after a command, its options and examples\n"
          "  --version     show the version\n"
          "  --manual      print the manual page, in roff\n"
          "  --completion  print the bash completion script\n"
          "\nExample:\n"
          "  stackbench sweep -o results.csv && stackbench plot results.csv\n"
          "\nExit status:\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(exit_statuses); i++)
        fprintf(out, "  %zu  %s\n", i, exit_statuses[i]);
}

void help_print_command(arena_t *arena, const command_t *command)
{
    printf("Usage: %s\n", usage(arena, command));
    for (char **paragraph = paragraphs(arena, command); *paragraph; paragraph++) {
        putchar('\n');
        print_wrapped(arena, *paragraph, 0);
    }
    puts("\nOptions:");
    option_list_t options = command_options(arena, command);
    VECTOR_EACH (option, options) {
        int column = printf("  %s%s", (*option)->letter ? "" : "    ", option_synopsis(arena, *option));
        if (column + 2 > HELP_COLUMN)
            column = printf("\n") - 1;
        printf("%*s", HELP_COLUMN - column, "");
        print_wrapped(arena, (*option)->help, HELP_COLUMN);
    }
    puts("\nExamples:");
    for (size_t i = 0; i < example_count(command); i++)
        printf("  # %s\n  %s\n", command->examples[i].purpose, command->examples[i].line);
}

/* A request, then a line of text that roff takes literally. */
static void print_roff(const char *request, const char *text)
{
    printf("%s\n\\&", request);
    for (; *text; text++) {
        switch (*text) {
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '`': fputs("\\(ga", stdout); break;
        default: putchar(*text);
        }
    }
    putchar('\n');
}

static void print_manual_section(arena_t *arena, const command_t *command)
{
    print_roff(".SS", usage(arena, command));
    for (char **paragraph = paragraphs(arena, command); *paragraph; paragraph++)
        print_roff(".PP", *paragraph);
    option_list_t options = command_options(arena, command);
    VECTOR_EACH (option, options) {
        print_roff(".TP\n.B", option_synopsis(arena, *option));
        print_roff(".", (*option)->help);
    }
    for (size_t i = 0; i < example_count(command); i++) {
        print_roff(".PP", arena_printf(arena, "%s:", command->examples[i].purpose));
        print_roff(".RS\n.EX", command->examples[i].line);
        puts(".EE\n.RE");
    }
}

void help_print_manual(arena_t *arena, const command_t *const *commands)
{
    printf(".TH STACKBENCH 1 \"\" \"stackbench " STACKBENCH_VERSION
           "\"\n.nh\n.ad l\n.SH NAME\nstackbench \\- %s\n",
           summary);
    print_roff(".SH SYNOPSIS", "stackbench COMMAND [OPTION...] [OPERAND...]");
    print_roff(".br", "stackbench --help | --version | --manual | --completion");
    puts(".SH DESCRIPTION");
    for (const command_t *const *command = commands; *command; command++) {
        print_roff(".TP 10\n.B", (*command)->name);
        print_roff(".", (*command)->summary);
    }
    puts(".SH COMMANDS");
    for (; *commands; commands++)
        print_manual_section(arena, *commands);
    puts(".SH EXIT STATUS");
    for (size_t i = 0; i < G_N_ELEMENTS(exit_statuses); i++)
        print_roff(arena_printf(arena, ".TP\n.B %zu", i), exit_statuses[i]);
    print_roff(".SH ENVIRONMENT\n.TP\n.B NO_COLOR", "turns off colour, which appears on terminals only");
}

/* After an option, offers its choices if it has any; where nothing is offered, bash offers files. */
static void print_completion_cases(arena_t *arena, const command_t *command)
{
    option_list_t options = command_options(arena, command);
    VECTOR_EACH (option, options)
        if ((*option)->value && strchr((*option)->value, '|'))
            printf("    %s:--%s:*) words='%s' ;;\n", command->name, (*option)->name,
                   g_strdelimit(arena_strdup(arena, (*option)->value), "|", ' '));
    printf("    %s:*:-*) words='", command->name);
    VECTOR_EACH (option, options)
        printf("--%s ", (*option)->name);
    puts("' ;;");
}

void help_print_completion(arena_t *arena, const command_t *const *commands)
{
    fputs("# shellcheck shell=bash\n_stackbench() {\n    local words=\n"
          "    case ${COMP_WORDS[1]}:$3:$2 in\n    \"$2:$1:$2\") words='--help --version",
          stdout);
    for (const command_t *const *command = commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("' ;;");
    for (; *commands; commands++)
        print_completion_cases(arena, *commands);
    puts("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _stackbench stackbench");
}
