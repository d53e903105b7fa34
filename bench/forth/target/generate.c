/* Generates a whole Forth program: its definitions and data, and the table of tokens. */
#include "bench/forth/target/generator.h"
#include "bench/strategy/stacks.h"

static void measure_dispatch(generator_t *generator)
{
    speller_t *speller = generator->speller;
    const model_macros_t *macros = &generator->model->macros;
    spell_start_measuring(speller);
    spell(speller, macros->code_enter, CAUSE_DISPATCH, NULL, 0);
    spell(speller, macros->code_leave, CAUSE_DISPATCH,
          WITH({"name", .text = "transition"}, {"operand", .text = "none"}));
    generator->sharing = spell_stop_measuring(speller);

    spell_start_measuring(speller);
    spell(speller, macros->dispatch, CAUSE_DISPATCH, NULL, 0);
    speller->cost.bytes = 0;
    generator_spell_use(generator, &(callable_t){.symbol = asm_new_label(generator->unit)}, CAUSE_DISPATCH);
    generator->dispatch = spell_stop_measuring(speller);
}

/* Data holds tokens and definitions hold addresses, so each may bring in more of the other. */
static entry_t *plan_from(generator_t *generator, const forth_word_t *word)
{
    size_t first = generator->definitions.count;
    size_t planned = first, written = generator->regions.count;
    entry_t *entry = generator_entry(generator, word);
    while (planned < generator->definitions.count || written < generator->regions.count) {
        if (planned < generator->definitions.count)
            generator_plan(generator, generator->definitions.items[planned++]);
        else
            generator_emit_region(generator, generator->regions.items[written++]);
    }
    if (!model_has_one_state(generator->model))
        generator_choose_states(generator, first);
    for (size_t index = first; index < planned; index++)
        generator_use_variants(generator, generator->definitions.items[index]);
    return entry;
}

static int most_used_first(const void *left_item, const void *right_item)
{
    const callable_t *left = *(callable_t *const *)left_item, *right = *(callable_t *const *)right_item;
    if (left->uses != right->uses)
        return left->uses > right->uses ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

/* If there are too few tokens, the last is an escape that the least used words share. */
static void emit_token_table(generator_t *generator, asm_section_t *table)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    size_t count = generator->callables.count;
    qsort(generator->callables.items, count, sizeof *generator->callables.items, most_used_first);
    unit->place = NOWHERE;
    unit->section = table;
    table->routine = true;
    spell(generator->speller, strategy_macro(model->strategy, "token_table_start"), CAUSE_DISPATCH, NULL, 0);
    for (size_t index = 0; index < count; index++) {
        callable_t *callable = generator->callables.items[index];
        callable->token = (uint32_t)MIN(index, model->tokens - 1);
        callable->escaped = count > model->tokens && callable->token == model->tokens - 1;
        asm_symbol_t *entry = callable->escaped ? asm_symbol(unit, "token_escape") : callable->symbol;
        if (index < model->tokens)
            spell(generator->speller, strategy_macro(model->strategy, "token_entry"), CAUSE_DISPATCH,
                  WITH(ADDRESS("word", entry)));
    }
}

static program_t *link_program(generator_t *generator)
{
    program_stacks_t stacks = stacks_new(generator->arena, generator->unit->target);
    stacks_declare(generator->arena, &stacks, generator->model->strategy);
    bool declared = false;
    VECTOR_EACH (stack, stacks)
        declared |= stack->holds_answer;
    stacks.items[0].holds_answer |= !declared;
    return asm_link(generator->unit, &stacks);
}

static void generate(generator_t *generator, const handler_t *handler)
{
    const model_t *model = generator->model;
    /* It comes first, where aligning it costs least. */
    asm_section_t *token_table = NULL;
    if (model->threading == THREADING_TOKENS)
        token_table = asm_open_section(generator->unit, "token_table",
                                       model->threads_in_data ? ASM_SECTION_CONST : ASM_SECTION_CODE, 0);
    if (!model_has_one_state(model))
        measure_dispatch(generator);
    const entry_t *main = plan_from(generator, generator->program->main);
    const entry_t *work =
        handler->kind == HANDLER_BUSY ? plan_from(generator, generator->program->basics.interrupt) : NULL;

    if (model->hardware_calls)
        generator_find_deep(generator);
    if (token_table)
        emit_token_table(generator, token_table);
    VECTOR_EACH (definition, generator->definitions)
        generator_emit_definition(generator, *definition);
    VECTOR_EACH (variant, generator->variants)
        if ((*variant)->callable.uses)
            generator_emit_variant(generator, *variant);
    generator_emit_startup(generator, main, handler);
    if (handler->kind != HANDLER_NONE)
        generator_emit_handler(generator, work, handler);
}

program_t *forth_generate(arena_t *arena, const forth_program_t *program, const strategy_t *strategy,
                          const strategy_t *runtime, const emu_machine_t *machine, const handler_t *handler)
{
    const model_t *model = model_of(strategy);
    asm_unit_t *unit = asm_unit_new(arena, strategy->target, machine);
    asm_use_library(unit, strategy->library);
    asm_use_library(unit, runtime->library);
    forth_code_t *code = ARENA_NEW(arena, forth_code_t);
    *code = (forth_code_t){.interpreted = model_is_interpreted(model)};
    generator_t generator = {
        .arena = arena,
        .unit = unit,
        .program = program,
        .model = model,
        .speller = speller_new(model, runtime, unit),
        .code = code,
        .definition_of_word = ARENA_ARRAY(arena, definition_t *, program->words.count),
        .symbol_of_region = ARENA_ARRAY(arena, asm_symbol_t *, program->regions.count),
        .variant_of = arena_alloc(arena, model->primitives.count * sizeof *generator.variant_of),
    };
    generate(&generator, handler);
    program_t *linked = link_program(&generator);
    generator_locate_threads(&generator, linked);
    linked->forth = code;
    return linked;
}
