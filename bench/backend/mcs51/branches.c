/* Conditional branches. Equality is a chain of CJNE; order is a subtraction whose result is thrown away. */
#include "bench/backend/mcs51/operations.h"

enum { SIGN_BIT = 0x80 };

static void swap_operands(operation_t *operands)
{
    value_t first = operands->b;
    operands->b = operands->a;
    operands->a = first;
}

/* Whether b does better than a as the operand that is loaded into A. */
static bool should_swap(emitter_t *out, const operation_t *operands)
{
    if (byte_is_far(operands->a.bytes[0]) || operands->b.bytes[0].kind == BYTE_CONSTANT)
        return false;
    return byte_is_far(operands->b.bytes[0]) || operands->a.bytes[0].kind == BYTE_CONSTANT ||
           mcs51_is_in_a(out, operands->b.bytes[0]);
}

/* Drops the top bytes that are the same number on both sides; what remains then compares as unsigned. */
static void trim_equal_bytes(operation_t *operands)
{
    for (unsigned top = operands->a.count - 1; top > 0; top--) {
        byte_t a = operands->a.bytes[top];
        if (!byte_is_number(a) || !byte_equals(operands->b.bytes[top], (unsigned)a.constant.addend))
            return;
        operands->a.count = operands->b.count = top;
        operands->is_signed = false;
    }
}

static void jump_if_different(emitter_t *out, byte_t a, byte_t b, label_t *target)
{
    bool compares_itself = (byte_is_rn(a) || byte_is_in(a, SPACE_INTERNAL)) && !mcs51_is_in_a(out, a);
    if (b.kind == BYTE_CONSTANT && compares_itself) {
        JUMP(out, target, CJNE, mcs51_reach(out, a), mcs51_reach(out, b));
        return;
    }
    mcs51_load_a(out, a);
    if (byte_is_in(b, SPACE_INTERNAL))
        mcs51_combine(out, MCS51_XRL, b);
    if (byte_is_in(b, SPACE_INTERNAL) || byte_equals(b, 0))
        JUMP(out, target, JNZ);
    else
        JUMP(out, target, CJNE, A_ARG, mcs51_reach(out, b));
}

/* Leaves A zero only if the value is. */
static void gather_bits(emitter_t *out, const value_t *value)
{
    unsigned first = 0;
    for (unsigned index = 0; mcs51_is_plain(value) && index < value->count; index++)
        if (value->bytes[index].kind != BYTE_CONSTANT && mcs51_is_in_a(out, value->bytes[index]))
            first = index;
    mcs51_load_a(out, value->bytes[first]);
    for (unsigned index = 0; index < value->count; index++)
        if (index != first && !byte_equals(value->bytes[index], 0))
            mcs51_combine(out, MCS51_ORL, value->bytes[index]);
}

static void branch_on_equality(emitter_t *out, operation_t *operands, bool if_equal, label_t *target)
{
    if (should_swap(out, operands))
        swap_operands(operands);
    const value_t *a = &operands->a, *b = &operands->b;
    mcs51_arrange(out, NULL, &operands->a, &operands->b);
    const area_t *area = mcs51_area_of(a);
    uint32_t number;
    if (mcs51_as_number(b, &number) && number == 0 && (!area || area->space < SPACE_PAGED) &&
        (if_equal || a->count > 1)) {
        gather_bits(out, a);
        mcs51_put_jump(out, target, (mcs51_instruction_t){.mnemonic = if_equal ? MCS51_JZ : MCS51_JNZ});
        return;
    }
    label_t different = mcs51_new_label(out);
    for (unsigned index = 0; index < a->count; index++)
        jump_if_different(out, a->bytes[index], b->bytes[index], if_equal ? &different : target);
    if (if_equal) {
        JUMP(out, target, SJMP);
        mcs51_place_label(out, &different);
    }
}

static void jump_on_sign(emitter_t *out, bool if_set, label_t *target)
{
    mcs51_put_jump(out, target, (mcs51_instruction_t){if_set ? MCS51_JB : MCS51_JNB, {SIGN_ARG}});
}

static void jump_on_carry(emitter_t *out, bool if_set, label_t *target)
{
    mcs51_put_jump(out, target, (mcs51_instruction_t){.mnemonic = if_set ? MCS51_JC : MCS51_JNC});
}

/* Adding the limit's negative carries unless a is below it. With their sign bits flipped, signed values are
 * in unsigned order; the limit comes so flipped, and is not zero. */
static void branch_on_limit(emitter_t *out, operation_t *operands, uint32_t limit, bool if_below,
                            label_t *target)
{
    unsigned skipped = (unsigned)__builtin_ctz(limit) / 8, count = operands->a.count - skipped;
    value_t a = mcs51_slice(&operands->a, (int)skipped, count);
    value_t negative = mcs51_constant(-(limit >> 8 * skipped), count);
    mcs51_arrange(out, NULL, &a, NULL);
    if (count == 1 && byte_equals(negative.bytes[0], SIGN_BIT)) {
        mcs51_load_a(out, a.bytes[0]);
        jump_on_sign(out, if_below == operands->is_signed, target);
        return;
    }
    for (unsigned index = 0; index < count; index++) {
        mcs51_load_a(out, a.bytes[index]);
        if (operands->is_signed && index + 1 == count)
            mcs51_combine(out, MCS51_XRL, byte_constant(SIGN_BIT));
        mcs51_combine(out, index ? MCS51_ADDC : MCS51_ADD, negative.bytes[index]);
    }
    jump_on_carry(out, !if_below, target);
}

/* After a subtraction, leaves the sign of its true result in A's top bit. */
static void correct_sign(emitter_t *out, byte_t a_top, byte_t b_top)
{
    if (!byte_is_far(a_top)) {
        PUT(out, RRC, A_ARG);
        if (!byte_equals(a_top, 0))
            mcs51_combine(out, MCS51_XRL, a_top);
        if (!byte_equals(b_top, 0))
            mcs51_combine(out, MCS51_XRL, b_top);
        return;
    }
    label_t correct = mcs51_new_label(out);
    JUMP(out, &correct, JNB, mcs51_bit(MCS51_SFR_PSW + 2));
    PUT(out, CPL, A_ARG);
    mcs51_place_label(out, &correct);
}

/* On a < b, or with `or_equal` on a <= b. */
static void branch_on_order(emitter_t *out, operation_t *operands, bool or_equal, bool if_true,
                            label_t *target)
{
    if (should_swap(out, operands)) {
        swap_operands(operands);
        or_equal = !or_equal;
        if_true = !if_true;
    }
    unsigned count = operands->a.count;
    uint32_t top_bit = (uint32_t)SIGN_BIT << 8 * (count - 1), limit;
    if (mcs51_as_number(&operands->b, &limit)) {
        limit = ((operands->is_signed ? limit ^ top_bit : limit) + or_equal) & (top_bit | (top_bit - 1));
        if (limit)
            branch_on_limit(out, operands, limit, if_true, target);
        else if (or_equal == if_true)
            JUMP(out, target, SJMP);
        return;
    }
    mcs51_arrange(out, NULL, &operands->a, &operands->b);
    mcs51_put(out, &(mcs51_instruction_t){or_equal ? MCS51_SETB : MCS51_CLR, {CARRY_ARG}});
    for (unsigned index = 0; index < count; index++) {
        mcs51_load_a(out, operands->a.bytes[index]);
        mcs51_combine(out, MCS51_SUBB, operands->b.bytes[index]);
    }
    if (operands->is_signed) {
        correct_sign(out, operands->a.bytes[count - 1], operands->b.bytes[count - 1]);
        jump_on_sign(out, if_true, target);
    } else {
        jump_on_carry(out, if_true, target);
    }
}

void mcs51_branch(emitter_t *out, operation_t *operands, ir_condition_t condition, label_t *target)
{
    trim_equal_bytes(operands);
    if (condition == IR_EQ || condition == IR_NE)
        branch_on_equality(out, operands, condition == IR_EQ, target);
    else
        branch_on_order(out, operands, condition == IR_LE || condition == IR_GT,
                        condition == IR_LT || condition == IR_LE, target);
}
