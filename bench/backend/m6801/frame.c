/* The locals are the variables' slots, the saved pseudo-registers and then the objects, so that what is used
 * most is within an index offset's reach. */
#include "bench/backend/m6801/frame.h"

enum { LARGEST_OFFSET = 255, MOST_ABX = 4, LOOKAHEAD_OPS = 24 };

static const char *const pseudo_names[PSEUDO_COUNT] = {
    "upper", "r0", "r1", "r2", "r3", "r4", "r5", "r6",  "r7",  "right", "t0",  "t1",  "t2",
    "t3",    "t4", "t5", "t6", "t7", "t8", "t9", "t10", "t11", "t12",   "t13", "t14", "t15"};

m6801_operand_t m6801_runtime_cell(codegen_t *gen, const char *name, int32_t offset)
{
    return m6801_memory(asm_address(codegen_runtime(gen, name).symbol, offset));
}

static bool is_argument(const frame_t *frame, operand_t operand)
{
    return operand.area == AREA_VARIABLE &&
           frame->function->homes.variables[operand.index].kind == HOME_ARGUMENT;
}

/* Within its block: the arguments, the locals, or a static frame's distant objects. */
static int32_t offset_in_block(const frame_t *frame, operand_t operand)
{
    const homes_t *homes = &frame->function->homes;
    if (operand.area == AREA_VARIABLE)
        return (int32_t)homes->variables[operand.index].offset_cells + operand.offset;
    if (operand.area == AREA_SAVED)
        return (int32_t)frame->saved_offset + operand.offset;
    return (int32_t)(frame->objects_offset + homes->object_offsets[operand.index]) + operand.offset;
}

static int32_t offset_from_base(const frame_t *frame, operand_t operand, uint32_t pushed_bytes)
{
    const codegen_t *gen = frame->function->gen;
    return offset_in_block(frame, operand) + (is_argument(frame, operand)
                                                  ? codegen_arguments_offset(gen, pushed_bytes)
                                                  : codegen_locals_offset(gen, pushed_bytes));
}

static bool is_within_reach(int32_t offset)
{
    return offset >= 0 && offset <= LARGEST_OFFSET;
}

static bool uses_base(const frame_t *frame, const op_t *op)
{
    return op->kind == OP_BASE || (op->kind == OP_INSTRUCTION && needs_base(frame->function, op->operand));
}

/* The first use of X after the label, if no branch is taken, is as the base. */
static bool base_is_wanted(const frame_t *frame, const op_t *label)
{
    const op_t *end = frame->function->ops.items + frame->function->ops.count;
    if (label->live_after & (M6801_X | M6801_NZV))
        return false;
    for (const op_t *op = label; op < end && op < label + LOOKAHEAD_OPS; op++) {
        if (uses_base(frame, op))
            return true;
        if (op->kind != OP_DELETED && (op->stops || op->writes.registers & M6801_X))
            return false;
    }
    return false;
}

/* One pass that strikes out the labels to which some jump does not bring the base. Code that falls into a
 * label can load the base first, which takes the load out of a loop. */
static bool strike_labels(const frame_t *frame, const bool *is_target)
{
    bool has_base = false, struck = false;
    VECTOR_EACH (op, frame->function->ops) {
        bool is_label = op->kind == OP_LABEL && is_target[op->operand.index];
        if (is_label || (op->kind != OP_DELETED && op->jumps)) {
            bool *expected = &frame->base_at_labels[op->operand.index];
            bool arrives = !op->pushed_bytes && (has_base || (is_label && base_is_wanted(frame, op)));
            struck |= *expected && !arrives;
            *expected &= arrives;
            has_base = is_label ? *expected : has_base;
        } else if (op->kind != OP_DELETED && op->writes.registers & M6801_X) {
            has_base = op->kind == OP_BASE;
        } else if (uses_base(frame, op)) {
            has_base = is_within_reach(offset_from_base(frame, op->operand, op->pushed_bytes));
        }
        /* No code falls through to the next label, so it has no say. */
        has_base |= op->kind != OP_DELETED && op->stops;
    }
    return struck;
}

static void plan_base_at_labels(frame_t *frame)
{
    const function_t *function = frame->function;
    bool *is_target = ARENA_ARRAY(function->arena, bool, function->label_count);
    VECTOR_EACH (op, function->ops)
        if (op->kind != OP_DELETED && op->jumps)
            is_target[op->operand.index] = true;
    frame->base_at_labels = arena_copy(function->arena, is_target, function->label_count * sizeof(bool));
    while (strike_labels(frame, is_target))
        continue;
    VECTOR_EACH (op, function->ops)
        if (op->kind == OP_LABEL && !is_target[op->operand.index])
            op->kind = OP_DELETED;
}

frame_t m6801_frame_plan(function_t *function)
{
    const homes_t *homes = &function->homes;
    frame_t frame = {
        .function = function,
        .unit = function->gen->unit,
        .labels = ARENA_ARRAY(function->arena, asm_symbol_t *, function->label_count),
        .saved_offset = homes->slot_cells,
        .objects_apart = !function->stacked && !function->gen->function->objects_near,
    };
    uint32_t scalar_bytes = homes->slot_cells + 2 * (uint32_t)__builtin_popcountll(function->saved);
    uint32_t apart_bytes = frame.objects_apart ? homes->object_cells : 0;
    frame.objects_offset = frame.objects_apart ? 0 : scalar_bytes;
    codegen_set_locals(function->gen, scalar_bytes + homes->object_cells - apart_bytes, apart_bytes);
    plan_base_at_labels(&frame);
    return frame;
}

static void expand_load_base(frame_t *frame, const op_t *op)
{
    codegen_t *gen = frame->function->gen;
    const strategy_t *strategy = gen->convention->strategy;
    register_set_t written = codegen_macro(gen, strategy, "load_base", CAUSE_LOCALS, NO_BINDINGS);
    codegen_check_clobbers(gen, strategy, "load_base", written & ~gen->convention->restored,
                           M6801_D | M6801_C, "part of a value");
    frame->has_base = true;
    frame->base_pushed_bytes = op->pushed_bytes;
    frame->base_moved = 0;
}

static void load_base(frame_t *frame, const op_t *op)
{
    bool is_stale =
        frame->base_pushed_bytes != op->pushed_bytes && frame->function->gen->convention->base == BASE_STACK;
    if (!frame->has_base || frame->base_moved || is_stale)
        expand_load_base(frame, op);
}

/* Keeps A, B and the carry. */
static void move_x(frame_t *frame, int32_t distance)
{
    asm_unit_t *unit = frame->unit;
    cause_t outer = unit->cause;
    unit->cause = CAUSE_LOCALS;
    if (frame->function->is_6801 && distance > 0 && distance <= MOST_ABX * LARGEST_OFFSET) {
        m6801_emit(unit, M6801_PSHB, M6801_NO_OPERAND);
        m6801_emit(unit, M6801_LDAB, m6801_immediate(asm_number(LARGEST_OFFSET)));
        for (int32_t done = 0; done < distance; done += LARGEST_OFFSET)
            m6801_emit(unit, M6801_ABX, M6801_NO_OPERAND);
        m6801_emit(unit, M6801_PULB, M6801_NO_OPERAND);
    } else {
        m6801_emit(unit, M6801_JSR, m6801_runtime_cell(frame->function->gen, "add_to_x", 0));
        asm_data(unit, asm_number((uint16_t)distance), 2);
    }
    unit->cause = outer;
    frame->base_moved = distance;
}

static m6801_operand_t stacked_operand(frame_t *frame, const op_t *op)
{
    if (!frame->has_base)
        expand_load_base(frame, op);
    int32_t offset = offset_from_base(frame, op->operand, frame->base_pushed_bytes);
    if (is_within_reach(offset) ? frame->base_moved : !is_within_reach(offset - frame->base_moved)) {
        load_base(frame, op);
        offset = offset_from_base(frame, op->operand, frame->base_pushed_bytes);
        if (!is_within_reach(offset))
            move_x(frame, offset - (offset % LARGEST_OFFSET + LARGEST_OFFSET) % LARGEST_OFFSET);
    }
    return m6801_indexed(offset - frame->base_moved);
}

static asm_value_t plus(asm_value_t value, int32_t offset)
{
    value.addend += offset;
    return value;
}

static asm_value_t address_of(frame_t *frame, operand_t operand)
{
    function_t *function = frame->function;
    codegen_t *gen = function->gen;
    switch (operand.area) {
    case AREA_ABSOLUTE: return asm_number(operand.offset & UINT16_MAX);
    case AREA_GLOBAL:
    case AREA_FUNCTION: {
        ir_operand_t named = {operand.area == AREA_GLOBAL ? IR_GLOBAL : IR_FUNCTION, 2, operand.index, 0};
        return plus(codegen_address(gen, named), operand.offset);
    }
    case AREA_PSEUDO: return plus(codegen_runtime(gen, pseudo_names[operand.index]), operand.offset);
    case AREA_OUTGOING:
        return plus(codegen_static_arguments(gen, &function->calls.items[operand.index].interface),
                    operand.offset);
    case AREA_LABEL:
        if (!frame->labels[operand.index])
            frame->labels[operand.index] = asm_new_label(frame->unit);
        return asm_address(frame->labels[operand.index], 0);
    default: break;
    }
    int32_t offset = offset_in_block(frame, operand);
    if (is_argument(frame, operand))
        return plus(codegen_static_arguments(gen, &gen->function->interface), offset);
    bool is_apart = operand.area == AREA_OBJECT && frame->objects_apart;
    return plus(is_apart ? codegen_static_far_objects(gen) : codegen_static_locals(gen), offset);
}

m6801_operand_t m6801_frame_operand(frame_t *frame, const op_t *op)
{
    operand_t operand = op->operand;
    if (operand.area == AREA_NONE)
        return M6801_NO_OPERAND;
    if (operand.area == AREA_POINTED)
        return m6801_indexed(operand.offset);
    if (operand.area == AREA_ELEMENT)
        return m6801_indexed(offset_from_base(frame, operand, frame->element_pushed_bytes));
    if (needs_base(frame->function, operand))
        return stacked_operand(frame, op);
    asm_value_t address = address_of(frame, operand);
    address.part = operand.part;
    return operand.immediate ? m6801_immediate(address) : m6801_memory(address);
}

void m6801_frame_label(frame_t *frame, const op_t *op, bool fallen_into)
{
    bool expected = frame->function->stacked && frame->base_at_labels[op->operand.index];
    if (expected && fallen_into)
        load_base(frame, op);
    frame->has_base = expected;
    frame->base_pushed_bytes = 0;
    frame->base_moved = 0;
}

void m6801_frame_base(frame_t *frame, const op_t *op)
{
    load_base(frame, op);
    frame->element_pushed_bytes = op->pushed_bytes;
}

/* A word of memory that holds the base: the one that `load_base` merely loads, or else a copy. */
static m6801_operand_t base_in_memory(frame_t *frame, const op_t *op)
{
    frame_t before = *frame;
    const asm_record_t *previous = frame->unit->section->last;
    expand_load_base(frame, op);
    asm_record_t *load = frame->unit->section->last;
    if (load->previous == previous && m6801_mnemonic_of(load) == M6801_LDX &&
        m6801_operand_of(load).mode == M6801_EXTENDED && !load->operands[0].expression) {
        asm_remove(frame->unit->section, load);
        *frame = before;
        return m6801_operand_of(load);
    }
    m6801_operand_t copy = m6801_runtime_cell(frame->function->gen, "work", 0);
    m6801_emit(frame->unit, M6801_STX, copy);
    return copy;
}

/* LDD or ADDD, in two halves on the 6800. */
static void emit_on_d(const frame_t *frame, m6801_mnemonic_t mnemonic, m6801_operand_t word)
{
    if (frame->function->is_6801) {
        m6801_emit(frame->unit, mnemonic, word);
        return;
    }
    m6801_operand_t low = word, high = word;
    if (word.mode == M6801_IMMEDIATE) {
        low.value.addend &= 0xFF;
        high.value.addend >>= 8;
    } else {
        low.value.addend++;
    }
    m6801_emit(frame->unit, mnemonic == M6801_LDD ? M6801_LDAB : M6801_ADDB, low);
    m6801_emit(frame->unit, mnemonic == M6801_LDD ? M6801_LDAA : M6801_ADCA, high);
}

void m6801_frame_address(frame_t *frame, const op_t *op)
{
    frame->unit->cause = CAUSE_LOCALS;
    emit_on_d(frame, op->mnemonic, base_in_memory(frame, op));
    uint16_t offset = (uint16_t)offset_from_base(frame, op->operand, op->pushed_bytes);
    if (op->operand.area == AREA_ELEMENT)
        frame->element_pushed_bytes = op->pushed_bytes;
    else if (offset)
        emit_on_d(frame, M6801_ADDD, m6801_immediate(asm_number(offset)));
}
