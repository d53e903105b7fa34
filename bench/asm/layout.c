/* Gives addresses to sections and stacks. Sections go upward in their region, around any absolute ones. */
#include "bench/asm/layout.h"

#include "bench/asm/isa.h"
#include "bench/asm/value.h"

enum { ADDRESS_MASK = 0xFFFF, BANK_SHIFT = 16, PAGE_CELLS = 0x100, PC_STACK_ENTRIES = 16 };

static uint64_t aligned(uint64_t address, uint32_t align_cells)
{
    return align_cells > 1 ? (address + align_cells - 1) / align_cells * align_cells : address;
}

/* Gives the first address after the section, which may be past the end of memory. */
static uint64_t place_at(const asm_layout_t *layout, asm_section_t *section, uint32_t select, uint64_t start)
{
    const asm_isa_t *isa = layout->unit->target->isa;
    uint64_t address = start;
    section->address = select << BANK_SHIFT | (start & ADDRESS_MASK);
    for (asm_record_t *record = section->first; record; record = record->next) {
        record->address = select << BANK_SHIFT | (address & ADDRESS_MASK);
        record->size_cells = asm_record_cells(isa, record, record->address);
        address += record->size_cells;
    }
    section->size_cells = (uint32_t)MIN(address - start, INT32_MAX);
    return address;
}

static void place_absolute(asm_layout_t *layout)
{
    VECTOR_EACH (item, layout->absolute) {
        asm_section_t *section = *item;
        uint64_t end =
            place_at(layout, section, section->origin >> BANK_SHIFT, section->origin & ADDRESS_MASK);
        uint32_t limit = emu_space_cells(layout->unit->target->cpu, section->space);
        const asm_record_t *record = section->first;
        for (uint64_t address = section->origin & ADDRESS_MASK; end > limit && record; record = record->next)
            if ((address += record->size_cells) > limit)
                fail_at(asm_record_place(record), "this runs past the last address, 0x%04X", limit - 1);
    }
}

/* Where sections are being put, one after another. */
typedef struct {
    emu_space_t space;
    uint32_t select;
    uint64_t next;
    size_t obstacle; /* the first absolute section that may still be in the way */
} cursor_t;

/* The end of the first absolute section that overlaps the addresses, or 0. */
static uint64_t obstacle_end(const asm_layout_t *layout, cursor_t *cursor, uint64_t start, uint64_t end)
{
    const char *letters = layout->unit->target->space_letters;
    for (; cursor->obstacle < layout->absolute.count; cursor->obstacle++) {
        const asm_section_t *section = layout->absolute.items[cursor->obstacle];
        uint64_t from = section->origin & ADDRESS_MASK, to = from + section->size_cells;
        if (letters[section->space] == letters[cursor->space] &&
            section->origin >> BANK_SHIFT == cursor->select && to > MAX(start, from))
            return from < end ? to : 0;
    }
    return 0;
}

/* Places the section and those that it runs on into. */
static void place_chain(const asm_layout_t *layout, cursor_t *cursor, asm_section_t *head)
{
    for (;;) {
        uint64_t end = cursor->next;
        for (asm_section_t *section = head; section; section = section->after) {
            uint64_t start = aligned(end, section->align_cells);
            section->padding_cells = (uint32_t)(start - end);
            end = place_at(layout, section, cursor->select, start);
        }
        uint64_t blocked_to = obstacle_end(layout, cursor, cursor->next, end);
        cursor->next = blocked_to ? blocked_to : end;
        if (!blocked_to)
            return;
    }
}

static void place_kind(const asm_layout_t *layout, cursor_t *cursor, asm_section_kind_t kind)
{
    VECTOR_EACH (section, layout->sections)
        if ((*section)->kind == kind && (*section)->space == cursor->space)
            place_chain(layout, cursor, *section);
}

static void check_room(const char *what, const char *where, uint64_t end, region_t region,
                       unsigned cell_bytes)
{
    if (end > region.end)
        fail_nofit("%s %" G_GUINT64_FORMAT " bytes, and %s has %u", what, (end - region.start) * cell_bytes,
                   where, (region.end - region.start) * cell_bytes);
}

void asm_place_variables(asm_layout_t *layout)
{
    const target_t *target = layout->unit->target;
    place_absolute(layout);
    cursor_t ram = {target->ram.space, .next = target->ram.start};
    place_kind(layout, &ram, ASM_SECTION_CONST);
    place_kind(layout, &ram, ASM_SECTION_DATA);
    layout->data = (asm_span_t){target->ram.start, (uint32_t)(ram.next - target->ram.start)};
    uint64_t zero_start = ram.next;
    place_kind(layout, &ram, ASM_SECTION_ZERO);
    layout->zero = (asm_span_t){(uint32_t)zero_start, (uint32_t)(ram.next - zero_start)};

    region_t near_ram = target->near_ram;
    cursor_t near = {near_ram.space, .next = near_ram.start};
    place_kind(layout, near_ram.end ? &near : &ram, ASM_SECTION_NEAR);
    bool is_internal = near_ram.space == EMU_INTERNAL;
    if (is_internal && !layout->program->compiled)
        near_ram.end = layout->unit->machine.internal_bytes;
    check_room("the variables need", "RAM", ram.next, target->ram, target->data_cell_bytes);
    check_room("the near variables need", is_internal ? "direct internal RAM" : "the direct page", near.next,
               near_ram, 1);
    layout->ram_end = (uint32_t)ram.next;
    layout->near_end = (uint32_t)near.next;
}

/* Stacks */

static bool is_in_memory(const asm_layout_t *layout, const program_stack_t *stack)
{
    return stack->watch.pointer != EMU_POINTER_HARDWARE || layout->unit->target->hardware_stack_in_memory;
}

static void give_stack(const asm_layout_t *layout, program_stack_t *stack, region_t *left, uint32_t cells)
{
    unsigned cell_bytes = layout->unit->target->data_cell_bytes;
    uint32_t start = (uint32_t)MIN(aligned(left->start, stack->align_cells), left->end);
    if (!stack->wanted_cells && stack->watch.pointer == EMU_POINTER_MEMORY && stack->watch.pointer_cells == 1)
        cells = MIN(cells, PAGE_CELLS - start % PAGE_CELLS);
    if (!stack->wanted_cells)
        cells = MIN(cells, left->end - start);
    if (!cells || cells > left->end - start)
        fail_nofit("the %s stack needs %s%u bytes, and %u are left", stack->name, cells ? "" : "at least ",
                   MAX(cells, 2) * cell_bytes, (left->end - start) * cell_bytes);
    stack->watch.start = start;
    stack->watch.cells = stack->watch.room_cells = cells;
    left->start = start + cells;
}

static void share_region(const asm_layout_t *layout, region_t left)
{
    unsigned sharers = 0;
    VECTOR_EACH (stack, layout->program->stacks) {
        if (!is_in_memory(layout, stack) || stack->watch.space != left.space)
            continue;
        if (stack->wanted_cells)
            give_stack(layout, stack, &left, stack->wanted_cells);
        else
            sharers++;
    }
    VECTOR_EACH (stack, layout->program->stacks)
        if (sharers && is_in_memory(layout, stack) && stack->watch.space == left.space &&
            !stack->wanted_cells)
            give_stack(layout, stack, &left, (left.end - left.start) / sharers--);
}

void asm_place_stacks(asm_layout_t *layout)
{
    const target_t *target = layout->unit->target;
    /* A stack's end must itself be an address. */
    share_region(layout, (region_t){target->ram.space, layout->ram_end,
                                    MAX(layout->ram_end, MIN(target->ram.end, ADDRESS_MASK))});
    if (target->near_ram.space == EMU_INTERNAL)
        share_region(layout, (region_t){EMU_INTERNAL, layout->near_end,
                                        MAX(layout->near_end, layout->unit->machine.internal_bytes)});
    VECTOR_EACH (stack, layout->program->stacks)
        if (!is_in_memory(layout, stack))
            stack->watch.room_cells = PC_STACK_ENTRIES;
}

/* Code */

static bool is_code(const asm_section_t *section)
{
    return section->space == EMU_CODE && section->kind != ASM_SECTION_ABSOLUTE;
}

static bool has_banks(const asm_layout_t *layout)
{
    bool any = layout->program->compiled;
    VECTOR_EACH (section, layout->sections)
        any |= (*section)->bank != 0 && is_code(*section);
    return any && layout->unit->machine.bank_mask;
}

static uint64_t place_bank(const asm_layout_t *layout, const asm_sections_t *heads, uint32_t select,
                           uint64_t start)
{
    cursor_t cursor = {EMU_CODE, select, .next = start};
    VECTOR_EACH (head, *heads)
        place_chain(layout, &cursor, *head);
    return cursor.next;
}

static void place_banks(asm_layout_t *layout, const asm_sections_t *banks, bool banked)
{
    const target_t *target = layout->unit->target;
    const emu_machine_t *machine = &layout->unit->machine;
    region_t common = banked ? target->common_code : target->flat_code;
    place_absolute(layout);
    uint64_t common_end = place_bank(layout, &banks[0], 0, common.start);
    if (!layout->unit->sizes_only)
        check_room(banked ? "the common code needs" : "the code needs",
                   banked ? "the common area" : "the ROM", common_end, common, target->code_cell_bytes);

    region_t window = {EMU_CODE, machine->window_start, machine->window_start + machine->window_cells};
    uint64_t end = window.start;
    for (unsigned bank = 1; bank <= target->max_banks; bank++) {
        if (!banks[bank].count)
            continue;
        uint32_t select = bank - 1 + target->first_bank_select;
        end = place_bank(layout, &banks[bank], select, layout->program->compiled ? end : window.start);
        if (end > window.end)
            end = place_bank(layout, &banks[bank], select, window.start);
        if (end > window.end && !layout->unit->sizes_only)
            check_room(arena_printf(layout->unit->arena, "bank %u needs", bank), "the window", end, window,
                       target->code_cell_bytes);
    }
}

typedef VECTOR(asm_record_t *) records_t;

static bool lengthen(const asm_isa_t *isa, const records_t *relaxing)
{
    bool grew = false;
    VECTOR_EACH (record, *relaxing) {
        unsigned cells = isa->needed(*record);
        grew |= cells > (*record)->size_cells;
        (*record)->size_cells = MAX(cells, (*record)->size_cells);
    }
    return grew;
}

void asm_place_code(asm_layout_t *layout)
{
    arena_t *arena = layout->unit->arena;
    const target_t *target = layout->unit->target;
    bool banked = has_banks(layout), aligns_by_label = false;
    asm_sections_t *banks = ARENA_ARRAY(arena, asm_sections_t, target->max_banks + 1);
    records_t relaxing = {0};
    VECTOR_EACH (item, layout->sections) {
        asm_section_t *section = *item;
        if (!banked && section->kind != ASM_SECTION_ABSOLUTE)
            section->bank = 0;
        if (section->bank > target->max_banks)
            fail_nofit("%s is in bank %u, and the %s has %u", section->name, section->bank, target->name,
                       target->max_banks);
        if (is_code(section) && !section->before)
            *VECTOR_ADD(arena, banks[section->bank]) = section;
        for (asm_record_t *record = section->first; record; record = record->next) {
            if (record->kind == ASM_INSTRUCTION && record->relaxes)
                *VECTOR_ADD(arena, relaxing) = record;
            aligns_by_label |= record->kind == ASM_ALIGN && !asm_is_number(record->operands[1]);
        }
    }
    /* Such an alignment depends on a label's bank, which one round settles. */
    if (aligns_by_label)
        place_banks(layout, banks, banked);
    /* Instructions start short and only grow, so this ends. */
    do
        place_banks(layout, banks, banked);
    while (lengthen(target->isa, &relaxing));
}
