/* Generates a whole program: its symbols, start-up code and functions. */
#include "bench/codegen/startup.h"
#include "bench/codegen/symbols.h"

/* It is kept out of the unit's table, so that no C name can clash with a strategy's. */
static asm_symbol_t *private_symbol(codegen_t *gen, const char *name)
{
    asm_symbol_t *symbol = asm_new_label(gen->unit);
    symbol->name = name;
    return symbol;
}

static void make_symbols(codegen_t *gen)
{
    const plan_t *plan = gen->plan;
    codegen_symbols_t *symbols = gen->symbols = ARENA_NEW(gen->arena, codegen_symbols_t);
    symbols->functions = ARENA_ARRAY(gen->arena, function_symbols_t, plan->functions.count);
    VECTOR_EACH (function, plan->functions) {
        function_symbols_t *own = &symbols->functions[function->index];
        own->start = private_symbol(gen, function->ir->name);
        if (function->far)
            own->entry = private_symbol(gen, arena_printf(gen->arena, "%s.entry", function->ir->name));
        if (function->macro_relay)
            own->relay = private_symbol(gen, arena_printf(gen->arena, "%s.relay", function->ir->name));
    }
    symbols->globals = ARENA_ARRAY(gen->arena, asm_symbol_t *, plan->ir->globals.count);
    for (size_t index = 0; index < plan->ir->globals.count; index++)
        symbols->globals[index] = private_symbol(gen, plan->ir->globals.items[index].name);
}

asm_value_t codegen_address(codegen_t *gen, ir_operand_t operand)
{
    if (operand.kind == IR_GLOBAL)
        return asm_address(gen->symbols->globals[operand.index], (int16_t)operand.value);
    const plan_function_t *function = gen->plan->functions.items[operand.index].pointed;
    const function_symbols_t *symbols = &gen->symbols->functions[function->index];
    return asm_address(function->macro_relay ? symbols->relay : symbols->start, 0);
}

asm_value_t codegen_runtime(codegen_t *gen, const char *name)
{
    return asm_address(asm_symbol(gen->unit, name), 0);
}

static void store_result(codegen_t *gen, const plan_interface_t *interface)
{
    const strategy_t *frame = interface->convention->strategy;
    unsigned count;
    const register_info_t *registers = gen->target->backend->registers(&count);
    const register_list_t *result = &interface->result;
    const char *low = registers[result->items[0]].name;
    const char *high = result->count > 1 ? registers[result->items[1]].name : low;
    codegen_macro(gen, asm_library_macro(frame->library, "store_result") ? frame : gen->plan->runtime,
                  "store_result", CAUSE_BODY, BINDINGS({"low", .text = low}, {"high", .text = high}));
}

static void call_plainly(codegen_t *gen, uint32_t function)
{
    codegen_macro(gen, gen->plan->banking.strategy, "call_near", CAUSE_CALL,
                  BINDINGS({"target", .value = asm_address(gen->symbols->functions[function].start, 0)},
                           {"regargs", .value = asm_number(0)}));
}

static void generate_startup(codegen_t *gen, const handler_t *handler)
{
    const plan_t *plan = gen->plan;
    VECTOR_EACH (convention, plan->conventions)
        asm_use_library(gen->unit, convention->strategy->library);
    asm_use_library(gen->unit, plan->banking.strategy->library);

    startup_begin(gen->unit, plan->runtime, plan->bank_count);
    VECTOR_EACH (convention, plan->conventions)
        startup_init(gen->unit, convention->strategy);
    startup_init(gen->unit, plan->banking.strategy);

    handler_enable(gen->unit, handler);
    startup_label(gen->unit, "__start");
    gen->unit->next_counts_call = true;
    call_plainly(gen, plan->ir->main_index);
    startup_label(gen->unit, "__stop");
    store_result(gen, &plan->functions.items[plan->ir->main_index].interface);
    startup_end(gen->unit, plan->runtime);
}

static uint32_t far_alignment(const codegen_t *gen)
{
    const strategy_t *bank = gen->plan->banking.strategy;
    if (strcmp(strategy_text(bank, "align", ""), "banks") == 0)
        return gen->unit->machine.bank_mask + 1U;
    return strategy_count(bank, "align", 1);
}

static void generate_function(codegen_t *gen, const plan_function_t *function)
{
    asm_unit_t *unit = gen->unit;
    gen->function = function;
    gen->convention = function->interface.convention;
    gen->local_cells = 0;
    gen->labels = ARENA_ARRAY(gen->arena, asm_symbol_t *, function->ir->label_count);
    for (uint32_t label = 0; label < function->ir->label_count; label++)
        gen->labels[label] = asm_new_label(unit);

    unit->place = function->ir->place;
    unit->cause = CAUSE_BODY;
    asm_section_t *section = asm_open_section(unit, function->ir->name, ASM_SECTION_CODE, function->bank);
    section->routine = function->relayed != NULL;
    if (function->far)
        section->align_cells = far_alignment(gen);
    asm_label(unit, gen->symbols->functions[function->index].start);
    gen->target->backend->function(gen);

    /* A relay is the price of a pointer, and its call is not one of the program's. */
    for (asm_record_t *record = section->first; function->relayed && record; record = record->next) {
        record->cause = function->relayed->bank ? CAUSE_BANK : CAUSE_ARGS;
        record->counts_call = false;
    }
    unit->place = function->ir->place;
    if (function->far)
        codegen_stubs(gen, function);
}

static void generate_handler(codegen_t *gen, const handler_t *handler)
{
    const plan_t *plan = gen->plan;
    const convention_t *convention = &plan->conventions.items[plan->conventions.count - 1];
    strategy_list_t strategies = {0};
    *VECTOR_ADD(gen->arena, strategies) = plan->runtime;
    VECTOR_EACH (each, plan->conventions)
        *VECTOR_ADD(gen->arena, strategies) = each->strategy;
    *VECTOR_ADD(gen->arena, strategies) = plan->banking.strategy;

    handler_open(gen->unit, handler, strategies);
    if (handler->kind == HANDLER_BUSY) {
        call_plainly(gen, (uint32_t)(plan->handler - plan->ir->functions.items));
        handler_clobber(gen->unit, handler, ~convention->preserved & ~plan->reserved);
    }
    handler_close(gen->unit, handler, strategies);
}

static void publish(codegen_t *gen, image_t *image, const asm_symbol_t *symbol)
{
    if (symbol && symbol->label && symbol->section->linked)
        *VECTOR_ADD(gen->arena, image->symbols) = (image_symbol_t){
            .name = symbol->name, .space = symbol->section->space, .address = symbol->label->address};
}

static void publish_symbols(codegen_t *gen, image_t *image)
{
    for (size_t index = 0; index < gen->plan->functions.count; index++) {
        const function_symbols_t *symbols = &gen->symbols->functions[index];
        publish(gen, image, symbols->start);
        publish(gen, image, symbols->entry);
        publish(gen, image, symbols->relay);
    }
    for (size_t index = 0; index < gen->plan->ir->globals.count; index++)
        publish(gen, image, gen->symbols->globals[index]);
}

static void publish_frames(codegen_t *gen, program_t *program)
{
    VECTOR_EACH (function, gen->plan->functions) {
        const function_symbols_t *symbols = &gen->symbols->functions[function->index];
        const plan_interface_t *interface = &function->interface;
        if (!interface->convention->is_static && symbols->start->section->linked)
            *VECTOR_ADD(gen->arena, program->frames) =
                (program_frame_t){symbols->start->label->address, interface->convention->stack,
                                  interface->argument_cells, symbols->local_cells};
    }
}

program_t *codegen_program(arena_t *arena, const plan_t *plan, const emu_machine_t *machine,
                           const handler_t *handler, bool sizes_only)
{
    codegen_t gen = {
        .arena = arena,
        .unit = asm_unit_new(arena, plan->target, machine),
        .target = plan->target,
        .plan = plan,
    };
    gen.unit->sizes_only = sizes_only;
    make_symbols(&gen);
    generate_startup(&gen, handler);
    VECTOR_EACH (function, plan->functions)
        generate_function(&gen, function);
    if (handler->kind != HANDLER_NONE)
        generate_handler(&gen, handler);
    codegen_globals(&gen);
    codegen_overlay_frames(&gen);
    program_t *program = asm_link(gen.unit, &plan->stacks);
    publish_symbols(&gen, program->image);
    publish_frames(&gen, program);
    return program;
}
