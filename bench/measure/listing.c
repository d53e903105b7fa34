#include "bench/measure/listing.h"

#include "bench/base/files.h"
#include "bench/measure/locate.h"

typedef struct {
    arena_t *arena;
    GString *out;
    const program_t *program;
    listing_columns_t *columns;
    void *context;
    GHashTable *lines; /* of each source file, as a string_list_t */
    GHashTable *names; /* by code address */
    place_t shown;
} lister_t;

static const char *source_line(lister_t *lister, place_t place)
{
    string_list_t *lines = g_hash_table_lookup(lister->lines, place.file);
    if (!lines) {
        lines = ARENA_NEW(lister->arena, string_list_t);
        /* A #line directive may name a file that is not there. */
        char *rest = g_file_test(place.file, G_FILE_TEST_IS_REGULAR)
                         ? file_read_text(lister->arena, place.file)
                         : NULL;
        while (rest)
            *VECTOR_ADD(lister->arena, *lines) = g_strstrip(strsep(&rest, "\n"));
        g_hash_table_insert(lister->lines, (void *)place.file, lines);
    }
    return place.line - 1 < lines->count ? lines->items[place.line - 1] : "";
}

static void append_source(lister_t *lister, place_t place)
{
    if (!place.file || (place.line == lister->shown.line && g_strcmp0(place.file, lister->shown.file) == 0))
        return;
    lister->shown = place;
    g_string_append_printf(lister->out, "  ; %s:%u: %s\n", file_base_name(lister->arena, place.file),
                           place.line, source_line(lister, place));
}

static const image_segment_t *segment_at(const program_t *program, const program_part_t *part)
{
    VECTOR_EACH (segment, program->image->segments)
        if (segment->space == part->space && part->address - segment->address < segment->count)
            return segment;
    return NULL;
}

static const char *target_name(const lister_t *lister, emu_address_t from, uint16_t target)
{
    const char *name = g_hash_table_lookup(lister->names, GUINT_TO_POINTER((from & ~0xFFFFU) | target));
    return name ? name : g_hash_table_lookup(lister->names, GUINT_TO_POINTER(target));
}

/* Gives the cells that the line covers. In a compiled program, what is not an instruction is data. */
static uint32_t append_line(lister_t *lister, emu_address_t address, const uint32_t *cells, size_t available)
{
    const target_t *target = lister->program->target;
    const asm_record_t *record = locate_instruction(lister->program, address);
    uint32_t padded[EMU_MAX_INSTRUCTION_CELLS] = {0};
    memcpy(padded, cells, MIN(available, EMU_MAX_INSTRUCTION_CELLS) * sizeof *cells);
    emu_instruction_t instruction = emu_disassemble(target->cpu, (uint16_t)address, padded);
    if (!record && lister->program->instructions.count)
        instruction = (emu_instruction_t){.cells = 1, .text = "(data)"};
    instruction.cells = (unsigned)CLAMP(instruction.cells, 1, available);

    if (record)
        append_source(lister, record->place);
    if (lister->columns)
        lister->columns(lister->context, lister->out, &address);
    char code[16] = "";
    for (unsigned index = 0; index < instruction.cells; index++)
        g_snprintf(code + strlen(code), sizeof code - strlen(code), "%0*X", 2 * target->code_cell_bytes,
                   cells[index]);
    g_string_append_printf(lister->out, "  %5.4X  %-6s  %-32s", address, code, instruction.text);
    if (record)
        g_string_append_printf(lister->out, " %2u  %-8s", instruction.cycles, cause_names[record->cause]);
    const char *name = instruction.has_target ? target_name(lister, address, instruction.target) : NULL;
    if (name)
        g_string_append_printf(lister->out, " -> %s", name);
    if (record && record->note)
        g_string_append_printf(lister->out, " %s", record->note);
    while (lister->out->str[lister->out->len - 1] == ' ')
        g_string_truncate(lister->out, lister->out->len - 1);
    g_string_append_c(lister->out, '\n');
    return instruction.cells;
}

void listing_append(arena_t *arena, GString *out, const program_t *program, listing_columns_t *columns,
                    void *context)
{
    lister_t lister = {
        .arena = arena,
        .out = out,
        .program = program,
        .columns = columns,
        .context = context,
        .lines = arena_table(arena, g_str_hash, g_str_equal),
        .names = arena_table(arena, NULL, NULL),
    };
    VECTOR_EACH (part, program->parts)
        if (part->rights & EMU_EXECUTE)
            g_hash_table_insert(lister.names, GUINT_TO_POINTER(part->address), (void *)part->name);

    if (columns)
        columns(context, out, NULL);
    g_string_append_printf(out, "%7s  %-6s  %-28s %s\n", "address", "code", "instruction", "cycles  cause");
    VECTOR_EACH (part, program->parts) {
        const image_segment_t *segment = segment_at(program, part);
        if (!(part->rights & EMU_EXECUTE) || !segment)
            continue;
        g_string_append_printf(out, "\n%s:\n", part->name ? part->name : "");
        lister.shown = NOWHERE;
        size_t first = part->address - segment->address, end = MIN(segment->count, first + part->cells);
        for (size_t index = first; index < end;)
            index +=
                append_line(&lister, segment->address + (uint32_t)index, segment->cells + index, end - index);
    }
}
