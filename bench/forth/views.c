/* What each primitive of a run cost. Code that is copied in line is counted where it stands. Shared code is
 * counted for each variant, so a thread's entry shows its variant's cycles for one use on average. */
#include "bench/base/files.h"
#include "bench/forth/code.h"
#include "bench/results/text.h"

typedef struct {
    uint32_t bytes;
    uint64_t runs, cycles;
    bool has_instruction;
} tally_t;

struct forth_counts {
    arena_t *arena;
    const program_t *program;
    GHashTable *instructions; /* a tally for each address that ran */
};

static void keep_count(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    forth_counts_t *counts = context;
    tally_t *tally = ARENA_NEW(counts->arena, tally_t);
    *tally = (tally_t){.runs = count, .cycles = cycles};
    g_hash_table_insert(counts->instructions, GUINT_TO_POINTER(address), tally);
}

forth_counts_t *forth_counts(arena_t *arena, const program_t *program, emu_t *emu)
{
    forth_counts_t *counts = ARENA_NEW(arena, forth_counts_t);
    *counts = (forth_counts_t){arena, program, arena_table(arena, NULL, NULL)};
    emu_visit_counts(emu, keep_count, counts);
    return counts;
}

/* A tally runs as often as its first instruction. */
static void add_record(const forth_counts_t *counts, tally_t *tally, const asm_section_t *section,
                       const asm_record_t *record)
{
    const target_t *target = counts->program->target;
    tally->bytes +=
        record->size_cells * (section->space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes);
    if (record->kind != ASM_INSTRUCTION)
        return;
    /* A branch that was relaxed is two instructions. */
    for (uint32_t offset = 0; offset < record->size_cells; offset++) {
        const tally_t *ran =
            g_hash_table_lookup(counts->instructions, GUINT_TO_POINTER(record->address + offset));
        tally->cycles += ran ? ran->cycles : 0;
        tally->runs += ran && !tally->has_instruction ? ran->runs : 0;
        tally->has_instruction = true;
    }
}

static tally_t tally_shared(const forth_counts_t *counts, const forth_variant_t *variant)
{
    tally_t tally = {0};
    for (const asm_record_t *record = variant->section->first; record; record = record->next)
        add_record(counts, &tally, variant->section, record);
    return tally;
}

/* A site that has no code runs as often as the others of its block. */
static void share_runs(const forth_definition_t *definition, tally_t *tallies)
{
    for (size_t start = 0, end; start < definition->sites.count; start = end) {
        const tally_t *known = NULL;
        for (end = start;
             end < definition->sites.count && (end == start || !definition->sites.items[end].starts_block);
             end++)
            known = known || !tallies[end].has_instruction ? known : &tallies[end];
        for (size_t index = start; index < end && known; index++)
            tallies[index].runs = known->runs;
    }
}

static tally_t *tally_sites(const forth_counts_t *counts, const forth_definition_t *definition)
{
    tally_t *tallies = ARENA_ARRAY(counts->arena, tally_t, definition->sites.count);
    GHashTable *by_note = arena_table(counts->arena, NULL, NULL);
    for (size_t index = 0; index < definition->sites.count; index++)
        g_hash_table_insert(by_note, (gpointer)definition->sites.items[index].note, &tallies[index]);
    for (const asm_record_t *record = definition->body->first; record; record = record->next) {
        tally_t *tally = g_hash_table_lookup(by_note, record->note);
        if (tally)
            add_record(counts, tally, definition->body, record);
    }
    share_runs(definition, tallies);
    return tallies;
}

static double cycles_each(tally_t tally)
{
    return tally.runs ? (double)tally.cycles / (double)tally.runs : 0;
}

static void add_number(table_t *table, uint64_t number)
{
    table_cell(table, text_grouped(table->arena, (int64_t)number));
}

/* To one decimal, if it has any. */
static void add_mean(table_t *table, double mean, bool known)
{
    uint64_t tenths = (uint64_t)(mean * 10 + 0.5);
    const char *whole = text_grouped(table->arena, (int64_t)(tenths / 10));
    table_cell(table, !known        ? "-"
                      : tenths % 10 ? arena_printf(table->arena, "%s.%u", whole, (unsigned)(tenths % 10))
                                    : whole);
}

table_t forth_definition_table(forth_counts_t *counts, const forth_definition_t *definition)
{
    bool interpreted = counts->program->forth->interpreted;
    table_t table = {.arena = counts->arena};
    table_text_column(&table, "line");
    table_text_column(&table, "word");
    table_figure_column(&table, "bytes");
    table_figure_column(&table, "shared bytes");
    table_figure_column(&table, "cycles each");
    if (!interpreted)
        table_figure_column(&table, "runs");

    const tally_t *tally = tally_sites(counts, definition);
    VECTOR_EACH (site, definition->sites) {
        bool is_shared = site->variant && site->variant->section;
        tally_t shared = is_shared ? tally_shared(counts, site->variant) : (tally_t){0};
        table_cell(&table,
                   arena_printf(counts->arena, "%s:%u",
                                file_base_name(counts->arena, site->place.file ? site->place.file : ""),
                                site->place.line));
        table_cell(&table, site->note);
        add_number(&table, tally->bytes);
        add_mean(&table, shared.bytes, is_shared);
        add_mean(&table, cycles_each(*tally) + cycles_each(shared), interpreted ? shared.runs : tally->runs);
        if (!interpreted)
            add_number(&table, tally->runs);
        tally++;
    }
    return table;
}

/* The sums over all the sites of each variant that is copied in line. */
static GHashTable *tally_copies(const forth_counts_t *counts)
{
    const forth_code_t *code = counts->program->forth;
    GHashTable *sums = arena_table(counts->arena, NULL, NULL);
    VECTOR_EACH (variant, code->variants)
        g_hash_table_insert(sums, *variant, ARENA_NEW(counts->arena, tally_t));
    VECTOR_EACH (definition, code->definitions) {
        const tally_t *tally = tally_sites(counts, *definition);
        VECTOR_EACH (site, (*definition)->sites) {
            tally_t *sum = g_hash_table_lookup(sums, site->variant);
            if (sum)
                *sum = (tally_t){sum->bytes + tally->bytes, sum->runs + tally->runs,
                                 .cycles = sum->cycles + tally->cycles};
            tally++;
        }
    }
    return sums;
}

static int by_word_and_states(const void *left_item, const void *right_item)
{
    const forth_variant_t *left = *(forth_variant_t *const *)left_item,
                          *right = *(forth_variant_t *const *)right_item;
    int order = strcmp(left->word, right->word);
    return order                   ? order
           : left->in != right->in ? (int)left->in - (int)right->in
                                   : (int)left->out - (int)right->out;
}

table_t forth_variant_table(forth_counts_t *counts)
{
    const forth_code_t *code = counts->program->forth;
    table_t table = {.arena = counts->arena};
    table_text_column(&table, "variant");
    table_figure_column(&table, "bytes");
    table_figure_column(&table, "static uses");
    table_figure_column(&table, "dynamic uses");
    table_figure_column(&table, "cycles each");
    table_figure_column(&table, "cycles");

    GHashTable *copies = tally_copies(counts);
    const forth_variant_t **variants =
        arena_copy(counts->arena, code->variants.items, code->variants.count * sizeof *variants);
    qsort(variants, code->variants.count, sizeof *variants, by_word_and_states);
    for (size_t index = 0; index < code->variants.count; index++) {
        const forth_variant_t *variant = variants[index];
        tally_t tally = variant->section ? tally_shared(counts, variant)
                                         : *(tally_t *)g_hash_table_lookup(copies, variant);
        table_cell(&table,
                   arena_printf(counts->arena, "%s %u->%u", variant->word, variant->in, variant->out));
        add_mean(&table, (double)tally.bytes / (variant->section ? 1 : variant->static_uses), true);
        add_number(&table, variant->static_uses);
        add_number(&table, tally.runs);
        add_mean(&table, cycles_each(tally), tally.runs);
        add_number(&table, tally.cycles);
    }
    return table;
}
