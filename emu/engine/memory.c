/* The address spaces, their banks and the rights to them. Each bank has a whole 64K of indexes, of which only
 * the window is ever touched, so that an emu_address_t indexes memory as it is. */
#include "emu/engine/engine.h"

#include <stdlib.h>
#include <string.h>

enum { ALL_RIGHTS = EMU_READ | EMU_WRITE | EMU_EXECUTE };

/* The cells that exist in one bank: all for bank 0, the window for the others. */
typedef struct {
    uint32_t start, cells;
} region_t;

static region_t bank_region(const emu_memory_t *memory, uint32_t bank)
{
    if (bank == 0)
        return (region_t){0, memory->cells};
    return (region_t){bank << 16 | memory->window_start, memory->window_cells};
}

static size_t cell_bytes(const emu_t *emu)
{
    return emu->core->wide_cells ? sizeof(uint32_t) : 1;
}

static bool is_alias(const emu_t *emu, emu_space_t space)
{
    return space == EMU_DATA && emu->core->one_memory;
}

static size_t index_count(const emu_memory_t *memory)
{
    return (size_t)(memory->banks - 1) * 0x10000 + memory->cells;
}

/* The select bits, packed together, are the bank. */
static void number_banks(emu_t *emu)
{
    unsigned mask = emu->machine.bank_mask, bank = 0, select = 0;
    do {
        emu->bank_of_select[select] = bank++;
        select = (select - mask) & mask;
    } while (select != 0);
    for (select = 0; select < 256; select++)
        emu->bank_of_select[select] = emu->bank_of_select[select & mask];
}

static void shape_memory(emu_t *emu)
{
    for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++)
        emu->memory[space] = (emu_memory_t){.cells = emu->core->space_cells[space], .banks = 1};

    const emu_machine_t *machine = &emu->machine;
    emu_memory_t *code = &emu->memory[EMU_CODE];
    if (machine->bank_mask && machine->window_start < code->cells) {
        uint32_t room = code->cells - machine->window_start;
        number_banks(emu);
        code->banks = emu->bank_of_select[machine->bank_mask] + 1;
        code->window_start = machine->window_start;
        code->window_cells = machine->window_cells < room ? machine->window_cells : room;
    }
    if (emu->core->shape_memory)
        emu->core->shape_memory(emu);
}

static bool allocate_memory(emu_t *emu)
{
    /* A word at the last address reaches one index further. */
    size_t count = 1;
    for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++)
        count += index_count(&emu->memory[space]);

    emu_storage_t *storage = &emu->storage;
    if (storage->memory_bytes < count * (cell_bytes(emu) + 1)) {
        free(storage->memory);
        storage->memory_bytes = count * (cell_bytes(emu) + 1);
        storage->memory = malloc(storage->memory_bytes);
        if (!storage->memory)
            return false;
    }

    size_t first = 0;
    for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++) {
        emu->memory[space].bytes = storage->memory + first * cell_bytes(emu);
        emu->memory[space].traps = storage->memory + count * cell_bytes(emu) + first;
        first += index_count(&emu->memory[space]);
    }
    return true;
}

static void trap_console(emu_t *emu)
{
    for (int i = 0; emu->machine.has_console && i < 2; i++)
        emu_trap_in_every_bank(emu, EMU_DATA, emu->machine.console_address + i, EMU_TRAP_DEVICE);
}

bool emu_prepare_memory(emu_t *emu)
{
    shape_memory(emu);
    if (!allocate_memory(emu))
        return false;
    for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++) {
        emu_memory_t *memory = &emu->memory[space];
        for (uint32_t bank = 0; bank < memory->banks; bank++) {
            region_t region = bank_region(memory, bank);
            memset(memory->bytes + region.start * cell_bytes(emu), 0, region.cells * cell_bytes(emu));
            memset(memory->traps + region.start, 0, region.cells);
        }
    }
    if (emu->core->one_memory)
        emu->memory[EMU_DATA] = emu->memory[EMU_CODE];
    trap_console(emu);
    return true;
}

bool emu_normalise(const emu_memory_t *memory, emu_address_t *address)
{
    *address = emu_locate(memory, *address >> 16, *address & 0xFFFF);
    return *address >> 16 < memory->banks && (*address & 0xFFFF) < memory->cells;
}

uint32_t emu_peek(const emu_t *emu, emu_space_t space, emu_address_t address)
{
    const emu_memory_t *memory = &emu->memory[space];
    if (!emu_normalise(memory, &address))
        return 0;
    return emu->core->wide_cells ? memory->words[address] : memory->bytes[address];
}

void emu_load(emu_t *emu, emu_space_t space, emu_address_t address, const uint32_t *cells, size_t count)
{
    const emu_memory_t memory = emu->memory[space];
    bool wide = emu->core->wide_cells;
    for (size_t i = 0; i < count; i++) {
        emu_address_t cell = address + i;
        if (!emu_normalise(&memory, &cell))
            continue;
        if (memory.traps[cell] & EMU_TRAP_DECODED)
            emu->core->forget_code(emu);
        if (wide)
            memory.words[cell] = cells[i];
        else
            memory.bytes[cell] = cells[i];
    }
}

void emu_poke(emu_t *emu, emu_space_t space, emu_address_t address, uint32_t value)
{
    emu_load(emu, space, address, &value, 1);
    if (emu->core->poked && emu_normalise(&emu->memory[space], &address))
        emu->core->poked(emu, space, address);
}

bool emu_find_difference(const emu_t *a, const emu_t *b, emu_space_t *space, emu_address_t *address)
{
    size_t size = cell_bytes(a);
    for (*space = 0; *space < EMU_SPACE_COUNT; ++*space) {
        const emu_memory_t *first = &a->memory[*space], *second = &b->memory[*space];
        for (uint32_t bank = 0; bank < first->banks && !is_alias(a, *space); bank++) {
            region_t region = bank_region(first, bank);
            size_t offset = region.start * size;
            if (memcmp(first->bytes + offset, second->bytes + offset, region.cells * size) == 0)
                continue;
            while (first->bytes[offset] == second->bytes[offset])
                offset++;
            *address = offset / size;
            return true;
        }
    }
    return false;
}

/* Changes the traps of the CPU addresses from start up to end that exist in a bank. */
static void change_in_bank(emu_memory_t *memory, uint32_t bank, size_t start, size_t end, uint8_t clear,
                           uint8_t set)
{
    region_t region = bank_region(memory, bank);
    size_t first = region.start & 0xFFFF, limit = first + region.cells;
    uint8_t *traps = memory->traps + ((size_t)bank << 16);
    end = end < limit ? end : limit;
    for (size_t i = start > first ? start : first; i < end; i++)
        traps[i] = (traps[i] & ~clear) | set;
}

void emu_change_traps(emu_t *emu, emu_space_t space, emu_address_t address, size_t count, uint8_t clear,
                      uint8_t set)
{
    emu_memory_t *memory = &emu->memory[space];
    uint32_t bank = address >> 16;
    size_t start = address & 0xFFFF, end = start + (count < 0x10000 ? count : 0x10000);
    size_t window_end = memory->window_start + memory->window_cells;

    change_in_bank(memory, 0, start, end < memory->window_start ? end : memory->window_start, clear, set);
    change_in_bank(memory, 0, start > window_end ? start : window_end, end, clear, set);
    if (bank < memory->banks)
        change_in_bank(memory, bank, start > memory->window_start ? start : memory->window_start,
                       end < window_end ? end : window_end, clear, set);
}

void emu_trap_in_every_bank(emu_t *emu, emu_space_t space, uint16_t address, uint8_t traps)
{
    for (uint32_t bank = 0; bank < emu->memory[space].banks; bank++)
        emu_change_traps(emu, space, bank << 16 | address, 1, 0, traps);
}

void emu_allow(emu_t *emu, emu_space_t space, emu_address_t address, size_t count, unsigned rights)
{
    emu->core->forget_code(emu);
    emu_change_traps(emu, space, address, count, rights & ALL_RIGHTS, 0);
}

void emu_deny_all(emu_t *emu)
{
    emu->core->forget_code(emu);
    for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++)
        for (uint32_t bank = 0; bank < emu->memory[space].banks && !is_alias(emu, space); bank++)
            change_in_bank(&emu->memory[space], bank, 0, 0x10000, 0, ALL_RIGHTS);

    for (uint32_t bank = 0; emu->machine.has_console && bank < emu->memory[EMU_DATA].banks; bank++)
        emu_allow(emu, EMU_DATA, bank << 16 | emu->machine.console_address, 2, EMU_READ | EMU_WRITE);
    if (emu->core->grant_registers)
        emu->core->grant_registers(emu);
}

bool emu_guard(emu_t *emu, emu_space_t space, emu_address_t address, unsigned access, emu_address_t pc)
{
    uint8_t traps = emu->memory[space].traps[address];
    if (!(traps & (access | EMU_TRAP_UNREACHED)))
        return true;
    if (!emu_stack_claims(emu, space, address, pc))
        emu_stop_access(emu, access == EMU_READ ? EMU_STOP_READ_DENIED : EMU_STOP_WRITE_DENIED, pc, space,
                        address);
    return !emu->stopped;
}
