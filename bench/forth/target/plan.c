/* Plans a definition: cuts its actions into stretches, and notes what they use. */
#include "bench/forth/target/generator.h"

bool generator_shares(const generator_t *generator, const primitive_t *primitive)
{
    return model_is_interpreted(generator->model) ||
           (generator->model->threading == THREADING_CALLS && !primitive->in_line);
}

variant_t *generator_variant(generator_t *generator, const primitive_t *primitive, unsigned in, unsigned out)
{
    variant_t **known = &generator->variant_of[primitive->index][in][out];
    if (!*known) {
        *known = ARENA_NEW(generator->arena, variant_t);
        **known = (variant_t){{primitive->word, in, .out = out}, .primitive = primitive};
        if (generator_shares(generator, primitive))
            (*known)->callable.symbol = asm_symbol(
                generator->unit, arena_printf(generator->arena, "%s.%u.%u", primitive->label, in, out));
        *VECTOR_ADD(generator->arena, generator->variants) = *known;
        *VECTOR_ADD(generator->arena, generator->code->variants) = &(*known)->shown;
    }
    return *known;
}

void generator_use(generator_t *generator, callable_t *callable)
{
    if (callable->uses++ == 0) {
        callable->order = (uint32_t)generator->callables.count;
        *VECTOR_ADD(generator->arena, generator->callables) = callable;
    }
}

static void find_operands(generator_t *generator, const definition_t *definition, action_list_t actions)
{
    asm_symbol_t **labels = ARENA_ARRAY(generator->arena, asm_symbol_t *, definition->word->ops.count);
    VECTOR_EACH (action, actions) {
        if (action->label != NO_LABEL) {
            if (!labels[action->label])
                labels[action->label] = asm_new_label(generator->unit);
            action->operand = asm_address(labels[action->label], 0);
        } else if (action->callee) {
            generator_use(generator, &generator_definition(generator, action->callee)->callable);
        } else {
            action->operand = generator_value(generator, action->literal);
        }
    }
}

static size_t stretch_length(const model_t *model, const action_t *actions, size_t left)
{
    if (!model->optimises || !actions->primitive)
        return 1;
    int depth = 0;
    size_t count = 0;
    while (count < MIN(left, CACHE_MAX_ACTIONS) && actions[count].primitive &&
           abs(depth) <= CACHE_MAX_DRIFT) {
        const form_t *effect = actions[count++].primitive->forms.items;
        depth += (int)effect->output_count - (int)effect->input_count;
        if (effect->go)
            break;
    }
    return count;
}

static void use_if_shared(generator_t *generator, const primitive_t *primitive, unsigned in, unsigned out)
{
    if (primitive && generator_shares(generator, primitive))
        generator_use(generator, &generator_variant(generator, primitive, in, out)->callable);
}

void generator_plan(generator_t *generator, definition_t *definition)
{
    const model_t *model = generator->model;
    action_list_t actions = actions_of_word(generator->arena, model, generator->program, definition->word);
    find_operands(generator, definition, actions);
    for (size_t next = 0; next < actions.count;) {
        stretch_t stretch = {actions.items + next,
                             stretch_length(model, actions.items + next, actions.count - next)};
        *VECTOR_ADD(generator->arena, definition->stretches) = stretch;
        next += stretch.count;
    }

    size_t count = definition->stretches.count;
    select_step_t *steps = definition->steps = ARENA_ARRAY(generator->arena, select_step_t, count);
    for (size_t index = 0; index < count; index++)
        steps[index].arrival = steps[index].in = steps[index].out = model->call_state;
}

void generator_use_variants(generator_t *generator, const definition_t *definition)
{
    const select_step_t *steps = definition->steps;
    for (size_t index = 0; index < definition->stretches.count; index++) {
        if (steps[index].arrival != steps[index].in)
            use_if_shared(generator, generator->model->transition, steps[index].arrival, steps[index].in);
        use_if_shared(generator, definition->stretches.items[index].actions->primitive, steps[index].in,
                      steps[index].out);
    }
}
