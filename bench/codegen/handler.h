/* The interrupt handler with which a cell is tested. It is start-up code, and counts in no size:
 *
 *     irq_save of the run-time, then of each strategy          handler_open
 *     work, if the handler is a busy one
 *     irq_restore of each in reverse, and the return           handler_close
 *
 * The CPU's parts/interrupt.inc has the rest: `irq_enable`, `irq_vector`, `irq_clobber` and `irq_return`. */
#pragma once

#include "bench/ir/ir.h"
#include "bench/strategy/catalog.h"

typedef enum {
    HANDLER_NONE,
    HANDLER_EMPTY, /* it only saves and restores */
    HANDLER_BUSY,  /* it uses the stacks, calls into another bank and clobbers what it may */
} handler_kind_t;

typedef struct {
    handler_kind_t kind;
    const strategy_t *part;  /* the CPU's parts/interrupt.inc */
    unsigned argument_count; /* of a busy C handler's far call */
} handler_t;

/* In the start-up code, just before __start. */
void handler_enable(asm_unit_t *unit, const handler_t *handler);

/* Once all other code is generated, so that the macros can tell what is in use. The run-time is first among
 * the strategies. */
void handler_open(asm_unit_t *unit, const handler_t *handler, strategy_list_t strategies);
/* Gives new values to these registers, and to the run-time's scratch memory. */
void handler_clobber(asm_unit_t *unit, const handler_t *handler, register_set_t registers);
void handler_close(asm_unit_t *unit, const handler_t *handler, strategy_list_t strategies);

/* A copy of the program with two more functions: one for a busy handler to call, which is `*entry`, and one
 * in the last bank that it calls in turn. */
const ir_program_t *handler_add_functions(arena_t *arena, const ir_program_t *program,
                                          const handler_t *handler, unsigned bank_count,
                                          const ir_function_t **entry);
