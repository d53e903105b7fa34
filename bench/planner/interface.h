/* Where a convention puts a function's arguments and result. */
#pragma once

#include "bench/planner/plan.h"

plan_interface_t interface_make(arena_t *arena, const plan_t *plan, const convention_t *convention,
                                const ir_signature_t *signature);

/* Whether a call made for `expected` may enter a function that has `actual`. */
bool interface_serves(const plan_interface_t *actual, const plan_interface_t *expected);

/* A function that passes its arguments on to another and returns its result. */
const ir_function_t *interface_relay(arena_t *arena, const ir_program_t *program, uint32_t callee);
