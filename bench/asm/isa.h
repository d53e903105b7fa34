/* What the assembler, the linker and the optimiser need to know of an instruction set. */
#pragma once

#include "bench/asm/record.h"

/* Bit n is the ISA's register n. Each flag that code tracks counts as a register. */
typedef uint64_t register_set_t;

typedef struct {
    const char *name;
    unsigned bytes;
} register_info_t;

/* Read from the instruction table. */
typedef struct {
    register_set_t reads, writes;
    bool reads_memory, writes_memory;
    emu_flow_t flow;
    const asm_value_t *target; /* of a jump, branch or call; NULL if it is computed */
    unsigned cells, cycles;    /* before relaxation */
} asm_effects_t;

struct asm_isa {
    const register_info_t *registers;
    unsigned register_count;
    asm_effects_t (*effects)(const asm_record_t *record);
};

extern const asm_isa_t m6800_isa, m6801_isa, mcs51_isa, adsp21xx_isa;
