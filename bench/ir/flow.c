/* Tidies control flow: sends each jump straight to where it would end up, and drops the code that nothing
 * reaches, jumps to the next instruction and unused labels. */
#include "bench/ir/evaluate.h"
#include "bench/ir/pass.h"

enum { MOST_HOPS = 16, LOOK_BACK = 8, MOST_SWEEPS = 4 };

typedef struct {
    pass_t *pass;
    ir_instruction_t *code;
    const label_use_t *labels;
    uint32_t *label_after; /* by position: a new label to put after that branch, or 0 */
    bool changed;
} flow_t;

static uint32_t past_labels(const flow_t *flow, uint32_t position)
{
    while (flow->code[position].op == IR_LABEL)
        position++;
    return position;
}

/* Of neighbouring labels, the last stands for all. */
static uint32_t final_label(const flow_t *flow, uint32_t label)
{
    uint32_t position = past_labels(flow, flow->labels[label].position);
    for (int hops = 0; hops < MOST_HOPS && flow->code[position].op == IR_JUMP; hops++)
        position = past_labels(flow, flow->labels[flow->code[position].label].position);
    return flow->code[position - 1].label;
}

static void retarget(flow_t *flow, ir_instruction_t *instruction)
{
    if (instruction->op != IR_JUMP_TABLE) {
        instruction->label = final_label(flow, instruction->label);
        return;
    }
    uint32_t *table = (uint32_t *)instruction->table;
    for (uint32_t index = 0; index < instruction->table_count; index++)
        table[index] = final_label(flow, table[index]);
}

/* The constant that the operand holds just before the position, if its block shows one. */
static bool value_before(const flow_t *flow, uint32_t position, ir_operand_t operand, uint32_t *value)
{
    for (uint32_t back = 1; operand.kind == IR_VARIABLE && back <= MIN(position, LOOK_BACK); back++) {
        const ir_instruction_t *earlier = &flow->code[position - back];
        if (earlier->op == IR_LABEL || pass_ends_block(earlier))
            break;
        if (ir_same(earlier->result, operand)) {
            if (earlier->op != IR_MOVE)
                break;
            operand = earlier->a;
        }
    }
    *value = operand.value;
    return operand.kind == IR_CONSTANT;
}

/* If control goes from `position` to a branch whose outcome is known there, gives where that leads. */
static bool skip_known_branch(flow_t *flow, uint32_t position, uint32_t arrival, uint32_t *label)
{
    const ir_instruction_t *branch = &flow->code[arrival];
    uint32_t a, b, taken;
    if (branch->op != IR_BRANCH || !value_before(flow, position, branch->a, &a) ||
        !value_before(flow, position, branch->b, &b))
        return false;
    ir_evaluate(branch, a, b, &taken);
    if (!taken && !flow->label_after[arrival])
        flow->label_after[arrival] = flow->pass->function->label_count++;
    *label = taken ? branch->label : flow->label_after[arrival];
    return flow->changed = true;
}

static void thread_jumps(flow_t *flow)
{
    pass_t *pass = flow->pass;
    uint32_t count = (uint32_t)pass->function->code.count;
    VECTOR_EACH (instruction, pass->function->code)
        if (ir_target_count(instruction))
            retarget(flow, instruction);

    /* By position: what takes the place of a jump, or goes before a label. */
    const ir_instruction_t **shortcuts = SCRATCH_ARRAY(pass, const ir_instruction_t *, count);
    flow->label_after = SCRATCH_ARRAY(pass, uint32_t, count);
    for (uint32_t position = 0; position < count; position++) {
        const ir_instruction_t *instruction = &flow->code[position];
        if (instruction->op != IR_JUMP &&
            (instruction->op != IR_LABEL || !position || !instruction[-1].result.kind))
            continue;
        uint32_t arrival = past_labels(flow, flow->labels[instruction->label].position), label;
        if (skip_known_branch(flow, position, arrival, &label))
            shortcuts[position] =
                arena_copy(pass->scratch,
                           &(ir_instruction_t){.op = IR_JUMP, .label = label, .place = instruction->place},
                           sizeof *instruction);
        else if (flow->code[arrival].op == IR_RETURN && position && instruction[-1].result.kind &&
                 ir_same(instruction[-1].result, flow->code[arrival].a) &&
                 pass_is_temporary(pass, instruction[-1].result))
            shortcuts[position] = &flow->code[arrival];
    }
    for (uint32_t position = 0; position < count; position++) {
        const ir_instruction_t *instruction = &flow->code[position];
        if (shortcuts[position])
            pass_emit(pass, shortcuts[position]);
        if (!shortcuts[position] || instruction->op == IR_LABEL)
            pass_emit(pass, instruction);
        if (flow->label_after[position])
            pass_emit(pass, &(ir_instruction_t){.op = IR_LABEL,
                                                .label = flow->label_after[position],
                                                .place = instruction->place});
    }
    pass_commit(pass);
}

/* Marks the instructions that can run, and the labels that those go to. */
static void mark_reached(const flow_t *flow, bool *is_reached, bool *is_target)
{
    VECTOR(uint32_t) starts = {0};
    *VECTOR_ADD(flow->pass->scratch, starts) = 0;
    while (starts.count) {
        for (uint32_t position = starts.items[--starts.count]; !is_reached[position]; position++) {
            const ir_instruction_t *instruction = &flow->code[position];
            is_reached[position] = true;
            for (uint32_t index = 0; index < ir_target_count(instruction); index++) {
                is_target[ir_target(instruction, index)] = true;
                *VECTOR_ADD(flow->pass->scratch, starts) =
                    flow->labels[ir_target(instruction, index)].position;
            }
            if (!ir_falls_through(instruction))
                break;
        }
    }
}

static bool goes_to(const ir_instruction_t *instruction, uint32_t label)
{
    return (instruction->op == IR_JUMP || instruction->op == IR_BRANCH) && instruction->label == label;
}

/* Shortens the code that ends at `kept` and is followed by the label. */
static size_t approach_label(flow_t *flow, size_t kept, uint32_t label)
{
    ir_instruction_t *code = flow->code;
    for (;; kept--, flow->changed = true) {
        if (kept >= 1 && goes_to(&code[kept - 1], label))
            continue;
        if (kept < 2 || code[kept - 1].op != IR_JUMP || code[kept - 2].op != IR_BRANCH ||
            code[kept - 2].label != label)
            return kept;
        code[kept - 2].condition = ir_negated(code[kept - 2].condition);
        code[kept - 2].label = code[kept - 1].label;
    }
}

static void drop_needless(flow_t *flow)
{
    ir_function_t *function = flow->pass->function;
    bool *is_reached = SCRATCH_ARRAY(flow->pass, bool, function->code.count);
    bool *is_target = SCRATCH_ARRAY(flow->pass, bool, function->label_count);
    mark_reached(flow, is_reached, is_target);
    size_t kept = 0;
    for (size_t position = 0; position < function->code.count; position++) {
        const ir_instruction_t *instruction = &flow->code[position];
        if (!is_reached[position] || (instruction->op == IR_LABEL && !is_target[instruction->label])) {
            flow->changed = true;
            continue;
        }
        if (instruction->op == IR_LABEL)
            kept = approach_label(flow, kept, instruction->label);
        flow->code[kept++] = *instruction;
    }
    function->code.count = kept;
}

void pass_flow(pass_t *pass)
{
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        flow_t flow = {.pass = pass, .code = pass->function->code.items, .labels = pass_labels(pass)};
        thread_jumps(&flow);
        flow.code = pass->function->code.items;
        flow.labels = pass_labels(pass);
        drop_needless(&flow);
        if (!flow.changed)
            return;
        pass->changed = true;
    }
}
