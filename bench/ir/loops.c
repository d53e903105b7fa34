/* Gives the ends of loops the shapes that small CPUs have instructions for: a test for inequality, a count
 * down to zero, and no label between the step and the test. It runs after the simplifier, which learns more
 * from <. */
#include "bench/ir/evaluate.h"
#include "bench/ir/pass.h"

/* The position of the constant write with which the code falls into the header, or NO_POSITION. */
static uint32_t find_start(const ir_instruction_t *code, uint32_t header, ir_operand_t counter)
{
    for (uint32_t position = header;
         position-- > 0 && code[position].op != IR_LABEL && !pass_ends_block(&code[position]);)
        if (ir_same(code[position].result, counter))
            return code[position].op == IR_MOVE && code[position].a.kind == IR_CONSTANT ? position
                                                                                        : NO_POSITION;
    return NO_POSITION;
}

/* i = START; L: ...; i = i + STEP; if i < LIMIT goto L */
static void count_exactly(pass_t *pass, const usage_t *usage, loop_t loop)
{
    ir_instruction_t *code = pass->function->code.items, *test = &code[loop.end];
    if (loop.first_entry < loop.header || test->condition != IR_LT || test->b.kind != IR_CONSTANT)
        return;
    const usage_t *counter = &usage[test->a.index];
    uint32_t start_at = find_start(code, loop.header, test->a),
             stride = pass_counter_step(&code[loop.header], test);
    if (start_at == NO_POSITION || !stride || counter->writes != 2)
        return;
    for (uint32_t position = counter->written_at; position < loop.end; position++)
        if (code[position].op == IR_LABEL)
            return;
    unsigned bytes = test->a.bytes;
    int64_t distance = ir_number(test->b.value, bytes, test->is_signed) -
                       ir_number(code[start_at].a.value, bytes, test->is_signed);
    if (counter->written_at > loop.end || distance <= 0 || distance % stride)
        return;
    test->condition = IR_NE;
    test->is_signed = false;
    if (counter->reads == 2) {
        code[start_at].a = ir_constant(bytes, (uint32_t)(distance / stride));
        code[counter->written_at].b = ir_constant(bytes, UINT32_MAX);
        test->b = ir_constant(bytes, 0);
    }
}

static bool is_mentioned(const ir_instruction_t *first, const ir_instruction_t *end, ir_operand_t variable)
{
    for (; first < end; first++)
        if (pass_touches(first, variable))
            return true;
    return false;
}

/* while (n--) becomes while (n) { ...; n--; } if nothing else looks at n, in the loop or after it. */
static void test_before_stepping(pass_t *pass, const usage_t *usage, const label_use_t *labels, loop_t loop)
{
    ir_instruction_t *code = pass->function->code.items, *test = &code[loop.end];
    if (loop.end < loop.header + 4 || test->loop_depth != 1 || test[-3].op != IR_LABEL ||
        labels[test[-3].label].uses != 1 || loop.first_entry + 1 != loop.header ||
        labels[test[-3].label].first_use != loop.first_entry || code[loop.first_entry].op != IR_JUMP)
        return;
    ir_instruction_t entry = test[-3], copy = test[-2], step = test[-1];
    if (copy.op != IR_MOVE || !ir_same(copy.result, test->a) || usage[test->a.index].reads != 1 ||
        step.op != IR_ADD || !ir_same(step.result, copy.a) || !ir_same(step.a, copy.a) ||
        step.b.kind != IR_CONSTANT || ir_same(test->b, copy.a) || usage[copy.a.index].read_at > loop.end ||
        is_mentioned(&code[loop.header], &test[-3], copy.a))
        return;
    test[-3] = step;
    test[-2].result = test->a = copy.a;
    test[-1] = entry;
}

/* A jump to a test of one small comparison is replaced by the opposite test. */
static void test_on_entry(pass_t *pass)
{
    const label_use_t *labels = pass_labels(pass);
    ir_instruction_t *code = pass->function->code.items;
    uint32_t *exits = SCRATCH_ARRAY(pass, uint32_t, pass->function->code.count);
    for (uint32_t position = 0; position < pass->function->code.count; position++) {
        ir_instruction_t instruction = code[position];
        uint32_t test_at = instruction.op == IR_JUMP ? labels[instruction.label].position + 1 : 0;
        if (test_at > position && code[test_at].op == IR_BRANCH &&
            labels[code[test_at].label].position == position + 1 &&
            code[test_at].a.bytes == pass->program->target->data_cell_bytes) {
            instruction = code[test_at];
            instruction.condition = ir_negated(instruction.condition);
            instruction.label = exits[test_at] = pass->function->label_count++;
        }
        pass_emit(pass, &instruction);
        if (exits[position])
            pass_emit(pass, &(ir_instruction_t){
                                .op = IR_LABEL, .label = exits[position], .place = instruction.place});
    }
    pass_commit(pass);
}

void pass_loops(pass_t *pass)
{
    if (!pass_set_loop_depths(pass))
        return;
    const usage_t *usage = pass_usage(pass);
    const label_use_t *labels = pass_labels(pass);
    for (uint32_t position = 0; position < pass->function->code.count; position++) {
        loop_t loop = pass_loop_at(pass, labels, position);
        if (pass_ends_by_testing(pass, labels, loop)) {
            count_exactly(pass, usage, loop);
            test_before_stepping(pass, usage, labels, loop);
        }
    }
    pass_coalesce(pass);
    test_on_entry(pass);
    pass_flow(pass);
}
