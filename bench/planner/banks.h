/* The planner's work on banks: where functions go, and what far calls do to them. */
#pragma once

#include "bench/planner/plan.h"

/* Gives the program's functions their banks: pinned, chosen, or else in source order. */
void banks_place(arena_t *arena, plan_t *plan);

/* Finds how each function is entered, and fails as unsupported where the frame and the bank strategy clash.
 */
void banks_connect(arena_t *arena, plan_t *plan);
