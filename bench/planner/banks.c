#include "bench/planner/banks.h"

#include "bench/planner/graph.h"
#include "bench/strategy/mix.h"

/* main is called by code that knows nothing of banks. */
static bool is_free(const plan_t *plan, const plan_function_t *function)
{
    return function->index != plan->ir->main_index && function->ir->pinned_bank == IR_NO_BANK;
}

static void put_in_bank(const plan_t *plan, plan_function_t *function, unsigned bank)
{
    if (bank > plan->bank_count)
        fail_unsupported("%s is placed in bank %u, but the machine has %u; see --param banks=N",
                         function->ir->name, bank, plan->bank_count);
    function->bank = bank;
}

void banks_place(arena_t *arena, plan_t *plan)
{
    size_t free_count = 0;
    VECTOR_EACH (function, plan->functions)
        free_count += is_free(plan, function);

    /* The first banks take one more each, when the functions do not divide evenly. */
    unsigned bank = 1;
    size_t in_bank = 0;
    VECTOR_EACH (function, plan->functions) {
        if (!is_free(plan, function)) {
            if (function->index != plan->ir->main_index)
                put_in_bank(plan, function, (unsigned)function->ir->pinned_bank);
            continue;
        }
        put_in_bank(plan, function, mix_choice(plan->banking.strategy, function->ir->name, bank));
        if (++in_bank == free_count / plan->bank_count + (bank <= free_count % plan->bank_count)) {
            bank++;
            in_bank = 0;
        }
    }

    bool *below_banked = ARENA_ARRAY(arena, bool, plan->graph->nodes.count);
    VECTOR_EACH (function, plan->functions)
        below_banked[function->index] = function->bank != 0 || function->ir == plan->handler;
    call_graph_mark_reached(plan->graph, below_banked);
    VECTOR_EACH (function, plan->functions)
        function->below_banked = below_banked[function->index];
}

call_kind_t plan_call_kind(const plan_t *plan, const plan_function_t *caller, const plan_function_t *callee)
{
    if (!callee->far || (caller->bank == callee->bank && plan->banking.near_within_bank))
        return CALL_NEAR;
    return !caller->below_banked && plan->banking.direct_from_common ? CALL_FROM_COMMON : CALL_FAR;
}

static const plan_function_t *direct_callee(const plan_t *plan, const ir_instruction_t *instruction)
{
    bool direct = instruction->op == IR_CALL && instruction->a.kind == IR_FUNCTION;
    return direct ? &plan->functions.items[instruction->a.index] : NULL;
}

static void check_registers(const plan_t *plan, const plan_function_t *function)
{
    const plan_interface_t *interface = &function->interface;
    register_set_t arguments = plan->banking.registers & interface->argument_registers;
    register_set_t result = plan->banking.return_registers & interface->result.set;
    if (arguments | result)
        fail_unsupported("%s uses %s, which holds %s of %s under %s", plan->banking.strategy->name,
                         convention_register_name(plan->target, arguments ? arguments : result),
                         arguments ? "an argument" : "the result", function->ir->name,
                         interface->convention->strategy->name);
}

/* `kinds` has a bit for each way in which the function is called. */
static void settle_depth(const plan_t *plan, plan_function_t *function, unsigned kinds)
{
    const convention_t *convention = function->interface.convention;
    if (!(kinds & 1 << CALL_FAR))
        return;
    function->held_cells = plan->banking.held_cells[0];
    unsigned held_cells = convention->is_static ? 0 : plan->banking.held_cells[convention->stack];
    function->gap_cells += held_cells;

    bool reaches_past = function->interface.argument_cells ||
                        (convention->result_on_stack && function->ir->signature.result_bytes);
    if (held_cells && reaches_past && kinds != 1 << CALL_FAR)
        fail_unsupported("%s has stacked arguments, and %s leaves %u more bytes above them in some calls "
                         "than in others",
                         function->ir->name, plan->banking.strategy->name,
                         held_cells * plan->target->data_cell_bytes);
}

void banks_connect(arena_t *arena, plan_t *plan)
{
    unsigned *kinds = ARENA_ARRAY(arena, unsigned, plan->functions.count);
    VECTOR_EACH (caller, plan->functions) {
        caller->far |= caller->macro_relay;
        VECTOR_EACH (instruction, caller->ir->code) {
            const plan_function_t *callee = direct_callee(plan, instruction);
            if (callee && callee->bank != 0 && callee->bank != caller->bank)
                plan->functions.items[callee->index].far = true;
        }
    }
    VECTOR_EACH (caller, plan->functions) {
        kinds[caller->index] |= (unsigned)caller->macro_relay << CALL_FAR;
        VECTOR_EACH (instruction, caller->ir->code) {
            const plan_function_t *callee = direct_callee(plan, instruction);
            if (callee)
                kinds[callee->index] |= 1U << plan_call_kind(plan, caller, callee);
        }
    }
    VECTOR_EACH (function, plan->functions) {
        if (function->far) {
            check_registers(plan, function);
            settle_depth(plan, function, kinds[function->index]);
        }
    }
}
