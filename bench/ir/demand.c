/* Finds the bits of each variable that can affect what the function does. An instruction whose result has
 * none is dead. */
#include "bench/ir/pass.h"

/* After so many sweeps, whatever still grows is given all its bits at once. */
enum { EXACT_SWEEPS = 4 };

static uint32_t sign_bit(ir_operand_t operand)
{
    return 1U << (8 * operand.bytes - 1);
}

/* The bits of an operand on which the wanted bits of the result depend. */
static uint32_t bits_needed(const ir_instruction_t *instruction, const ir_operand_t *operand, uint32_t wanted)
{
    bool by_constant = instruction->b.kind == IR_CONSTANT;
    uint32_t constant = instruction->b.value, mask = ir_mask(operand->bytes);
    uint64_t shifted = (uint64_t)wanted << MIN(constant, 32);
    switch (instruction->op) {
    case IR_MOVE:
    case IR_TRUNCATE:
    case IR_TAG:
    case IR_NOT:
    case IR_OR:
    case IR_XOR: return wanted;
    case IR_AND: return by_constant ? wanted & constant : wanted;
    case IR_EXTEND: return wanted | (instruction->is_signed && wanted > mask ? sign_bit(*operand) : 0);
    case IR_NEGATE:
    case IR_ADD:
    case IR_SUBTRACT:
    case IR_MULTIPLY: return pass_fill_bits(wanted);
    case IR_SHIFT_LEFT:
        if (operand == &instruction->b)
            return mask;
        return by_constant && constant < 32 ? wanted >> constant : pass_fill_bits(wanted);
    case IR_SHIFT_RIGHT:
        return by_constant
                   ? (uint32_t)shifted | (instruction->is_signed && shifted > mask ? sign_bit(*operand) : 0)
                   : mask;
    default: return mask;
    }
}

static bool is_dead(const ir_instruction_t *instruction, const uint32_t *demands)
{
    return ir_is_pure(instruction) && !demands[instruction->result.index];
}

static bool spread_demands(const ir_function_t *function, uint32_t *demands, bool is_exact)
{
    bool grew = false;
    for (size_t position = function->code.count; position-- > 0;) {
        const ir_instruction_t *instruction = &function->code.items[position];
        if (is_dead(instruction, demands))
            continue;
        uint32_t wanted = instruction->result.kind ? demands[instruction->result.index] : 0;
        IR_EACH_READ (read, instruction) {
            if (read->kind != IR_VARIABLE)
                continue;
            /* At least one bit, so that nothing reads a variable that is no longer written. */
            uint32_t needed = MAX(bits_needed(instruction, read, wanted) & ir_mask(read->bytes), 1);
            if (needed & ~demands[read->index]) {
                demands[read->index] |= is_exact ? needed : ir_mask(read->bytes);
                grew = true;
            }
        }
    }
    return grew;
}

const uint32_t *pass_demand(pass_t *pass)
{
    ir_function_t *function = pass->function;
    uint32_t *demands = SCRATCH_ARRAY(pass, uint32_t, function->variables.count);
    for (int sweep = 0; spread_demands(function, demands, sweep < EXACT_SWEEPS); sweep++)
        continue;
    size_t kept = 0;
    VECTOR_EACH (instruction, function->code) {
        if (instruction->op == IR_CALL && instruction->result.kind && !demands[instruction->result.index])
            instruction->result = (ir_operand_t){0};
        if (!is_dead(instruction, demands))
            function->code.items[kept++] = *instruction;
    }
    pass->changed |= kept < function->code.count;
    function->code.count = kept;
    return demands;
}
