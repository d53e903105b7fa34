/* Selects a function's statements one by one. All returns share one exit. */
#include "bench/backend/m6801/select.h"
#include "bench/backend/m6801/stages.h"

/* A byte that takes X to fetch or compute waits in A while ABX forms its address. */
static bool store_from_a(function_t *function, const node_t *load, const node_t *byte)
{
    bool takes_x = function->stacked ? !is_constant(byte) : byte->op != IR_MOVE;
    if (load->bytes != 1 || !takes_x || !m6801_settling_spares_a(function, load))
        return false;
    if ((byte->ready || byte->op == IR_LOAD) && !m6801_is_in_d(function, byte)) {
        value_t value = m6801_settle(function, byte, 1);
        m6801_put_byte(function, M6801_LDAA, &value, 0);
    } else {
        m6801_evaluate(function, byte, 1);
        PUT_INHERENT(TBA);
    }
    value_t place = m6801_settle(function, load, 1);
    m6801_put_byte(function, M6801_STAA, &place, 0);
    return true;
}

static void select_store(function_t *function, const statement_t *statement)
{
    if (store_from_a(function, statement->a, statement->b))
        return;
    value_t place = m6801_settle(function, statement->a, statement->a->bytes);
    const value_t *pointer = place.bytes[0].pointer;
    /* Half of a long could overwrite the very pointer that the other half needs. */
    if (pointer && statement->a->bytes == 4 && is_exposed(pointer->bytes[0].operand)) {
        value_t copy = m6801_temporary(function, 2);
        m6801_put_word(function, M6801_LDX, pointer);
        m6801_put_word(function, M6801_STX, &copy);
        pointer = arena_copy(function->arena, &copy, sizeof copy);
        for (unsigned byte = 0; byte < 4; byte++)
            place.bytes[byte].pointer = pointer;
    }
    m6801_assign(function, &place, statement->b);
}

static void select_statement(function_t *function, const statement_t *statement, uint32_t call,
                             operand_t exit)
{
    const ir_instruction_t *ir = statement->ir;
    switch (ir->op) {
    case IR_STORE: select_store(function, statement); break;
    case IR_LABEL: m6801_put_label(function, label_operand(ir->label)); break;
    case IR_JUMP: PUT(BRA, label_operand(ir->label)); break;
    case IR_BRANCH: m6801_select_branch(function, statement); break;
    case IR_JUMP_TABLE: m6801_select_jump_table(function, statement); break;
    case IR_ARGUMENT: m6801_select_argument(function, statement, call); break;
    case IR_CALL: m6801_select_call(function, statement, call); break;
    case IR_RETURN:
        if (statement->a)
            m6801_evaluate_whole(function, statement->a);
        PUT(BRA, exit);
        break;
    default: {
        value_t home = m6801_variable(function, ir->result.index);
        m6801_assign(function, &home, statement->a);
    }
    }
}

/* Only a guess, which steers the choice of instructions: nothing relies on it. */
static void note_what_is_in_d(function_t *function, const statement_t *statement)
{
    if (!function->ops.count)
        return;
    const op_t *last = &function->ops.items[function->ops.count - 1];
    if (last->reads.registers & M6801_B && last->writes_memory && statement->ir->result.bytes <= 2)
        function->in_d = statement->ir->result;
    else if (statement->ir->op != IR_BRANCH || !is_constant(statement->b) ||
             (statement->b->leaf.value && statement->b->bytes > 1) || !m6801_is_in_d(function, statement->a))
        function->in_d = (ir_operand_t){0};
}

void m6801_select(function_t *function, statements_t statements)
{
    operand_t exit = m6801_new_label(function);
    function->place = &function->ir->place;
    function->next_temporary = PSEUDO_T0;
    m6801_select_entry(function);
    uint32_t call = 0;
    VECTOR_EACH (statement, statements) {
        function->cause = CAUSE_BODY;
        function->place = &statement->ir->place;
        function->next_temporary = PSEUDO_T0 + (function->waiting_argument ? 2 : 0);
        select_statement(function, statement, call, exit);
        note_what_is_in_d(function, statement);
        call += statement->ir->op == IR_CALL;
    }
    m6801_put_label(function, exit);
    m6801_select_exit(function);
}
