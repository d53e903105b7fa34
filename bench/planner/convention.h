/* What frame and bank strategies declare, checked and put in the form that the planner reads. */
#pragma once

#include "bench/strategy/stacks.h"

/* The registers that hold one value, low part first. */
typedef struct {
    unsigned count;
    uint8_t items[4];
    register_set_t set;
} register_list_t;

typedef VECTOR(register_list_t) register_groups_t;

/* Going outward from the caller, a frame on a stack has: the arguments; the return address and whatever a
 * bank strategy holds, if they share that stack; the link; the locals; anything pushed since. */
typedef enum {
    BASE_STACK,  /* slots are found from the stack pointer */
    BASE_LINK,   /* from a frame pointer between the link and the locals */
    BASE_LOCALS, /* from a frame pointer beyond the locals */
} frame_base_t;

typedef struct {
    const strategy_t *strategy;
    bool is_static;
    bool near;                 /* static frames are in the direct page or internal RAM, */
    uint32_t near_limit_cells; /* but for the arrays and structs of a function that has more than this */

    int stack; /* an index into the plan's stacks; 0 is the hardware's */
    frame_base_t base;
    int bias_cells; /* the base less the boundary that it stands for: the lowest address above that */
    unsigned link_cells;
    bool callee_cleans;
    bool result_on_stack;

    unsigned register_arguments; /* so many leading arguments take the first free group that is wide enough */
    register_groups_t argument_groups, result_groups;
    register_set_t preserved;
    register_set_t scratch; /* pseudo-registers in which compiled code may keep variables */
    bool pushes_registers;  /* a value that lives across a call may be pushed, and need not be in the frame */
    register_set_t restored; /* written by `enter` or `leave`, but put back */
} convention_t;

typedef struct {
    const strategy_t *strategy;
    bool banked;
    bool near_within_bank;           /* even to a function that other banks call */
    register_set_t registers;        /* that a far call or return may change */
    register_set_t return_registers; /* those of them that the way back may change */
    bool direct_from_common;         /* it has `call_from_common` */
    register_set_t restored;
    unsigned held_cells[EMU_MAX_STACKS]; /* by a far call, beyond the return address */
} banking_t;

/* These add the strategy's stacks to the list. */
convention_t convention_read(arena_t *arena, const strategy_t *strategy, program_stacks_t *stacks);
banking_t banking_read(arena_t *arena, const strategy_t *strategy, program_stacks_t *stacks);

bool banking_is_banked(const strategy_t *strategy);

/* The registers that a property names, none if it is absent. */
register_set_t convention_registers(arena_t *arena, const strategy_t *strategy, const char *key);
register_groups_t convention_register_groups(arena_t *arena, const strategy_t *strategy, const char *key);
/* The name of one register in a set that is not empty. */
const char *convention_register_name(const target_t *target, register_set_t set);
