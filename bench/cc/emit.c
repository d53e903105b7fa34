/* Emits single instructions and conversions. */
#include "bench/cc/lower.h"

unsigned lower_bytes(const lowering_t *lowering, const type_t *type)
{
    if (type->kind == TYPE_VOID)
        return 0;
    return type_is_scalar(type) ? type->cells * lowering->target->data_cell_bytes
                                : lowering->target->pointer_bytes;
}

ir_operand_t lower_temporary(lowering_t *lowering, unsigned bytes)
{
    return bytes ? ir_add_variable(lowering->arena, &lowering->function, NULL, bytes) : (ir_operand_t){0};
}

ir_operand_t lower_object(lowering_t *lowering, const char *name, const type_t *type)
{
    *VECTOR_ADD(lowering->arena, lowering->function.objects) = (ir_object_t){name, MAX(type_cells(type), 1)};
    return (ir_operand_t){
        .kind = IR_OBJECT, .bytes = 2, .index = (uint32_t)lowering->function.objects.count - 1};
}

uint32_t lower_new_label(lowering_t *lowering)
{
    return lowering->function.label_count++;
}

void lower_emit(lowering_t *lowering, ir_instruction_t instruction)
{
    instruction.place = lowering->place;
    ir_order_operands(&instruction);
    *VECTOR_ADD(lowering->arena, lowering->function.code) = instruction;
}

void lower_move(lowering_t *lowering, ir_operand_t variable, ir_operand_t value)
{
    if (variable.kind)
        lower_emit(lowering, (ir_instruction_t){.op = IR_MOVE, .result = variable, .a = value});
}

void lower_control(lowering_t *lowering, ir_op_t op, uint32_t label)
{
    lower_emit(lowering, (ir_instruction_t){.op = op, .label = label});
}

void lower_branch(lowering_t *lowering, ir_operand_t a, ir_condition_t condition, bool is_signed,
                  ir_operand_t b, uint32_t label)
{
    lower_emit(lowering, (ir_instruction_t){.op = IR_BRANCH,
                                            .a = a,
                                            .b = b,
                                            .condition = condition,
                                            .is_signed = is_signed && condition > IR_NE,
                                            .label = label});
}

ir_operand_t lower_operation(lowering_t *lowering, ir_op_t op, bool is_signed, ir_operand_t a, ir_operand_t b)
{
    bool sign_matters = op == IR_DIVIDE || op == IR_REMAINDER || op == IR_SHIFT_RIGHT;
    ir_operand_t result = lower_temporary(lowering, a.bytes);
    lower_emit(lowering,
               (ir_instruction_t){
                   .op = op, .is_signed = is_signed && sign_matters, .result = result, .a = a, .b = b});
    return result;
}

ir_operand_t lower_resize(lowering_t *lowering, ir_operand_t value, unsigned bytes, bool is_signed)
{
    if (value.bytes == bytes)
        return value;
    bool widens = bytes > value.bytes;
    ir_operand_t result = lower_temporary(lowering, bytes);
    lower_emit(lowering, (ir_instruction_t){.op = widens ? IR_EXTEND : IR_TRUNCATE,
                                            .is_signed = is_signed && widens,
                                            .result = result,
                                            .a = value});
    return result;
}

ir_operand_t lower_extract(lowering_t *lowering, ir_operand_t value, unsigned shift, unsigned width,
                           bool is_signed)
{
    unsigned count_bytes = lowering->target->data_cell_bytes, spare_bits = 8 * value.bytes - width;
    if (is_signed) {
        value = lower_operation(lowering, IR_SHIFT_LEFT, false, value,
                                ir_constant(count_bytes, spare_bits - shift));
        return lower_operation(lowering, IR_SHIFT_RIGHT, true, value, ir_constant(count_bytes, spare_bits));
    }
    if (shift)
        value = lower_operation(lowering, IR_SHIFT_RIGHT, false, value, ir_constant(count_bytes, shift));
    return lower_operation(lowering, IR_AND, false, value,
                           ir_constant(value.bytes, ir_mask(value.bytes) >> spare_bits));
}

static ir_operand_t truth_of(lowering_t *lowering, ir_operand_t value, unsigned bytes)
{
    ir_operand_t result = lower_temporary(lowering, bytes);
    uint32_t end = lower_new_label(lowering);
    lower_move(lowering, result, ir_constant(bytes, 0));
    lower_branch(lowering, value, IR_EQ, false, ir_constant(value.bytes, 0), end);
    lower_move(lowering, result, ir_constant(bytes, 1));
    lower_control(lowering, IR_LABEL, end);
    return result;
}

ir_operand_t lower_convert(lowering_t *lowering, ir_operand_t value, const type_t *from, const type_t *to)
{
    unsigned bytes = lower_bytes(lowering, to);
    if (!type_is_scalar(to))
        return bytes ? value : (ir_operand_t){0};
    if (type_is_bool(to) && !type_is_bool(from))
        return truth_of(lowering, value, bytes);
    if (bytes == 3 && value.bytes < 3) {
        ir_operand_t address = lower_resize(lowering, value, 2, from->is_signed),
                     result = lower_temporary(lowering, 3);
        lower_emit(lowering,
                   (ir_instruction_t){.op = IR_TAG, .result = result, .a = address, .space = IR_SPACE_DATA});
        return result;
    }
    value = lower_resize(lowering, value, bytes, from->is_signed);
    if (to->kind == TYPE_INTEGER && to->rank == RANK_OCTET && !type_compatible(from, to))
        return lower_extract(lowering, value, 0, to->bits, to->is_signed);
    return value;
}
