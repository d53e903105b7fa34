/* Applies one primitive to the cache: picks its form, brings its inputs to where that form takes them, saves
 * what its body would overwrite, and spells the body. */
#include "bench/forth/target/cache.h"

enum { MISPLACED = 16, LITERAL_IN_REGISTER = 8, IMPOSSIBLE = 1000 };

typedef struct {
    cache_t *cache;
    const action_t *action;
    const form_t *form;
    int bottom; /* the position of the deepest input */
    value_t inputs[MODEL_MAX_OPERANDS];
    int input_registers[MODEL_MAX_OPERANDS], output_registers[MODEL_MAX_OPERANDS];
    asm_binding_t *bindings;
    size_t binding_count;
    bool reads_stack;
} application_t;

static unsigned register_bit(int index)
{
    return index < 0 ? 0 : 1U << index;
}

static bool is_single(unsigned places)
{
    return __builtin_popcount(places & IN_REGISTERS) == 1;
}

static bool stays_literal(const cache_t *cache, const operand_t *input, value_t value)
{
    const asm_value_t *literal = cache_literal(cache, value);
    return literal && input->places & (asm_is_number(*literal) ? IN_NUMBER : IN_ADDRESS);
}

/* Where cells can only be popped, the body may pop its deepest input itself if nothing else wants it. */
static bool stays_in_memory(const application_t *application, const form_t *form, unsigned index)
{
    const cache_t *cache = application->cache;
    value_t value = application->inputs[index];
    if (!(form->inputs[index].places & IN_STACK) || cache_find_memory(cache, value) == NO_POSITION)
        return false;
    if (cache->model->macros.load)
        return true;
    for (unsigned output = 0; output < form->output_count; output++)
        if (form->outputs[output].source == (int)index)
            return false;
    return index == 0 && cache->memory[application->bottom] == value &&
           cache_find_register(cache, value, IN_REGISTERS) == NO_REGISTER && !cache_literal(cache, value);
}

/* A measure of the moves that the form needs. Of cells in memory, it is better to take the top one. */
static int misfit(const application_t *application, const form_t *form)
{
    const cache_t *cache = application->cache;
    int sum = 0;
    for (unsigned index = 0; index < form->input_count; index++) {
        const operand_t *input = &form->inputs[index];
        value_t value = application->inputs[index];
        if (stays_literal(cache, input, value) || stays_in_memory(application, form, index) ||
            cache_find_register(cache, value, input->places) != NO_REGISTER)
            continue;
        sum += input->places & IN_REGISTERS ? MISPLACED + (int)(form->input_count - index) : IMPOSSIBLE;
        sum += cache_literal(cache, value) ? LITERAL_IN_REGISTER : 0;
    }
    return sum;
}

/* Of forms that fit equally, the last: a later line is for a special case. */
static const form_t *best_form(const application_t *application)
{
    const primitive_t *primitive = application->action->primitive;
    const form_t *best = primitive->forms.items;
    for (const form_t *form = best + 1; form < primitive->forms.items + primitive->forms.count; form++)
        if (misfit(application, form) <= misfit(application, best))
            best = form;
    return best;
}

/* The most registers that a form needs beyond one for each input's value, with one to spare for moving cells.
 */
static int extra_registers(const application_t *application)
{
    int most = 0;
    VECTOR_EACH (form, application->action->primitive->forms) {
        int count = __builtin_popcount(form->changes) + (form->body != NULL);
        for (unsigned index = 0; index < form->output_count; index++)
            count += form->outputs[index].is_new && form->outputs[index].source < 0;
        for (unsigned index = 0; index < form->input_count && form->body; index++)
            count += memchr(application->inputs, application->inputs[index], index) != NULL;
        most = MAX(most, count);
    }
    return most;
}

/* Sends cells below the position home until every other value could have a register. */
static void make_room(cache_t *cache, int below, int extra)
{
    while (cache->at_home < below) {
        int values = extra;
        for (int position = cache->at_home; position < cache->top; position++)
            values += !memchr(cache->cells + cache->at_home, cache->cells[position],
                              (size_t)(position - cache->at_home));
        if (values <= (int)cache->model->register_count)
            return;
        cache_spill(cache);
    }
}

static void mark_worked_on(cache_t *cache, value_t value)
{
    cache->worked_on[value / 64] |= (uint64_t)1 << value % 64;
}

/* Replaces the inputs on the stack by the outputs, which as yet are nowhere. */
static void replace_cells(application_t *application)
{
    cache_t *cache = application->cache;
    const form_t *form = application->form;
    cache->input_count = form->body ? form->input_count : 0;
    memcpy(cache->inputs, application->inputs, sizeof cache->inputs);
    cache->at_home = MIN(cache->at_home, application->bottom);
    cache->top = application->bottom;
    for (const operand_t *output = form->outputs; output < form->outputs + form->output_count; output++) {
        value_t value = output->is_new ? ++cache->last_value : application->inputs[output->source];
        cache->cells[cache->top++] = value;
        mark_worked_on(cache, value);
    }
}

/* The registers that the input may take without leaving another input none. */
static unsigned open_registers(const application_t *application, unsigned index)
{
    const form_t *form = application->form;
    unsigned places = form->inputs[index].places & IN_REGISTERS;
    for (unsigned other = 0; other < form->input_count && !is_single(places); other++)
        if (other != index && is_single(form->inputs[other].places))
            places &= ~form->inputs[other].places;
    return places & ~application->cache->pinned;
}

/* What the input's register will hold after the body. */
static value_t successor(const application_t *application, unsigned index)
{
    const form_t *form = application->form;
    for (unsigned output = 0; output < form->output_count; output++)
        if (form->outputs[output].source == (int)index)
            return application->cache->cells[application->bottom + (int)output];
    return application->inputs[index];
}

static bool needs_register(const application_t *application, unsigned index)
{
    return application->input_registers[index] == NO_REGISTER &&
           !stays_literal(application->cache, &application->form->inputs[index],
                          application->inputs[index]) &&
           !stays_in_memory(application, application->form, index);
}

static void place_inputs(application_t *application)
{
    cache_t *cache = application->cache;
    const form_t *form = application->form;
    for (unsigned index = form->input_count; index-- > 0;) {
        value_t value = application->inputs[index];
        int found = stays_literal(cache, &form->inputs[index], value)
                        ? NO_REGISTER
                        : cache_find_register(cache, value, open_registers(application, index));
        application->input_registers[index] = found;
        cache->pinned |= register_bit(found);
    }
    /* Popping one input may take another from memory, so each turn starts from the top again. */
    for (unsigned index = form->input_count; index-- > 0;) {
        if (needs_register(application, index)) {
            int to = cache_choose_register(cache, open_registers(application, index),
                                           successor(application, index));
            cache_put(cache, application->inputs[index], to);
            application->input_registers[index] = to;
            index = form->input_count;
        }
    }
}

/* Where cells can only be popped, those that a shuffle moves must be in registers. */
static void pop_shuffled(application_t *application)
{
    cache_t *cache = application->cache;
    for (unsigned index = application->form->input_count; index-- > 0;) {
        value_t value = application->inputs[index];
        if (cache_is_needed(cache, value) && !cache_literal(cache, value) &&
            cache_find_register(cache, value, IN_REGISTERS) == NO_REGISTER)
            cache_put(cache, value, cache_choose_register(cache, IN_REGISTERS, value));
    }
}

/* The registers that the form overwrites or takes an input in, wherever the cells are. */
static unsigned fixed_registers(const form_t *form, bool with_inputs)
{
    unsigned fixed = form->changes;
    for (const operand_t *output = form->outputs; output < form->outputs + form->output_count; output++)
        fixed |= output->source < 0 && is_single(output->places) ? output->places : 0;
    for (const operand_t *input = form->inputs; input < form->inputs + form->input_count && with_inputs;
         input++)
        fixed |= is_single(input->places) ? input->places & IN_REGISTERS : 0;
    return fixed;
}

/* A form that `reuses` has its output where the goal wants it, or else in place of a used-up input. */
static int choose_output_register(const application_t *application, unsigned among, value_t value)
{
    if (!application->form->reuses)
        return cache_choose_register(application->cache, among, value);
    cache_t after = *application->cache;
    after.pinned = after.input_count = 0;
    unsigned preferred = 0;
    for (unsigned index = 0; index < after.model->register_count; index++) {
        bool used_up =
            application->cache->pinned >> index & 1 && !cache_is_needed(&after, after.registers[index]);
        preferred |= used_up || after.wanted[index] == value ? 1U << index : 0;
    }
    return cache_choose_register(&after, among & preferred ? among & preferred : among, value);
}

/* Gives all the registers that the body overwrites. */
static unsigned place_outputs(application_t *application)
{
    cache_t *cache = application->cache;
    const form_t *form = application->form;
    unsigned overwritten = fixed_registers(form, false);
    for (unsigned index = 0; index < form->input_count; index++)
        if (form->inputs[index].changed)
            overwritten |= register_bit(application->input_registers[index]);
    for (unsigned index = 0; index < form->output_count; index++) {
        const operand_t *output = &form->outputs[index];
        int *to = &application->output_registers[index];
        if (output->source >= 0)
            *to = application->input_registers[output->source];
        else if (is_single(output->places))
            *to = __builtin_ctz(output->places);
        else
            *to = choose_output_register(application, output->places & ~overwritten,
                                         cache->cells[application->bottom + (int)index]);
        overwritten |= output->is_new ? register_bit(*to) : 0;
    }
    return overwritten;
}

static void offer(application_t *application, asm_binding_t binding)
{
    application->bindings[application->binding_count++] = binding;
}

static void offer_input(application_t *application, unsigned index)
{
    cache_t *cache = application->cache;
    const operand_t *input = &application->form->inputs[index];
    value_t value = application->inputs[index];
    const char *where;
    if (application->input_registers[index] != NO_REGISTER) {
        where = cache->model->register_names[application->input_registers[index]];
        offer(application, (asm_binding_t){input->name, .text = where});
    } else if (stays_literal(cache, input, value)) {
        where = asm_is_number(*cache_literal(cache, value)) ? "number" : "address";
        offer(application, (asm_binding_t){input->name, .value = *cache_literal(cache, value)});
    } else {
        where = "stack";
        application->reads_stack = true;
        bool indexed = cache->model->macros.load;
        offer(application,
              NUMBER(input->name, indexed ? cache_offset(cache, cache_find_memory(cache, value)) : 0));
        if (!indexed) {
            cache_move_pointer(cache, application->bottom + 1);
            cache->memory[--cache->pointer] = 0;
        }
    }
    offer(application, (asm_binding_t){input->where_name, .text = where});
}

/* Everything up to the body itself, after which the cache is as the body will leave it. */
static void prepare_body(application_t *application)
{
    cache_t *cache = application->cache;
    const form_t *form = application->form;
    cache->reserved = fixed_registers(form, true);
    place_inputs(application);
    unsigned overwritten = place_outputs(application);
    cache->input_count = 0;
    for (int index = 0; index < MODEL_MAX_REGISTERS; index++)
        if (overwritten >> index & 1)
            cache_vacate(cache, index, overwritten);

    cache->cause = CAUSE_BODY;
    if (form->flushes)
        cache_move_pointer(cache, application->bottom);
    for (unsigned index = 0; index < form->input_count; index++)
        offer_input(application, index);
    for (unsigned index = 0; index < form->output_count; index++) {
        const operand_t *output = &form->outputs[index];
        int to = application->output_registers[index];
        if (output->is_new)
            cache->registers[to] = cache->cells[application->bottom + (int)index];
        if (output->source < 0)
            offer(application, (asm_binding_t){output->name, .text = cache->model->register_names[to]});
    }
}

/* A branch is cheaper if nothing comes between its test and its jump, and `moves` tells its macros. */
static void offer_control(application_t *application)
{
    cache_t *cache = application->cache;
    bool settled = application->form->go && cache_cells_are_settled(cache);
    if (settled && !application->reads_stack)
        cache_move_pointer(cache, cache->goal_pointer);
    offer(application, NUMBER("moves", !settled || cache->pointer != cache->goal_pointer));
    offer(application, NUMBER("inverted", application->action->inverted));
    offer(application, NUMBER("deep", cache->speller->deep));
    offer(application, NUMBER("padding", cache->model->fullest_state));
    offer(application, action_operand(application->action));
    for (unsigned index = 0; index < application->form->setting_count; index++)
        offer(application, application->form->settings[index]);
}

static void spell_part(const application_t *application, const asm_macro_t *macro)
{
    forth_role_t role = action_role(application->action);
    if (macro) {
        application->cache->cause = role == ROLE_EXIT || role == ROLE_EXECUTE ? CAUSE_CALL : CAUSE_BODY;
        cache_spell(application->cache, macro, application->bindings, application->binding_count);
    }
}

void cache_apply(cache_t *cache, const action_t *action, int goal)
{
    const form_t *effect = action->primitive->forms.items;
    asm_binding_t bindings[SPELL_MAX_BINDINGS];
    application_t application = {cache, action, .bottom = cache->top - (int)effect->input_count,
                                 .bindings = bindings};
    for (unsigned index = 0; index < effect->input_count; index++) {
        application.inputs[index] = cache->cells[application.bottom + (int)index];
        mark_worked_on(cache, application.inputs[index]);
    }
    /* Cells that must end up in memory go first, which frees their registers. */
    if (goal != NO_STATE && effect->body)
        cache->goal_pointer = application.bottom + (int)effect->output_count - goal;
    while (cache->at_home <
           (effect->flushes ? application.bottom : MIN(application.bottom, cache->goal_pointer)))
        cache_spill(cache);
    make_room(cache, application.bottom, extra_registers(&application));

    const form_t *form = application.form = best_form(&application);
    replace_cells(&application);
    if (goal != NO_STATE)
        cache_set_goal(cache, (unsigned)goal);
    cache->cause = action->primitive == cache->model->transition ? CAUSE_SPILL : CAUSE_BODY;
    if (form->body)
        prepare_body(&application);
    else if (!cache->model->macros.load)
        pop_shuffled(&application);
    offer_control(&application);
    spell_part(&application, form->body);

    cache->pinned = cache->reserved = 0;
    if (goal != NO_STATE)
        cache_settle(cache, (unsigned)goal);
    if (action_role(action) == ROLE_EXECUTE && !cache->speller->measuring &&
        !model_is_interpreted(cache->model))
        cache->speller->unit->next_counts_call = true;
    spell_part(&application, form->go);
}

void cache_add_literal(cache_t *cache, const asm_value_t *literal, int goal)
{
    make_room(cache, cache->top, 1);
    value_t value = (value_t)(CACHE_FIRST_LITERAL + cache->literal_count);
    cache->literals[cache->literal_count++] = literal;
    cache->cells[cache->top++] = value;
    mark_worked_on(cache, value);
    if (goal != NO_STATE) {
        cache_set_goal(cache, (unsigned)goal);
        cache_settle(cache, (unsigned)goal);
    }
}
