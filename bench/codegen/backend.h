/* What a CPU's back end offers to the shared code generator. */
#pragma once

#include "bench/codegen/peephole.h"

typedef struct codegen codegen_t;

struct backend {
    /* The ISA's registers in its order, then any pseudo-registers that conventions may name. */
    const register_info_t *(*registers)(unsigned *count);
    /* Emits gen->function, from just after its label to its last return, into the current section. */
    void (*function)(codegen_t *gen);
    /* Optional. The optimiser's `improve` for code that is pasted together from a strategy's macros. */
    void (*join_seams)(peephole_t *peephole, peephole_step_t *first, void *context);
};

extern const backend_t m6801_backend, mcs51_backend, adsp21xx_backend;
