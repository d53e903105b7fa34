/* The IR as expression trees, which suit a machine with one accumulator. */
#pragma once

#include "bench/backend/m6801/ops.h"

typedef struct node node_t;

struct node {
    ir_op_t op; /* IR_MOVE is a leaf */
    unsigned bytes;
    bool is_signed, is_volatile;
    ir_operand_t leaf;
    const node_t *a, *b;
    int32_t offset; /* of a load; an index offset can hold it */

    unsigned zeros;       /* bit n: byte n is sure to be zero */
    bool rearranges;      /* it only picks and moves its operands' bytes */
    bool ready;           /* its bytes can be addressed without using A or B */
    unsigned temporaries; /* at most so many words are needed to compute it */
};

/* An IR instruction with all that is folded into it. If it computes a result, `a` is that. A store's `a` is a
 * load of the place. */
typedef struct {
    const ir_instruction_t *ir;
    const node_t *a, *b;
} statement_t;

typedef VECTOR(statement_t) statements_t;

/* Also tells the function's request for homes what has been folded. */
statements_t m6801_build_trees(function_t *function);

static inline bool is_leaf(const node_t *node, ir_operand_kind_t kind)
{
    return node->op == IR_MOVE && node->leaf.kind == kind;
}

static inline bool is_constant(const node_t *node)
{
    return is_leaf(node, IR_CONSTANT);
}

/* A constant or an address. */
static inline bool is_fixed(const node_t *node)
{
    return node->op == IR_MOVE && node->leaf.kind != IR_VARIABLE;
}

static inline unsigned all_bytes(unsigned bytes)
{
    return (1U << bytes) - 1;
}

/* All of it is in its low `bytes`. */
static inline bool fits_in(const node_t *node, unsigned bytes)
{
    return ((node->zeros | all_bytes(bytes)) & all_bytes(node->bytes)) == all_bytes(node->bytes);
}

/* One instruction can load its low word into X. */
static inline bool is_ready_word(const node_t *node)
{
    while (node->op == IR_TRUNCATE)
        node = node->a;
    return node->ready && (node->op == IR_MOVE || node->op == IR_LOAD);
}

/* A long whose low word needs no computing. */
static inline bool is_extended_word(const node_t *node)
{
    return node->op == IR_EXTEND && node->a->bytes == 2 && node->a->ready;
}

const node_t *m6801_constant(function_t *function, uint32_t value, unsigned bytes);
