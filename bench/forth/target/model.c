/* Reads a Forth strategy's header, all but its primitives. */
#include "bench/forth/target/spell.h"

static const char *const keys[] = {
    "threading", "tokens",  "threads",    "thread-pointer", "optimise",  "registers", "accumulator",
    "state",     "states",  "call-state", "select",         "objective", "carry",     "operand",
    "primitive", "shuffle", "pack",       "hardware-calls", NULL,
};

static const property_t *required(const strategy_t *strategy, const char *key)
{
    const property_t *property = strategy_property(strategy, key);
    if (!property)
        fail_at((place_t){.file = strategy->path}, "a Forth strategy needs a line for `%s`", key);
    return property;
}

int model_find_register(const model_t *model, const char *name)
{
    for (unsigned index = 0; index < model->register_count; index++)
        if (strcmp(model->register_names[index], name) == 0)
            return (int)index;
    return NO_REGISTER;
}

static int expect_register(const model_t *model, const char *name, place_t place)
{
    int index = model_find_register(model, name);
    if (index == NO_REGISTER)
        fail_at(place, "%s is not among the `registers`", name);
    return index;
}

static void read_registers(arena_t *arena, model_t *model)
{
    const property_t *property = required(model->strategy, "registers");
    for (char **name = arena_split(arena, property->value, " \t"); *name; name++) {
        if (model->register_count == MODEL_MAX_REGISTERS)
            fail_at(property->place, "there are more registers than the limit of %d", MODEL_MAX_REGISTERS);
        model->register_names[model->register_count++] = *name;
    }
    property = strategy_property(model->strategy, "accumulator");
    model->accumulator = property ? expect_register(model, property->value, property->place) : NO_REGISTER;
}

static unsigned parse_state(const char *text, place_t place)
{
    if (!text || text[0] < '0' || text[0] >= '0' + MODEL_MAX_STATES || text[1])
        fail_at(place, "expected a cache state from 0 to %d, found \"%s\"", MODEL_MAX_STATES - 1,
                text ? text : "");
    return (unsigned)(text[0] - '0');
}

static void read_state(arena_t *arena, model_t *model, unsigned state, place_t listed_at)
{
    const property_t *line = NULL;
    VECTOR_EACH (property, model->strategy->properties)
        if (strcmp(property->key, "state") == 0 && parse_state(property->name, property->place) == state)
            line = property;
    if (!line)
        fail_at(listed_at, "no line `state %u` names that state's registers", state);
    char **names = arena_split(arena, line->value, " \t");
    unsigned taken = 0;
    for (unsigned depth = 0; depth < state && names[depth]; depth++) {
        int index = model->state_registers[state][depth] = expect_register(model, names[depth], line->place);
        taken |= 1U << index;
    }
    if (g_strv_length(names) != state || (unsigned)__builtin_popcount(taken) != state)
        fail_at(line->place, "state %u needs exactly %u different registers", state, state);
}

static void read_states(arena_t *arena, model_t *model)
{
    const property_t *list = required(model->strategy, "states");
    for (char **text = arena_split(arena, list->value, " \t"); *text; text++) {
        unsigned state = parse_state(*text, list->place);
        model->states |= 1U << state;
        model->fullest_state = MAX(model->fullest_state, state);
        if (state > 0)
            read_state(arena, model, state, list->place);
    }
    const property_t *call = required(model->strategy, "call-state");
    model->call_state = parse_state(call->value, call->place);
    if (!model_has_state(model, model->call_state))
        fail_at(call->place, "the call state %u is not among the `states`", model->call_state);
    if (model->register_count <= model->fullest_state)
        fail_at(list->place, "state %u needs one more register than it holds, to move cells about",
                model->fullest_state);
}

static const asm_macro_t *find_macro(const model_t *model, const char *name, bool is_required)
{
    return is_required ? strategy_macro(model->strategy, name)
                       : asm_library_macro(model->strategy->library, name);
}

static void find_macros(model_t *model)
{
    const asm_macro_t *load = find_macro(model, "cell_load", false);
    model->macros = (model_macros_t){
        .move = find_macro(model, "cell_move", true),
        .literal = find_macro(model, "cell_literal", true),
        .push = find_macro(model, "cell_push", !load),
        .pop = find_macro(model, "cell_pop", !load),
        .load = load,
        .store = find_macro(model, "cell_store", load),
        .point = find_macro(model, "stack_point", false),
        .adjust = find_macro(model, "stack_adjust", true),
        .code_enter = find_macro(model, "code_enter", false),
        .code_leave = find_macro(model, "code_leave", model->threading != THREADING_IN_LINE),
        .colon_enter = find_macro(model, "colon_enter", model_is_interpreted(model)),
        .compile = find_macro(model, "compile", true),
        .compile_operand = find_macro(model, "compile_operand", model_is_interpreted(model)),
        .dispatch = find_macro(model, "dispatch", false),
    };
}

static const int32_t *read_steps(arena_t *arena, const strategy_t *strategy)
{
    const property_t *line = strategy_property(strategy, "pack");
    if (!line)
        return NULL;
    if (!strategy->target->isa->pack)
        fail_at(line->place, "the %s has no instructions that can be packed", strategy->target->name);
    char **words = arena_split(arena, line->value, " \t");
    if (g_strv_length(words) != ASM_STEP_REGISTERS)
        fail_at(line->place, "expected the constants in %d modify registers", ASM_STEP_REGISTERS);
    int32_t *steps = ARENA_ARRAY(arena, int32_t, ASM_STEP_REGISTERS);
    for (unsigned index = 0; index < ASM_STEP_REGISTERS; index++)
        steps[index] =
            property_number(&(property_t){line->key, NULL, words[index], line->place}, INT16_MIN, INT16_MAX);
    return steps;
}

static void *read_model(arena_t *arena, const strategy_t *strategy)
{
    strategy_check_keys(strategy, keys);
    model_t *model = ARENA_NEW(arena, model_t);
    *model = (model_t){
        .strategy = strategy,
        .threading = (threading_t)property_choice(required(strategy, "threading"),
                                                  CHOICES("addresses", "tokens", "calls", "in-line")),
        .threads_in_data = strategy_choice(strategy, "threads", CHOICES("code", "data")),
        .greedy = strategy_choice(strategy, "select", CHOICES("shortest", "greedy")),
        .for_cycles = strategy_choice(strategy, "objective", CHOICES("bytes", "cycles")),
        .carries = strategy_flag(strategy, "carry"),
        .memo = spell_memo_new(arena),
    };
    model->optimises = model->threading == THREADING_IN_LINE && strategy_flag(strategy, "optimise");
    if (model->threading == THREADING_TOKENS)
        model->tokens = (unsigned)property_number(required(strategy, "tokens"), 2, UINT16_MAX);
    const property_t *calls = strategy_property(strategy, "hardware-calls");
    model->hardware_calls = calls ? (unsigned)property_number(calls, 1, UINT16_MAX) : 0;
    model->steps = read_steps(arena, strategy);
    read_registers(arena, model);
    read_states(arena, model);
    find_macros(model);
    model_read_primitives(arena, model);
    return model;
}

const model_t *model_of(const strategy_t *strategy)
{
    return strategy_derived(strategy, read_model);
}

const primitive_t *model_primitive(const model_t *model, const char *word)
{
    return g_hash_table_lookup(model->by_word, word);
}

const primitive_t *model_required_primitive(const model_t *model, const char *word)
{
    const primitive_t *primitive = model_primitive(model, word);
    if (!primitive)
        fail_at((place_t){.file = model->strategy->path}, "the strategy has no primitive for %s", word);
    return primitive;
}
