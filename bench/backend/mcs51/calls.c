/* Calls: their arguments, the registers that are saved around them, and their results. */
#include "bench/backend/mcs51/function.h"

enum { LOOK_AHEAD = 24 };

static void push_or_pop(emitter_t *out, mcs51_mnemonic_t mnemonic, unsigned number, cause_t cause)
{
    cause_t outer = out->unit->cause;
    out->unit->cause = cause;
    mcs51_apply_to(out, mnemonic, byte_register(number));
    out->unit->cause = outer;
}

void mcs51_push_register(emitter_t *out, unsigned number, cause_t cause)
{
    push_or_pop(out, MCS51_PUSH, number, cause);
    out->pushed_cells[0]++;
}

void mcs51_pop_register(emitter_t *out, unsigned number, cause_t cause)
{
    push_or_pop(out, MCS51_POP, number, cause);
    out->pushed_cells[0]--;
}

static void restore_last(function_t *function)
{
    saved_register_t last = function->saved.items[--function->saved.count];
    mcs51_pop_register(&function->out, last.number, last.cause);
    function->stale &= ~REGISTER_BIT(last.number);
    function->out.free &= ~REGISTER_BIT(last.number);
}

void mcs51_restore_registers(function_t *function, register_set_t needed)
{
    while (function->stale & needed)
        restore_last(function);
}

/* Those that are needed first go on top. */
static void save_in_order(function_t *function, register_set_t registers, uint32_t step, cause_t cause)
{
    register_set_t soonest = 0;
    uint32_t end = MIN(step + LOOK_AHEAD, function->ir->code.count);
    while (!soonest && ++step < end)
        soonest = function->steps[step].reads & registers;
    if (soonest && soonest != registers) {
        save_in_order(function, registers & ~soonest, step, cause);
        registers = soonest;
    }
    for (; registers; registers &= registers - 1) {
        unsigned number = (unsigned)__builtin_ctzll(registers);
        *VECTOR_ADD(function->gen->arena, function->saved) = (saved_register_t){number, cause};
        mcs51_push_register(&function->out, number, cause);
    }
}

size_t mcs51_save_registers(function_t *function, uint32_t step, cause_t cause)
{
    size_t already_saved = function->saved.count;
    register_set_t lost = function->homes.live_across[step] & function->request.steps[step].clobbers;
    save_in_order(function, lost & ~function->stale, step, cause);
    return already_saved;
}

void mcs51_lose_registers(function_t *function, size_t already_saved)
{
    /* Nothing may stay between pushed arguments. */
    while (function->arguments_begun && function->saved.count > already_saved)
        restore_last(function);
    for (size_t index = already_saved; index < function->saved.count; index++)
        function->stale |= REGISTER_BIT(function->saved.items[index].number);
}

void mcs51_take_result(function_t *function, const register_list_t *registers)
{
    emitter_t *out = &function->out;
    const ir_instruction_t *instruction = &function->ir->code.items[function->index];
    if (instruction->result.kind == IR_NONE ||
        function->request.liveness.instructions[function->index].result_unused)
        return;
    value_t source = mcs51_in_registers(registers);
    out->free = ((function->usable & ~function->homes.live_after[function->index]) | SCRATCH_CELLS) &
                ~mcs51_registers_of(&source);
    value_t result = mcs51_result(function, &source);
    mcs51_move(out, &result, &source);
}

static bool is_on_hardware_stack(const plan_interface_t *interface)
{
    return !interface->convention->is_static && interface->convention->stack == 0 &&
           interface->argument_cells;
}

/* Expands a macro of the callee's that may use only the working registers. */
static void expand_for_arguments(function_t *function, const plan_interface_t *interface, const char *macro,
                                 register_set_t live)
{
    codegen_t *gen = function->gen;
    const strategy_t *strategy = interface->convention->strategy;
    asm_record_t *last = gen->unit->section->last;
    register_set_t written =
        codegen_macro(gen, strategy, macro, CAUSE_ARGS,
                      BINDINGS({"count", .value = asm_number((int32_t)interface->argument_cells)}));
    mcs51_pin_after(last);
    codegen_check_clobbers(gen, strategy, macro, written & ~interface->convention->restored,
                           (VARIABLE_REGISTERS & ~gen->plan->reserved) | live, "a variable or a result");
    mcs51_forget_registers(&function->out, written);
}

static value_t outgoing(emitter_t *out, uint32_t offset_cells, unsigned count)
{
    area_t area = {mcs51_stack_space(out->gen, out->callee),
                   {ORIGIN_OUTGOING, .offset = (int32_t)offset_cells},
                   .is_private = true,
                   .address_cause = CAUSE_ARGS,
                   .access_cause = CAUSE_ARGS};
    return mcs51_in_memory(out, area, count);
}

static void begin_arguments(function_t *function, const step_t *step)
{
    emitter_t *out = &function->out;
    const plan_interface_t *interface = step->interface;
    if (interface->argument_cells > UINT8_MAX &&
        mcs51_stack_space(out->gen, interface->convention) != SPACE_EXTERNAL)
        fail_nofit("%s passes %u bytes of arguments, and a stack with a one-byte pointer holds %u",
                   function->ir->name, interface->argument_cells, UINT8_MAX);
    function->arguments_begun = true;
    if (is_on_hardware_stack(interface)) {
        register_set_t needed = 0;
        for (uint32_t index = function->index; index <= step->call; index++)
            needed |= function->steps[index].reads;
        mcs51_restore_registers(function, needed);
        mcs51_save_registers(function, step->call, CAUSE_FRAME);
        return;
    }
    out->callee = interface->convention;
    out->outgoing_cells = interface->argument_cells;
    out->pushed_cells[out->callee->stack] += out->outgoing_cells;
    for (size_t index = 0; index < G_N_ELEMENTS(out->known.aims); index++)
        if (out->known.aims[index].origin == ORIGIN_OUTGOING)
            out->known.aims[index].origin = ORIGIN_UNKNOWN;
    expand_for_arguments(function, interface, "push_args", 0);
    out->unit->cause = CAUSE_ARGS;
    mcs51_note_aim(out, outgoing(out, 0, 1).bytes[0]);
    out->unit->cause = CAUSE_BODY;
}

static value_t place_of_argument(function_t *function, const plan_interface_t *interface,
                                 uint32_t offset_cells, unsigned count)
{
    value_t place = {.count = count};
    if (is_on_hardware_stack(interface)) {
        for (unsigned index = 0; index < count; index++)
            place.bytes[index].kind = BYTE_PUSHED;
        return place;
    }
    if (!interface->convention->is_static)
        return outgoing(&function->out, offset_cells, count);
    asm_value_t address = codegen_static_arguments(function->gen, interface);
    address.addend += (int32_t)offset_cells;
    place = mcs51_in_static_frame(&function->out, interface->convention, address, count);
    mcs51_area_of(&place)->address_cause = mcs51_area_of(&place)->access_cause = CAUSE_ARGS;
    return place;
}

/* One that travels in memory; the others are part of the call's statement. */
void mcs51_argument(function_t *function, const ir_instruction_t *instruction)
{
    const step_t *step = &function->steps[function->index];
    if (!function->arguments_begun && !step->interface->convention->is_static)
        begin_arguments(function, step);
    uint32_t offset_cells = step->interface->arguments[instruction->position].offset_cells;
    value_t place = place_of_argument(function, step->interface, offset_cells, instruction->a.bytes);
    mcs51_send(function, instruction->a, &place, CAUSE_ARGS);
}

/* For a call through a pointer, which is quickest by JMP @A+DPTR. */
static bool leaves_dptr_free(const plan_interface_t *interface)
{
    return !(interface->argument_registers & (MCS51_A | MCS51_DPTR));
}

/* Gives the registers that the call then reads. */
static register_set_t load_argument_registers(function_t *function, const ir_instruction_t *call)
{
    const plan_interface_t *interface = function->steps[function->index].interface;
    register_set_t loaded = interface->argument_registers;
    transfer_t transfers[DPH + 2];
    size_t count = 0;
    for (uint32_t index = function->index, rest = call->signature->parameter_bytes.count; rest > 0;) {
        const ir_instruction_t *argument = &function->ir->code.items[--index];
        if (argument->op != IR_ARGUMENT)
            continue;
        rest--;
        const register_list_t *registers = &interface->arguments[argument->position].registers;
        if (registers->count)
            transfers[count++] =
                (transfer_t){mcs51_in_registers(registers), mcs51_operand(function, argument->a)};
    }
    if (call->a.kind != IR_FUNCTION) {
        value_t pointer = leaves_dptr_free(interface) ? IN_REGISTERS(DPL, DPH)
                                                      : IN_REGISTERS(FIRST_SCRATCH, FIRST_SCRATCH + 1);
        transfers[count++] = (transfer_t){pointer, mcs51_operand(function, call->a)};
        loaded |= mcs51_registers_of(&pointer);
    }
    function->out.unit->cause = CAUSE_ARGS;
    mcs51_move_all(&function->out, transfers, count);
    return loaded;
}

void mcs51_call(function_t *function, const ir_instruction_t *instruction)
{
    emitter_t *out = &function->out;
    const plan_interface_t *interface = function->steps[function->index].interface;
    const convention_t *convention = interface->convention;
    if (!is_on_hardware_stack(interface))
        mcs51_save_registers(function, function->index, CAUSE_FRAME);
    register_set_t reads = load_argument_registers(function, instruction);
    register_set_t clobbers = function->request.steps[function->index].clobbers;

    asm_record_t *last = out->unit->section->last;
    codegen_call(function->gen, instruction, interface,
                 BINDINGS({"in_dptr", .value = asm_number(leaves_dptr_free(interface))}));
    mcs51_pin_after(last);
    mcs51_note_call(function, last, reads, clobbers);
    mcs51_forget_registers(out, clobbers | WORKING_REGISTERS);
    mcs51_forget_memory(out);

    if (function->arguments_begun) {
        if (!convention->callee_cleans)
            expand_for_arguments(function, interface, "drop_args", interface->result.set);
        out->pushed_cells[convention->stack] -= interface->argument_cells;
        function->arguments_begun = false;
    }
    mcs51_take_result(function, &interface->result);
    mcs51_lose_registers(function, 0);
    out->unit->cause = CAUSE_BODY;
}
