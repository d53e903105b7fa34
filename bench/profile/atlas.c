#include "bench/profile/atlas.h"

#include "bench/foreign/foreign.h"
#include "bench/forth/code.h"
#include "bench/measure/locate.h"

enum { BANK_SHIFT = 16, BANK_CELLS = 1 << BANK_SHIFT };

static emu_instruction_t decode(const atlas_t *atlas, emu_address_t address)
{
    return locate_disassemble(atlas->emu, atlas->profile->program->target->cpu, address);
}

static void add_flags(atlas_t *atlas, emu_address_t address, uint32_t cells, unsigned flags)
{
    for (uint32_t end = MIN(address + cells, atlas->spot_count); address < end; address++)
        atlas->spots[address].flags |= flags;
}

/* Functions */

static const program_t *split_at_starts(arena_t *arena, const program_t *program, GHashTable *starts)
{
    if (!g_hash_table_size(starts))
        return program;
    program_t *split = arena_copy(arena, program, sizeof *program);
    memset(&split->parts, 0, sizeof split->parts);
    VECTOR_EACH (whole, program->parts) {
        program_part_t rest = *whole;
        for (uint32_t offset = 1; whole->space == EMU_CODE && offset < whole->cells; offset++) {
            emu_address_t address = whole->address + offset;
            if (!findings_have(starts, address))
                continue;
            rest.cells = address - rest.address;
            *VECTOR_ADD(arena, split->parts) = rest;
            rest.name = foreign_function_name(arena, program->image, address);
            rest.address = address;
            rest.cells = whole->cells - offset;
        }
        *VECTOR_ADD(arena, split->parts) = rest;
    }
    return split;
}

static const asm_record_t *first_instruction(const asm_section_t *section)
{
    const asm_record_t *record = section ? section->first : NULL;
    while (record && record->kind != ASM_INSTRUCTION)
        record = record->next;
    return record;
}

static unsigned bank_of(const program_t *program, const program_part_t *part)
{
    const emu_machine_t *machine = &program->machine;
    if (program->compiled)
        return part->section ? part->section->bank : 0;
    unsigned select = part->address >> BANK_SHIFT, first = program->target->first_bank_select;
    bool in_window = (part->address & 0xFFFF) - machine->window_start < machine->window_cells;
    return machine->bank_mask && in_window && select >= first ? select - first + 1 : 0;
}

static void add_function(atlas_t *atlas, const program_part_t *part)
{
    profile_t *profile = atlas->profile;
    const program_t *program = profile->program;
    const asm_record_t *first = first_instruction(part->section);
    first = first ? first : locate_instruction(program, part->address);
    bool starts_up = part->section && part->section->startup;
    for (uint32_t offset = 0; offset < part->cells; offset++)
        atlas->spots[part->address + offset] = (spot_t){.function = (uint32_t)profile->functions.count};
    atlas->spots[part->address].flags = SPOT_START;

    profile_function_t *function = VECTOR_ADD(atlas->arena, profile->functions);
    *function = (profile_function_t){
        .name = starts_up || !part->name ? "(start-up)" : part->name,
        .part = part,
        .place = first ? first->place : NOWHERE,
        .bank = bank_of(program, part),
        .bytes = starts_up ? 0 : part->cells * program->target->code_cell_bytes,
        .is_routine = starts_up || (part->section && part->section->routine),
    };
    /* A routine that does the program's own work, such as a multiplication, is a function of it. */
    function->is_shared = program->compiled && function->is_routine && !starts_up &&
                          (program->forth || !first || first->cause != CAUSE_BODY);
}

/* A colon definition is a function, even if it is one of the system's. */
static void add_definitions(atlas_t *atlas, const forth_code_t *code)
{
    const target_t *target = atlas->profile->program->target;
    VECTOR_EACH (item, code->definitions) {
        const forth_definition_t *definition = *item;
        profile_function_t *function =
            &atlas->profile->functions.items[atlas->spots[definition->entry->address].function];
        function->is_shared = false;
        function->place = definition->place;
        if (definition->body != definition->entry)
            function->bytes +=
                definition->body->size_cells *
                (definition->body->space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes);
    }
}

static void make_names_differ(arena_t *arena, profile_t *profile)
{
    GHashTable *uses = arena_table(arena, g_str_hash, g_str_equal);
    for (int shared = 0; shared <= 1; shared++) {
        VECTOR_EACH (function, profile->functions) {
            if (function->is_shared != shared)
                continue;
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, function->name)) + 1;
            g_hash_table_insert(uses, (void *)function->name, GUINT_TO_POINTER(count));
            if (count > 1)
                function->name = arena_printf(arena, "%s (%u)", function->name, count);
        }
    }
}

/* Spots */

static void mark_records(atlas_t *atlas, const program_t *program)
{
    bool in_call = false;
    VECTOR_EACH (item, program->instructions) {
        const asm_record_t *record = *item;
        if (record->address + record->size_cells > atlas->spot_count || !record->size_cells)
            continue;
        spot_t *spot = &atlas->spots[record->address];
        bool opens = record->counts_call && record->cause == CAUSE_BANK;
        in_call =
            record->counts_call || (in_call && (record->cause == CAUSE_BANK || record->cause == CAUSE_CALL));
        /* A far function's return may come straight after a call. */
        if (in_call && record->cause == CAUSE_BANK && !opens) {
            emu_flow_t flow = decode(atlas, record->address).flow;
            in_call = flow != EMU_FLOW_JUMP && flow != EMU_FLOW_RETURN;
        }
        for (uint32_t offset = 0; offset < record->size_cells; offset++)
            spot[offset].cause = record->cause;
        if (record->cause == CAUSE_BANK)
            add_flags(atlas, record->address, record->size_cells, SPOT_BANK | (in_call ? SPOT_IN_CALL : 0));
        spot->flags |= opens ? SPOT_OPENS_CALL : 0;
        spot->flags |= program->compiled && !program->forth && record->cause == CAUSE_BODY ? SPOT_STAYS : 0;
    }
}

static void mark_first(atlas_t *atlas, const asm_section_t *section, unsigned flags)
{
    const asm_record_t *record = section && section->linked ? first_instruction(section) : NULL;
    if (record)
        add_flags(atlas, record->address, 1, flags);
}

/* No instruction is a threaded definition's own. */
static void mark_interpreter(atlas_t *atlas, const forth_code_t *code)
{
    add_flags(atlas, 0, atlas->spot_count, SPOT_SHARED);
    VECTOR_EACH (variant, code->variants)
        mark_first(atlas, (*variant)->section, SPOT_DISPATCH);
    VECTOR_EACH (definition, code->definitions)
        mark_first(atlas, (*definition)->entry, SPOT_DISPATCH | SPOT_NESTS);
    VECTOR_EACH (record, atlas->profile->program->instructions)
        if ((*record)->counts_call)
            add_flags(atlas, (*record)->address, 1, SPOT_DISPATCH | SPOT_NESTS);
}

/* Whether the function is no more than a jump through a register, as in SDCC's __sdcc_call_dptr. */
static bool only_jumps(const atlas_t *atlas, const program_part_t *part)
{
    emu_instruction_t instruction = decode(atlas, part->address);
    if (instruction.flow == EMU_FLOW_NEXT && instruction.cells == 1 && part->cells == 2)
        instruction = decode(atlas, part->address + 1);
    return instruction.flow == EMU_FLOW_JUMP && !instruction.has_target;
}

static void mark_shared(atlas_t *atlas, profile_function_t *function, const findings_t *findings)
{
    const program_part_t *part = function->part;
    bool is_relay = findings_have(findings->relays, part->address);
    function->is_shared |= is_relay || (!atlas->profile->program->compiled && only_jumps(atlas, part));
    if (function->is_shared)
        add_flags(atlas, part->address, part->cells, SPOT_SHARED | (is_relay ? SPOT_BANK : 0));
}

static void mark_thunks(atlas_t *atlas, const program_part_t *part)
{
    for (emu_address_t address = part->address, first, end; address < part->address + part->cells;
         address += MAX(decode(atlas, address).cells, 1))
        if (foreign_calls_thunk(atlas->profile->program, address, &first, &end))
            add_flags(atlas, first, end - first, SPOT_SHARED);
}

/* Landmarks */

static bool needs_landmark(spot_t from, spot_t to)
{
    if ((from.flags ^ to.flags) & (SPOT_SHARED | SPOT_BANK | SPOT_IN_CALL) ||
        to.flags & (SPOT_OPENS_CALL | SPOT_DISPATCH))
        return true;
    return to.flags & SPOT_SHARED ? from.cause != to.cause : from.function != to.function;
}

/* From outside the window, an address within it may be in any bank. */
static bool link_to(atlas_t *atlas, emu_address_t from, uint16_t target)
{
    const emu_machine_t *machine = &atlas->profile->program->machine;
    bool to_window = machine->bank_mask && target - machine->window_start < machine->window_cells;
    bool from_window = (from & 0xFFFF) - machine->window_start < machine->window_cells;
    uint32_t first = to_window && from_window ? from >> BANK_SHIFT : 0;
    uint32_t end = to_window && !from_window ? atlas->spot_count >> BANK_SHIFT : first + 1;
    bool needed = false;
    for (uint32_t bank = first; bank < end; bank++) {
        emu_address_t to = bank << BANK_SHIFT | target;
        if (needs_landmark(atlas_spot(atlas, from), atlas_spot(atlas, to))) {
            emu_set_landmark(atlas->emu, to);
            needed = true;
        }
    }
    return needed;
}

bool atlas_scan(atlas_t *atlas, emu_address_t address)
{
    emu_instruction_t instruction = decode(atlas, address);
    emu_flow_t flow = instruction.flow;
    if (address < atlas->spot_count) {
        atlas->spots[address].cells = (uint8_t)MAX(instruction.cells, 1);
        atlas->spots[address].flags |= SPOT_SCANNED | (flow == EMU_FLOW_CALL ? SPOT_CALLS : 0);
    }
    /* On the ADSP, calls and returns may be conditional. */
    bool goes_on =
        flow == EMU_FLOW_NEXT || flow == EMU_FLOW_BRANCH || g_str_has_prefix(instruction.text, "IF ");
    bool needed = goes_on && link_to(atlas, address, (uint16_t)(address + instruction.cells));
    if (instruction.has_target && flow != EMU_FLOW_CALL)
        needed |= link_to(atlas, address, instruction.target);
    return needed;
}

static void scan_range(atlas_t *atlas, emu_address_t address, uint32_t cells)
{
    for (uint32_t end = MIN(address + cells, atlas->spot_count); address < end;
         address += atlas->spots[address].cells)
        atlas_scan(atlas, address);
}

static void scan_found(void *address, void *value, void *atlas)
{
    (void)value;
    atlas_scan(atlas, GPOINTER_TO_UINT(address));
}

static void share_vector(void *address, void *value, void *atlas)
{
    (void)value;
    add_flags(atlas, GPOINTER_TO_UINT(address), 1, SPOT_SHARED);
}

/* Of the start-up code, only the part that calls main is measured. */
static bool holds_code(const atlas_t *atlas, const program_part_t *part)
{
    if (part->section && part->section->startup && emu_pc(atlas->emu) - part->address >= part->cells)
        return false;
    return part->space == EMU_CODE && part->rights & EMU_EXECUTE && part->cells;
}

static void add_functions(atlas_t *atlas, const program_t *program)
{
    uint32_t function_count = 0;
    atlas->spot_count = BANK_CELLS;
    VECTOR_EACH (part, program->parts) {
        if (holds_code(atlas, part)) {
            function_count++;
            atlas->spot_count = MAX(atlas->spot_count, ((part->address + part->cells - 1) | 0xFFFF) + 1);
        }
    }
    atlas->elsewhere = (spot_t){.function = function_count};
    atlas->spots = ARENA_ARRAY(atlas->arena, spot_t, atlas->spot_count);
    for (uint32_t address = 0; address < atlas->spot_count; address++)
        atlas->spots[address] = atlas->elsewhere;
    VECTOR_EACH (part, program->parts)
        if (holds_code(atlas, part))
            add_function(atlas, part);
    *VECTOR_ADD(atlas->arena, atlas->profile->functions) = (profile_function_t){
        .name = "(outside the image)", .part = ARENA_NEW(atlas->arena, program_part_t), .is_routine = true};
}

atlas_t *atlas_new(arena_t *arena, emu_t *emu, const program_t *program, const findings_t *findings,
                   profile_t *profile)
{
    atlas_t *atlas = ARENA_NEW(arena, atlas_t);
    *atlas = (atlas_t){.arena = arena, .emu = emu, .profile = profile};
    program = profile->program = split_at_starts(arena, program, findings->starts);
    add_functions(atlas, program);
    if (program->forth)
        add_definitions(atlas, program->forth);
    mark_records(atlas, program);
    if (program->forth && program->forth->interpreted)
        mark_interpreter(atlas, program->forth);
    VECTOR_EACH (function, profile->functions) {
        if (function->part->cells)
            mark_shared(atlas, function, findings);
        if (!program->compiled)
            mark_thunks(atlas, function->part);
    }
    g_hash_table_foreach(findings->vectors, share_vector, atlas);
    make_names_differ(arena, profile);

    VECTOR_EACH (record, program->instructions)
        scan_range(atlas, (*record)->address, (*record)->size_cells);
    VECTOR_EACH (function, profile->functions)
        if (!profile->has_causes)
            scan_range(atlas, function->part->address, function->part->cells);
    g_hash_table_foreach(findings->instructions, scan_found, atlas);
    return atlas;
}
