/* The 6800's indirect-threaded primitives against the cycles of the published code for each model, and the
 * profile's views against counts worked by hand. */
#include "bench/forth/code.h"
#include "bench/forth/forth.h"
#include "bench/measure/locate.h"
#include "bench/measure/run.h"

static arena_t *arena;

static run_t start_file(const char *path, const char *cpu, const char *strategy)
{
    const target_t *target = target_find(cpu);
    catalog_t *catalog = catalog_new(arena);
    emu_machine_t machine = emu_default_machine(target->cpu);
    machine.bank_mask = 0;
    const forth_program_t *loaded = forth_load(arena, target, path, &(param_list_t){0}, &(string_list_t){0});
    const program_t *program =
        forth_generate(arena, loaded, catalog_find(catalog, target, strategy),
                       catalog_part(catalog, target, "runtime"), &machine, &(handler_t){0});
    run_options_t *options = ARENA_NEW(arena, run_options_t);
    *options = run_default_options();
    run_bracket_compiled(options, program);
    return run_prepare(arena, arena_own(arena, emu_new(&machine), (GDestroyNotify)emu_free), program,
                       options);
}

static run_t run_file(const char *path, const char *cpu, const char *strategy)
{
    run_t run = start_file(path, cpu, strategy);
    run_span(&run);
    g_assert_cmpint(run.status, ==, STATUS_OK);
    return run;
}

typedef struct {
    const program_t *program;
    const char *name;
    uint64_t cycles;
} straight_t;

static void add_once(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    straight_t *straight = context;
    if (strcmp(locate_part(straight->program, EMU_CODE, address)->name, straight->name) == 0)
        straight->cycles += cycles / count;
}

/* From a word's first instruction until it arrives at NEXT. */
static void test_published_cycles(void)
{
    static const struct {
        const char *name;
        unsigned fig, rees;
    } published[] = {
        {"interpret", 38, 38}, {"nest", 42, 22}, {"exit", 26, 22}, {"@", 39, 36},
        {"!", 45, 61},         {"+", 41, 52},    {"and", 41, 56},  {"r@", 33, 47},
    };
    for (int is_fig = 0; is_fig < 2; is_fig++) {
        run_t run = run_file("workloads/crc.fs", "6800", is_fig ? "itc-fig" : "itc");
        for (size_t index = 0; index < G_N_ELEMENTS(published); index++) {
            straight_t straight = {run.program, .name = published[index].name};
            emu_visit_counts(run.emu, add_once, &straight);
            g_test_message("%s: %" G_GUINT64_FORMAT " cycles", straight.name, straight.cycles);
            g_assert_cmpuint(straight.cycles, >, 0);
            g_assert_cmpuint(straight.cycles, <=, is_fig ? published[index].fig : published[index].rees);
        }
    }
}

static const char *const *table_row(table_t table, const char *start, size_t column)
{
    for (size_t cell = 0; cell < table.cells.count; cell += table.right_aligned.count)
        if (g_str_has_prefix(table.cells.items[cell + column], start))
            return &table.cells.items[cell];
    g_assert_not_reached();
}

/* fib(15) makes 1,973 calls, of which 986 go on to add. */
static void test_views(void)
{
    static const char *const strategies[] = {"itc", "token:cache=1", "stc", "native",
                                             "native:cache=1:optimise=no"};
    for (size_t index = 0; index < G_N_ELEMENTS(strategies); index++) {
        run_t run = run_file("workloads/fib.fs", "6801", strategies[index]);
        forth_counts_t *counts = forth_counts(arena, run.program, run.emu);
        const char *const *swap = table_row(forth_variant_table(counts), "swap ", 0);
        g_assert_cmpstr(swap[2], ==, "1");
        g_assert_cmpstr(swap[3], ==, "986");
        VECTOR_EACH (definition, run.program->forth->definitions)
            if (strcmp((*definition)->name, "fib") == 0)
                g_assert_cmpstr(table_row(forth_definition_table(counts, *definition), "swap ", 1)[0], ==,
                                "fib.fs:7");
    }
}

static void test_running_definition(void)
{
    static const char *const strategies[] = {"itc", "itc-fig", "dtc", "token"};
    for (size_t index = 0; index < G_N_ELEMENTS(strategies); index++) {
        run_t run = start_file("workloads/fib.fs", "6801", strategies[index]);
        for (int sample = 0; sample < 100; sample++) {
            g_assert_true(run_some(&run, 1009));
            const forth_definition_t *running = forth_running_definition(run.program->forth, run.emu);
            g_assert_cmpstr(running ? running->name : NULL, ==, "fib");
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    arena = arena_new();
    g_test_add_func("/forth-cycles/published", test_published_cycles);
    g_test_add_func("/forth-cycles/views", test_views);
    g_test_add_func("/forth-cycles/running", test_running_definition);
    int status = g_test_run();
    arena_free(arena);
    return status;
}
