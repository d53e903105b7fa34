/* Folds and evaluates values. */
#include "bench/asm/value.h"

#include "bench/asm/isa.h"

enum { MAX_NODES = 1000, MAX_STEPS = 4000 };

static int32_t bit_address(int32_t byte, int32_t bit, const char **problem)
{
    if (bit < 0 || bit > 7)
        *problem = "a bit's number must be from 0 to 7";
    else if (byte >= 0x20 && byte <= 0x2F)
        return (byte - 0x20) * 8 + bit;
    else if (byte >= 0x80 && byte <= 0xFF && byte % 8 == 0)
        return byte + bit;
    else
        *problem = "only bytes 20H to 2FH and registers at multiples of 8 have addressable bits";
    return 0;
}

static int64_t apply(int operation, int64_t left, int64_t right, const char **problem)
{
    if ((operation == '/' || operation == '%') && right == 0) {
        *problem = "division by zero";
        return 0;
    }
    int shift = right < 0 || right > 32 ? 32 : (int)right;
    switch (operation) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    case '%': return left % right;
    case '&': return left & right;
    case '|': return left | right;
    case '^': return left ^ right;
    case '<': return left < right;
    case '>': return left > right;
    case TOKEN_SHIFT_LEFT: return (int64_t)((uint64_t)left << shift);
    case TOKEN_SHIFT_RIGHT: return left >> shift;
    case TOKEN_LESS_EQUAL: return left <= right;
    case TOKEN_GREATER_EQUAL: return left >= right;
    case TOKEN_EQUAL: return left == right;
    case TOKEN_NOT_EQUAL: return left != right;
    case TOKEN_AND: return left && right;
    case TOKEN_OR: return left || right;
    case OPERATOR_LOW: return left & 0xFF;
    case OPERATOR_HIGH: return left >> 8 & 0xFF;
    case OPERATOR_BANK: return left >> 16 & 0xFF;
    case OPERATOR_BIT: return bit_address((int32_t)left, (int32_t)right, problem);
    default: g_assert_not_reached();
    }
}

static const int part_operators[] = {
    [ASM_LOW] = OPERATOR_LOW, [ASM_HIGH] = OPERATOR_HIGH, [ASM_BANK] = OPERATOR_BANK};

static bool is_address(asm_value_t value)
{
    return value.symbol && value.part == ASM_WHOLE;
}

static unsigned nodes_of(asm_value_t value)
{
    return value.expression ? value.expression->nodes : 1;
}

/* Whether the result needs no expression. */
static bool fold(int operation, asm_value_t left, asm_value_t right, asm_value_t *result)
{
    const char *problem = NULL;
    bool left_known = asm_is_number(left), right_known = asm_is_number(right);
    bool decided = operation == (left.addend ? TOKEN_OR : TOKEN_AND);
    if (left_known && (right_known || decided)) {
        *result = asm_number((int32_t)apply(operation, left.addend, right.addend, &problem));
        return !problem;
    }
    if (left_known && is_address(right) && operation == '+')
        return fold(operation, right, left, result);
    if (!is_address(left) || !right_known)
        return false;
    *result = left;
    if (operation == '+' || operation == '-') {
        result->addend = (int32_t)apply(operation, left.addend, right.addend, &problem);
        return true;
    }
    /* sdas writes an address's bank as (x >> 16). */
    if (operation == TOKEN_SHIFT_RIGHT && right.addend == 16 && !left.symbol->equated)
        operation = OPERATOR_BANK;
    for (asm_part_t part = ASM_LOW; part <= ASM_BANK; part++)
        if (operation == part_operators[part])
            result->part = part;
    return result->part != ASM_WHOLE;
}

asm_value_t asm_combine(arena_t *arena, int operation, asm_value_t left, asm_value_t right, place_t place)
{
    asm_value_t result;
    if (fold(operation, left, right, &result))
        return result;
    asm_expression_t *expression = ARENA_NEW(arena, asm_expression_t);
    *expression = (asm_expression_t){operation, left, right, 1 + nodes_of(left) + nodes_of(right)};
    if (expression->nodes > MAX_NODES)
        fail_at(place, "the expression has more than the limit of %d terms", MAX_NODES / 2);
    return (asm_value_t){.expression = expression};
}

static int32_t evaluate(asm_value_t value, bool with_bank, asm_evaluation_t *evaluation);

static int32_t evaluate_symbol(asm_symbol_t *symbol, bool with_bank, asm_evaluation_t *evaluation)
{
    if (symbol->label) {
        evaluation->uses_address = true;
        evaluation->uses_relocatable |= symbol->section->kind != ASM_SECTION_ABSOLUTE;
        return (int32_t)(with_bank ? symbol->label->address : symbol->label->address & 0xFFFF);
    }
    if (symbol->equated)
        return evaluate(symbol->value, with_bank, evaluation);
    if (!evaluation->undefined)
        evaluation->undefined = symbol;
    return 0;
}

static int32_t evaluate_expression(const asm_expression_t *node, bool with_bank, asm_evaluation_t *evaluation)
{
    int32_t left = evaluate(node->left, with_bank || node->operation == OPERATOR_BANK, evaluation);
    if (node->operation == OPERATOR_LENGTH)
        return (int32_t)node->left.symbol->length_cells;
    int32_t right = evaluate(node->right, with_bank, evaluation);
    return (int32_t)apply(node->operation, left, right, &evaluation->problem);
}

static int32_t evaluate(asm_value_t value, bool with_bank, asm_evaluation_t *evaluation)
{
    if (++evaluation->steps > MAX_STEPS) {
        evaluation->problem = "the value is defined in terms of itself, or through too many other symbols";
        return 0;
    }
    if (value.expression)
        return evaluate_expression(value.expression, with_bank, evaluation);
    int64_t whole = value.addend;
    if (value.symbol)
        whole += evaluate_symbol(value.symbol, with_bank || value.part == ASM_BANK, evaluation);
    return (int32_t)(value.part == ASM_WHOLE
                         ? whole
                         : apply(part_operators[value.part], whole, 0, &evaluation->problem));
}

int32_t asm_try(asm_value_t value, asm_evaluation_t *evaluation)
{
    return evaluate(value, false, evaluation);
}

int32_t asm_evaluate(asm_value_t value, place_t place)
{
    if (asm_is_number(value))
        return value.addend;
    asm_evaluation_t evaluation = {0};
    int32_t number = asm_try(value, &evaluation);
    if (evaluation.undefined)
        fail_at(place, "%s is not defined", asm_symbol_name(evaluation.undefined));
    if (evaluation.problem)
        fail_at(place, "%s", evaluation.problem);
    return number;
}

place_t asm_record_place(const asm_record_t *record)
{
    return record->written_at ? *record->written_at : record->place;
}

int32_t asm_operand(const asm_record_t *record, int index, const char *what, int32_t lowest, int32_t highest)
{
    int32_t number = asm_evaluate(record->operands[index], asm_record_place(record));
    if (number < lowest || number > highest)
        fail_at(asm_record_place(record), "%s is %d, outside %d..%d", what, number, lowest, highest);
    return number;
}

int32_t asm_byte_operand(const asm_record_t *record, int index)
{
    const asm_symbol_t *symbol = record->operands[index].symbol;
    int32_t number = asm_evaluate(record->operands[index], asm_record_place(record));
    /* Older assemblers take a label for its low byte, and work in 16 bits, where NOT 1 is FFFE. */
    bool is_old_idiom = (symbol && symbol->label && symbol->section->as_written) || number >> 8 == 0xFF;
    bool is_stack_end = number == 0x100 && symbol && symbol->equated;
    return is_old_idiom || is_stack_end ? number : asm_operand(record, index, "the byte", -0x100, 0xFF);
}

uint32_t asm_branch_offset(const asm_record_t *record, int32_t distance)
{
    if (distance < INT8_MIN || distance > INT8_MAX)
        fail_at(asm_record_place(record), "the target is %d bytes away, outside -128..127", distance);
    return distance & 0xFF;
}

void asm_visit_symbols(asm_value_t value, asm_symbol_visitor_t *visit, void *context)
{
    if (value.symbol)
        visit(context, value.symbol);
    if (value.expression) {
        asm_visit_symbols(value.expression->left, visit, context);
        asm_visit_symbols(value.expression->right, visit, context);
    }
}
