/* Removes copies by giving both sides one name, or by putting off the write that made the copy necessary. */
#include "bench/ir/pass.h"

enum { FARTHEST = 24 };

typedef struct {
    pass_t *pass;
    ir_instruction_t *code;
    usage_t *usage;
    const label_use_t *labels;
} coalescer_t;

/* Whether the instructions strictly between two positions are straight code that leaves the variable alone.
 */
static bool is_clear_between(const coalescer_t *coalescer, uint32_t first, uint32_t last,
                             ir_operand_t variable)
{
    if (first >= last || last - first > FARTHEST)
        return false;
    for (const ir_instruction_t *between = coalescer->code + first + 1; between < coalescer->code + last;
         between++)
        if (between->op == IR_LABEL || pass_ends_block(between) || pass_touches(between, variable))
            return false;
    return true;
}

/* t = ...; x = t */
static void write_directly(coalescer_t *coalescer, uint32_t position)
{
    ir_instruction_t *copy = &coalescer->code[position];
    const usage_t *source = &coalescer->usage[copy->a.index];
    if (source->reads != 1 || source->writes != 1 ||
        !is_clear_between(coalescer, source->written_at, position, copy->result))
        return;
    coalescer->code[source->written_at].result = copy->result;
    if (coalescer->usage[copy->result.index].written_at == position)
        coalescer->usage[copy->result.index].written_at = source->written_at;
    copy->a = copy->result;
}

/* t = ...; goto L; ...; t = ...; L: x = t */
static void write_directly_in_arms(coalescer_t *coalescer, uint32_t position)
{
    ir_instruction_t *code = coalescer->code, *copy = &code[position];
    if (position < 2 || copy[-1].op != IR_LABEL || !ir_same(copy[-2].result, copy->a))
        return;
    const label_use_t *label = &coalescer->labels[copy[-1].label];
    const usage_t *source = &coalescer->usage[copy->a.index];
    if (source->reads != 1 || source->writes != label->uses + 1 || !label->first_use ||
        label->last_use > position)
        return;
    uint32_t arms = 0;
    for (uint32_t jump = label->first_use; jump <= label->last_use; jump++)
        arms += code[jump].op == IR_JUMP && code[jump].label == copy[-1].label &&
                ir_same(code[jump - 1].result, copy->a);
    if (arms != label->uses)
        return;
    for (uint32_t write = label->first_use - 1; write < position; write++)
        if (ir_same(code[write].result, copy->a))
            code[write].result = copy->result;
    coalescer->usage[copy->result.index].writes += arms;
    copy->a = copy->result;
}

/* x = parameter, at the start, where the parameter has no other use. */
static void take_over_parameter(coalescer_t *coalescer, uint32_t position)
{
    ir_operand_t copy = coalescer->code[position].result, parameter = coalescer->code[position].a;
    usage_t *source = &coalescer->usage[parameter.index];
    if (!pass_is_parameter(coalescer->pass, parameter.index) ||
        pass_is_parameter(coalescer->pass, copy.index) || source->writes != 1 ||
        source->read_at != position || coalescer->code[0].op == IR_LABEL ||
        pass_touches(coalescer->code, copy) != (position == 0) ||
        (position && !is_clear_between(coalescer, 0, position, copy)))
        return;
    VECTOR_EACH (instruction, coalescer->pass->function->code) {
        IR_EACH_READ (read, instruction)
            if (ir_same(*read, copy))
                *read = parameter;
        if (ir_same(instruction->result, copy))
            instruction->result = parameter;
    }
    *source = (usage_t){.reads = 2, .writes = 2};
}

/* t = x; x = x + 1; use of t. The step goes after the access or call that t leads to, which can then use x
 * itself. */
static void postpone_step(pass_t *pass, ir_instruction_t *step)
{
    const ir_instruction_t *copy = step - 1;
    if (step->op != IR_ADD || !ir_same(step->a, step->result) || step->b.kind != IR_CONSTANT ||
        copy->op > IR_TAG || !ir_same(copy->a, step->a) || !pass_is_temporary(pass, copy->result))
        return;
    ir_operand_t carrier = copy->result;
    bool is_passed = false;
    for (ir_instruction_t *next = step + 1; next < step + FARTHEST; next++) {
        if (next->op == IR_LABEL || pass_ends_block(next) || pass_touches(next, step->a))
            return;
        bool carries = pass_touches(next, carrier);
        is_passed |= carries && next->op == IR_ARGUMENT;
        if (carries && next->op < IR_LOAD) {
            carrier = next->result;
        } else if (next->op == IR_CALL ? is_passed : carries && next->op != IR_ARGUMENT) {
            ir_instruction_t moved = *step;
            memmove(step, step + 1, (size_t)(next - step) * sizeof *step);
            *next = moved;
            pass->changed = true;
            return;
        }
    }
}

static bool is_copy(const ir_instruction_t *instruction)
{
    return instruction->op == IR_MOVE && instruction->a.kind == IR_VARIABLE;
}

/* A copy that is no longer needed is first made to copy a variable to itself. */
static void drop_empty_copies(pass_t *pass)
{
    size_t kept = 0;
    VECTOR_EACH (instruction, pass->function->code)
        if (!is_copy(instruction) || !ir_same(instruction->result, instruction->a))
            pass->function->code.items[kept++] = *instruction;
    pass->changed |= kept < pass->function->code.count;
    pass->function->code.count = kept;
}

typedef void remover_t(coalescer_t *coalescer, uint32_t position);

static void remove_copies(pass_t *pass, remover_t *remover)
{
    coalescer_t coalescer = {.pass = pass, .code = pass->function->code.items};
    for (uint32_t position = 0; position < pass->function->code.count; position++) {
        if (!is_copy(&coalescer.code[position]))
            continue;
        if (!coalescer.usage) {
            coalescer.usage = pass_usage(pass);
            coalescer.labels = pass_labels(pass);
        }
        remover(&coalescer, position);
    }
    if (coalescer.usage)
        drop_empty_copies(pass);
}

void pass_coalesce(pass_t *pass)
{
    remove_copies(pass, write_directly);
    remove_copies(pass, write_directly_in_arms);
    remove_copies(pass, take_over_parameter);
    for (size_t position = pass->function->code.count; --position > 0;)
        postpone_step(pass, &pass->function->code.items[position]);
}
