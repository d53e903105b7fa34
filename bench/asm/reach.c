/* Follows references from section to section, making the libraries' routines on the way: for the linker,
 * for used(), and for the registers that a routine writes. */
#include "bench/asm/reader.h"

typedef enum { FOR_LINKING, FOR_USES, FOR_WRITES } purpose_t;

typedef struct {
    asm_unit_t *unit;
    purpose_t purpose;
    const asm_section_t *routine; /* whose writes are wanted */
    VECTOR(asm_section_t *) sections;
    VECTOR(asm_symbol_t *) equates;
} walk_t;

/* Marks the section, and says whether it is new to the walk. */
static bool mark_section(const walk_t *walk, asm_section_t *section)
{
    if (walk->purpose == FOR_WRITES) {
        bool is_new = section->walked_by != walk->routine;
        section->walked_by = walk->routine;
        return is_new && section->routine && section->kind == ASM_SECTION_CODE;
    }
    bool *mark = walk->purpose == FOR_LINKING ? &section->linked : &section->used;
    return !*mark && (*mark = true);
}

static void reach_section(walk_t *walk, asm_section_t *section)
{
    if (mark_section(walk, section))
        *VECTOR_ADD(walk->unit->arena, walk->sections) = section;
}

static void reach_symbol(void *context, asm_symbol_t *symbol)
{
    walk_t *walk = context;
    bool defined = asm_resolve(walk->unit, symbol);
    if (walk->purpose == FOR_LINKING && !defined && !asm_borrow(walk->unit, symbol))
        fail_at(symbol->place, "%s is not defined", asm_symbol_name(symbol));
    if (walk->purpose != FOR_WRITES) {
        bool *mark = walk->purpose == FOR_LINKING ? &symbol->linked : &symbol->used;
        if (!*mark && symbol->equated)
            *VECTOR_ADD(walk->unit->arena, walk->equates) = symbol;
        *mark = true;
    }
    if (symbol->label)
        reach_section(walk, symbol->section);
}

static void scan(walk_t *walk, asm_section_t *section)
{
    for (const asm_record_t *record = section->first; record; record = record->next) {
        if (record->kind == ASM_LABEL)
            continue;
        for (int i = 0; i < 2; i++)
            if (!asm_is_number(record->operands[i]))
                asm_visit_symbols(record->operands[i], reach_symbol, walk);
    }
    if (section->falls_into)
        reach_symbol(walk, section->falls_into);
}

/* Afterwards the walk's sections are all that it reached. */
static void finish(walk_t *walk)
{
    for (size_t sections = 0, equates = 0;
         sections < walk->sections.count || equates < walk->equates.count;) {
        if (sections < walk->sections.count)
            scan(walk, walk->sections.items[sections++]);
        else
            asm_visit_symbols(walk->equates.items[equates++]->value, reach_symbol, walk);
    }
}

void asm_mark_linked(asm_unit_t *unit, asm_symbol_t *const *roots, size_t root_count)
{
    walk_t walk = {unit, .purpose = FOR_LINKING};
    for (size_t i = 0; i < root_count; i++)
        reach_symbol(&walk, roots[i]);
    /* A routine that is made on the way may add a root. */
    for (size_t i = 0; i < unit->sections.count; i++) {
        if (unit->sections.items[i]->root)
            reach_section(&walk, unit->sections.items[i]);
        finish(&walk);
        walk.sections.count = walk.equates.count = 0;
    }
}

bool asm_is_used(asm_unit_t *unit, const asm_symbol_t *symbol)
{
    asm_reading_t *reading = asm_reading(unit);
    if (!reading->finding_uses) {
        reading->finding_uses = true;
        walk_t walk = {unit, .purpose = FOR_USES};
        VECTOR_EACH (item, unit->sections) {
            asm_section_t *section = *item;
            if ((section->used || !section->routine) && section->last_seen != section->last) {
                section->last_seen = section->last;
                *VECTOR_ADD(unit->arena, walk.sections) = section;
            }
        }
        finish(&walk);
        reading->finding_uses = false;
    }
    return symbol->used || (symbol->label && symbol->section->routine && symbol->section->used);
}

register_set_t asm_routine_writes(asm_unit_t *unit, asm_symbol_t *routine)
{
    if (!asm_resolve(unit, routine) || !routine->label || !routine->section->routine)
        return 0;
    asm_section_t *first = routine->section;
    if (first->writes_known)
        return first->writes;
    walk_t walk = {unit, FOR_WRITES, .routine = first};
    reach_section(&walk, first);
    finish(&walk);
    VECTOR_EACH (section, walk.sections)
        for (const asm_record_t *record = (*section)->first; record; record = record->next)
            if (record->kind == ASM_INSTRUCTION)
                first->writes |= unit->target->isa->effects(record).writes;
    first->writes_known = true;
    return first->writes;
}
