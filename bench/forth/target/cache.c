/* Moving cells between registers and the stack's memory. */
#include "bench/forth/target/cache.h"

#define REGISTER(cache, name, index) ((asm_binding_t){name, .text = (cache)->model->register_names[index]})

void cache_begin(cache_t *cache, speller_t *speller, unsigned state)
{
    int top = CACHE_POSITIONS / 2;
    int pointer = top - (int)state;
    *cache = (cache_t){
        .speller = speller,
        .model = speller->model,
        .top = top,
        .at_home = pointer,
        .pointer = pointer,
        .base = NO_POSITION,
        .goal_pointer = NO_POSITION,
        .last_value = (value_t)top,
    };
    for (int position = 0; position < top; position++) {
        value_t value = cache->cells[position] = (value_t)(position + 1);
        if (position < pointer)
            cache->memory[position] = value;
        else
            cache->registers[cache->model->state_registers[state][position - pointer]] = value;
    }
}

void cache_spell(cache_t *cache, const asm_macro_t *macro, const asm_binding_t *bindings, size_t count)
{
    if (spell(cache->speller, macro, cache->cause, bindings, count) & cache->speller->base_registers)
        cache->base = NO_POSITION;
}

static bool is_indexed(const cache_t *cache)
{
    return cache->model->macros.load;
}

static void charge_to(cache_t *cache, value_t value)
{
    cache->cause = cache->worked_on[value / 64] >> value % 64 & 1 ? CAUSE_BODY : CAUSE_SPILL;
}

const asm_value_t *cache_literal(const cache_t *cache, value_t value)
{
    return value >= CACHE_FIRST_LITERAL ? cache->literals[value - CACHE_FIRST_LITERAL] : NULL;
}

int cache_find_register(const cache_t *cache, value_t value, unsigned among)
{
    for (int index = 0; index < (int)cache->model->register_count; index++)
        if (cache->registers[index] == value && among >> index & 1)
            return index;
    return NO_REGISTER;
}

int cache_find_memory(const cache_t *cache, value_t value)
{
    const value_t *found = memrchr(cache->memory, value, (size_t)cache->pointer);
    return found ? (int)(found - cache->memory) : NO_POSITION;
}

static bool is_at_home(const cache_t *cache, int position)
{
    return position < cache->pointer && cache->memory[position] == cache->cells[position];
}

bool cache_is_needed(const cache_t *cache, value_t value)
{
    for (int position = cache->at_home; position < cache->top; position++)
        if (cache->cells[position] == value &&
            !(is_indexed(cache) && position < cache->goal_pointer && is_at_home(cache, position)))
            return true;
    return cache->input_count && memchr(cache->inputs, value, cache->input_count);
}

/* Whether the value can be had without the registers to avoid. */
static bool has_copy(const cache_t *cache, value_t value, unsigned avoid)
{
    return cache_literal(cache, value) || cache_find_register(cache, value, ~avoid) != NO_REGISTER ||
           (is_indexed(cache) && cache_find_memory(cache, value) != NO_POSITION);
}

static bool is_free(const cache_t *cache, int index)
{
    return !(cache->pinned >> index & 1) && !cache_is_needed(cache, cache->registers[index]);
}

/* From 0, for one whose contents would have to be moved, upward. */
static int suitability(const cache_t *cache, int index, value_t value)
{
    if (cache->wanted[index] == value)
        return 4;
    if (is_free(cache, index))
        return cache->wanted[index] || cache->reserved >> index & 1 ? 2 : 3;
    return has_copy(cache, cache->registers[index], 1U << index);
}

static _Noreturn void fail_for_registers(const cache_t *cache)
{
    fail_at(strategy_property(cache->model->strategy, "registers")->place,
            "these are too few registers for the stack effects of the primitives");
}

int cache_choose_register(const cache_t *cache, unsigned among, value_t value)
{
    int best = NO_REGISTER, best_suitability = -1;
    for (int index = 0; index < (int)cache->model->register_count; index++) {
        int found = (among & ~cache->pinned) >> index & 1 ? suitability(cache, index, value) : -1;
        if (found > best_suitability) {
            best = index;
            best_suitability = found;
        }
    }
    if (best == NO_REGISTER)
        fail_for_registers(cache);
    return best;
}

/* One that can be overwritten at once. */
static int spare_register(const cache_t *cache, value_t value, unsigned avoid)
{
    unsigned spare = 0;
    for (int index = 0; index < (int)cache->model->register_count; index++)
        if (is_free(cache, index) || has_copy(cache, cache->registers[index], avoid | 1U << index))
            spare |= 1U << index;
    return cache_choose_register(cache, spare & ~avoid, value);
}

int cache_offset(cache_t *cache, int position)
{
    if (!cache->model->macros.point || cache->base <= position) {
        cache_spell(cache, cache->model->macros.point, NULL, 0);
        cache->base = cache->pointer;
    }
    return cache->base - 1 - position;
}

static void note_pointer(cache_t *cache, int position)
{
    for (int freed = position; freed < cache->pointer; freed++)
        cache->memory[freed] = 0;
    cache->pointer = position;
}

void cache_move_pointer(cache_t *cache, int position)
{
    if (position == cache->pointer)
        return;
    register_set_t written = spell(
        cache->speller, cache->model->macros.adjust, cache->cause,
        WITH(NUMBER("cells", cache->pointer - position), NUMBER("pointed", cache->base == cache->pointer)));
    note_pointer(cache, position);
    if (written & cache->speller->base_registers)
        cache->base = position;
}

static void read_memory(cache_t *cache, int position, int to)
{
    /* Only a stack effect whose outputs overwrite one another can lose a value. */
    if (position == NO_POSITION)
        fail_for_registers(cache);
    const model_macros_t *macros = &cache->model->macros;
    bool is_last_use = position == cache->pointer - 1 && position >= MAX(cache->at_home, cache->goal_pointer);
    if (!is_indexed(cache) || (macros->pop && is_last_use)) {
        cache_move_pointer(cache, position + 1);
        cache_spell(cache, macros->pop, WITH(REGISTER(cache, "to", to)));
        note_pointer(cache, position);
    } else {
        int offset = cache_offset(cache, position);
        cache_spell(cache, macros->load, WITH(REGISTER(cache, "to", to), NUMBER("offset", offset)));
    }
}

static bool accumulator_is_free(const cache_t *cache)
{
    return cache->model->accumulator != NO_REGISTER && is_free(cache, cache->model->accumulator);
}

/* Overwrites the register. */
static void fetch(cache_t *cache, value_t value, int to)
{
    const model_t *model = cache->model;
    int from = cache_find_register(cache, value, IN_REGISTERS);
    const asm_value_t *literal = cache_literal(cache, value);
    if (from == NO_REGISTER && !literal && to != model->accumulator && accumulator_is_free(cache)) {
        from = model->accumulator;
        fetch(cache, value, from);
    }
    charge_to(cache, value);
    if (from != NO_REGISTER)
        cache_spell(cache, model->macros.move,
                    WITH(REGISTER(cache, "to", to), REGISTER(cache, "from", from)));
    else if (literal)
        cache_spell(cache, model->macros.literal,
                    WITH(REGISTER(cache, "to", to), {"value", .value = *literal}));
    else
        read_memory(cache, cache_find_memory(cache, value), to);
    cache->registers[to] = value;
}

/* A register in which the goal wants the value and does not have it yet. */
static int destination(const cache_t *cache, value_t value, unsigned avoid)
{
    for (int index = 0; index < (int)cache->model->register_count; index++)
        if (cache->wanted[index] == value && cache->registers[index] != value && !(avoid >> index & 1))
            return index;
    return NO_REGISTER;
}

void cache_vacate(cache_t *cache, int index, unsigned avoid)
{
    value_t value = cache->registers[index];
    avoid |= 1U << index;
    if (cache_is_needed(cache, value) && !cache_literal(cache, value)) {
        int to = destination(cache, value, avoid | cache->pinned | cache->reserved);
        if (to != NO_REGISTER)
            cache_vacate(cache, to, avoid);
        else if (!has_copy(cache, value, avoid))
            to = spare_register(cache, value, avoid);
        if (to != NO_REGISTER)
            fetch(cache, value, to);
    }
    cache->registers[index] = 0;
}

void cache_put(cache_t *cache, value_t value, int index)
{
    if (cache->registers[index] != value) {
        cache_vacate(cache, index, 0);
        fetch(cache, value, index);
    }
    cache->pinned |= 1U << index;
}

/* A register from which the value can be stored. */
static int carrier(cache_t *cache, value_t value)
{
    int accumulator = cache->model->accumulator;
    if (accumulator != NO_REGISTER && cache->registers[accumulator] == value)
        return accumulator;
    int index = cache_find_register(cache, value, IN_REGISTERS);
    if (index == NO_REGISTER || accumulator_is_free(cache)) {
        index = accumulator_is_free(cache) ? accumulator : spare_register(cache, value, 0);
        fetch(cache, value, index);
    }
    return index;
}

/* Keeps what the memory at the position holds, if that is needed and is nowhere else. */
static void rescue(cache_t *cache, int position, int busy_register)
{
    value_t value = cache->memory[position];
    cache->memory[position] = 0;
    bool would_be_lost = value && cache_is_needed(cache, value) && !has_copy(cache, value, 0);
    cache->memory[position] = value;
    if (!would_be_lost)
        return;
    unsigned pinned = cache->pinned;
    cache->pinned |= 1U << busy_register;
    fetch(cache, value, spare_register(cache, value, 0));
    cache->pinned = pinned;
}

static void write_home(cache_t *cache, int position)
{
    if (is_at_home(cache, position))
        return;
    const model_macros_t *macros = &cache->model->macros;
    value_t value = cache->cells[position];
    int from = carrier(cache, value);
    rescue(cache, position, from);
    charge_to(cache, value);
    if (!is_indexed(cache) || (macros->push && position == cache->pointer)) {
        cache_move_pointer(cache, position);
        cache_spell(cache, macros->push, WITH(REGISTER(cache, "from", from)));
        cache->pointer++;
    } else {
        if (position >= cache->pointer)
            cache_move_pointer(cache, MAX(position + 1, cache->goal_pointer));
        int offset = cache_offset(cache, position);
        cache_spell(cache, macros->store, WITH(NUMBER("offset", offset), REGISTER(cache, "from", from)));
    }
    cache->memory[position] = value;
}

void cache_spill(cache_t *cache)
{
    write_home(cache, cache->at_home);
    cache->at_home++;
}

void cache_set_goal(cache_t *cache, unsigned state)
{
    cache->goal_pointer = cache->top - (int)state;
    for (unsigned depth = 0; depth < state; depth++)
        cache->wanted[cache->model->state_registers[state][depth]] =
            cache->cells[cache->goal_pointer + (int)depth];
}

bool cache_cells_are_settled(const cache_t *cache)
{
    for (int position = cache->at_home; position < cache->goal_pointer; position++)
        if (!is_at_home(cache, position))
            return false;
    for (unsigned index = 0; index < cache->model->register_count; index++)
        if (cache->wanted[index] && cache->wanted[index] != cache->registers[index])
            return false;
    return true;
}

/* Stores the accumulator out of turn, so that it can carry the other cells. */
static void store_accumulator_first(cache_t *cache)
{
    const model_t *model = cache->model;
    if (model->accumulator == NO_REGISTER || !is_indexed(cache))
        return;
    int end = model->macros.push ? MIN(cache->pointer, cache->goal_pointer) : cache->goal_pointer;
    for (int position = cache->at_home; position < end; position++)
        if (cache->cells[position] == cache->registers[model->accumulator])
            write_home(cache, position);
}

void cache_settle(cache_t *cache, unsigned state)
{
    store_accumulator_first(cache);
    while (cache->at_home < cache->goal_pointer)
        cache_spill(cache);
    cache->at_home = cache->goal_pointer;

    const int *registers = cache->model->state_registers[state];
    for (unsigned depth = state; depth-- > 0;)
        if (cache_find_register(cache, cache->wanted[registers[depth]], IN_REGISTERS) != NO_REGISTER)
            cache_put(cache, cache->wanted[registers[depth]], registers[depth]);
    /* Pops take the top cell first. Loads take it last, so that the accumulator can carry the others. */
    for (unsigned turn = 0; turn < state; turn++) {
        int index = registers[cache->model->macros.pop ? state - 1 - turn : turn];
        cache_put(cache, cache->wanted[index], index);
    }
    cache_move_pointer(cache, cache->goal_pointer);
}
