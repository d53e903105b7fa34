/* Writes out planned definitions, and the shared code of the variants that they use. */
#include "bench/codegen/backend.h"
#include "bench/forth/target/generator.h"

/* What follows the primitive in a thread. */
static asm_binding_t operand_kind(const primitive_t *primitive)
{
    return (asm_binding_t){"operand", .text = forth_has_target(primitive->role) ? "target"
                                              : primitive->role == ROLE_LITERAL ? "literal"
                                                                                : "none"};
}

void generator_spell_in_stretch(cache_t *cache, const action_t *action, int goal)
{
    if (action_role(action) == ROLE_LITERAL && cache->model->optimises)
        cache_add_literal(cache, &action->operand, goal);
    else
        cache_apply(cache, action, goal);
}

void generator_spell_variant(generator_t *generator, const action_t *action, unsigned in, unsigned out)
{
    const asm_macro_t *hand_written = action->primitive->hand_written[in][out];
    if (hand_written) {
        cause_t cause = action->primitive == generator->model->transition ? CAUSE_SPILL : CAUSE_BODY;
        spell(generator->speller, hand_written, cause,
              WITH(NUMBER("inverted", action->inverted), action_operand(action)));
        return;
    }
    cache_t cache;
    cache_begin(&cache, generator->speller, in);
    generator_spell_in_stretch(&cache, action, (int)out);
}

void generator_spell_use(generator_t *generator, const callable_t *callable, cause_t cause)
{
    generator->unit->next_counts_call = cause == CAUSE_CALL && !model_is_interpreted(generator->model);
    spell(generator->speller, generator->model->macros.compile, cause,
          WITH(ADDRESS("word", callable->symbol), NUMBER("token", callable->token),
               NUMBER("escaped", callable->escaped)));
}

void generator_emit_variant(generator_t *generator, variant_t *variant)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    const primitive_t *primitive = variant->primitive;
    forth_variant_t *shown = &variant->shown;
    unit->place = NOWHERE;
    unit->note = arena_printf(generator->arena, "%s %u->%u", primitive->word, shown->in, shown->out);
    asm_section_t *section = asm_open_section(unit, model_has_one_state(model) ? primitive->word : unit->note,
                                              ASM_SECTION_CODE, 0);
    section->routine = true;
    shown->section = section;
    asm_label(unit, variant->callable.symbol);

    spell(generator->speller, model->macros.code_enter, CAUSE_DISPATCH, NULL, 0);
    action_t action = {.primitive = primitive};
    generator_spell_variant(generator, &action, shown->in, shown->out);
    if (action_falls_through(&action) && primitive->role != ROLE_EXECUTE)
        spell(generator->speller, model->macros.code_leave, CAUSE_DISPATCH,
              WITH({"name", .text = primitive->label}, operand_kind(primitive)));
    spell_pack(generator->speller, NULL);
}

static void begin_site(generator_t *generator, definition_t *definition, const char *note, place_t place)
{
    generator->unit->note = note;
    generator->unit->place = place;
    *VECTOR_ADD(generator->arena, definition->shown.sites) =
        (forth_site_t){note, place, .starts_block = definition->at_boundary};
    definition->at_boundary = false;
}

/* The last state of a primitive in a stretch is known only when it has been spelled; end_primitive fills it
 * in. */
static char *begin_primitive(generator_t *generator, definition_t *definition, const action_t *action,
                             unsigned in)
{
    char *note = arena_printf(generator->arena, "%s %u->?", action->primitive->word, in);
    begin_site(generator, definition, note, action->place);
    return note;
}

static variant_t *end_primitive(generator_t *generator, definition_t *definition, const action_t *action,
                                char *note, unsigned in, unsigned out)
{
    note[strlen(note) - 1] = (char)('0' + out);
    variant_t *variant = generator_variant(generator, action->primitive, in, out);
    variant->shown.static_uses++;
    definition->shown.sites.items[definition->shown.sites.count - 1].variant = &variant->shown;
    return variant;
}

static void emit_primitive(generator_t *generator, definition_t *definition, const action_t *action,
                           unsigned in, unsigned out)
{
    char *note = begin_primitive(generator, definition, action, in);
    const variant_t *variant = end_primitive(generator, definition, action, note, in, out);
    if (!generator_shares(generator, action->primitive)) {
        const asm_record_t *before = generator->unit->section->last;
        generator_spell_variant(generator, action, in, out);
        spell_pack(generator->speller, before);
        return;
    }
    generator_spell_use(generator, &variant->callable, CAUSE_DISPATCH);
    if (action_role(action) == ROLE_LITERAL || forth_has_target(action_role(action)))
        spell(generator->speller, generator->model->macros.compile_operand, CAUSE_DISPATCH,
              WITH({"value", .value = action->operand}, operand_kind(action->primitive)));
}

/* Inside a stretch there is no state to show but the nearest to the number of cells not yet in memory. */
static unsigned nearest_state(const cache_t *cache)
{
    const model_t *model = cache->model;
    return model_has_one_state(model) ? model->call_state
                                      : MIN((unsigned)(cache->top - cache->at_home), model->fullest_state);
}

static void emit_stretch(generator_t *generator, definition_t *definition, stretch_t stretch,
                         const select_step_t *step)
{
    cache_t cache;
    cache_begin(&cache, generator->speller, step->in);
    unsigned in = step->in;
    for (size_t index = 0; index < stretch.count; index++) {
        const action_t *action = &stretch.actions[index];
        char *note = begin_primitive(generator, definition, action, in);
        generator_spell_in_stretch(&cache, action, index + 1 == stretch.count ? (int)step->out : NO_STATE);
        unsigned out = nearest_state(&cache);
        end_primitive(generator, definition, action, note, in, out);
        in = out;
    }
}

static void emit_step(generator_t *generator, definition_t *definition, stretch_t stretch,
                      const select_step_t *step)
{
    const action_t *action = stretch.actions;
    if (step->arrival != step->in) {
        action_t transition = {generator->model->transition, .place = action->place};
        emit_primitive(generator, definition, &transition, step->arrival, step->in);
    }
    if (action->callee) {
        const char *note =
            arena_printf(generator->arena, "%s %u->%u", action->callee->name, step->in, step->out);
        begin_site(generator, definition, note, action->place);
        generator_spell_use(generator, &generator_definition(generator, action->callee)->callable,
                            CAUSE_CALL);
    } else if (!action->primitive) {
        asm_label(generator->unit, action->operand.symbol);
    } else if (stretch.count > 1) {
        emit_stretch(generator, definition, stretch, step);
    } else {
        emit_primitive(generator, definition, action, step->in, step->out);
    }
    definition->at_boundary = action[stretch.count - 1].label != NO_LABEL;
}

static asm_section_t *open_section(generator_t *generator, const definition_t *definition,
                                   asm_section_kind_t kind)
{
    asm_section_t *section = asm_open_section(generator->unit, definition->word->name, kind, 0);
    section->routine = definition->word->flags & WORD_KERNEL;
    return section;
}

void generator_emit_definition(generator_t *generator, definition_t *definition)
{
    asm_unit_t *unit = generator->unit;
    const model_t *model = generator->model;
    unit->place = definition->word->place;
    unit->note = NULL;
    asm_section_t *section = open_section(generator, definition, ASM_SECTION_CODE);
    definition->shown.entry = section;
    asm_label(unit, definition->callable.symbol);
    asm_symbol_t *thread = asm_new_label(unit);
    generator->speller->deep = definition->deep;
    spell(generator->speller, model->macros.colon_enter, CAUSE_CALL,
          WITH(ADDRESS("thread", thread), NUMBER("deep", definition->deep)));
    if (model->threads_in_data)
        section = open_section(generator, definition, ASM_SECTION_CONST);
    definition->shown.body = section;
    asm_label(unit, thread);
    definition->at_boundary = true;

    for (size_t index = 0; index < definition->stretches.count; index++)
        emit_step(generator, definition, definition->stretches.items[index], &definition->steps[index]);
    if (model->optimises) {
        peephole_optimise(unit, section,
                          &(peephole_rules_t){.live_at_exit = ~0ULL,
                                              .read_by_calls = ~0ULL,
                                              .improve = unit->target->backend->join_seams});
        spell_pack(generator->speller, NULL);
    }
}
