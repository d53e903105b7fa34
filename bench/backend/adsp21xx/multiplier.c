/* Products, sums of products and division. The multiplier is in integer mode throughout. */
#include "bench/backend/adsp21xx/function.h"

enum { BOTH_UNSIGNED = ADSP_X_UNSIGNED + ADSP_Y_UNSIGNED };

static void multiply(function_t *function, int which, adsp_register_t x, adsp_register_t y)
{
    adsp_emit(function->unit, adsp_compute(ADSP_MR0, (adsp_function_t)which, x, y));
}

static adsp_register_t place_operand(function_t *function, moves_t *moves, word_t word, register_set_t set,
                                     adsp_register_t scratch)
{
    if (word_is_in(word, set))
        return word.reg;
    *VECTOR_ADD(function->arena, *moves) = (word_move_t){word_in(scratch), word};
    return scratch;
}

/* A product of two words. Any moves that are given fill MR first. */
static void multiply_words(function_t *function, int which, const ir_instruction_t *product, moves_t moves)
{
    register_set_t x_set = which == ADSP_MULTIPLY ? SET_MAC_X : SET_MAC_X & ~SET_MR;
    word_t a = adsp21xx_value(function, product->a).words[0],
           b = adsp21xx_value(function, product->b).words[0];
    bool turned =
        word_is_in(b, x_set) + word_is_in(a, SET_MAC_Y) > word_is_in(a, x_set) + word_is_in(b, SET_MAC_Y);
    adsp_register_t x = place_operand(function, &moves, turned ? b : a, x_set, ADSP_AR);
    adsp_register_t y =
        word_same(a, b) ? x : place_operand(function, &moves, turned ? a : b, SET_MAC_Y, ADSP_MY0);
    adsp21xx_move_all(function, moves);
    multiply(function, which + (product->result.bytes == 4 && !product->is_signed ? BOTH_UNSIGNED : 0), x, y);
}

/* The cross products reach only the high word. */
static void multiply_longs(function_t *function, value_t a, value_t b)
{
    moves_t moves = {0};
    bool b_is_short = word_equals(b.words[1], 0);
    adsp21xx_add_moves(function, &moves, value_in(2, ADSP_SR0, ADSP_SR1), a);
    adsp21xx_add_moves(function, &moves, value_in(b_is_short ? 1 : 2, ADSP_MY0, ADSP_MY1), b);
    adsp21xx_move_all(function, moves);
    multiply(function, ADSP_MULTIPLY, ADSP_SR1, ADSP_MY0);
    if (!b_is_short)
        multiply(function, ADSP_ADD_PRODUCT, ADSP_SR0, ADSP_MY1);
    adsp21xx_move(function, word_in(ADSP_MR1), word_in(ADSP_MR0));
    adsp21xx_move(function, word_in(ADSP_MR0), word_number(0));
    multiply(function, ADSP_ADD_PRODUCT + BOTH_UNSIGNED, ADSP_SR0, ADSP_MY0);
}

static void take_result(function_t *function, const ir_instruction_t *instruction, adsp_register_t low,
                        adsp_register_t high)
{
    adsp21xx_move_value(function, adsp21xx_value(function, instruction->result), value_in(2, low, high));
}

void adsp21xx_multiply(function_t *function, const ir_instruction_t *instruction)
{
    if (instruction->a.bytes == 4)
        multiply_longs(function, adsp21xx_value(function, instruction->a),
                       adsp21xx_value(function, instruction->b));
    else
        multiply_words(function, ADSP_MULTIPLY, instruction, (moves_t){0});
    take_result(function, instruction, ADSP_MR0, ADSP_MR1);
}

void adsp21xx_accumulate(function_t *function, const ir_instruction_t *sum)
{
    const ir_instruction_t *product = sum - 1;
    value_t total = adsp21xx_value(function, ir_same(sum->a, product->result) ? sum->b : sum->a);
    moves_t moves = {0};
    adsp21xx_add_moves(function, &moves, value_in(total.count, ADSP_MR0, ADSP_MR1), total);
    multiply_words(function, sum->op == IR_ADD ? ADSP_ADD_PRODUCT : ADSP_SUBTRACT_PRODUCT, product, moves);
    take_result(function, sum, ADSP_MR0, ADSP_MR1);
}

/* n / d is n * factor >> (16 + shift), plus 1 if n is negative. */
typedef struct {
    uint32_t factor; /* 0 if no 16-bit factor is exact for every n */
    int shift;
} reciprocal_t;

/* After Granlund and Montgomery: the factor's excess, times the largest n, must stay below one. */
static reciprocal_t reciprocal_of(const ir_instruction_t *division)
{
    uint32_t divisor = division->b.value;
    if (division->b.kind != IR_CONSTANT || division->b.bytes != 2 || divisor < 2 || divisor > INT16_MAX)
        return (reciprocal_t){0};
    for (int shift = 0; 1U << shift < divisor; shift++) {
        uint32_t one = 1U << (16 + shift), factor = one / divisor + 1;
        if (factor <= UINT16_MAX && factor * divisor - one <= 1U << (shift + division->is_signed))
            return (reciprocal_t){factor, shift};
    }
    return (reciprocal_t){0};
}

static void divide_by_constant(function_t *function, const ir_instruction_t *instruction,
                               reciprocal_t reciprocal)
{
    asm_unit_t *unit = function->unit;
    bool is_signed = instruction->is_signed;
    word_t dividend = adsp21xx_value(function, instruction->a).words[0];
    adsp_register_t x = adsp21xx_bring(function, dividend, SET_MAC_X, ADSP_AR), quotient = ADSP_MR1;
    adsp21xx_move(function, word_in(ADSP_AY0), word_in(x));
    adsp21xx_move(function, word_in(ADSP_MY0), word_number((int32_t)reciprocal.factor));
    multiply(function, ADSP_MULTIPLY + (is_signed ? ADSP_Y_UNSIGNED : BOTH_UNSIGNED), x, ADSP_MY0);
    if (reciprocal.shift) {
        adsp_function_t shift = (adsp_function_t)((is_signed ? ADSP_ASHIFT : ADSP_LSHIFT) + ADSP_SHIFT_LO);
        adsp_emit(unit, adsp_compute_constant(ADSP_SR0, shift, quotient, -reciprocal.shift));
        quotient = ADSP_SR0;
    }
    if (is_signed) {
        adsp_emit(unit, adsp_compute(ADSP_AR, ADSP_X_PLUS_Y, quotient, ADSP_ZERO));
        adsp_emit(unit, adsp_if(ADSP_IF_LT, adsp_compute_constant(ADSP_AR, ADSP_X_PLUS_Y, ADSP_AR, 1)));
        quotient = ADSP_AR;
    }
    if (instruction->op == IR_REMAINDER) {
        adsp21xx_move(function, word_in(ADSP_MY0), word_number((int32_t)instruction->b.value));
        multiply(function, ADSP_MULTIPLY, quotient, ADSP_MY0);
        adsp_emit(unit, adsp_compute(ADSP_AR, ADSP_Y_MINUS_X, ADSP_MR0, ADSP_AY0));
    }
    take_result(function, instruction, instruction->op == IR_REMAINDER ? ADSP_AR : quotient, ADSP_ZERO);
}

static asm_value_t routine_of(function_t *function, const ir_instruction_t *division)
{
    static const char *const names[2][2] = {{"__divide_unsigned", "__divide_signed"},
                                            {"__divide_long_unsigned", "__divide_long_signed"}};
    return codegen_runtime(function->gen, names[division->a.bytes == 4][division->is_signed]);
}

static register_set_t routine_inputs(const ir_instruction_t *division)
{
    return division->a.bytes == 4 ? SET_SR | SET_OF(AX0) | SET_OF(AX1) : SET_OF(AR) | SET_OF(SR0);
}

static register_set_t routine_writes(function_t *function, const ir_instruction_t *division)
{
    return asm_routine_writes(function->unit, routine_of(function, division).symbol) & SET_WORKING;
}

register_set_t adsp21xx_division_clobbers(function_t *function, const ir_instruction_t *instruction)
{
    register_set_t by_multiplying = SET_MR | SET_OF(MY0);
    if (reciprocal_of(instruction).factor)
        return by_multiplying | SET_SR;
    return routine_inputs(instruction) | routine_writes(function, instruction) |
           (instruction->op == IR_REMAINDER ? by_multiplying : 0);
}

void adsp21xx_divide(function_t *function, const ir_instruction_t *instruction)
{
    reciprocal_t reciprocal = reciprocal_of(instruction);
    if (reciprocal.factor) {
        divide_by_constant(function, instruction, reciprocal);
        return;
    }
    value_t a = adsp21xx_value(function, instruction->a), b = adsp21xx_value(function, instruction->b);
    bool is_long = a.count == 2, multiplies_back = !is_long && instruction->op == IR_REMAINDER;
    moves_t moves = {0};
    adsp21xx_add_moves(function, &moves, value_in(a.count, is_long ? ADSP_SR0 : ADSP_AR, ADSP_SR1), a);
    adsp21xx_add_moves(function, &moves, value_in(b.count, is_long ? ADSP_AX0 : ADSP_SR0, ADSP_AX1), b);
    adsp21xx_move_all(function, moves);
    if (multiplies_back) {
        adsp21xx_move(function, word_in(ADSP_MR0), word_in(ADSP_AR));
        adsp21xx_move(function, word_in(ADSP_MY0), word_in(ADSP_SR0));
    }
    adsp21xx_note(function,
                  adsp_emit_with(function->unit, adsp_do(ADSP_DO_CALL), routine_of(function, instruction)),
                  (transfer_note_t){.reads = routine_inputs(instruction),
                                    .writes = routine_writes(function, instruction)});
    if (multiplies_back)
        multiply(function, ADSP_SUBTRACT_PRODUCT, ADSP_AR, ADSP_MY0);
    if (instruction->op == IR_REMAINDER)
        take_result(function, instruction, ADSP_MR0, ADSP_MR1);
    else
        take_result(function, instruction, is_long ? ADSP_SR0 : ADSP_AR, ADSP_SR1);
}
