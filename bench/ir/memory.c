/* The simplifier's rules for addresses, loads and stores, and for values that have been computed before. */
#include "bench/ir/evaluate.h"
#include "bench/ir/simplify.h"

enum { LOOK_BACK = 32, DEEPEST_MATCH = 3, LARGEST_FOLDED_OFFSET = 250 };

bool simplify_displace(const simplifier_t *simplifier, ir_operand_t *address, int64_t cells)
{
    if (address->kind != IR_GLOBAL && address->kind != IR_OBJECT)
        return false;
    const pass_t *pass = simplifier->pass;
    uint32_t size = address->kind == IR_GLOBAL ? pass->program->globals.items[address->index].cells
                                               : pass->function->objects.items[address->index].cells;
    int64_t offset = address->value + cells;
    if (offset < 0 || offset > size)
        return false;
    address->value = (uint32_t)offset;
    return true;
}

ir_space_t simplify_space(const simplifier_t *simplifier, ir_operand_t pointer)
{
    ir_instruction_t source;
    if (pointer.kind == IR_CONSTANT && pointer.value >> 16 == IR_TAG_EXTERNAL)
        return IR_SPACE_DATA;
    if (pointer.bytes == 3 && simplify_source(simplifier, pointer, IR_TAG, &source))
        return source.space;
    return ir_space_of(simplifier->pass->program, pointer);
}

/* False if an address is among the cells, or they are outside the global. */
static bool read_constant(const target_t *target, const ir_global_t *global, uint32_t offset, unsigned bytes,
                          uint32_t *value)
{
    uint32_t cells = bytes / target->data_cell_bytes;
    *value = 0;
    VECTOR_EACH (initial, global->initials) {
        if (initial->offset >= offset + cells)
            break;
        if (initial->offset + initial->value.bytes / target->data_cell_bytes <= offset)
            continue;
        if (initial->value.kind != IR_CONSTANT || initial->value.bytes != target->data_cell_bytes)
            return false;
        uint32_t cell = initial->offset - offset;
        *value |= initial->value.value
                  << 8 * target->data_cell_bytes * (target->big_endian ? cells - 1 - cell : cell);
    }
    return offset + cells <= global->cells;
}

static bool fold_offset(simplifier_t *simplifier, ir_instruction_t *access)
{
    ir_instruction_t source;
    if (access->offset && simplify_displace(simplifier, &access->a, access->offset)) {
        access->offset = 0;
        return true;
    }
    if (!simplify_source(simplifier, access->a, IR_ADD, &source))
        return false;
    if (source.b.kind == IR_CONSTANT) {
        int64_t offset = access->offset + ir_number(source.b.value, 2, true);
        bool is_wanted_anyway = !pass_is_temporary(simplifier->pass, access->a) &&
                                simplifier->facts.items[access->a.index].writes > 1;
        if (offset < 0 || offset > LARGEST_FOLDED_OFFSET || is_wanted_anyway)
            return false;
        access->a = source.a;
        access->offset = (int32_t)offset;
        return true;
    }
    /* Where no instruction has an offset, it is better added to the array's address. */
    if (!simplifier->pass->program->target->separate_code || !access->offset ||
        !simplify_sole_source(simplifier, access->a, IR_ADD, &source) ||
        !simplify_displace(simplifier, &source.b, access->offset))
        return false;
    access->a = simplify_compute(simplifier, IR_ADD, source.a.bytes, false, source.a, source.b);
    access->offset = 0;
    return true;
}

bool simplify_access(simplifier_t *simplifier, ir_instruction_t *access)
{
    const ir_program_t *program = simplifier->pass->program;
    if (access->space == IR_SPACE_ANY &&
        (access->space = simplify_space(simplifier, access->a)) != IR_SPACE_ANY) {
        if (access->a.bytes == 3)
            access->a = simplify_compute(simplifier, IR_TRUNCATE, 2, false, access->a, (ir_operand_t){0});
        return true;
    }
    if (fold_offset(simplifier, access))
        return true;
    uint32_t value;
    return ir_is_pure(access) && !access->offset && ir_space_of(program, access->a) == IR_SPACE_CONST &&
           read_constant(program->target, &program->globals.items[access->a.index], access->a.value,
                         access->result.bytes, &value) &&
           simplify_become_copy(access, ir_constant(access->result.bytes, value));
}

static bool same_operation(const simplifier_t *simplifier, const ir_instruction_t *earlier,
                           const ir_instruction_t *later, int depth);

/* Whether the operand of an earlier instruction had the value that the later operand has now. */
static bool same_value(const simplifier_t *simplifier, const ir_instruction_t *earlier, ir_operand_t first,
                       ir_operand_t second, int depth)
{
    if (first.kind != second.kind || !simplify_is_unchanged(simplifier, first, earlier))
        return false;
    if (ir_same(first, second))
        return true;
    const ir_instruction_t *first_writer = simplify_writer(simplifier, first),
                           *second_writer = simplify_writer(simplifier, second);
    if (!first_writer || !second_writer || depth == DEEPEST_MATCH || !ir_is_pure(second_writer) ||
        !ir_is_pure(first_writer) || !simplify_is_unchanged(simplifier, second_writer->a, second_writer) ||
        !simplify_is_unchanged(simplifier, second_writer->b, second_writer))
        return false;
    if (first_writer->op == IR_LOAD &&
        simplifier->memory_written_at > MIN(first_writer, second_writer) - simplifier->pass->output.items)
        return false;
    return same_operation(simplifier, first_writer, second_writer, depth + 1);
}

static bool same_operation(const simplifier_t *simplifier, const ir_instruction_t *earlier,
                           const ir_instruction_t *later, int depth)
{
    return earlier->op == later->op && earlier->result.bytes == later->result.bytes &&
           earlier->is_signed == later->is_signed && earlier->space == later->space &&
           earlier->offset == later->offset && !earlier->is_volatile &&
           same_value(simplifier, earlier, earlier->a, later->a, depth) &&
           same_value(simplifier, earlier, earlier->b, later->b, depth);
}

static bool may_overlap(const simplifier_t *simplifier, const ir_instruction_t *store,
                        const ir_instruction_t *load)
{
    ir_operand_t stored = store->a, loaded = load->a;
    if (load->space == IR_SPACE_CONST)
        return false;
    bool both_named = stored.kind >= IR_GLOBAL && loaded.kind >= IR_GLOBAL;
    if (stored.kind != loaded.kind || stored.index != loaded.index)
        return !both_named;
    if (!simplify_is_unchanged(simplifier, stored, store))
        return true;
    int64_t distance = (int64_t)stored.value + store->offset - loaded.value - load->offset;
    distance *= simplifier->pass->program->target->data_cell_bytes;
    return distance < load->result.bytes && -distance < store->b.bytes;
}

/* Whether keeping the value is cheaper than working it out again. */
static bool is_worth_keeping(const simplifier_t *simplifier, const ir_instruction_t *instruction)
{
    const pass_t *pass = simplifier->pass;
    const ir_instruction_t *a_writer =
        pass_is_temporary(pass, instruction->a) ? simplify_writer(simplifier, instruction->a) : NULL;
    bool needs_more_work = (a_writer && a_writer->op != IR_CALL) || pass_is_temporary(pass, instruction->b);
    switch (instruction->op) {
    case IR_EXTEND:
    case IR_TRUNCATE:
    case IR_TAG: return false;
    case IR_MULTIPLY:
    case IR_DIVIDE:
    case IR_REMAINDER: return true;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT:
        return instruction->b.kind != IR_CONSTANT || instruction->b.value % 8 > 1 ||
               (needs_more_work && instruction->b.value % 8);
    case IR_LOAD:
        return needs_more_work ||
               (pass->program->target->separate_code && instruction->space != IR_SPACE_FRAME);
    case IR_ADD: return needs_more_work && instruction->b.kind != IR_CONSTANT;
    default: return needs_more_work;
    }
}

/* Looks back along the straight path to here, but not past a call, which would have to save the value. */
bool simplify_repetition(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    const pass_t *pass = simplifier->pass;
    bool is_worthwhile = is_worth_keeping(simplifier, instruction), is_load = instruction->op == IR_LOAD;
    if (instruction->is_volatile || (!is_worthwhile && !is_load))
        return false;
    for (size_t back = 1; back <= MIN(pass->output.count, LOOK_BACK); back++) {
        const ir_instruction_t *earlier = &pass->output.items[pass->output.count - back];
        if (earlier->op == IR_LABEL || earlier->op == IR_CALL)
            break;
        if (is_worthwhile && same_operation(simplifier, earlier, instruction, 0) &&
            simplify_writer(simplifier, earlier->result) == earlier) {
            simplifier->facts.items[earlier->result.index].reads++;
            return simplify_become_copy(instruction, earlier->result);
        }
        if (!is_load || earlier->op != IR_STORE || !may_overlap(simplifier, earlier, instruction))
            continue;
        bool is_stored_value = !earlier->is_volatile && earlier->offset == instruction->offset &&
                               earlier->space == instruction->space &&
                               earlier->b.bytes == instruction->result.bytes &&
                               same_value(simplifier, earlier, earlier->a, instruction->a, 0) &&
                               simplify_is_unchanged(simplifier, earlier->b, earlier);
        return is_stored_value && (is_worthwhile || earlier->b.kind == IR_CONSTANT) &&
               simplify_become_copy(instruction, earlier->b);
    }
    return false;
}
