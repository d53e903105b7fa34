/* A unit's symbols, sections and records. */
#include "bench/asm/record.h"

#include "bench/asm/isa.h"
#include "bench/asm/value.h"

asm_unit_t *asm_unit_new(arena_t *arena, const target_t *target, const emu_machine_t *machine)
{
    asm_unit_t *unit = ARENA_NEW(arena, asm_unit_t);
    unit->arena = arena;
    unit->target = target;
    unit->machine = *machine;
    unit->symbol_table = arena_table(arena, g_str_hash, g_str_equal);
    return unit;
}

static place_t current_place(const asm_unit_t *unit)
{
    return unit->written_at ? *unit->written_at : unit->place;
}

asm_symbol_t *asm_new_label(asm_unit_t *unit)
{
    asm_symbol_t *symbol = ARENA_NEW(unit->arena, asm_symbol_t);
    symbol->place = current_place(unit);
    return symbol;
}

asm_symbol_t *asm_find_symbol(const asm_unit_t *unit, const char *name)
{
    return g_hash_table_lookup(unit->symbol_table, name);
}

asm_symbol_t *asm_symbol(asm_unit_t *unit, const char *name)
{
    asm_symbol_t *symbol = asm_find_symbol(unit, name);
    if (!symbol) {
        char *copy = arena_strdup(unit->arena, name);
        symbol = asm_new_label(unit);
        symbol->name = copy;
        g_hash_table_insert(unit->symbol_table, copy, symbol);
        *VECTOR_ADD(unit->arena, unit->symbols) = symbol;
    }
    return symbol;
}

const char *asm_symbol_name(const asm_symbol_t *symbol)
{
    return symbol->spelling ? symbol->spelling : symbol->name ? symbol->name : "a label";
}

static void claim(asm_unit_t *unit, asm_symbol_t *symbol)
{
    if (symbol->borrowed && unit->whole_file) {
        symbol->borrowed = symbol->equated = false;
        symbol->label = NULL;
    }
    if (asm_is_defined(symbol) && symbol->place.line)
        fail_at(current_place(unit), "%s is already defined, at %s:%u", asm_symbol_name(symbol),
                symbol->place.file, symbol->place.line);
    if (asm_is_defined(symbol))
        fail_at(current_place(unit), "%s is already defined", asm_symbol_name(symbol));
    symbol->place = current_place(unit);
}

void asm_equate(asm_unit_t *unit, asm_symbol_t *symbol, asm_value_t value)
{
    claim(unit, symbol);
    symbol->equated = true;
    symbol->value = value;
}

static emu_space_t space_of(const target_t *target, asm_section_kind_t kind)
{
    switch (kind) {
    case ASM_SECTION_CONST: return target->code_cell_bytes == target->data_cell_bytes ? EMU_CODE : EMU_DATA;
    case ASM_SECTION_NEAR: return target->near_ram.end ? target->near_ram.space : target->ram.space;
    case ASM_SECTION_DATA:
    case ASM_SECTION_ZERO: return target->ram.space;
    default: return EMU_CODE;
    }
}

asm_section_t *asm_open_section(asm_unit_t *unit, const char *name, asm_section_kind_t kind, unsigned bank)
{
    asm_section_t *section = ARENA_NEW(unit->arena, asm_section_t);
    section->name = name;
    section->kind = kind;
    section->bank = bank;
    section->space = space_of(unit->target, kind);
    *VECTOR_ADD(unit->arena, unit->sections) = section;
    return unit->section = section;
}

void asm_insert_after(asm_section_t *section, asm_record_t *anchor, asm_record_t *record)
{
    record->previous = anchor;
    record->next = anchor ? anchor->next : section->first;
    *(anchor ? &anchor->next : &section->first) = record;
    *(record->next ? &record->next->previous : &section->last) = record;
}

void asm_remove(asm_section_t *section, asm_record_t *record)
{
    *(record->previous ? &record->previous->next : &section->first) = record->next;
    *(record->next ? &record->next->previous : &section->last) = record->previous;
}

asm_record_t *asm_add(asm_unit_t *unit, asm_record_kind_t kind)
{
    if (!unit->section)
        fail_at(current_place(unit), "code and data belong inside a macro or a routine");
    asm_record_t *record = ARENA_NEW(unit->arena, asm_record_t);
    record->kind = kind;
    record->cause = unit->cause;
    record->place = unit->place;
    record->note = unit->note;
    record->pinned = unit->pinned;
    record->written_at = unit->written_at;
    if (kind == ASM_INSTRUCTION) {
        record->counts_call = unit->next_counts_call;
        unit->next_counts_call = false;
    }
    asm_insert_after(unit->section, unit->section->last, record);
    return record;
}

asm_record_t *asm_instruction(asm_unit_t *unit, uint32_t opcode, asm_value_t first, asm_value_t second)
{
    asm_record_t *record = asm_add(unit, ASM_INSTRUCTION);
    record->opcode = opcode;
    record->operands[0] = first;
    record->operands[1] = second;
    return record;
}

void asm_label(asm_unit_t *unit, asm_symbol_t *symbol)
{
    claim(unit, symbol);
    symbol->label = asm_add(unit, ASM_LABEL);
    symbol->label->operands[0].symbol = symbol;
    symbol->section = unit->section;
    if (unit->whole_file)
        asm_locate(unit, unit->section, symbol->label);
}

void asm_data(asm_unit_t *unit, asm_value_t value, unsigned cells)
{
    asm_record_t *record = asm_add(unit, ASM_DATA);
    record->operands[0] = value;
    record->count = cells;
    record->big_endian = unit->target->big_endian;
}

void asm_space(asm_unit_t *unit, uint32_t cells)
{
    asm_add(unit, ASM_SPACE)->count = cells;
}

static uint32_t padding_cells(const asm_record_t *record, uint32_t address)
{
    uint32_t modulus = (uint32_t)asm_operand(record, 0, "the alignment", 1, 0x10000);
    uint32_t remainder = (uint32_t)asm_operand(record, 1, "the remainder", 0, (int32_t)modulus - 1);
    return (remainder + modulus - (address & 0xFFFF) % modulus) % modulus;
}

uint32_t asm_record_cells(const asm_isa_t *isa, const asm_record_t *record, uint32_t address)
{
    switch (record->kind) {
    case ASM_INSTRUCTION: return record->size_cells ? record->size_cells : isa->shortest(record);
    case ASM_LABEL: return 0;
    case ASM_ALIGN: return padding_cells(record, address);
    default: return record->count;
    }
}

void asm_locate(const asm_unit_t *unit, const asm_section_t *section, asm_record_t *label)
{
    const asm_record_t *earlier = label->previous;
    while (earlier && earlier->kind != ASM_LABEL)
        earlier = earlier->previous;
    uint32_t address = earlier ? earlier->address : section->origin;
    for (const asm_record_t *record = earlier ? earlier : section->first; record != label;
         record = record->next)
        address += asm_record_cells(unit->target->isa, record, address);
    label->address = address;
}
