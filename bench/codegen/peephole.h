/* The optimiser of instruction records, for every CPU. From the ISA's effects it finds which registers and
 * flags are live after each instruction of a section. It removes unreachable code, instructions whose results
 * are not used and jumps to the next instruction, shortens jumps to jumps and turns a branch over a jump into
 * one branch. A CPU adds rules of its own.
 *
 * Pinned instructions, data and padding stay as they are, so pin a table of jumps. A label without a name
 * that another section refers to must be pinned too. Only branches and jumps that relax get new targets. */
#pragma once

#include "bench/asm/isa.h"

typedef struct peephole_step peephole_step_t;

/* A record of the section. Labels that nothing refers to are left out. */
struct peephole_step {
    peephole_step_t *previous, *next;
    asm_record_t *record;
    asm_effects_t effects;     /* all zero unless it is an instruction */
    register_set_t live_after; /* as it was when this pass began */
    peephole_step_t *target;   /* the label to which it jumps or branches, if that is in the section */
    unsigned jumps;            /* of a label: the jumps and branches to it */
    bool is_entry;             /* of a label: control may also come from somewhere unseen */
    uint64_t scratch[2];       /* for the CPU's rules; zero when their pass begins */
};

typedef struct peephole peephole_t;

typedef struct {
    register_set_t always_live;  /* stack pointers, modes and the like */
    register_set_t live_at_exit; /* at a return, a jump that is computed or leaves the section, and the end */
    register_set_t read_by_calls;

    /* The hooks are optional. This one amends an instruction's effects, as for a call that is known. */
    void (*refine)(void *context, const asm_record_t *record, asm_effects_t *effects);
    /* Makes a branch take the opposite condition, if it can. */
    bool (*invert)(asm_record_t *branch);
    /* One pass of the CPU's own rules from the first step on. It is repeated, with fresh liveness, while it
     * changes anything. A rule that makes a register live for longer must see to the rest of its pass. */
    void (*improve)(peephole_t *peephole, peephole_step_t *first, void *context);
    void *context;
} peephole_rules_t;

void peephole_optimise(asm_unit_t *unit, asm_section_t *section, const peephole_rules_t *rules);

/* For a CPU's rules. */

/* It is there, is an instruction, and is not pinned. */
bool peephole_may_change(const peephole_step_t *step);
/* The step keeps its own links, so a loop can go on from it. A `counts_call` mark moves to the next
 * instruction, or else the step stays and the result is false. */
bool peephole_remove(peephole_t *peephole, peephole_step_t *step);
/* Call it after rewriting a step's record. */
void peephole_changed(peephole_t *peephole, peephole_step_t *step);
