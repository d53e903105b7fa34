/* Values that are more than a symbol and an addend, and the arithmetic on them, which wraps at 32 bits. */
#pragma once

#include "bench/asm/token.h"

/* A binary operator is the kind of its token. These are the rest. */
enum {
    OPERATOR_LOW = 512,
    OPERATOR_HIGH,
    OPERATOR_BANK,
    OPERATOR_LENGTH,
    OPERATOR_BIT, /* the 8051's BYTE.BIT */
    OPERATOR_DEFINED,
    OPERATOR_USED,
    OPERATOR_NOT, /* Intel's, which binds more loosely than ~ */
};

struct asm_expression {
    int operation;
    asm_value_t left, right;
    unsigned nodes;
};

/* Applies the operator, at once where it can. A unary one ignores `right`. */
asm_value_t asm_combine(arena_t *arena, int operation, asm_value_t left, asm_value_t right, place_t place);

typedef struct {
    asm_symbol_t *undefined; /* the first such symbol */
    const char *problem;     /* such as a division by zero */
    bool uses_address, uses_relocatable;
    unsigned steps;
} asm_evaluation_t;

/* The value with the addresses as they stand. It means nothing if `undefined` or `problem` is then set. */
int32_t asm_try(asm_value_t value, asm_evaluation_t *evaluation);

typedef void asm_symbol_visitor_t(void *context, asm_symbol_t *symbol);
void asm_visit_symbols(asm_value_t value, asm_symbol_visitor_t *visit, void *context);

/* Where to report a fault in the record. */
place_t asm_record_place(const asm_record_t *record);
/* An operand that must fit a byte, signed or not. */
int32_t asm_byte_operand(const asm_record_t *record, int index);
/* The byte for a branch over that distance. */
uint32_t asm_branch_offset(const asm_record_t *record, int32_t distance);
/* The record's size at that address. An instruction keeps any size that it has grown to. */
uint32_t asm_record_cells(const asm_isa_t *isa, const asm_record_t *record, uint32_t address);
/* Works out a new label's address from the one before it, counting from 0 if the section is relocatable. */
void asm_locate(const asm_unit_t *unit, const asm_section_t *section, asm_record_t *label);
