/* Shifts. Whole bytes are simply moved. The bits that remain go through the carry if they are few, and
 * otherwise each byte is rotated and its two parts are masked into place. */
#include "bench/backend/mcs51/operations.h"

enum { BYTE_BITS = 8, MOST_BITS_THROUGH_CARRY = 2 };

typedef struct {
    value_t work; /* plain, and shifted in place */
    bool left, is_signed;
} shift_t;

static void rotate_a_left(emitter_t *out, unsigned bits)
{
    int rest = bits > BYTE_BITS / 2 ? (int)bits - BYTE_BITS : (int)bits;
    if (rest > 2 || rest < -2) {
        PUT(out, SWAP, A_ARG);
        rest = (int)bits - BYTE_BITS / 2;
    }
    for (; rest > 0; rest--)
        PUT(out, RL, A_ARG);
    for (; rest < 0; rest++)
        PUT(out, RR, A_ARG);
}

static void shift_a_once(emitter_t *out, const shift_t *shift)
{
    if (shift->left) {
        mcs51_combine(out, MCS51_ADD, byte_register(ACC));
        return;
    }
    if (shift->is_signed)
        PUT(out, MOV, CARRY_ARG, SIGN_ARG);
    else
        PUT(out, CLR, CARRY_ARG);
    PUT(out, RRC, A_ARG);
}

static void shift_once(emitter_t *out, const shift_t *shift)
{
    for (unsigned step = 0; step < shift->work.count; step++) {
        byte_t byte = shift->work.bytes[shift->left ? step : shift->work.count - 1 - step];
        mcs51_load_a(out, byte);
        if (step == 0)
            shift_a_once(out, shift);
        else
            mcs51_apply_to(out, shift->left ? MCS51_RLC : MCS51_RRC, byte_register(ACC));
        mcs51_store_a(out, byte);
    }
}

/* Starts at the end where bits are lost. Each later byte gives part of itself to the one before. */
static void shift_by_rotating(emitter_t *out, const shift_t *shift, unsigned bits)
{
    const value_t *work = &shift->work;
    byte_t staying = byte_constant(shift->left ? UINT8_MAX << bits : UINT8_MAX >> bits);
    for (unsigned step = 0; step < work->count; step++) {
        unsigned index = shift->left ? work->count - 1 - step : step;
        byte_t byte = work->bytes[index];
        if (mcs51_content(out, byte) == 0)
            continue;
        mcs51_load_a(out, byte);
        rotate_a_left(out, shift->left ? bits : BYTE_BITS - bits);
        if (step > 0)
            mcs51_store_a(out, byte);
        mcs51_combine(out, MCS51_ANL, staying);
        if (step > 0) {
            byte_t before = work->bytes[shift->left ? index + 1 : index - 1];
            mcs51_combine(out, MCS51_XCH, byte);
            mcs51_combine(out, MCS51_XRL, byte);
            if (mcs51_content(out, before) != 0)
                mcs51_combine(out, MCS51_ORL, before);
            byte = before;
        }
        mcs51_store_a(out, byte);
    }
    if (shift->is_signed) {
        unsigned sign = 0x80U >> bits;
        mcs51_load_a(out, work->bytes[work->count - 1]);
        mcs51_combine(out, MCS51_XRL, byte_constant(sign));
        mcs51_combine(out, MCS51_ADD, byte_constant(-sign));
        mcs51_store_a(out, work->bytes[work->count - 1]);
    }
}

/* Seven places are one place the other way, with each byte put down where its neighbour was. */
static void shift_by_seven(emitter_t *out, const shift_t *shift)
{
    const value_t *work = &shift->work;
    mcs51_mnemonic_t rotate = shift->left ? MCS51_RRC : MCS51_RLC;
    byte_t vacated = {0};
    for (unsigned step = 0; step < work->count; step++) {
        byte_t byte = work->bytes[shift->left ? work->count - 1 - step : step];
        mcs51_load_a(out, byte);
        mcs51_apply_to(out, rotate, byte_register(ACC));
        if (step > 0)
            mcs51_store_a(out, vacated);
        vacated = byte;
    }
    if (shift->is_signed) {
        mcs51_combine(out, MCS51_SUBB, byte_register(ACC));
    } else {
        mcs51_load_a(out, byte_constant(0));
        mcs51_apply_to(out, rotate, byte_register(ACC));
    }
    mcs51_store_a(out, vacated);
}

static void shift_bits(emitter_t *out, shift_t *shift, unsigned bits)
{
    value_t *work = &shift->work;
    /* Of the zeros at the top, only one can receive bits, and only from the left. */
    while (work->count > 1 && mcs51_content(out, work->bytes[work->count - 1]) == 0 &&
           (!shift->left || mcs51_content(out, work->bytes[work->count - 2]) == 0)) {
        work->count--;
        shift->is_signed = false;
    }
    bool rotating_is_short = mcs51_content(out, work->bytes[work->count - 1]) == 0 ||
                             (work->count == 1 && !shift->left && !shift->is_signed);
    if (bits == BYTE_BITS - 1 && work->count > 1)
        shift_by_seven(out, shift);
    else if (bits > (rotating_is_short ? 1 : MOST_BITS_THROUGH_CARRY))
        shift_by_rotating(out, shift, bits);
    else
        for (unsigned done = 0; done < bits; done++)
            shift_once(out, shift);
}

static void fill_with_sign(emitter_t *out, const value_t *work, byte_t top, unsigned first)
{
    mcs51_load_a(out, top);
    PUT(out, RLC, A_ARG);
    mcs51_combine(out, MCS51_SUBB, byte_register(ACC));
    for (unsigned index = first; index < work->count; index++)
        mcs51_store_a(out, work->bytes[index]);
}

static void shift_by_constant(emitter_t *out, const operation_t *operation, shift_t *shift, unsigned count)
{
    const value_t work = shift->work;
    unsigned width = work.count * BYTE_BITS;
    count = MIN(count, shift->is_signed ? width - 1 : width);
    int whole = (int)(count / BYTE_BITS);
    unsigned moving = work.count - (unsigned)whole;
    value_t moved = mcs51_slice(&operation->a, shift->left ? -whole : whole, work.count);
    mcs51_move(out, &work, &moved);
    if (shift->is_signed && count == width - 1) {
        fill_with_sign(out, &work, work.bytes[0], 0);
        return;
    }
    shift->work = mcs51_slice(&work, shift->left ? whole : 0, moving);
    if (moving)
        shift_bits(out, shift, count % BYTE_BITS);
    if (shift->is_signed && whole)
        fill_with_sign(out, &work, work.bytes[moving - 1], moving);
}

/* R0 counts. A single byte stays in A throughout. */
static void shift_by_variable(emitter_t *out, operation_t *operation, shift_t *shift)
{
    const value_t work = shift->work;
    byte_t counter = byte_register(R0);
    if (mcs51_same_place(operation->b.bytes[0], work.bytes[0]) || mcs51_area_of(&operation->b) ||
        mcs51_registers_of(&operation->b) & mcs51_registers_of(&work)) {
        value_t count = mcs51_take(out, 1);
        mcs51_move(out, &count, &operation->b);
        operation->b = count;
    }
    mcs51_move(out, &work, &operation->a);
    mcs51_copy(out, counter, operation->b.bytes[0]);
    mcs51_apply_to(out, MCS51_INC, counter);
    if (work.count == 1)
        mcs51_load_a(out, work.bytes[0]);
    label_t loop = mcs51_new_label(out), test = mcs51_new_label(out);
    loop.heads_loop = true;
    JUMP(out, &test, SJMP);
    mcs51_place_label(out, &loop);
    if (work.count == 1)
        shift_a_once(out, shift);
    else
        shift_once(out, shift);
    mcs51_place_label(out, &test);
    JUMP(out, &loop, DJNZ, mcs51_register(R0));
    if (work.count == 1)
        mcs51_store_a(out, work.bytes[0]);
}

void mcs51_shift(emitter_t *out, operation_t *operation, bool left)
{
    shift_t shift = {mcs51_workspace(out, &operation->result, 0), left, operation->is_signed && !left};
    const value_t work = shift.work;
    uint32_t count;
    if (mcs51_as_number(&operation->b, &count))
        shift_by_constant(out, operation, &shift, count);
    else
        shift_by_variable(out, operation, &shift);
    mcs51_deliver(out, &operation->result, &work);
}
