#include "bench/planner/plan.h"

#include "bench/planner/banks.h"
#include "bench/planner/graph.h"
#include "bench/planner/interface.h"
#include "bench/strategy/mix.h"

static const convention_t *pointer_convention(const plan_t *plan)
{
    return &plan->conventions.items[plan->conventions.count - 1];
}

static void read_strategies(arena_t *arena, plan_t *plan, const plan_input_t *input)
{
    plan->stacks = stacks_new(arena, plan->target);
    VECTOR_EACH (strategy, input->frame->conventions) {
        convention_t convention = convention_read(arena, *strategy, &plan->stacks);
        *VECTOR_ADD(arena, plan->conventions) = convention;
        plan->reserved |= convention_registers(arena, *strategy, "reserved");
    }
    plan->banking = banking_read(arena, input->bank, &plan->stacks);
    register_set_t clash = plan->reserved & plan->banking.registers;
    if (clash)
        fail_unsupported("%s uses %s, which %s reserves", input->bank->name,
                         convention_register_name(plan->target, clash), input->frame->name);
    plan->reserved |= convention_registers(arena, input->bank, "reserved");
    plan->reserved |= convention_registers(arena, input->runtime, "reserved");
}

static void check_named_functions(const ir_program_t *ir, const strategy_t *strategy)
{
    unsigned found = 0;
    VECTOR_EACH (function, ir->functions)
        found += mix_choice(strategy, function->name, UINT_MAX) != UINT_MAX;
    if (strategy->choices && found < g_hash_table_size(strategy->choices))
        fail_unsupported("the program lacks %u of the functions that are named after %s",
                         g_hash_table_size(strategy->choices) - found, strategy->base_name);
}

static const convention_t *choose_convention(const plan_t *plan, const plan_function_t *function,
                                             const strategy_t *frame)
{
    /* Of several conventions the last is the one with stacks, which a handler is there to use. */
    if (plan->handler && function->ir >= plan->handler)
        return pointer_convention(plan);
    for (size_t index = mix_choice(frame, function->ir->name, frame->usual_convention);
         index < plan->conventions.count; index++)
        if (!function->recursive || !plan->conventions.items[index].is_static)
            return &plan->conventions.items[index];
    fail_unsupported("%s is recursive, and a static frame holds only one call of it", function->ir->name);
}

static void give_convention(arena_t *arena, const plan_t *plan, plan_function_t *function,
                            const convention_t *convention)
{
    function->interface = interface_make(arena, plan, convention, &function->ir->signature);
    function->interface.owner = function;
    function->pointed = function;
    if (!convention->is_static && convention->stack == 0)
        function->gap_cells = plan->target->return_cells;

    uint64_t object_cells = 0;
    VECTOR_EACH (object, function->ir->objects)
        object_cells += object->cells;
    function->objects_near =
        convention->is_static && convention->near && object_cells <= convention->near_limit_cells;

    function->leaf = true;
    VECTOR_EACH (instruction, function->ir->code)
        function->leaf &= instruction->op != IR_CALL;
}

/* A pointer must lead to the common area, and to code that expects what a call through it passes. */
static void add_relay(arena_t *arena, plan_t *plan, plan_function_t *function)
{
    plan_interface_t expected =
        interface_make(arena, plan, pointer_convention(plan), &function->ir->signature);
    if (interface_serves(&function->interface, &expected)) {
        if (function->bank == 0)
            return;
        function->macro_relay = asm_library_macro(plan->banking.strategy->library, "relay") != NULL;
        if (function->macro_relay)
            return;
    }
    plan_function_t *relay = VECTOR_ADD(arena, plan->functions);
    relay->ir = interface_relay(arena, plan->ir, function->index);
    relay->index = (uint32_t)plan->functions.count - 1;
    relay->relayed = function;
    relay->recursive = function->recursive;
    relay->below_banked = true;
    give_convention(arena, plan, relay, pointer_convention(plan));
    relay->interface.owner = NULL;
    function->pointed = relay;
}

const plan_t *plan_make(arena_t *arena, const plan_input_t *input)
{
    const ir_program_t *ir = input->ir;
    plan_t *plan = ARENA_NEW(arena, plan_t);
    plan->target = ir->target;
    plan->ir = ir;
    plan->runtime = input->runtime;
    plan->handler = input->handler;
    plan->bank_count = input->bank_count;
    plan->graph = call_graph_make(arena, ir);
    read_strategies(arena, plan, input);
    check_named_functions(ir, input->frame);
    check_named_functions(ir, input->bank);

    /* Functions point at one another, so there is room from the start for a relay to each. */
    plan->functions.capacity = 2 * ir->functions.count;
    plan->functions.items = ARENA_ARRAY(arena, plan_function_t, plan->functions.capacity);
    for (uint32_t index = 0; index < ir->functions.count; index++) {
        plan_function_t *function = VECTOR_ADD(arena, plan->functions);
        function->ir = &ir->functions.items[index];
        function->index = index;
        function->recursive = plan->graph->nodes.items[index].recursive;
        give_convention(arena, plan, function, choose_convention(plan, function, input->frame));
    }
    if (plan->banking.banked)
        banks_place(arena, plan);
    for (uint32_t index = 0; index < ir->functions.count; index++)
        if (ir->functions.items[index].address_taken)
            add_relay(arena, plan, &plan->functions.items[index]);
    if (plan->banking.banked)
        banks_connect(arena, plan);
    return plan;
}

plan_interface_t plan_call_interface(arena_t *arena, const plan_t *plan, const ir_instruction_t *call)
{
    if (call->a.kind == IR_FUNCTION)
        return plan->functions.items[call->a.index].interface;
    return interface_make(arena, plan, pointer_convention(plan), call->signature);
}

register_set_t plan_call_clobbers(const plan_t *plan, const ir_instruction_t *call)
{
    if (call->a.kind != IR_FUNCTION)
        return ~pointer_convention(plan)->preserved | plan->banking.registers;
    const plan_function_t *callee = &plan->functions.items[call->a.index];
    return ~callee->interface.convention->preserved | (callee->far ? plan->banking.registers : 0);
}
