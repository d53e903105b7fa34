/* Loads a workload: starts a host with the words that are written in C, interprets the kernel and then the
 * file, and checks what they leave. */
#include "bench/base/files.h"
#include "bench/forth/host/host.h"

enum { FIRST_ADDRESS = 0x100 };

static void add_words(forth_host_t *host, const host_word_t *table)
{
    for (const host_word_t *row = table; row->name; row++) {
        forth_word_t *word = host_new_word(host, row->name);
        word->flags |= row->flags;
        word->role = row->role;
        word->run = row->run;
        word->compute = row->compute;
        host_reveal(host, word);
    }
}

static forth_cell_t reserve(forth_host_t *host, const char *name, unsigned units)
{
    host_open_region(host, name);
    forth_cell_t address = host->here;
    host_allot(host, (int32_t)units);
    return address;
}

/* The kernel takes what it must know of the host from the stack. */
static void load_kernel(forth_host_t *host)
{
    unsigned cell_units = host->program->cell_units;
    host->base = reserve(host, "base", cell_units);
    host->state = reserve(host, "state", cell_units);
    host->parse_offset = reserve(host, ">in", cell_units);
    host->buffer = reserve(host, "parsed", HOST_BUFFER_UNITS);
    host_store(host, host->base, forth_number(10));

    add_words(host, host_arithmetic_words);
    add_words(host, host_machine_words);
    add_words(host, host_control_words);
    add_words(host, host_defining_words);
    add_words(host, host_parsing_words);
    host->program->basics.literal = host_kernel_word(host, "lit");
    host->program->basics.exit = host_kernel_word(host, "exit");

    host_push(host, forth_number((int32_t)cell_units));
    host_push(host, host->base);
    host_push(host, host->state);
    host_push(host, host->parse_offset);
    host_include(host, shared_path(host->arena, "strategies/forth/kernel.fs"));
    host->program->basics.interrupt = host_kernel_word(host, "(interrupt)");
    host_open_region(host, "data");
}

static void check_params(const forth_host_t *host, const char *path)
{
    VECTOR_EACH (param, *host->params) {
        const forth_word_t *constant = NULL;
        VECTOR_EACH (word, host->overridden)
            if (g_ascii_strcasecmp((*word)->name, param->name) == 0 && !(constant && constant->used))
                constant = *word;
        if (!constant)
            fail_at((place_t){.file = path}, "--param %s: the file has no constant of that name",
                    param->name);
        if (!constant->used)
            fail_at(constant->place, "--param %s: the program never uses this constant", param->name);
    }
}

const forth_program_t *forth_load(arena_t *arena, const target_t *target, const char *path,
                                  const param_list_t *params, string_list_t *files_read)
{
    forth_program_t *program = ARENA_NEW(arena, forth_program_t);
    program->cell_units = 2 / target->data_cell_bytes;
    /* Little of this is ever touched, so it is not cleared by hand as an arena's memory is. */
    forth_cell_t *memory =
        arena_own(arena, g_new0(forth_cell_t, HOST_MEMORY_UNITS + 2 * HOST_STACK_CELLS), g_free);
    forth_host_t host = {
        .arena = arena,
        .target = target,
        .program = program,
        .params = params,
        .files_read = files_read,
        .dictionary = host_new_dictionary(arena),
        .kernel = host_new_dictionary(arena),
        .loading_kernel = true,
        .memory = memory,
        .here = forth_number(FIRST_ADDRESS),
        .strings_start = HOST_MEMORY_UNITS,
        .data = {memory + HOST_MEMORY_UNITS, .name = "data"},
        .returns = {memory + HOST_MEMORY_UNITS + HOST_STACK_CELLS, .name = "return"},
    };
    load_kernel(&host);
    host.loading_kernel = false;
    host_include(&host, arena_strdup(arena, path));

    host_check_controls(&host);
    if (host.defining)
        fail_at(host.defining->place, "the definition of %s has no ; to end it", host.defining->name);
    program->main = host_find(&host, "main");
    if (!program->main)
        fail_at((place_t){.file = path}, "there is no definition of main ( -- x )");
    host_reach(&host);
    check_params(&host, path);
    return program;
}
