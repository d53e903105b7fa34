/* What the assembler, the linker and the optimiser need to know of an instruction set. */
#pragma once

#include "bench/asm/record.h"

typedef struct asm_syntax asm_syntax_t;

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

enum { ASM_STEP_REGISTERS = 4 };

struct asm_isa {
    const register_info_t *registers;
    unsigned register_count;
    asm_effects_t (*effects)(const asm_record_t *record);

    const asm_syntax_t *syntax;
    uint32_t nop;
    /* Adds a jump that reaches any address. */
    asm_record_t *(*jump)(asm_unit_t *unit, asm_value_t target);
    /* The cells of an instruction's shortest form. */
    unsigned (*shortest)(const asm_record_t *record);
    /* The cells that a record that relaxes needs, with the addresses as they now stand. */
    unsigned (*needed)(const asm_record_t *record);
    /* Fills size_cells cells, which is never less than it needs. An operand out of range fails. */
    void (*encode)(const asm_record_t *record, uint32_t *cells);
    /* Optional. Joins instructions that the CPU can run as one, among those after the record, or all if that
     * is NULL. `steps` are the ASM_STEP_REGISTERS constants in each address generator's modify registers. */
    void (*pack)(asm_section_t *section, const asm_record_t *after, const int32_t *steps);
};

/* A value once the linker has given out addresses. An undefined symbol fails at the place. */
int32_t asm_evaluate(asm_value_t value, place_t place);
/* Likewise for a record's operand, failing with "WHAT is N, outside LOWEST..HIGHEST". */
int32_t asm_operand(const asm_record_t *record, int index, const char *what, int32_t lowest, int32_t highest);

extern const asm_isa_t m6800_isa, m6801_isa, mcs51_isa, adsp21xx_isa;
