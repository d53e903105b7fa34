/* Folds a value into its one user when nothing but other such values comes between them, so that no load
 * moves past a store or a call. Operations that the CPU lacks at some width are rewritten on the way. */
#include "bench/backend/m6801/tree.h"

/* Leaves room for what the statement at the root needs. */
enum { MOST_FOLDED_TEMPORARIES = 6, LARGEST_LOAD_OFFSET = 252 };

typedef struct {
    function_t *function;
    statements_t statements;
    size_t first_open; /* the statements from here on may yet be folded */
} builder_t;

static unsigned zero_bytes(uint32_t value)
{
    unsigned zeros = 0;
    for (unsigned byte = 0; byte < 4; byte++)
        zeros |= (value >> 8 * byte & 0xFF) ? 0 : 1U << byte;
    return zeros;
}

static bool is_byte_mask(const node_t *node)
{
    return is_constant(node) && ((zero_bytes(node->leaf.value) | zero_bytes(~node->leaf.value)) & 0xF) == 0xF;
}

static void describe_shift(node_t *node)
{
    if (!is_constant(node->b))
        return;
    unsigned whole = MIN(node->b->leaf.value / 8, 4), zeros = node->a->zeros | ~all_bytes(node->bytes);
    bool moves_bytes = node->b->leaf.value % 8 == 0;
    if (node->op == IR_SHIFT_LEFT) {
        node->zeros = (moves_bytes ? zeros : zeros & zeros << 1) << whole | all_bytes(whole);
        node->rearranges = moves_bytes;
    } else if (!node->is_signed) {
        node->zeros = (moves_bytes ? zeros : zeros & zeros >> 1) >> whole;
        node->rearranges = moves_bytes;
    }
}

static void describe_bytes(node_t *node)
{
    const node_t *a = node->a, *b = node->b;
    switch (node->op) {
    case IR_TRUNCATE:
        node->zeros = a->zeros;
        node->rearranges = true;
        break;
    case IR_EXTEND:
        node->zeros = node->is_signed ? 0 : a->zeros | ~all_bytes(a->bytes);
        node->rearranges = !node->is_signed;
        break;
    case IR_AND:
        node->zeros = a->zeros | b->zeros;
        node->rearranges = a->ready && is_byte_mask(b);
        break;
    case IR_ADD:
    case IR_OR:
    case IR_XOR: {
        bool apart = (a->zeros | b->zeros) == all_bytes(node->bytes);
        node->zeros = apart || node->op != IR_ADD ? a->zeros & b->zeros : 0;
        node->rearranges = apart && a->ready && b->ready;
        break;
    }
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: describe_shift(node); break;
    default: break;
    }
    node->zeros &= all_bytes(node->bytes);
}

static node_t *new_node(function_t *function, node_t node)
{
    const node_t *a = node.a, *b = node.b;
    if ((node.op == IR_EXTEND || node.op == IR_SHIFT_RIGHT) && a->zeros >> (a->bytes - 1))
        node.is_signed = false;
    describe_bytes(&node);
    if (node.op == IR_LOAD)
        node.ready = is_ready_word(a) || is_leaf(a, IR_OBJECT);
    else
        node.ready = node.rearranges && a->ready;
    if (!node.ready) {
        unsigned own = node.bytes == 4 || a->bytes == 4 ? 2 : 1;
        node.temporaries = own + a->temporaries + (b ? b->temporaries : 0);
    }
    return arena_copy(function->arena, &node, sizeof node);
}

static const node_t *new_leaf(function_t *function, ir_operand_t operand)
{
    node_t *node = ARENA_NEW(function->arena, node_t);
    *node = (node_t){.op = IR_MOVE, .bytes = operand.bytes, .leaf = operand};
    node->ready = operand.kind != IR_OBJECT || !function->stacked;
    node->temporaries = !node->ready;
    if (operand.kind == IR_CONSTANT)
        node->zeros = zero_bytes(operand.value) & all_bytes(operand.bytes);
    return node;
}

const node_t *m6801_constant(function_t *function, uint32_t value, unsigned bytes)
{
    return new_leaf(function, (ir_operand_t){IR_CONSTANT, bytes, 0, value & UINT32_MAX >> (32 - 8 * bytes)});
}

static const node_t *operation(function_t *function, ir_op_t op, bool is_signed, const node_t *a,
                               const node_t *b)
{
    return new_node(function, (node_t){.op = op, .bytes = a->bytes, .is_signed = is_signed, .a = a, .b = b});
}

static const node_t *resized(function_t *function, const node_t *node, unsigned bytes, bool is_signed)
{
    if (node->bytes == bytes)
        return node;
    if (is_constant(node)) {
        uint32_t sign = is_signed ? 1U << (8 * node->bytes - 1) : 0;
        return m6801_constant(function, (node->leaf.value ^ sign) - sign, bytes);
    }
    ir_op_t op = bytes > node->bytes ? IR_EXTEND : IR_TRUNCATE;
    return new_node(function, (node_t){.op = op, .bytes = bytes, .is_signed = is_signed, .a = node});
}

static const node_t *shifted(function_t *function, ir_op_t op, bool is_signed, const node_t *a,
                             unsigned count)
{
    return count ? operation(function, op, is_signed, a, m6801_constant(function, count, 1)) : a;
}

/* A long that moves by a word or more is a word's shift, and the run-time shifts no bytes. */
static const node_t *new_shift(function_t *function, const ir_instruction_t *ir, const node_t *a,
                               const node_t *b)
{
    bool is_signed = ir->is_signed && ir->op == IR_SHIFT_RIGHT;
    if (!is_constant(b)) {
        const node_t *wide = resized(function, a, MAX(a->bytes, 2), is_signed);
        const node_t *shift = operation(function, ir->op, is_signed, wide, resized(function, b, 2, false));
        return resized(function, shift, a->bytes, false);
    }
    unsigned count = MIN(b->leaf.value, 8 * a->bytes - is_signed);
    if (count == 8 * a->bytes)
        return m6801_constant(function, 0, a->bytes);
    if (count < 16)
        return shifted(function, ir->op, is_signed, a, count);
    if (ir->op == IR_SHIFT_LEFT) {
        const node_t *word = shifted(function, ir->op, false, resized(function, a, 2, false), count - 16);
        return shifted(function, ir->op, false, resized(function, word, 4, false), 16);
    }
    const node_t *word = resized(function, shifted(function, ir->op, false, a, 16), 2, false);
    return resized(function, shifted(function, ir->op, is_signed, word, count - 16), 4, is_signed);
}

static const node_t *new_load(function_t *function, const ir_instruction_t *ir, const node_t *address,
                              unsigned bytes)
{
    int32_t offset = ir->offset;
    if (!is_fixed(address) && (offset < 0 || offset > LARGEST_LOAD_OFFSET)) {
        address = operation(function, IR_ADD, false, address, m6801_constant(function, (uint32_t)offset, 2));
        offset = 0;
    }
    return new_node(
        function,
        (node_t){
            .op = IR_LOAD, .bytes = bytes, .is_volatile = ir->is_volatile, .a = address, .offset = offset});
}

static const node_t *new_result(function_t *function, const ir_instruction_t *ir, const node_t *a,
                                const node_t *b)
{
    unsigned bytes = ir->result.bytes;
    switch (ir->op) {
    case IR_MOVE:
    case IR_EXTEND:
    case IR_TRUNCATE: return resized(function, a, bytes, ir->is_signed);
    case IR_LOAD: return new_load(function, ir, a, bytes);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return new_shift(function, ir, a, b);
    case IR_MULTIPLY:
        if (bytes == 4 && a->bytes == 2 && b->bytes == 2)
            return new_node(function, (node_t){ir->op, bytes, ir->is_signed, .a = a, .b = b});
        return operation(function, ir->op, false, resized(function, a, bytes, ir->is_signed),
                         resized(function, b, bytes, ir->is_signed));
    case IR_DIVIDE:
    case IR_REMAINDER: {
        unsigned width = ir->is_signed ? MAX(bytes, 2) : bytes;
        const node_t *division = operation(function, ir->op, ir->is_signed, resized(function, a, width, true),
                                           resized(function, b, width, true));
        return resized(function, division, bytes, false);
    }
    default: return operation(function, ir->op, false, a, b);
    }
}

static bool same_variable(ir_operand_t one, ir_operand_t other)
{
    return one.kind == IR_VARIABLE && other.kind == IR_VARIABLE && one.index == other.index;
}

/* The tree of the latest open statement, which is then no statement, if that computes the operand. */
static const node_t *fold(builder_t *builder, ir_operand_t operand, uint32_t user)
{
    if (builder->statements.count == builder->first_open)
        return NULL;
    const statement_t *last = &builder->statements.items[builder->statements.count - 1];
    if (!same_variable(last->ir->result, operand))
        return NULL;
    builder->function->request.steps[last->ir - builder->function->ir->code.items].done_at = user;
    builder->statements.count--;
    return last->a;
}

/* A variable that is read from its home must be stored there, so its statement can no longer be folded. */
static const node_t *read_operand(builder_t *builder, ir_operand_t operand)
{
    for (size_t index = builder->statements.count; index > builder->first_open; index--)
        if (same_variable(builder->statements.items[index - 1].ir->result, operand))
            builder->first_open = index;
    if (operand.kind == IR_VARIABLE)
        builder->function->request.wishes[operand.index].kept = false;
    return operand.kind == IR_NONE ? NULL : new_leaf(builder->function, operand);
}

static void add_statement(builder_t *builder, uint32_t index)
{
    function_t *function = builder->function;
    const ir_instruction_t *ir = &function->ir->code.items[index];
    live_instruction_t ends = function->request.liveness.instructions[index];
    bool differ = !same_variable(ir->a, ir->b);
    const node_t *b = ends.b_dies && differ ? fold(builder, ir->b, index) : NULL;
    const node_t *a = ends.a_dies && differ ? fold(builder, ir->a, index) : NULL;
    if (a && !b && ends.b_dies)
        b = fold(builder, ir->b, index);
    a = a ? a : read_operand(builder, ir->a);
    b = b ? b : read_operand(builder, ir->b);

    bool computes = ir->result.kind == IR_VARIABLE && ir->op != IR_CALL;
    if (computes)
        a = new_result(function, ir, a, b);
    else if (ir->op == IR_STORE)
        a = new_load(function, ir, a, ir->b.bytes);
    *VECTOR_ADD(function->arena, builder->statements) = (statement_t){ir, a, computes ? NULL : b};
    if (!computes || ir->is_volatile || a->temporaries > MOST_FOLDED_TEMPORARIES)
        builder->first_open = builder->statements.count;
    /* Keeps the search in read_operand short. */
    if (builder->statements.count - builder->first_open > PSEUDO_COUNT)
        builder->first_open++;
}

statements_t m6801_build_trees(function_t *function)
{
    builder_t builder = {.function = function};
    for (size_t index = 0; index < function->ir->variables.count; index++)
        function->request.wishes[index].kept = true;
    for (uint32_t index = 0; index < function->ir->code.count; index++)
        add_statement(&builder, index);
    VECTOR_EACH (statement, builder.statements)
        if (statement->ir->result.kind == IR_VARIABLE)
            function->request.wishes[statement->ir->result.index].kept = false;
    return builder.statements;
}
