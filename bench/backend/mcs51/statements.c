/* Chooses the operation for each statement. */
#include "bench/backend/mcs51/function.h"

static operation_t operands_of(function_t *function, const ir_instruction_t *instruction)
{
    operation_t operation = {.is_signed = instruction->is_signed};
    operation.a = mcs51_operand(function, instruction->a);
    operation.b = mcs51_operand(function, instruction->b);
    return operation;
}

static void operate(emitter_t *out, ir_op_t op, operation_t *operation)
{
    unsigned count = operation->result.count;
    if (op != IR_MULTIPLY && op != IR_EXTEND)
        operation->a = mcs51_slice(&operation->a, 0, count);
    if (op >= IR_ADD && op <= IR_XOR)
        operation->b = mcs51_slice(&operation->b, 0, count);
    switch (op) {
    case IR_EXTEND: mcs51_extend_sign(out, &operation->result, operation->a); break;
    case IR_NEGATE:
        operation->b = operation->a;
        operation->a = mcs51_constant(0, count);
        mcs51_difference(out, operation);
        break;
    case IR_NOT:
        operation->b = mcs51_constant(UINT32_MAX, count);
        mcs51_logic(out, operation, MCS51_XRL);
        break;
    case IR_ADD: mcs51_sum(out, operation); break;
    case IR_SUBTRACT: mcs51_difference(out, operation); break;
    case IR_AND: mcs51_logic(out, operation, MCS51_ANL); break;
    case IR_OR: mcs51_logic(out, operation, MCS51_ORL); break;
    case IR_XOR: mcs51_logic(out, operation, MCS51_XRL); break;
    case IR_MULTIPLY: mcs51_product(out, operation); break;
    case IR_DIVIDE:
    case IR_REMAINDER: mcs51_quotient(out, operation, op == IR_REMAINDER); break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: mcs51_shift(out, operation, op == IR_SHIFT_LEFT); break;
    default: g_assert_not_reached();
    }
}

void mcs51_send(function_t *function, ir_operand_t operand, const value_t *destination, cause_t cause)
{
    emitter_t *out = &function->out;
    const ir_instruction_t *folded = mcs51_folded(function, operand);
    if (folded && folded->op != IR_LOAD && !mcs51_is_view(folded)) {
        operation_t operation = operands_of(function, folded);
        operation.result = *destination;
        operate(out, folded->op, &operation);
        return;
    }
    value_t source = mcs51_operand(function, operand);
    out->unit->cause = cause;
    mcs51_move(out, destination, &source);
    out->unit->cause = CAUSE_BODY;
}

static void compute(function_t *function, const ir_instruction_t *instruction)
{
    operation_t operation = operands_of(function, instruction);
    operation.result = mcs51_result(function, &operation.a);
    operation.is_wanted_in_a = function->variables[instruction->result.index].kind == VARIABLE_KEPT;
    operate(&function->out, instruction->op, &operation);
}

static void assign(function_t *function, value_t source)
{
    value_t result = mcs51_result(function, &source);
    mcs51_move(&function->out, &result, &source);
}

/* MOVC adds the index's low byte itself. */
static void load_from_table(function_t *function, const ir_instruction_t *sum)
{
    emitter_t *out = &function->out;
    operation_t operation = operands_of(function, sum);
    bool base_is_first = sum->b.kind != IR_GLOBAL && !byte_equals(operation.a.bytes[1], 0);
    value_t base = mcs51_slice(base_is_first ? &operation.a : &operation.b, 0, 2);
    value_t index = mcs51_slice(base_is_first ? &operation.b : &operation.a, 0, 2);
    mcs51_fetch(out, &base, 0);
    mcs51_fetch(out, &index, 0);
    value_t table = mcs51_through_pointer(out, base, (area_t){.space = SPACE_CODE}, 1);
    mcs51_point_at(out, table.bytes[0]);
    if (!byte_equals(index.bytes[1], 0)) {
        mcs51_load_a(out, index.bytes[1]);
        mcs51_combine(out, MCS51_ADD, base.bytes[1]);
        mcs51_store_a(out, byte_register(DPH));
    }
    mcs51_load_a(out, index.bytes[0]);
    PUT(out, MOVC, A_ARG, MCS51_ARG(AT_A_DPTR));
    assign(function, IN_REGISTERS(ACC));
}

static void load(function_t *function, const ir_instruction_t *instruction)
{
    const ir_instruction_t *address = mcs51_folded(function, instruction->a);
    if (mcs51_is_generic(instruction))
        mcs51_load_generic(function, instruction);
    else if (address && address->op == IR_ADD)
        load_from_table(function, address);
    else
        assign(function, mcs51_look_at(function, instruction));
}

static void store(function_t *function, const ir_instruction_t *instruction)
{
    if (mcs51_is_generic(instruction)) {
        mcs51_store_generic(function, instruction);
        return;
    }
    value_t destination = mcs51_memory(function, instruction, instruction->b.bytes);
    mcs51_send(function, instruction->b, &destination, CAUSE_BODY);
}

/* Each entry is an LJMP of three bytes. */
static void jump_through_table(function_t *function, const ir_instruction_t *instruction)
{
    emitter_t *out = &function->out;
    value_t index = mcs51_operand(function, instruction->a);
    mcs51_fetch(out, &index, 0);
    label_t table = mcs51_new_label(out);
    mcs51_load_a(out, index.bytes[0]);
    PUT(out, RL, A_ARG);
    mcs51_combine(out, MCS51_ADD, index.bytes[0]);
    PUT(out, MOV, MCS51_ARG(DPTR_PAIR), mcs51_immediate(asm_address(table.symbol, 0)));
    asm_record_t *last = out->unit->section->last;
    PUT(out, JMP, MCS51_ARG(AT_A_DPTR));
    mcs51_note_call(function, last, VARIABLE_REGISTERS, 0);
    mcs51_place_label(out, &table);
    for (uint32_t entry = 0; entry < instruction->table_count; entry++)
        JUMP(out, &function->labels[instruction->table[entry]], LJMP)->relaxes = false;
    mcs51_pin_after(last);
}

static void branch(function_t *function, const ir_instruction_t *instruction)
{
    operation_t operands = operands_of(function, instruction);
    mcs51_branch(&function->out, &operands, instruction->condition, &function->labels[instruction->label]);
}

void mcs51_statement(function_t *function, const ir_instruction_t *instruction)
{
    const routine_t *routine = mcs51_routine_for(instruction);
    switch (instruction->op) {
    case IR_LOAD: load(function, instruction); break;
    case IR_STORE: store(function, instruction); break;
    case IR_LABEL: mcs51_place_label(&function->out, &function->labels[instruction->label]); break;
    case IR_JUMP: JUMP(&function->out, &function->labels[instruction->label], SJMP); break;
    case IR_BRANCH: branch(function, instruction); break;
    case IR_JUMP_TABLE: jump_through_table(function, instruction); break;
    case IR_ARGUMENT: mcs51_argument(function, instruction); break;
    case IR_CALL: mcs51_call(function, instruction); break;
    default:
        if (routine)
            mcs51_use_routine(function, instruction, routine);
        else if (mcs51_is_view(instruction))
            assign(function, mcs51_look_at(function, instruction));
        else
            compute(function, instruction);
    }
}
