/* The totals, and what is kept for each address of code: its counts, breakpoint and landmark. */
#include "emu/engine/engine.h"

#include <stdlib.h>
#include <string.h>

static size_t page_count(const emu_t *emu)
{
    return emu->memory[EMU_CODE].banks * (0x10000 / EMU_PAGE_CELLS);
}

bool emu_prepare_pages(emu_t *emu)
{
    emu_storage_t *storage = &emu->storage;
    if (storage->page_capacity >= page_count(emu))
        return true;
    free(storage->pages);
    storage->pages = calloc(page_count(emu), sizeof *storage->pages);
    storage->page_capacity = storage->pages ? page_count(emu) : 0;
    return storage->pages != NULL;
}

void emu_retire_pages(emu_t *emu)
{
    emu_storage_t *storage = &emu->storage;
    for (size_t i = 0; i < storage->page_capacity; i++) {
        if (!storage->pages[i])
            continue;
        storage->pages[i]->next_spare = storage->spare_pages;
        storage->spare_pages = storage->pages[i];
        storage->pages[i] = NULL;
    }
}

void emu_free_pages(emu_t *emu)
{
    emu_retire_pages(emu);
    for (emu_page_t *page = emu->storage.spare_pages, *next; page; page = next) {
        next = page->next_spare;
        free(page);
    }
    free(emu->storage.pages);
}

static emu_page_t *new_page(emu_storage_t *storage)
{
    emu_page_t *page = storage->spare_pages;
    if (page)
        storage->spare_pages = page->next_spare;
    else
        page = malloc(sizeof *page);
    if (!page)
        abort(); /* going on would give wrong counts */
    return memset(page, 0, sizeof *page);
}

static emu_page_t *page_at(emu_t *emu, emu_address_t address)
{
    emu_page_t **page = &emu->storage.pages[address / EMU_PAGE_CELLS];
    if (EMU_UNLIKELY(!*page))
        *page = new_page(&emu->storage);
    return *page;
}

void emu_add_count(emu_t *emu, emu_address_t address, uint64_t count, uint64_t cycles)
{
    emu_count_t *entry = &page_at(emu, address)->counts[address % EMU_PAGE_CELLS];
    entry->count += count;
    entry->cycles += cycles;
}

void emu_visit_counts(emu_t *emu, emu_count_visitor_t *visit, void *context)
{
    emu->core->settle_counts(emu);
    for (size_t i = 0; i < page_count(emu); i++) {
        const emu_page_t *page = emu->storage.pages[i];
        for (size_t cell = 0; page && cell < EMU_PAGE_CELLS; cell++)
            if (page->counts[cell].cycles)
                visit(context, i * EMU_PAGE_CELLS + cell, page->counts[cell].count,
                      page->counts[cell].cycles);
    }
}

void emu_clear_counts(emu_t *emu)
{
    emu->core->settle_counts(emu);
    for (size_t i = 0; i < page_count(emu); i++)
        if (emu->storage.pages[i])
            memset(emu->storage.pages[i]->counts, 0, sizeof emu->storage.pages[i]->counts);
    emu->cleared = emu->totals;
    emu_force_bank(emu, emu->bank);
}

uint64_t emu_cycles(const emu_t *emu)
{
    return emu->totals.cycles - emu->cleared.cycles;
}

emu_totals_t emu_totals(const emu_t *emu)
{
    return (emu_totals_t){
        .cycles = emu_cycles(emu),
        .instructions = emu->totals.instructions - emu->cleared.instructions,
        .bank_switches = emu->totals.bank_switches - emu->cleared.bank_switches,
        .calls = emu->totals.calls - emu->cleared.calls,
        .interrupts = emu->totals.interrupts - emu->cleared.interrupts,
    };
}

static void set_flag(emu_t *emu, emu_address_t address, uint8_t flag, bool set)
{
    if (!emu_normalise(&emu->memory[EMU_CODE], &address))
        return;
    emu->core->forget_code(emu);
    uint8_t *flags = &page_at(emu, address)->flags[address % EMU_PAGE_CELLS];
    *flags = set ? *flags | flag : *flags & ~flag;
}

void emu_set_breakpoint(emu_t *emu, emu_address_t address, bool set)
{
    set_flag(emu, address, EMU_FLAG_BREAKPOINT, set);
}

void emu_set_landmark(emu_t *emu, emu_address_t address)
{
    set_flag(emu, address, EMU_FLAG_LANDMARK, true);
}
