/* Sums, differences, bitwise operations and the products and quotients that are short enough to be in line.
 * Each goes byte by byte and does nothing for a byte whose outcome is known. */
#include "bench/backend/mcs51/operations.h"

/* The higher the rank, the better a value does as the operand that is loaded into A. */
static int rank_as_first(emitter_t *out, const value_t *value)
{
    const area_t *area = mcs51_area_of(value);
    if (area && area->space >= SPACE_PAGED)
        return 3;
    if (value->bytes[0].kind == BYTE_CONSTANT)
        return 0;
    return mcs51_is_in_a(out, value->bytes[0]) ? 2 : 1;
}

static void commute_if_better(emitter_t *out, operation_t *operation)
{
    if (rank_as_first(out, &operation->b) <= rank_as_first(out, &operation->a))
        return;
    value_t first = operation->b;
    operation->b = operation->a;
    operation->a = first;
}

/* A = a combined with b, in whichever order is shorter. */
static void combine_either_way(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t a, byte_t b)
{
    bool swapped = !byte_is_far(a) && !mcs51_is_in_a(out, a) && (byte_equals(b, 0) || mcs51_is_in_a(out, b));
    mcs51_load_a(out, swapped ? b : a);
    mcs51_combine(out, mnemonic, swapped ? a : b);
}

static bool is_in_place(const value_t *result, const value_t *a)
{
    for (unsigned index = 0; index < result->count; index++)
        if (!mcs51_same_place(result->bytes[index], a->bytes[index]) || byte_is_far(a->bytes[index]))
            return false;
    return true;
}

/* INC and DEC set no flags, so a carry shows as a byte that has wrapped. */
static void count_in_place(emitter_t *out, const value_t *value, bool up)
{
    label_t done = mcs51_new_label(out);
    for (unsigned index = 0; index < value->count; index++) {
        byte_t byte = value->bytes[index];
        bool is_last = index + 1 == value->count, compares = byte_is_rn(byte) || !byte_is_direct(byte);
        if (!is_last && !compares && !up)
            mcs51_load_a(out, byte);
        mcs51_apply_to(out, up ? MCS51_INC : MCS51_DEC, byte);
        if (is_last)
            break;
        if (compares) {
            JUMP(out, &done, CJNE, mcs51_reach(out, byte), mcs51_immediate(asm_number(up ? 0 : UINT8_MAX)));
        } else {
            if (up)
                mcs51_load_a(out, byte);
            JUMP(out, &done, JNZ);
        }
    }
    mcs51_place_label(out, &done);
}

static uint32_t all_ones(unsigned bytes)
{
    return UINT32_MAX >> 8 * (MAX_VALUE_BYTES - bytes);
}

/* Only a pointer has three bytes. The third is its tag, which takes no part in a sum and is copied. */
static value_t without_tag(const value_t *value)
{
    return mcs51_slice(value, 0, value->count == TAGGED_BYTES ? TAGGED_BYTES - 1 : value->count);
}

static void finish_sum(emitter_t *out, const operation_t *operation, const value_t *written)
{
    byte_t tag = operation->a.bytes[TAGGED_BYTES - 1];
    if (written->count == TAGGED_BYTES && !mcs51_same_place(written->bytes[TAGGED_BYTES - 1], tag))
        mcs51_copy(out, written->bytes[TAGGED_BYTES - 1], tag);
    mcs51_deliver(out, &operation->result, written);
}

/* Adds 1 or -1 without the carry, where that is possible and pays. */
static bool try_counting(emitter_t *out, const operation_t *operation, const value_t *result)
{
    uint32_t step;
    value_t b = without_tag(&operation->b);
    if (!mcs51_as_number(&b, &step) || (step != 1 && step != all_ones(result->count)))
        return false;
    const value_t *whole = mcs51_is_plain(result) ? result : &operation->result;
    if (is_in_place(whole, &operation->a) && !(operation->is_wanted_in_a && result->count == 1)) {
        count_in_place(out, result, step == 1);
        return true;
    }
    if (result->count > 1)
        return false;
    mcs51_load_a(out, operation->a.bytes[0]);
    mcs51_apply_to(out, step == 1 ? MCS51_INC : MCS51_DEC, byte_register(ACC));
    mcs51_store_a(out, result->bytes[0]);
    return true;
}

void mcs51_sum(emitter_t *out, operation_t *operation)
{
    if (operation->result.count != TAGGED_BYTES)
        commute_if_better(out, operation);
    value_t written = mcs51_arrange(out, &operation->result, &operation->a, &operation->b);
    value_t result = without_tag(&written);
    bool counted = try_counting(out, operation, &result), carries = false;
    for (unsigned index = 0; !counted && index < result.count; index++) {
        byte_t a = operation->a.bytes[index], b = operation->b.bytes[index];
        if (!carries && (byte_equals(a, 0) || byte_equals(b, 0))) {
            mcs51_copy(out, result.bytes[index], byte_equals(a, 0) ? b : a);
            continue;
        }
        if (byte_equals(a, 0) && byte_equals(b, 0)) {
            mcs51_load_a(out, a);
            PUT(out, RLC, A_ARG);
        } else {
            combine_either_way(out, carries ? MCS51_ADDC : MCS51_ADD, a, b);
        }
        mcs51_store_a(out, result.bytes[index]);
        carries = !byte_equals(a, 0) || !byte_equals(b, 0);
    }
    finish_sum(out, operation, &written);
}

void mcs51_difference(emitter_t *out, operation_t *operation)
{
    uint32_t number;
    if (mcs51_as_number(&operation->b, &number)) {
        operation->b = mcs51_constant(-number, operation->b.count);
        mcs51_sum(out, operation);
        return;
    }
    value_t written = mcs51_arrange(out, &operation->result, &operation->a, &operation->b);
    value_t result = without_tag(&written);
    PUT(out, CLR, CARRY_ARG);
    for (unsigned index = 0; index < result.count; index++) {
        mcs51_load_a(out, operation->a.bytes[index]);
        mcs51_combine(out, MCS51_SUBB, operation->b.bytes[index]);
        mcs51_store_a(out, result.bytes[index]);
    }
    finish_sum(out, operation, &written);
}

/* Gives the outcome if one byte, `known`, settles it. */
static bool settles(mcs51_mnemonic_t mnemonic, byte_t known, byte_t other, byte_t *outcome)
{
    unsigned neutral = mnemonic == MCS51_ANL ? UINT8_MAX : 0;
    *outcome = byte_equals(known, neutral) ? other : known;
    return byte_equals(known, neutral) || (mnemonic != MCS51_XRL && byte_equals(known, neutral ^ UINT8_MAX));
}

static void combine_bytes(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t result, byte_t a, byte_t b,
                          bool is_wanted_in_a)
{
    byte_t outcome;
    bool in_place =
        mcs51_same_place(result, a) && byte_is_direct(a) && !is_wanted_in_a && !mcs51_is_in_a(out, a);
    if (settles(mnemonic, b, a, &outcome) || settles(mnemonic, a, b, &outcome)) {
        mcs51_copy(out, result, outcome);
    } else if (mnemonic == MCS51_XRL && byte_equals(b, UINT8_MAX)) {
        mcs51_load_a(out, a);
        PUT(out, CPL, A_ARG);
        mcs51_store_a(out, result);
    } else if (in_place && b.kind == BYTE_CONSTANT) {
        mcs51_apply(out, mnemonic, result, b);
    } else if (in_place) {
        mcs51_load_a(out, b);
        mcs51_apply(out, mnemonic, result, byte_register(ACC));
    } else {
        combine_either_way(out, mnemonic, a, b);
        mcs51_store_a(out, result);
    }
}

void mcs51_logic(emitter_t *out, operation_t *operation, mcs51_mnemonic_t mnemonic)
{
    commute_if_better(out, operation);
    value_t result = mcs51_arrange(out, &operation->result, &operation->a, &operation->b);
    for (unsigned index = 0; index < result.count; index++) {
        byte_t a = operation->a.bytes[index], b = operation->b.bytes[index];
        bool swapped =
            mcs51_same_place(result.bytes[index], b) && byte_is_in(b, SPACE_DIRECT) && !byte_is_far(a);
        combine_bytes(out, mnemonic, result.bytes[index], swapped ? b : a, swapped ? a : b,
                      operation->is_wanted_in_a);
    }
    mcs51_deliver(out, &operation->result, &result);
}

void mcs51_extend_sign(emitter_t *out, const value_t *result, value_t a)
{
    value_t written = mcs51_arrange(out, result, &a, NULL);
    for (unsigned index = 0; index < written.count; index++) {
        if (index + 1 < a.count) {
            mcs51_copy(out, written.bytes[index], a.bytes[index]);
            continue;
        }
        if (index + 1 == a.count) {
            mcs51_load_a(out, a.bytes[index]);
        } else if (index == a.count) {
            PUT(out, RLC, A_ARG);
            mcs51_combine(out, MCS51_SUBB, byte_register(ACC));
        }
        mcs51_store_a(out, written.bytes[index]);
    }
    mcs51_deliver(out, result, &written);
}

/* MUL or DIV. */
static void apply_to_pair(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t a, byte_t b)
{
    mcs51_copy(out, byte_register(B), b);
    mcs51_load_a(out, a);
    mcs51_put(out, &(mcs51_instruction_t){mnemonic, {MCS51_ARG(AB)}});
}

static void multiply_bytes(emitter_t *out, byte_t a, byte_t b)
{
    bool swapped = mcs51_is_in_a(out, b) && !byte_is_far(a);
    apply_to_pair(out, MCS51_MUL, swapped ? b : a, swapped ? a : b);
}

/* Adds the low byte of a product to the sum, which is zero or in R0. */
static void add_cross_product(emitter_t *out, byte_t *sum, byte_t a, byte_t b)
{
    if (byte_equals(a, 0) || byte_equals(b, 0))
        return;
    if (byte_equals(b, 1))
        mcs51_load_a(out, a);
    else
        multiply_bytes(out, a, b);
    if (!byte_equals(*sum, 0))
        mcs51_combine(out, MCS51_ADD, *sum);
    *sum = byte_register(R0);
    mcs51_store_a(out, *sum);
}

/* The operands are widened to the result's size, and made plain. */
static void widen_factor(emitter_t *out, const operation_t *operation, value_t *factor)
{
    uint32_t number;
    if (!operation->is_signed || factor->count >= operation->result.count) {
        *factor = mcs51_slice(factor, 0, operation->result.count);
        mcs51_fetch(out, factor, 0);
    } else if (mcs51_as_number(factor, &number)) {
        *factor = mcs51_constant((uint32_t)(int8_t)number, operation->result.count);
    } else {
        value_t wide = mcs51_take(out, operation->result.count);
        mcs51_extend_sign(out, &wide, *factor);
        *factor = wide;
    }
}

void mcs51_product(emitter_t *out, operation_t *operation)
{
    widen_factor(out, operation, &operation->b);
    widen_factor(out, operation, &operation->a);
    const byte_t *a = operation->a.bytes, *b = operation->b.bytes;
    value_t result = mcs51_workspace(out, &operation->result, 0);
    byte_t cross = byte_constant(0);
    if (result.count == 2) {
        add_cross_product(out, &cross, a[1], b[0]);
        add_cross_product(out, &cross, a[0], b[1]);
    }
    multiply_bytes(out, a[0], b[0]);
    mcs51_store_a(out, result.bytes[0]);
    if (result.count == 2 && byte_equals(cross, 0)) {
        mcs51_copy(out, result.bytes[1], byte_register(B));
    } else if (result.count == 2) {
        combine_either_way(out, MCS51_ADD, byte_register(B), cross);
        mcs51_store_a(out, result.bytes[1]);
    }
    mcs51_deliver(out, &operation->result, &result);
}

void mcs51_quotient(emitter_t *out, operation_t *operation, bool remainder)
{
    value_t result = mcs51_arrange(out, &operation->result, &operation->a, &operation->b);
    apply_to_pair(out, MCS51_DIV, operation->a.bytes[0], operation->b.bytes[0]);
    mcs51_copy(out, result.bytes[0], byte_register(remainder ? B : ACC));
    mcs51_deliver(out, &operation->result, &result);
}
