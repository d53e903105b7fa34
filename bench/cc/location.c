/* Reads, writes, copies and clears the places where values are kept. */
#include "bench/cc/lower.h"

/* A longer copy becomes a loop. It is never a call, since calls are what is measured. */
enum { MOST_UNROLLED_PIECES = 4 };

location_t location_at(const lowering_t *lowering, ir_operand_t address, const type_t *type)
{
    location_t location = {
        .address = address, .space = ir_space_of(lowering->program, address), .type = type};
    if (location.space != IR_SPACE_ANY)
        location.address.bytes = 2;
    return location;
}

location_t location_of_symbol(lowering_t *lowering, symbol_t *symbol)
{
    const type_t *type = symbol->type;
    if (symbol->kind != SYMBOL_LOCAL)
        return location_at(lowering, lower_resolve(lowering, symbol, lowering->place)->home, type);
    if (!symbol->home.kind) {
        bool needs_memory =
            !type_is_scalar(type) || symbol->address_taken || (type->qualifiers & QUALIFIER_VOLATILE);
        symbol->home = needs_memory ? lower_object(lowering, symbol->name, type)
                                    : ir_add_variable(lowering->arena, &lowering->function, symbol->name,
                                                      lower_bytes(lowering, type));
    }
    if (symbol->home.kind == IR_VARIABLE)
        return (location_t){.variable = symbol->home, .type = type};
    return location_at(lowering, symbol->home, type);
}

location_t location_of_member(location_t whole, const member_t *member, const type_t *type)
{
    whole.offset += member->offset;
    whole.type = type;
    whole.shift = member->shift;
    whole.width = member->width;
    return whole;
}

location_t location_for_holding(lowering_t *lowering, const type_t *type)
{
    holder_t *chosen = NULL;
    VECTOR_EACH (holder, lowering->holders)
        if (!chosen && holder->busy_in_statement != lowering->statement_number)
            chosen = holder;
    if (!chosen) {
        chosen = VECTOR_ADD(lowering->arena, lowering->holders);
        chosen->address = lower_object(lowering, "held", type);
    }
    chosen->busy_in_statement = lowering->statement_number;
    ir_object_t *object = &lowering->function.objects.items[chosen->address.index];
    object->cells = MAX(object->cells, type_cells(type));
    return location_at(lowering, chosen->address, type);
}

static ir_operand_t with_offset(lowering_t *lowering, ir_operand_t address, uint32_t offset)
{
    return offset ? lower_operation(lowering, IR_ADD, false, address, ir_constant(2, offset)) : address;
}

ir_operand_t location_pointer(lowering_t *lowering, location_t location)
{
    if (location.space != IR_SPACE_ANY)
        location.address.bytes = lowering->target->pointer_bytes;
    return with_offset(lowering, location.address, location.offset);
}

static ir_instruction_t memory_access(ir_op_t op, location_t location)
{
    return (ir_instruction_t){.op = op,
                              .a = location.address,
                              .offset = (int32_t)location.offset,
                              .space = location.space,
                              .is_volatile = location.type->qualifiers & QUALIFIER_VOLATILE};
}

static ir_operand_t load(lowering_t *lowering, location_t location, unsigned bytes)
{
    ir_instruction_t instruction = memory_access(IR_LOAD, location);
    instruction.result = lower_temporary(lowering, bytes);
    lower_emit(lowering, instruction);
    return instruction.result;
}

static void store(lowering_t *lowering, location_t location, ir_operand_t value)
{
    ir_instruction_t instruction = memory_access(IR_STORE, location);
    instruction.b = value;
    lower_emit(lowering, instruction);
}

/* The size of the access to a bit-field. One that lies within a cell is moved to that cell. */
static unsigned narrow_to_field(const lowering_t *lowering, location_t *field)
{
    unsigned cell_bits = 8 * lowering->target->data_cell_bytes, cell = field->shift / cell_bits;
    if (field->shift % cell_bits + field->width > cell_bits)
        return lower_bytes(lowering, field->type);
    field->offset += lowering->target->big_endian ? field->type->cells - 1 - cell : cell;
    field->shift %= cell_bits;
    return lowering->target->data_cell_bytes;
}

ir_operand_t location_read(lowering_t *lowering, location_t location)
{
    unsigned bytes = lower_bytes(lowering, location.type);
    if (location.variable.kind || !bytes)
        return location.variable;
    if (!type_is_scalar(location.type))
        return location_pointer(lowering, location);
    if (!location.width)
        return load(lowering, location, bytes);
    unsigned unit_bytes = narrow_to_field(lowering, &location);
    bool is_signed = location.type->is_signed;
    ir_operand_t unit = load(lowering, location, unit_bytes);
    return lower_resize(lowering, lower_extract(lowering, unit, location.shift, location.width, is_signed),
                        bytes, is_signed);
}

static void write_field(lowering_t *lowering, location_t field, ir_operand_t value)
{
    unsigned bytes = narrow_to_field(lowering, &field);
    uint32_t mask = UINT32_MAX >> (32 - field.width) << field.shift;
    value = lower_resize(lowering, value, bytes, false);
    value = lower_operation(lowering, IR_SHIFT_LEFT, false, value,
                            ir_constant(lowering->target->data_cell_bytes, field.shift));
    value = lower_operation(lowering, IR_AND, false, value, ir_constant(bytes, mask));
    ir_operand_t others =
        lower_operation(lowering, IR_AND, false, load(lowering, field, bytes), ir_constant(bytes, ~mask));
    store(lowering, field, lower_operation(lowering, IR_OR, false, others, value));
}

void location_write(lowering_t *lowering, location_t location, ir_operand_t value)
{
    if (location.variable.kind) {
        lower_move(lowering, location.variable, value);
    } else if (location.width) {
        write_field(lowering, location, value);
    } else if (type_is_scalar(location.type)) {
        store(lowering, location, value);
    } else {
        location_t source = location_at(lowering, value, location.type);
        location_fill(lowering, location, &source);
    }
}

/* The same place, reached through a new variable that a loop may advance. */
static location_t cursor_at(lowering_t *lowering, location_t location)
{
    ir_operand_t start = with_offset(lowering, location.address, location.offset);
    location.address = lower_temporary(lowering, start.bytes);
    location.offset = 0;
    lower_move(lowering, location.address, start);
    return location;
}

static void advance(lowering_t *lowering, ir_operand_t variable, ir_op_t op, ir_operand_t step)
{
    lower_emit(lowering, (ir_instruction_t){.op = op, .result = variable, .a = variable, .b = step});
}

static void fill_by_loop(lowering_t *lowering, location_t destination, const location_t *source,
                         uint32_t pieces)
{
    ir_operand_t step = ir_constant(2, 2 / lowering->target->data_cell_bytes);
    ir_operand_t left = lower_temporary(lowering, pieces > UINT8_MAX ? 2 : lowering->target->data_cell_bytes);
    location_t to = cursor_at(lowering, destination), from = source ? cursor_at(lowering, *source) : to;
    uint32_t top = lower_new_label(lowering);
    lower_move(lowering, left, ir_constant(left.bytes, pieces));
    lower_control(lowering, IR_LABEL, top);
    store(lowering, to, source ? load(lowering, from, 2) : ir_constant(2, 0));
    advance(lowering, to.address, IR_ADD, step);
    if (source)
        advance(lowering, from.address, IR_ADD, step);
    advance(lowering, left, IR_SUBTRACT, ir_constant(left.bytes, 1));
    lower_branch(lowering, left, IR_NE, false, ir_constant(left.bytes, 0), top);
}

void location_fill(lowering_t *lowering, location_t destination, const location_t *source)
{
    unsigned cell_bytes = lowering->target->data_cell_bytes;
    uint32_t total_bytes = type_cells(destination.type) * cell_bytes, done_bytes = 0;
    if (total_bytes / 2 > MOST_UNROLLED_PIECES) {
        fill_by_loop(lowering, destination, source, total_bytes / 2);
        done_bytes = total_bytes / 2 * 2;
    }
    for (; done_bytes < total_bytes; done_bytes += 2) {
        unsigned bytes = MIN(2, total_bytes - done_bytes);
        member_t piece = {.offset = done_bytes / cell_bytes};
        ir_operand_t value = source ? load(lowering, location_of_member(*source, &piece, source->type), bytes)
                                    : ir_constant(bytes, 0);
        store(lowering, location_of_member(destination, &piece, destination.type), value);
    }
}
