/* Computes bytes and words in the accumulators. Only as many bytes are computed as the user asks for. */
#include "bench/backend/m6801/select.h"

/* How many INX or DEX beat an addition in D. */
enum { MOST_STEPS_6801 = 2, MOST_STEPS_6800 = 4 };

bool m6801_is_in_d(const function_t *function, const node_t *node)
{
    while (node->op == IR_TRUNCATE || node->op == IR_EXTEND)
        node = node->a;
    return is_leaf(node, IR_VARIABLE) && function->in_d.kind == IR_VARIABLE &&
           node->leaf.index == function->in_d.index;
}

/* Roughly, what it costs to make the node an operand instead of computing it in D. */
static unsigned cost_as_operand(const function_t *function, const node_t *node)
{
    if (node->ready && !m6801_is_in_d(function, node))
        return node->zeros || is_fixed(node) ? 0 : 1;
    if (node->ready || is_leaf(node, IR_OBJECT))
        return 2;
    while (node->op == IR_TRUNCATE || (node->op == IR_EXTEND && node->rearranges))
        node = node->a;
    return node->op == IR_LOAD ? 3 : 4;
}

bool m6801_prefers_second(const function_t *function, const node_t *first, const node_t *second)
{
    return cost_as_operand(function, second) > cost_as_operand(function, first);
}

void m6801_spread_sign(function_t *function, unsigned accumulator)
{
    if (accumulator == M6801_A) {
        PUT_INHERENT(ASLA);
        PUT(LDAA, immediate(0));
        PUT(SBCA, immediate(0));
        return;
    }
    operand_t positive = m6801_new_label(function);
    PUT(LDAA, immediate(0));
    PUT_INHERENT(TSTB);
    PUT(BPL, positive);
    PUT_INHERENT(DECA);
    m6801_put_label(function, positive);
}

void m6801_negate(function_t *function, unsigned bytes)
{
    if (bytes > 1)
        PUT_INHERENT(NEGA);
    PUT_INHERENT(NEGB);
    if (bytes > 1)
        PUT(SBCA, immediate(0));
}

static void combine_bits(function_t *function, ir_op_t op, const value_t *value, unsigned byte)
{
    static const m6801_mnemonic_t mnemonics[][2] = {[IR_AND] = {M6801_ANDB, M6801_ANDA},
                                                    [IR_OR] = {M6801_ORAB, M6801_ORAA},
                                                    [IR_XOR] = {M6801_EORB, M6801_EORA}};
    operand_t operand = value->bytes[byte].operand;
    if (is_the_number(operand, op == IR_AND ? 0xFF : 0))
        return;
    if (op == IR_XOR && is_the_number(operand, 0xFF))
        m6801_put(function, byte ? M6801_COMA : M6801_COMB, NO_OPERAND);
    else if (is_the_number(operand, op == IR_AND ? 0 : 0xFF))
        m6801_put(function, byte ? M6801_LDAA : M6801_LDAB, operand);
    else
        m6801_put_byte(function, mnemonics[op][byte], value, byte);
}

static void combine_sum(function_t *function, bool adds, const value_t *value, unsigned bytes)
{
    operand_t low = value->bytes[0].operand;
    if (bytes == 1 && (is_the_number(low, 1) || is_the_number(low, 0xFF))) {
        m6801_put(function, is_the_number(low, 1) == adds ? M6801_INCB : M6801_DECB, NO_OPERAND);
    } else if (is_the_number(low, 0)) {
        if (bytes > 1)
            m6801_put_byte(function, adds ? M6801_ADDA : M6801_SUBA, value, 1);
    } else if (bytes > 1 && function->is_6801 && m6801_is_word(value)) {
        m6801_put_word(function, adds ? M6801_ADDD : M6801_SUBD, value);
    } else {
        m6801_put_byte(function, adds ? M6801_ADDB : M6801_SUBB, value, 0);
        if (bytes > 1)
            m6801_put_byte(function, adds ? M6801_ADCA : M6801_SBCA, value, 1);
    }
}

void m6801_combine(function_t *function, ir_op_t op, const value_t *value, unsigned bytes)
{
    if (op == IR_ADD || op == IR_SUBTRACT)
        combine_sum(function, op == IR_ADD, value, bytes);
    else
        for (unsigned byte = bytes; byte-- > 0;)
            combine_bits(function, op, value, byte);
}

static void use_object_address(function_t *function, m6801_mnemonic_t mnemonic, ir_operand_t object)
{
    operand_t operand = {.area = AREA_OBJECT, .index = object.index, .offset = (int16_t)object.value};
    m6801_put_address(function, mnemonic, operand);
}

static void evaluate_binary(function_t *function, const node_t *node, unsigned bytes)
{
    const node_t *left = node->a, *right = node->b;
    if (node->op != IR_SUBTRACT &&
        (m6801_prefers_second(function, left, right) || is_leaf(left, IR_OBJECT))) {
        left = node->b;
        right = node->a;
    }
    if (node->op == IR_ADD && is_leaf(right, IR_OBJECT) && function->stacked) {
        m6801_evaluate(function, left, 2);
        use_object_address(function, M6801_ADDD, right->leaf);
        return;
    }
    value_t value = m6801_settle(function, right, bytes);
    m6801_evaluate(function, left, bytes);
    m6801_combine(function, node->op, &value, bytes);
}

static void evaluate_extension(function_t *function, const node_t *node, unsigned bytes)
{
    /* With A cleared first, the load of B sets the flags that tell its sign. */
    if (bytes > node->a->bytes && node->a->ready)
        PUT(LDAA, immediate(0));
    m6801_evaluate(function, node->a, MIN(bytes, node->a->bytes));
    if (bytes > node->a->bytes)
        m6801_spread_sign(function, M6801_B);
}

static void evaluate_operation(function_t *function, const node_t *node, unsigned bytes)
{
    switch (node->op) {
    case IR_MOVE: use_object_address(function, M6801_LDD, node->leaf); break;
    case IR_TRUNCATE:
    case IR_EXTEND: evaluate_extension(function, node, bytes); break;
    case IR_NEGATE:
        m6801_evaluate(function, node->a, bytes);
        m6801_negate(function, bytes);
        break;
    case IR_NOT:
        m6801_evaluate(function, node->a, bytes);
        if (bytes > 1)
            PUT_INHERENT(COMA);
        PUT_INHERENT(COMB);
        break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: m6801_shift(function, node, bytes); break;
    case IR_MULTIPLY: m6801_multiply(function, node, bytes); break;
    case IR_DIVIDE:
    case IR_REMAINDER: m6801_divide(function, node); break;
    default: evaluate_binary(function, node, bytes);
    }
}

void m6801_evaluate(function_t *function, const node_t *node, unsigned bytes)
{
    unsigned kept = function->next_temporary;
    if (node->ready || node->op == IR_LOAD) {
        value_t value = m6801_settle(function, node, bytes);
        m6801_load(function, &value, bytes);
    } else if (bytes == 2 && node->zeros & 2) {
        m6801_evaluate(function, node, 1);
        PUT(LDAA, immediate(0));
    } else {
        evaluate_operation(function, node, bytes);
    }
    function->next_temporary = kept;
}

/* Splits off a constant that is added or subtracted. */
static int32_t constant_step(const node_t **node)
{
    const node_t *sum = *node;
    if ((sum->op != IR_ADD && sum->op != IR_SUBTRACT) || !is_constant(sum->b))
        return 0;
    *node = sum->a;
    int32_t step = (int16_t)sum->b->leaf.value;
    return sum->op == IR_ADD ? step : -step;
}

bool m6801_step_in_x(function_t *function, const node_t *node, int32_t most_steps)
{
    int32_t step = constant_step(&node);
    if (!is_ready_word(node) || m6801_is_in_d(function, node) || ABS(step) > most_steps)
        return false;
    value_t source = m6801_settle(function, node, 2);
    m6801_put_word(function, M6801_LDX, &source);
    for (int32_t done = 0; done < ABS(step); done++)
        m6801_put(function, step > 0 ? M6801_INX : M6801_DEX, NO_OPERAND);
    return true;
}

/* Computes a word in X, if that is cheaper than in D. */
static bool compute_in_x(function_t *function, const node_t *node)
{
    if (!function->is_6801)
        return m6801_step_in_x(function, node, MOST_STEPS_6800);
    if (node->op == IR_ADD && (is_leaf(node->b, IR_GLOBAL) || is_leaf(node->b, IR_OBJECT)))
        return m6801_sum_in_x(function, node);
    const node_t *stepped = node;
    if (!constant_step(&stepped) || !is_ready_word(stepped))
        return false;
    value_t source = m6801_settle(function, stepped, 2);
    return !m6801_needs_x(function, &source) && m6801_step_in_x(function, node, MOST_STEPS_6801);
}

/* On the 6800, adding one to a word through D takes six instructions. */
static bool increment_in_memory(function_t *function, const value_t *word, const node_t *node)
{
    if (function->is_6801 || constant_step(&node) != 1 || !is_ready_word(node) ||
        m6801_is_in_d(function, node))
        return false;
    byte_t low = m6801_settle(function, node, 2).bytes[0];
    if (low.pointer || !same_operand(low.operand, word->bytes[0].operand))
        return false;
    operand_t done = m6801_new_label(function);
    m6801_put_byte(function, M6801_INC, word, 0);
    PUT(BNE, done);
    m6801_put_byte(function, M6801_INC, word, 1);
    m6801_put_label(function, done);
    return true;
}

void m6801_assign(function_t *function, const value_t *destination, const node_t *node)
{
    if (node->bytes == 4) {
        m6801_assign_long(function, destination, node);
    } else if (node->bytes == 2 && m6801_suits_x(function, destination) && compute_in_x(function, node)) {
        m6801_put_word(function, M6801_STX, destination);
    } else if (node->bytes == 1 || !increment_in_memory(function, destination, node)) {
        m6801_evaluate(function, node, node->bytes);
        m6801_store(function, destination, node->bytes);
    }
}
