#include "bench/tests/support/interpret.h"

#include "bench/ir/evaluate.h"
#include "bench/ir/inspect.h"

enum {
    MEMORY_CELLS = 0x10000,
    FIRST_ADDRESS = 0x100,
    MOST_STEPS = 200000000,
    DEEPEST_CALL = 2000,
    UNSET = 0xA5C3
};

/* All spaces share one range of addresses, but each cell remembers its own, so a wrong tag is caught. */
typedef struct {
    arena_t *arena;
    const ir_program_t *program;
    uint16_t cells[MEMORY_CELLS];
    uint8_t spaces[MEMORY_CELLS];
    uint32_t free_address, *global_addresses;
    size_t **label_positions; /* by function */
    VECTOR(uint32_t) stack;   /* variables, addresses of objects, and arguments on their way */
    unsigned steps, depth;
} machine_t;

typedef struct {
    size_t variables, objects;
} frame_t;

static uint32_t tagged(uint32_t address, ir_space_t space, unsigned bytes)
{
    uint32_t tag = space == IR_SPACE_CONST   ? IR_TAG_CODE
                   : space == IR_SPACE_FRAME ? IR_TAG_INTERNAL
                                             : IR_TAG_EXTERNAL;
    return (address & 0xFFFF) | (bytes == 3 ? tag << 16 : 0);
}

static uint32_t value_of(const machine_t *machine, frame_t frame, ir_operand_t operand)
{
    ir_space_t space = ir_space_of(machine->program, operand);
    switch (operand.kind) {
    case IR_VARIABLE: return machine->stack.items[frame.variables + operand.index];
    case IR_GLOBAL:
        return tagged(machine->global_addresses[operand.index] + operand.value, space, operand.bytes);
    case IR_OBJECT:
        return tagged(machine->stack.items[frame.objects + operand.index] + operand.value, space,
                      operand.bytes);
    case IR_FUNCTION: return operand.index + 1;
    default: return operand.value;
    }
}

static uint32_t allocate(machine_t *machine, uint32_t cells, ir_space_t space)
{
    uint32_t address = machine->free_address;
    if ((machine->free_address += cells) > MEMORY_CELLS)
        fail("out of memory");
    for (uint32_t cell = address; cell < machine->free_address; cell++) {
        machine->spaces[cell] = space;
        machine->cells[cell] =
            space == IR_SPACE_FRAME ? UNSET & ir_mask(machine->program->target->data_cell_bytes) : 0;
    }
    return address;
}

/* Reads the value at the address and, if there is a new one, replaces it. */
static uint32_t exchange(machine_t *machine, uint32_t address, unsigned bytes, const uint32_t *new_value)
{
    const target_t *target = machine->program->target;
    uint32_t value = 0;
    for (unsigned index = 0, count = bytes / target->data_cell_bytes; index < count; index++) {
        unsigned shift = 8 * target->data_cell_bytes * (target->big_endian ? count - 1 - index : index);
        value |= (uint32_t)machine->cells[address + index] << shift;
        if (new_value)
            machine->cells[address + index] = *new_value >> shift & ir_mask(target->data_cell_bytes);
    }
    return value;
}

static uint32_t checked_address(const machine_t *machine, const ir_instruction_t *instruction,
                                uint32_t pointer, unsigned bytes)
{
    uint32_t address = (pointer + (uint32_t)instruction->offset) & 0xFFFF;
    ir_space_t space = machine->spaces[address];
    bool is_right_space = instruction->space == IR_SPACE_ANY
                              ? tagged(pointer, space, instruction->a.bytes) == pointer
                              : instruction->space == space;
    if (address < FIRST_ADDRESS ||
        address + bytes / machine->program->target->data_cell_bytes > machine->free_address ||
        !is_right_space || (instruction->op == IR_STORE && space == IR_SPACE_CONST))
        fail_at(instruction->place, "a wild access through the pointer 0x%X", pointer);
    return address;
}

static void push(machine_t *machine, uint32_t value)
{
    *VECTOR_ADD(machine->arena, machine->stack) = value;
}

static uint32_t call(machine_t *machine, uint32_t pointer, size_t argument_count);

static uint32_t compute(machine_t *machine, const ir_instruction_t *instruction, uint32_t a, uint32_t b)
{
    uint32_t result = 0;
    unsigned bytes = instruction->result.bytes;
    switch (instruction->op) {
    case IR_TAG: return tagged(a, instruction->space, bytes);
    case IR_LOAD: return exchange(machine, checked_address(machine, instruction, a, bytes), bytes, NULL);
    case IR_STORE:
        return exchange(machine, checked_address(machine, instruction, a, instruction->b.bytes),
                        instruction->b.bytes, &b);
    case IR_ARGUMENT: push(machine, a); return 0;
    case IR_CALL: return call(machine, a, instruction->signature->parameter_bytes.count);
    case IR_LABEL: return 0;
    case IR_JUMP:
    case IR_JUMP_TABLE: return 1;
    default:
        if (!ir_evaluate(instruction, a, b, &result))
            fail_at(instruction->place, "division by zero");
        return result;
    }
}

static uint32_t execute(machine_t *machine, size_t function_index, frame_t frame)
{
    const ir_instruction_t *code = machine->program->functions.items[function_index].code.items;
    for (const ir_instruction_t *instruction = code;; instruction++) {
        uint32_t a = value_of(machine, frame, instruction->a), b = value_of(machine, frame, instruction->b);
        if (instruction->op == IR_RETURN)
            return a;
        if (++machine->steps > MOST_STEPS)
            fail_at(instruction->place, "the program does not end");
        if (instruction->op == IR_JUMP_TABLE && a >= instruction->table_count)
            fail_at(instruction->place, "a jump past the end of a table");
        uint32_t result = compute(machine, instruction, a, b);
        if (instruction->result.kind)
            machine->stack.items[frame.variables + instruction->result.index] = result;
        else if (result && ir_target_count(instruction))
            instruction = code + machine->label_positions[function_index][ir_target(instruction, a)];
    }
}

/* The arguments are on the stack, with the first on top. */
static uint32_t call(machine_t *machine, uint32_t pointer, size_t argument_count)
{
    if (pointer - 1 >= machine->program->functions.count || ++machine->depth > DEEPEST_CALL)
        fail("a wild call, or calls without end");
    const ir_function_t *function = &machine->program->functions.items[pointer - 1];
    frame_t frame = {machine->stack.count, machine->stack.count + function->variables.count};
    uint32_t free_address = machine->free_address;
    for (size_t index = 0; index < function->variables.count; index++)
        push(machine, index < argument_count ? machine->stack.items[frame.variables - 1 - index]
                                             : UNSET & ir_mask(function->variables.items[index].bytes));
    VECTOR_EACH (object, function->objects)
        push(machine, allocate(machine, object->cells, IR_SPACE_FRAME));
    uint32_t result = execute(machine, pointer - 1, frame);
    machine->stack.count = frame.variables - argument_count;
    machine->free_address = free_address;
    machine->depth--;
    return result;
}

uint16_t interpret(arena_t *arena, const ir_program_t *program)
{
    machine_t *machine = ARENA_NEW(arena, machine_t);
    machine->arena = arena;
    machine->program = program;
    machine->free_address = FIRST_ADDRESS;
    machine->global_addresses = ARENA_ARRAY(arena, uint32_t, program->globals.count);
    machine->label_positions = ARENA_ARRAY(arena, size_t *, program->functions.count);
    for (size_t index = 0; index < program->globals.count; index++)
        machine->global_addresses[index] =
            allocate(machine, program->globals.items[index].cells,
                     program->globals.items[index].is_const ? IR_SPACE_CONST : IR_SPACE_DATA);
    for (size_t index = 0; index < program->globals.count; index++) {
        VECTOR_EACH (initial, program->globals.items[index].initials) {
            uint32_t value = value_of(machine, (frame_t){0}, initial->value);
            exchange(machine, machine->global_addresses[index] + initial->offset, initial->value.bytes,
                     &value);
        }
    }
    for (size_t index = 0; index < program->functions.count; index++) {
        const ir_function_t *function = &program->functions.items[index];
        machine->label_positions[index] = ARENA_ARRAY(arena, size_t, function->label_count);
        VECTOR_EACH (instruction, function->code)
            if (instruction->op == IR_LABEL)
                machine->label_positions[index][instruction->label] =
                    (size_t)(instruction - function->code.items);
    }
    return (uint16_t)call(machine, program->main_index + 1, 0);
}
