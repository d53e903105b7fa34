/* The code that calls Forth: the start-up code, and the handler with which interrupts are tested.
 *
 * A call starts and ends with the cache as full as it can be. What its registers hold at first pads the
 * stack, so no state ever reads below the stack's start, and the depth of its memory is the program's own. */
#include "bench/codegen/startup.h"
#include "bench/forth/target/generator.h"

entry_t *generator_entry(generator_t *generator, const forth_word_t *word)
{
    entry_t *entry = ARENA_NEW(generator->arena, entry_t);
    entry->word = &generator_definition(generator, word)->callable;
    entry->resume.symbol = asm_new_label(generator->unit);
    generator_use(generator, entry->word);
    generator_use(generator, &entry->resume);
    return entry;
}

static void change_state(generator_t *generator, unsigned in, unsigned out)
{
    if (in != out)
        generator_spell_variant(generator, &(action_t){.primitive = generator->model->transition}, in, out);
}

/* An interpreter runs a thread of the word and then the code that follows here. */
static void start_interpreter(generator_t *generator, const entry_t *entry)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    asm_section_t *code = unit->section;
    asm_symbol_t *thread = asm_new_label(unit);
    spell(generator->speller, strategy_macro(model->strategy, "start_thread"), CAUSE_DISPATCH,
          WITH(ADDRESS("thread", thread)));
    if (model->threads_in_data)
        asm_open_section(unit, code->name, ASM_SECTION_CONST, 0)->startup = true;
    asm_label(unit, thread);
    generator_spell_use(generator, entry->word, CAUSE_CALL);
    generator_spell_use(generator, &entry->resume, CAUSE_DISPATCH);
    unit->section = code;
    asm_label(unit, entry->resume.symbol);
    spell(generator->speller, model->macros.code_enter, CAUSE_DISPATCH, NULL, 0);
}

static void emit_call(generator_t *generator, const entry_t *entry)
{
    const model_t *model = generator->model;
    change_state(generator, model->fullest_state, model->call_state);
    if (model_is_interpreted(model))
        start_interpreter(generator, entry);
    else
        generator_spell_use(generator, entry->word, CAUSE_CALL);
    change_state(generator, model->call_state, model->fullest_state);
}

void generator_emit_startup(generator_t *generator, const entry_t *main, const handler_t *handler)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    const strategy_t *runtime = generator->speller->runtime;
    unit->note = NULL;
    startup_begin(unit, runtime, 0);
    startup_init(unit, model->strategy);
    handler_enable(unit, handler);
    startup_label(unit, "__start");
    emit_call(generator, main);
    startup_label(unit, "__stop");

    cache_t cache;
    asm_value_t result = asm_address(asm_symbol(unit, "__result"), 0);
    cache_begin(&cache, generator->speller, model->fullest_state);
    cache_add_literal(&cache, &result, NO_STATE);
    cache_apply(&cache, &(action_t){.primitive = model_required_primitive(model, "!")},
                (int)model->fullest_state);
    startup_end(unit, runtime);
}

/* It comes before the handler that jumps to it, so that `irq_save` can tell what it uses. */
static void emit_work(generator_t *generator, const entry_t *work, asm_symbol_t *start, asm_symbol_t *end)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    asm_section_t *section = asm_open_section(unit, "the handler's work", ASM_SECTION_CODE, 0);
    section->root = section->startup = true;
    asm_label(unit, start);
    emit_call(generator, work);
    for (unsigned index = 0; index < model->register_count; index++)
        spell(generator->speller, model->macros.literal, CAUSE_BODY,
              WITH({"to", .text = model->register_names[index]}, NUMBER("value", 0xC33C)));
    unit->target->isa->jump(unit, asm_address(end, 0));
}

void generator_emit_handler(generator_t *generator, const entry_t *work, const handler_t *handler)
{
    asm_unit_t *unit = generator->unit;
    asm_symbol_t *work_start = asm_new_label(unit), *work_end = asm_new_label(unit);
    if (work)
        emit_work(generator, work, work_start, work_end);

    const strategy_t *savers[] = {generator->speller->runtime, generator->model->strategy};
    strategy_list_t list = {savers, G_N_ELEMENTS(savers), G_N_ELEMENTS(savers)};
    handler_open(unit, handler, list);
    if (work) {
        unit->target->isa->jump(unit, asm_address(work_start, 0));
        asm_label(unit, work_end);
        handler_clobber(unit, handler, 0);
    }
    handler_close(unit, handler, list);
}
