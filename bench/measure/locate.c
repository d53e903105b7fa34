#include "bench/measure/locate.h"

#include "bench/base/files.h"

const program_part_t *locate_part(const program_t *program, emu_space_t space, emu_address_t address)
{
    /* Code and data are one memory where they have one letter. */
    const char *letters = program->target->space_letters;
    VECTOR_EACH (part, program->parts)
        if (letters[part->space] == letters[space] && address - part->address < part->cells)
            return part;
    return NULL;
}

const asm_record_t *locate_instruction(const program_t *program, emu_address_t address)
{
    size_t low = 0, high = program->instructions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const asm_record_t *record = program->instructions.items[middle];
        if (address < record->address)
            high = middle;
        else if (address - record->address >= record->size_cells)
            low = middle + 1;
        else
            return record;
    }
    return NULL;
}

const char *locate_describe(arena_t *arena, const program_t *program, emu_address_t address)
{
    const program_part_t *part = locate_part(program, EMU_CODE, address);
    const asm_record_t *record = locate_instruction(program, address);
    const char *where = arena_printf(arena, "0x%04X", address);
    if (record && record->place.file)
        where = arena_printf(arena, "%s:%u, %s", file_base_name(arena, record->place.file),
                             record->place.line, where);
    return part && part->name ? arena_printf(arena, "%s (%s)", part->name, where) : where;
}

emu_instruction_t locate_disassemble(const emu_t *emu, emu_cpu_t cpu, emu_address_t address)
{
    uint32_t cells[EMU_MAX_INSTRUCTION_CELLS], size = emu_space_cells(cpu, EMU_CODE);
    for (uint32_t index = 0; index < EMU_MAX_INSTRUCTION_CELLS; index++)
        cells[index] = emu_peek(emu, EMU_CODE, (address & ~0xFFFFU) | ((address & 0xFFFF) + index) % size);
    return emu_disassemble(cpu, (uint16_t)address, cells);
}
