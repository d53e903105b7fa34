/* 32-bit values. They are computed from memory to memory through D, the low word first. */
#include "bench/backend/m6801/select.h"

/* A longer shift is left to the run-time's loop. */
enum { MOST_BITS_SHIFTED_IN_LINE = 2 };

static value_t upper_word(const value_t *value)
{
    return m6801_from_byte(value, 2);
}

/* Whether storing the first byte may change the second. Two variables may share a slot. */
static bool may_change(const byte_t *stored, const byte_t *read, bool pointed_are_apart)
{
    operand_t one = stored->operand, other = read->operand;
    if (read->pointer && (may_change(stored, &read->pointer->bytes[0], false) ||
                          may_change(stored, &read->pointer->bytes[1], false)))
        return true;
    if (is_exposed(one) && is_exposed(other) && (is_anonymous(one) || is_anonymous(other)))
        return !pointed_are_apart;
    return !other.immediate && one.area == other.area && one.offset == other.offset &&
           (one.index == other.index || one.area == AREA_VARIABLE);
}

/* Whether storing the destination's low word may change the source's upper one. */
static bool overlaps(const value_t *destination, const value_t *source, bool pointed_are_apart)
{
    for (unsigned stored = 0; stored < 2; stored++)
        for (unsigned read = 2; read < 4; read++)
            if (may_change(&destination->bytes[stored], &source->bytes[read], pointed_are_apart))
                return true;
    return false;
}

static void copy_word(function_t *function, const value_t *destination, const value_t *source, unsigned bytes)
{
    operand_t low = source->bytes[0].operand;
    bool is_there = !is_exposed(low) && same_operand(low, destination->bytes[0].operand) &&
                    (bytes == 1 || same_operand(source->bytes[1].operand, destination->bytes[1].operand));
    if (is_there)
        return;
    m6801_load(function, source, bytes);
    m6801_store(function, destination, bytes);
}

/* C lets an assignment's two sides overlap only exactly, so those of a plain one count as apart. */
static void copy_long(function_t *function, const value_t *destination, const value_t *source, bool is_plain)
{
    value_t from = upper_word(source), to = upper_word(destination);
    if (overlaps(destination, source, is_plain)) {
        value_t aside = m6801_temporary(function, 2);
        copy_word(function, &aside, &from, 2);
        from = aside;
    }
    copy_word(function, destination, source, 2);
    copy_word(function, &to, &from, 2);
}

void m6801_copy(function_t *function, const value_t *destination, const value_t *source, unsigned bytes)
{
    if (bytes == 4)
        copy_long(function, destination, source, false);
    else
        copy_word(function, destination, source, bytes);
}

void m6801_store_whole(function_t *function, const value_t *destination, unsigned bytes)
{
    m6801_store(function, destination, bytes);
    value_t from = m6801_value_at(pseudo(PSEUDO_UPPER), 2), to = upper_word(destination);
    if (bytes == 4)
        copy_word(function, &to, &from, 2);
}

void m6801_load_whole(function_t *function, const value_t *value)
{
    value_t from = upper_word(value), to = m6801_value_at(pseudo(PSEUDO_UPPER), 2);
    value_t low = *value;
    /* A shift by a byte may have taken part of the low word from `upper`. */
    if (same_operand(low.bytes[1].operand, to.bytes[0].operand)) {
        low = m6801_temporary(function, 2);
        copy_word(function, &low, value, 2);
    }
    copy_word(function, &to, &from, 2);
    m6801_load(function, &low, 2);
}

/* Stores the sign of A as the word. */
static void store_sign(function_t *function, const value_t *word)
{
    m6801_spread_sign(function, M6801_A);
    PUT_INHERENT(TAB);
    m6801_store(function, word, 2);
}

value_t m6801_extend_sign(function_t *function, const value_t *word)
{
    value_t sign = m6801_temporary(function, 2);
    m6801_put_byte(function, M6801_LDAA, word, 1);
    store_sign(function, &sign);
    return (value_t){{word->bytes[0], word->bytes[1], sign.bytes[0], sign.bytes[1]}};
}

/* For the last operand to be settled, which may stay in `upper`, where a routine leaves it. */
static value_t settle_last(function_t *function, const node_t *node)
{
    if (node->ready || node->op == IR_LOAD || is_extended_word(node))
        return m6801_settle(function, node, 4);
    value_t value = m6801_accumulator_copy(function);
    m6801_assign_long(function, &value, node);
    return value;
}

void m6801_evaluate_whole(function_t *function, const node_t *node)
{
    if (node->bytes < 4) {
        m6801_evaluate(function, node, node->bytes);
        return;
    }
    value_t value = settle_last(function, node);
    m6801_load_whole(function, &value);
}

static void combine_long(function_t *function, const value_t *destination, ir_op_t op, const node_t *a,
                         const node_t *b)
{
    value_t right = a->ready ? settle_last(function, b) : m6801_settle(function, b, 4);
    value_t left = settle_last(function, a);
    bool waits = overlaps(destination, &left, false) || overlaps(destination, &right, false);
    value_t low = waits ? m6801_temporary(function, 2) : *destination;
    m6801_load(function, &left, 2);
    m6801_combine(function, op, &right, 2);
    m6801_store(function, &low, 2);

    value_t left_upper = upper_word(&left), right_upper = upper_word(&right), upper = upper_word(destination);
    m6801_load(function, &left_upper, 2);
    if (op == IR_ADD || op == IR_SUBTRACT) {
        m6801_put_byte(function, op == IR_ADD ? M6801_ADCB : M6801_SBCB, &right_upper, 0);
        m6801_put_byte(function, op == IR_ADD ? M6801_ADCA : M6801_SBCA, &right_upper, 1);
    } else {
        m6801_combine(function, op, &right_upper, 2);
    }
    m6801_store(function, &upper, 2);
    if (waits)
        copy_word(function, destination, &low, 2);
}

/* The value moved by the whole bytes of a constant shift. */
static value_t move_bytes(function_t *function, const node_t *shift)
{
    value_t value = settle_last(function, shift->a);
    if (shift->b->leaf.value < 8)
        return value;
    if (shift->op == IR_SHIFT_LEFT)
        return (value_t){{{.operand = immediate(0)}, value.bytes[0], value.bytes[1], value.bytes[2]}};
    value = m6801_from_byte(&value, 1);
    if (shift->is_signed) {
        value_t sign = m6801_temporary(function, 1);
        m6801_put_byte(function, M6801_LDAA, &value, 2);
        m6801_spread_sign(function, M6801_A);
        m6801_put_byte(function, M6801_STAA, &sign, 0);
        value.bytes[3] = sign.bytes[0];
    }
    return value;
}

static void shift_once(function_t *function, const value_t *destination, const value_t *source,
                       const node_t *shift)
{
    value_t from = upper_word(source), to = upper_word(destination);
    if (shift->op == IR_SHIFT_LEFT) {
        m6801_load(function, source, 2);
        PUT_INHERENT(ASLB);
        PUT_INHERENT(ROLA);
        m6801_store(function, destination, 2);
        m6801_load(function, &from, 2);
        PUT_INHERENT(ROLB);
        PUT_INHERENT(ROLA);
        m6801_store(function, &to, 2);
    } else {
        m6801_load(function, &from, 2);
        m6801_put(function, shift->is_signed ? M6801_ASRA : M6801_LSRA, NO_OPERAND);
        PUT_INHERENT(RORB);
        m6801_store(function, &to, 2);
        m6801_load(function, source, 2);
        PUT_INHERENT(RORA);
        PUT_INHERENT(RORB);
        m6801_store(function, destination, 2);
    }
}

static void shift_by_routine(function_t *function, const value_t *source, const value_t *count,
                             const node_t *shift)
{
    const char *right = shift->is_signed ? "shift_right_s32" : "shift_right_u32";
    m6801_load_whole(function, source);
    m6801_put_word(function, M6801_LDX, count);
    m6801_call_routine(function, shift->op == IR_SHIFT_LEFT ? "shift_left_32" : right,
                       M6801_D | M6801_X | m6801_contents_of(pseudo_set(PSEUDO_UPPER)));
}

/* Neither word of the destination is the other word of the source. */
static bool is_in_step(const value_t *destination, const value_t *source)
{
    value_t crossed_destination = {{destination->bytes[2], destination->bytes[3]}};
    value_t crossed_source = {{source->bytes[2], source->bytes[3], source->bytes[0], source->bytes[1]}};
    return !overlaps(destination, source, false) && !overlaps(&crossed_destination, &crossed_source, false);
}

/* The scaling of fixed-point products: the upper word moves down, and then left by one bit. */
static void shift_right_15(function_t *function, const value_t *destination, const node_t *shift)
{
    value_t source = settle_last(function, shift->a), word = upper_word(&source);
    m6801_put_byte(function, M6801_LDAA, &source, 1);
    PUT_INHERENT(ASLA);
    m6801_load(function, &word, 2);
    PUT_INHERENT(ROLB);
    PUT_INHERENT(ROLA);
    m6801_store(function, destination, 2);
    PUT(LDAB, immediate(0));
    m6801_put(function, shift->is_signed ? M6801_SBCB : M6801_ADCB, immediate(0));
    if (shift->is_signed)
        PUT_INHERENT(TBA);
    else
        PUT(LDAA, immediate(0));
    value_t upper = upper_word(destination);
    m6801_store(function, &upper, 2);
}

static void shift_long(function_t *function, const value_t *destination, const node_t *shift)
{
    if (shift->op == IR_SHIFT_RIGHT && is_constant(shift->b) && shift->b->leaf.value == 15) {
        shift_right_15(function, destination, shift);
        return;
    }
    bool is_known = is_constant(shift->b);
    unsigned bits = shift->b->leaf.value % 8;
    value_t count =
        is_known ? m6801_value_at(immediate((int32_t)bits), 2) : m6801_settle_word(function, shift->b);
    value_t source = is_known ? move_bytes(function, shift) : settle_last(function, shift->a);
    if (is_known && bits == 0) {
        copy_long(function, destination, &source, false);
    } else if (is_known && bits <= MOST_BITS_SHIFTED_IN_LINE && is_in_step(destination, &source) &&
               !destination->bytes[0].operand.is_volatile) {
        for (unsigned done = 0; done < bits; done++)
            shift_once(function, destination, done ? destination : &source, shift);
    } else {
        shift_by_routine(function, &source, &count, shift);
        m6801_store_whole(function, destination, 4);
    }
}

static void call_with_longs(function_t *function, const char *routine, const node_t *node)
{
    value_t right = m6801_settle(function, node->b, 4);
    if (!m6801_is_word(&right)) {
        value_t word = m6801_temporary(function, 2);
        copy_word(function, &word, &right, 2);
        memcpy(right.bytes, word.bytes, 2 * sizeof(byte_t));
    }
    value_t left = settle_last(function, node->a);
    value_t from = upper_word(&right), to = m6801_value_at(pseudo(PSEUDO_RIGHT), 2);
    copy_word(function, &to, &from, 2);
    m6801_load_whole(function, &left);
    m6801_put_word(function, M6801_LDX, &right);
    register_set_t operands = pseudo_set(PSEUDO_UPPER) | pseudo_set(PSEUDO_RIGHT);
    m6801_call_routine(function, routine, M6801_D | M6801_X | m6801_contents_of(operands));
}

static void call_for_long(function_t *function, const node_t *node)
{
    if (node->op == IR_DIVIDE)
        call_with_longs(function, node->is_signed ? "divide_s32" : "divide_u32", node);
    else if (node->op == IR_REMAINDER)
        call_with_longs(function, node->is_signed ? "remainder_s32" : "remainder_u32", node);
    else if (fits_in(node->a, 2) && fits_in(node->b, 2))
        m6801_call_with_words(function, node->is_signed ? "multiply_s16_32" : "multiply_u16_32", node->a,
                              node->b);
    else
        call_with_longs(function, "multiply_32", node);
}

static void assign_operation(function_t *function, const value_t *destination, const node_t *node)
{
    value_t upper = upper_word(destination);
    switch (node->op) {
    case IR_EXTEND:
        m6801_evaluate(function, node, 2);
        m6801_store(function, destination, 2);
        store_sign(function, &upper);
        break;
    case IR_NEGATE:
        combine_long(function, destination, IR_SUBTRACT, m6801_constant(function, 0, 4), node->a);
        break;
    case IR_NOT:
        combine_long(function, destination, IR_XOR, node->a, m6801_constant(function, UINT32_MAX, 4));
        break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: shift_long(function, destination, node); break;
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_REMAINDER:
        call_for_long(function, node);
        m6801_store_whole(function, destination, 4);
        break;
    default: {
        bool swap = node->op != IR_SUBTRACT && m6801_prefers_second(function, node->a, node->b);
        combine_long(function, destination, node->op, swap ? node->b : node->a, swap ? node->a : node->b);
    }
    }
}

void m6801_assign_long(function_t *function, const value_t *destination, const node_t *node)
{
    unsigned kept = function->next_temporary;
    if (node->op == IR_MOVE || node->op == IR_LOAD || node->rearranges) {
        value_t source = m6801_settle(function, node, 4);
        copy_long(function, destination, &source, node->op == IR_LOAD);
    } else {
        assign_operation(function, destination, node);
    }
    function->next_temporary = kept;
}
