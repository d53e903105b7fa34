/* The order of the passes, their common surveys, and the final tidying of a function. */
#include "bench/ir/pass.h"

/* Ordinary code settles in three or four. */
enum { MOST_ROUNDS = 8 };

void pass_emit(pass_t *pass, const ir_instruction_t *instruction)
{
    pass->output.items = arena_grow(pass->arena, pass->output.items, pass->output.count,
                                    &pass->output.capacity, sizeof *instruction);
    pass->output.items[pass->output.count++] = *instruction;
}

void pass_commit(pass_t *pass)
{
    __typeof__(pass->output) spare = pass->function->code;
    pass->function->code = pass->output;
    pass->output = spare;
    pass->output.count = 0;
}

ir_operand_t pass_temporary(pass_t *pass, unsigned bytes)
{
    return ir_add_variable(pass->arena, pass->function, NULL, bytes);
}

bool pass_is_parameter(const pass_t *pass, size_t variable)
{
    return variable < pass->function->signature.parameter_bytes.count;
}

bool pass_is_temporary(const pass_t *pass, ir_operand_t operand)
{
    return operand.kind == IR_VARIABLE && !pass->function->variables.items[operand.index].name;
}

usage_t *pass_usage(pass_t *pass)
{
    const ir_function_t *function = pass->function;
    usage_t *usage = SCRATCH_ARRAY(pass, usage_t, function->variables.count);
    for (size_t variable = 0; pass_is_parameter(pass, variable); variable++)
        usage[variable] = (usage_t){.writes = 1, .written_at = NO_POSITION};
    for (uint32_t position = 0; position < function->code.count; position++) {
        const ir_instruction_t *instruction = &function->code.items[position];
        IR_EACH_READ (read, instruction) {
            if (read->kind == IR_VARIABLE) {
                usage[read->index].reads++;
                usage[read->index].read_at = position;
            }
        }
        if (instruction->result.kind) {
            usage[instruction->result.index].writes++;
            usage[instruction->result.index].written_at = position;
        }
    }
    return usage;
}

label_use_t *pass_labels(pass_t *pass)
{
    const ir_function_t *function = pass->function;
    label_use_t *labels = SCRATCH_ARRAY(pass, label_use_t, function->label_count);
    for (uint32_t position = 0; position < function->code.count; position++) {
        const ir_instruction_t *instruction = &function->code.items[position];
        if (instruction->op == IR_LABEL)
            labels[instruction->label].position = position;
        for (uint32_t index = 0; index < ir_target_count(instruction); index++) {
            label_use_t *label = &labels[ir_target(instruction, index)];
            if (label->uses++ == 0)
                label->first_use = position;
            label->last_use = position;
        }
    }
    return labels;
}

loop_t pass_loop_at(const pass_t *pass, const label_use_t *labels, uint32_t position)
{
    loop_t loop = {position, position, position};
    for (; position <= loop.end; position++) {
        const ir_instruction_t *instruction = &pass->function->code.items[position];
        if (instruction->op == IR_LABEL && labels[instruction->label].uses) {
            loop.end = MAX(loop.end, labels[instruction->label].last_use);
            loop.first_entry = MIN(loop.first_entry, labels[instruction->label].first_use);
        }
    }
    return loop;
}

bool pass_ends_by_testing(const pass_t *pass, const label_use_t *labels, loop_t loop)
{
    const ir_instruction_t *header = &pass->function->code.items[loop.header],
                           *test = &pass->function->code.items[loop.end];
    return header->op == IR_LABEL && labels[header->label].uses == 1 && test->op == IR_BRANCH &&
           test->label == header->label && test->a.kind == IR_VARIABLE;
}

uint32_t pass_counter_step(const ir_instruction_t *header, const ir_instruction_t *test)
{
    uint32_t step = 0;
    for (const ir_instruction_t *instruction = header; instruction < test; instruction++) {
        bool writes = ir_same(instruction->result, test->a);
        if (step && (writes || pass_ends_block(instruction)))
            return 0;
        if (!writes)
            continue;
        if (instruction->op != IR_ADD || !ir_same(instruction->a, test->a) ||
            instruction->b.kind != IR_CONSTANT || !instruction->b.value)
            return 0;
        step = instruction->b.value;
    }
    return step;
}

bool pass_set_loop_depths(pass_t *pass)
{
    bool has_loop = false;
    const label_use_t *labels = pass_labels(pass);
    unsigned *loops_ending = SCRATCH_ARRAY(pass, unsigned, pass->function->code.count), depth = 0;
    for (uint32_t position = 0; position < pass->function->code.count; position++) {
        ir_instruction_t *instruction = &pass->function->code.items[position];
        if (instruction->op == IR_LABEL && labels[instruction->label].last_use > position) {
            loops_ending[labels[instruction->label].last_use]++;
            depth++;
            has_loop = true;
        }
        instruction->loop_depth = depth;
        depth -= loops_ending[position];
    }
    return has_loop;
}

/* The passes see only additions of constants; a programmer would subtract. */
static void restore_subtractions(pass_t *pass)
{
    VECTOR_EACH (instruction, pass->function->code) {
        ir_operand_t *b = &instruction->b;
        if (instruction->op == IR_ADD && b->kind == IR_CONSTANT && b->value > ir_mask(b->bytes) / 2) {
            instruction->op = IR_SUBTRACT;
            *b = ir_constant(b->bytes, -b->value);
        }
    }
}

/* Numbers afresh the variables or the objects, whichever the kind says, leaving out those that are unused. */
static size_t compact(pass_t *pass, ir_operand_kind_t kind, void *items, size_t count, size_t item_bytes)
{
    uint32_t *numbers = SCRATCH_ARRAY(pass, uint32_t, count), kept = 0;
    VECTOR(ir_operand_t *) mentions = {0};
    VECTOR_EACH (instruction, pass->function->code) {
        ir_operand_t *operands[] = {&instruction->result, &instruction->a, &instruction->b};
        for (size_t index = 0; index < G_N_ELEMENTS(operands); index++) {
            if (operands[index]->kind == kind) {
                numbers[operands[index]->index] = 1;
                *VECTOR_ADD(pass->scratch, mentions) = operands[index];
            }
        }
    }
    for (size_t index = 0; index < count; index++) {
        if (numbers[index] || (kind == IR_VARIABLE && pass_is_parameter(pass, index))) {
            memmove((char *)items + kept * item_bytes, (char *)items + index * item_bytes, item_bytes);
            numbers[index] = kept++;
        }
    }
    VECTOR_EACH (mention, mentions)
        (*mention)->index = numbers[(*mention)->index];
    return kept;
}

static void drop_unused_storage(pass_t *pass)
{
    ir_function_t *function = pass->function;
    function->variables.count = compact(pass, IR_VARIABLE, function->variables.items,
                                        function->variables.count, sizeof(ir_variable_t));
    function->objects.count =
        compact(pass, IR_OBJECT, function->objects.items, function->objects.count, sizeof(ir_object_t));
}

void ir_improve(pass_t *pass)
{
    pass_flow(pass);
    pass_demand(pass);
    pass_coalesce(pass);
    pass_split(pass);
    for (int round = 1; round <= MOST_ROUNDS; round++) {
        arena_clear(pass->scratch);
        pass->changed = false;
        const uint32_t *ceilings = pass_simplify(pass), *demands = pass_demand(pass);
        if (round < MOST_ROUNDS)
            pass_narrow(pass, ceilings, demands);
        pass_flow(pass);
        pass_coalesce(pass);
        if (!pass->changed)
            break;
    }
    pass_hoist(pass);
    pass_loops(pass);
    pass_schedule(pass);
    restore_subtractions(pass);
    pass_set_loop_depths(pass);
    drop_unused_storage(pass);
}
