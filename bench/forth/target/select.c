#include "bench/forth/target/select.h"

/* A node is a number with a digit for the current state, and above it one for each open label. */
enum { STATE_BITS = 2, STATE_MASK = (1 << STATE_BITS) - 1, NO_DIGIT = 0 };

#define UNREACHED UINT64_MAX

typedef struct {
    uint64_t first, second; /* the objective, and what breaks its ties */
} distance_t;

/* What a step has to do with its label. */
typedef struct {
    unsigned digit; /* NO_DIGIT if the label is fixed in the call state */
    bool opens, closes;
} mention_t;

typedef struct {
    size_t last_step;
    unsigned digit;
    bool opened;
} label_t;

/* The cheapest way through a step from one state to another, by way of a transition if that pays. */
typedef struct {
    distance_t distance;
    unsigned in;
} way_t;

typedef struct {
    uint16_t node;
    uint8_t in, out;
} trail_t;

typedef struct {
    const select_rules_t *rules;
    distance_t *now, *next;
    unsigned node_count; /* that may have been reached so far */
} search_t;

static bool is_shorter(distance_t left, distance_t right)
{
    return left.first < right.first || (left.first == right.first && left.second < right.second);
}

static distance_t sum(distance_t left, distance_t right)
{
    return (distance_t){left.first + right.first, left.second + right.second};
}

static distance_t distance_of(const select_rules_t *rules, cost_t cost, uint32_t weight)
{
    uint64_t cycles = (uint64_t)cost.cycles * weight;
    return rules->for_cycles ? (distance_t){cycles, cost.bytes} : (distance_t){cost.bytes, cycles};
}

/* Gives each label a digit from its first mention to its last. */
static mention_t *find_mentions(arena_t *arena, const select_rules_t *rules, const select_step_t *steps,
                                size_t count)
{
    int label_count = 0;
    for (size_t index = 0; index < count; index++)
        label_count = MAX(label_count, steps[index].label + 1);
    label_t *labels = ARENA_ARRAY(arena, label_t, label_count);
    for (size_t index = 0; index < count; index++)
        if (steps[index].label >= 0)
            labels[steps[index].label].last_step = index;

    mention_t *mentions = ARENA_ARRAY(arena, mention_t, count);
    unsigned free_digits = ((1U << SELECT_MAX_OPEN_LABELS) - 1) << 1;
    for (size_t index = 0; index < count && rules->carries; index++) {
        if (steps[index].label < 0)
            continue;
        label_t *label = &labels[steps[index].label];
        bool opens = !label->opened;
        if (opens && free_digits)
            label->digit = (unsigned)__builtin_ctz(free_digits);
        label->opened = true;
        mentions[index] = (mention_t){label->digit, opens, label->last_step == index};
        free_digits &= ~(1U << label->digit);
        if (mentions[index].closes && label->digit != NO_DIGIT)
            free_digits |= 1U << label->digit;
    }
    return mentions;
}

/* Where control does not arrive from the step before, any state is free. Of equals, no transition wins. */
static way_t cheapest_way(const select_rules_t *rules, const select_step_t *step, bool arrives, unsigned from,
                          unsigned out)
{
    way_t best = {{UNREACHED, 0}, from};
    for (unsigned turn = 0; turn < MODEL_MAX_STATES; turn++) {
        unsigned in = turn == 0 ? from : turn - (turn <= from);
        bool changes = arrives && in != from;
        if (!step->costs.of[in][out].possible || (changes && !rules->transitions.of[from][in].possible))
            continue;
        distance_t distance = distance_of(rules, step->costs.of[in][out], step->weight);
        if (changes)
            distance = sum(distance, distance_of(rules, rules->transitions.of[from][in], step->weight));
        if (is_shorter(distance, best.distance))
            best = (way_t){distance, in};
    }
    return best;
}

/* The node after a step that ends in the state, or -1 if its label already has another. */
static int node_after(const select_rules_t *rules, const select_step_t *step, mention_t mention,
                      unsigned node, unsigned out)
{
    node = (node & ~(unsigned)STATE_MASK) | out;
    if (step->label < 0)
        return (int)node;
    if (mention.digit == NO_DIGIT)
        return out == rules->call_state ? (int)node : -1;
    unsigned shift = mention.digit * STATE_BITS;
    if (!mention.opens && (node >> shift & STATE_MASK) != out)
        return -1;
    return (int)((node & ~((unsigned)STATE_MASK << shift)) | (mention.closes ? 0 : out << shift));
}

static unsigned nearest_node(const search_t *search)
{
    unsigned nearest = 0;
    for (unsigned node = 1; node < search->node_count; node++)
        if (is_shorter(search->now[node], search->now[nearest]))
            nearest = node;
    return nearest;
}

/* Gives the way back from each node that the step reaches. */
static trail_t *take_step(arena_t *arena, search_t *search, const select_step_t *step, mention_t mention,
                          bool arrives)
{
    const select_rules_t *rules = search->rules;
    way_t ways[MODEL_MAX_STATES][MODEL_MAX_STATES];
    for (unsigned from = 0; from < MODEL_MAX_STATES; from++)
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++)
            ways[from][out] = cheapest_way(rules, step, arrives, from, out);

    unsigned first = rules->greedy ? nearest_node(search) : 0;
    unsigned end = rules->greedy ? first + 1 : search->node_count;
    unsigned capacity = MAX(search->node_count, 1U << (mention.digit + 1) * STATE_BITS);
    trail_t *trails = ARENA_ARRAY(arena, trail_t, capacity);
    memset(search->next, 0xFF, capacity * sizeof *search->next);
    unsigned highest = 0;
    for (unsigned node = first; node < end; node++) {
        for (unsigned out = 0; out < MODEL_MAX_STATES && search->now[node].first != UNREACHED; out++) {
            way_t way = ways[node & STATE_MASK][out];
            int after = way.distance.first == UNREACHED ? -1 : node_after(rules, step, mention, node, out);
            if (after >= 0 && is_shorter(sum(search->now[node], way.distance), search->next[after])) {
                search->next[after] = sum(search->now[node], way.distance);
                trails[after] = (trail_t){(uint16_t)node, (uint8_t)way.in, (uint8_t)out};
                highest |= (unsigned)after;
            }
        }
    }
    distance_t *reached = search->next;
    search->next = search->now;
    search->now = reached;
    for (search->node_count = MODEL_MAX_STATES; search->node_count <= highest;)
        search->node_count <<= STATE_BITS;
    return trails;
}

static bool is_arrived_at(const select_step_t *steps, size_t index)
{
    return index == 0 || steps[index - 1].falls_through;
}

void select_states(arena_t *arena, const select_rules_t *rules, select_step_t *steps, size_t count)
{
    distance_t distances[2][1 << (SELECT_MAX_OPEN_LABELS + 1) * STATE_BITS];
    search_t search = {rules, distances[0], distances[1], MODEL_MAX_STATES};
    memset(search.now, 0xFF, search.node_count * sizeof *search.now);
    search.now[rules->call_state] = (distance_t){0, 0};

    const mention_t *mentions = find_mentions(arena, rules, steps, count);
    trail_t **trails = ARENA_ARRAY(arena, trail_t *, count);
    for (size_t index = 0; index < count; index++)
        trails[index] =
            take_step(arena, &search, &steps[index], mentions[index], is_arrived_at(steps, index));

    unsigned node = nearest_node(&search);
    g_assert(search.now[node].first != UNREACHED);
    for (size_t index = count; index-- > 0;) {
        trail_t trail = trails[index][node];
        node = trail.node;
        steps[index].in = trail.in;
        steps[index].out = trail.out;
        steps[index].arrival = is_arrived_at(steps, index) ? node & STATE_MASK : trail.in;
    }
}
