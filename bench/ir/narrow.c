/* Makes variables smaller: when their high bytes are always zero or never matter, and when a pointer's tag is
 * always the same. Each read widens the value again, and the simplifier then removes what is not needed. */
#include "bench/ir/pass.h"

/* Beside the spaces: no write seen so far. */
enum { SPACE_UNSEEN = IR_SPACE_FRAME + 1 };

typedef struct {
    pass_t *pass;
    const uint32_t *ceilings;
    ir_operand_t *smaller; /* by variable; IR_NONE if it stays */
    unsigned *spaces;
} narrower_t;

static unsigned space_written(const narrower_t *narrower, const ir_instruction_t *instruction)
{
    ir_operand_t source = instruction->a;
    if (instruction->op == IR_TAG)
        return instruction->space;
    if (instruction->op != IR_MOVE && instruction->op != IR_ADD && instruction->op != IR_SUBTRACT)
        return IR_SPACE_ANY;
    if (source.kind == IR_CONSTANT)
        return source.value >> 16 == IR_TAG_EXTERNAL ? IR_SPACE_DATA : IR_SPACE_ANY;
    return source.kind == IR_VARIABLE ? narrower->spaces[source.index]
                                      : ir_space_of(narrower->pass->program, source);
}

static void find_spaces(narrower_t *narrower)
{
    const ir_function_t *function = narrower->pass->function;
    bool changed = false;
    for (size_t variable = 0; variable < function->variables.count; variable++) {
        bool is_open =
            function->variables.items[variable].bytes == 3 && !pass_is_parameter(narrower->pass, variable);
        narrower->spaces[variable] = is_open ? SPACE_UNSEEN : IR_SPACE_ANY;
        changed |= is_open;
    }
    while (changed) {
        changed = false;
        VECTOR_EACH (instruction, function->code) {
            if (instruction->result.bytes != 3)
                continue;
            unsigned *space = &narrower->spaces[instruction->result.index],
                     written = space_written(narrower, instruction);
            if (*space != IR_SPACE_ANY && written != SPACE_UNSEEN && written != *space) {
                *space = *space == SPACE_UNSEEN ? written : IR_SPACE_ANY;
                changed = true;
            }
        }
    }
}

static bool has_known_space(const narrower_t *narrower, size_t variable)
{
    return narrower->spaces[variable] != IR_SPACE_ANY && narrower->spaces[variable] != SPACE_UNSEEN;
}

/* Whether the low bytes of the result come from the same operation on fewer bytes. */
static bool works_in(const narrower_t *narrower, const ir_instruction_t *instruction, unsigned bytes)
{
    ir_operand_t count = instruction->b;
    switch (instruction->op) {
    case IR_NEGATE ... IR_MULTIPLY: return true;
    case IR_SHIFT_LEFT:
        return count.kind == IR_CONSTANT ||
               (count.kind == IR_VARIABLE && narrower->ceilings[count.index] < 8 * bytes);
    case IR_LOAD: return !instruction->is_volatile;
    default: return false;
    }
}

static bool choose_sizes(narrower_t *narrower, const uint32_t *demands)
{
    pass_t *pass = narrower->pass;
    const usage_t *usage = pass_usage(pass);
    bool any = false;
    for (size_t index = 0, count = pass->function->variables.count; index < count; index++) {
        ir_variable_t variable = pass->function->variables.items[index];
        if (!usage[index].writes || pass_is_parameter(pass, index))
            continue;
        uint32_t highest = MIN(narrower->ceilings[index], demands[index]);
        unsigned bytes =
            highest <= UINT8_MAX && variable.bytes != 3 ? pass->program->target->data_cell_bytes : 2;
        if (bytes >= variable.bytes || (highest > UINT16_MAX && !has_known_space(narrower, index)))
            continue;
        const ir_instruction_t *write = &pass->function->code.items[usage[index].written_at];
        /* A temporary that has to be computed at full size would only be replaced by another. */
        if (variable.name || usage[index].writes > 1 || works_in(narrower, write, bytes)) {
            narrower->smaller[index] = ir_add_variable(pass->arena, pass->function, variable.name, bytes);
            any = true;
        }
    }
    return any;
}

static ir_operand_t resized(const narrower_t *narrower, const ir_instruction_t *user, ir_operand_t value,
                            unsigned bytes)
{
    if (!value.kind || value.bytes == bytes)
        return value;
    ir_instruction_t resize = {
        .op = IR_TRUNCATE, .result = pass_temporary(narrower->pass, bytes), .a = value, .place = user->place};
    if (bytes > value.bytes) {
        resize.op = IR_EXTEND;
        resize.is_signed = user->is_signed;
    }
    pass_emit(narrower->pass, &resize);
    return resize.result;
}

static void widen_read(const narrower_t *narrower, ir_operand_t *read, place_t place)
{
    ir_instruction_t widen = {.op = IR_EXTEND,
                              .result = pass_temporary(narrower->pass, read->bytes),
                              .a = narrower->smaller[read->index],
                              .place = place};
    if (has_known_space(narrower, read->index)) {
        widen.op = IR_TAG;
        widen.space = narrower->spaces[read->index];
    }
    pass_emit(narrower->pass, &widen);
    *read = widen.result;
}

static void narrow_write(const narrower_t *narrower, ir_instruction_t instruction, ir_operand_t smaller)
{
    pass_t *pass = narrower->pass;
    const target_t *target = pass->program->target;
    if (!works_in(narrower, &instruction, smaller.bytes)) {
        instruction.result = pass_temporary(pass, instruction.result.bytes);
        pass_emit(pass, &instruction);
        instruction =
            (ir_instruction_t){.op = IR_TRUNCATE, .a = instruction.result, .place = instruction.place};
    } else if (instruction.op == IR_LOAD) {
        if (target->big_endian)
            instruction.offset +=
                (int32_t)((instruction.result.bytes - smaller.bytes) / target->data_cell_bytes);
    } else {
        instruction.a = resized(narrower, &instruction, instruction.a, smaller.bytes);
        if (instruction.op != IR_SHIFT_LEFT)
            instruction.b = resized(narrower, &instruction, instruction.b, smaller.bytes);
        instruction.is_signed = false;
    }
    instruction.result = smaller;
    pass_emit(pass, &instruction);
}

static void drop_needless_masks(pass_t *pass, const uint32_t *demands)
{
    VECTOR_EACH (instruction, pass->function->code) {
        if (instruction->op == IR_AND && instruction->b.kind == IR_CONSTANT &&
            !(demands[instruction->result.index] & ~instruction->b.value)) {
            instruction->op = IR_MOVE;
            instruction->b = (ir_operand_t){0};
            pass->changed = true;
        }
    }
}

void pass_narrow(pass_t *pass, const uint32_t *ceilings, const uint32_t *demands)
{
    size_t count = pass->function->variables.count;
    narrower_t narrower = {pass, ceilings, SCRATCH_ARRAY(pass, ir_operand_t, count),
                           SCRATCH_ARRAY(pass, unsigned, count)};
    drop_needless_masks(pass, demands);
    find_spaces(&narrower);
    if (!choose_sizes(&narrower, demands))
        return;
    ir_instruction_t *code = pass->function->code.items;
    for (size_t position = 0, widened = 0; position < pass->function->code.count; position++) {
        /* A call's arguments are widened together, so that nothing comes between them. */
        for (; widened <= position || code[widened - 1].op == IR_ARGUMENT; widened++) {
            IR_EACH_READ (read, &code[widened])
                if (read->kind == IR_VARIABLE && narrower.smaller[read->index].kind)
                    widen_read(&narrower, read, code[widened].place);
        }
        const ir_instruction_t *instruction = &code[position];
        if (instruction->result.kind && narrower.smaller[instruction->result.index].kind)
            narrow_write(&narrower, *instruction, narrower.smaller[instruction->result.index]);
        else
            pass_emit(pass, instruction);
    }
    pass_commit(pass);
    pass->changed = true;
}
