/* Entry, exit and calls, spelled by the strategies' macros. */
#include "bench/codegen/symbols.h"

register_set_t codegen_macro(codegen_t *gen, const strategy_t *strategy, const char *name, cause_t cause,
                             bindings_t bindings)
{
    cause_t outer = gen->unit->cause;
    gen->unit->cause = cause;
    register_set_t written =
        asm_expand(gen->unit, strategy_macro(strategy, name), bindings.items, bindings.count);
    gen->unit->cause = outer;
    return written;
}

void codegen_check_clobbers(const codegen_t *gen, const strategy_t *strategy, const char *name,
                            register_set_t written, register_set_t live, const char *holding)
{
    if (written & live)
        fail_at(asm_macro_place(strategy_macro(strategy, name)),
                "`%s` changes %s, which holds %s in %s; use another register, or declare it in %s", name,
                convention_register_name(gen->target, written & live), holding, gen->function->ir->name,
                strategy->kind == STRATEGY_BANK ? "`registers:` (or in `restores:` if it is put back)"
                                                : "`restores:` if it is put back");
}

void codegen_refuse_registers(const codegen_t *gen, const strategy_t *strategy, const char *key,
                              register_set_t refused, const char *reason)
{
    const property_t *property = strategy_property(strategy, key);
    if (property && refused)
        fail_at(property->place, "%s: %s will not do; %s", key,
                convention_register_name(gen->target, refused), reason);
}

static bindings_t joined(codegen_t *gen, bindings_t first, bindings_t second)
{
    asm_binding_t *items = ARENA_ARRAY(gen->arena, asm_binding_t, first.count + second.count);
    for (size_t index = 0; index < first.count + second.count; index++)
        items[index] = index < first.count ? first.items[index] : second.items[index - first.count];
    return (bindings_t){items, first.count + second.count};
}

static asm_binding_t number(const char *name, int64_t value)
{
    return (asm_binding_t){name, .value = asm_number((int32_t)value)};
}

static bindings_t frame_bindings(codegen_t *gen, uint32_t drop_cells, bindings_t extras)
{
    const plan_function_t *function = gen->function;
    return joined(gen,
                  BINDINGS(number("locals", gen->local_cells),
                           number("args", function->interface.argument_cells), number("leaf", function->leaf),
                           number("drop", drop_cells)),
                  extras);
}

register_set_t codegen_enter(codegen_t *gen, bindings_t extras)
{
    return codegen_macro(gen, gen->convention->strategy, "enter", CAUSE_FRAME,
                         frame_bindings(gen, 0, extras)) &
           ~gen->convention->restored;
}

static void expand_return(codegen_t *gen, uint32_t drop_cells, bindings_t extras)
{
    const plan_function_t *function = gen->function;
    const banking_t *banking = &gen->plan->banking;
    bool far = function->far && asm_library_macro(banking->strategy->library, "return_far");
    const char *name = far ? "return_far" : "return";
    register_set_t written = codegen_macro(
        gen, banking->strategy, name, far ? CAUSE_BANK : CAUSE_CALL,
        joined(gen, BINDINGS(number("drop", drop_cells), number("held", function->held_cells)), extras));
    written &= ~banking->restored & ~(function->far ? banking->registers : 0);
    codegen_check_clobbers(gen, banking->strategy, name, written, function->interface.result.set,
                           "the result");
    codegen_check_clobbers(gen, banking->strategy, name, written, gen->convention->preserved,
                           "a value that the caller expects back");
}

void codegen_leave(codegen_t *gen, bindings_t extras)
{
    const convention_t *convention = gen->convention;
    const strategy_t *frame = convention->strategy;
    const plan_interface_t *interface = &gen->function->interface;
    uint32_t drop_cells = convention->callee_cleans ? interface->argument_cells : 0;
    bool joint = !gen->function->far && asm_library_macro(frame->library, "leave_return");
    bool return_drops = !joint && convention->stack == 0;

    const char *name = joint ? "leave_return" : "leave";
    register_set_t written = codegen_macro(gen, frame, name, CAUSE_FRAME,
                                           frame_bindings(gen, return_drops ? 0 : drop_cells, extras));
    if (!convention->result_on_stack)
        codegen_check_clobbers(gen, frame, name, written & ~convention->restored, interface->result.set,
                               "the result");
    if (!joint)
        expand_return(gen, return_drops ? drop_cells : 0, extras);
}

static int bank_select(const codegen_t *gen, unsigned bank)
{
    return bank ? (int)(bank - 1 + gen->target->first_bank_select) : -1;
}

static asm_binding_t register_argument_count(const plan_interface_t *interface)
{
    int count = 0;
    for (size_t index = 0; index < interface->signature->parameter_bytes.count; index++)
        count += interface->arguments[index].registers.count > 0;
    return number("regargs", count);
}

static bindings_t target_bindings(codegen_t *gen, const plan_function_t *callee, unsigned from_bank,
                                  bindings_t extras)
{
    const function_symbols_t *symbols = &gen->symbols->functions[callee->index];
    asm_symbol_t *entry = symbols->entry ? symbols->entry : symbols->start;
    return joined(
        gen,
        BINDINGS(
            {"target", .value = asm_address(symbols->start, 0)}, {"entry", .value = asm_address(entry, 0)},
            number("from", bank_select(gen, from_bank)), number("to", bank_select(gen, callee->bank)),
            number("deep", callee->recursive || (gen->plan->handler && callee->ir >= gen->plan->handler)),
            register_argument_count(&callee->interface)),
        extras);
}

static void check_call(codegen_t *gen, const char *name, register_set_t written,
                       const plan_interface_t *interface, bool far)
{
    const banking_t *banking = &gen->plan->banking;
    written &= ~banking->restored & ~(far ? banking->registers : 0);
    codegen_check_clobbers(gen, banking->strategy, name, written, interface->argument_registers,
                           "an argument");
    codegen_check_clobbers(gen, banking->strategy, name, written, interface->convention->preserved,
                           "a value that calls preserve");
}

void codegen_call(codegen_t *gen, const ir_instruction_t *call, const plan_interface_t *interface,
                  bindings_t extras)
{
    static const char *const names[] = {"call_near", "call_far", "call_from_common"};
    const strategy_t *bank = gen->plan->banking.strategy;
    gen->unit->next_counts_call = true;
    if (call->a.kind != IR_FUNCTION) {
        bindings_t bindings = joined(gen, BINDINGS(register_argument_count(interface)), extras);
        check_call(gen, "call_pointer", codegen_macro(gen, bank, "call_pointer", CAUSE_CALL, bindings),
                   interface, true);
        return;
    }
    const plan_function_t *callee = &gen->plan->functions.items[call->a.index];
    call_kind_t kind = plan_call_kind(gen->plan, gen->function, callee);
    register_set_t written =
        codegen_macro(gen, bank, names[kind], kind == CALL_NEAR ? CAUSE_CALL : CAUSE_BANK,
                      target_bindings(gen, callee, gen->function->bank, extras));
    check_call(gen, names[kind], written, interface, kind != CALL_NEAR);
}

static void expand_stub(codegen_t *gen, const plan_function_t *function, const char *name,
                        asm_symbol_t *label)
{
    asm_open_section(gen->unit, label->name, ASM_SECTION_CODE, 0)->routine = true;
    asm_label(gen->unit, label);
    register_set_t written = codegen_macro(gen, gen->plan->banking.strategy, name, CAUSE_BANK,
                                           target_bindings(gen, function, 0, NO_BINDINGS));
    check_call(gen, name, written, &function->interface, true);
}

void codegen_stubs(codegen_t *gen, const plan_function_t *function)
{
    const function_symbols_t *symbols = &gen->symbols->functions[function->index];
    if (asm_library_macro(gen->plan->banking.strategy->library, "entry_stub"))
        expand_stub(gen, function, "entry_stub", symbols->entry);
    else
        asm_equate(gen->unit, symbols->entry, asm_address(symbols->start, 0));
    if (function->macro_relay)
        expand_stub(gen, function, "relay", symbols->relay);
}
