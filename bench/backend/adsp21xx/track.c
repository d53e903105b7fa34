/* Follows, down the code and along its forward jumps, which registers and memory words hold the same value.
 * Moves, loads, stores and tests that change nothing are dropped. An operand is taken from the register that
 * has had its value longest, so that the copies die. */
#include "bench/backend/adsp21xx/function.h"

enum { REMEMBERED = 16 };

/* A value's number is the time at which it was first seen, and 0 is none. */
typedef uint32_t value_number_t;

/* A constant, or the contents of an address. */
typedef struct {
    asm_value_t operand;
    bool is_memory;
    value_number_t number;
} fact_t;

typedef struct {
    const function_t *function;
    peephole_t *peephole;
    uint32_t time;
    /* A register that is narrower than a word has only the low bits of its value. */
    register_set_t known;
    value_number_t numbers[ADSP_REGISTER_COUNT];
    uint32_t since[ADSP_REGISTER_COUNT];
    fact_t facts[REMEMBERED];
    unsigned next_fact;
    value_number_t tested; /* AZ and AN describe it, */
    bool may_overflow;     /* but AV may be set */
} tracker_t;

static void assign(tracker_t *tracker, adsp_register_t reg, value_number_t number)
{
    tracker->known |= ADSP_BIT(reg) & SET_WORKING & ~tracker->function->gen->plan->reserved;
    tracker->numbers[reg] = number;
    tracker->since[reg] = ++tracker->time;
}

static bool holds(const tracker_t *tracker, adsp_register_t reg, value_number_t number)
{
    return tracker->known & ADSP_BIT(reg) && tracker->numbers[reg] == number;
}

static value_number_t number_in(tracker_t *tracker, adsp_register_t reg)
{
    if (!(tracker->known & ADSP_BIT(reg)))
        assign(tracker, reg, ++tracker->time);
    return tracker->numbers[reg];
}

/* ADSP_NONE if no register of the set has the value. */
static adsp_register_t oldest_holder(const tracker_t *tracker, value_number_t number, register_set_t set)
{
    adsp_register_t oldest = ADSP_NONE;
    for (set &= tracker->known; set; set &= set - 1) {
        adsp_register_t reg = (adsp_register_t)__builtin_ctzll(set);
        if (tracker->numbers[reg] == number &&
            (oldest == ADSP_NONE || tracker->since[reg] < tracker->since[oldest]))
            oldest = reg;
    }
    return oldest;
}

static bool use_oldest(tracker_t *tracker, adsp_register_t *reg, register_set_t set)
{
    if (*reg >= ADSP_REGISTER_COUNT || !(set & tracker->known & ADSP_BIT(*reg)))
        return false;
    adsp_register_t before = *reg;
    *reg = oldest_holder(tracker, tracker->numbers[before], set);
    return *reg != before;
}

static bool is_about(const fact_t *fact, asm_value_t operand, bool is_memory)
{
    return fact->is_memory == is_memory && fact->operand.symbol == operand.symbol &&
           fact->operand.addend == operand.addend;
}

static fact_t *fact_about(tracker_t *tracker, asm_value_t operand, bool is_memory)
{
    for (fact_t *fact = tracker->facts; fact < tracker->facts + REMEMBERED; fact++)
        if (fact->number && is_about(fact, operand, is_memory))
            return fact;
    fact_t *fact = &tracker->facts[tracker->next_fact++ % REMEMBERED];
    *fact = (fact_t){operand, is_memory, ++tracker->time};
    return fact;
}

static void forget_memory(tracker_t *tracker)
{
    for (fact_t *fact = tracker->facts; fact < tracker->facts + REMEMBERED; fact++)
        fact->number = fact->is_memory ? 0 : fact->number;
}

static void rewrite(const tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    bool exists = adsp_rewrite(step->record, instruction);
    g_assert(exists);
    peephole_changed(tracker->peephole, step);
}

static void forget_writes(tracker_t *tracker, const peephole_step_t *step)
{
    tracker->known &= ~step->effects.writes;
    if (step->effects.writes & SET_OF(ASTAT))
        tracker->tested = 0;
}

static bool is_needless_test(const tracker_t *tracker, const peephole_step_t *step)
{
    adsp_instruction_t branch;
    if (!step->next || !adsp_instruction_of(step->next->record, &branch) ||
        branch.operation != ADSP_DO_JUMP || step->live_after & SET_OF(AF) ||
        step->next->live_after & SET_OF(ASTAT))
        return false;
    return branch.condition <= (tracker->may_overflow ? ADSP_IF_NE : ADSP_IF_GE);
}

static void track_computation(tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    static const register_set_t x_sets[] = {SET_MAC_X, SET_ALU_X, SET_SHIFTER_X};
    static const register_set_t y_sets[] = {SET_MAC_Y, SET_ALU_Y, 0};
    adsp_compute_t *compute = &instruction.compute;
    adsp_unit_t unit = adsp_unit(compute->function);
    bool is_square = unit == ADSP_MAC && compute->x == compute->y;
    bool changed = adsp_functions[compute->function].uses_x && use_oldest(tracker, &compute->x, x_sets[unit]);
    if (is_square)
        compute->y = compute->x;
    else if (adsp_functions[compute->function].uses_y)
        changed |= use_oldest(tracker, &compute->y, y_sets[unit]);
    if (changed)
        rewrite(tracker, step, instruction);

    adsp_register_t passed = compute->function == ADSP_PASS_Y                                ? compute->y
                             : compute->function == ADSP_X_PLUS_Y && compute->y == ADSP_ZERO ? compute->x
                                                                                             : ADSP_NONE;
    bool is_test = compute->result == ADSP_AF && passed <= ADSP_SR1 && SET_WORDS & ADSP_BIT(passed);
    if (is_test && holds(tracker, passed, tracker->tested) && is_needless_test(tracker, step) &&
        peephole_remove(tracker->peephole, step))
        return;
    forget_writes(tracker, step);
    if (unit == ADSP_ALU && instruction.condition == ADSP_ALWAYS && (is_test || compute->result == ADSP_AR)) {
        tracker->tested = number_in(tracker, is_test ? passed : ADSP_AR);
        tracker->may_overflow =
            !is_test && (compute->function < ADSP_NOT_X || compute->function == ADSP_ABS_X);
    }
}

/* A move, a constant or a direct load. */
static void track_load(tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    adsp_register_t to = instruction.transfers[0].to.reg;
    adsp_place_t *from = &instruction.transfers[0].from;
    bool is_move = from->kind == ADSP_IN_REGISTER;
    value_number_t number =
        is_move ? number_in(tracker, from->reg)
                : fact_about(tracker, step->record->operands[0], from->kind == ADSP_DM_DIRECT)->number;
    if (is_move && !(SET_WORDS & ADSP_BIT(from->reg)) &&
        !(SET_WORKING & ~SET_WORDS & ADSP_BIT(to) && adsp_is_index(from->reg)))
        number = ++tracker->time;
    if (holds(tracker, to, number) && peephole_remove(tracker->peephole, step))
        return;

    adsp_register_t holder = oldest_holder(tracker, number, SET_WORDS);
    if (holder != ADSP_NONE && (!is_move || holder != from->reg) && from->kind != ADSP_IMMEDIATE) {
        *from = adsp_reg(holder);
        step->record->operands[0] = step->record->operands[1] = asm_number(0);
        rewrite(tracker, step, instruction);
    }
    forget_writes(tracker, step);
    assign(tracker, to, number);
}

static void track_direct_store(tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    adsp_register_t *from = &instruction.transfers[0].from.reg;
    value_number_t number = SET_WORDS & ADSP_BIT(*from) ? number_in(tracker, *from) : ++tracker->time;
    fact_t *fact = fact_about(tracker, step->record->operands[0], true);
    if (fact->number == number && peephole_remove(tracker->peephole, step))
        return;
    fact->number = number;
    if (use_oldest(tracker, from, SET_WORDS))
        rewrite(tracker, step, instruction);
    forget_writes(tracker, step);
}

/* It can take a constant as it is, and then the register's load may die. */
static void improve_indirect_store(tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    adsp_place_t *from = &instruction.transfers[0].from;
    if (from->kind != ADSP_IN_REGISTER || !(SET_WORDS & ADSP_BIT(from->reg)))
        return;
    for (const fact_t *fact = tracker->facts; fact < tracker->facts + REMEMBERED; fact++) {
        if (!fact->is_memory && holds(tracker, from->reg, fact->number) &&
            !adsp21xx_in_frame(tracker->function, fact->operand)) {
            *from = ADSP_VALUE;
            step->record->operands[0] = fact->operand;
            rewrite(tracker, step, instruction);
            return;
        }
    }
    if (use_oldest(tracker, &from->reg, SET_WORDS))
        rewrite(tracker, step, instruction);
}

/* False if it is none of the simple forms. */
static bool track_simple(tracker_t *tracker, peephole_step_t *step, adsp_instruction_t instruction)
{
    adsp_place_t to = instruction.transfers[0].to, from = instruction.transfers[0].from;
    const asm_value_t *operand = &step->record->operands[0];
    if (instruction.operation != ADSP_DO_DATA || instruction.transfers[1].to.kind != ADSP_NO_PLACE ||
        operand->expression || operand->part != ASM_WHOLE)
        return false;
    if (instruction.compute.function != ADSP_NO_FUNCTION) {
        if (to.kind == ADSP_NO_PLACE)
            track_computation(tracker, step, instruction);
        return to.kind == ADSP_NO_PLACE;
    }
    if (to.kind == ADSP_IN_REGISTER && from.kind <= ADSP_DM_DIRECT) {
        track_load(tracker, step, instruction);
    } else if (to.kind == ADSP_DM_DIRECT) {
        track_direct_store(tracker, step, instruction);
    } else {
        if (to.kind == ADSP_DM_INDIRECT)
            improve_indirect_store(tracker, step, instruction);
        /* A push lands on nothing that is remembered. */
        if (step->effects.writes_memory && (to.kind != ADSP_DM_INDIRECT || SET_WORKING & ADSP_BIT(to.reg)))
            forget_memory(tracker);
        forget_writes(tracker, step);
    }
    return true;
}

/* Keeps what is also known on another way to the same place. */
static void meet(tracker_t *tracker, const tracker_t *other)
{
    for (register_set_t rest = tracker->known; rest; rest &= rest - 1) {
        adsp_register_t reg = (adsp_register_t)__builtin_ctzll(rest);
        if (!holds(other, reg, tracker->numbers[reg]))
            tracker->known &= ~ADSP_BIT(reg);
    }
    for (unsigned index = 0; index < REMEMBERED; index++) {
        fact_t *fact = &tracker->facts[index];
        const fact_t *twin = &other->facts[index];
        if (fact->number != twin->number || !is_about(twin, fact->operand, fact->is_memory))
            fact->number = 0;
    }
}

/* A label's scratch words are its place in this list, from 1, and the number of jumps that have come. */
struct arrivals {
    VECTOR(tracker_t) list;
};

static void arrive(arrivals_t *arrivals, const tracker_t *tracker, peephole_step_t *label)
{
    if (label->scratch[1]++) {
        meet(&arrivals->list.items[label->scratch[0] - 1], tracker);
    } else {
        *VECTOR_ADD(tracker->function->arena, arrivals->list) = *tracker;
        label->scratch[0] = arrivals->list.count;
    }
}

/* Nothing is known where a jump comes from further on, as at the top of a loop. */
static void pass_label(const arrivals_t *arrivals, tracker_t *tracker, const peephole_step_t *label)
{
    emu_flow_t flow = label->previous ? label->previous->effects.flow : EMU_FLOW_NEXT;
    uint32_t time = tracker->time;
    if (label->is_entry || !label->jumps || label->scratch[1] != label->jumps) {
        tracker->known = 0;
        forget_memory(tracker);
    } else if (flow == EMU_FLOW_JUMP || flow == EMU_FLOW_RETURN) {
        *tracker = arrivals->list.items[label->scratch[0] - 1];
    } else {
        meet(tracker, &arrivals->list.items[label->scratch[0] - 1]);
    }
    tracker->time = time;
    tracker->tested = 0;
}

void adsp21xx_track_values(function_t *function, peephole_t *peephole, peephole_step_t *first)
{
    tracker_t tracker = {.function = function, .peephole = peephole};
    if (!function->arrivals)
        function->arrivals = ARENA_NEW(function->arena, arrivals_t);
    function->arrivals->list.count = 0;
    for (peephole_step_t *step = first; step; step = step->next) {
        adsp_instruction_t instruction;
        if (!adsp_instruction_of(step->record, &instruction)) {
            pass_label(function->arrivals, &tracker, step);
        } else if (step->record->pinned || !track_simple(&tracker, step, instruction)) {
            forget_writes(&tracker, step);
            if (step->effects.writes_memory || step->effects.flow == EMU_FLOW_CALL)
                forget_memory(&tracker);
            if (step->target)
                arrive(function->arrivals, &tracker, step->target);
        }
    }
}
