/* Arithmetic on known values, shared by the parser and the optimiser so that they agree. */
#include "bench/ir/evaluate.h"

#include "bench/ir/inspect.h"

int64_t ir_number(uint32_t value, unsigned bytes, bool is_signed)
{
    int64_t mask = ir_mask(bytes), number = value & mask;
    return is_signed && number > mask / 2 ? number - mask - 1 : number;
}

bool ir_condition_holds(ir_condition_t condition, int64_t left, int64_t right)
{
    const bool holds[] = {left == right, left != right, left<right, left >= right, left> right,
                          left <= right};
    return holds[condition];
}

bool ir_evaluate(const ir_instruction_t *instruction, uint32_t a, uint32_t b, uint32_t *result)
{
    int64_t left = ir_number(a, instruction->a.bytes, instruction->is_signed);
    int64_t right = ir_number(b, instruction->b.bytes, instruction->is_signed), value;
    unsigned count = MIN(b, 32);
    switch (instruction->op) {
    case IR_MOVE:
    case IR_EXTEND:
    case IR_TRUNCATE: value = left; break;
    case IR_NEGATE: value = -left; break;
    case IR_NOT: value = ~left; break;
    case IR_ADD: value = left + right; break;
    case IR_SUBTRACT: value = left - right; break;
    case IR_AND: value = left & right; break;
    case IR_OR: value = left | right; break;
    case IR_XOR: value = left ^ right; break;
    case IR_MULTIPLY: value = (uint32_t)left * (uint32_t)right; break;
    case IR_DIVIDE:
    case IR_REMAINDER:
        if (right == 0)
            return false;
        value = instruction->op == IR_DIVIDE ? left / right : left % right;
        break;
    case IR_SHIFT_LEFT: value = (uint32_t)((uint64_t)left << count); break;
    case IR_SHIFT_RIGHT: value = left >> count; break;
    case IR_BRANCH: *result = ir_condition_holds(instruction->condition, left, right); return true;
    default: return false;
    }
    *result = (uint32_t)value & ir_mask(instruction->result.bytes);
    if (instruction->result.bytes == 3 && instruction->b.bytes == 2)
        *result = (a & 0xFF0000) | (*result & 0xFFFF);
    return true;
}
