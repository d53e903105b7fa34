/* The search is threshold accepting. A step moves a group of functions that call one another often, makes
 * room for them by evicting others, and is undone if it costs more than a threshold that halves as time goes
 * on. */
#include "bench/tune/placement.h"

enum {
    STEPS_PER_FUNCTION = 300,
    FEWEST_STEPS = 3000,
    MOST_STEPS = 60000,
    LARGEST_GROUP = 48,
    EVICTION_SAMPLES = 4,
    SPARE_EVICTIONS = 3, /* beyond one for each function of the group */
};

typedef VECTOR(const placement_edge_t *) edge_refs_t;

typedef struct {
    edge_refs_t callees, neighbours;
    uint32_t edges_in, edges_from[PLACEMENT_AREAS];
    int64_t weight_in, weight_from[PLACEMENT_AREAS];
    uint64_t moved_in_step;
} node_t;

typedef struct {
    uint32_t function;
    uint8_t from;
} move_t;

typedef struct {
    const placement_problem_t *problem;
    node_t *nodes;
    uint8_t *areas;
    placement_score_t score; /* its cost leaves out the common area's bytes, and its excess is not kept */

    GRand *random;
    VECTOR(uint32_t) movable;
    unsigned weight_bits; /* of the heaviest edge */
    uint64_t step;
    move_t moves[2 * LARGEST_GROUP + SPARE_EVICTIONS]; /* of this step */
    size_t move_count;
} state_t;

/* Scoring */

/* Adds (sign 1) or removes (-1) what it costs to call the function. */
static void charge(state_t *state, uint32_t function, int sign)
{
    const node_t *node = &state->nodes[function];
    uint8_t area = state->areas[function];
    if (area == 0 || node->edges_from[area] == node->edges_in)
        return;
    state->score.cost +=
        sign * (node->weight_in - (state->problem->near_within_bank ? node->weight_from[area] : 0));
    state->score.used_bytes[0] += sign * state->problem->stub_bytes;
    state->score.far_functions += (uint32_t)sign;
}

static void move(state_t *state, uint32_t function, uint8_t to)
{
    uint8_t from = state->areas[function];
    charge(state, function, -1);
    state->areas[function] = to;
    charge(state, function, 1);
    state->score.used_bytes[from] -= state->problem->functions.items[function].bytes;
    state->score.used_bytes[to] += state->problem->functions.items[function].bytes;
    VECTOR_EACH (edge, state->nodes[function].callees) {
        node_t *callee = &state->nodes[(*edge)->callee];
        charge(state, (*edge)->callee, -1);
        callee->edges_from[from]--;
        callee->edges_from[to]++;
        callee->weight_from[from] -= (*edge)->weight;
        callee->weight_from[to] += (*edge)->weight;
        charge(state, (*edge)->callee, 1);
    }
}

static int64_t free_bytes(const state_t *state, unsigned area)
{
    return state->problem->room_bytes[area] - state->score.used_bytes[area];
}

static int64_t excess(const state_t *state)
{
    int64_t sum = 0;
    for (unsigned area = 0; area <= state->problem->bank_count; area++) {
        int64_t bytes = MAX(0, -free_bytes(state, area));
        sum += bytes * bytes;
    }
    return sum;
}

static int64_t cost(const state_t *state)
{
    return state->score.cost + state->problem->common_byte_weight * state->score.used_bytes[0];
}

static state_t start(arena_t *arena, const placement_problem_t *problem, const uint8_t *areas)
{
    size_t count = problem->functions.count;
    state_t state = {problem, ARENA_ARRAY(arena, node_t, count), .areas = ARENA_ARRAY(arena, uint8_t, count)};
    VECTOR_EACH (edge, problem->edges) {
        node_t *caller = &state.nodes[edge->caller], *callee = &state.nodes[edge->callee];
        *VECTOR_ADD(arena, caller->callees) = edge;
        *VECTOR_ADD(arena, caller->neighbours) = edge;
        *VECTOR_ADD(arena, callee->neighbours) = edge;
        callee->edges_from[0] = ++callee->edges_in;
        callee->weight_from[0] = callee->weight_in += edge->weight;
        state.weight_bits = MAX(state.weight_bits, g_bit_storage((gulong)edge->weight));
    }
    for (uint32_t function = 0; function < count; function++) {
        state.score.used_bytes[0] += problem->functions.items[function].bytes;
        move(&state, function, areas[function]);
        if (problem->functions.items[function].pinned == PLACEMENT_FREE)
            *VECTOR_ADD(arena, state.movable) = function;
    }
    return state;
}

placement_score_t placement_score(arena_t *arena, const placement_problem_t *problem, const uint8_t *areas)
{
    state_t state = start(arena, problem, areas);
    placement_score_t score = state.score;
    score.excess = excess(&state);
    score.cost = cost(&state);
    return score;
}

/* The area with the most (sign 1) or the least (-1) room left. */
static uint8_t extreme_area(const state_t *state, int sign)
{
    uint8_t found = 0;
    for (uint8_t area = 1; area <= state->problem->bank_count; area++)
        if (sign * free_bytes(state, area) > sign * free_bytes(state, found))
            found = area;
    return found;
}

static int compare_sizes(const void *a, const void *b, void *functions)
{
    int64_t first = ((placement_function_t *)functions)[*(const uint32_t *)a].bytes;
    int64_t second = ((placement_function_t *)functions)[*(const uint32_t *)b].bytes;
    return (first < second) - (first > second);
}

void placement_spread(arena_t *arena, const placement_problem_t *problem, uint8_t *areas)
{
    for (size_t function = 0; function < problem->functions.count; function++)
        areas[function] = (uint8_t)MAX(0, problem->functions.items[function].pinned);
    state_t state = start(arena, problem, areas);
    VECTOR_EACH (function, state.movable)
        state.score.used_bytes[0] -= problem->functions.items[*function].bytes;
    g_qsort_with_data(state.movable.items, (int)state.movable.count, sizeof *state.movable.items,
                      compare_sizes, problem->functions.items);
    VECTOR_EACH (function, state.movable) {
        areas[*function] = extreme_area(&state, 1);
        state.score.used_bytes[areas[*function]] += problem->functions.items[*function].bytes;
    }
}

/* One step */

static uint32_t below(state_t *state, size_t limit)
{
    return (uint32_t)((uint64_t)g_rand_int(state->random) * limit >> 32);
}

static uint32_t other_end(const placement_edge_t *edge, uint32_t function)
{
    return edge->caller == function ? edge->callee : edge->caller;
}

static uint8_t random_destination(state_t *state, uint32_t function)
{
    const edge_refs_t *neighbours = &state->nodes[function].neighbours;
    if (neighbours->count && below(state, 2))
        return state->areas[other_end(neighbours->items[below(state, neighbours->count)], function)];
    return (uint8_t)below(state, state->problem->bank_count + 1);
}

static bool can_move(const state_t *state, uint32_t function, uint8_t from)
{
    return state->areas[function] == from && state->nodes[function].moved_in_step != state->step &&
           state->problem->functions.items[function].pinned == PLACEMENT_FREE;
}

static void move_in_step(state_t *state, uint32_t function, uint8_t to)
{
    state->moves[state->move_count++] = (move_t){function, state->areas[function]};
    state->nodes[function].moved_in_step = state->step;
    move(state, function, to);
}

/* The function takes along those of its area to which edges of at least that weight bind it. */
static void move_group(state_t *state, uint32_t function, uint8_t to, int64_t bond)
{
    uint8_t from = state->areas[function];
    size_t largest = 1 + below(state, 1 + below(state, LARGEST_GROUP));
    move_in_step(state, function, to);
    for (size_t next = 0; next < state->move_count; next++) {
        uint32_t member = state->moves[next].function;
        VECTOR_EACH (edge, state->nodes[member].neighbours)
            if ((*edge)->weight >= bond && state->move_count < largest &&
                can_move(state, other_end(*edge, member), from))
                move_in_step(state, other_end(*edge, member), to);
    }
}

/* A function of that area which may move, from a random place on; false if there is none. */
static bool sample_member(state_t *state, uint8_t area, uint32_t *function)
{
    size_t first = below(state, state->movable.count);
    for (size_t offset = 0; offset < state->movable.count; offset++) {
        *function = state->movable.items[(first + offset) % state->movable.count];
        if (can_move(state, *function, area))
            return true;
    }
    return false;
}

/* Of a few ways to relieve the fullest area, takes the cheapest for the relief that it gives. */
static bool evict(state_t *state)
{
    uint8_t full = extreme_area(state, -1), roomiest = extreme_area(state, 1), best_area = full;
    int64_t excess_before = excess(state), cost_before = cost(state);
    uint32_t function, best_function = 0;
    double best_price = 0;
    for (int sample = 0; sample < EVICTION_SAMPLES && sample_member(state, full, &function); sample++) {
        uint8_t to = random_destination(state, function);
        if (free_bytes(state, to) < state->problem->functions.items[function].bytes)
            to = below(state, 2) ? roomiest : state->moves[0].from;
        move(state, function, to);
        int64_t relief = excess_before - excess(state);
        double price = (double)(cost(state) - cost_before) / (double)MAX(relief, 1);
        move(state, function, full);
        if (relief > 0 && (best_area == full || price < best_price)) {
            best_function = function;
            best_area = to;
            best_price = price;
        }
    }
    if (best_area != full)
        move_in_step(state, best_function, best_area);
    return best_area != full;
}

static void take_step(state_t *state, int64_t threshold)
{
    uint32_t function = state->movable.items[below(state, state->movable.count)];
    uint8_t to = random_destination(state, function);
    if (to == state->areas[function])
        return;
    int64_t excess_before = excess(state), cost_before = cost(state);
    state->step++;
    state->move_count = 0;
    move_group(state, function, to,
               below(state, 2) ? INT64_MAX : (int64_t)1 << below(state, state->weight_bits + 1) >> 1);
    for (size_t evictions = state->move_count + SPARE_EVICTIONS;
         evictions && excess(state) > 0 && evict(state);)
        evictions--;

    int64_t change = excess(state) - excess_before;
    if (change < 0 || (change == 0 && cost(state) - cost_before <= threshold))
        return;
    while (state->move_count) {
        move_t undone = state->moves[--state->move_count];
        move(state, undone.function, undone.from);
    }
}

void placement_improve(arena_t *arena, const placement_problem_t *problem, uint8_t *areas, bool thorough)
{
    state_t state = start(arena, problem, areas);
    state.random = arena_own(arena, g_rand_new_with_seed(1), (GDestroyNotify)g_rand_free);
    size_t steps =
        CLAMP(STEPS_PER_FUNCTION * state.movable.count, FEWEST_STEPS, MOST_STEPS) / (thorough ? 1 : 4);
    unsigned first_bits = thorough ? state.weight_bits + 1 : state.weight_bits / 2;
    int64_t least_excess = excess(&state), least_cost = cost(&state);
    for (size_t step = 0; step < steps && state.movable.count && (least_excess || least_cost); step++) {
        unsigned bits = (unsigned)((first_bits + 1) * (steps - 1 - step) / steps);
        take_step(&state, (((int64_t)1 << bits) - 1) >> below(&state, 4));
        if (excess(&state) < least_excess || (excess(&state) == least_excess && cost(&state) < least_cost)) {
            least_excess = excess(&state);
            least_cost = cost(&state);
            memcpy(areas, state.areas, problem->functions.count);
        }
    }
}
