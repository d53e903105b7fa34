/* Works out what each stretch costs from every cache state to every other, and has the states chosen. */
#include "bench/forth/target/generator.h"

enum {
    LOOP_WEIGHT_BITS = 3, /* a loop is taken to run 8 times */
    DEEPEST_WEIGHED_LOOP = 6,
    BYTE_PARTS = 64,
    SHARING_ROUNDS = 2,
};

/* How often the program uses each variant of a primitive. */
typedef struct {
    uint32_t uses[MODEL_MAX_STATES][MODEL_MAX_STATES];
} census_t;

/* Callers and callees meet in the call state. */
static bool may_pass(const model_t *model, const action_t *last, unsigned in, unsigned out)
{
    if (!model_has_state(model, in) || !model_has_state(model, out))
        return false;
    if (!last->primitive)
        return in == out && (!last->callee || in == model->call_state);
    return out == model->call_state || (action_role(last) != ROLE_EXIT && action_role(last) != ROLE_EXECUTE);
}

static cost_t variant_cost(generator_t *generator, const action_t *action, unsigned in, unsigned out)
{
    if (!generator->model->steps) {
        spell_start_measuring(generator->speller);
        generator_spell_variant(generator, action, in, out);
        return spell_stop_measuring(generator->speller);
    }
    speller_t rehearsal = spell_start_rehearsal(generator->speller);
    generator_t stand_in = {.model = generator->model, .speller = &rehearsal};
    generator_spell_variant(&stand_in, action, in, out);
    spell_pack(&rehearsal, NULL);
    return spell_stop_rehearsal(&rehearsal);
}

static costs_t variant_costs(generator_t *generator, const primitive_t *primitive)
{
    costs_t costs = {0};
    if (spell_recall_costs(generator->model, primitive, &costs))
        return costs;
    action_t action = {primitive, .operand = asm_address(asm_new_label(generator->unit), 0)};
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++) {
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++) {
            if (may_pass(generator->model, &action, in, out))
                costs.of[in][out] = variant_cost(generator, &action, in, out);
        }
    }
    spell_keep_costs(generator->model, primitive, &costs);
    return costs;
}

static void scale_bytes(costs_t *costs)
{
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++)
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++)
            costs->of[in][out].bytes *= BYTE_PARTS;
}

/* What one use adds to the program. The uses of shared code divide its bytes among them. */
static costs_t use_costs(generator_t *generator, const primitive_t *primitive, const census_t *census)
{
    costs_t costs = variant_costs(generator, primitive);
    scale_bytes(&costs);
    if (!generator_shares(generator, primitive))
        return costs;
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++) {
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++) {
            cost_t *cost = &costs.of[in][out];
            uint32_t sharers = MAX(census[primitive->index].uses[in][out], 1);
            cost->bytes = (cost->bytes + generator->sharing.bytes * BYTE_PARTS) / sharers +
                          generator->dispatch.bytes * BYTE_PARTS;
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
    scale_bytes(&costs);
    return costs;
}

static costs_t stretch_costs(generator_t *generator, stretch_t stretch, const census_t *census)
{
    const action_t *first = stretch.actions;
    if (first->primitive)
        return stretch.count > 1 ? optimised_costs(generator, stretch)
                                 : use_costs(generator, first->primitive, census);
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

static void choose_in_definition(generator_t *generator, const definition_t *definition,
                                 const census_t *census)
{
    const model_t *model = generator->model;
    for (size_t index = 0; index < definition->stretches.count; index++) {
        stretch_t stretch = definition->stretches.items[index];
        select_step_t *step = &definition->steps[index];
        step->costs = stretch_costs(generator, stretch, census);
        step->label = stretch.actions[stretch.count - 1].label;
        step->falls_through = action_falls_through(&stretch.actions[stretch.count - 1]);
    }
    weigh_loops(generator->arena, definition);
    select_rules_t rules = {use_costs(generator, model->transition, census), model->call_state, model->greedy,
                            model->for_cycles, model->carries};
    select_states(generator->arena, &rules, definition->steps, definition->stretches.count);
}

static const census_t *take_census(const generator_t *generator)
{
    const model_t *model = generator->model;
    census_t *census = ARENA_ARRAY(generator->arena, census_t, model->primitives.count);
    VECTOR_EACH (definition, generator->definitions) {
        const select_step_t *step = (*definition)->steps;
        VECTOR_EACH (stretch, (*definition)->stretches) {
            census[model->transition->index].uses[step->arrival][step->in]++;
            if (stretch->actions->primitive)
                census[stretch->actions->primitive->index].uses[step->in][step->out]++;
            step++;
        }
    }
    return census;
}

/* What a shared variant costs depends on how many use it, so each round takes its counts from the choice
 * before. At first, everything is in the call state. */
void generator_choose_states(generator_t *generator, size_t first_definition)
{
    const model_t *model = generator->model;
    bool repeats = model->threading != THREADING_IN_LINE && !model->for_cycles;
    for (int round = 0; round < (repeats ? SHARING_ROUNDS : 1); round++) {
        const census_t *census = take_census(generator);
        for (size_t index = first_definition; index < generator->definitions.count; index++)
            choose_in_definition(generator, generator->definitions.items[index], census);
    }
}
