/* From IR operands to values: homes, addresses, the memory behind a pointer, and views of those. */
#include "bench/backend/mcs51/function.h"

space_t mcs51_stack_space(const codegen_t *gen, const convention_t *convention)
{
    if (convention->is_static)
        return convention->near ? SPACE_DIRECT : SPACE_EXTERNAL;
    const emu_stack_t *stack = &gen->plan->stacks.items[convention->stack].watch;
    if (stack->space == EMU_INTERNAL)
        return SPACE_INTERNAL;
    return stack->pointer_cells == 1 ? SPACE_PAGED : SPACE_EXTERNAL;
}

static area_t area_at(space_t space, asm_value_t address)
{
    return (area_t){space, .address = {ORIGIN_SYMBOL, address.symbol, .offset = address.addend}};
}

value_t mcs51_in_static_frame(emitter_t *out, const convention_t *convention, asm_value_t address,
                              unsigned count)
{
    area_t area = area_at(mcs51_stack_space(out->gen, convention), address);
    area.is_private = true;
    area.address_cause = CAUSE_LOCALS;
    return mcs51_in_memory(out, area, count);
}

static value_t in_stack_frame(emitter_t *out, int32_t offset, unsigned count)
{
    area_t area = {out->frame_space,
                   {ORIGIN_FRAME, .offset = offset},
                   .is_private = true,
                   .address_cause = CAUSE_LOCALS};
    return mcs51_in_memory(out, area, count);
}

static asm_value_t plus(asm_value_t address, int32_t offset)
{
    return asm_address(address.symbol, address.addend + offset);
}

static value_t in_locals(function_t *function, int32_t offset, unsigned count)
{
    codegen_t *gen = function->gen;
    if (gen->convention->is_static)
        return mcs51_in_static_frame(&function->out, gen->convention,
                                     plus(codegen_static_locals(gen), offset), count);
    return in_stack_frame(&function->out, codegen_locals_offset(gen, 0) + offset, count);
}

value_t mcs51_own_argument(function_t *function, uint32_t offset_cells, unsigned count)
{
    codegen_t *gen = function->gen;
    if (!gen->convention->is_static)
        return in_stack_frame(&function->out, codegen_arguments_offset(gen, 0) + (int32_t)offset_cells,
                              count);
    asm_value_t block = codegen_static_arguments(gen, &gen->function->interface);
    return mcs51_in_static_frame(&function->out, gen->convention, plus(block, (int32_t)offset_cells), count);
}

value_t mcs51_home(function_t *function, uint32_t variable)
{
    const home_t *home = &function->homes.variables[variable];
    const ir_variable_t *declared = &function->ir->variables.items[variable];
    if (home->kind == HOME_REGISTERS)
        return mcs51_in_registers(&home->registers);
    if (home->kind == HOME_ARGUMENT)
        return mcs51_own_argument(function, home->offset_cells, declared->bytes);
    value_t slot = in_locals(function, (int32_t)home->offset_cells, declared->bytes);
    area_t *area = mcs51_area_of(&slot);
    if (!declared->name)
        area->address_cause = area->access_cause = CAUSE_SPILL;
    return slot;
}

/* Objects follow the slots, unless a static frame keeps them apart. */
static value_t in_object(function_t *function, ir_operand_t object, int32_t offset, unsigned count)
{
    offset += (int32_t)function->homes.object_offsets[object.index] + (int16_t)object.value;
    value_t value =
        function->object_space == function->out.frame_space
            ? in_locals(function, (int32_t)function->homes.slot_cells + offset, count)
            : mcs51_in_memory(
                  &function->out,
                  area_at(SPACE_EXTERNAL, plus(codegen_static_far_objects(function->gen), offset)), count);
    mcs51_area_of(&value)->is_private = false;
    mcs51_area_of(&value)->address_cause = CAUSE_LOCALS;
    return value;
}

static byte_t tag_of(space_t space)
{
    if (space == SPACE_CODE)
        return byte_constant(IR_TAG_CODE);
    return byte_constant(space <= SPACE_INTERNAL ? IR_TAG_INTERNAL : IR_TAG_EXTERNAL);
}

static byte_t part_of(asm_value_t address, asm_part_t part)
{
    address.part = part;
    return (byte_t){BYTE_CONSTANT, .constant = address};
}

static value_t constant_address(asm_value_t address, space_t space, unsigned count)
{
    byte_t high = space == SPACE_DIRECT ? byte_constant(0) : part_of(address, ASM_HIGH);
    return (value_t){count, {part_of(address, ASM_LOW), high, tag_of(space)}};
}

static value_t object_address(function_t *function, ir_operand_t object)
{
    emitter_t *out = &function->out;
    byte_t first = in_object(function, object, 0, 1).bytes[0];
    address_t address = mcs51_address_of(first);
    space_t space = function->object_space;
    if (address.origin == ORIGIN_SYMBOL)
        return constant_address(asm_address(address.symbol, address.offset), space, object.bytes);

    value_t formed = space == SPACE_EXTERNAL ? IN_REGISTERS(DPL, DPH) : IN_REGISTERS(ACC);
    mcs51_form_address(out, first);
    mcs51_fetch(out, &formed, WORKING_REGISTERS);
    if (space == SPACE_PAGED) {
        const char *stack = function->gen->plan->stacks.items[function->gen->convention->stack].name;
        const char *start = arena_printf(function->gen->arena, "%s_start", stack);
        formed.bytes[1] = part_of(codegen_runtime(function->gen, start), ASM_HIGH);
    }
    formed.bytes[2] = tag_of(space);
    formed.count = object.bytes;
    return formed;
}

static space_t space_of_global(const function_t *function, ir_operand_t global)
{
    return function->gen->plan->ir->globals.items[global.index].is_const ? SPACE_CODE : SPACE_EXTERNAL;
}

static space_t space_named(const function_t *function, ir_space_t space)
{
    if (space == IR_SPACE_FRAME)
        return MAX(function->object_space, SPACE_INTERNAL);
    return space == IR_SPACE_CONST ? SPACE_CODE : SPACE_EXTERNAL;
}

/* Uses zeros that are known, and a copy in registers of a whole value that is in memory. */
static value_t nearest_copy(emitter_t *out, value_t value)
{
    value_t copy = value;
    for (unsigned index = 0; index < value.count; index++)
        copy.bytes[index] = mcs51_nearest_copy(out, value.bytes[index]);
    if (mcs51_area_of(&copy))
        return value;
    out->free &= ~mcs51_registers_of(&copy);
    return copy;
}

value_t mcs51_operand(function_t *function, ir_operand_t operand)
{
    codegen_t *gen = function->gen;
    switch (operand.kind) {
    case IR_NONE: return (value_t){0};
    case IR_CONSTANT: return mcs51_constant(operand.value, operand.bytes);
    case IR_GLOBAL:
        return constant_address(codegen_address(gen, operand), space_of_global(function, operand),
                                operand.bytes);
    case IR_FUNCTION: return constant_address(codegen_address(gen, operand), SPACE_CODE, operand.bytes);
    case IR_OBJECT: return object_address(function, operand);
    case IR_VARIABLE: break;
    }
    const variable_t *variable = &function->variables[operand.index];
    if (variable->kind == VARIABLE_FOLDED)
        return mcs51_look_at(function, variable->definition);
    value_t value = variable->kind == VARIABLE_KEPT ? function->kept : mcs51_home(function, operand.index);
    return nearest_copy(&function->out, mcs51_slice(&value, 0, operand.bytes));
}

value_t mcs51_through_pointer(emitter_t *out, value_t pointer, area_t area, unsigned count)
{
    pointer = mcs51_slice(&pointer, 0, space_uses_dptr(area.space) ? 2 : 1);
    mcs51_fetch(out, &pointer, 0);
    pointer = mcs51_slice(&pointer, 0, 2);
    area.low = pointer.bytes[0];
    area.high = pointer.bytes[1];
    area.address.origin = ORIGIN_POINTER;
    area.address.low = mcs51_content(out, area.low);
    area.address.high = mcs51_content(out, area.high);
    return mcs51_in_memory(out, area, count);
}

value_t mcs51_memory(function_t *function, const ir_instruction_t *instruction, unsigned count)
{
    emitter_t *out = &function->out;
    ir_operand_t base = instruction->a;
    space_t space =
        base.kind == IR_GLOBAL ? space_of_global(function, base) : space_named(function, instruction->space);
    value_t value;
    if (base.kind == IR_OBJECT) {
        value = in_object(function, base, instruction->offset, count);
    } else if (space == SPACE_CODE && instruction->op == IR_STORE) {
        /* No instruction writes to code, so this faults as a store through a null pointer would. */
        value = mcs51_through_pointer(out, mcs51_constant(0, 2), (area_t){.space = SPACE_EXTERNAL}, count);
    } else if (base.kind == IR_GLOBAL) {
        asm_value_t address = plus(codegen_address(function->gen, base), instruction->offset);
        value = mcs51_in_memory(out, area_at(space, address), count);
    } else {
        area_t area = {space, .address.offset = instruction->offset};
        value = mcs51_through_pointer(out, mcs51_operand(function, base), area, count);
    }
    mcs51_area_of(&value)->is_volatile = instruction->is_volatile;
    return value;
}

value_t mcs51_look_at(function_t *function, const ir_instruction_t *instruction)
{
    unsigned count = instruction->result.bytes;
    if (instruction->op == IR_LOAD)
        return nearest_copy(&function->out, mcs51_memory(function, instruction, count));
    value_t a = mcs51_operand(function, instruction->a);
    int whole_bytes = (int)MIN(instruction->b.value / 8, MAX_VALUE_BYTES);
    int first = instruction->op == IR_SHIFT_LEFT    ? -whole_bytes
                : instruction->op == IR_SHIFT_RIGHT ? whole_bytes
                                                    : 0;
    value_t view = mcs51_slice(&a, first, count);
    if (instruction->op == IR_TAG)
        view.bytes[2] = tag_of(space_named(function, instruction->space));
    return view;
}

/* The registers of the next statement's result, if it has any. */
static value_t next_result(const function_t *function)
{
    const ir_instruction_t *next = &function->ir->code.items[function->steps[function->index + 1].statement];
    if (next->result.kind != IR_VARIABLE)
        return (value_t){0};
    return mcs51_in_registers(&function->homes.variables[next->result.index].registers);
}

static bool take_same(byte_t *taken, const value_t *model, unsigned index, register_set_t *allowed)
{
    byte_t byte = model->bytes[index];
    if (index >= model->count || !byte_is_rn(byte) || !(*allowed & REGISTER_BIT(byte.number)))
        return false;
    *allowed &= ~REGISTER_BIT(byte.number);
    *taken = byte;
    return true;
}

/* If no register is free, one that the statement reads for the last time will do. */
static byte_t take_any(emitter_t *out, register_set_t *allowed)
{
    register_set_t choice = *allowed & out->free ? *allowed & out->free : *allowed;
    unsigned number = choice ? 63 - __builtin_clzll(choice) : __builtin_ctzll(out->free & SCRATCH_CELLS);
    *allowed &= ~REGISTER_BIT(number);
    out->free &= ~REGISTER_BIT(number);
    return byte_register(number);
}

value_t mcs51_result(function_t *function, const value_t *source)
{
    uint32_t variable = function->ir->code.items[function->index].result.index;
    if (function->variables[variable].kind != VARIABLE_KEPT)
        return mcs51_home(function, variable);
    emitter_t *out = &function->out;
    register_set_t allowed = function->usable & ~function->homes.live_after[function->index];
    value_t kept = {.count = function->variables[variable].needed_bytes}, next = next_result(function);
    for (unsigned index = 0; index < kept.count; index++)
        take_same(&kept.bytes[index], source, index, &allowed);
    register_set_t free = allowed & out->free;
    for (unsigned index = 0; index < kept.count; index++)
        if (kept.bytes[index].kind != BYTE_REGISTER && take_same(&kept.bytes[index], &next, index, &free))
            allowed &= ~REGISTER_BIT(kept.bytes[index].number);
    for (unsigned index = 0; index < kept.count; index++)
        if (kept.bytes[index].kind != BYTE_REGISTER)
            kept.bytes[index] = take_any(out, &allowed);
    out->free &= ~mcs51_registers_of(&kept);
    return function->kept = kept;
}
