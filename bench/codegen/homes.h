/* Gives each variable of a function one home for its whole life: registers, a slot of the frame, or the place
 * where it arrived as an argument. A back end starts a request, adds what it knows, and calls homes_assign.
 */
#pragma once

#include "bench/codegen/codegen.h"
#include "bench/codegen/liveness.h"

/* What the back end will do for one IR instruction. */
typedef struct {
    /* Where it is really carried out: at its own index, or at a later one in the same block if it is folded
     * into its user or is an argument in registers. Its operands stay live until then; chains are followed.
     */
    uint32_t done_at;
    /* Registers that it may change, once it has read its operands and before it writes its result. */
    register_set_t clobbers;
    register_set_t never_saved; /* those of them that the back end will not save for a variable */
} homes_step_t;

typedef struct {
    bool kept;              /* the back end keeps it for itself, so it gets no home */
    bool never_saved;       /* it may not be in a register that is clobbered while it lives */
    register_set_t avoided; /* nor ever in these */
    register_list_t hint;   /* where it would best be */
    const int64_t *savings; /* optional: what each register of the pool would save, in the costs' unit */
} homes_wish_t;

/* In any one unit, such as cycles. A part is what one register holds. */
typedef struct {
    unsigned access, access_part; /* extra for each use of a variable in memory, and for each of its parts */
    unsigned move;                /* one part, from a register or from memory to a register */
    unsigned save;     /* saving and restoring one register around a clobber; 0 if the back end never does */
    unsigned preserve; /* the same for a preserved register, once for the function */
} homes_costs_t;

typedef struct {
    const uint8_t *pool; /* the registers to give out, best first; a value takes any that are free */
    unsigned pool_count;
    unsigned part_bytes;
    homes_costs_t costs;
    homes_step_t *steps;  /* by instruction */
    homes_wish_t *wishes; /* by variable */
    liveness_t liveness;  /* of the code as written, for the back end to consult too */
} homes_request_t;

typedef enum {
    HOME_NONE, /* kept, or never used */
    HOME_REGISTERS,
    HOME_SLOT,     /* at offset_cells among the slots, the busiest of which come first */
    HOME_ARGUMENT, /* at offset_cells in the block of arguments */
} home_kind_t;

/* A result may have any of the registers of an operand that dies there, in any order. Slots are shared only
 * by variables of one size, so two slots are the same or apart. */
typedef struct {
    home_kind_t kind;
    register_list_t registers;
    uint32_t offset_cells;
    bool live_on_entry; /* a parameter whose value is needed: `function` must bring it home */
} home_t;

typedef struct {
    home_t *variables;
    uint32_t slot_cells;
    uint32_t *object_offsets; /* within a block of their own, smallest object first */
    uint32_t object_cells;
    register_set_t used; /* those that are also preserved are the function's to save */
    /* By instruction: the registers whose values it or later code needs, those needed afterwards (its
     * result's among them), and those that live through it. The back end saves the last if the step clobbers
     * them. */
    register_set_t *live_before, *live_after, *live_across;
} homes_t;

/* How often the instruction is reckoned to run. */
int64_t homes_weight(const ir_instruction_t *instruction);

/* A request for gen->function with an empty pool. It has the clobbers of calls, done_at for arguments in
 * registers, and hints from parameters, arguments and results. */
homes_request_t homes_request(const codegen_t *gen);
/* The plan's reserved registers are left out of the pool. With an empty pool every home is in memory. */
homes_t homes_assign(const codegen_t *gen, const homes_request_t *request);
