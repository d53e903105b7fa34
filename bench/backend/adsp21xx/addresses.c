/* The address generators work in 14 bits, and C's pointers in 16. The two agree on an address in or near an
 * object. One that is far outside, such as the base of `table[i - 5000]`, is made into a sum for the ALU. */
#include "bench/backend/adsp21xx/function.h"

/* So many words at each end of data memory hold no object. */
enum { MARGIN_CELLS = 14 };

static bool is_wild(const codegen_t *gen, const ir_instruction_t *instruction, const ir_operand_t *operand)
{
    if (operand->kind != IR_GLOBAL && operand->kind != IR_OBJECT)
        return false;
    bool is_followed =
        operand == &instruction->a && (instruction->op == IR_LOAD || instruction->op == IR_STORE);
    int64_t offset = (int64_t)(int16_t)operand->value + (is_followed ? instruction->offset : 0);
    int64_t cells = operand->kind == IR_GLOBAL ? gen->plan->ir->globals.items[operand->index].cells
                                               : gen->function->ir->objects.items[operand->index].cells;
    return offset < -MARGIN_CELLS || offset > cells + MARGIN_CELLS;
}

static bool has_wild_address(const codegen_t *gen)
{
    VECTOR_EACH (instruction, gen->function->ir->code)
        IR_EACH_READ (operand, instruction)
            if (is_wild(gen, instruction, operand))
                return true;
    return false;
}

/* Gives the variable that takes the address's place. */
static ir_operand_t add_sum(arena_t *arena, ir_function_t *function, const ir_instruction_t *user,
                            ir_operand_t address)
{
    ir_instruction_t step = {
        .op = IR_ADD,
        .result = ir_add_variable(arena, function, NULL, 2),
        .a = {address.kind, 2, address.index, 0},
        .b = ir_constant(2, address.value),
        .loop_depth = user->loop_depth,
        .place = user->place,
    };
    *VECTOR_ADD(arena, function->code) = step;
    if (address.bytes == 4) {
        step.op = IR_EXTEND;
        step.a = step.result;
        step.b = (ir_operand_t){0};
        step.result = ir_add_variable(arena, function, NULL, 4);
        *VECTOR_ADD(arena, function->code) = step;
    }
    return step.result;
}

const ir_function_t *adsp21xx_tame_addresses(const codegen_t *gen)
{
    const ir_function_t *original = gen->function->ir;
    if (!has_wild_address(gen))
        return original;
    ir_function_t *tamed = arena_copy(gen->arena, original, sizeof *original);
    memset(&tamed->code, 0, sizeof tamed->code);
    memset(&tamed->variables, 0, sizeof tamed->variables);
    VECTOR_EACH (variable, original->variables)
        *VECTOR_ADD(gen->arena, tamed->variables) = *variable;
    VECTOR_EACH (each, original->code) {
        ir_instruction_t instruction = *each;
        IR_EACH_READ (operand, &instruction)
            if (is_wild(gen, &instruction, operand))
                *operand = add_sum(gen->arena, tamed, each, *operand);
        *VECTOR_ADD(gen->arena, tamed->code) = instruction;
    }
    return tamed;
}
