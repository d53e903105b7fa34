/* Assembles a user's own program, in one pass. */
#include "bench/asm/file.h"

#include "bench/asm/reader.h"
#include "bench/base/files.h"

void asm_warn(asm_unit_t *unit, place_t place, const char *format, ...)
{
    GString *text = arena_string(unit->arena);
    g_string_printf(text, "%s:%u: ", place.file, place.line);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    *VECTOR_ADD(unit->arena, unit->reading->warnings) = text->str;
}

static void define_parameters(asm_unit_t *unit, const param_list_t *params)
{
    VECTOR_EACH (param, *params) {
        asm_symbol_t *symbol = asm_symbol(unit, param->name);
        asm_equate(unit, symbol, asm_number((int32_t)param->value));
        symbol->is_parameter = true;
    }
}

static void check_parameters(const asm_library_t *library, const param_list_t *params, const char *path)
{
    VECTOR_EACH (param, *params)
        if (!g_hash_table_contains(library->words, param->name))
            fail_at((place_t){.file = path}, "the parameter %s is never used", param->name);
}

static void check_assumptions(const asm_unit_t *unit)
{
    VECTOR_EACH (assumption, unit->reading->assumptions)
        if (asm_evaluate(assumption->value, assumption->place) != assumption->number)
            fail_at(assumption->place,
                    "this depends on an address that the linker moved: give the section an "
                    "origin, and keep the branches before it within reach");
}

static void warn_of_lengthened(asm_unit_t *unit, const program_t *program)
{
    VECTOR_EACH (item, program->instructions) {
        const asm_record_t *record = *item;
        if (record->relaxes && record->size_cells > program->target->isa->effects(record).cells)
            asm_warn(unit, record->place, "the target is out of reach, so this branch takes %u bytes",
                     record->size_cells);
    }
}

static void warn_of_precedence(asm_unit_t *unit, const asm_library_t *library)
{
    VECTOR_EACH (ambiguity, unit->reading->ambiguities) {
        asm_evaluation_t evaluation = {0};
        int32_t value = asm_try(ambiguity->value, &evaluation);
        int32_t other_value = asm_try(ambiguity->other_value, &evaluation);
        if (value != other_value && !evaluation.undefined && !evaluation.problem)
            asm_warn(unit, ambiguity->place,
                     "this is $%X (%d) by C's precedence, which is used here, but $%X (%d) %s; add brackets",
                     value, value, other_value, other_value,
                     library->crasm ? "in crasm" : "from left to right, as in as0 and as1");
    }
}

static const asm_record_t *first_instruction(const asm_unit_t *unit)
{
    VECTOR_EACH (section, unit->sections)
        for (const asm_record_t *record = (*section)->first; record; record = record->next)
            if (record->kind == ASM_INSTRUCTION)
                return record;
    return NULL;
}

static void choose_entry(asm_unit_t *unit, image_t *image)
{
    asm_value_t *named = unit->reading->entry;
    if (named && named->symbol && !asm_is_defined(named->symbol) && !asm_borrow(unit, named->symbol))
        named = NULL; /* an unmarked comment */
    const asm_record_t *first = first_instruction(unit);
    if (named) {
        image->entry = (emu_address_t)asm_evaluate(*named, unit->reading->end_place);
        image->has_entry = true;
    } else if (first && !image_has_reset(image)) {
        image->entry = first->address;
        image->has_entry = true;
    }
}

asm_file_t asm_file_text(arena_t *arena, const target_t *target, const emu_machine_t *machine,
                         const char *path, const char *text, const param_list_t *params)
{
    asm_unit_t *unit = asm_unit_new(arena, target, machine);
    asm_library_t *library = asm_library_new(arena, target, true);
    asm_reading_t *reading = asm_reading(unit);
    reading->spellings = arena_table(arena, g_str_hash, g_str_equal);
    reading->segments = arena_table(arena, g_str_hash, g_str_equal);
    unit->whole_file = true;
    *VECTOR_ADD(arena, library->files) = path;
    if (params)
        define_parameters(unit, params);

    asm_reader_t reader = {unit, library, library, .sets_place = true};
    asm_file_section(&(asm_parser_t){.unit = unit}, "code", EMU_CODE, 0);
    g_hash_table_insert(reading->segments, (void *)unit->section->name, unit->section);
    asm_run(&reader, asm_read_statements(library, text, (place_t){path, 1, 0}), NULL);
    if (params)
        check_parameters(library, params, path);
    asm_finish_segments(unit);

    program_t *program = asm_link_as_written(unit);
    check_assumptions(unit);
    choose_entry(unit, program->image);
    warn_of_precedence(unit, library);
    warn_of_lengthened(unit, program);
    return (asm_file_t){program, library->files, reading->warnings};
}

asm_file_t asm_file(arena_t *arena, const target_t *target, const emu_machine_t *machine, const char *path,
                    const param_list_t *params)
{
    return asm_file_text(arena, target, machine, path, file_read_text(arena, path), params);
}
