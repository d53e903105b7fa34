/* Shares functions out among the common area and the banks so that few calls switch banks. This is only the
 * graph problem: its sizes and weights may come from a compiled cell or from someone else's image.
 *
 * A function is far if it is in a bank and is called from outside that bank. Calls to it from outside then
 * cost their weight, and so do those from inside unless the problem has `near_within_bank`. */
#pragma once

#include "bench/base/arena.h"
#include "bench/target/target.h"

enum { PLACEMENT_AREAS = TARGET_MAX_BANKS + 1, PLACEMENT_FREE = -1 }; /* area 0 is the common one */

typedef struct {
    int64_t bytes;
    int pinned; /* its area, or PLACEMENT_FREE */
} placement_function_t;

typedef struct {
    uint32_t caller, callee;
    int64_t weight; /* even with none, the edge can make its callee far */
} placement_edge_t;

typedef struct {
    VECTOR(placement_function_t) functions;
    VECTOR(placement_edge_t) edges;
    unsigned bank_count;
    int64_t room_bytes[PLACEMENT_AREAS];
    int64_t stub_bytes;         /* that each far function takes in the common area */
    int64_t common_byte_weight; /* the cost of each byte there */
    bool near_within_bank;
} placement_problem_t;

typedef struct {
    int64_t excess; /* the squares of the bytes by which areas overflow, summed; it counts before the cost */
    int64_t cost;
    int64_t used_bytes[PLACEMENT_AREAS];
    uint32_t far_functions;
} placement_score_t;

/* A placement is an area for each function. */
placement_score_t placement_score(arena_t *arena, const placement_problem_t *problem, const uint8_t *areas);
/* Fills the areas evenly, largest function first, without regard to calls. */
void placement_spread(arena_t *arena, const placement_problem_t *problem, uint8_t *areas);
/* Never makes it worse, and gives the same result every time. `thorough` is for a start that is far from
 * good. */
void placement_improve(arena_t *arena, const placement_problem_t *problem, uint8_t *areas, bool thorough);
