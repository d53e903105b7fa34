/* Moves unchanging work out of innermost loops where that plainly pays: it must include a multiplication, a
 * division or a long shift, and the loop must make no call, across which the value would have to be saved. */
#include "bench/ir/pass.h"

typedef enum { VARIES, IS_CHEAP, IS_COSTLY } invariance_t;

typedef struct {
    pass_t *pass;
    const ir_instruction_t *code;
    const usage_t *usage;
    const label_use_t *labels;
    uint32_t *written_in;      /* by variable: the end of the latest loop that writes it */
    invariance_t *invariances; /* by position */
} hoister_t;

static bool is_costly(const ir_instruction_t *instruction)
{
    if (instruction->op == IR_SHIFT_LEFT || instruction->op == IR_SHIFT_RIGHT)
        return instruction->b.kind != IR_CONSTANT || instruction->b.value % 8 > 1;
    return instruction->op >= IR_MULTIPLY;
}

static invariance_t invariance_at(const hoister_t *hoister, loop_t loop, uint32_t position)
{
    const ir_instruction_t *instruction = &hoister->code[position];
    bool may_divide_by_zero = (instruction->op == IR_DIVIDE || instruction->op == IR_REMAINDER) &&
                              instruction->b.kind != IR_CONSTANT;
    if (instruction->op >= IR_LOAD || may_divide_by_zero ||
        !pass_is_temporary(hoister->pass, instruction->result) ||
        hoister->usage[instruction->result.index].writes > 1)
        return VARIES;
    invariance_t invariance = is_costly(instruction) ? IS_COSTLY : IS_CHEAP;
    IR_EACH_READ (read, instruction) {
        if (read->kind != IR_VARIABLE || hoister->written_in[read->index] != loop.end)
            continue;
        uint32_t written_at = hoister->usage[read->index].written_at;
        if (written_at >= position || hoister->invariances[written_at] == VARIES)
            return VARIES;
        invariance = MAX(invariance, hoister->invariances[written_at]);
    }
    return invariance;
}

static bool suits(const hoister_t *hoister, loop_t loop)
{
    for (uint32_t position = loop.header + 1; position <= loop.end; position++) {
        const ir_instruction_t *instruction = &hoister->code[position];
        if (instruction->op == IR_CALL ||
            (instruction->op == IR_LABEL && hoister->labels[instruction->label].last_use > position))
            return false;
        if (instruction->result.kind)
            hoister->written_in[instruction->result.index] = loop.end;
    }
    return true;
}

/* What is hoisted ends up marked as costly, along with the cheap work that it needs. */
static void hoist_from(const hoister_t *hoister, loop_t loop)
{
    for (uint32_t position = loop.header; position <= loop.end; position++)
        hoister->invariances[position] = invariance_at(hoister, loop, position);
    for (uint32_t position = loop.end; position > loop.header; position--) {
        IR_EACH_READ (read, &hoister->code[position])
            if (hoister->invariances[position] == IS_COSTLY && read->kind == IR_VARIABLE &&
                hoister->written_in[read->index] == loop.end)
                hoister->invariances[hoister->usage[read->index].written_at] = IS_COSTLY;
    }
    for (uint32_t position = loop.header; position <= loop.end; position++)
        if (hoister->invariances[position] == IS_COSTLY)
            pass_emit(hoister->pass, &hoister->code[position]);
}

void pass_hoist(pass_t *pass)
{
    const ir_function_t *function = pass->function;
    const ir_instruction_t *code = function->code.items;
    hoister_t hoister = {pass,
                         code,
                         pass_usage(pass),
                         pass_labels(pass),
                         SCRATCH_ARRAY(pass, uint32_t, function->variables.count),
                         SCRATCH_ARRAY(pass, invariance_t, function->code.count)};
    for (uint32_t position = 0; position < function->code.count; position++) {
        /* A loop must be entered here alone: by falling in, or by a jump to its test. */
        uint32_t header = position + (code[position].op == IR_JUMP && position + 1 < function->code.count);
        loop_t loop = pass_loop_at(pass, hoister.labels, header);
        bool is_entered_here = header > position ? loop.first_entry == position : loop.first_entry == header;
        if (loop.end > header && is_entered_here && suits(&hoister, loop))
            hoist_from(&hoister, loop);
        if (hoister.invariances[position] != IS_COSTLY)
            pass_emit(pass, &code[position]);
    }
    pass_commit(pass);
}
