/* The 8051's back end: one function, from the choice of homes through its entry and statements to its exit.
 */
#include "bench/backend/mcs51/function.h"

/* In half cycles, by where the frame is. The near static frame costs only the bytes of its addresses. */
static const homes_costs_t costs_by_space[] = {
    [SPACE_DIRECT] = {.access = 0, .access_part = 1, .move = 4, .save = 8, .preserve = 8},
    [SPACE_INTERNAL] = {.access = 6, .access_part = 3, .move = 4, .save = 8, .preserve = 8},
    [SPACE_PAGED] = {.access = 5, .access_part = 5, .move = 4, .save = 8, .preserve = 8},
    [SPACE_EXTERNAL] = {.access = 8, .access_part = 7, .move = 4, .save = 8, .preserve = 8},
};

static void note_read(function_t *function, step_t *statement, ir_operand_t operand)
{
    if (operand.kind == IR_VARIABLE)
        statement->reads |= function->homes.variables[operand.index].registers.set;
}

static void choose_homes(function_t *function)
{
    static const uint8_t pool[] = {R6, R7, R4, R5, R2, R3, R1};
    codegen_t *gen = function->gen;
    homes_request_t *request = &function->request;
    *request = homes_request(gen);
    request->pool = pool;
    request->pool_count = G_N_ELEMENTS(pool);
    request->part_bytes = 1;
    request->costs = costs_by_space[function->out.frame_space];
    if (!gen->convention->pushes_registers)
        request->costs.save = 0;
    mcs51_fold(function);
    function->homes = homes_assign(gen, request);
    for (uint32_t index = 0; index < function->ir->code.count; index++) {
        step_t *statement = &function->steps[function->steps[index].statement];
        note_read(function, statement, function->ir->code.items[index].a);
        note_read(function, statement, function->ir->code.items[index].b);
    }
}

static void size_frame(function_t *function)
{
    const homes_t *homes = &function->homes;
    space_t space = function->out.frame_space;
    uint32_t far_cells = function->object_space == space ? 0 : homes->object_cells;
    uint32_t local_cells = homes->slot_cells + homes->object_cells - far_cells;
    if (local_cells > UINT8_MAX && space != SPACE_EXTERNAL)
        fail_nofit("the locals of %s take %u bytes, and a frame that a one-byte address reaches holds %u",
                   function->ir->name, local_cells, UINT8_MAX);
    codegen_set_locals(function->gen, local_cells, far_cells);
}

static void make_labels(function_t *function)
{
    const ir_function_t *ir = function->ir;
    bool *placed = ARENA_ARRAY(function->gen->arena, bool, ir->label_count);
    function->labels = ARENA_ARRAY(function->gen->arena, label_t, ir->label_count);
    for (uint32_t label = 0; label < ir->label_count; label++)
        function->labels[label].symbol = function->gen->labels[label];
    VECTOR_EACH (instruction, ir->code) {
        if (instruction->op == IR_LABEL)
            placed[instruction->label] = true;
        if (instruction->op == IR_JUMP || instruction->op == IR_BRANCH)
            function->labels[instruction->label].heads_loop |= placed[instruction->label];
        for (uint32_t entry = 0; instruction->op == IR_JUMP_TABLE && entry < instruction->table_count;
             entry++)
            function->labels[instruction->table[entry]].heads_loop |= placed[instruction->table[entry]];
    }
}

static void bring_parameters_home(function_t *function)
{
    const plan_interface_t *interface = &function->gen->function->interface;
    transfer_t transfers[2 * (DPH + 1)];
    size_t count = 0;
    /* From the last, which on a stack that grows upward is the lowest. */
    for (uint32_t index = interface->signature->parameter_bytes.count; index-- > 0;) {
        const home_t *home = &function->homes.variables[index];
        const plan_argument_t *argument = &interface->arguments[index];
        if (!home->live_on_entry || home->kind == HOME_ARGUMENT)
            continue;
        value_t destination = mcs51_home(function, index);
        transfers[count++] = (transfer_t){
            destination, argument->registers.count
                             ? mcs51_in_registers(&argument->registers)
                             : mcs51_own_argument(function, argument->offset_cells, destination.count)};
    }
    function->out.free = function->usable | SCRATCH_CELLS;
    function->out.unit->cause = CAUSE_ARGS;
    mcs51_move_all(&function->out, transfers, count);
    function->out.unit->cause = CAUSE_BODY;
}

/* Gives the preserved registers that it has pushed. */
static register_set_t enter(function_t *function)
{
    codegen_t *gen = function->gen;
    const convention_t *convention = gen->convention;
    asm_record_t *last = gen->unit->section->last;
    register_set_t written = codegen_enter(gen, NO_BINDINGS);
    mcs51_pin_after(last);
    codegen_check_clobbers(gen, convention->strategy, "enter", written,
                           gen->function->interface.argument_registers, "an argument");
    codegen_check_clobbers(gen, convention->strategy, "enter", written, convention->preserved,
                           "a value that the caller expects back");

    register_set_t changed = function->homes.used;
    for (uint32_t index = 0; index < function->ir->code.count; index++) {
        const plan_interface_t *callee = function->steps[index].interface;
        changed |= function->request.steps[index].clobbers | (callee ? callee->argument_registers : 0);
    }
    register_set_t pushed = changed & convention->preserved;
    function->usable = VARIABLE_REGISTERS & ~gen->plan->reserved & (pushed | ~convention->preserved);
    for (unsigned number = R1; number <= R7; number++)
        if (pushed & REGISTER_BIT(number))
            mcs51_push_register(&function->out, number, CAUSE_FRAME);
    bring_parameters_home(function);
    return pushed;
}

static void leave(function_t *function, register_set_t pushed)
{
    emitter_t *out = &function->out;
    for (unsigned number = R7; number >= R1; number--)
        if (pushed & REGISTER_BIT(number))
            mcs51_pop_register(out, number, CAUSE_FRAME);
    for (int stack = 0; stack < EMU_MAX_STACKS; stack++)
        g_assert(out->pushed_cells[stack] == 0);
    asm_record_t *last = out->unit->section->last;
    codegen_leave(function->gen, NO_BINDINGS);
    /* A return that stands alone may be copied to where it is jumped to from. */
    if (last->next != out->unit->section->last)
        mcs51_pin_after(last);
    for (unsigned number = R1; number <= R7; number++)
        out->pushed_cells[0] += pushed >> number & 1;
    out->unreachable = true;
}

static void begin_statement(function_t *function, uint32_t index)
{
    const ir_instruction_t *instruction = &function->ir->code.items[index];
    const homes_t *homes = &function->homes;
    function->index = index;
    function->gen->unit->place = instruction->place;
    bool is_boundary =
        (instruction->op >= IR_LABEL && instruction->op <= IR_JUMP_TABLE) || instruction->op == IR_RETURN;
    mcs51_restore_registers(function, is_boundary ? VARIABLE_REGISTERS : function->steps[index].reads);
    register_set_t live = (homes->live_before[index] | homes->live_after[index]) & ~function->stale;
    function->out.free = ((function->usable & ~live) | SCRATCH_CELLS) & ~mcs51_registers_of(&function->kept);
}

static void generate_body(function_t *function, register_set_t pushed)
{
    const ir_function_t *ir = function->ir;
    emitter_t *out = &function->out;
    label_t exit = mcs51_new_label(out);
    const ir_instruction_t *last_return = NULL;
    VECTOR_EACH (instruction, ir->code)
        if (instruction->op == IR_RETURN)
            last_return = instruction;

    for (uint32_t index = 0; index < ir->code.count; index++) {
        const ir_instruction_t *instruction = &ir->code.items[index];
        if (function->steps[index].statement != index)
            continue;
        begin_statement(function, index);
        if (instruction->op != IR_RETURN) {
            mcs51_statement(function, instruction);
        } else {
            value_t result = mcs51_in_registers(&function->gen->function->interface.result);
            if (instruction->a.kind != IR_NONE)
                mcs51_send(function, instruction->a, &result, CAUSE_BODY);
            JUMP(out, &exit, SJMP);
        }
        if (instruction == last_return) {
            mcs51_place_label(out, &exit);
            leave(function, pushed);
        }
        if (instruction->result.kind == IR_NONE ||
            function->variables[instruction->result.index].kind != VARIABLE_KEPT)
            function->kept = (value_t){0};
    }
}

static void generate(codegen_t *gen)
{
    mcs51_check_strategies(gen);
    space_t frame_space = mcs51_stack_space(gen, gen->convention);
    function_t function = {
        .out = {.gen = gen, .unit = gen->unit, .frame_space = frame_space},
        .gen = gen,
        .ir = gen->function->ir,
        .object_space =
            frame_space == SPACE_DIRECT && !gen->function->objects_near ? SPACE_EXTERNAL : frame_space,
        .call_effects = arena_table(gen->arena, NULL, NULL),
    };
    mcs51_forget_registers(&function.out, ~(register_set_t)0);
    choose_homes(&function);
    size_frame(&function);
    make_labels(&function);
    generate_body(&function, enter(&function));
    mcs51_improve(&function);
}

static const register_info_t *registers(unsigned *count)
{
    *count = mcs51_isa.register_count;
    return mcs51_isa.registers;
}

const backend_t mcs51_backend = {
    .registers = registers, .function = generate, .join_seams = mcs51_join_seams};
