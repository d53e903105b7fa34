/* The start-up code that compiled C and Forth share. A program is laid out as
 *
 *     __reset:  the run-time's `reset`, then each strategy's `init`       startup_begin, startup_init
 *     __start:  the call of main                                          startup_label
 *     __stop:   code that moves the answer to __result                    startup_label
 *     __halt:   the run-time's `halt`                                     startup_end
 */
#pragma once

#include "bench/strategy/strategy.h"

/* Describes the machine to the macros and opens the start-up section. The strategies' libraries are already
 * in use; the run-time's comes after them. */
void startup_begin(asm_unit_t *unit, const strategy_t *runtime, unsigned bank_count);
/* Expands the strategy's `init`, if it has one. */
void startup_init(asm_unit_t *unit, const strategy_t *strategy);
void startup_label(asm_unit_t *unit, const char *name);
void startup_end(asm_unit_t *unit, const strategy_t *runtime);
