/* Questions about operands, and their order. */
#include "bench/ir/inspect.h"

static int fixedness(ir_operand_t operand)
{
    return operand.kind == IR_CONSTANT ? 2 : operand.kind != IR_VARIABLE;
}

void ir_exchange_operands(ir_instruction_t *instruction)
{
    ir_operand_t first = instruction->a;
    if (instruction->op == IR_BRANCH)
        instruction->condition = ir_mirrored(instruction->condition);
    else if (!ir_is_commutative(instruction->op) || first.bytes != instruction->b.bytes)
        return;
    instruction->a = instruction->b;
    instruction->b = first;
}

void ir_order_operands(ir_instruction_t *instruction)
{
    if (fixedness(instruction->a) > fixedness(instruction->b))
        ir_exchange_operands(instruction);
}

ir_space_t ir_space_of(const ir_program_t *program, ir_operand_t address)
{
    if (address.kind == IR_GLOBAL)
        return program->globals.items[address.index].is_const ? IR_SPACE_CONST : IR_SPACE_DATA;
    return address.kind == IR_OBJECT ? IR_SPACE_FRAME : IR_SPACE_ANY;
}
