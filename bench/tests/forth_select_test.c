/* The choice of cache states against an exhaustive search, on short random definitions with branches. */
#include "bench/forth/target/select.h"

enum { MOST_STEPS = 5, LABELS = 2, TRIALS = 400 };

#define NO_WAY UINT64_MAX

typedef struct {
    select_rules_t rules;
    select_step_t steps[MOST_STEPS];
    size_t count;
    unsigned states;
} problem_t;

static costs_t random_costs(GRand *random, unsigned states)
{
    costs_t costs = {0};
    for (unsigned in = 0; in < states; in++)
        for (unsigned out = 0; out < states; out++)
            costs.of[in][out] =
                (cost_t){(uint32_t)g_rand_int_range(random, 0, 6), (uint32_t)g_rand_int_range(random, 0, 20),
                         in == out || g_rand_int_range(random, 0, 4) > 0};
    return costs;
}

static problem_t random_problem(GRand *random)
{
    problem_t problem = {.states = (unsigned)g_rand_int_range(random, 2, MODEL_MAX_STATES + 1),
                         .count = (size_t)g_rand_int_range(random, 1, MOST_STEPS + 1)};
    problem.rules =
        (select_rules_t){random_costs(random, problem.states), .call_state = 1,
                         .for_cycles = g_rand_boolean(random), .carries = g_rand_int_range(random, 0, 4) > 0};
    for (unsigned in = 0; in < problem.states; in++)
        for (unsigned out = 0; out < problem.states; out++)
            problem.rules.transitions.of[in][out].possible = true;
    for (size_t index = 0; index < problem.count; index++)
        problem.steps[index] =
            (select_step_t){random_costs(random, problem.states), g_rand_int_range(random, -2, LABELS),
                            g_rand_int_range(random, 0, 5) > 0, .weight = g_rand_boolean(random) ? 8 : 1};
    return problem;
}

/* One number that orders paths by the objective and then by the other measure. */
static uint64_t length_of(const problem_t *problem, cost_t cost, uint32_t weight)
{
    uint64_t cycles = (uint64_t)cost.cycles * weight;
    return problem->rules.for_cycles ? cycles << 32 | cost.bytes : (uint64_t)cost.bytes << 32 | cycles;
}

/* Of the first `count` steps as they are now chosen, or NO_WAY if the choice breaks a rule. */
static uint64_t path_length(const problem_t *problem, size_t count)
{
    uint64_t length = 0;
    int label_states[LABELS] = {-1, -1};
    for (size_t index = 0; index < count; index++) {
        const select_step_t *step = &problem->steps[index];
        unsigned arrival = index == 0               ? problem->rules.call_state
                           : step[-1].falls_through ? step[-1].out
                                                    : step->in;
        if (!step->costs.of[step->in][step->out].possible)
            return NO_WAY;
        if (step->label >= 0 && label_states[step->label] < 0)
            label_states[step->label] = (int)(problem->rules.carries ? step->out : problem->rules.call_state);
        if (step->label >= 0 && label_states[step->label] != (int)step->out)
            return NO_WAY;
        if (arrival != step->in)
            length += length_of(problem, problem->rules.transitions.of[arrival][step->in], step->weight);
        length += length_of(problem, step->costs.of[step->in][step->out], step->weight);
    }
    return length;
}

static uint64_t shortest_by_trying_all(problem_t *problem, size_t chosen)
{
    uint64_t so_far = path_length(problem, chosen);
    if (so_far == NO_WAY || chosen == problem->count)
        return so_far;
    uint64_t shortest = NO_WAY;
    select_step_t *step = &problem->steps[chosen];
    for (step->in = 0; step->in < problem->states; step->in++) {
        for (step->out = 0; step->out < problem->states; step->out++) {
            uint64_t length = shortest_by_trying_all(problem, chosen + 1);
            shortest = MIN(shortest, length);
        }
    }
    return shortest;
}

static uint64_t selected_length(problem_t *problem, bool greedy)
{
    arena_t *arena = arena_new();
    problem->rules.greedy = greedy;
    select_states(arena, &problem->rules, problem->steps, problem->count);
    arena_free(arena);
    for (size_t index = 1; index < problem->count; index++)
        if (problem->steps[index - 1].falls_through)
            g_assert_cmpuint(problem->steps[index].arrival, ==, problem->steps[index - 1].out);
    return path_length(problem, problem->count);
}

static void test_against_exhaustive_search(void)
{
    GRand *random = g_rand_new_with_seed(1);
    int greedy_losses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        problem_t problem = random_problem(random);
        uint64_t shortest = shortest_by_trying_all(&problem, 0);
        g_assert_cmpuint(selected_length(&problem, false), ==, shortest);
        uint64_t greedy = selected_length(&problem, true);
        g_assert_true(greedy >= shortest && greedy != NO_WAY);
        greedy_losses += greedy > shortest;
    }
    g_assert_cmpint(greedy_losses, >, 0);
    g_rand_free(random);
}

/* Where nothing costs anything, the rule for ties decides: the lowest states, and no transition. */
static void test_ties(void)
{
    problem_t problem = {.rules = {.call_state = 1, .carries = true}, .count = 2};
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++)
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++)
            problem.rules.transitions.of[in][out].possible = true;
    problem.steps[0] = problem.steps[1] = (select_step_t){problem.rules.transitions, -1, true, .weight = 1};
    selected_length(&problem, false);
    g_assert_true(problem.steps[0].in == 1 && problem.steps[0].out == 0);
    g_assert_true(problem.steps[1].in == 0 && problem.steps[1].out == 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forth-select/exhaustive", test_against_exhaustive_search);
    g_test_add_func("/forth-select/ties", test_ties);
    return g_test_run();
}
