/* The planner, shared by all CPUs. From the strategies' headers, the call graph and the bank placement it
 * gives each function a convention, a bank and a way to be called. */
#pragma once

#include "bench/ir/ir.h"
#include "bench/planner/convention.h"

typedef struct {
    register_list_t registers; /* none if it travels in memory */
    uint32_t offset_cells;     /* then: its lowest address within the block of arguments */
} plan_argument_t;

typedef struct plan_function plan_function_t;

/* What a caller and a callee agree on. Stacked arguments are pushed from last to first. */
typedef struct {
    const convention_t *convention;
    const ir_signature_t *signature;
    const plan_argument_t *arguments;
    uint32_t argument_cells; /* in memory */
    register_set_t argument_registers;
    register_list_t result;
    const plan_function_t *owner; /* of the static block of arguments; NULL for that of indirect calls */
} plan_interface_t;

struct plan_function {
    const ir_function_t *ir;
    uint32_t index;
    plan_interface_t interface;
    unsigned bank;       /* 0 is the common area */
    bool far;            /* some call reaches it through a bank switch */
    bool leaf;           /* it calls no function, though it may call run-time routines */
    bool recursive;      /* on a cycle of the call graph */
    bool below_banked;   /* a banked function may be waiting for it to return */
    bool objects_near;   /* with a static frame: its IR objects are in near memory, like its other slots */
    unsigned held_cells; /* that the bank strategy leaves above the return address, on the hardware stack */
    unsigned gap_cells;  /* between the arguments and the link, on the frame's stack */
    /* A pointer to it is the address of this function: itself, or a relay compiled for the purpose. */
    const plan_function_t *pointed;
    bool macro_relay;               /* or that of the bank strategy's `relay` */
    const plan_function_t *relayed; /* of a compiled relay: the function that it calls */
};

typedef struct {
    const ir_program_t *ir;
    const strategy_t *frame, *bank, *runtime;
    unsigned bank_count;
    const ir_function_t
        *handler; /* among the program's functions: the first of those that an interrupt calls, or NULL */
} plan_input_t;

typedef struct call_graph call_graph_t;

typedef struct {
    const target_t *target;
    const ir_program_t *ir;
    const strategy_t *runtime;
    const ir_function_t *handler;
    VECTOR(convention_t) conventions; /* calls through pointers use the last */
    banking_t banking;
    unsigned bank_count;
    register_set_t reserved; /* the strategies' own registers, which compiled code leaves alone */
    program_stacks_t stacks;
    VECTOR(plan_function_t) functions; /* the program's in its order, then the compiled relays */
    const call_graph_t *graph;
} plan_t;

/* Fails as FAILURE_UNSUPPORTED, with the reason, if the strategies cannot run the program. */
const plan_t *plan_make(arena_t *arena, const plan_input_t *input);

/* The interface that an IR_CALL uses. */
plan_interface_t plan_call_interface(arena_t *arena, const plan_t *plan, const ir_instruction_t *call);

typedef enum { CALL_NEAR, CALL_FAR, CALL_FROM_COMMON } call_kind_t;
call_kind_t plan_call_kind(const plan_t *plan, const plan_function_t *caller, const plan_function_t *callee);

/* The registers that an IR_CALL may change. A function must itself save those that it has to preserve. */
register_set_t plan_call_clobbers(const plan_t *plan, const ir_instruction_t *call);
