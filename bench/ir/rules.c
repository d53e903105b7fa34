/* The simplifier's algebra: folding, identities, cheaper operations and smaller sizes. */
#include "bench/ir/evaluate.h"
#include "bench/ir/simplify.h"

static const ir_operand_t none;

bool simplify_become(ir_instruction_t *instruction, ir_op_t op, ir_operand_t a, ir_operand_t b)
{
    *instruction = (ir_instruction_t){
        .op = op, .result = instruction->result, .a = a, .b = b, .place = instruction->place};
    return true;
}

bool simplify_become_copy(ir_instruction_t *instruction, ir_operand_t value)
{
    return simplify_become(instruction, IR_MOVE, value, none);
}

static bool become_constant(ir_instruction_t *instruction, uint32_t value)
{
    return simplify_become_copy(instruction, ir_constant(instruction->result.bytes, value));
}

static bool become_resize(ir_instruction_t *instruction, ir_operand_t value, bool is_signed)
{
    unsigned bytes = instruction->result.bytes;
    simplify_become(instruction,
                    value.bytes == bytes  ? IR_MOVE
                    : value.bytes < bytes ? IR_EXTEND
                                          : IR_TRUNCATE,
                    value, none);
    instruction->is_signed = is_signed && value.bytes < bytes;
    return true;
}

static ir_operand_t shift_count(const simplifier_t *simplifier, uint32_t count)
{
    return ir_constant(simplifier->pass->program->target->data_cell_bytes, count);
}

static ir_operand_t apply(simplifier_t *simplifier, ir_op_t op, ir_operand_t a, ir_operand_t b)
{
    return simplify_compute(simplifier, op, a.bytes, false, a, b);
}

static bool is_power_of_two(ir_operand_t operand)
{
    return operand.kind == IR_CONSTANT && __builtin_popcount(operand.value) == 1;
}

bool simplify_fits(const simplifier_t *simplifier, ir_operand_t value, unsigned bytes, bool is_signed)
{
    ir_instruction_t source;
    if (simplify_maximum(simplifier, value) <= ir_mask(bytes) >> is_signed)
        return true;
    if (value.kind == IR_CONSTANT)
        return is_signed && ir_number(value.value, value.bytes, true) == ir_number(value.value, bytes, true);
    return is_signed && simplify_source(simplifier, value, IR_EXTEND, &source) && source.is_signed &&
           source.a.bytes <= bytes;
}

void simplify_truncate_operands(simplifier_t *simplifier, ir_instruction_t *instruction, unsigned bytes)
{
    IR_EACH_READ (read, instruction)
        if (read->bytes > bytes)
            *read = simplify_compute(simplifier, IR_TRUNCATE, bytes, false, *read, none);
}

static bool extension(const simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_instruction_t source;
    if (simplify_source(simplifier, instruction->a, IR_EXTEND, &source) &&
        (instruction->is_signed || !source.is_signed))
        return become_resize(instruction, source.a, source.is_signed);
    if (simplify_sole_source(simplifier, instruction->a, IR_TRUNCATE, &source) &&
        source.a.bytes == instruction->result.bytes && pass_is_temporary(simplifier->pass, instruction->a) &&
        simplify_fits(simplifier, source.a, instruction->a.bytes, instruction->is_signed))
        return simplify_become_copy(instruction, source.a);
    return false;
}

static bool truncation(const simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t value = instruction->a;
    ir_instruction_t source;
    if (value.kind != IR_VARIABLE && value.bytes == 3) {
        value.bytes = 2;
        return become_resize(instruction, value, false);
    }
    if (simplify_source(simplifier, value, IR_EXTEND, &source) ||
        simplify_source(simplifier, value, IR_TRUNCATE, &source) ||
        simplify_source(simplifier, value, IR_TAG, &source))
        return become_resize(instruction, source.a, source.is_signed);
    return false;
}

static bool tagging(const simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t address = instruction->a;
    if (address.kind == IR_VARIABLE || simplify_space(simplifier, address) != instruction->space)
        return false;
    address.bytes = 3;
    return simplify_become_copy(instruction, address);
}

static bool adds_constant(const simplifier_t *simplifier, ir_operand_t operand, ir_instruction_t *source)
{
    return simplify_sole_source(simplifier, operand, IR_ADD, source) && source->b.kind == IR_CONSTANT;
}

/* Constants move outward, where they meet one another, an address or the offset of a load. */
static bool addition(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    ir_instruction_t source;
    if (b.kind == IR_CONSTANT) {
        int64_t amount = ir_number(b.value, b.bytes, true);
        if (simplify_displace(simplifier, &a, amount))
            return simplify_become_copy(instruction, a);
        if (adds_constant(simplifier, a, &source))
            return simplify_become(instruction, IR_ADD, source.a,
                                   ir_constant(b.bytes, b.value + source.b.value));
        return simplify_sole_source(simplifier, a, IR_ADD, &source) &&
               simplify_displace(simplifier, &source.b, amount) &&
               simplify_become(instruction, IR_ADD, source.a, source.b);
    }
    if (b.kind != IR_VARIABLE)
        return adds_constant(simplifier, a, &source) &&
               simplify_displace(simplifier, &b, ir_number(source.b.value, source.b.bytes, true)) &&
               simplify_become(instruction, IR_ADD, source.a, b);
    if (!pass_is_temporary(simplifier->pass, instruction->result))
        return false;
    if (adds_constant(simplifier, a, &source))
        return simplify_become(instruction, IR_ADD, apply(simplifier, IR_ADD, source.a, b), source.b);
    return adds_constant(simplifier, b, &source) &&
           simplify_become(instruction, IR_ADD, apply(simplifier, IR_ADD, a, source.a), source.b);
}

static bool subtraction(ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    if (b.kind == IR_CONSTANT)
        return simplify_become(instruction, IR_ADD, a, ir_constant(b.bytes, -b.value));
    if (a.kind == b.kind && a.index == b.index && a.bytes == b.bytes)
        return become_constant(instruction, a.value - b.value);
    return ir_same(a, ir_constant(b.bytes, 0)) && simplify_become(instruction, IR_NEGATE, b, none);
}

static bool logic_with_constant(const simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    uint32_t possible = pass_fill_bits(simplify_maximum(simplifier, a));
    ir_instruction_t source;
    if (instruction->op == IR_AND && !(possible & b.value))
        return become_constant(instruction, 0);
    if (instruction->op != IR_XOR && !(possible & ~b.value))
        return simplify_become_copy(instruction, instruction->op == IR_AND ? a : b);
    if (instruction->op == IR_XOR && b.value == ir_mask(b.bytes))
        return simplify_become(instruction, IR_NOT, a, none);
    if (!simplify_sole_source(simplifier, a, instruction->op, &source) || source.b.kind != IR_CONSTANT)
        return false;
    ir_evaluate(instruction, source.b.value, b.value, &b.value);
    return simplify_become(instruction, instruction->op, source.a, b);
}

static bool multiplication(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    unsigned bytes = instruction->result.bytes;
    if (ir_same(b, ir_constant(b.bytes, 0)))
        return become_constant(instruction, 0);
    if (a.bytes != bytes)
        return false;
    if (is_power_of_two(b))
        return simplify_become(instruction, IR_SHIFT_LEFT, a,
                               shift_count(simplifier, (uint32_t)__builtin_ctz(b.value)));
    if (ir_same(b, ir_constant(bytes, UINT32_MAX)))
        return simplify_become(instruction, IR_NEGATE, a, none);
    /* A signed multiplication of bytes is no cheaper than one of words. */
    for (int is_signed = 0;
         bytes > simplifier->pass->program->target->data_cell_bytes && is_signed <= (bytes == 4);
         is_signed++) {
        if (simplify_fits(simplifier, a, bytes / 2, is_signed) &&
            simplify_fits(simplifier, b, bytes / 2, is_signed)) {
            simplify_truncate_operands(simplifier, instruction, bytes / 2);
            instruction->is_signed = is_signed;
            return true;
        }
    }
    return false;
}

/* Does a division or a right shift in fewer bytes. */
static bool in_smaller_size(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    bool is_signed = instruction->is_signed;
    for (unsigned bytes = simplifier->pass->program->target->data_cell_bytes; bytes < a.bytes; bytes *= 2) {
        /* The most negative number divided by -1 would not fit. */
        bool b_suits = instruction->op == IR_SHIFT_RIGHT
                           ? simplify_maximum(simplifier, b) < 8 * bytes
                           : simplify_maximum(simplifier, b) <= ir_mask(bytes) >> is_signed;
        if (b_suits && simplify_fits(simplifier, a, bytes, is_signed)) {
            simplify_truncate_operands(simplifier, instruction, bytes);
            return become_resize(instruction,
                                 simplify_compute(simplifier, instruction->op, bytes, is_signed,
                                                  instruction->a, instruction->b),
                                 is_signed);
        }
    }
    return false;
}

static bool division(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_operand_t a = instruction->a, b = instruction->b;
    bool is_divide = instruction->op == IR_DIVIDE;
    if (!is_power_of_two(b) || ir_number(b.value, b.bytes, instruction->is_signed) < 0)
        return in_smaller_size(simplifier, instruction);
    ir_operand_t count = shift_count(simplifier, (uint32_t)__builtin_ctz(b.value)),
                 low_bits = ir_constant(b.bytes, b.value - 1);
    if (!instruction->is_signed || b.value == 1)
        return simplify_become(instruction, is_divide ? IR_SHIFT_RIGHT : IR_AND, a,
                               is_divide ? count : low_bits);
    /* A negative dividend is raised first, since the quotient is rounded toward zero. */
    ir_operand_t signs = simplify_compute(simplifier, IR_SHIFT_RIGHT, a.bytes, true, a,
                                          shift_count(simplifier, 8 * a.bytes - 1));
    ir_operand_t raised = apply(simplifier, IR_ADD, apply(simplifier, IR_AND, signs, low_bits), a);
    if (!is_divide)
        return simplify_become(instruction, IR_SUBTRACT, a,
                               apply(simplifier, IR_AND, raised, ir_constant(b.bytes, -b.value)));
    simplify_become(instruction, IR_SHIFT_RIGHT, raised, count);
    return instruction->is_signed = true;
}

static bool shift(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    uint32_t count = instruction->b.value, bits = 8 * instruction->a.bytes;
    bool is_right = instruction->op == IR_SHIFT_RIGHT;
    ir_instruction_t source;
    if (instruction->b.kind == IR_CONSTANT) {
        if (count >= bits && instruction->is_signed) {
            instruction->b.value = bits - 1;
            return true;
        }
        if (count >= bits || (is_right && !(simplify_maximum(simplifier, instruction->a) >> count)))
            return become_constant(instruction, 0);
        if (simplify_sole_source(simplifier, instruction->a, instruction->op, &source) &&
            source.b.kind == IR_CONSTANT && source.is_signed == instruction->is_signed) {
            instruction->a = source.a;
            instruction->b.value += source.b.value;
            return true;
        }
    }
    return is_right && in_smaller_size(simplifier, instruction);
}

static bool drop_needless_sign(const simplifier_t *simplifier, ir_instruction_t *instruction)
{
    uint32_t most = MAX(simplify_maximum(simplifier, instruction->a),
                        instruction->op == IR_SHIFT_RIGHT ? 0 : simplify_maximum(simplifier, instruction->b));
    if (!instruction->is_signed || most > ir_mask(instruction->a.bytes) / 2)
        return false;
    instruction->is_signed = false;
    return true;
}

bool simplify_by_rules(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    ir_op_t op = instruction->op;
    ir_operand_t a = instruction->a, b = instruction->b;
    uint32_t value;
    if (a.kind == IR_CONSTANT && b.kind <= IR_CONSTANT && ir_evaluate(instruction, a.value, b.value, &value))
        return become_constant(instruction, value);
    if (b.kind == IR_CONSTANT && b.value == 0 && op != IR_AND && op != IR_MULTIPLY)
        return simplify_become_copy(instruction, a);
    if (drop_needless_sign(simplifier, instruction))
        return true;
    switch (op) {
    case IR_EXTEND: return extension(simplifier, instruction);
    case IR_TRUNCATE: return truncation(simplifier, instruction);
    case IR_TAG: return tagging(simplifier, instruction);
    case IR_ADD: return addition(simplifier, instruction);
    case IR_SUBTRACT: return subtraction(instruction);
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        if (ir_same(a, b))
            return op == IR_XOR ? become_constant(instruction, 0) : simplify_become_copy(instruction, a);
        return b.kind == IR_CONSTANT && logic_with_constant(simplifier, instruction);
    case IR_MULTIPLY: return multiplication(simplifier, instruction);
    case IR_DIVIDE:
    case IR_REMAINDER: return division(simplifier, instruction);
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return shift(simplifier, instruction);
    default: return false;
    }
}

static bool decide(ir_instruction_t *branch, bool is_taken)
{
    *branch = (ir_instruction_t){
        .op = is_taken ? IR_JUMP : IR_MOVE, .label = branch->label, .place = branch->place};
    return true;
}

static bool become_test(ir_instruction_t *branch, ir_operand_t a, ir_condition_t condition, ir_operand_t b)
{
    branch->a = a;
    branch->condition = condition;
    branch->b = b;
    branch->is_signed &= condition > IR_NE;
    return true;
}

/* Leaves only ==, !=, < and >=, which a subtraction answers directly. */
static bool branch_on_constant(const simplifier_t *simplifier, ir_instruction_t *branch)
{
    ir_operand_t a = branch->a, b = branch->b;
    ir_condition_t condition = branch->condition;
    int64_t constant = ir_number(b.value, b.bytes, branch->is_signed);
    int64_t highest = branch->is_signed ? ir_mask(a.bytes) / 2 : simplify_maximum(simplifier, a);
    int64_t lowest = branch->is_signed ? -highest - 1 : 0;
    bool at_highest = ir_condition_holds(condition, highest, constant);
    if (condition > IR_NE ? at_highest == ir_condition_holds(condition, lowest, constant)
                          : constant > highest)
        return decide(branch, at_highest);
    if (condition >= IR_GT)
        return become_test(branch, a, condition == IR_GT ? IR_GE : IR_LT, ir_constant(b.bytes, b.value + 1));
    if (condition > IR_NE)
        return constant == 1 && !branch->is_signed &&
               become_test(branch, a, condition == IR_LT ? IR_EQ : IR_NE, ir_constant(b.bytes, 0));
    ir_instruction_t source;
    if (constant == 0 && a.kind != IR_VARIABLE)
        return decide(branch, condition == IR_NE);
    return constant == 0 && a.bytes != 3 &&
           (simplify_sole_source(simplifier, a, IR_SUBTRACT, &source) ||
            simplify_sole_source(simplifier, a, IR_XOR, &source)) &&
           become_test(branch, source.a, condition, source.b);
}

bool simplify_branch(simplifier_t *simplifier, ir_instruction_t *branch)
{
    ir_operand_t a = branch->a, b = branch->b;
    uint32_t taken;
    if (a.kind == b.kind && a.index == b.index && ir_evaluate(branch, a.value, b.value, &taken))
        return decide(branch, taken);
    if (drop_needless_sign(simplifier, branch) ||
        (b.kind == IR_CONSTANT && branch_on_constant(simplifier, branch)))
        return true;
    if (a.bytes == 3) {
        if (simplify_space(simplifier, a) == IR_SPACE_ANY ||
            simplify_space(simplifier, a) != simplify_space(simplifier, b))
            return false;
        simplify_truncate_operands(simplifier, branch, 2);
        return true;
    }
    /* Widening by the sign keeps the order of both signed and unsigned numbers. */
    for (unsigned bytes = simplifier->pass->program->target->data_cell_bytes; bytes < a.bytes; bytes *= 2) {
        for (int by_sign = 0; by_sign < 2; by_sign++) {
            if (simplify_fits(simplifier, a, bytes, by_sign) &&
                simplify_fits(simplifier, b, bytes, by_sign)) {
                simplify_truncate_operands(simplifier, branch, bytes);
                branch->is_signed &= by_sign;
                return true;
            }
        }
    }
    return false;
}
