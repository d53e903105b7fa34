/* Entry, exit, arguments and calls, with the registers that are saved around them. */
#include "bench/backend/adsp21xx/function.h"

/* An exit of up to so many instructions is repeated for each `return`. */
enum { LONGEST_REPEATED_EXIT = 3 };

/* What the macros that push, pop and drop must leave alone. */
#define SET_GUARDED ((SET_WORDS & ~SET_OF(AY0)) | SET_POINTERS | SET_OF(I0) | SET_OF(M3))

void adsp21xx_note(function_t *function, asm_record_t *record, transfer_note_t note)
{
    *VECTOR_ADD(function->arena, function->notes) = note;
    record->count = (uint32_t)function->notes.count;
}

/* Notes the calls and jumps among the records after `before`. Each may read what those records have set up,
 * and a jump may come back for whatever the note does not say is written. */
static void note_transfers(function_t *function, const asm_record_t *before, transfer_note_t note)
{
    for (asm_record_t *record = before->next; record; record = record->next) {
        if (record->kind != ASM_INSTRUCTION)
            continue;
        asm_effects_t effects = adsp21xx_isa.effects(record);
        if (effects.flow == EMU_FLOW_CALL)
            adsp21xx_note(function, record, note);
        else if (effects.flow != EMU_FLOW_NEXT)
            adsp21xx_note(function, record, (transfer_note_t){.reads = note.reads | ~note.writes});
        note.reads |= effects.writes;
    }
}

static const transfer_note_t unknown = {.reads = SET_WORKING, .writes = SET_WORKING};

static void expand(function_t *function, const convention_t *convention, const char *name, cause_t cause,
                   bindings_t bindings, register_set_t guarded)
{
    const asm_record_t *before = function->unit->section->last;
    register_set_t written = codegen_macro(function->gen, convention->strategy, name, cause, bindings);
    codegen_check_clobbers(function->gen, convention->strategy, name,
                           written & ~convention->restored & ~function->gen->plan->reserved, guarded,
                           "one of the compiler's values");
    note_transfers(function, before, unknown);
}

static bool shares_stack(const function_t *function, const convention_t *other)
{
    const convention_t *own = function->gen->convention;
    return !own->is_static && own->stack == other->stack;
}

static void push_word(function_t *function, const convention_t *convention, word_t word)
{
    asm_binding_t source = {"source", .value = word.value};
    if (word.kind != WORD_CONSTANT || adsp21xx_in_frame(function, word.value))
        source.text = adsp_registers[adsp21xx_bring(function, word, SET_WORDS, ADSP_AY0)].name;
    expand(function, convention, "push_arg", function->unit->cause, BINDINGS(source), SET_GUARDED);
    function->pushed_cells += shares_stack(function, convention);
}

static word_t static_save_of(const function_t *function, adsp_register_t reg)
{
    return word_at(function->saves, __builtin_popcountll(function->static_saves & (ADSP_BIT(reg) - 1)));
}

static void save_registers(function_t *function, register_set_t set)
{
    const convention_t *convention = function->gen->convention;
    function->unit->cause = CAUSE_FRAME;
    for (; set; set &= set - 1) {
        adsp_register_t reg = (adsp_register_t)__builtin_ctzll(set);
        if (convention->is_static)
            adsp21xx_move(function, static_save_of(function, reg), word_in(reg));
        else
            push_word(function, convention, word_in(reg));
    }
}

static void restore_registers(function_t *function, register_set_t set)
{
    const convention_t *convention = function->gen->convention;
    function->unit->cause = CAUSE_FRAME;
    for (register_set_t rest = set; rest;) {
        adsp_register_t reg = (adsp_register_t)(63 - __builtin_clzll(rest));
        bool is_first = rest == set;
        rest &= ~ADSP_BIT(reg);
        if (convention->is_static) {
            adsp21xx_move(function, word_in(reg), static_save_of(function, reg));
            continue;
        }
        adsp_register_t popped = adsp_is_data_register(reg) ? reg : ADSP_AY0;
        expand(function, convention, "pop_saved", CAUSE_FRAME,
               BINDINGS({"register", .text = adsp_registers[popped].name},
                        {"first_one", .value = asm_number(is_first)},
                        {"last_one", .value = asm_number(!rest)}),
               SET_GUARDED & ~ADSP_BIT(popped));
        adsp21xx_move(function, word_in(reg), word_in(popped));
        function->pushed_cells--;
    }
}

/* Those in registers first, for the others may be bound for the same registers. */
static void bring_parameters_home(function_t *function, bool from_registers)
{
    const plan_interface_t *interface = &function->gen->function->interface;
    moves_t moves = {0};
    for (size_t index = 0; index < interface->signature->parameter_bytes.count; index++) {
        const plan_argument_t *argument = &interface->arguments[index];
        if (!function->homes.variables[index].live_on_entry ||
            (argument->registers.count > 0) != from_registers)
            continue;
        value_t home = adsp21xx_value(function, ir_variable(function->ir, index));
        adsp21xx_add_moves(function, &moves, home,
                           from_registers ? adsp21xx_value_in_list(&argument->registers)
                                          : adsp21xx_value_at(function->arguments,
                                                              (int32_t)argument->offset_cells, home.count));
    }
    function->unit->cause = from_registers ? CAUSE_ARGS : CAUSE_BODY;
    adsp21xx_move_all(function, moves);
}

void adsp21xx_enter(function_t *function)
{
    codegen_t *gen = function->gen;
    const asm_record_t *before = function->unit->section->last;
    register_set_t written = codegen_enter(gen, NO_BINDINGS);
    codegen_check_clobbers(gen, gen->convention->strategy, "enter", written,
                           gen->function->interface.argument_registers, "an argument");
    codegen_check_clobbers(gen, gen->convention->strategy, "enter", written,
                           gen->convention->preserved & SET_WORKING, "a value that the caller expects back");
    note_transfers(function, before, unknown);
    save_registers(function, function->preserved);
    bring_parameters_home(function, true);
    bring_parameters_home(function, false);
}

void adsp21xx_return(function_t *function, const ir_instruction_t *instruction)
{
    codegen_t *gen = function->gen;
    asm_unit_t *unit = function->unit;
    const register_list_t *result = &gen->function->interface.result;
    if (instruction->a.kind != IR_NONE)
        adsp21xx_move_value(function, adsp21xx_value_in_list(result),
                            adsp21xx_value(function, instruction->a));
    if (function->exit) {
        unit->cause = CAUSE_FRAME;
        adsp21xx_jump(function, ADSP_ALWAYS, function->exit);
        return;
    }
    asm_symbol_t *exit = asm_new_label(unit);
    asm_label(unit, exit);
    uint32_t pushed_cells = function->pushed_cells;
    restore_registers(function, function->preserved);
    function->pushed_cells = pushed_cells;

    const asm_record_t *before = unit->section->last;
    register_set_t expected = result->set | gen->convention->preserved;
    codegen_leave(gen, NO_BINDINGS);
    note_transfers(function, before, (transfer_note_t){.reads = expected, .writes = ~expected});
    unsigned length = 0;
    for (const asm_record_t *record = exit->label->next; record; record = record->next)
        length++;
    function->exit = length > LONGEST_REPEATED_EXIT ? exit : NULL;
}

static void find_callee(function_t *function)
{
    const ir_instruction_t *code = function->ir->code.items;
    if (function->callee.convention)
        return;
    for (function->call_index = function->index; code[function->call_index].op != IR_CALL;)
        function->call_index++;
    function->callee = plan_call_interface(function->arena, function->gen->plan, &code[function->call_index]);
}

static register_set_t saved_for_call(const function_t *function)
{
    return function->homes.live_across[function->call_index] &
           function->request.steps[function->call_index].clobbers;
}

/* Saved registers go under the arguments. */
static void begin_passing(function_t *function)
{
    if (!function->saved_for_call)
        save_registers(function, saved_for_call(function));
    function->saved_for_call = true;
    function->unit->cause = CAUSE_ARGS;
}

void adsp21xx_argument(function_t *function, const ir_instruction_t *instruction)
{
    find_callee(function);
    const convention_t *convention = function->callee.convention;
    const plan_argument_t *argument = &function->callee.arguments[instruction->position];
    if (argument->registers.count)
        return;
    begin_passing(function);
    value_t value = adsp21xx_value(function, instruction->a);
    if (convention->is_static) {
        asm_value_t block = codegen_static_arguments(function->gen, &function->callee);
        adsp21xx_move_value(function, adsp21xx_value_at(block, (int32_t)argument->offset_cells, value.count),
                            value);
        return;
    }
    for (unsigned part = 0; part < value.count; part++)
        push_word(function, convention, value.words[part]);
}

static void load_registers(function_t *function, const ir_instruction_t *call)
{
    moves_t moves = {0};
    const ir_instruction_t *each = call;
    for (size_t left = call->signature->parameter_bytes.count; left > 0;) {
        if ((--each)->op != IR_ARGUMENT)
            continue;
        left--;
        const register_list_t *registers = &function->callee.arguments[each->position].registers;
        if (registers->count)
            adsp21xx_add_moves(function, &moves, adsp21xx_value_in_list(registers),
                               adsp21xx_value(function, each->a));
    }
    if (call->a.kind != IR_FUNCTION)
        adsp21xx_add_moves(function, &moves, value_in(1, ADSP_I6, ADSP_ZERO),
                           adsp21xx_value(function, call->a));
    adsp21xx_move_all(function, moves);
}

void adsp21xx_call(function_t *function, const ir_instruction_t *instruction)
{
    find_callee(function);
    const plan_interface_t *callee = &function->callee;
    const convention_t *convention = callee->convention;
    begin_passing(function);
    load_registers(function, instruction);

    const asm_record_t *before = function->unit->section->last;
    codegen_call(function->gen, instruction, callee, NO_BINDINGS);
    note_transfers(
        function, before,
        (transfer_note_t){.reads = callee->argument_registers |
                                   (instruction->a.kind != IR_FUNCTION ? SET_OF(I6) : 0),
                          .writes = function->request.steps[function->index].clobbers & SET_WORKING});
    if (!convention->is_static && callee->argument_cells) {
        if (!convention->callee_cleans)
            expand(function, convention, "drop_args", CAUSE_ARGS,
                   BINDINGS({"cells", .value = asm_number((int32_t)callee->argument_cells)}), SET_GUARDED);
        function->pushed_cells -= shares_stack(function, convention) ? callee->argument_cells : 0;
    }
    function->unit->cause = CAUSE_BODY;
    if (instruction->result.kind != IR_NONE)
        adsp21xx_move_value(function, adsp21xx_value(function, instruction->result),
                            adsp21xx_value_in_list(&callee->result));
    restore_registers(function, saved_for_call(function));
    function->callee.convention = NULL;
    function->saved_for_call = false;
}
