/* Sums, logic and comparisons. The ALU takes one X and one Y register, or as Y a power of two or its
 * complement. Every function that is used here exists both ways round, so operands go where they fit best. */
#include "bench/backend/adsp21xx/function.h"

/* `a op b` with a as X, and with a as Y. */
typedef struct {
    adsp_function_t straight, turned;
} operation_t;

static const operation_t plus = {ADSP_X_PLUS_Y, ADSP_X_PLUS_Y};
static const operation_t plus_carry = {ADSP_X_PLUS_Y_CARRY, ADSP_X_PLUS_Y_CARRY};
static const operation_t minus = {ADSP_X_MINUS_Y, ADSP_Y_MINUS_X};
static const operation_t minus_borrow = {ADSP_X_MINUS_Y_BORROW, ADSP_Y_MINUS_X_BORROW};

static bool is_built_in(word_t word)
{
    return word_equals(word, 0) ||
           (word_is_number(word) && adsp_is_alu_constant((uint16_t)word.value.addend));
}

static unsigned moves_needed(word_t x, word_t y)
{
    return !word_is_in(x, SET_ALU_X) + !(word_is_in(y, SET_ALU_Y) || is_built_in(y));
}

static void compute_as(function_t *function, adsp_register_t result, adsp_function_t which, word_t x,
                       word_t y)
{
    if (word_is_in(y, SET_OF(AR)))
        y = word_in(adsp21xx_bring(function, y, SET_ALU_Y, ADSP_AY0));
    adsp_register_t x_register = adsp21xx_bring(function, x, SET_ALU_X, ADSP_AR);
    if (word_equals(y, 0))
        adsp_emit(function->unit, adsp_compute(result, which, x_register, ADSP_ZERO));
    else if (is_built_in(y))
        adsp_emit(function->unit, adsp_compute_constant(result, which, x_register, y.value.addend));
    else
        adsp_emit(function->unit,
                  adsp_compute(result, which, x_register, adsp21xx_bring(function, y, SET_ALU_Y, ADSP_AY0)));
}

/* The function of one Y register that does the work, flags and all, if there is one. */
static adsp_function_t function_of_y(operation_t operation, word_t a, word_t b)
{
    if (word_is_in(a, SET_ALU_Y) && operation.straight == ADSP_X_PLUS_Y && word_equals(b, 1))
        return ADSP_Y_PLUS_1;
    if (word_is_in(b, SET_ALU_Y) && operation.straight == ADSP_X_MINUS_Y && word_equals(a, 0))
        return ADSP_MINUS_Y;
    return ADSP_NO_FUNCTION;
}

/* x + k sets the same flags as x - (-k), and x + k + C the same as x - ~k + C - 1. */
static void prefer_built_in(operation_t *operation, word_t *b)
{
    if (!word_is_number(*b) || is_built_in(*b))
        return;
    bool adds = operation->straight == ADSP_X_PLUS_Y || operation->straight == ADSP_X_PLUS_Y_CARRY;
    bool carries = operation->straight == ADSP_X_PLUS_Y_CARRY || operation->straight == ADSP_X_MINUS_Y_BORROW;
    word_t opposite = word_number(carries ? ~b->value.addend : -b->value.addend);
    if ((adds || carries || operation->straight == ADSP_X_MINUS_Y) && is_built_in(opposite)) {
        *operation = adds ? (carries ? minus_borrow : minus) : (carries ? plus_carry : plus);
        *b = opposite;
    }
}

static void compute(function_t *function, adsp_register_t result, operation_t operation, word_t a, word_t b)
{
    prefer_built_in(&operation, &b);
    adsp_function_t of_y = function_of_y(operation, a, b);
    if (of_y != ADSP_NO_FUNCTION)
        adsp_emit(function->unit,
                  adsp_compute(result, of_y, ADSP_ZERO, a.kind == WORD_REGISTER ? a.reg : b.reg));
    else if (moves_needed(b, a) < moves_needed(a, b))
        compute_as(function, result, operation.turned, b, a);
    else
        compute_as(function, result, operation.straight, a, b);
}

static void compute_one(function_t *function, adsp_register_t result, adsp_function_t of_x,
                        adsp_function_t of_y, word_t word)
{
    if (word_is_in(word, SET_ALU_Y))
        adsp_emit(function->unit, adsp_compute(result, of_y, ADSP_ZERO, word.reg));
    else
        compute_as(function, result, of_x, word, word_number(0));
}

void adsp21xx_negate_into_ar(function_t *function, word_t word)
{
    compute(function, ADSP_AR, minus, word_number(0), word);
}

static operation_t operation_of(ir_op_t op)
{
    switch (op) {
    case IR_ADD: return plus;
    case IR_SUBTRACT: return minus;
    case IR_AND: return (operation_t){ADSP_X_AND_Y, ADSP_X_AND_Y};
    case IR_OR: return (operation_t){ADSP_X_OR_Y, ADSP_X_OR_Y};
    default: return (operation_t){ADSP_X_XOR_Y, ADSP_X_XOR_Y};
    }
}

/* One word of a result, when no carry comes in. Gives where it is: in `result`, or in an operand. */
static word_t compute_word(function_t *function, adsp_register_t result, ir_op_t op, word_t a, word_t b)
{
    if (word_equals(b, op == IR_AND ? -1 : 0))
        return a;
    if ((op == IR_AND && word_equals(b, 0)) || (op == IR_OR && word_equals(b, -1)))
        return b;
    if (op == IR_XOR && word_equals(b, -1))
        compute_one(function, result, ADSP_NOT_X, ADSP_NOT_Y, a);
    else
        compute(function, result, operation_of(op), a, b);
    return word_in(result);
}

static void compute_long(function_t *function, ir_op_t op, value_t result, value_t a, value_t b)
{
    /* The low word waits in AF if its home still holds a high word. */
    bool waits = word_same(result.words[0], a.words[1]) || word_same(result.words[0], b.words[1]);
    word_t low = compute_word(function, waits ? ADSP_AF : ADSP_AR, op, a.words[0], b.words[0]);
    bool carries = op <= IR_SUBTRACT && !word_equals(b.words[0], 0);
    if (!waits) {
        adsp21xx_move(function, result.words[0], low);
        low = result.words[0];
    }

    word_t high = word_in(ADSP_AR);
    if (carries)
        compute(function, ADSP_AR, op == IR_ADD ? plus_carry : minus_borrow, a.words[1], b.words[1]);
    else
        high = compute_word(function, ADSP_AR, op, a.words[1], b.words[1]);
    if (word_is_in(low, SET_OF(AF))) {
        adsp21xx_move(function, result.words[1], high);
        adsp_emit(function->unit, adsp_compute(ADSP_AR, ADSP_PASS_Y, ADSP_ZERO, ADSP_AF));
        adsp21xx_move(function, result.words[0], word_in(ADSP_AR));
    } else {
        adsp21xx_move_value(function, result, (value_t){2, {low, high}});
    }
}

void adsp21xx_arithmetic(function_t *function, const ir_instruction_t *instruction)
{
    ir_op_t op = instruction->op;
    unsigned bytes = instruction->result.bytes;
    value_t result = adsp21xx_value(function, instruction->result);
    value_t a = adsp21xx_value(function, op == IR_NEGATE ? ir_constant(bytes, 0) : instruction->a);
    value_t b = adsp21xx_value(function, op == IR_NEGATE ? instruction->a
                                         : op == IR_NOT  ? ir_constant(bytes, UINT32_MAX)
                                                         : instruction->b);
    op = op == IR_NEGATE ? IR_SUBTRACT : op == IR_NOT ? IR_XOR : op;
    if (result.count == 2) {
        compute_long(function, op, result, a, b);
    } else if (op == IR_SUBTRACT && word_is_in(a.words[0], SET_ALU_Y) && word_equals(b.words[0], 1)) {
        /* Emulators disagree on the carry of Y - 1, so it is kept for where no carry is wanted. */
        adsp_emit(function->unit, adsp_compute(ADSP_AR, ADSP_Y_MINUS_1, ADSP_ZERO, a.words[0].reg));
        adsp21xx_move(function, result.words[0], word_in(ADSP_AR));
    } else {
        adsp21xx_move(function, result.words[0], compute_word(function, ADSP_AR, op, a.words[0], b.words[0]));
    }
}

void adsp21xx_jump(function_t *function, adsp_condition_t condition, asm_symbol_t *label)
{
    adsp_emit_with(function->unit, adsp_if(condition, adsp_do(ADSP_DO_JUMP)), asm_address(label, 0))
        ->relaxes = true;
}

/* Sets the flags of a - b, but for the carry if b is 0. */
static void compare(function_t *function, word_t a, word_t b)
{
    if (word_equals(b, 0))
        compute_one(function, ADSP_AF, ADSP_X_PLUS_Y, ADSP_PASS_Y, a);
    else
        compute(function, ADSP_AF, minus, a, b);
}

static void branch_on_equality(function_t *function, bool if_equal, value_t a, value_t b, asm_symbol_t *label)
{
    asm_symbol_t *onward = NULL;
    if (a.count == 1) {
        compare(function, a.words[0], b.words[0]);
    } else if (word_equals(b.words[0], 0) && word_equals(b.words[1], 0)) {
        compute(function, ADSP_AF, operation_of(IR_OR), a.words[0], a.words[1]);
    } else {
        onward = if_equal ? asm_new_label(function->unit) : NULL;
        compare(function, a.words[0], b.words[0]);
        adsp21xx_jump(function, ADSP_IF_NE, if_equal ? onward : label);
        compare(function, a.words[1], b.words[1]);
    }
    adsp21xx_jump(function, if_equal ? ADSP_IF_EQ : ADSP_IF_NE, label);
    if (onward)
        asm_label(function->unit, onward);
}

/* a >= k is a > k - 1, and k - 1 may be a constant that the ALU has. */
static bool is_better_by_one(word_t b)
{
    return word_is_number(b) && !is_built_in(b) && !is_built_in(word_number(-b.value.addend)) &&
           is_built_in(word_number(b.value.addend - 1));
}

void adsp21xx_branch(function_t *function, const ir_instruction_t *instruction)
{
    value_t a = adsp21xx_value(function, instruction->a), b = adsp21xx_value(function, instruction->b);
    asm_symbol_t *label = function->gen->labels[instruction->label];
    ir_condition_t condition = instruction->condition;
    if (condition <= IR_NE) {
        branch_on_equality(function, condition == IR_EQ, a, b, label);
        return;
    }
    if (condition <= IR_GE && b.count == 1 && is_better_by_one(b.words[0]) &&
        !word_equals(b.words[0], INT16_MIN)) {
        b.words[0] = word_number(b.words[0].value.addend - 1);
        condition = condition == IR_LT ? IR_LE : IR_GT;
    }
    if (condition > IR_GE) {
        value_t first = b;
        b = a;
        a = first;
        condition = ir_mirrored(condition);
    }

    unsigned top = a.count - 1;
    if (top && !word_equals(b.words[0], 0)) {
        compute(function, ADSP_AF, minus, a.words[0], b.words[0]);
        compute(function, ADSP_AF, minus_borrow, a.words[1], b.words[1]);
    } else if (instruction->is_signed) {
        compare(function, a.words[top], b.words[top]);
    } else {
        compute(function, ADSP_AF, minus, a.words[top], b.words[top]);
    }
    adsp_condition_t if_less = instruction->is_signed ? ADSP_IF_LT : ADSP_IF_NOT_AC;
    adsp21xx_jump(function, (adsp_condition_t)(condition == IR_LT ? if_less : if_less ^ 1), label);
}
