/* Comparisons and jump tables. Bytes that are sure to be zero on both sides are not compared. */
#include "bench/backend/m6801/select.h"

typedef struct {
    const node_t *a, *b;
    ir_condition_t condition;
    bool is_signed;
    unsigned bytes;
    operand_t target;
} comparison_t;

static void swap_sides(comparison_t *comparison)
{
    static const ir_condition_t mirrored[] = {
        [IR_EQ] = IR_EQ, [IR_NE] = IR_NE, [IR_LT] = IR_GT, [IR_GE] = IR_LE, [IR_GT] = IR_LT, [IR_LE] = IR_GE};
    const node_t *a = comparison->a;
    comparison->a = comparison->b;
    comparison->b = a;
    comparison->condition = mirrored[comparison->condition];
}

static bool is_equality(const comparison_t *comparison)
{
    return comparison->condition == IR_EQ || comparison->condition == IR_NE;
}

static bool is_against_zero(const comparison_t *comparison)
{
    return is_constant(comparison->b) && comparison->b->leaf.value == 0;
}

static void put_branch(function_t *function, const comparison_t *comparison)
{
    static const m6801_mnemonic_t branches[][2] = {
        [IR_EQ] = {M6801_BEQ, M6801_BEQ}, [IR_NE] = {M6801_BNE, M6801_BNE}, [IR_LT] = {M6801_BCS, M6801_BLT},
        [IR_GE] = {M6801_BCC, M6801_BGE}, [IR_GT] = {M6801_BHI, M6801_BGT}, [IR_LE] = {M6801_BLS, M6801_BLE}};
    m6801_put(function, branches[comparison->condition][comparison->is_signed], comparison->target);
}

static void compare_byte(function_t *function, const value_t *value, unsigned byte)
{
    if (is_the_number(value->bytes[byte].operand, 0))
        m6801_put(function, byte ? M6801_TSTA : M6801_TSTB, NO_OPERAND);
    else
        m6801_put_byte(function, byte ? M6801_CMPA : M6801_CMPB, value, byte);
}

static void branch_on_sign(function_t *function, const comparison_t *comparison)
{
    if (comparison->bytes == 4) {
        value_t value = m6801_settle(function, comparison->a, 4);
        m6801_put_byte(function, M6801_LDAA, &value, 3);
    } else {
        m6801_evaluate(function, comparison->a, comparison->bytes);
    }
    m6801_put(function, comparison->bytes == 1 ? M6801_TSTB : M6801_TSTA, NO_OPERAND);
    m6801_put(function, comparison->condition == IR_LT ? M6801_BMI : M6801_BPL, comparison->target);
}

/* CPX leaves its operand in the register. The 6800's can only tell equality. */
static bool compare_in_x(function_t *function, const comparison_t *comparison)
{
    if (!is_ready_word(comparison->a) || !is_ready_word(comparison->b) ||
        m6801_is_in_d(function, comparison->a) || (!function->is_6801 && !is_equality(comparison)))
        return false;
    value_t a = m6801_settle(function, comparison->a, 2), b = m6801_settle(function, comparison->b, 2);
    bool pays = m6801_suits_x(function, &a) || (!function->is_6801 && is_against_zero(comparison));
    if (!pays || m6801_needs_x(function, &b))
        return false;
    m6801_put_word(function, M6801_LDX, &a);
    m6801_put_word(function, M6801_CPX, &b);
    put_branch(function, comparison);
    return true;
}

/* Compares those bytes of D that are in the set. Z tells the outcome, unless it has branched to `differ`. */
static void compare_for_equality(function_t *function, const value_t *value, unsigned set, operand_t differ)
{
    if (set == 3 && function->is_6801 && m6801_is_word(value)) {
        m6801_put_word(function, M6801_SUBD, value);
        return;
    }
    if (set & 1)
        compare_byte(function, value, 0);
    if (set == 3)
        PUT(BNE, differ);
    if (set & 2)
        compare_byte(function, value, 1);
}

static void branch_on_equality(function_t *function, const comparison_t *comparison)
{
    unsigned bytes = comparison->bytes;
    unsigned set = (all_bytes(bytes) & ~(comparison->a->zeros & comparison->b->zeros)) ?: 1;
    operand_t differ = comparison->condition == IR_NE ? comparison->target : m6801_new_label(function);
    value_t b = m6801_settle(function, comparison->b, bytes);
    if (bytes < 4) {
        m6801_evaluate(function, comparison->a, bytes);
        compare_for_equality(function, &b, set, differ);
    } else {
        value_t a = m6801_settle(function, comparison->a, bytes);
        for (; set; set >>= 2) {
            m6801_load(function, &a, 2);
            compare_for_equality(function, &b, set & 3, differ);
            if (set & 3 && set >> 2)
                PUT(BNE, differ);
            a = m6801_from_byte(&a, 2);
            b = m6801_from_byte(&b, 2);
        }
    }
    put_branch(function, comparison);
    if (comparison->condition == IR_EQ)
        m6801_put_label(function, differ);
}

/* A subtraction in parts leaves no Z for the whole, so `>` and `<=` must become `>=` and `<`. */
static void avoid_z(function_t *function, comparison_t *comparison)
{
    if (comparison->condition != IR_GT && comparison->condition != IR_LE)
        return;
    uint32_t largest = UINT32_MAX >> (32 - 8 * comparison->bytes + comparison->is_signed);
    if (is_constant(comparison->b) && comparison->b->leaf.value != largest) {
        comparison->b = m6801_constant(function, comparison->b->leaf.value + 1, comparison->bytes);
        comparison->condition = comparison->condition == IR_GT ? IR_GE : IR_LT;
    } else {
        swap_sides(comparison);
    }
}

static void subtract_for_order(function_t *function, const comparison_t *comparison)
{
    value_t b = m6801_settle(function, comparison->b, comparison->bytes);
    if (comparison->bytes == 4) {
        value_t a = m6801_settle(function, comparison->a, 4), upper = m6801_from_byte(&a, 2);
        m6801_load(function, &a, 2);
        m6801_combine(function, IR_SUBTRACT, &b, 2);
        m6801_load(function, &upper, 2);
        m6801_put_byte(function, M6801_SBCB, &b, 2);
        m6801_put_byte(function, M6801_SBCA, &b, 3);
        return;
    }
    m6801_evaluate(function, comparison->a, comparison->bytes);
    if (comparison->bytes == 1)
        compare_byte(function, &b, 0);
    else if (function->is_6801 && m6801_is_word(&b))
        m6801_put_word(function, M6801_SUBD, &b);
    else
        m6801_combine(function, IR_SUBTRACT, &b, 2);
}

static void branch_on_order(function_t *function, comparison_t *comparison)
{
    const node_t *b = comparison->b;
    bool is_word = is_ready_word(b) || b->op == IR_LOAD || (!b->rearranges && !b->zeros);
    if (comparison->bytes == 4 || (comparison->bytes == 2 && !(function->is_6801 && is_word)))
        avoid_z(function, comparison);
    subtract_for_order(function, comparison);
    put_branch(function, comparison);
}

/* Masking the top bit only asks for the sign. */
static void recognise_sign_test(comparison_t *comparison)
{
    const node_t *masked = comparison->a;
    if (!is_equality(comparison) || !is_against_zero(comparison) || masked->op != IR_AND ||
        !is_constant(masked->b) || masked->b->leaf.value != 1U << (8 * comparison->bytes - 1))
        return;
    comparison->a = masked->a;
    comparison->condition = comparison->condition == IR_NE ? IR_LT : IR_GE;
    comparison->is_signed = true;
}

void m6801_select_branch(function_t *function, const statement_t *statement)
{
    const ir_instruction_t *ir = statement->ir;
    comparison_t comparison = {statement->a,  statement->b, ir->condition,
                               ir->is_signed, ir->a.bytes,  label_operand(ir->label)};
    recognise_sign_test(&comparison);
    while (comparison.bytes > 1 && fits_in(comparison.a, comparison.bytes / 2) &&
           fits_in(comparison.b, comparison.bytes / 2)) {
        comparison.bytes /= 2;
        comparison.is_signed = false;
    }
    if (m6801_prefers_second(function, comparison.a, comparison.b))
        swap_sides(&comparison);
    bool asks_sign = comparison.is_signed && (comparison.condition == IR_LT || comparison.condition == IR_GE);
    if (asks_sign && is_against_zero(&comparison))
        branch_on_sign(function, &comparison);
    else if (comparison.bytes == 2 && compare_in_x(function, &comparison))
        return;
    else if (is_equality(&comparison))
        branch_on_equality(function, &comparison);
    else
        branch_on_order(function, &comparison);
}

void m6801_select_jump_table(function_t *function, const statement_t *statement)
{
    m6801_evaluate(function, statement->a, 1);
    PUT_INHERENT(ASLB);
    m6801_add_op(function, OP_DISPATCH, NO_OPERAND, M6801_B, M6801_D | M6801_X | M6801_NZVC);
    for (uint32_t entry = 0; entry < statement->ir->table_count; entry++)
        m6801_add_op(function, OP_CASE, label_operand(statement->ir->table[entry]), 0, 0)->jumps = true;
    m6801_add_op(function, OP_TABLE_END, NO_OPERAND, 0, 0)->stops = true;
}
