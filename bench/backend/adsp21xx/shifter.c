/* Shifts and widening. The shifter places one word anywhere in the 32 bits of SR, and can OR in a second. */
#include "bench/backend/adsp21xx/function.h"

enum { BY_SE = INT16_MAX };

/* `count` is positive to the left, or BY_SE. */
static void shift_word(function_t *function, int which, word_t word, int count)
{
    adsp_register_t x = adsp21xx_bring(function, word, SET_SHIFTER_X, ADSP_AR);
    adsp_emit(function->unit, count == BY_SE
                                  ? adsp_compute(ADSP_SR0, (adsp_function_t)which, x, ADSP_SE)
                                  : adsp_compute_constant(ADSP_SR0, (adsp_function_t)which, x, count));
}

static void shift_long(function_t *function, int high_shift, value_t value, int count)
{
    const int low_shift = ADSP_LSHIFT + ADSP_SHIFT_LO;
    word_t low = value.words[0], high = value.words[1];
    if (count != BY_SE && count >= 16) {
        shift_word(function, low_shift, low, count);
    } else if (count <= -16) {
        shift_word(function, high_shift, high, count);
    } else if (word_is_in(high, SET_SR)) {
        if (word_is_in(low, SET_SR))
            low = word_in(adsp21xx_bring(function, low, 0, ADSP_AR));
        shift_word(function, high_shift, high, count);
        shift_word(function, low_shift + ADSP_SHIFT_OR, low, count);
    } else {
        shift_word(function, low_shift, low, count);
        shift_word(function, high_shift + ADSP_SHIFT_OR, high, count);
    }
}

/* NORM shifts the other way, which saves negating the count where zeros come in. */
static int set_count(function_t *function, const ir_instruction_t *instruction, int which)
{
    word_t count = adsp21xx_value(function, instruction->b).words[0];
    if (instruction->op == IR_SHIFT_RIGHT && which == ADSP_LSHIFT && instruction->result.bytes == 2) {
        which = ADSP_NORM;
    } else if (instruction->op == IR_SHIFT_RIGHT) {
        adsp21xx_negate_into_ar(function, count);
        count = word_in(ADSP_AR);
    }
    adsp21xx_move(function, word_in(ADSP_SE), count);
    return which;
}

void adsp21xx_shift(function_t *function, const ir_instruction_t *instruction)
{
    value_t result = adsp21xx_value(function, instruction->result),
            a = adsp21xx_value(function, instruction->a);
    bool leftward = instruction->op == IR_SHIFT_LEFT;
    int which = !leftward && instruction->is_signed ? ADSP_ASHIFT : ADSP_LSHIFT, count = BY_SE;
    if (instruction->b.kind == IR_CONSTANT)
        count = (int)MIN(instruction->b.value, 32) * (leftward ? 1 : -1);
    else
        which = set_count(function, instruction, which);

    value_t shifted = value_in(2, ADSP_SR0, ADSP_SR1);
    if (a.count == 2 && count == 16) {
        shifted = (value_t){2, {word_number(0), a.words[0]}};
    } else if (a.count == 2 && count == -16 && which == ADSP_LSHIFT) {
        shifted = (value_t){2, {a.words[1], word_number(0)}};
    } else if (a.count == 2) {
        shift_long(function, which, a, count);
    } else if (word_is_in(result.words[0], SET_OF(SR1)) && which != ADSP_NORM) {
        shift_word(function, which, a.words[0], count);
        return;
    } else {
        shift_word(function, which + ADSP_SHIFT_LO, a.words[0], count);
    }
    adsp21xx_move_value(function, result, shifted);
}

void adsp21xx_extend(function_t *function, const ir_instruction_t *instruction)
{
    value_t wide = {2, {adsp21xx_value(function, instruction->a).words[0], word_number(0)}};
    if (instruction->is_signed) {
        shift_word(function, ADSP_ASHIFT + ADSP_SHIFT_LO, wide.words[0], 0);
        wide = value_in(2, ADSP_SR0, ADSP_SR1);
    }
    adsp21xx_move_value(function, adsp21xx_value(function, instruction->result), wide);
}
