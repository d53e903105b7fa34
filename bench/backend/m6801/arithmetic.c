/* Shifts, products and quotients of bytes and words: in line for constants and for what MUL can do, and
 * otherwise by the run-time. */
#include "bench/backend/m6801/select.h"

/* A product by a constant is shifts and additions if they take no more steps than this. */
enum { MOST_STEPS_WITH_MUL = 7, MOST_BYTE_STEPS_WITH_MUL = 3, MOST_STEPS_WITHOUT_MUL = 12 };

void m6801_call_routine(function_t *function, const char *routine, uint64_t reads)
{
    uint64_t upper = m6801_contents_of(pseudo_set(PSEUDO_UPPER));
    m6801_add_op(function, OP_ROUTINE, NO_OPERAND, reads, M6801_D | M6801_X | M6801_NZVC | upper)->routine =
        routine;
}

void m6801_call_with_words(function_t *function, const char *routine, const node_t *a, const node_t *b)
{
    value_t second = m6801_settle_word(function, b);
    m6801_evaluate(function, a, 2);
    m6801_put_word(function, M6801_LDX, &second);
    m6801_call_routine(function, routine, M6801_D | M6801_X);
}

static void repeat(function_t *function, m6801_mnemonic_t mnemonic, unsigned count)
{
    for (; count; count--)
        m6801_put(function, mnemonic, NO_OPERAND);
}

static void double_accumulator(function_t *function, unsigned bytes)
{
    if (bytes > 1 && function->is_6801) {
        PUT_INHERENT(ASLD);
        return;
    }
    PUT_INHERENT(ASLB);
    if (bytes > 1)
        PUT_INHERENT(ROLA);
}

static void halve_d(function_t *function, bool is_signed)
{
    if (!is_signed && function->is_6801) {
        PUT_INHERENT(LSRD);
        return;
    }
    m6801_put(function, is_signed ? M6801_ASRA : M6801_LSRA, NO_OPERAND);
    PUT_INHERENT(RORB);
}

/* The longest shifts of a byte are shorter the other way round, through the carry. */
static void shift_b(function_t *function, m6801_mnemonic_t shift, unsigned count)
{
    if (count < 6 || (shift == M6801_ASRB && count < 7)) {
        repeat(function, shift, count);
    } else if (shift == M6801_ASRB) {
        PUT_INHERENT(ASLB);
        PUT(LDAB, immediate(0));
        PUT(SBCB, immediate(0));
    } else {
        repeat(function, shift == M6801_ASLB ? M6801_RORB : M6801_ROLB, 9 - count);
        PUT(ANDB, immediate(shift == M6801_ASLB ? (0xFF << count) & 0xFF : 0xFF >> count));
    }
}

static void shift_left(function_t *function, const node_t *source, unsigned count, unsigned bytes)
{
    if (count >= 8 * bytes) {
        value_t zero = m6801_value_at(immediate(0), bytes);
        m6801_load(function, &zero, bytes);
    } else if (bytes == 1 || count >= 8) {
        m6801_evaluate(function, source, 1);
        shift_b(function, M6801_ASLB, count % 8);
        if (bytes > 1) {
            PUT_INHERENT(TBA);
            PUT(LDAB, immediate(0));
        }
    } else if (function->is_6801 && count > 3 && fits_in(source, 1)) {
        m6801_evaluate(function, source, 1);
        PUT(LDAA, immediate(1 << count));
        PUT_INHERENT(MUL);
    } else if (count == 7) {
        m6801_evaluate(function, source, 2);
        halve_d(function, false);
        PUT_INHERENT(TBA);
        PUT(LDAB, immediate(0));
        PUT_INHERENT(RORB);
    } else {
        m6801_evaluate(function, source, 2);
        for (; count; count--)
            double_accumulator(function, 2);
    }
}

/* The low word of a long that moves right by less than a word comes from three of its bytes. */
static void shift_long_right(function_t *function, const node_t *source, unsigned count)
{
    value_t whole = m6801_settle(function, source, 4), three = m6801_from_byte(&whole, count / 8);
    if (count % 8 == 0) {
        m6801_load(function, &three, 2);
        return;
    }
    bool backward = count % 8 > 4;
    value_t outer = m6801_temporary(function, 1), word = m6801_from_byte(&three, backward);
    m6801_put_byte(function, M6801_LDAB, &three, backward ? 0 : 2);
    m6801_store(function, &outer, 1);
    m6801_load(function, &word, 2);
    for (unsigned left = backward ? 8 - count % 8 : count % 8; left; left--) {
        m6801_put_byte(function, backward ? M6801_ASL : M6801_LSR, &outer, 0);
        m6801_put(function, backward ? M6801_ROLB : M6801_RORA, NO_OPERAND);
        m6801_put(function, backward ? M6801_ROLA : M6801_RORB, NO_OPERAND);
    }
}

static void shift_right(function_t *function, const node_t *node, unsigned count, unsigned bytes)
{
    m6801_mnemonic_t shift = node->is_signed ? M6801_ASRB : M6801_LSRB;
    bool narrow = fits_in(node->a, 1);
    m6801_evaluate(function, node->a, narrow && count < 8 ? 1 : 2);
    if (count < 8 && !narrow) {
        for (; count; count--)
            halve_d(function, node->is_signed);
        return;
    }
    if (count >= 8)
        PUT_INHERENT(TAB);
    shift_b(function, shift, count % 8);
    if (bytes > 1 && node->is_signed)
        m6801_spread_sign(function, M6801_A);
    else if (bytes > 1)
        PUT(LDAA, immediate(0));
}

void m6801_shift(function_t *function, const node_t *node, unsigned bytes)
{
    bool left = node->op == IR_SHIFT_LEFT;
    if (is_constant(node->b) && left)
        shift_left(function, node->a, node->b->leaf.value, bytes);
    else if (is_constant(node->b) && node->bytes == 4)
        shift_long_right(function, node->a, node->b->leaf.value);
    else if (is_constant(node->b))
        shift_right(function, node, node->b->leaf.value, bytes);
    else if (node->bytes == 4 && !left)
        m6801_evaluate_whole(function, node);
    else if (left)
        m6801_call_with_words(function, "shift_left_16", node->a, node->b);
    else
        m6801_call_with_words(function, node->is_signed ? "shift_right_s16" : "shift_right_u16", node->a,
                              node->b);
}

/* A factor as digits of 1, 0 and -1, lowest first, with as few as can be that are not 0. */
typedef struct {
    int8_t digits[17];
    unsigned count, steps;
} recoding_t;

static recoding_t recode(uint32_t factor)
{
    recoding_t recoding = {0};
    for (; factor; factor /= 2) {
        int digit = factor % 2 == 0 ? 0 : factor % 4 == 1 || factor == 3 ? 1 : -1;
        factor -= (uint32_t)digit;
        recoding.steps += factor ? 1 + (digit != 0) : 0;
        recoding.digits[recoding.count++] = (int8_t)digit;
    }
    return recoding;
}

static bool multiply_by_steps(function_t *function, const node_t *source, uint32_t factor, unsigned bytes)
{
    recoding_t recoding = recode(factor);
    if (function->is_6801 && bytes == 2 && fits_in(source, 1) && factor <= UINT8_MAX)
        return false;
    unsigned most = !function->is_6801 ? MOST_STEPS_WITHOUT_MUL
                    : bytes == 1       ? MOST_BYTE_STEPS_WITH_MUL
                                       : MOST_STEPS_WITH_MUL;
    if (!factor || recoding.steps > most)
        return false;
    bool stays = source->ready && !m6801_is_in_d(function, source);
    value_t value = stays ? m6801_settle(function, source, bytes) : m6801_temporary(function, bytes);
    m6801_evaluate(function, source, bytes);
    if (!stays)
        m6801_store(function, &value, bytes);
    for (unsigned place = recoding.count - 1; place-- > 0;) {
        double_accumulator(function, bytes);
        if (recoding.digits[place])
            m6801_combine(function, recoding.digits[place] > 0 ? IR_ADD : IR_SUBTRACT, &value, bytes);
    }
    return true;
}

/* The operands' low bytes: the first in B and the second in A. */
static void load_byte_pair(function_t *function, const node_t *first, const node_t *second)
{
    value_t value = m6801_settle(function, second, 1);
    m6801_evaluate(function, first, 1);
    m6801_put_byte(function, M6801_LDAA, &value, 0);
}

static void multiply_word_by_byte(function_t *function, const node_t *word, const node_t *byte)
{
    value_t wide = m6801_settle(function, word, 2), narrow = m6801_settle(function, byte, 1);
    value_t upper = m6801_temporary(function, 1);
    for (unsigned part = 2; part-- > 0;) {
        m6801_put_byte(function, M6801_LDAA, &wide, part);
        m6801_put_byte(function, M6801_LDAB, &narrow, 0);
        PUT_INHERENT(MUL);
        m6801_put_byte(function, part ? M6801_STAB : M6801_ADDA, &upper, 0);
    }
}

void m6801_multiply(function_t *function, const node_t *node, unsigned bytes)
{
    bool swap = m6801_prefers_second(function, node->a, node->b);
    const node_t *a = swap ? node->b : node->a, *b = swap ? node->a : node->b;
    uint32_t mask = bytes == 1 ? UINT8_MAX : UINT16_MAX;
    if (is_constant(b) && multiply_by_steps(function, a, b->leaf.value & mask, bytes))
        return;
    if (is_constant(b) && multiply_by_steps(function, a, -b->leaf.value & mask, bytes)) {
        m6801_negate(function, bytes);
        return;
    }
    if (bytes == 1 || (fits_in(a, 1) && fits_in(b, 1))) {
        load_byte_pair(function, a, b);
        if (function->is_6801)
            PUT_INHERENT(MUL);
        else
            m6801_call_routine(function, "multiply_8", M6801_D);
    } else if (function->is_6801 && (fits_in(a, 1) || fits_in(b, 1))) {
        multiply_word_by_byte(function, fits_in(b, 1) ? a : b, fits_in(b, 1) ? b : a);
    } else {
        m6801_call_with_words(function, "multiply_16", a, b);
    }
}

void m6801_divide(function_t *function, const node_t *node)
{
    if (node->bytes == 4) {
        m6801_evaluate_whole(function, node);
    } else if (fits_in(node->a, 1) && fits_in(node->b, 1)) {
        load_byte_pair(function, node->a, node->b);
        m6801_call_routine(function, "divide_u8", M6801_D);
        if (node->op == IR_REMAINDER)
            PUT_INHERENT(TAB);
        PUT(LDAA, immediate(0));
    } else {
        m6801_call_with_words(function, node->is_signed ? "divide_s16" : "divide_u16", node->a, node->b);
        value_t quotient = m6801_value_at(pseudo(PSEUDO_UPPER), 2);
        if (node->op == IR_DIVIDE)
            m6801_load(function, &quotient, 2);
    }
}
