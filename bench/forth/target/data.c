/* Gives words and regions their symbols, and writes out the regions. */
#include "bench/forth/target/generator.h"

/* A name may be defined again, and one with an underscore could be the run-time's. */
static asm_symbol_t *unique_symbol(generator_t *generator, const char *name)
{
    const char *text = arena_printf(generator->arena, "_%s", name);
    for (size_t copy = generator->unit->symbols.count;
         text[1] == '_' || asm_find_symbol(generator->unit, text); copy++)
        text = arena_printf(generator->arena, "_%zu#%s", copy, name);
    return asm_symbol(generator->unit, text);
}

definition_t *generator_definition(generator_t *generator, const forth_word_t *word)
{
    definition_t **known = &generator->definition_of_word[word->index];
    if (!*known) {
        *known = ARENA_NEW(generator->arena, definition_t);
        **known = (definition_t){.shown = {.name = word->name, .place = word->place},
                                 .word = word,
                                 .callable = {.symbol = unique_symbol(generator, word->name)}};
        *VECTOR_ADD(generator->arena, generator->definitions) = *known;
        *VECTOR_ADD(generator->arena, generator->code->definitions) = &(*known)->shown;
    }
    return *known;
}

static asm_value_t address_value(generator_t *generator, forth_cell_t cell)
{
    const forth_region_t *region = &generator->program->regions.items[cell.owner];
    asm_symbol_t **symbol = &generator->symbol_of_region[cell.owner];
    if (!*symbol) {
        *symbol = unique_symbol(generator, region->name);
        *VECTOR_ADD(generator->arena, generator->regions) = cell.owner;
    }
    uint16_t offset = (uint16_t)(cell.bits - region->start);
    return asm_address(*symbol, offset <= region->units ? offset : (int16_t)offset);
}

static asm_value_t token_value(generator_t *generator, forth_cell_t cell)
{
    const forth_word_t *word = generator->program->words.items[cell.owner];
    return asm_address(generator_definition(generator, word)->callable.symbol, 0);
}

asm_value_t generator_value(generator_t *generator, forth_cell_t cell)
{
    if (cell.kind == CELL_NUMBER)
        return asm_number(cell.bits);
    g_assert(cell.kind != CELL_UNPLACEABLE);
    asm_value_t value =
        cell.kind == CELL_ADDRESS ? address_value(generator, cell) : token_value(generator, cell);
    value.part = (asm_part_t)cell.part;
    return value;
}

static bool is_all_zero(const forth_region_t *region)
{
    for (uint32_t offset = 0; offset < region->units; offset++)
        if (region->contents[offset].kind != CELL_NUMBER || region->contents[offset].bits != 0)
            return false;
    return true;
}

void generator_emit_region(generator_t *generator, uint32_t index)
{
    asm_unit_t *unit = generator->unit;
    const forth_region_t *region = &generator->program->regions.items[index];
    bool zero = is_all_zero(region);
    unit->place = region->place;
    unit->note = NULL;
    asm_open_section(unit, region->name, zero ? ASM_SECTION_ZERO : ASM_SECTION_DATA, 0);
    asm_label(unit, generator->symbol_of_region[index]);
    if (zero) {
        asm_space(unit, MAX(region->units, 1));
        return;
    }
    uint32_t *numbers = ARENA_ARRAY(generator->arena, uint32_t, region->units);
    asm_record_t *run = NULL;
    for (uint32_t offset = 0; offset < region->units; offset++) {
        forth_cell_t cell = region->contents[offset];
        if (cell.kind != CELL_NUMBER) {
            asm_data(unit, generator_value(generator, cell), 1);
            run = NULL;
            continue;
        }
        if (!run) {
            run = asm_add(unit, ASM_CELLS);
            run->cells = numbers + offset;
        }
        numbers[offset] = cell.bits;
        run->count++;
    }
}
