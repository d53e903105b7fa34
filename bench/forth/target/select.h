/* Chooses the cache state before and after each step of a definition. A label has one state, which every
 * branch to it must leave, so this is a shortest path whose nodes also hold the states of the open labels. */
#pragma once

#include "bench/forth/target/model.h"

/* With more labels open at once, the inner ones have the call state. */
enum { SELECT_MAX_OPEN_LABELS = 5 };

typedef struct {
    costs_t costs;
    int label;          /* that the step is or branches to, from 0; negative for none */
    bool falls_through; /* to the next step */
    uint32_t weight;    /* how often it is thought to run */

    /* The choice. If the step starts in another state than control arrives in, a transition comes first. */
    unsigned arrival, in, out;
} select_step_t;

typedef struct {
    costs_t transitions;
    unsigned call_state; /* in which the definition is entered */
    bool greedy;         /* each step takes what is cheapest for itself */
    bool for_cycles;     /* and not for bytes; the other breaks ties */
    bool carries;        /* labels may have any state, and not only the call state */
} select_rules_t;

void select_states(arena_t *arena, const select_rules_t *rules, select_step_t *steps, size_t count);
