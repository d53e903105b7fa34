/* Plans a definition: cuts its actions into stretches, works out what each costs from every cache state to
 * every other, and has the states chosen. */
#include "bench/forth/target/generator.h"

/* A loop is taken to run 8 times, down to this depth. */
enum { LOOP_WEIGHT_BITS = 3, DEEPEST_WEIGHED_LOOP = 6 };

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

/* Callers and callees meet in the call state. */
static bool may_pass(const model_t *model, const action_t *last, unsigned in, unsigned out)
{
    if (!model_has_state(model, in) || !model_has_state(model, out))
        return false;
    if (!last->primitive)
        return in == out && (!last->callee || in == model->call_state);
    return out == model->call_state || (action_role(last) != ROLE_EXIT && action_role(last) != ROLE_EXECUTE);
}

static costs_t variant_costs(generator_t *generator, const primitive_t *primitive)
{
    costs_t costs = {0};
    if (spell_recall_costs(generator->model, primitive, &costs))
        return costs;
    action_t action = {primitive, .operand = asm_address(asm_new_label(generator->unit), 0)};
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++) {
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++) {
            if (may_pass(generator->model, &action, in, out)) {
                spell_start_measuring(generator->speller);
                generator_spell_variant(generator, &action, in, out);
                costs.of[in][out] = spell_stop_measuring(generator->speller);
            }
        }
    }
    spell_keep_costs(generator->model, primitive, &costs);
    return costs;
}

/* What one use adds to the program. Shared code costs its bytes only if nothing uses it yet. */
static costs_t use_costs(generator_t *generator, const primitive_t *primitive)
{
    costs_t costs = variant_costs(generator, primitive);
    if (!generator_shares(generator, primitive))
        return costs;
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++) {
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++) {
            cost_t *cost = &costs.of[in][out];
            bool is_there = generator->variant_of[primitive->index][in][out];
            cost->bytes = (is_there ? 0 : cost->bytes + generator->sharing.bytes) + generator->dispatch.bytes;
            cost->cycles += generator->sharing.cycles + generator->dispatch.cycles;
        }
    }
    return costs;
}

static costs_t optimised_costs(generator_t *generator, stretch_t stretch)
{
    speller_t *speller = generator->speller;
    const action_t *last = &stretch.actions[stretch.count - 1];
    costs_t costs = {0};
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++) {
        if (!model_has_state(generator->model, in))
            continue;
        cache_t before_last;
        cache_begin(&before_last, speller, in);
        spell_start_measuring(speller);
        for (const action_t *action = stretch.actions; action < last; action++)
            generator_spell_in_stretch(&before_last, action, NO_STATE);
        cost_t so_far = speller->cost;
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++) {
            if (may_pass(generator->model, last, in, out)) {
                cache_t cache = before_last;
                speller->cost = so_far;
                generator_spell_in_stretch(&cache, last, (int)out);
                costs.of[in][out] = speller->cost;
            }
        }
        spell_stop_measuring(speller);
    }
    return costs;
}

static costs_t stretch_costs(generator_t *generator, stretch_t stretch)
{
    const action_t *first = stretch.actions;
    if (first->primitive)
        return stretch.count > 1 ? optimised_costs(generator, stretch)
                                 : use_costs(generator, first->primitive);
    costs_t costs = {0};
    for (unsigned state = 0; state < MODEL_MAX_STATES; state++)
        costs.of[state][state].possible = may_pass(generator->model, first, state, state);
    return costs;
}

/* A branch back makes a loop of all that lies between its label and itself. */
static void weigh_loops(arena_t *arena, const definition_t *definition)
{
    size_t count = definition->stretches.count;
    size_t *after_label = ARENA_ARRAY(arena, size_t, definition->word->ops.count);
    int *depth_changes = ARENA_ARRAY(arena, int, count + 1);
    for (size_t index = 0; index < count; index++) {
        int label = definition->steps[index].label;
        if (label != NO_LABEL && !definition->stretches.items[index].actions->primitive) {
            after_label[label] = index + 1;
        } else if (label != NO_LABEL && after_label[label]) {
            depth_changes[after_label[label]]++;
            depth_changes[index + 1]--;
        }
    }
    int depth = 0;
    for (size_t index = 0; index < count; index++) {
        depth += depth_changes[index];
        definition->steps[index].weight = 1U << LOOP_WEIGHT_BITS * MIN(depth, DEEPEST_WEIGHED_LOOP);
    }
}

static void choose_states(generator_t *generator, const definition_t *definition)
{
    const model_t *model = generator->model;
    for (size_t index = 0; index < definition->stretches.count; index++) {
        stretch_t stretch = definition->stretches.items[index];
        select_step_t *step = &definition->steps[index];
        step->costs = stretch_costs(generator, stretch);
        step->label = stretch.actions[stretch.count - 1].label;
        step->falls_through = action_falls_through(&stretch.actions[stretch.count - 1]);
    }
    weigh_loops(generator->arena, definition);
    select_rules_t rules = {use_costs(generator, model->transition), model->call_state, model->greedy,
                            model->for_cycles, model->carries};
    select_states(generator->arena, &rules, definition->steps, definition->stretches.count);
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
    if (!model_has_one_state(model))
        choose_states(generator, definition);

    for (size_t index = 0; index < count; index++) {
        if (steps[index].arrival != steps[index].in)
            use_if_shared(generator, model->transition, steps[index].arrival, steps[index].in);
        use_if_shared(generator, definition->stretches.items[index].actions->primitive, steps[index].in,
                      steps[index].out);
    }
}
