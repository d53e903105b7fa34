#include "bench/ir/inspect.h"

static int fixedness(ir_operand_t operand)
{
    return operand.kind == IR_CONSTANT ? 2 : operand.kind != IR_VARIABLE;
}

void ir_order_operands(ir_instruction_t *instruction)
{
    bool may_swap = instruction->op == IR_BRANCH ||
                    (ir_is_commutative(instruction->op) && instruction->a.bytes == instruction->b.bytes);
    if (!may_swap || fixedness(instruction->a) <= fixedness(instruction->b))
        return;
    ir_operand_t first = instruction->a;
    instruction->a = instruction->b;
    instruction->b = first;
    instruction->condition = ir_mirrored(instruction->condition);
}

ir_space_t ir_space_of(const ir_program_t *program, ir_operand_t address)
{
    if (address.kind == IR_GLOBAL)
        return program->globals.items[address.index].is_const ? IR_SPACE_CONST : IR_SPACE_DATA;
    return address.kind == IR_OBJECT ? IR_SPACE_FRAME : IR_SPACE_ANY;
}
