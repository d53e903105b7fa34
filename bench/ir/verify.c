/* Checks a program against the rules in ir.h, on which the back ends rely. */
#include "bench/ir/inspect.h"

typedef struct {
    const ir_program_t *program;
    const ir_function_t *function;
    bool *is_placed; /* by label */
} verifier_t;

static bool operand_is_valid(const verifier_t *verifier, ir_operand_t operand)
{
    const target_t *target = verifier->program->target;
    const ir_function_t *function = verifier->function;
    bool has_address_size = operand.bytes == 2 || operand.bytes == target->pointer_bytes;
    bool has_value_size = has_address_size || operand.bytes == 4 || operand.bytes == target->data_cell_bytes;
    switch (operand.kind) {
    case IR_NONE: return operand.bytes == 0;
    case IR_CONSTANT: return has_value_size && operand.value <= ir_mask(operand.bytes);
    case IR_VARIABLE:
        return has_value_size && operand.index < function->variables.count &&
               ir_same(operand, ir_variable(function, operand.index));
    case IR_GLOBAL: return has_address_size && operand.index < verifier->program->globals.count;
    case IR_FUNCTION: return operand.bytes == 2 && operand.index < verifier->program->functions.count;
    default: return has_address_size && operand.index < function->objects.count;
    }
}

static bool sizes_are_valid(const verifier_t *verifier, const ir_instruction_t *instruction)
{
    const target_t *target = verifier->program->target;
    unsigned result = instruction->result.bytes, a = instruction->a.bytes, b = instruction->b.bytes;
    bool is_uniform = result && result != 3 && a == result;
    bool has_address = a == (instruction->space == IR_SPACE_ANY ? target->pointer_bytes : 2);
    switch (instruction->op) {
    case IR_MOVE: return result && a == result && !b;
    case IR_EXTEND: return a && a < result && !b;
    case IR_TRUNCATE: return result && a > result && !b;
    case IR_TAG: return result == 3 && a == 2 && !b && instruction->space != IR_SPACE_ANY;
    case IR_NEGATE:
    case IR_NOT: return is_uniform && !b;
    case IR_ADD:
    case IR_SUBTRACT: return result && a == result && b == (result == 3 ? 2 : result);
    case IR_MULTIPLY: return a == b && (is_uniform || (a && 2 * a == result));
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: return is_uniform && b == target->data_cell_bytes;
    case IR_LOAD: return result && has_address && !b;
    case IR_STORE: return !result && has_address && b;
    case IR_LABEL:
    case IR_JUMP: return !result && !a && !b;
    case IR_BRANCH: return !result && a && a == b;
    case IR_JUMP_TABLE:
        return a == target->data_cell_bytes && instruction->table_count && instruction->table_count <= 64;
    case IR_ARGUMENT: return !result && a && !b;
    case IR_CALL: return a == 2 && (!result || result == instruction->signature->result_bytes);
    case IR_RETURN: return a == verifier->function->signature.result_bytes;
    default: return is_uniform && b == result;
    }
}

static bool signatures_match(const ir_signature_t *left, const ir_signature_t *right)
{
    bool match = left->result_bytes == right->result_bytes &&
                 left->parameter_bytes.count == right->parameter_bytes.count;
    for (size_t index = 0; match && index < left->parameter_bytes.count; index++)
        match = left->parameter_bytes.items[index] == right->parameter_bytes.items[index];
    return match;
}

static const char *call_breach(const verifier_t *verifier, const ir_instruction_t *call)
{
    const ir_signature_t *signature = call->signature;
    if (call->a.kind == IR_FUNCTION &&
        !signatures_match(signature, &verifier->program->functions.items[call->a.index].signature))
        return "the call does not match its callee";
    const ir_instruction_t *argument = call;
    for (size_t position = 0; position < signature->parameter_bytes.count; position++) {
        do {
            if (argument-- == verifier->function->code.items ||
                (argument->op > IR_STORE && argument->op != IR_ARGUMENT))
                return "an argument is missing";
        } while (argument->op != IR_ARGUMENT);
        if (argument->position != position || argument->a.bytes != signature->parameter_bytes.items[position])
            return "an argument has the wrong position or size";
        for (const ir_instruction_t *later = argument; later < call; later++)
            if (ir_same(later->result, argument->a))
                return "an argument is written after it is named";
    }
    return NULL;
}

static const char *instruction_breach(const verifier_t *verifier, const ir_instruction_t *instruction)
{
    if (!operand_is_valid(verifier, instruction->result) || !operand_is_valid(verifier, instruction->a) ||
        !operand_is_valid(verifier, instruction->b) ||
        (instruction->result.kind && instruction->result.kind != IR_VARIABLE))
        return "an operand is malformed";
    if (!sizes_are_valid(verifier, instruction))
        return "the sizes do not suit the operation";
    ir_instruction_t ordered = *instruction;
    ir_order_operands(&ordered);
    if (!ir_same(ordered.a, instruction->a))
        return "the constant operand is not b";
    for (uint32_t index = 0; index < ir_target_count(instruction); index++)
        if (ir_target(instruction, index) >= verifier->function->label_count ||
            !verifier->is_placed[ir_target(instruction, index)])
            return "the label is missing";
    return instruction->op == IR_CALL ? call_breach(verifier, instruction) : NULL;
}

static const char *function_breach(arena_t *arena, const ir_program_t *program, const ir_function_t *function)
{
    verifier_t verifier = {program, function, ARENA_ARRAY(arena, bool, function->label_count)};
    if (!function->code.count || ir_falls_through(&function->code.items[function->code.count - 1]))
        return "the code runs off its end";
    for (size_t index = 0; index < function->signature.parameter_bytes.count; index++)
        if (index >= function->variables.count ||
            function->variables.items[index].bytes != function->signature.parameter_bytes.items[index])
            return "the variables do not begin with the parameters";
    VECTOR_EACH (instruction, function->code) {
        if (instruction->op != IR_LABEL)
            continue;
        if (instruction->label >= function->label_count || verifier.is_placed[instruction->label])
            return "a label is out of range or placed twice";
        verifier.is_placed[instruction->label] = true;
    }
    VECTOR_EACH (instruction, function->code) {
        const char *breach = instruction_breach(&verifier, instruction);
        if (breach) {
            GString *text = arena_string(arena);
            ir_print_instruction(text, program, function, instruction);
            return arena_printf(arena, "%s:%s", breach, text->str);
        }
    }
    return NULL;
}

const char *ir_verify(arena_t *arena, const ir_program_t *program)
{
    VECTOR_EACH (global, program->globals) {
        uint32_t next_offset = 0;
        VECTOR_EACH (initial, global->initials) {
            bool overlaps = initial->offset < next_offset;
            next_offset = initial->offset + initial->value.bytes / program->target->data_cell_bytes;
            if (overlaps || next_offset > global->cells)
                return arena_printf(arena, "%s: an initial value is out of place", global->name);
        }
    }
    VECTOR_EACH (function, program->functions) {
        const char *breach = function_breach(arena, program, function);
        if (breach)
            return arena_printf(arena, "%s: %s", function->name, breach);
    }
    return NULL;
}
