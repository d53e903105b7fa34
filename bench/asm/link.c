/* Links a unit: keeps what is referred to, has it placed and encoded, and adds up the sizes. */
#include "bench/asm/link.h"

#include "bench/asm/layout.h"
#include "bench/asm/reader.h"

#include <stdlib.h>

bool asm_is_copied(const asm_layout_t *layout, const asm_section_t *section)
{
    return layout->program->compiled && (section->kind == ASM_SECTION_DATA ||
                                         (section->kind == ASM_SECTION_CONST && section->space != EMU_CODE));
}

static bool starts_section(const asm_symbol_t *symbol)
{
    const asm_record_t *record = symbol->label;
    while (record && record->kind == ASM_LABEL)
        record = record->previous;
    return symbol->label && !record;
}

/* Puts a routine before the one that it falls into. Only one can be there, and the others jump. */
static void chain(asm_unit_t *unit, asm_section_t *section)
{
    asm_section_t *next = section->falls_into->section;
    bool is_free = starts_section(section->falls_into) && !next->before && next->kind == section->kind &&
                   next->bank == section->bank && next->align_cells <= 1;
    for (const asm_section_t *link = next; is_free && link; link = link->after)
        is_free = link != section;
    if (is_free) {
        section->after = next;
        next->before = section;
        return;
    }
    unit->section = section;
    unit->cause = section->last->cause;
    unit->place = section->last->place;
    unit->target->isa->jump(unit, asm_address(section->falls_into, 0));
}

static int compare_origins(const void *a, const void *b, void *unused)
{
    (void)unused;
    const asm_section_t *first = *(asm_section_t *const *)a, *second = *(asm_section_t *const *)b;
    return (first->origin > second->origin) - (first->origin < second->origin);
}

static void gather_sections(asm_layout_t *layout)
{
    asm_unit_t *unit = layout->unit;
    VECTOR_EACH (item, unit->sections) {
        asm_section_t *section = *item;
        if (!section->linked)
            continue;
        *VECTOR_ADD(unit->arena, layout->sections) = section;
        if (section->kind == ASM_SECTION_ABSOLUTE)
            *VECTOR_ADD(unit->arena, layout->absolute) = section;
        if (section->falls_into)
            chain(unit, section);
    }
    g_qsort_with_data(layout->absolute.items, (int)layout->absolute.count, sizeof *layout->absolute.items,
                      compare_origins, NULL);
}

/* Sizes */

static bool is_near(const target_t *target, const asm_section_t *section)
{
    return target->near_ram.end &&
           target->space_letters[section->space] == target->space_letters[target->near_ram.space] &&
           (section->space == EMU_INTERNAL || section->address < target->near_ram.end);
}

static void count_section(asm_layout_t *layout, const asm_section_t *section)
{
    program_t *program = layout->program;
    const target_t *target = program->target;
    uint32_t cells = section->size_cells + section->padding_cells - section->overwriting_cells, reserved = 0;
    if (program->compiled) {
        reserved = section->kind == ASM_SECTION_ZERO || section->kind == ASM_SECTION_NEAR ? cells : 0;
    } else {
        for (const asm_record_t *record = section->first; record; record = record->next)
            reserved += record->kind == ASM_SPACE ? record->size_cells : 0;
    }
    bool is_variable = program->compiled ? section->kind == ASM_SECTION_DATA : section->space != EMU_CODE;
    unsigned cell_bytes = section->space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes;
    uint32_t code_bytes = (cells - reserved) * cell_bytes,
             data_bytes = (is_variable ? cells : reserved) * cell_bytes;
    program->code_bytes += code_bytes;
    program->common_bytes += section->bank && section->space == EMU_CODE ? 0 : code_bytes;
    if (section->bank && section->space == EMU_CODE)
        program->bank_bytes[section->bank] += code_bytes;
    program->data_bytes += data_bytes;
    program->near_bytes += is_near(target, section) ? data_bytes : 0;
}

/* Parts */

static unsigned rights_of(const asm_layout_t *layout, const asm_section_t *section)
{
    if (!layout->program->compiled)
        return EMU_READ | EMU_WRITE | EMU_EXECUTE;
    switch (section->kind) {
    case ASM_SECTION_CODE:
    case ASM_SECTION_ABSOLUTE: return EMU_READ | EMU_EXECUTE;
    case ASM_SECTION_CONST: return EMU_READ;
    default: return EMU_READ | EMU_WRITE;
    }
}

static int compare_parts(const void *a, const void *b, void *unused)
{
    (void)unused;
    const program_part_t *first = a, *second = b;
    if (first->space != second->space)
        return first->space < second->space ? -1 : 1;
    return (first->address > second->address) - (first->address < second->address);
}

static int compare_records(const void *a, const void *b)
{
    const asm_record_t *first = *(const asm_record_t *const *)a, *second = *(const asm_record_t *const *)b;
    return (first->address > second->address) - (first->address < second->address);
}

static void list_parts(asm_layout_t *layout)
{
    program_t *program = layout->program;
    arena_t *arena = layout->unit->arena;
    VECTOR_EACH (item, layout->sections) {
        const asm_section_t *section = *item;
        if (!section->startup)
            count_section(layout, section);
        if (section->size_cells)
            *VECTOR_ADD(arena, program->parts) = (program_part_t){section->name,
                                                                  section->space,
                                                                  section->address,
                                                                  section->size_cells,
                                                                  rights_of(layout, section),
                                                                  section};
    }
    g_qsort_with_data(program->parts.items, (int)program->parts.count, sizeof *program->parts.items,
                      compare_parts, NULL);
    VECTOR_EACH (part, program->parts)
        for (const asm_record_t *record = part->section->first; record && part->space == EMU_CODE;
             record = record->next)
            if (record->kind == ASM_INSTRUCTION || (record->kind == ASM_ALIGN && record->size_cells))
                *VECTOR_ADD(arena, program->instructions) = record;
    /* A program's own sections may interleave, through the space that they reserve. */
    if (!program->compiled && program->instructions.count)
        qsort(program->instructions.items, program->instructions.count, sizeof *program->instructions.items,
              compare_records);
}

static asm_layout_t start_layout(asm_unit_t *unit, bool compiled)
{
    program_t *program = ARENA_NEW(unit->arena, program_t);
    program->target = unit->target;
    program->machine = unit->machine;
    program->compiled = compiled;
    program->image = image_new(unit->arena, unit->target);
    asm_reading(unit);
    unit->place = NOWHERE;
    unit->note = NULL;
    unit->next_counts_call = false;
    return (asm_layout_t){unit, .program = program};
}

program_t *asm_link_as_written(asm_unit_t *unit)
{
    asm_layout_t layout = start_layout(unit, false);
    asm_mark_linked(unit, NULL, 0);
    gather_sections(&layout);
    asm_place_variables(&layout);
    asm_place_code(&layout);
    asm_write_image(&layout, NULL);
    list_parts(&layout);
    return layout.program;
}

/* Compiled programs */

static const char *const span_names[] = {"__data_start", "__data_cells", "__zero_start", "__zero_cells"};

static asm_symbol_t *stack_symbol(asm_unit_t *unit, const program_stack_t *stack, const char *suffix)
{
    return asm_symbol(unit, arena_printf(unit->arena, "%s_%s", stack->name, suffix));
}

/* Stands for an address that is not known yet. A label's would not be taken for a constant either. */
static void promise(asm_unit_t *unit, asm_symbol_t *symbol, asm_symbol_t *any_label)
{
    asm_equate(unit, symbol, asm_address(any_label, 0));
}

static void mark_program(asm_unit_t *unit, const program_stacks_t *stacks, asm_symbol_t *load)
{
    static const char *const landmarks[] = {"__start", "__stop", "__halt", "__result"};
    VECTOR(asm_symbol_t *) roots = {0};
    *VECTOR_ADD(unit->arena, roots) = load;
    for (size_t i = 0; i < G_N_ELEMENTS(span_names); i++)
        promise(unit, asm_symbol(unit, span_names[i]), load);
    VECTOR_EACH (stack, *stacks) {
        promise(unit, stack_symbol(unit, stack, "start"), load);
        promise(unit, stack_symbol(unit, stack, "end"), load);
    }
    VECTOR_EACH (stack, *stacks) {
        if (!stack->pointer_symbol)
            continue;
        asm_symbol_t *pointer = *VECTOR_ADD(unit->arena, roots) = asm_symbol(unit, stack->pointer_symbol);
        if (!asm_resolve(unit, pointer) && !asm_borrow(unit, pointer))
            fail_at(stack->place, "the stack's pointer, %s, is not defined", stack->pointer_symbol);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(landmarks); i++)
        if (asm_resolve(unit, asm_symbol(unit, landmarks[i])))
            *VECTOR_ADD(unit->arena, roots) = asm_symbol(unit, landmarks[i]);
    asm_mark_linked(unit, roots.items, roots.count);
}

static void keep_promises(asm_layout_t *layout)
{
    asm_unit_t *unit = layout->unit;
    uint32_t spans[] = {layout->data.start, layout->data.cells, layout->zero.start, layout->zero.cells};
    for (size_t i = 0; i < G_N_ELEMENTS(span_names); i++)
        asm_symbol(unit, span_names[i])->value = asm_number((int32_t)spans[i]);
    VECTOR_EACH (stack, layout->program->stacks) {
        stack_symbol(unit, stack, "start")->value = asm_number((int32_t)stack->watch.start);
        stack_symbol(unit, stack, "end")->value =
            asm_number((int32_t)(stack->watch.start + stack->watch.cells));
        if (!stack->pointer_symbol)
            continue;
        asm_symbol_t *pointer = asm_symbol(unit, stack->pointer_symbol);
        stack->watch.pointer_address = (uint16_t)asm_evaluate(asm_address(pointer, 0), stack->place);
        stack->watch.pointer_space = pointer->label ? pointer->section->space : unit->target->near_ram.space;
    }
}

program_t *asm_link(asm_unit_t *unit, const program_stacks_t *stacks)
{
    asm_layout_t layout = start_layout(unit, true);
    VECTOR_EACH (stack, *stacks)
        *VECTOR_ADD(unit->arena, layout.program->stacks) = *stack;

    /* The initial values are counted with their variables, not here. */
    asm_section_t *load = asm_open_section(unit, "initial values", ASM_SECTION_CONST, 0);
    load->space = EMU_CODE;
    load->startup = load->routine = true;
    asm_symbol_t *load_label = asm_symbol(unit, "__data_load");
    asm_label(unit, load_label);
    asm_space(unit, 0);

    mark_program(unit, stacks, load_label);
    gather_sections(&layout);
    asm_place_variables(&layout);
    asm_place_stacks(&layout);
    keep_promises(&layout);
    load->last->count = layout.data.cells;
    asm_place_code(&layout);
    list_parts(&layout);
    if (!unit->sizes_only)
        asm_write_image(&layout, load);
    return layout.program;
}
