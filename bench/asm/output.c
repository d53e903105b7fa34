/* Encodes placed sections into an image, and lists their symbols in it. */
#include "bench/asm/isa.h"
#include "bench/asm/layout.h"
#include "bench/asm/value.h"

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

/* Record by record, so that reserved space is left out and an overlap is reported at its line. */
static void add_as_written(asm_layout_t *layout, const asm_section_t *section, const uint32_t *cells)
{
    for (const asm_record_t *record = section->first; record;
         cells += record->size_cells, record = record->next) {
        bool is_gap = record->kind == ASM_SPACE ||
                      (record->kind == ASM_ALIGN && (section->space != EMU_CODE || !record->previous));
        if (!is_gap)
            image_add_cells(layout->unit->arena, layout->program->image, section->space, record->address,
                            cells, record->size_cells, record->place);
    }
}

static void add_sections(asm_layout_t *layout, const asm_section_t *load)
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
        if (program->compiled && section->space != EMU_CODE)
            continue;
        uint32_t *cells = section == load ? initial : ARENA_ARRAY(arena, uint32_t, section->size_cells);
        encode_section(target, section, cells);
        if (program->compiled)
            image_add_cells(arena, program->image, EMU_CODE, section->address, cells, section->size_cells,
                            asm_record_place(section->first));
        else
            add_as_written(layout, section, cells);
    }
    /* The ADSP reads a data word from the upper bits of a program word. */
    for (uint32_t i = 0; i < layout->data.cells; i++)
        initial[i] <<= cell_bits(target, EMU_CODE) - cell_bits(target, EMU_DATA);
    image_sort(arena, program->image);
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
    add_sections(layout, load);
    VECTOR_EACH (symbol, layout->unit->symbols)
        if (!(*symbol)->spelling && (program->compiled || !(*symbol)->borrowed))
            add_symbol(layout, *symbol);
}
