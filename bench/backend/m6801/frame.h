/* Finds the places that operands name, and keeps the frame's base in X for those on a stack. */
#pragma once

#include "bench/backend/m6801/ops.h"

typedef struct {
    function_t *function;
    asm_unit_t *unit;
    asm_symbol_t **labels;
    uint32_t objects_offset, saved_offset; /* among the locals */
    bool objects_apart;

    bool *base_at_labels;
    bool has_base;
    uint32_t base_pushed_bytes; /* when the base was loaded, */
    int32_t base_moved;         /* and how far X has been moved on from it */
    uint32_t element_pushed_bytes;
} frame_t;

/* Lays out the locals and decides at which labels X holds the base. */
frame_t m6801_frame_plan(function_t *function);

/* May first emit the code that loads X. */
m6801_operand_t m6801_frame_operand(frame_t *frame, const op_t *op);
/* For an OP_LABEL, before its record, and for OP_BASE and OP_ADDRESS. */
void m6801_frame_label(frame_t *frame, const op_t *op, bool fallen_into);
void m6801_frame_base(frame_t *frame, const op_t *op);
void m6801_frame_address(frame_t *frame, const op_t *op);

m6801_operand_t m6801_runtime_cell(codegen_t *gen, const char *name, int32_t offset);
