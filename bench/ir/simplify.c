/* The simplifier's walk: propagates constants and copies, and keeps the facts about variables true.
 *
 * It needs no flow graph. At a label, whatever was learned since the earliest jump to it becomes uncertain;
 * at the head of a loop, so does every variable that the loop writes. */
#include "bench/ir/simplify.h"

static fact_t *fact_of(const simplifier_t *simplifier, ir_operand_t variable)
{
    return &simplifier->facts.items[variable.index];
}

bool simplify_is_unchanged(const simplifier_t *simplifier, ir_operand_t operand,
                           const ir_instruction_t *since)
{
    return operand.kind != IR_VARIABLE ||
           fact_of(simplifier, operand)->written_at <= since - simplifier->pass->output.items;
}

const ir_instruction_t *simplify_writer(const simplifier_t *simplifier, ir_operand_t operand)
{
    if (operand.kind != IR_VARIABLE || !fact_of(simplifier, operand)->is_certain)
        return NULL;
    return &simplifier->pass->output.items[fact_of(simplifier, operand)->written_at - 1];
}

bool simplify_source(const simplifier_t *simplifier, ir_operand_t operand, ir_op_t op,
                     ir_instruction_t *source)
{
    const ir_instruction_t *writer = simplify_writer(simplifier, operand);
    if (!writer || writer->op != op || !simplify_is_unchanged(simplifier, writer->a, writer) ||
        !simplify_is_unchanged(simplifier, writer->b, writer))
        return false;
    *source = *writer;
    return true;
}

bool simplify_sole_source(const simplifier_t *simplifier, ir_operand_t operand, ir_op_t op,
                          ir_instruction_t *source)
{
    return operand.kind == IR_VARIABLE && fact_of(simplifier, operand)->reads <= 1 &&
           simplify_source(simplifier, operand, op, source);
}

static uint32_t maximum_by_size(ir_operand_t operand)
{
    return operand.kind == IR_CONSTANT ? operand.value : ir_mask(operand.bytes);
}

uint32_t simplify_maximum(const simplifier_t *simplifier, ir_operand_t operand)
{
    return operand.kind == IR_VARIABLE ? fact_of(simplifier, operand)->maximum : maximum_by_size(operand);
}

/* The most that the result can be, as an unsigned number, given the most that a and b can be. */
static uint32_t maximum_result(const ir_instruction_t *instruction, uint64_t a, uint64_t b)
{
    uint64_t any = ir_mask(instruction->result.bytes), most = any;
    bool by_constant = instruction->b.kind == IR_CONSTANT;
    if (instruction->is_signed && MAX(a, b) > ir_mask(instruction->a.bytes) / 2)
        return (uint32_t)any;
    switch (instruction->op) {
    case IR_MOVE:
    case IR_EXTEND:
    case IR_TRUNCATE: most = a; break;
    case IR_ADD: most = a + b; break;
    case IR_AND: most = MIN(a, b); break;
    case IR_OR:
    case IR_XOR: most = pass_fill_bits((uint32_t)(a | b)); break;
    case IR_MULTIPLY: most = a * b; break;
    case IR_DIVIDE: most = by_constant && b ? a / b : a; break;
    case IR_REMAINDER: most = b ? MIN(a, b - 1) : any; break;
    case IR_SHIFT_LEFT: most = a << MIN(b, 32); break;
    case IR_SHIFT_RIGHT: most = by_constant ? a >> MIN(b, 32) : a; break;
    default: break;
    }
    return (uint32_t)(instruction->result.bytes == 3 ? any : MIN(most, any));
}

static void note_change(simplifier_t *simplifier, ir_operand_t variable, uint32_t maximum, bool is_certain)
{
    fact_t *fact = fact_of(simplifier, variable);
    fact->written_at = (uint32_t)simplifier->pass->output.count;
    fact->is_certain = is_certain;
    fact->maximum = maximum;
    fact->maximum_yet = MAX(fact->maximum_yet, maximum);
    *VECTOR_ADD(simplifier->pass->scratch, simplifier->changes) =
        (change_t){variable.index, fact->written_at};
}

/* A copy into a variable with other writes is left to stand, or both would have to be kept. */
static bool propagate(const simplifier_t *simplifier, ir_operand_t *operand, bool is_callee)
{
    ir_instruction_t copy;
    if (!simplify_source(simplifier, *operand, IR_MOVE, &copy))
        return false;
    if (copy.a.kind == IR_VARIABLE ? fact_of(simplifier, *operand)->writes > 1 : is_callee)
        return false;
    if (copy.a.kind == IR_VARIABLE && fact_of(simplifier, *operand)->reads > 1)
        fact_of(simplifier, copy.a)->reads++;
    *operand = copy.a;
    return true;
}

static bool improve(simplifier_t *simplifier, ir_instruction_t *instruction)
{
    bool changed = propagate(simplifier, &instruction->a, instruction->op == IR_CALL);
    changed |= propagate(simplifier, &instruction->b, false);
    ir_order_operands(instruction);
    switch (instruction->op) {
    case IR_EXTEND ... IR_SHIFT_RIGHT:
        return simplify_by_rules(simplifier, instruction) || simplify_repetition(simplifier, instruction) ||
               changed;
    case IR_LOAD:
        return simplify_access(simplifier, instruction) || simplify_repetition(simplifier, instruction) ||
               changed;
    case IR_STORE: return simplify_access(simplifier, instruction) || changed;
    case IR_BRANCH: return simplify_branch(simplifier, instruction) || changed;
    case IR_JUMP_TABLE:
        if (instruction->a.kind != IR_CONSTANT)
            return changed;
        *instruction = (ir_instruction_t){
            .op = IR_JUMP,
            .place = instruction->place,
            .label = instruction->table[MIN(instruction->a.value, instruction->table_count - 1)]};
        return true;
    default: return changed;
    }
}

void simplify_emit(simplifier_t *simplifier, ir_instruction_t instruction)
{
    while (improve(simplifier, &instruction))
        simplifier->pass->changed = true;
    /* This is also what becomes of a branch that is never taken. */
    if (instruction.op == IR_MOVE && ir_same(instruction.result, instruction.a))
        return;
    pass_emit(simplifier->pass, &instruction);
    if (instruction.op == IR_STORE || instruction.op == IR_CALL || instruction.op == IR_LABEL)
        simplifier->memory_written_at = (uint32_t)simplifier->pass->output.count;
    if (!instruction.result.kind)
        return;
    uint32_t maximum = maximum_result(&instruction, simplify_maximum(simplifier, instruction.a),
                                      simplify_maximum(simplifier, instruction.b));
    note_change(simplifier, instruction.result, maximum, true);
    fact_t *fact = fact_of(simplifier, instruction.result);
    fact->ceiling = MAX(fact->ceiling, maximum);
}

ir_operand_t simplify_compute(simplifier_t *simplifier, ir_op_t op, unsigned bytes, bool is_signed,
                              ir_operand_t a, ir_operand_t b)
{
    ir_operand_t result = pass_temporary(simplifier->pass, bytes);
    *VECTOR_ADD(simplifier->pass->scratch, simplifier->facts) = (fact_t){.reads = 1, .writes = 1};
    simplify_emit(
        simplifier,
        (ir_instruction_t){
            .op = op, .is_signed = is_signed, .result = result, .a = a, .b = b, .place = simplifier->place});
    propagate(simplifier, &result, false);
    return result;
}

static void forget_since(simplifier_t *simplifier, uint32_t emitted_count)
{
    for (; simplifier->changes.count; simplifier->changes.count--) {
        change_t change = simplifier->changes.items[simplifier->changes.count - 1];
        if (change.written_at <= emitted_count)
            return;
        fact_t *fact = &simplifier->facts.items[change.variable];
        fact->is_certain = false;
        fact->maximum = fact->maximum_yet;
    }
}

/* The most that a counter can be at the head of a loop that ends by testing it. */
static uint32_t counter_maximum(const simplifier_t *simplifier, const ir_instruction_t *header,
                                const ir_instruction_t *test, uint32_t on_entry)
{
    uint32_t any = ir_mask(test->a.bytes), limit = simplify_maximum(simplifier, test->b);
    if (test->b.kind == IR_VARIABLE)
        limit = fact_of(simplifier, test->b)->maximum_ever;
    if (test->is_signed)
        limit = MIN(limit, any / 2);
    uint32_t most = MAX(on_entry, test->condition == IR_LT && limit ? limit - 1 : limit);
    if (!test->is_signed)
        return most;
    /* A signed test would let a negative counter through, so it must be seen not to become one. */
    uint32_t step = pass_counter_step(header, test);
    return step && (uint64_t)most + step <= any / 2 ? most : any;
}

static void enter_loop(simplifier_t *simplifier, const label_use_t *labels, loop_t loop)
{
    const ir_instruction_t *code = simplifier->pass->function->code.items, *test = &code[loop.end];
    bool is_counted = pass_ends_by_testing(simplifier->pass, labels, loop) &&
                      (test->condition == IR_LT || test->condition == IR_LE);
    uint32_t counter_most = is_counted ? counter_maximum(simplifier, &code[loop.header], test,
                                                         simplify_maximum(simplifier, test->a))
                                       : 0;
    for (const ir_instruction_t *instruction = &code[loop.header]; instruction <= test; instruction++) {
        if (!instruction->result.kind ||
            fact_of(simplifier, instruction->result)->written_at == simplifier->pass->output.count)
            continue;
        uint32_t most = fact_of(simplifier, instruction->result)->maximum_ever;
        if (is_counted && ir_same(instruction->result, test->a))
            most = MIN(most, counter_most);
        note_change(simplifier, instruction->result, most, false);
    }
}

static void survey(simplifier_t *simplifier)
{
    pass_t *pass = simplifier->pass;
    const usage_t *usage = pass_usage(pass);
    size_t count = pass->function->variables.count;
    fact_t *facts = simplifier->facts.items = SCRATCH_ARRAY(pass, fact_t, count);
    simplifier->facts.count = simplifier->facts.capacity = count;
    for (size_t variable = 0; variable < count; variable++) {
        uint32_t any = ir_mask(pass->function->variables.items[variable].bytes),
                 given = pass_is_parameter(pass, variable) ? any : 0;
        facts[variable] = (fact_t){.maximum = any,
                                   .maximum_yet = given,
                                   .maximum_ever = given,
                                   .ceiling = given,
                                   .reads = usage[variable].reads,
                                   .writes = usage[variable].writes};
    }
    VECTOR_EACH (instruction, pass->function->code) {
        if (instruction->result.kind) {
            uint32_t *ever = &facts[instruction->result.index].maximum_ever;
            *ever = MAX(*ever, maximum_result(instruction, maximum_by_size(instruction->a),
                                              maximum_by_size(instruction->b)));
        }
    }
}

const uint32_t *pass_simplify(pass_t *pass)
{
    simplifier_t simplifier = {.pass = pass};
    survey(&simplifier);
    const label_use_t *labels = pass_labels(pass);
    uint32_t *emitted_by = SCRATCH_ARRAY(pass, uint32_t, pass->function->code.count);
    for (uint32_t position = 0; position < pass->function->code.count; position++) {
        const ir_instruction_t *instruction = &pass->function->code.items[position];
        simplifier.place = instruction->place;
        simplify_emit(&simplifier, *instruction);
        emitted_by[position] = (uint32_t)pass->output.count;
        if (instruction->op != IR_LABEL)
            continue;
        loop_t loop = pass_loop_at(pass, labels, position);
        forget_since(&simplifier, emitted_by[loop.first_entry]);
        if (loop.end > position)
            enter_loop(&simplifier, labels, loop);
    }
    pass_commit(pass);

    uint32_t *ceilings = SCRATCH_ARRAY(pass, uint32_t, simplifier.facts.count);
    for (size_t variable = 0; variable < simplifier.facts.count; variable++)
        ceilings[variable] = simplifier.facts.items[variable].ceiling;
    return ceilings;
}
