#include "bench/sweep/cell.h"

#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/results/writer.h"

enum { DEFAULT_BANKS = 3 };

/* Text is hashed as it is read, so a file saved with other line ends keeps its hash. */
static const char *hash_source(arena_t *arena, const source_t *source, string_list_t files)
{
    GChecksum *checksum = arena_checksum(arena);
    VECTOR_EACH (path, files) {
        size_t length;
        const char *bytes = file_read(arena, *path, LIMIT_SOURCE_BYTES, &length);
        if (!memchr(bytes, '\0', length) && !file_has_extension(*path, ".bin"))
            length = strlen(bytes = text_normalize(arena, *path, bytes, length));
        g_checksum_update(checksum, (const guchar *)bytes, (gssize)length + 1);
    }
    VECTOR_EACH (definition, source->options->definitions)
        g_checksum_update(checksum, (const guchar *)*definition, (gssize)strlen(*definition) + 1);
    return results_hash(arena, checksum);
}

void source_load(arena_t *arena, source_t *source, bool for_toolchains_only)
{
    string_list_t files_read = {0};
    if (for_toolchains_only)
        files_read = toolchain_files(arena, source);
    else
        source->loaded = source->workload->kind->load(arena, source, &files_read);
    source->hash = hash_source(arena, source, files_read);
}

unsigned source_bank_count(const source_t *source)
{
    return source->machine.banks > 0 ? (unsigned)source->machine.banks : DEFAULT_BANKS;
}

/* Code that is compiled here uses no devices, and has banks only under a bank strategy. */
static emu_machine_t cell_machine(const cell_t *cell)
{
    const source_t *source = cell->source;
    const target_t *target = source->target;
    emu_machine_t machine = emu_default_machine(target->cpu);
    if (source->machine.wait >= 0)
        machine.wait_states = (unsigned)source->machine.wait;
    if (source->machine.iram >= 0)
        machine.internal_bytes = (unsigned)source->machine.iram;
    unsigned banks = source_bank_count(source);
    if (machine.bank_mask)
        machine.bank_mask =
            (uint8_t)((1U << g_bit_storage(MAX(1, banks - 1 + target->first_bank_select))) - 1);
    if (!cell->strategy || cell->strategy->kind == STRATEGY_TOOLCHAIN)
        return machine;

    machine.devices = false;
    if (!cell->bank || !banking_is_banked(cell->bank))
        machine.bank_mask = 0;
    else if (banks > target->max_banks)
        fail_unsupported("the %s has at most %u banks", target->name, target->max_banks);
    return machine;
}

built_cell_t cell_build(arena_t *arena, const cell_t *cell)
{
    const source_t *source = cell->source;
    const workload_t *workload = source->workload;
    emu_machine_t machine = cell_machine(cell);
    built_cell_t built = {.run = source->options->run};
    /* The answer in a file's comment is for the parameters that the file has. */
    built.run.has_expected = workload->has_expected && source->params.count == 0;
    built.run.expected = workload->expected;
    if (source->agreed) {
        built.run.has_expected = true;
        built.run.expected = (uint16_t)source->agreed->result;
    }
    built.program = workload->kind->build(arena, cell, &machine, &built.run);
    return built;
}

row_t cell_row(const cell_t *cell)
{
    const source_t *source = cell->source;
    row_t row = {.workload_hash = source->hash};
    row.cpu = source->target->name;
    row.workload = source->workload->name;
    row.params = source->params_text;
    row.strategy = cell->strategy ? cell->strategy->name : source->workload->variant;
    row.bank = cell->bank ? cell->bank->name : FLAT_BANK;
    if (cell->strategy && cell->strategy->kind == STRATEGY_TOOLCHAIN)
        row.bank = strategy_text(cell->strategy, "bank", FLAT_BANK);
    return row;
}

struct worker {
    arena_t *arena;
    emu_t *emulators[EMU_CPU_COUNT];
};

static void free_worker(void *object)
{
    worker_t *worker = object;
    for (int cpu = 0; cpu < EMU_CPU_COUNT; cpu++)
        if (worker->emulators[cpu])
            emu_free(worker->emulators[cpu]);
    arena_free(worker->arena);
    g_free(worker);
}

worker_t *worker_new(arena_t *owner)
{
    worker_t *worker = g_new0(worker_t, 1);
    worker->arena = arena_new();
    return arena_own(owner, worker, free_worker);
}

arena_t *worker_arena(worker_t *worker)
{
    return worker->arena;
}

emu_t *worker_emulator(worker_t *worker, const emu_machine_t *machine)
{
    emu_t **emu = &worker->emulators[machine->cpu];
    if (!*emu && !(*emu = emu_new(machine)))
        fail("out of memory");
    return *emu;
}

static const char *hash_image(arena_t *arena, const image_t *image)
{
    GChecksum *checksum = arena_checksum(arena);
    unsigned cell_bytes = image->target->code_cell_bytes;
    VECTOR_EACH (segment, image->segments) {
        uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, 4 + segment->count * cell_bytes), *next = bytes;
        for (int shift = 0; shift < 32; shift += 8)
            *next++ = (uint8_t)((segment->address | (uint32_t)segment->space << 24) >> shift);
        for (size_t index = 0; index < segment->count; index++)
            for (unsigned byte = 0; byte < cell_bytes; byte++)
                *next++ = (uint8_t)(segment->cells[index] >> 8 * byte);
        g_checksum_update(checksum, bytes, next - bytes);
    }
    return results_hash(arena, checksum);
}

typedef struct {
    arena_t *arena;
    const cell_t *cell;
    built_cell_t *built;
} build_job_t;

static void build(void *context)
{
    build_job_t *job = context;
    *job->built = cell_build(job->arena, job->cell);
}

bool cell_try_build(worker_t *worker, const cell_t *cell, built_cell_t *built, row_t *row)
{
    arena_clear(worker->arena);
    *row = cell_row(cell);
    failure_t failure;
    if (attempt(build, &(build_job_t){worker->arena, cell, built}, &failure)) {
        row->image_hash = hash_image(worker->arena, built->program->image);
        for (unsigned bank = 1; bank <= TARGET_MAX_BANKS; bank++)
            row->fullest_bank_bytes = MAX(row->fullest_bank_bytes, built->program->bank_bytes[bank]);
        return true;
    }
    if (!row_takes_failure(worker->arena, row, &failure))
        fail_again(&failure);
    return false;
}

bool row_takes_failure(arena_t *arena, row_t *row, const failure_t *failure)
{
    if (failure->kind != FAILURE_UNSUPPORTED && failure->kind != FAILURE_NOFIT)
        return false;
    row->status = failure->kind == FAILURE_NOFIT ? STATUS_NOFIT : STATUS_UNSUPPORTED;
    row->note = arena_strdup(arena, failure->message + failure->folder_length);
    return true;
}

row_t cell_measure(worker_t *worker, const cell_t *cell)
{
    built_cell_t built;
    row_t row;
    if (cell_try_build(worker, cell, &built, &row)) {
        emu_t *emu = worker_emulator(worker, &built.program->machine);
        run_t run = run_prepare(worker->arena, emu, built.program, &built.run);
        run_span(&run);
        run_finish(&run, &row);
    }
    return row;
}
