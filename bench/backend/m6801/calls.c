/* Selects the code that moves arguments and results to and from where a convention wants them. */
#include "bench/backend/m6801/select.h"

static bool is_accumulator(const register_list_t *registers)
{
    return registers->set & M6801_B;
}

static uint64_t accumulator_contents(unsigned bytes)
{
    if (bytes < 2)
        return bytes ? M6801_B : 0;
    return M6801_D | (bytes == 4 ? m6801_contents_of(pseudo_set(PSEUDO_UPPER)) : 0);
}

static void move_saved_registers(function_t *function, bool saving)
{
    function->cause = CAUSE_FRAME;
    operand_t slot = {.area = AREA_SAVED};
    for (unsigned index = PSEUDO_R0; index < PSEUDO_NAMED_COUNT; index++) {
        if (!(function->saved & pseudo_set(index)))
            continue;
        value_t own = m6801_value_at(pseudo(index), 2), copy = m6801_value_at(slot, 2);
        if (saving) {
            m6801_copy(function, &copy, &own, 2);
        } else {
            m6801_put_word(function, M6801_LDX, &copy);
            m6801_put_word(function, M6801_STX, &own);
        }
        slot.offset += 2;
    }
}

/* No parameter's home is in the registers that bring another, so the order of the moves is free. */
void m6801_select_entry(function_t *function)
{
    const plan_interface_t *interface = &function->gen->function->interface;
    function->cause = CAUSE_FRAME;
    value_t accumulator = m6801_accumulator_copy(function);
    m6801_store(function, &accumulator, 2);

    move_saved_registers(function, true);

    function->cause = CAUSE_ARGS;
    for (uint32_t index = 0; index < interface->signature->parameter_bytes.count; index++) {
        const register_list_t *registers = &interface->arguments[index].registers;
        unsigned bytes = interface->signature->parameter_bytes.items[index];
        if (!liveness_at(&function->request.liveness.variables[index], 0))
            continue;
        value_t home = m6801_variable(function, index), arrival = accumulator;
        if (!registers->count)
            arrival = m6801_value_at((operand_t){.area = AREA_VARIABLE, .index = index}, bytes);
        else if (!is_accumulator(registers))
            arrival = m6801_value_in_registers(registers);
        function->next_temporary = PSEUDO_T0 + 1;
        m6801_copy(function, &home, &arrival, bytes);
        /* Bringing any later parameter home takes D. */
        if (is_accumulator(registers) && bytes < 4)
            function->in_d = (ir_operand_t){IR_VARIABLE, bytes, index, 0};
        else if (!same_operand(home.bytes[0].operand, arrival.bytes[0].operand))
            function->in_d = (ir_operand_t){0};
    }
}

void m6801_select_exit(function_t *function)
{
    move_saved_registers(function, false);
    uint64_t reads = accumulator_contents(function->ir->signature.result_bytes);
    m6801_add_op(function, OP_RETURN, NO_OPERAND, reads | m6801_contents_of(function->saved), 0)->stops =
        true;
}

/* Pushes B, D or X. A strategy's macro may use any register once it has done so. */
static void push(function_t *function, uint32_t call, unsigned bytes, bool from_x)
{
    operand_t operand = {.index = call, .offset = (int32_t)bytes};
    uint64_t reads = from_x ? M6801_X : accumulator_contents(bytes);
    op_t *op = m6801_add_op(function, OP_PUSH, operand, reads, M6801_D | M6801_X | M6801_NZVC);
    op->mnemonic = from_x ? M6801_PSHX : M6801_PSHB;
    op->cause = CAUSE_ARGS;
    const convention_t *callee = function->calls.items[call].interface.convention;
    if (function->stacked && callee->stack == function->gen->convention->stack)
        function->pushed_bytes += bytes;
}

/* X is quicker than D, unless it then has to be given the frame's base again. */
static void push_word(function_t *function, uint32_t call, const value_t *word, bool is_last)
{
    const convention_t *callee = function->calls.items[call].interface.convention;
    bool from_x = (is_last || !function->stacked) && m6801_is_word(word) &&
                  asm_library_macro(callee->strategy->library, "push_x");
    if (from_x)
        m6801_put_word(function, M6801_LDX, word);
    else
        m6801_load(function, word, 2);
    push(function, call, 2, from_x);
}

static void push_argument(function_t *function, const node_t *node, uint32_t call, bool is_last)
{
    if (node->bytes == 4) {
        value_t value = m6801_settle(function, node, 4), upper = m6801_from_byte(&value, 2);
        push_word(function, call, &value, false);
        push_word(function, call, &upper, is_last);
    } else if (node->bytes == 2 && node->ready && !m6801_is_in_d(function, node)) {
        value_t value = m6801_settle(function, node, 2);
        push_word(function, call, &value, is_last);
    } else {
        m6801_evaluate(function, node, node->bytes);
        push(function, call, node->bytes, false);
    }
}

/* Computing an argument is the body's work, but putting it in its place is not. */
static void store_argument(function_t *function, const value_t *place, const node_t *node)
{
    size_t first = function->ops.count;
    m6801_assign(function, place, node);
    for (op_t *op = function->ops.items + first; op < function->ops.items + function->ops.count; op++)
        for (unsigned byte = 0; byte < node->bytes; byte++)
            if (op->writes_memory && same_operand(op->operand, place->bytes[byte].operand))
                op->cause = CAUSE_ARGS;
}

/* Nothing between this argument and its call reads the frame. */
static bool is_last_from_frame(const statement_t *statement)
{
    for (statement++; statement->ir->op == IR_ARGUMENT; statement++)
        if (!is_fixed(statement->a) || !statement->a->ready)
            return false;
    return statement->ir->op == IR_CALL;
}

void m6801_select_argument(function_t *function, const statement_t *statement, uint32_t call)
{
    const plan_interface_t *interface = &function->calls.items[call].interface;
    const plan_argument_t *argument = &interface->arguments[statement->ir->position];
    const node_t *node = statement->a;
    bool is_last = statement[1].ir->op == IR_CALL && is_ready_word(statement[1].a);
    function->cause = node->ready ? CAUSE_ARGS : CAUSE_BODY;
    value_t place;
    if (is_accumulator(&argument->registers) && is_last) {
        m6801_evaluate_whole(function, node);
    } else if (is_accumulator(&argument->registers)) {
        place = m6801_temporary(function, node->bytes);
        function->waiting_argument = arena_copy(function->arena, &place, sizeof place);
        store_argument(function, &place, node);
    } else if (argument->registers.count) {
        place = m6801_value_in_registers(&argument->registers);
        store_argument(function, &place, node);
    } else if (interface->convention->is_static) {
        operand_t first = {.area = AREA_OUTGOING, .index = call, .offset = (int32_t)argument->offset_cells};
        place = m6801_value_at(first, node->bytes);
        store_argument(function, &place, node);
    } else {
        push_argument(function, node, call, is_last_from_frame(statement));
    }
}

/* What the callee reads of the registers: of a byte in a pseudo-register, only that byte. */
static uint64_t argument_contents(const plan_interface_t *interface)
{
    uint64_t contents = 0;
    for (size_t index = 0; index < interface->signature->parameter_bytes.count; index++) {
        uint64_t own = m6801_contents_of(interface->arguments[index].registers.set);
        bool is_half = interface->signature->parameter_bytes.items[index] == 1 && own != M6801_B;
        contents |= is_half ? own & (own - 1) : own;
    }
    return contents;
}

static void load_waiting_argument(function_t *function, const plan_interface_t *interface)
{
    function->cause = CAUSE_ARGS;
    if (interface->argument_registers & pseudo_set(PSEUDO_UPPER))
        m6801_load_whole(function, function->waiting_argument);
    else
        m6801_load(function, function->waiting_argument, interface->argument_registers & M6801_A ? 2 : 1);
    function->waiting_argument = NULL;
}

void m6801_select_call(function_t *function, const statement_t *statement, uint32_t call)
{
    const plan_interface_t *interface = &function->calls.items[call].interface;
    bool is_direct = statement->ir->a.kind == IR_FUNCTION;
    value_t pointer = m6801_settle_word(function, statement->a);
    if (function->waiting_argument)
        load_waiting_argument(function, interface);
    function->cause = CAUSE_BODY;
    if (!is_direct)
        m6801_put_word(function, M6801_LDX, &pointer);
    m6801_add_op(function, OP_CALL, (operand_t){.index = call},
                 argument_contents(interface) | (is_direct ? 0 : M6801_X),
                 accumulator_contents(4) | M6801_X | M6801_NZVC);
    function->pushed_bytes = 0;

    ir_operand_t result = statement->ir->result;
    if (result.kind == IR_VARIABLE) {
        value_t home = m6801_variable(function, result.index);
        m6801_store_whole(function, &home, result.bytes);
    }
}
