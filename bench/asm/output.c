/* Encodes placed sections into an image, and lists their symbols in it. */
#include "bench/asm/isa.h"
#include "bench/asm/layout.h"
#include "bench/asm/reader.h"

static unsigned cell_bits(const target_t *target, emu_space_t space)
{
    return 8 * (space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes);
}

static void encode_data(const asm_record_t *record, unsigned bits, uint32_t *cells)
{
    /* A compiler's values wrap; what someone typed must fit. */
    unsigned total_bits = bits * record->count;
    int64_t value;
    if (!record->written_at || total_bits > 24)
        value = asm_evaluate(record->operands[0], asm_record_place(record));
    else if (total_bits == 8)
        value = asm_byte_operand(record, 0);
    else
        value = asm_operand(record, 0, "the word", -(1 << total_bits), (1 << total_bits) - 1);
    for (uint32_t i = 0; i < record->count; i++, value >>= bits)
        cells[record->big_endian ? record->count - 1 - i : i] = value & ((1 << bits) - 1);
}

static void encode_record(const target_t *target, const asm_section_t *section, const asm_record_t *record,
                          uint32_t *cells)
{
    unsigned bits = cell_bits(target, section->space);
    switch (record->kind) {
    case ASM_INSTRUCTION: target->isa->encode(record, cells); break;
    case ASM_DATA: encode_data(record, bits, cells); break;
    case ASM_CELLS:
        for (uint32_t i = 0; i < record->count; i++)
            cells[i] = record->cells[i] & ((1U << bits) - 1);
        break;
    case ASM_ALIGN:
        for (uint32_t i = 0; i < record->size_cells && section->space == EMU_CODE; i++)
            cells[i] = target->isa->nop;
        break;
    default: break;
    }
}

static void encode_section(const target_t *target, const asm_section_t *section, uint32_t *cells)
{
    for (const asm_record_t *record = section->first; record;
         cells += record->size_cells, record = record->next)
        encode_record(target, section, record, cells);
}

/* A cell that a data directive has filled. */
typedef struct {
    uint32_t *cell;
    const asm_record_t *record;
} datum_t;

/* An ORG may go back to patch data, as Forths do to link their words. Any other overlap is an error. */
static void add_data(asm_layout_t *layout, GHashTable *data, asm_section_t *section,
                     const asm_record_t *record, uint32_t *cells)
{
    asm_unit_t *unit = layout->unit;
    uint32_t space_bits = (uint32_t)unit->target->space_letters[section->space] << 24;
    for (uint32_t index = 0; index < record->size_cells; index++) {
        emu_address_t address = record->address + index;
        void *key = GUINT_TO_POINTER(space_bits | address);
        const datum_t *earlier = g_hash_table_lookup(data, key);
        if (!earlier) {
            g_hash_table_insert(data, key,
                                arena_copy(unit->arena, &(datum_t){cells + index, record}, sizeof(datum_t)));
            image_add_cells(unit->arena, layout->program->image, section->space, address, cells + index, 1,
                            record->place);
            continue;
        }
        *earlier->cell = cells[index];
        if (section->overwriting_cells++ == 0)
            asm_warn(unit, record->place, "this replaces the data that line %u puts at 0x%04X",
                     earlier->record->place.line, address);
    }
}

/* Record by record, so that reserved space is left out and an overlap is reported at its line. */
static void add_as_written(asm_layout_t *layout, GHashTable *data, asm_section_t *section)
{
    uint32_t *cells = ARENA_ARRAY(layout->unit->arena, uint32_t, section->size_cells);
    encode_section(layout->unit->target, section, cells);
    for (const asm_record_t *record = section->first; record;
         cells += record->size_cells, record = record->next) {
        bool is_gap = record->kind == ASM_SPACE ||
                      (record->kind == ASM_ALIGN && (section->space != EMU_CODE || !record->previous));
        if (record->kind == ASM_DATA || record->kind == ASM_CELLS)
            add_data(layout, data, section, record, cells);
        else if (!is_gap)
            image_add_cells(layout->unit->arena, layout->program->image, section->space, record->address,
                            cells, record->size_cells, record->place);
    }
}

static void add_written_sections(asm_layout_t *layout)
{
    GHashTable *data = arena_table(layout->unit->arena, NULL, NULL);
    VECTOR_EACH (section, layout->sections)
        add_as_written(layout, data, *section);
}

static void add_compiled_sections(asm_layout_t *layout, const asm_section_t *load)
{
    arena_t *arena = layout->unit->arena;
    const target_t *target = layout->unit->target;
    program_t *program = layout->program;
    uint32_t *initial = ARENA_ARRAY(arena, uint32_t, layout->data.cells);
    VECTOR_EACH (part, program->parts) {
        const asm_section_t *section = part->section;
        if (asm_is_copied(layout, section)) {
            encode_section(target, section, initial + (section->address - layout->data.start));
            continue;
        }
        if (section->space != EMU_CODE)
            continue;
        uint32_t *cells = section == load ? initial : ARENA_ARRAY(arena, uint32_t, section->size_cells);
        encode_section(target, section, cells);
        image_add_cells(arena, program->image, EMU_CODE, section->address, cells, section->size_cells,
                        asm_record_place(section->first));
    }
    /* The ADSP reads a data word from the upper bits of a program word. */
    for (uint32_t i = 0; i < layout->data.cells; i++)
        initial[i] <<= cell_bits(target, EMU_CODE) - cell_bits(target, EMU_DATA);
}

static void add_symbol(asm_layout_t *layout, const asm_symbol_t *symbol)
{
    image_symbol_t entry = {.name = symbol->name};
    if (symbol->label && symbol->section->linked) {
        entry.space = symbol->section->space;
        entry.address = symbol->label->address;
    } else if (symbol->equated && !symbol->variable && !layout->program->compiled) {
        asm_evaluation_t evaluation = {0};
        int32_t value = asm_try(symbol->value, &evaluation);
        if (evaluation.undefined || evaluation.problem || value < 0)
            return;
        entry.space = symbol->equated_space;
        entry.address = (emu_address_t)value;
        entry.is_constant = true;
    } else {
        return;
    }
    *VECTOR_ADD(layout->unit->arena, layout->program->image->symbols) = entry;
}

void asm_write_image(asm_layout_t *layout, const asm_section_t *load)
{
    const program_t *program = layout->program;
    if (program->compiled)
        add_compiled_sections(layout, load);
    else
        add_written_sections(layout);
    image_sort(layout->unit->arena, program->image);
    VECTOR_EACH (symbol, layout->unit->symbols)
        if (!(*symbol)->spelling && (program->compiled || !(*symbol)->borrowed))
            add_symbol(layout, *symbol);
}
