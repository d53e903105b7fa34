/* Holds the placement search against trying every placement, with a scorer that is written apart from its. */
#include "bench/tune/placement.h"

enum { SMALL_CASES = 150, MOST_FUNCTIONS = 8, MODULES = 6, MODULE_FUNCTIONS = 10, NO_FIT = -1 };

static bool is_far(const placement_problem_t *problem, const uint8_t *areas, size_t function)
{
    VECTOR_EACH (edge, problem->edges)
        if (edge->callee == function && areas[function] != 0 && areas[edge->caller] != areas[function])
            return true;
    return false;
}

static int64_t plain_cost(const placement_problem_t *problem, const uint8_t *areas)
{
    int64_t used[PLACEMENT_AREAS] = {0}, cost = 0;
    for (size_t function = 0; function < problem->functions.count; function++) {
        int pinned = problem->functions.items[function].pinned;
        if (pinned != PLACEMENT_FREE && pinned != areas[function])
            return NO_FIT;
        used[areas[function]] += problem->functions.items[function].bytes;
        used[0] += is_far(problem, areas, function) ? problem->stub_bytes : 0;
    }
    for (unsigned area = 0; area < PLACEMENT_AREAS; area++)
        if (used[area] > problem->room_bytes[area])
            return NO_FIT;
    VECTOR_EACH (edge, problem->edges)
        if (is_far(problem, areas, edge->callee) &&
            !(problem->near_within_bank && areas[edge->caller] == areas[edge->callee]))
            cost += edge->weight;
    return cost;
}

static int64_t exhaustive_cost(const placement_problem_t *problem)
{
    uint8_t areas[MOST_FUNCTIONS + 1] = {0};
    int64_t least = NO_FIT;
    while (!areas[problem->functions.count]) {
        int64_t cost = plain_cost(problem, areas);
        if (cost != NO_FIT && (least == NO_FIT || cost < least))
            least = cost;
        /* The first function is main, which stays in the common area. */
        for (uint8_t *digit = areas + 1; ++*digit > problem->bank_count; digit++)
            *digit = 0;
    }
    return least;
}

static int64_t searched_cost(arena_t *arena, const placement_problem_t *problem)
{
    uint8_t *areas = ARENA_ARRAY(arena, uint8_t, problem->functions.count);
    placement_spread(arena, problem, areas);
    placement_improve(arena, problem, areas, true);
    int64_t cost = plain_cost(problem, areas);
    placement_score_t score = placement_score(arena, problem, areas);
    g_assert_cmpint(score.excess ? NO_FIT : score.cost, ==, cost);
    return cost;
}

static placement_problem_t small_problem(arena_t *arena, GRand *random)
{
    placement_problem_t problem = {.bank_count = (unsigned)g_rand_int_range(random, 2, 4)};
    problem.stub_bytes = g_rand_int_range(random, 0, 8);
    problem.near_within_bank = g_rand_boolean(random);
    int count = g_rand_int_range(random, 4, MOST_FUNCTIONS + 1);
    int64_t total_bytes = 0;
    *VECTOR_ADD(arena, problem.functions) = (placement_function_t){20, 0};
    for (int function = 1; function < count; function++) {
        int pinned = g_rand_int_range(random, 0, 10) ? PLACEMENT_FREE : 1,
            bytes = g_rand_int_range(random, 10, 100);
        *VECTOR_ADD(arena, problem.functions) = (placement_function_t){bytes, pinned};
        total_bytes += bytes;
        for (int callers = g_rand_int_range(random, 1, 4); callers > 0; callers--) {
            uint32_t caller = (uint32_t)g_rand_int_range(random, 0, function + 1);
            int weight = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 12));
            *VECTOR_ADD(arena, problem.edges) = (placement_edge_t){caller, (uint32_t)function, weight};
        }
    }
    problem.room_bytes[0] = g_rand_int_range(random, 40, 120);
    for (unsigned bank = 1; bank <= problem.bank_count; bank++)
        problem.room_bytes[bank] =
            total_bytes * g_rand_int_range(random, 100, 150) / 100 / problem.bank_count;
    return problem;
}

static void test_small_cases(void)
{
    GRand *random = g_rand_new_with_seed(7);
    int fitting = 0;
    for (int index = 0; index < SMALL_CASES; index++) {
        arena_t *arena = arena_new();
        placement_problem_t problem = small_problem(arena, random);
        int64_t least = exhaustive_cost(&problem);
        g_assert_cmpint(searched_cost(arena, &problem), ==, least);
        fitting += least != NO_FIT;
        arena_free(arena);
    }
    g_assert_cmpint(fitting, >, SMALL_CASES / 2);
    g_assert_cmpint(fitting, <, SMALL_CASES);
    g_rand_free(random);
}

/* Interleaved chains of hot calls, each of which fills a bank exactly: only main's calls need be far. */
static void test_planted_modules(void)
{
    arena_t *arena = arena_new();
    placement_problem_t problem = {.bank_count = MODULES};
    *VECTOR_ADD(arena, problem.functions) = (placement_function_t){0, 0};
    for (uint32_t function = 1; function <= MODULES * MODULE_FUNCTIONS; function++) {
        *VECTOR_ADD(arena, problem.functions) = (placement_function_t){100, PLACEMENT_FREE};
        *VECTOR_ADD(arena, problem.edges) =
            function <= MODULES ? (placement_edge_t){0, function, 1}
                                : (placement_edge_t){function - MODULES, function, (int64_t)10 * function};
    }
    for (unsigned bank = 1; bank <= MODULES; bank++)
        problem.room_bytes[bank] = (int64_t)100 * MODULE_FUNCTIONS;
    g_assert_cmpint(searched_cost(arena, &problem), ==, MODULES);
    arena_free(arena);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/placement/small cases", test_small_cases);
    g_test_add_func("/placement/planted modules", test_planted_modules);
    return g_test_run();
}
