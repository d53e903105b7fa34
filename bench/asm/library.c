/* Reads macro libraries, and expands their macros for the code generators. */
#include "bench/asm/library.h"

#include "bench/asm/reader.h"
#include "bench/results/names.h"

static asm_tokens_t binding_tokens(const asm_library_t *library, bool keeps_words, arena_t *arena,
                                   const asm_binding_t *binding)
{
    return binding->text ? asm_text_tokens(library, keeps_words, arena, binding->text)
                         : asm_value_tokens(arena, binding->value);
}

/* Registers come as text and by pasting, and a word that the library lacks is classified at each use. */
static void learn_registers(const asm_lexer_t *lexer, const asm_isa_t *isa)
{
    for (unsigned i = 0; i < isa->register_count; i++) {
        const char *name = isa->registers[i].name;
        if (name)
            asm_word(lexer, asm_word(lexer, name, strlen(name))->lower, strlen(name));
    }
}

const asm_library_t *asm_library_read(arena_t *arena, const target_t *target, const asm_source_t *sources,
                                      size_t source_count, const asm_binding_t *constants,
                                      size_t constant_count, const char *include_folder)
{
    asm_library_t *library = asm_library_new(arena, target, false);
    library->include_folder = include_folder;
    asm_lexer_t lexer = {library, true, .arena = arena};
    learn_registers(&lexer, target->isa);
    for (const asm_binding_t *constant = constants; constant && constant < constants + constant_count;
         constant++) {
        asm_tokens_t tokens = binding_tokens(library, true, arena, constant);
        asm_word(&lexer, constant->name, strlen(constant->name))->constant =
            arena_copy(arena, &tokens, sizeof tokens);
    }
    /* The unit only serves to evaluate conditions: the lines outside macros and routines make no records. */
    asm_unit_t *unit = asm_unit_new(arena, target, &(emu_machine_t){.cpu = target->cpu});
    asm_reader_t reader = {unit, library, .open_library = library};
    for (size_t i = 0; i < source_count; i++)
        asm_run(&reader, asm_read_statements(library, arena_strdup(arena, sources[i].text), sources[i].place),
                NULL);
    return library;
}

const asm_macro_t *asm_library_macro(const asm_library_t *library, const char *name)
{
    const asm_word_t *word = g_hash_table_lookup(library->words, name);
    return word ? word->macro : NULL;
}

const asm_macro_t *asm_library_misspelt_macro(const asm_library_t *library, const char *name,
                                              const char *file)
{
    const asm_macro_t *first = NULL;
    GHashTableIter words;
    g_hash_table_iter_init(&words, library->words);
    for (void *word; g_hash_table_iter_next(&words, NULL, &word);) {
        const asm_macro_t *macro = ((const asm_word_t *)word)->macro;
        if (macro && g_strcmp0(asm_macro_place(macro).file, file) == 0 &&
            name_is_misspelling(macro->name, name) &&
            (!first || asm_macro_place(macro).line < asm_macro_place(first).line))
            first = macro;
    }
    return first;
}

place_t asm_macro_place(const asm_macro_t *macro)
{
    return macro->statement->place;
}

void asm_use_library(asm_unit_t *unit, const asm_library_t *library)
{
    asm_reading_t *reading = asm_reading(unit);
    *VECTOR_ADD(unit->arena, reading->libraries) = library;
}

static asm_tokens_t offered_tokens(asm_unit_t *unit, const asm_macro_t *macro,
                                   const asm_parameter_t *parameter, const asm_binding_t *offered,
                                   size_t offered_count)
{
    const char *name = parameter->word->text;
    for (size_t i = 0; i < offered_count; i++)
        if (offered[i].name[0] == name[0] && strcmp(offered[i].name, name) == 0)
            return binding_tokens(macro->library, false, unit->arena, &offered[i]);
    if (parameter->default_tokens.items)
        return asm_default_tokens(parameter);
    GString *names = arena_string(unit->arena);
    for (size_t i = 0; i < offered_count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", offered[i].name);
    fail_at(asm_macro_place(macro), "%s cannot have the parameter %s; it is offered %s", macro->name, name,
            offered_count ? names->str : "none");
}

static register_set_t writes_from(asm_unit_t *unit, const asm_record_t *record)
{
    register_set_t writes = 0;
    for (; record; record = record->next) {
        if (record->kind != ASM_INSTRUCTION)
            continue;
        asm_effects_t effects = unit->target->isa->effects(record);
        writes |= effects.writes;
        if (effects.target && effects.target->symbol)
            writes |= asm_routine_writes(unit, effects.target->symbol);
    }
    return writes;
}

register_set_t asm_expand(asm_unit_t *unit, const asm_macro_t *macro, const asm_binding_t *offered,
                          size_t offered_count)
{
    asm_frame_t *frame = asm_new_frame(unit, macro->frame, macro->statement, macro->parameters.count);
    VECTOR_EACH (parameter, macro->parameters)
        asm_bind(frame, parameter->word, offered_tokens(unit, macro, parameter, offered, offered_count));
    asm_section_t *section = unit->section;
    const asm_record_t *before = section ? section->last : NULL;
    asm_run_macro(unit, NULL, macro, frame);
    unit->section = section;
    return section ? writes_from(unit, before ? before->next : section->first) : 0;
}
