/* Groups IR instructions into statements, before any register is given out. A temporary that is written once
 * and read once needs no home if its instruction can be done as part of its reader's (a load, a choice of
 * bytes, an operation whose result goes straight to memory), or if its reader comes next. */
#include "bench/backend/mcs51/function.h"

enum { FARTHEST_FOLD = 16 };

bool mcs51_is_view(const ir_instruction_t *instruction)
{
    bool by_whole_bytes = instruction->b.kind == IR_CONSTANT && instruction->b.value % 8 == 0;
    switch (instruction->op) {
    case IR_MOVE:
    case IR_TRUNCATE:
    case IR_TAG: return true;
    case IR_EXTEND: return !instruction->is_signed;
    case IR_SHIFT_LEFT: return by_whole_bytes;
    case IR_SHIFT_RIGHT: return by_whole_bytes && !instruction->is_signed;
    default: return false;
    }
}

bool mcs51_is_generic(const ir_instruction_t *instruction)
{
    return (instruction->op == IR_LOAD || instruction->op == IR_STORE) &&
           instruction->space == IR_SPACE_ANY && instruction->a.kind != IR_GLOBAL &&
           instruction->a.kind != IR_OBJECT;
}

const ir_instruction_t *mcs51_folded(const function_t *function, ir_operand_t operand)
{
    return operand.kind == IR_VARIABLE ? function->variables[operand.index].definition : NULL;
}

static bool names(ir_operand_t operand, ir_operand_t variable)
{
    return operand.kind == IR_VARIABLE && variable.kind == IR_VARIABLE && operand.index == variable.index;
}

static bool is_read_once(const function_t *function, ir_operand_t operand)
{
    if (operand.kind != IR_VARIABLE || operand.index < function->ir->signature.parameter_bytes.count)
        return false;
    const live_variable_t *live = &function->request.liveness.variables[operand.index];
    return live->reads == 1 && live->writes == 1 && !live->crosses_blocks;
}

/* It makes its result a byte at a time, from the low one up, and writes each once. */
static bool streams(const ir_instruction_t *instruction)
{
    return instruction->op >= IR_NEGATE && instruction->op <= IR_XOR;
}

static bool has_low_bytes_from_low_bytes(const ir_instruction_t *instruction)
{
    return streams(instruction) || instruction->op == IR_SHIFT_LEFT ||
           (instruction->op == IR_MULTIPLY && !mcs51_routine_for(instruction));
}

static bool may_index_table(const ir_instruction_t *load)
{
    return load->op == IR_LOAD && load->space == IR_SPACE_CONST && load->result.bytes == 1 &&
           load->a.kind == IR_VARIABLE && load->offset == 0;
}

static bool comes_next(const function_t *function, uint32_t index, uint32_t statement)
{
    for (uint32_t between = index + 1; between < statement; between++)
        if (function->steps[between].statement == between)
            return false;
    return true;
}

/* Whether it would give the same result if it were done as late as the statement. */
static bool can_wait(const function_t *function, uint32_t index, uint32_t statement)
{
    const ir_instruction_t *code = function->ir->code.items, *instruction = &code[index];
    for (uint32_t between = index + 1; between < statement; between++) {
        const ir_instruction_t *other = &code[between];
        if (other->op == IR_CALL || (other->op == IR_STORE && instruction->op == IR_LOAD) ||
            names(instruction->a, other->result) || names(instruction->b, other->result))
            return false;
    }
    return true;
}

static bool load_folds(const function_t *function, uint32_t index, const ir_instruction_t *reader,
                       uint32_t statement)
{
    const ir_instruction_t *load = &function->ir->code.items[index];
    if (load->is_volatile || mcs51_is_generic(load) || may_index_table(load))
        return false;
    if (load->a.kind != IR_VARIABLE)
        return true;
    /* Through a pointer it takes temporaries, and so is kept from chains and from lists of arguments. */
    bool is_address = reader->op == IR_LOAD || (reader->op == IR_STORE && names(reader->a, load->result));
    return !is_address && function->ir->code.items[statement].op != IR_CALL &&
           comes_next(function, index, statement);
}

static bool folds(const function_t *function, uint32_t index, uint32_t reader_index)
{
    const ir_instruction_t *code = function->ir->code.items;
    const ir_instruction_t *instruction = &code[index], *reader = &code[reader_index];
    uint32_t statement = function->steps[reader_index].statement;
    if (statement - index > FARTHEST_FOLD || !can_wait(function, index, statement))
        return false;
    if (mcs51_is_view(instruction))
        return true;
    if (instruction->op == IR_LOAD)
        return load_folds(function, index, reader, statement);
    if (statement != reader_index || !comes_next(function, index, statement))
        return false;
    if (may_index_table(reader))
        return instruction->op == IR_ADD;
    bool is_stored = reader->op == IR_STORE && names(reader->b, instruction->result) &&
                     !mcs51_is_generic(reader) && !reader->is_volatile;
    return streams(instruction) && (is_stored || reader->op == IR_ARGUMENT);
}

static unsigned bytes_read(const function_t *function, const ir_instruction_t *reader, ir_operand_t operand)
{
    bool is_address = (reader->op == IR_LOAD || reader->op == IR_STORE) && names(reader->a, operand);
    if (is_address && reader->space != IR_SPACE_ANY)
        return reader->space == IR_SPACE_FRAME && !space_uses_dptr(function->object_space) ? 1 : 2;
    if (reader->op == IR_TRUNCATE || has_low_bytes_from_low_bytes(reader))
        return MIN(operand.bytes, function->variables[reader->result.index].needed_bytes);
    return operand.bytes;
}

static void place_temporary(function_t *function, uint32_t index, uint32_t reader_index)
{
    const ir_instruction_t *code = function->ir->code.items, *instruction = &code[index];
    variable_t *variable = &function->variables[instruction->result.index];
    uint32_t statement = function->steps[reader_index].statement;
    const ir_instruction_t *root = &code[statement];
    /* Where the reader wants it in certain registers, the allocator does better. */
    bool has_hint = root->op == IR_CALL || root->op == IR_RETURN || mcs51_routine_for(root);
    if (folds(function, index, reader_index)) {
        variable->kind = VARIABLE_FOLDED;
        variable->definition = instruction;
        function->steps[index].statement = function->request.steps[index].done_at = statement;
    } else if (!has_hint && comes_next(function, index, statement)) {
        variable->kind = VARIABLE_KEPT;
        if (has_low_bytes_from_low_bytes(instruction))
            variable->needed_bytes = bytes_read(function, &code[reader_index], instruction->result);
    }
    function->request.wishes[instruction->result.index].kept = variable->kind != VARIABLE_HOMED;
}

static void hint(function_t *function, ir_operand_t operand, register_list_t registers)
{
    for (unsigned part = 0; part < registers.count; part++)
        registers.set |= REGISTER_BIT(registers.items[part]);
    if (operand.kind == IR_VARIABLE && !function->request.wishes[operand.index].hint.count)
        function->request.wishes[operand.index].hint = registers;
}

static void describe_routine(function_t *function, uint32_t index)
{
    const ir_instruction_t *instruction = &function->ir->code.items[index];
    const routine_t *routine = mcs51_routine_for(instruction);
    if (!routine)
        return;
    value_t a = mcs51_in_registers(&routine->a), b = mcs51_in_registers(&routine->b);
    function->request.steps[index].clobbers =
        asm_routine_writes(function->gen->unit, codegen_runtime(function->gen, routine->name).symbol) |
        mcs51_registers_of(&a) | mcs51_registers_of(&b);
    register_set_t clash = function->request.steps[index].clobbers & function->gen->plan->reserved;
    if (clash)
        fail_unsupported("%s calls %s, which works in %s, and a strategy reserves that", function->ir->name,
                         routine->name, convention_register_name(function->gen->target, clash));
    hint(function, instruction->a, routine->a);
    hint(function, instruction->result, routine->result);
}

/* Registers are saved before the first argument is pushed, so what is written later cannot be. */
static void describe_call(function_t *function, uint32_t call)
{
    const ir_instruction_t *code = function->ir->code.items;
    codegen_t *gen = function->gen;
    plan_interface_t *interface = ARENA_NEW(gen->arena, plan_interface_t);
    *interface = plan_call_interface(gen->arena, gen->plan, &code[call]);
    function->steps[call].interface = interface;
    uint32_t first_pushed = call;
    for (uint32_t index = call, rest = code[call].signature->parameter_bytes.count; rest > 0;) {
        if (code[--index].op != IR_ARGUMENT)
            continue;
        rest--;
        function->steps[index].interface = interface;
        function->steps[index].call = call;
        if (!interface->arguments[code[index].position].registers.count &&
            !interface->convention->is_static && interface->convention->stack == 0)
            first_pushed = index;
    }
    for (uint32_t index = first_pushed; index < call; index++)
        if (code[index].result.kind == IR_VARIABLE)
            function->request.wishes[code[index].result.index].never_saved = true;
}

void mcs51_fold(function_t *function)
{
    arena_t *arena = function->gen->arena;
    const ir_function_t *ir = function->ir;
    function->variables = ARENA_ARRAY(arena, variable_t, ir->variables.count);
    function->steps = ARENA_ARRAY(arena, step_t, ir->code.count);
    for (size_t index = 0; index < ir->variables.count; index++)
        function->variables[index].needed_bytes = ir->variables.items[index].bytes;

    uint32_t *readers = ARENA_ARRAY(arena, uint32_t, ir->variables.count);
    for (uint32_t index = ir->code.count; index-- > 0;) {
        const ir_instruction_t *instruction = &ir->code.items[index];
        function->steps[index].statement = function->request.steps[index].done_at;
        if (is_read_once(function, instruction->result))
            place_temporary(function, index, readers[instruction->result.index]);
        if (instruction->a.kind == IR_VARIABLE)
            readers[instruction->a.index] = index;
        if (instruction->b.kind == IR_VARIABLE)
            readers[instruction->b.index] = index;
        if (instruction->op == IR_CALL)
            describe_call(function, index);
        describe_routine(function, index);
    }
}
