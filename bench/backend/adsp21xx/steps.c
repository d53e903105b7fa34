/* Joins neighbouring steps of one of I4-I7, such as the last pop of a saved register and the release of the
 * locals. A step is an access or a MODIFY: by M5 or M7, or by M4 just after a number is loaded into that. */
#include "bench/backend/adsp21xx/function.h"

typedef struct {
    peephole_step_t *load; /* of M4, or NULL */
    peephole_step_t *user;
    adsp_instruction_t instruction; /* the user's */
    int32_t cells;
} stride_t;

static bool decode(const peephole_step_t *step, adsp_instruction_t *instruction)
{
    return peephole_may_change(step) && !step->record->counts_call &&
           adsp_instruction_of(step->record, instruction);
}

static bool loads_m4(const peephole_step_t *step)
{
    adsp_instruction_t instruction;
    return step->effects.writes == SET_OF(M4) && decode(step, &instruction) &&
           instruction.transfers[0].from.kind == ADSP_IMMEDIATE && asm_is_number(step->record->operands[0]);
}

static bool read_stride(peephole_step_t *first, stride_t *stride)
{
    if (!first)
        return false;
    stride->load = loads_m4(first) ? first : NULL;
    stride->user = stride->load ? first->next : first;
    if (!stride->user || !(stride->user->effects.reads & (SET_OF(M4) | SET_OF(M5) | SET_OF(M7))) ||
        !decode(stride->user, &stride->instruction))
        return false;
    const adsp_place_t *pointer = adsp_pointer_of(&stride->instruction);
    if (!pointer || pointer->modifier == ADSP_M6 || (pointer->modifier == ADSP_M4) != (stride->load != NULL))
        return false;
    stride->cells = stride->load ? first->record->operands[0].addend : pointer->modifier == ADSP_M5 ? 1 : -1;
    return pointer->reg >= ADSP_I4;
}

/* The records of the run take the joined step's instructions in their order, and the rest go. */
static void replace_run(peephole_t *peephole, stride_t first, const peephole_step_t *end, unsigned length)
{
    peephole_step_t *step = first.load ? first.load : first.user;
    asm_record_t user = *first.user->record;
    if (length == 2) {
        adsp_rewrite(step->record, adsp_move(adsp_reg(ADSP_M4), ADSP_VALUE));
        step->record->operands[0] = asm_number(first.cells);
        peephole_changed(peephole, step);
        step = step->next;
    }
    if (length) {
        adsp_pointer_of(&first.instruction)->modifier = length == 2       ? ADSP_M4
                                                        : first.cells > 0 ? ADSP_M5
                                                                          : ADSP_M7;
        adsp_rewrite(step->record, first.instruction);
        step->record->operands[0] = user.operands[0];
        step->record->cause = user.cause;
        peephole_changed(peephole, step);
        step = step->next;
    }
    for (; step != end; step = step->next)
        peephole_remove(peephole, step);
}

peephole_step_t *adsp21xx_join_steps(peephole_t *peephole, peephole_step_t *step)
{
    stride_t first, next;
    if (!read_stride(step, &first))
        return step;
    peephole_step_t *last = first.user;
    unsigned length = first.load ? 2 : 1;
    while (read_stride(last->next, &next) && next.instruction.operation == ADSP_DO_MODIFY &&
           next.instruction.pointer.reg == adsp_pointer_of(&first.instruction)->reg) {
        first.cells = fourteen_bits(first.cells + next.cells);
        length += next.load ? 2 : 1;
        last = next.user;
    }
    unsigned shortest = abs(first.cells) == 1                                          ? 1
                        : first.cells || first.instruction.operation != ADSP_DO_MODIFY ? 2
                                                                                       : 0;
    if (shortest < length && !(last->live_after & SET_OF(M4)))
        replace_run(peephole, first, last->next, shortest);
    return last;
}
