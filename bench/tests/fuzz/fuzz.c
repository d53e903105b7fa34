/* libFuzzer's way into each parser and the cores; FUZZ_TARGET names which. An input's first byte picks the
 * CPU and, with its upper bits, a strategy or a format. Whatever parses is also built and run, so the later
 * stages are fuzzed too. A failure with a message is a right answer; a crash, an assertion or a leak is not.
 */
#include "bench/base/files.h"
#include "bench/cc/tree.h"
#include "bench/sweep/cell.h"
#include "bench/sweep/selection.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

enum { MAX_CYCLES = 20000 };

typedef struct {
    arena_t *arena;
    const target_t *target;
    unsigned variant;
    const char *bytes;
    size_t length;
    cell_options_t options;
} input_t;

static arena_t *lasting;
static catalog_t *catalog;
static worker_t *worker;
static const char *folder;
static void (*fuzz)(void *input);

static const char *save(input_t *input, const char *name, const char *bytes, size_t length)
{
    const char *path = arena_printf(input->arena, "%s/%s", folder, name);
    g_assert_true(
        g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

static source_t *open_source(input_t *input, const char *name, const char *bytes, size_t length)
{
    source_t *source = ARENA_NEW(input->arena, source_t);
    *source = (source_t){
        .workload = workload_open(input->arena, save(input, name, bytes, length)),
        .target = input->target,
        .options = &input->options,
        .machine = {-1, -1, -1},
        .params_text = "",
    };
    return source;
}

static const strategy_t *pick(input_t *input, strategy_kind_t kind, unsigned number)
{
    static selected_list_t known[TARGET_COUNT][STRATEGY_KIND_COUNT];
    selected_list_t *list = &known[input->target - targets][kind];
    if (list->count == 0)
        *list = select_defaults(lasting, catalog, input->target, kind);
    g_assert(list->count > 0);
    return list->items[number % list->count].strategy;
}

static void measure(const source_t *source, const strategy_t *strategy, const strategy_t *bank)
{
    cell_t cell = {.source = source, .strategy = strategy, .bank = bank};
    cell.runtime = strategy ? catalog_part(catalog, source->target, "runtime") : NULL;
    cell_measure(worker, &cell);
}

/* The system's preprocessor is left out. */
static source_t *compile_c(input_t *input, const char *bytes, size_t length)
{
    source_t *source = open_source(input, "input.c", bytes, length);
    const char *text = arena_printf(input->arena, "# 1 \"input.c\"\n%s",
                                    text_normalize(input->arena, "input.c", bytes, length));
    const types_t *types = types_new(input->arena, input->target);
    symbol_list_t definitions = {0};
    string_list_t files = {0};
    cc_parse(types, cc_tokenize(input->arena, text, &source->params, &files), &definitions);
    source->loaded = cc_link(types, &definitions, NOWHERE);
    return source;
}

static void fuzz_c(void *context)
{
    input_t *input = context;
    const source_t *source = compile_c(input, input->bytes, input->length);
    measure(source, pick(input, STRATEGY_FRAME, input->variant),
            pick(input, STRATEGY_BANK, input->variant / 8));
}

static source_t *load(input_t *input, const char *name, const char *bytes, size_t length)
{
    source_t *source = open_source(input, name, bytes, length);
    source_load(input->arena, source, false);
    return source;
}

static void fuzz_forth(void *context)
{
    input_t *input = context;
    measure(load(input, "input.fs", input->bytes, input->length), pick(input, STRATEGY_FORTH, input->variant),
            NULL);
}

static void fuzz_assembly(void *context)
{
    input_t *input = context;
    measure(load(input, "input.asm", input->bytes, input->length), NULL, NULL);
}

/* A tool chain is read but never run: it would start whatever command the input names. */
static void fuzz_strategy(void *context)
{
    static const char c[] =
        "int f(int a, long b, char c) { int v[3]; v[a] = c; return v[a] + (int)b; }\n"
        "int (*g)(int, long, char) = f; int h(int n) { return n ? h(n - 1) + f(1, 2, 3) : 0; }\n"
        "int main(void) { return g(0, 5, 6) + h(2); }\n";
    static const char forth[] = "variable v : f dup v ! 1+ ; : main 0 3 0 do i f + swap drop 0 swap loop ;\n";
    input_t *input = context;
    const char *path = save(input, "input.asm", input->bytes, input->length);
    const strategy_t *strategy = catalog_find(catalog_new(input->arena), input->target, path);
    if (strategy && strategy->kind == STRATEGY_FRAME)
        measure(compile_c(input, c, strlen(c)), strategy, pick(input, STRATEGY_BANK, input->variant));
    if (strategy && strategy->kind == STRATEGY_BANK)
        measure(compile_c(input, c, strlen(c)), pick(input, STRATEGY_FRAME, input->variant), strategy);
    if (strategy && strategy->kind == STRATEGY_FORTH)
        measure(load(input, "input.fs", forth, strlen(forth)), strategy, NULL);
}

static void fuzz_image(void *context)
{
    static const char *const names[] = {"input.ihx", "input.s19", "input.bin", "input.exe"};
    input_t *input = context;
    measure(load(input, names[input->variant % G_N_ELEMENTS(names)], input->bytes, input->length), NULL,
            NULL);
}

static void fuzz_map(void *context)
{
    static const char *const names[] = {"symbols.map", "symbols.cdb", "symbols.noi", "symbols.sym"};
    static const char image[] = ":0C00000012000612000912000922002262\n:00000001FF\n";
    input_t *input = context;
    input->options.map =
        save(input, names[input->variant % G_N_ELEMENTS(names)], input->bytes, input->length);
    measure(load(input, "mapped.ihx", image, strlen(image)), NULL, NULL);
}

static void start_core(emu_t *emu, const emu_machine_t *machine, const input_t *input)
{
    g_assert_true(emu_recycle(emu, machine));
    unsigned cell_bytes = MAX(1, input->target->code_cell_bytes);
    for (size_t index = 0; index + cell_bytes <= MIN(input->length, 4096); index += cell_bytes) {
        uint32_t cell = 0;
        for (unsigned byte = 0; byte < cell_bytes; byte++)
            cell = cell << 8 | (uint8_t)input->bytes[index + byte];
        emu_poke(emu, EMU_CODE, (emu_address_t)(index / cell_bytes + 0x20), cell);
    }
    emu_reset(emu);
    emu_jump(emu, 0x20);
    emu_set_input(emu, (const uint8_t *)input->bytes, input->length);
    if (input->variant & 4)
        emu_request_interrupt(emu);
}

/* The fast path against single steps. */
static void fuzz_cores(void *context)
{
    static emu_t *cores[EMU_CPU_COUNT][2];
    input_t *input = context;
    emu_machine_t machine = emu_default_machine(input->target->cpu);
    machine.devices = input->variant & 1;
    machine.bank_mask = input->variant & 2 ? machine.bank_mask : 0;
    emu_t **pair = cores[machine.cpu];
    for (int which = 0; which < 2; which++) {
        pair[which] = pair[which] ? pair[which] : emu_new(&machine);
        start_core(pair[which], &machine, input);
    }
    emu_stop_t fast = emu_run(pair[0], 2000), stepped = {.reason = EMU_STOP_BUDGET};
    while (stepped.reason == EMU_STOP_BUDGET && emu_totals(pair[1]).cycles < 2000)
        stepped = emu_run(pair[1], 1);
    g_assert_cmpuint(emu_totals(pair[0]).cycles, ==, emu_totals(pair[1]).cycles);
    g_assert_true(fast.reason == stepped.reason || emu_totals(pair[0]).cycles >= 2000);
    for (int index = 0; index < emu_register_count(machine.cpu); index++)
        g_assert_cmphex(emu_get(pair[0], index), ==, emu_get(pair[1], index));
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const struct {
        const char *name;
        void (*fuzz)(void *input);
    } all[] = {{"c", fuzz_c},
               {"forth", fuzz_forth},
               {"assembly", fuzz_assembly},
               {"strategy", fuzz_strategy},
               {"image", fuzz_image},
               {"map", fuzz_map},
               {"cores", fuzz_cores}};
    (void)argc;
    (void)argv;
    for (size_t index = 0; index < G_N_ELEMENTS(all); index++)
        if (g_strcmp0(g_getenv("FUZZ_TARGET"), all[index].name) == 0)
            fuzz = all[index].fuzz;
    folder = g_getenv("FUZZ_SCRATCH");
    if (!fuzz || !folder)
        fail_usage("run this through `make fuzz`");
    lasting = arena_new();
    catalog = catalog_new(lasting);
    worker = worker_new(lasting);
    return 0;
}

/* An input may name files to include, but no device: reading one could block. */
static bool names_device(const char *text)
{
    return strstr(text, "/dev") || strstr(text, "/proc") || strstr(text, "/sys");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length == 0)
        return 0;
    input_t input = {.arena = arena_new(),
                     .target = &targets[bytes[0] % TARGET_COUNT],
                     .variant = bytes[0] / TARGET_COUNT};
    input.length = length - 1;
    input.bytes = arena_strndup(input.arena, (const char *)bytes + 1, input.length);
    input.options.run = run_default_options();
    input.options.run.max_cycles = MAX_CYCLES;
    failure_t failure;
    if (!names_device(input.bytes))
        attempt(fuzz, &input, &failure);
    arena_clear(worker_arena(worker));
    arena_free(input.arena);
    return 0;
}
