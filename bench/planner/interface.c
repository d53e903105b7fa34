#include "bench/planner/interface.h"

#include "bench/codegen/backend.h"

/* The low registers of the first group that is wide enough and not taken; none if there is no such group. */
static register_list_t take_group(const target_t *target, register_groups_t groups, unsigned bytes,
                                  register_set_t taken)
{
    unsigned register_count;
    const register_info_t *registers = target->backend->registers(&register_count);
    VECTOR_EACH (group, groups) {
        register_list_t list = {0};
        unsigned held_bytes = 0;
        while (held_bytes < bytes && list.count < group->count) {
            uint8_t number = group->items[list.count];
            list.items[list.count++] = number;
            list.set |= (register_set_t)1 << number;
            held_bytes += registers[number].bytes;
        }
        if (held_bytes >= bytes && !(list.set & taken))
            return list;
    }
    return (register_list_t){0};
}

static register_list_t result_registers(const plan_t *plan, const convention_t *convention, unsigned bytes)
{
    register_list_t list = take_group(plan->target, convention->result_groups, bytes, 0);
    const strategy_t *strategy = convention->strategy;
    const property_t *declared = strategy_property(strategy, "result-registers");
    place_t place = declared ? declared->place : (place_t){strategy->path, 1, 0};
    if (list.count == 0 && !convention->result_on_stack)
        fail_at(place, "result-registers: no group holds a result of %u bytes", bytes);
    if (list.set & convention->preserved)
        fail_at(place, "%s cannot both hold a result and be preserved",
                convention_register_name(plan->target, list.set & convention->preserved));
    return list;
}

plan_interface_t interface_make(arena_t *arena, const plan_t *plan, const convention_t *convention,
                                const ir_signature_t *signature)
{
    size_t count = signature->parameter_bytes.count;
    plan_argument_t *arguments = ARENA_ARRAY(arena, plan_argument_t, count);
    plan_interface_t interface = {.convention = convention, .signature = signature, .arguments = arguments};
    for (size_t index = 0; index < MIN(count, convention->register_arguments); index++) {
        arguments[index].registers =
            take_group(plan->target, convention->argument_groups, signature->parameter_bytes.items[index],
                       interface.argument_registers);
        interface.argument_registers |= arguments[index].registers.set;
    }

    /* The last argument is pushed first, so it is lowest on a stack that grows upward. */
    bool last_is_lowest = !convention->is_static && plan->stacks.items[convention->stack].watch.grows_up;
    for (size_t step = 0; step < count; step++) {
        size_t index = last_is_lowest ? count - 1 - step : step;
        if (arguments[index].registers.count)
            continue;
        arguments[index].offset_cells = interface.argument_cells;
        interface.argument_cells += signature->parameter_bytes.items[index] / plan->target->data_cell_bytes;
    }
    if (signature->result_bytes)
        interface.result = result_registers(plan, convention, signature->result_bytes);
    return interface;
}

static bool same_registers(const register_list_t *a, const register_list_t *b)
{
    return a->count == b->count && memcmp(a->items, b->items, a->count) == 0;
}

bool interface_serves(const plan_interface_t *actual, const plan_interface_t *expected)
{
    if (actual->convention == expected->convention)
        return !actual->convention->is_static || actual->argument_cells == 0;
    if (actual->argument_cells || expected->argument_cells || actual->convention->result_on_stack ||
        expected->convention->result_on_stack)
        return false;
    for (size_t index = 0; index < actual->signature->parameter_bytes.count; index++)
        if (!same_registers(&actual->arguments[index].registers, &expected->arguments[index].registers))
            return false;
    return same_registers(&actual->result, &expected->result) &&
           !(expected->convention->preserved & ~actual->convention->preserved);
}

const ir_function_t *interface_relay(arena_t *arena, const ir_program_t *program, uint32_t callee)
{
    const ir_function_t *function = &program->functions.items[callee];
    const ir_signature_t *signature = &function->signature;
    ir_function_t *relay = ARENA_NEW(arena, ir_function_t);
    relay->name = arena_printf(arena, "%s.relay", function->name);
    relay->place = function->place;
    relay->signature = *signature;

    VECTOR_EACH (bytes, signature->parameter_bytes)
        VECTOR_ADD(arena, relay->variables)->bytes = *bytes;
    for (uint32_t position = (uint32_t)relay->variables.count; position-- > 0;)
        *VECTOR_ADD(arena, relay->code) = (ir_instruction_t){
            .op = IR_ARGUMENT,
            .a = {IR_VARIABLE, signature->parameter_bytes.items[position], position, 0},
            .position = position,
            .place = function->place,
        };
    ir_operand_t result = {0};
    if (signature->result_bytes) {
        result = (ir_operand_t){IR_VARIABLE, signature->result_bytes, (uint32_t)relay->variables.count, 0};
        VECTOR_ADD(arena, relay->variables)->bytes = signature->result_bytes;
    }
    *VECTOR_ADD(arena, relay->code) = (ir_instruction_t){
        .op = IR_CALL,
        .result = result,
        .a = {IR_FUNCTION, 2, callee, 0},
        .signature = signature,
        .place = function->place,
    };
    *VECTOR_ADD(arena, relay->code) =
        (ir_instruction_t){.op = IR_RETURN, .a = result, .place = function->place};
    return relay;
}
