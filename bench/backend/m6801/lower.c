/* Turns ops into instruction records and expansions of the strategies' macros. */
#include "bench/backend/m6801/frame.h"
#include "bench/backend/m6801/stages.h"

static asm_binding_t number(const char *name, uint32_t value)
{
    return (asm_binding_t){name, .value = asm_number((int32_t)value)};
}

/* What a macro is told to keep: nothing, B or D. */
static asm_binding_t keep(uint64_t live)
{
    return number("keep", live & M6801_A ? 2 : live & M6801_B ? 1 : 0);
}

static void lower_entry(codegen_t *gen)
{
    register_set_t arguments = gen->function->interface.argument_registers;
    register_set_t written = codegen_enter(gen, BINDINGS(keep(arguments)));
    codegen_check_clobbers(gen, gen->convention->strategy, "enter", written, arguments, "an argument");
}

static void lower_instruction(frame_t *frame, const op_t *op)
{
    m6801_operand_t operand = m6801_frame_operand(frame, op);
    m6801_emit(frame->unit, op->mnemonic, operand)->pinned = op->operand.is_volatile;
}

static register_set_t lower_push(const frame_t *frame, const op_t *op)
{
    const convention_t *callee = frame->function->calls.items[op->operand.index].interface.convention;
    return codegen_macro(frame->function->gen, callee->strategy,
                         op->mnemonic == M6801_PSHX ? "push_x" : "push_arg", CAUSE_ARGS,
                         BINDINGS(number("bytes", (uint32_t)op->operand.offset)));
}

static void lower_call(const frame_t *frame, const op_t *op)
{
    codegen_t *gen = frame->function->gen;
    const call_t *call = &frame->function->calls.items[op->operand.index];
    const convention_t *callee = call->interface.convention;
    codegen_call(gen, call->ir, &call->interface, NO_BINDINGS);

    unsigned result_bytes = call->interface.signature->result_bytes;
    if (callee->result_on_stack && result_bytes)
        codegen_macro(gen, callee->strategy, "pop_result", CAUSE_ARGS,
                      BINDINGS(number("bytes", result_bytes)));
    if (callee->is_static || callee->callee_cleans || !call->interface.argument_cells)
        return;
    register_set_t written =
        codegen_macro(gen, callee->strategy, "drop_args", CAUSE_ARGS,
                      BINDINGS(number("bytes", call->interface.argument_cells), keep(op->live_after)));
    codegen_check_clobbers(gen, callee->strategy, "drop_args", written & ~callee->restored,
                           op->live_after & M6801_D, "a result");
}

/* B is twice the index. */
static void lower_dispatch(const frame_t *frame)
{
    asm_unit_t *unit = frame->unit;
    asm_symbol_t *table = asm_new_label(unit);
    if (frame->function->is_6801) {
        m6801_emit(unit, M6801_LDX, m6801_immediate(asm_address(table, 0)));
        m6801_emit(unit, M6801_ABX, M6801_NO_OPERAND);
    } else {
        codegen_t *gen = frame->function->gen;
        m6801_emit(unit, M6801_CLRA, M6801_NO_OPERAND);
        m6801_emit(unit, M6801_ADDB, m6801_immediate((asm_value_t){.symbol = table, .part = ASM_LOW}));
        m6801_emit(unit, M6801_ADCA, m6801_immediate((asm_value_t){.symbol = table, .part = ASM_HIGH}));
        m6801_emit(unit, M6801_STAA, m6801_runtime_cell(gen, "work", 0));
        m6801_emit(unit, M6801_STAB, m6801_runtime_cell(gen, "work", 1));
        m6801_emit(unit, M6801_LDX, m6801_runtime_cell(gen, "work", 0));
    }
    m6801_emit(unit, M6801_LDX, m6801_indexed(0));
    m6801_emit(unit, M6801_JMP, m6801_indexed(0));
    asm_label(unit, table);
}

/* Gives the registers that it has written, if X no longer holds the base. */
static register_set_t lower_op(frame_t *frame, const op_t *op, bool fallen_into)
{
    codegen_t *gen = frame->function->gen;
    switch (op->kind) {
    case OP_INSTRUCTION: lower_instruction(frame, op); break;
    case OP_LABEL:
        m6801_frame_label(frame, op, fallen_into);
        asm_label(frame->unit, m6801_frame_operand(frame, op).value.symbol);
        break;
    case OP_BASE: m6801_frame_base(frame, op); return 0;
    case OP_ADDRESS: m6801_frame_address(frame, op); break;
    case OP_PUSH: return lower_push(frame, op);
    case OP_CALL: lower_call(frame, op); break;
    case OP_ROUTINE: m6801_emit(frame->unit, M6801_JSR, m6801_runtime_cell(gen, op->routine, 0)); break;
    case OP_DISPATCH: lower_dispatch(frame); break;
    case OP_CASE: asm_data(frame->unit, m6801_frame_operand(frame, op).value, 2); break;
    case OP_RETURN:
        codegen_leave(gen, BINDINGS(number("keep", frame->function->ir->signature.result_bytes)));
        break;
    default: break;
    }
    return op->writes.registers;
}

void m6801_lower(function_t *function)
{
    frame_t frame = m6801_frame_plan(function);
    lower_entry(function->gen);
    bool fallen_into = true;
    VECTOR_EACH (op, function->ops) {
        if (op->kind == OP_DELETED)
            continue;
        frame.unit->cause = op->cause;
        frame.unit->place = *op->place;
        if (lower_op(&frame, op, fallen_into) & M6801_X)
            frame.has_base = false;
        fallen_into = !op->stops;
    }
}
