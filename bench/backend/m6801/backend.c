/* The back end for the 6801 and the 6800. A function becomes trees, then ops, which are optimised; only then
 * do the variables that still need memory get slots, and the ops become records. */
#include "bench/backend/m6801/stages.h"

enum {
    MOST_ROUNDS = 4,
    LARGEST_SMALL_FRAME = 250,
    FIRST_SHARED = PSEUDO_R0 + 5, /* from here on, they hold the compiler's own values under any convention */
};

static const register_info_t *registers(unsigned *count)
{
    static const register_info_t table[FIRST_PSEUDO_NUMBER + PSEUDO_NAMED_COUNT] = {
        {"C", 0},  {"V", 0},  {"Z", 0},  {"N", 0},     {"I", 0},  {"H", 0},  {"A", 1},
        {"B", 1},  {"X", 2},  {"SP", 2}, {"upper", 2}, {"r0", 2}, {"r1", 2}, {"r2", 2},
        {"r3", 2}, {"r4", 2}, {"r5", 2}, {"r6", 2},    {"r7", 2}};
    *count = G_N_ELEMENTS(table);
    return table;
}

static register_set_t general_registers(void)
{
    return pseudo_set(PSEUDO_NAMED_COUNT) - pseudo_set(PSEUDO_R0);
}

static bool is_accumulator_group(const register_list_t *group)
{
    const register_set_t order[] = {M6801_B, M6801_A, pseudo_set(PSEUDO_UPPER), 0};
    for (unsigned index = 0; index < group->count; index++)
        if ((register_set_t)1 << group->items[index] != order[index])
            return false;
    return true;
}

static void refuse_unless(bool holds, const strategy_t *strategy, const char *key, const char *allowed)
{
    const property_t *property = strategy_property(strategy, key);
    if (!holds && property)
        fail_at(property->place, "%s: the %s's compiler can only use %s here", key, strategy->target->name,
                allowed);
}

static void check_convention(const plan_t *plan, const convention_t *convention)
{
    const strategy_t *strategy = convention->strategy;
    VECTOR_EACH (group, convention->argument_groups)
        refuse_unless(is_accumulator_group(group) ||
                          (!(group->set & ~general_registers()) && group->count <= 2),
                      strategy, "argument-registers", "`b a upper`, or one or two of r0 to r7");
    VECTOR_EACH (group, convention->result_groups)
        refuse_unless(is_accumulator_group(group), strategy, "result-registers", "`b a upper`");
    refuse_unless(!(convention->preserved & ~general_registers()), strategy, "preserved", "r0 to r7");
    refuse_unless(!(convention->scratch & ~general_registers()), strategy, "scratch", "r0 to r7");
    refuse_unless(!(plan->reserved & ~general_registers()), strategy, "reserved", "r0 to r7");
    refuse_unless(!(plan->reserved & ~general_registers()), plan->banking.strategy, "reserved", "r0 to r7");
    refuse_unless(convention->is_static || !plan->stacks.items[convention->stack].watch.grows_up, strategy,
                  "frame", "a stack that grows down");
}

/* An argument goes to its pseudo-registers as soon as it is computed, so from then on they are taken. Gives
 * the registers that the calls change. */
static register_set_t list_calls(function_t *function)
{
    const ir_instruction_t *code = function->ir->code.items;
    homes_request_t *request = &function->request;
    register_set_t changed = 0;
    for (uint32_t index = 0, first = 0; index < function->ir->code.count; index++) {
        if (code[index].op != IR_CALL)
            continue;
        call_t *call = VECTOR_ADD(function->arena, function->calls);
        *call =
            (call_t){&code[index], plan_call_interface(function->arena, function->gen->plan, &code[index])};
        for (register_set_t taken = 0; first < index; first++) {
            if (code[first].op == IR_ARGUMENT) {
                request->steps[first].done_at = first;
                request->steps[first].clobbers =
                    call->interface.arguments[code[first].position].registers.set;
                taken |= request->steps[first].clobbers;
            } else if (code[first].result.kind == IR_VARIABLE) {
                request->wishes[code[first].result.index].avoided |= taken;
            }
        }
        changed |= request->steps[index].clobbers | call->interface.argument_registers;
    }
    return changed;
}

static void assign_registers(function_t *function, register_set_t changed_by_calls)
{
    const convention_t *convention = function->gen->convention;
    const plan_interface_t *interface = &function->gen->function->interface;
    homes_request_t request = function->request;
    register_set_t for_variables = convention->scratch | convention->preserved;
    register_set_t for_temporaries =
        convention->near ? 0 : pseudo_set(PSEUDO_NAMED_COUNT) - pseudo_set(FIRST_SHARED);
    uint8_t pool[PSEUDO_NAMED_COUNT];
    for (unsigned index = PSEUDO_R0; index < PSEUDO_NAMED_COUNT; index++)
        if ((for_variables | for_temporaries) & pseudo_set(index))
            pool[request.pool_count++] = (uint8_t)(FIRST_PSEUDO_NUMBER + index);
    request.pool = pool;
    request.costs = (homes_costs_t){.access = 2, .access_part = 1, .move = 6, .preserve = 22};
    for (size_t index = 0; index < interface->signature->parameter_bytes.count; index++)
        request.wishes[index].avoided |=
            interface->argument_registers & ~interface->arguments[index].registers.set;
    for (size_t index = 0; index < function->ir->variables.count; index++)
        if (function->ir->variables.items[index].name)
            request.wishes[index].avoided |= ~for_variables;
    if (request.pool_count || function->ir->objects.count)
        function->homes = homes_assign(function->gen, &request);
    function->saved = convention->preserved & (function->homes.used | changed_by_calls);
}

/* Fewer variables may need slots in the end, but not more. */
static bool has_small_frame(const function_t *function)
{
    const codegen_t *gen = function->gen;
    uint32_t pushed = 0;
    VECTOR_EACH (call, function->calls)
        pushed = MAX(pushed, call->interface.argument_cells);
    uint32_t locals =
        function->homes.slot_cells + function->homes.object_cells + 2 * __builtin_popcountll(function->saved);
    return function->stacked && gen->convention->base != BASE_LINK && gen->convention->bias_cells <= 0 &&
           locals + pushed - gen->convention->bias_cells <= LARGEST_SMALL_FRAME;
}

/* Counting its reads is enough to find the dead store of a variable that is written once. */
static void choose_variable_bits(function_t *function)
{
    function->variable_bits = ARENA_ARRAY(function->arena, uint8_t, function->ir->variables.count);
    unsigned next = 0;
    for (size_t index = 0; index < function->ir->variables.count; index++) {
        unsigned bytes = function->ir->variables.items[index].bytes;
        bool is_parameter = index < function->ir->signature.parameter_bytes.count;
        bool is_rewritten = function->request.liveness.variables[index].writes + is_parameter > 1;
        if (!function->request.wishes[index].kept && (is_rewritten || bytes == 4) && next + bytes <= 64) {
            function->variable_bits[index] = (uint8_t)(next + 1);
            next += bytes;
        }
    }
}

static void optimise(function_t *function)
{
    m6801_prune(function);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool tracked = m6801_track(function);
        if ((!tracked && round) || !m6801_prune(function))
            break;
    }
    m6801_shorten(function);
}

static void assign_slots(function_t *function)
{
    for (size_t index = 0; index < function->ir->variables.count; index++)
        function->request.wishes[index].kept = true;
    VECTOR_EACH (op, function->ops)
        if (op->kind != OP_DELETED && op->operand.area == AREA_VARIABLE)
            function->request.wishes[op->operand.index].kept = false;
    function->homes = homes_assign(function->gen, &function->request);
}

static void generate_function(codegen_t *gen)
{
    VECTOR_EACH (convention, gen->plan->conventions)
        check_convention(gen->plan, convention);
    function_t function = {
        .gen = gen,
        .arena = gen->arena,
        .ir = gen->function->ir,
        .is_6801 = gen->target->cpu == EMU_6801,
        .stacked = !gen->convention->is_static,
        .request = homes_request(gen),
        .label_count = gen->function->ir->label_count,
    };
    register_set_t changed_by_calls = list_calls(&function);
    statements_t statements = m6801_build_trees(&function);
    assign_registers(&function, changed_by_calls);
    function.small_frame = has_small_frame(&function);
    choose_variable_bits(&function);
    m6801_select(&function, statements);
    optimise(&function);
    assign_slots(&function);
    m6801_lower(&function);
    m6801_tidy(gen);
}

const backend_t m6801_backend = {.registers = registers, .function = generate_function};
