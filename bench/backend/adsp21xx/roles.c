/* Finds the IR instructions that the chip does together: a product and the sum that takes it in, and the
 * three that count a loop, which CNTR can do. A counted loop ends with IF NOT CE JUMP and is no DO loop,
 * since that would take an entry of the PC stack and would also end at the same address in another overlay.
 */
#include "bench/backend/adsp21xx/function.h"

static const live_variable_t *life_of(const function_t *function, ir_operand_t variable)
{
    return &function->request.liveness.variables[variable.index];
}

static void fold_into_next(function_t *function, uint32_t index, role_t role_of_next)
{
    function->roles[index] = ROLE_FOLDED;
    function->roles[index + 1] = role_of_next;
    function->request.steps[index].done_at = index + 1;
    function->request.wishes[function->ir->code.items[index].result.index].kept = true;
}

/* A sum of words is as quick in the ALU, unless it can stay in MR. */
static bool accumulates(const function_t *function, const ir_instruction_t *product)
{
    const ir_instruction_t *sum = product + 1;
    if (product->op != IR_MULTIPLY || product->a.bytes != 2 || (sum->op != IR_ADD && sum->op != IR_SUBTRACT))
        return false;
    const live_variable_t *life = life_of(function, product->result);
    if (life->reads != 1 || life->writes != 1 || life->crosses_blocks)
        return false;
    bool is_first = sum->op == IR_ADD && ir_same(sum->a, product->result);
    return (is_first || ir_same(sum->b, product->result)) &&
           (sum->result.bytes == 4 || ir_same(is_first ? sum->b : sum->a, sum->result));
}

typedef struct {
    uint32_t index, first_jump, last_jump; /* of the instructions; jumps count from 1 */
} label_t;

static label_t *list_labels(const function_t *function)
{
    label_t *labels = ARENA_ARRAY(function->arena, label_t, function->ir->label_count);
    for (uint32_t index = 0; index < function->ir->code.count; index++) {
        const ir_instruction_t *instruction = &function->ir->code.items[index];
        if (instruction->op == IR_LABEL)
            labels[instruction->label].index = index;
        for (uint32_t each = 0; each < ir_target_count(instruction); each++) {
            label_t *label = &labels[ir_target(instruction, each)];
            label->first_jump = label->first_jump ? label->first_jump : index + 1;
            label->last_jump = index + 1;
        }
    }
    return labels;
}

/* Whether control enters only at the top and leaves only at the bottom. The count stack has four entries, so
 * nothing inside may use more than division does. */
static bool is_closed(const function_t *function, const label_t *labels, uint32_t top, uint32_t bottom)
{
    for (uint32_t index = bottom; --index > top;) {
        const ir_instruction_t *instruction = &function->ir->code.items[index];
        if (instruction->op == IR_CALL || instruction->op == IR_RETURN ||
            function->roles[index] == ROLE_COUNTS)
            return false;
        const label_t *label = instruction->op == IR_LABEL ? &labels[instruction->label] : NULL;
        if (label && label->first_jump && (label->first_jump <= top || label->last_jump > bottom))
            return false;
        for (uint32_t each = 0; each < ir_target_count(instruction); each++) {
            uint32_t target = labels[ir_target(instruction, each)].index;
            if (target <= top || target > bottom)
                return false;
        }
    }
    return true;
}

static bool counts_down(const function_t *function, const ir_instruction_t *step)
{
    const ir_instruction_t *test = step + 1;
    return step->op == IR_SUBTRACT && ir_same(step->a, step->result) && ir_same(step->b, ir_constant(2, 1)) &&
           test->op == IR_BRANCH && test->condition == IR_NE && ir_same(test->a, step->result) &&
           ir_same(test->b, ir_constant(2, 0)) && life_of(function, step->result)->reads == 2 &&
           life_of(function, step->result)->writes == 2;
}

static void try_counter(function_t *function, const label_t *labels, uint32_t step)
{
    const ir_instruction_t *code = function->ir->code.items;
    const label_t *top = &labels[code[step + 1].label];
    if (top->index > step || top->first_jump != top->last_jump)
        return;
    for (uint32_t start = top->index; start-- > 0 && code[start].op <= IR_STORE;) {
        if (!ir_same(code[start].result, code[step].result))
            continue;
        ir_operand_t count = code[start].a;
        if (code[start].op == IR_MOVE && count.kind == IR_CONSTANT && count.value - 1 < ADSP_ADDRESS_MASK &&
            is_closed(function, labels, top->index, step)) {
            function->roles[start] = ROLE_SETS_COUNTER;
            fold_into_next(function, step, ROLE_COUNTS);
        }
        return;
    }
}

void adsp21xx_find_roles(function_t *function)
{
    const label_t *labels = list_labels(function);
    function->roles = ARENA_ARRAY(function->arena, role_t, function->ir->code.count);
    for (uint32_t index = 0; index + 1 < function->ir->code.count; index++) {
        if (accumulates(function, &function->ir->code.items[index]))
            fold_into_next(function, index, ROLE_ACCUMULATES);
        else if (counts_down(function, &function->ir->code.items[index]))
            try_counter(function, labels, index);
    }
}
