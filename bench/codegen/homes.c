/* Registers are given out in two passes. The first admits variables, those that gain most for the room they
 * take coming first, for as long as no point has more parts live than there are registers. The second goes
 * through the code in order and picks the registers, so that a result can follow the operand it came from.
 * Whatever is left shares slots. */
#include "bench/codegen/homes.h"

#include <stdlib.h>

enum { DEEPEST_WEIGHED_LOOP = 6, WEIGHT_BITS_PER_LOOP = 3, MAX_REGISTERS = 64 };

typedef struct candidate candidate_t;

/* The other end of a copy, or of an operation that is cheapest in place. */
typedef struct {
    candidate_t *other;
    int64_t weight;
} partner_t;

struct candidate {
    uint32_t index;
    unsigned bytes, parts;
    home_t *home;
    homes_wish_t wish;
    VECTOR(live_range_t) ranges;
    VECTOR(partner_t) partners;
    int64_t weight, gain;
    double density; /* the gain for each part and point */
    bool admitted, arrives_in_memory;
    size_t slot; /* from 1 */
};

typedef struct {
    unsigned bytes;
    uint32_t last_point, offset_cells;
    int64_t weight;
} slot_t;

typedef struct {
    arena_t *arena;
    const codegen_t *gen;
    const ir_function_t *function;
    const homes_request_t *request;
    homes_t homes;
    candidate_t *candidates;
    VECTOR(candidate_t *) order; /* those that need a home */
    register_set_t pool;
    /* By point: */
    uint8_t *pressure;
    register_set_t *taken, *wanted;
} allocator_t;

#define EACH_POINT(point, candidate)                                                                         \
    VECTOR_EACH (range, (candidate)->ranges)                                                                 \
        for (uint32_t point = range->first; point <= range->last; point++)

static register_set_t bit(unsigned number)
{
    return (register_set_t)1 << number;
}

int64_t homes_weight(const ir_instruction_t *instruction)
{
    return 1LL << (WEIGHT_BITS_PER_LOOP * MIN(instruction->loop_depth, DEEPEST_WEIGHED_LOOP));
}

static uint32_t cells_of(const allocator_t *allocator, unsigned bytes)
{
    unsigned cell_bytes = allocator->gen->target->data_cell_bytes;
    return (bytes + cell_bytes - 1) / cell_bytes;
}

static void hint(homes_request_t *request, ir_operand_t operand, register_list_t registers)
{
    if (operand.kind == IR_VARIABLE && registers.count)
        request->wishes[operand.index].hint = registers;
}

homes_request_t homes_request(const codegen_t *gen)
{
    const ir_function_t *function = gen->function->ir;
    const plan_interface_t *own = &gen->function->interface;
    homes_request_t request = {
        .part_bytes = 2,
        .steps = ARENA_ARRAY(gen->arena, homes_step_t, function->code.count),
        .wishes = ARENA_ARRAY(gen->arena, homes_wish_t, function->variables.count),
        .liveness = liveness_analyse(gen->arena, NULL, function),
    };
    plan_interface_t callee = {0};
    uint32_t call = 0;
    for (uint32_t index = function->code.count; index-- > 0;) {
        const ir_instruction_t *instruction = &function->code.items[index];
        request.steps[index].done_at = index;
        if (instruction->op == IR_CALL) {
            call = index;
            callee = plan_call_interface(gen->arena, gen->plan, instruction);
            request.steps[index].clobbers = plan_call_clobbers(gen->plan, instruction);
            hint(&request, instruction->result, callee.result);
        } else if (instruction->op == IR_RETURN) {
            hint(&request, instruction->a, own->result);
        } else if (instruction->op == IR_ARGUMENT && callee.arguments &&
                   callee.arguments[instruction->position].registers.count) {
            request.steps[index].done_at = call;
            hint(&request, instruction->a, callee.arguments[instruction->position].registers);
        }
    }
    for (uint32_t index = 0; index < function->signature.parameter_bytes.count; index++)
        hint(&request, (ir_operand_t){IR_VARIABLE, .index = index}, own->arguments[index].registers);
    return request;
}

/* NULL unless the operand is a variable that needs a home. */
static candidate_t *candidate_of(const allocator_t *allocator, ir_operand_t operand)
{
    if (operand.kind != IR_VARIABLE || allocator->request->wishes[operand.index].kept)
        return NULL;
    return &allocator->candidates[operand.index];
}

static void describe_candidates(allocator_t *allocator)
{
    const homes_request_t *request = allocator->request;
    const plan_interface_t *interface = &allocator->gen->function->interface;
    for (uint32_t index = 0; index < allocator->function->variables.count; index++) {
        const live_variable_t *live = &request->liveness.variables[index];
        if (request->wishes[index].kept || !live->ranges.count)
            continue;
        candidate_t *candidate = &allocator->candidates[index];
        unsigned bytes = allocator->function->variables.items[index].bytes;
        *candidate = (candidate_t){
            .index = index,
            .bytes = bytes,
            .parts = (bytes + request->part_bytes - 1) / request->part_bytes,
            .home = &allocator->homes.variables[index],
            .wish = request->wishes[index],
            .weight = (int64_t)live->weight,
        };
        VECTOR_EACH (range, live->ranges)
            *VECTOR_ADD(allocator->arena, candidate->ranges) = *range;
        if (index < interface->signature->parameter_bytes.count) {
            candidate->home->live_on_entry = live->ranges.items[0].first == 0;
            candidate->arrives_in_memory = !interface->arguments[index].registers.count;
        }
        *VECTOR_ADD(allocator->arena, allocator->order) = candidate;
    }
}

/* Makes the variable live from one point, at which it already is, to a later one. */
static void extend_life(candidate_t *candidate, uint32_t from, uint32_t to)
{
    live_range_t *range = candidate->ranges.items, *end = range + candidate->ranges.count;
    while (range->last < from)
        range++;
    live_range_t *next = range + 1;
    for (; next < end && next->first <= to + 1; next++)
        to = MAX(to, next->last);
    range->last = MAX(range->last, to);
    memmove(range + 1, next, (size_t)(end - next) * sizeof *range);
    candidate->ranges.count -= (size_t)(next - range - 1);
}

static void pair_up(allocator_t *allocator, candidate_t *one, candidate_t *other, int64_t weight)
{
    if (!one || !other || one == other)
        return;
    *VECTOR_ADD(allocator->arena, one->partners) = (partner_t){other, weight};
    *VECTOR_ADD(allocator->arena, other->partners) = (partner_t){one, weight};
}

/* A value that the back end keeps for itself passes its operands on to the variable where it ends up. */
static void find_partners(allocator_t *allocator)
{
    candidate_t **heirs = ARENA_ARRAY(allocator->arena, candidate_t *, allocator->function->variables.count);
    for (uint32_t index = allocator->function->code.count; index-- > 0;) {
        const ir_instruction_t *instruction = &allocator->function->code.items[index];
        ir_op_t op = instruction->op;
        if (instruction->result.kind != IR_VARIABLE || op == IR_CALL || op == IR_LOAD)
            continue;
        candidate_t *result = candidate_of(allocator, instruction->result);
        candidate_t *heir = result ? result : heirs[instruction->result.index];
        const ir_operand_t operands[] = {instruction->a, instruction->b};
        bool commutes = op == IR_ADD || (op >= IR_AND && op <= IR_XOR);
        for (int i = 0; i <= commutes; i++) {
            if (operands[i].kind == IR_VARIABLE)
                heirs[operands[i].index] = heir;
            pair_up(allocator, heir, candidate_of(allocator, operands[i]),
                    homes_weight(instruction) * (op == IR_MOVE ? 2 : 1));
        }
    }
}

static void extend_lives(allocator_t *allocator)
{
    const ir_instruction_t *code = allocator->function->code.items;
    uint32_t *done_at = ARENA_ARRAY(allocator->arena, uint32_t, allocator->function->code.count);
    for (uint32_t index = allocator->function->code.count; index-- > 0;) {
        uint32_t later = allocator->request->steps[index].done_at;
        done_at[index] = later == index ? index : done_at[later];
        candidate_t *operands[] = {candidate_of(allocator, code[index].a),
                                   candidate_of(allocator, code[index].b)};
        for (int i = 0; i < 2; i++)
            if (operands[i] && later != index)
                extend_life(operands[i], liveness_read_point(index), liveness_read_point(done_at[index]));
    }
}

/* Whether a variable that is live at this point has come alive through the instruction before it. */
static bool comes_through(const allocator_t *allocator, const candidate_t *candidate, uint32_t point)
{
    return point % 2 &&
           candidate_of(allocator, allocator->function->code.items[point / 2].result) != candidate;
}

/* Fills in what each register would cost the variable, and gives those that it can have at all. */
static register_set_t price_registers(const allocator_t *allocator, const candidate_t *candidate,
                                      int64_t *prices)
{
    const homes_costs_t *costs = &allocator->request->costs;
    register_set_t usable = allocator->pool & ~candidate->wish.avoided;
    register_set_t to_preserve = allocator->gen->convention->preserved & ~allocator->homes.used;
    for (register_set_t rest = usable; rest; rest &= rest - 1)
        prices[__builtin_ctzll(rest)] = rest & -rest & to_preserve ? costs->preserve : 0;
    EACH_POINT (point, candidate) {
        usable &= ~allocator->taken[point];
        register_set_t lost = allocator->request->steps[point / 2].clobbers & usable;
        if (!lost || !comes_through(allocator, candidate, point))
            continue;
        if (!costs->save || candidate->wish.never_saved)
            usable &= ~lost;
        usable &= ~allocator->request->steps[point / 2].never_saved;
        if (!usable)
            return 0;
        for (; lost; lost &= lost - 1)
            prices[__builtin_ctzll(lost)] +=
                costs->save * homes_weight(&allocator->function->code.items[point / 2]);
    }
    return usable;
}

/* Picks a register for each part, the cheapest with its bonus taken off. False if they are not worth having.
 */
static bool pick_registers(const allocator_t *allocator, const candidate_t *candidate,
                           int64_t (*bonuses)[MAX_REGISTERS], register_list_t *picked)
{
    const homes_request_t *request = allocator->request;
    int64_t prices[MAX_REGISTERS] = {0}, total = 0;
    register_set_t usable = price_registers(allocator, candidate, prices);
    if ((unsigned)__builtin_popcountll(usable) < candidate->parts)
        return false;
    *picked = (register_list_t){.count = candidate->parts};
    for (unsigned done = 0; (unsigned)__builtin_popcount(done) < candidate->parts;) {
        int64_t best = INT64_MAX;
        unsigned best_part = 0, best_register = 0;
        for (unsigned part = 0; part < candidate->parts; part++) {
            for (unsigned i = 0; !(done >> part & 1) && i < request->pool_count; i++) {
                unsigned number = request->pool[i];
                if (!(usable & ~picked->set & bit(number)))
                    continue;
                int64_t price = prices[number] * 2 - (bonuses ? bonuses[part][number] : 0);
                if (price < best) {
                    best = price;
                    best_part = part;
                    best_register = number;
                }
            }
        }
        done |= 1U << best_part;
        picked->items[best_part] = (uint8_t)best_register;
        picked->set |= bit(best_register);
        total += prices[best_register];
    }
    return total < candidate->gain;
}

static void estimate_gain(const allocator_t *allocator, candidate_t *candidate)
{
    const homes_costs_t *costs = &allocator->request->costs;
    int64_t access = costs->access + costs->access_part * candidate->parts;
    candidate->gain = candidate->weight * access;
    if (candidate->home->live_on_entry)
        candidate->gain += candidate->arrives_in_memory ? -access - costs->move * candidate->parts : access;
    uint64_t points = 0;
    VECTOR_EACH (range, candidate->ranges)
        points += range->last - range->first + 1;
    candidate->density = (double)candidate->gain / (double)(points * candidate->parts);
}

static int by_density(const void *left, const void *right)
{
    const candidate_t *a = *(candidate_t *const *)left, *b = *(candidate_t *const *)right;
    if (a->density != b->density)
        return a->density > b->density ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static int by_start(const void *left, const void *right)
{
    const candidate_t *a = *(candidate_t *const *)left, *b = *(candidate_t *const *)right;
    uint32_t a_first = a->ranges.items[0].first, b_first = b->ranges.items[0].first;
    if (a_first != b_first)
        return a_first < b_first ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static void sort_candidates(allocator_t *allocator, int (*compare)(const void *, const void *))
{
    if (allocator->order.count)
        qsort(allocator->order.items, allocator->order.count, sizeof(candidate_t *), compare);
}

static bool has_room(const allocator_t *allocator, const candidate_t *candidate)
{
    unsigned capacity = (unsigned)__builtin_popcountll(allocator->pool);
    EACH_POINT (point, candidate)
        if (allocator->pressure[point] + candidate->parts > capacity)
            return false;
    return true;
}

static void admit_candidates(allocator_t *allocator)
{
    VECTOR_EACH (entry, allocator->order)
        estimate_gain(allocator, *entry);
    sort_candidates(allocator, by_density);
    VECTOR_EACH (entry, allocator->order) {
        candidate_t *candidate = *entry;
        register_list_t trial;
        candidate->admitted = candidate->gain > 0 && has_room(allocator, candidate) &&
                              pick_registers(allocator, candidate, NULL, &trial);
        if (!candidate->admitted)
            continue;
        EACH_POINT (point, candidate) {
            allocator->pressure[point] += candidate->parts;
            allocator->wanted[point] |= candidate->wish.hint.set;
        }
    }
}

static void favour(int64_t (*bonuses)[MAX_REGISTERS], const register_list_t *registers, int64_t bonus)
{
    for (unsigned part = 0; part < registers->count; part++)
        bonuses[part][registers->items[part]] += bonus;
}

/* Bonuses count half units, so that leaving another variable's hint free only breaks ties. */
static void give_registers(allocator_t *allocator, candidate_t *candidate)
{
    int64_t bonuses[G_N_ELEMENTS(candidate->wish.hint.items)][MAX_REGISTERS] = {0};
    int64_t move = allocator->request->costs.move;
    register_set_t wanted = 0;
    EACH_POINT (point, candidate)
        wanted |= allocator->wanted[point];
    for (wanted &= ~candidate->wish.hint.set; wanted; wanted &= wanted - 1)
        for (unsigned part = 0; part < candidate->parts; part++)
            bonuses[part][__builtin_ctzll(wanted)]--;
    favour(bonuses, &candidate->wish.hint, 2 * move);
    for (unsigned place = 0; candidate->wish.savings && place < allocator->request->pool_count; place++)
        for (unsigned part = 0; part < candidate->parts; part++)
            bonuses[part][allocator->request->pool[place]] += 2 * candidate->wish.savings[place];
    VECTOR_EACH (partner, candidate->partners) {
        if (partner->other->home->kind == HOME_REGISTERS)
            favour(bonuses, &partner->other->home->registers, move * partner->weight);
        else if (partner->other->admitted)
            favour(bonuses, &partner->other->wish.hint, move);
    }
    register_list_t picked;
    if (!pick_registers(allocator, candidate, bonuses, &picked))
        return;
    candidate->home->kind = HOME_REGISTERS;
    candidate->home->registers = picked;
    allocator->homes.used |= picked.set;
    EACH_POINT (point, candidate) {
        allocator->taken[point] |= picked.set;
        if (comes_through(allocator, candidate, point))
            allocator->homes.live_across[point / 2] |= picked.set;
        (point % 2 ? allocator->homes.live_after : allocator->homes.live_before)[point / 2] |= picked.set;
    }
}

typedef VECTOR(slot_t) slots_t;

static bool slot_suits(const slot_t *slot, const candidate_t *candidate)
{
    return slot->bytes == candidate->bytes && slot->last_point < candidate->ranges.items[0].first;
}

static size_t find_slot(arena_t *arena, slots_t *slots, const candidate_t *candidate)
{
    VECTOR_EACH (partner, candidate->partners)
        if (partner->other->slot && slots->items &&
            slot_suits(&slots->items[partner->other->slot - 1], candidate))
            return partner->other->slot;
    VECTOR_EACH (slot, *slots)
        if (slot_suits(slot, candidate))
            return (size_t)(slot - slots->items) + 1;
    VECTOR_ADD(arena, *slots)->bytes = candidate->bytes;
    return slots->count;
}

static int busiest_first(const void *left, const void *right)
{
    const slot_t *a = *(slot_t *const *)left, *b = *(slot_t *const *)right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a < b ? -1 : 1;
}

static void give_slots(allocator_t *allocator)
{
    slots_t slots = {0};
    VECTOR_EACH (entry, allocator->order) {
        candidate_t *candidate = *entry;
        if (candidate->home->kind == HOME_REGISTERS)
            continue;
        if (candidate->arrives_in_memory) {
            candidate->home->kind = HOME_ARGUMENT;
            candidate->home->offset_cells =
                allocator->gen->function->interface.arguments[candidate->index].offset_cells;
            continue;
        }
        candidate->home->kind = HOME_SLOT;
        candidate->slot = find_slot(allocator->arena, &slots, candidate);
        slot_t *slot = &slots.items[candidate->slot - 1];
        slot->last_point = candidate->ranges.items[candidate->ranges.count - 1].last;
        slot->weight += candidate->weight;
    }
    if (!slots.count)
        return;
    slot_t **sorted = ARENA_ARRAY(allocator->arena, slot_t *, slots.count);
    for (size_t index = 0; index < slots.count; index++)
        sorted[index] = &slots.items[index];
    qsort(sorted, slots.count, sizeof(slot_t *), busiest_first);
    for (size_t index = 0; index < slots.count; index++) {
        sorted[index]->offset_cells = allocator->homes.slot_cells;
        allocator->homes.slot_cells += cells_of(allocator, sorted[index]->bytes);
    }
    VECTOR_EACH (entry, allocator->order)
        if ((*entry)->slot)
            (*entry)->home->offset_cells = slots.items[(*entry)->slot - 1].offset_cells;
}

static int smallest_first(const void *left, const void *right)
{
    const ir_object_t *a = *(const ir_object_t *const *)left, *b = *(const ir_object_t *const *)right;
    if (a->cells != b->cells)
        return a->cells < b->cells ? -1 : 1;
    return a < b ? -1 : 1;
}

static void place_objects(allocator_t *allocator)
{
    const ir_object_t *objects = allocator->function->objects.items;
    size_t count = allocator->function->objects.count;
    const ir_object_t **sorted = ARENA_ARRAY(allocator->arena, const ir_object_t *, count);
    for (size_t index = 0; index < count; index++)
        sorted[index] = &objects[index];
    qsort(sorted, count, sizeof(ir_object_t *), smallest_first);
    for (size_t index = 0; index < count; index++) {
        allocator->homes.object_offsets[sorted[index] - objects] = allocator->homes.object_cells;
        if (sorted[index]->cells > UINT16_MAX - allocator->homes.object_cells)
            fail_nofit("the locals of %s take more than %u cells", allocator->function->name, UINT16_MAX);
        allocator->homes.object_cells += sorted[index]->cells;
    }
}

homes_t homes_assign(const codegen_t *gen, const homes_request_t *request)
{
    arena_t *arena = gen->arena;
    const ir_function_t *function = gen->function->ir;
    size_t steps = function->code.count;
    allocator_t allocator = {
        .arena = arena,
        .gen = gen,
        .function = function,
        .request = request,
        .homes.variables = ARENA_ARRAY(arena, home_t, function->variables.count),
        .homes.object_offsets = ARENA_ARRAY(arena, uint32_t, function->objects.count),
        .homes.live_before = ARENA_ARRAY(arena, register_set_t, steps),
        .homes.live_after = ARENA_ARRAY(arena, register_set_t, steps),
        .homes.live_across = ARENA_ARRAY(arena, register_set_t, steps),
        .candidates = ARENA_ARRAY(arena, candidate_t, function->variables.count),
        .pressure = ARENA_ARRAY(arena, uint8_t, 2 * steps),
        .taken = ARENA_ARRAY(arena, register_set_t, 2 * steps),
        .wanted = ARENA_ARRAY(arena, register_set_t, 2 * steps),
    };
    for (unsigned index = 0; index < request->pool_count; index++)
        allocator.pool |= bit(request->pool[index]) & ~gen->plan->reserved;
    describe_candidates(&allocator);
    extend_lives(&allocator);
    find_partners(&allocator);
    if (allocator.pool)
        admit_candidates(&allocator);
    sort_candidates(&allocator, by_start);
    VECTOR_EACH (entry, allocator.order)
        if ((*entry)->admitted)
            give_registers(&allocator, *entry);
    give_slots(&allocator);
    place_objects(&allocator);
    return allocator.homes;
}
