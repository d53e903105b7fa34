/* Builds a C workload with an outside compiler, by running the command that a strategy file gives. No shell
 * is involved: the command is split into words first, and names are then put in as they are. */
#include "bench/base/files.h"
#include "bench/foreign/foreign.h"
#include "bench/profile/profile.h"
#include "bench/strategy/stacks.h"
#include "bench/sweep/cell.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

enum {
    EXIT_NOFIT = 3,
    EXIT_TIMED_OUT = 124,
    EXIT_CANNOT_RUN = 126,
    MAX_NOTE_BYTES = 200,
    DEFAULT_SECONDS = 300
};

typedef struct {
    arena_t *arena;
    const source_t *source;
    const strategy_t *strategy;
    const emu_machine_t *machine;
    const property_t *command;
    const char *out; /* a folder for the command's files */
    string_list_t arguments;
} job_t;

static void remove_tree(void *path)
{
    GDir *folder = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        remove_tree(g_build_filename(path, name, NULL));
    if (folder)
        g_dir_close(folder);
    g_remove(path);
    g_free(path);
}

static const char *make_folder(arena_t *arena)
{
    char *path = g_dir_make_tmp("stackbench-XXXXXX", NULL);
    if (!path)
        fail("cannot make a temporary folder in %s", g_get_tmp_dir());
    return arena_own(arena, path, remove_tree);
}

static const char *absolute(arena_t *arena, const char *path)
{
    return arena_own(arena, g_canonicalize_filename(path, NULL), g_free);
}

static const char *folder_of(arena_t *arena, const char *path)
{
    return arena_own(arena, g_path_get_dirname(absolute(arena, path)), g_free);
}

static const char *fill_in(const job_t *job, const char *word)
{
    arena_t *arena = job->arena;
    const char *const values[][2] = {
        {"{out}", job->out},
        {"{here}", folder_of(arena, job->command->place.file)},
        {"{banks}", arena_printf(arena, "%u", source_bank_count(job->source))},
        {"{iram}", arena_printf(arena, "%u", job->machine->internal_bytes)},
    };
    GString *text = g_string_append(arena_string(arena), word);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_string_replace(text, values[i][0], values[i][1], 0);
    return text->str;
}

static void add_argument(job_t *job, const char *text)
{
    *VECTOR_ADD(job->arena, job->arguments) = text;
}

static void add_word(job_t *job, const char *word)
{
    arena_t *arena = job->arena;
    const source_t *source = job->source;
    if (strcmp(word, "{sources}") == 0) {
        VECTOR_EACH (file, source->workload->files)
            add_argument(job, absolute(arena, *file));
    } else if (strcmp(word, "{defines}") == 0) {
        VECTOR_EACH (folder, source->options->include_folders)
            add_argument(job, arena_printf(arena, "-I%s", absolute(arena, *folder)));
        VECTOR_EACH (definition, source->options->definitions)
            add_argument(job, arena_printf(arena, "-D%s", *definition));
        VECTOR_EACH (param, source->params)
            add_argument(job, arena_printf(arena, "-D%s=%" G_GINT64_FORMAT, param->name, param->value));
    } else {
        add_argument(job, fill_in(job, word));
    }
}

/* The first line that reports an error, without the folders that differ from one machine to another. */
static const char *reason_in(const job_t *job, const char *output)
{
    char **lines = arena_split(job->arena, output, "\n");
    char **line = lines;
    while (*line && !strcasestr(*line, "error"))
        line++;
    GString *reason = g_string_append(arena_string(job->arena), *line    ? *line
                                                                : *lines ? *lines
                                                                         : "the command failed");
    g_string_replace(reason, arena_printf(job->arena, "%s/", job->out), "", 0);
    VECTOR_EACH (file, job->source->workload->files)
        g_string_replace(reason, arena_printf(job->arena, "%s/", folder_of(job->arena, *file)), "", 0);
    return g_strstrip(arena_own(
        job->arena, g_utf8_make_valid(reason->str, MIN((gssize)reason->len, MAX_NOTE_BYTES)), g_free));
}

static void run_command(job_t *job)
{
    char **words = NULL, *output = NULL, *errors = NULL;
    if (!g_shell_parse_argv(job->command->value, NULL, &words, NULL))
        fail_at(job->command->place, "command: this is empty, or a quote is not closed");
    arena_own(job->arena, words, (GDestroyNotify)g_strfreev);
    const char *program = fill_in(job, words[0]);
    if (!arena_own(job->arena, g_find_program_in_path(program), g_free))
        fail("%s: cannot run %s; is it installed?", job->strategy->base_name, program);

    /* timeout ends the command's children too. */
    unsigned seconds = MAX(strategy_count(job->strategy, "seconds", DEFAULT_SECONDS), 1);
    for (const char *const *word =
             CHOICES("timeout", "--kill-after=5", arena_printf(job->arena, "%u", seconds));
         *word; word++)
        add_argument(job, *word);
    for (char **word = words; *word; word++)
        add_word(job, *word);
    add_argument(job, NULL);

    int status;
    if (!g_spawn_sync(NULL, (char **)job->arguments.items, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL, &output, &errors,
                      &status, NULL))
        fail("%s: cannot run %s; is it installed?", job->strategy->base_name, job->arguments.items[0]);
    const char *reason = reason_in(job, arena_printf(job->arena, "%s\n%s", errors, output));
    g_free(output);
    g_free(errors);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TIMED_OUT)
        fail_unsupported("the compiler did not finish within %u s", seconds);
    if (!WIFEXITED(status) || WEXITSTATUS(status) >= EXIT_CANNOT_RUN)
        fail("%s: %s", job->strategy->base_name, reason);
    if (WEXITSTATUS(status) == EXIT_NOFIT)
        fail_nofit("%s", reason);
    if (WEXITSTATUS(status) != 0)
        fail_unsupported("%s", reason);
}

static const property_t *required(const strategy_t *strategy, const char *key)
{
    const property_t *property = strategy_property(strategy, key);
    if (!property)
        fail_at(((place_t){strategy->path, 1, 0}), "a tool chain's header needs a `%s:` line", key);
    return property;
}

static const char *output_path(const job_t *job, const char *key)
{
    const property_t *property = required(job->strategy, key);
    const char *path = arena_printf(job->arena, "%s/%s", job->out, property->value);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        fail_at(property->place, "the command did not write %s in {out}", property->value);
    return path;
}

static bool take_figure(const image_t *figures, const char *name, uint32_t *figure)
{
    const image_symbol_t *symbol = image_symbol(figures, name);
    if (symbol)
        *figure = symbol->address;
    return symbol != NULL;
}

/* What only the tool chain knows: the sizes without its start-up code, and where the stacks are. */
static void read_figures(const job_t *job, program_t *program)
{
    image_t *figures = image_new(job->arena, program->target);
    image_read_map(job->arena, figures, output_path(job, "figures"));
    take_figure(figures, "code_bytes", &program->code_bytes);
    take_figure(figures, "common_bytes", &program->common_bytes);
    take_figure(figures, "near_bytes", &program->near_bytes);
    program->data_is_unknown = !take_figure(figures, "data_bytes", &program->data_bytes);
    VECTOR_EACH (stack, program->stacks) {
        uint32_t start, end;
        if (take_figure(figures, arena_printf(job->arena, "%s_start", stack->name), &start) &&
            take_figure(figures, arena_printf(job->arena, "%s_end", stack->name), &end) && start < end &&
            end <= emu_space_cells(program->target->cpu, stack->watch.space)) {
            stack->watch.start = start;
            stack->watch.cells = stack->watch.room_cells = end - start;
        }
    }
}

/* Where a pointer leads shows only in a run, which is sound up to its first recursive call. */
static void refuse_recursion(arena_t *arena, const program_t *program, const run_options_t *run)
{
    const program_part_t *recursive = foreign_find_recursion(arena, program);
    if (recursive)
        fail_unsupported("%s is recursive, and its frame is static", recursive->name);
    emu_t *emu = worker_emulator(worker_new(arena), &program->machine);
    const profile_t *profile = profile_run(arena, emu, program, run, NULL, &(row_t){0});
    VECTOR_EACH (edge, profile->edges)
        if ((*edge)->callee->recursed)
            fail_unsupported("%s is recursive through a pointer, and its frame is static",
                             (*edge)->callee->name);
}

const program_t *toolchain_build(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                 run_options_t *run)
{
    const strategy_t *strategy = cell->strategy;
    strategy_check_keys(
        strategy, CHOICES("command", "image", "map", "figures", "stack", "recursion", "bank", "seconds"));
    job_t job = {
        arena, cell->source, strategy, machine, required(strategy, "command"), .out = make_folder(arena)};
    run_command(&job);

    image_t *image = image_read(arena, strategy->target, output_path(&job, "image"));
    image_read_map(arena, image, output_path(&job, "map"));
    for (const char *const *name = CHOICES("__start", "__stop", "__halt", "__result"); *name; name++)
        if (!image_symbol(image, *name))
            fail_at(required(strategy, "map")->place, "the map has no symbol %s", *name);
    emu_machine_t adjusted = foreign_machine(cell->source->options, *machine, image);
    program_t *program = foreign_program(arena, image, &adjusted);
    program->stacks = stacks_new(arena, strategy->target);
    stacks_declare(arena, &program->stacks, strategy);
    foreign_find_pointers(program);
    if (strategy_property(strategy, "figures"))
        read_figures(&job, program);
    run_bracket_compiled(run, program);

    foreign_find_functions(arena, program, RUN_NO_ADDRESS);
    if (strategy_choice(strategy, "recursion", CHOICES("yes", "no")))
        refuse_recursion(arena, program, run);
    return program;
}
